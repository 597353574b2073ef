"""Proving that guesses leave too large a part, from as few of the candidates as will do.

A guess that overfills a part with some of the candidates does so with all. So a block of guesses
is given up as soon as each has such a part, and the likeliest scores are counted first. With three
rounds left this refutes a position: in the last two, a part holds no more than a guess has scores.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import at_most, larger, load, splat
from strategy.solver.backend.records import LANES
from strategy.solver.kernels.bounds import capacity_of
from strategy.solver.kernels.class_counting import GROUP, RUN, count_run
from strategy.solver.kernels.constants import BYTE_MAX
from strategy.solver.kernels.counting import block_rows, take_candidates
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.panels import block_count, without_scores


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
