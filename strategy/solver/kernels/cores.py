"""Hard cores, which refute a round limit cheaply: a set does not fit if a subset does not.

Any subset will do for the proof. The hard ones are groups of anagrams, which only the bulls tell
apart. They are small, they leave few guesses distinct, and most are renamings of a few, which the
memo knows. With `consistent` a subset would have fewer guesses, and proves nothing; nor are cores
sought in hard mode.

A core has few scores, so few of its candidates fit in the rounds that a part has. The sieve drops
the guesses that leave more of it in one part, and each later core looks at the rest alone.
"""

from strategy.solver.backend.dialect import kernel, null
from strategy.solver.backend.lanes import (
    at_most,
    larger,
    load,
    smaller,
    splat,
)
from strategy.solver.backend.records import LANES, Ints
from strategy.solver.kernels.arena import array_maker, new_ints, record_maker
from strategy.solver.kernels.bounds import capacity_of, floor_cost
from strategy.solver.kernels.capacity import largest_part_that_fits
from strategy.solver.kernels.constants import BYTE_MAX, CORES
from strategy.solver.kernels.counting import GROUP, RUN, block_rows, count_run, take_candidates
from strategy.solver.kernels.layout import Cores, Panel, Position, Positions, Search
from strategy.solver.kernels.memo import in_beam
from strategy.solver.kernels.panels import block_count, keep_lanes, new_panel, without_scores
from strategy.solver.kernels.survey import survey
from strategy.solver.kernels.symmetry import narrowed

_MOST_ROUNDS = 16  # No group is large enough for more.
_new_cores = record_maker(Cores)
_new_positions, _no_position = array_maker(Positions), null(Position)


@kernel
def may_have_cores(s: Search, position: Position) -> bool:
    has_all_guesses = not (s.tactics.consistent or s.game.hard_mode)
    if not (position.toll.is_free and has_all_guesses and s.tactics.shortcuts & CORES):
        return False
    return 3 <= position.rounds <= _MOST_ROUNDS and not in_beam(s, position)


@kernel
def tight_size(s: Search, rounds: int) -> int:
    """Return about the size from which a group may not fit in so many rounds."""
    size = max(2, s.game.length)  # One candidate always fits.
    for _ in range(2, rounds):
        size *= 3
    return size


@kernel
def _largest_group(s: Search, position: Position) -> int:
    group_of, sizes, codes, largest = s.anagrams.group_of, s.anagrams.sizes, position.codes, 0
    for index in range(position.size):
        sizes[group_of[codes[index]]] += 1
    for index in range(position.size):
        group = group_of[codes[index]]
        largest, sizes[group] = max(largest, sizes[group]), 0
    return largest


@kernel
def new_cores(s: Search, position: Position, least_size: int) -> Cores:
    """Return an empty list, with room for the groups of that size in the position or its parts."""
    cores, most = _new_cores(s.arena), position.size // least_size
    cores.subsets, cores.order = _new_positions(s.arena, most), new_ints(s.arena, most)
    cores.members, cores.least_size = new_ints(s.arena, position.size + 1), least_size
    cores.count = cores.filled = cores.taken = 0
    return cores


@kernel
def _add_core(s: Search, cores: Cores, position: Position, group: int) -> None:
    core, codes, group_of = cores.subsets[cores.count], position.codes, s.anagrams.group_of
    members, size = cores.members + cores.filled, 0
    for index in range(position.size):
        members[size], size = codes[index], size + (group_of[codes[index]] == group)
    core.codes, core.size, core.panel = members, size, position.panel
    core.rounds, core.toll, core.target = position.rounds, position.toll, 1
    core.weight, core.held_places = size, 0  # No toll is paid, and nothing is demanded.
    core.reach, core.branches = position.reach, position.branches
    core.lower, core.exact, core.has_key = floor_cost(s, core), 0, 0
    at = cores.count
    while at and cores.subsets[cores.order[at - 1]].size < size:
        cores.order[at], at = cores.order[at - 1], at - 1
    cores.order[at], cores.count, cores.filled = cores.count, cores.count + 1, cores.filled + size


