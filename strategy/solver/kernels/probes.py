"""A probe bounds a position by the least counting bound of any guess, and tries none of them."""

from strategy.solver.backend.dialect import FAST, kernel
from strategy.solver.backend.lanes import (
    at_most,
    larger,
    largest_lane,
    load,
    lowest_bit,
    splat,
    store,
    without_lowest_bit,
)
from strategy.solver.backend.records import LANES
from strategy.solver.kernels.anagrams import most_merit
from strategy.solver.kernels.bounds import fill_floors, floor_cost, own_cost
from strategy.solver.kernels.constants import BYTE_MAX, INFINITE, WIN
from strategy.solver.kernels.counting import block_rows, count_parts, take_candidates, weigh_parts
from strategy.solver.kernels.keys import in_beam
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.panels import block_count, real_lanes
from strategy.solver.kernels.survey import (
    allowed_penalty,
    measure_merits,
    promising_lanes,
    set_penalties,
)

_MOST_BY_GROUPS = 64  # candidates; with more, nearly every group may lead


@kernel
def _measure_top_merit(s: Search, position: Position, may_stop: bool) -> bool:
    """Do as `measure_merits` does on the grouped panel, but only for the groups that may lead.

    The guesses of the other groups get their group's bound for a merit.
    """
    survey, size = s.survey, position.size
    panel, samples, most, top = position.panel.grouped, position.panel.samples, splat(0), 0
    take_candidates(s, panel, position)
    for block in range(block_count(samples)):
        merits = most_merit(s, samples, block)
        store(survey.most_merits + block * LANES, merits)
        most = larger(most, merits)
    for block in range(samples.count):
        store(survey.merits + block * LANES, splat(survey.most_merits[block]))
    level = largest_lane(most)
    while level > top:
        for first in range(0, samples.count, LANES):
            lanes = at_most(load(survey.most_merits + first) ^ splat(level), splat(0))
            lanes &= real_lanes(samples, first // LANES)
            while lanes and level > top:
                block, lanes = first + lowest_bit(lanes), without_lowest_bit(lanes)
                parts, wins = count_parts(s, block_rows(s, panel, block, 0, size))
                if s.stop or (may_stop and at_most(splat(size), parts)):
                    return True
                store(survey.merits + block * LANES, parts + wins)
                if at_most(splat(top + 1), parts + wins):
                    top, survey.top_block = largest_lane(parts + wins), block
        level -= 1
    position.reach, position.branches = min(position.reach, top), min(position.branches, top)
    survey.top_merit = top
    return False


@kernel
def _least_bound(s: Search, position: Position, panel: Panel, enough: int) -> tuple[int, bool]:
    """Return the least counting bound, or any that is enough; and whether it is a cost."""
    survey, blocks = s.survey, block_count(panel)
    fill_floors(s, position, survey.floors)
    least, largest, block = INFINITE, position.size, survey.top_block
    if survey.unit and not s.counter.has_few_classes:  # Each guess is dear: try only the best.
        least = min(INFINITE, enough + survey.unit)
    while not at_most(splat(survey.top_merit), load(survey.merits + block * LANES)):
        block += 1  # Start where a good guess is, and most other blocks need no second pass.
    allowed = allowed_penalty(s, least)
    for _ in range(blocks):
        if s.stop:
            return enough, False
        lanes = promising_lanes(s, panel, block, allowed)
        while lanes:
            parts_cost, largest_here = weigh_parts(s, lowest_bit(lanes), survey.floors, WIN + 1)
            if own_cost(position) + parts_cost < least:
                least, largest = own_cost(position) + parts_cost, largest_here
                if least <= enough:
                    return least, largest <= 2  # Floors are exact up to size 2.
                allowed = allowed_penalty(s, least)
            lanes = without_lowest_bit(lanes)
        block = block + 1 if block + 1 < blocks else 0
    return least, largest <= 2


@kernel
def probe(s: Search, position: Position) -> None:
    """Raise the position's bound to the least counting bound of any guess."""
    assert FAST or position.size >= 2, "a single candidate needs no probe"
    in_two_rounds = own_cost(position) + position.size * position.toll.later.amount
    is_cost = position.rounds > 1 and position.lower >= in_two_rounds and position.size <= BYTE_MAX
    panel = position.panel
    if panel.grouped and position.size <= _MOST_BY_GROUPS and position.rounds > 3:
        panel, has_ended = panel.grouped, _measure_top_merit(s, position, is_cost)
    else:
        has_ended = measure_merits(s, position, panel, is_cost)
    if not has_ended:
        set_penalties(s, position)
        enough = max(position.lower, s.survey.least_bound, floor_cost(s, position))
        least, is_cost = INFINITE, False
        if enough < INFINITE:
            least, is_cost = _least_bound(s, position, panel, enough)
        assert FAST or not is_cost or least >= enough or s.tactics.consistent, (
            "a bound is above a cost"
        )
        position.lower = max(enough, least)
    is_cost = is_cost and not s.stop
    # The panel may hold guesses that `consistent` forbids.
    position.exact = is_cost and not s.tactics.consistent and not in_beam(s, position)
