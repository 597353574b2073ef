"""Dropping the guesses that leave too much of a core in one part, 64 at a time.

A core has few scores, so few of its candidates fit in the rounds that a part has. The first core
leaves a small share of the guesses, and each later one looks at those alone.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import (
    at_most,
    larger,
    load,
    lowest_bit,
    smaller,
    splat,
    without_lowest_bit,
)
from strategy.solver.backend.records import LANES, Ints
from strategy.solver.kernels.arena import new_ints
from strategy.solver.kernels.bounds import capacity_of
from strategy.solver.kernels.capacity import largest_part_that_fits
from strategy.solver.kernels.class_counting import GROUP, RUN, count_run
from strategy.solver.kernels.constants import BYTE_MAX
from strategy.solver.kernels.cores import (
    add_cores,
    largest_group,
    may_have_cores,
    new_cores,
    next_core,
    tight_size,
)
from strategy.solver.kernels.counting import block_rows, take_candidates
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.panels import block_count, new_panel, real_lanes, without_scores
from strategy.solver.kernels.survey import survey


@kernel
def _room(s: Search, core: Position) -> int:
    """Return the most of a core that one part may hold."""
    survey(s, core, core.panel)  # for its reach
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
        lanes = at_most(largest, splat(room)) & real_lanes(panel, block)
        while lanes:
            kept[count], count = panel.guesses[block * LANES + lowest_bit(lanes)], count + 1
            lanes = without_lowest_bit(lanes)
    return count


@kernel
def _least_to_sift(s: Search, position: Position) -> int:
    return 2 * tight_size(s, position.rounds - 1) + 1


@kernel
def can_sift(s: Search, position: Position) -> bool:
    """Return whether the position has a core that few guesses split well enough."""
    if not (may_have_cores(s, position) and s.counter.has_few_classes):
        return False
    return _least_to_sift(s, position) <= largest_group(s, position) < position.size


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
