"""Refuting a round limit by how many candidates fit in the rounds that a part has.

Measured capacity: whichever guess a part plays, its own parts are subsets of those that the guess
makes of the whole position, and each holds no more than its rounds can find. The rare scores cannot
fill that room, which a bound from the number of scores alone assumes.

Overflow: a guess that overfills a part with some of the candidates does so with all. So a block of
guesses is given up as soon as each has such a part. With three rounds left this refutes a position:
in the last two, a part holds no more than a guess has scores.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import at_most, larger, largest_lane, load, smaller, splat
from strategy.solver.backend.records import LANES, Longs
from strategy.solver.kernels.arena import new_longs
from strategy.solver.kernels.bounds import capacity_of
from strategy.solver.kernels.constants import BYTE_MAX, COUNTING, WIN
from strategy.solver.kernels.counting import (
    GROUP,
    RUN,
    block_rows,
    count_run,
    size_up_block,
    sum_ratings,
    take_candidates,
)
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.panels import block_count, without_scores


@kernel
def is_crowded(s: Search, position: Position) -> bool:
    """Return whether only the round limit counts, and a part may well be too large for it."""
    if not (position.toll.is_free and s.tactics.shortcuts & COUNTING and s.counter.has_few_classes):
        return False
    return position.rounds > 3 and position.size > 2 * capacity_of(position, position.rounds - 1)


@kernel
def _most_kept(s: Search, room: int, kept: Longs) -> int:
    """Return the most candidates that a guess of the block keeps, with `room` in each part."""
    if s.counter.size > BYTE_MAX:
        most = 0
        for lane in range(LANES):
            most = max(most, sum_ratings(s, lane, kept, WIN)[0])
        return most
    sums = splat(0)
    for score in range(s.game.classes):
        sums += smaller(load(s.counter.small_sizes + score * LANES), splat(room))
    return largest_lane(sums)


@kernel
def largest_part_that_fits(s: Search, position: Position, panel: Panel) -> int:
    """Return an upper bound on the size of any subset that fits in one round less."""
    room, most = capacity_of(position, position.rounds - 2), 0
    kept = new_longs(s.arena, position.size + 1)
    for size in range(position.size + 1):
        kept[size] = min(size, room)
    take_candidates(s, panel, position)
    for block in range(block_count(panel)):
        if s.stop:
            return position.size
        size_up_block(s, panel, block)
        most = max(most, _most_kept(s, room, kept))
    return most


@kernel
def may_overflow(s: Search, position: Position) -> bool:
    """Return whether only the round limit counts, and `overflows` is the quickest way to ask."""
    is_large = position.rounds == 3 and position.size > 4 * position.reach
    return is_large and position.toll.is_free != 0 and s.counter.has_few_classes != 0


@kernel
def block_overflows(s: Search, panel: Panel, block: int, room: int) -> bool:
    """Return True only if each guess has a part of more than `room`. It needs few classes.

    The last classes are those with the fewest matches, which most candidates give.
    """
    counter, classes, sizes = s.counter, s.game.classes, s.counter.small_sizes
    size, scored, largest = min(counter.size, BYTE_MAX), 0, splat(0)
    rows = counter.tile
    for end in range(classes, 0, -GROUP):
        for start in range(0, size, RUN):
            count = min(RUN, size - start)
            if start == scored:
                rows, scored = block_rows(s, panel, block, start, count), start + count
            first = splat(max(0, end - GROUP))
            count_run(rows, counter.offsets + start, count, first, classes, sizes, start == 0)
            for score in range(GROUP):
                largest = larger(largest, load(sizes + score * LANES))
            if not at_most(largest, splat(room)):
                return True
    return False


@kernel
def overflows(s: Search, position: Position) -> bool:
    """Return whether every guess leaves a part that is too large for the two rounds after it.

    Stored scores lie too far apart for this: it is quicker to work them out again.
    """
    top, room, block = s.arena.top, capacity_of(position, 2), 0
    panel = without_scores(s, position.panel)
    take_candidates(s, panel, position)
    while block < block_count(panel) and not s.stop and block_overflows(s, panel, block, room):
        block += 1
    s.arena.top = top
    return block == block_count(position.panel)