@kernel
def add_cores(s: Search, cores: Cores, position: Position) -> int:
    """List the position's large groups. Return its hardness: the cubes of all groups' sizes."""
    group_of, sizes, codes = s.anagrams.group_of, s.anagrams.sizes, position.codes
    for index in range(position.size):
        sizes[group_of[codes[index]]] += 1
    hardness = 0
    for index in range(position.size):
        group = group_of[codes[index]]
        size, sizes[group] = sizes[group], 0
        hardness += size * size * size
        if cores.least_size <= size < position.size:
            _add_core(s, cores, position, group)
    return hardness


@kernel
def next_core(s: Search, cores: Cores) -> Position:
    """Return the largest core that has not been taken, or none."""
    if cores.taken == cores.count:
        return _no_position()
    core, cores.taken = cores.subsets[cores.order[cores.taken]], cores.taken + 1
    group, panel = s.anagrams.group_of[core.codes[0]], core.panel.group_panels
    while panel and panel.group != group:
        panel = panel.group_panels
    if panel:
        core.panel = panel
    return core


@kernel
def has_refuted(cores: Cores) -> bool:
    """Return whether the core that was taken last does not fit."""
    return cores.taken > 0 and cores.subsets[cores.order[cores.taken - 1]].lower > 0


@kernel
def with_group_panels(s: Search, source: Panel, position: Position) -> Panel:
    """Return the panel with a far shorter one for each large group, which all below can use."""
    if source.group_panels or position.rounds < 4 or not may_have_cores(s, position):
        return source
    cores = new_cores(s, position, tight_size(s, 3))
    add_cores(s, cores, position)
    last = panel = without_scores(s, source) if cores.count else source
    core = next_core(s, cores)
    while core and not s.stop:
        shorter = narrowed(s, core, source)
        if shorter.absent > source.absent:
            shorter.group, last.group_panels = s.anagrams.group_of[core.codes[0]], shorter
            last = shorter
        core = next_core(s, cores)
    return panel


@kernel
def _room(s: Search, core: Position) -> int:
    """Return the most of a core that one part may hold."""
    survey(s, core, core.panel, False)  # for its reach
    if core.rounds <= 3:
        return capacity_of(core, core.rounds - 1)
    return largest_part_that_fits(s, core, core.panel)


@kernel
def _keep_roomy(s: Search, panel: Panel, core: Position, room: int, kept: Ints) -> int:
    """Write the guesses that leave no part of the core with more than `room`, and count them.

    A guess's classes on a core lie close together, so one pass from its lowest counts them all.
    To miss a class would only keep a guess too many.
    """
    count, sizes, offsets = 0, s.counter.small_sizes, s.counter.offsets
    take_candidates(s, panel, core)
    for block in range(block_count(panel)):
        rows, lowest, largest = block_rows(s, panel, block, 0, core.size), splat(BYTE_MAX), splat(0)
        for index in range(core.size):
            lowest = smaller(lowest, load(rows + offsets[index]))
        for start in range(0, core.size, RUN):
            run = min(RUN, core.size - start)
            count_run(rows, offsets + start, run, lowest, s.game.classes, sizes, start == 0)
        for score in range(GROUP):
            largest = larger(largest, load(sizes + score * LANES))
        count = keep_lanes(panel, block, at_most(largest, splat(room)), kept, count)
    return count


@kernel
def _least_to_sift(s: Search, position: Position) -> int:
    return 2 * tight_size(s, position.rounds - 1) + 1


@kernel
def can_sift(s: Search, position: Position) -> bool:
    """Return whether the position has a core that few guesses split well enough."""
    if not (may_have_cores(s, position) and s.counter.has_few_classes):
        return False
    return _least_to_sift(s, position) <= _largest_group(s, position) < position.size


@kernel
def sifted(s: Search, position: Position, panel: Panel) -> Panel:
    """Return a panel for this position alone, without guesses that its cores refute by size.

    It is the same panel if they refute none, and may be empty.
    """
    if not can_sift(s, position):
        return panel
    cores, panel = new_cores(s, position, _least_to_sift(s, position)), without_scores(s, panel)
    add_cores(s, cores, position)
    core = next_core(s, cores)
    while core and panel.count and not s.stop:
        room = _room(s, core) if core.size <= BYTE_MAX else core.size
        if room < core.size:
            kept = new_ints(s.arena, panel.count)
            count = _keep_roomy(s, panel, core, room, kept)
            panel = new_panel(s, kept, count, 0) if count < panel.count else panel
        core = next_core(s, cores)
    return panel
