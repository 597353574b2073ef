"""Measuring how many of a position's candidates can be found in the rounds that a part has.

Whichever guess a part plays, its own parts are subsets of those that the guess makes of the whole
position, and each holds no more than its rounds can find. The rare scores cannot fill that room,
which a bound from the number of scores alone assumes.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import largest_lane, load, smaller, splat
from strategy.solver.backend.records import LANES, Longs
from strategy.solver.kernels.arena import new_longs
from strategy.solver.kernels.bounds import capacity_of
from strategy.solver.kernels.constants import BYTE_MAX, COUNTING, WIN
from strategy.solver.kernels.counting import size_up_block, take_candidates, weigh_parts
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.panels import block_count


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
            most = max(most, weigh_parts(s, lane, kept, WIN)[0])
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
