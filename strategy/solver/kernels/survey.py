"""The counting bound of every guess at once.

A guess costs at least the floors of its parts. Two vector passes find the few guesses for which
that can be under a budget. Of n candidates, with the win among the parts if there is one:

- all n pay for the first round, n - wins for the second, and n - parts at least for the third;
- in a later round, each part pays for what it exceeds the capacity of the rounds between by.

The first pass gives each guess a merit, parts + wins. The passes weigh the one round from the third
on whose toll is dearest: they give each guess a penalty, in units of that toll, over a bound that
holds for all. The second pass, which counts sizes, runs only on blocks that still matter.

Where the guesses are laid out by groups of anagrams, both passes skip the groups whose bounds rule
them out, which is most of them.

With weights, each part spares only its heaviest candidate the third toll. The first pass then adds
up what each guess spares, and the second takes the candidates past a part's room for the lightest.

A probe bounds a position by the least counting bound of any guess, and tries none of them.
"""

from strategy.solver.backend.dialect import FAST, kernel
from strategy.solver.backend.lanes import (
    Lanes,
    at_most,
    capped_sum,
    excess,
    larger,
    largest_lane,
    load,
    lowest_bit,
    splat,
    store,
    without_lowest_bit,
)
from strategy.solver.backend.records import LANES, Bytes
from strategy.solver.kernels.anagrams import MATCH_ROWS, MOST_PADDING, least_overflow, most_merit
from strategy.solver.kernels.arena import new_bytes, new_longs, record_maker
from strategy.solver.kernels.bounds import (
    capacity_of,
    fill_floors,
    floor_cost,
    own_cost,
    with_one_more_round,
)
from strategy.solver.kernels.constants import BYTE_MAX, INFINITE
from strategy.solver.kernels.counting import (
    GROUP,
    block_rows,
    count_parts,
    fetch_ahead,
    size_up_block,
    size_up_group,
    sum_floors,
    take_candidates,
    weigh_heads,
)
from strategy.solver.kernels.layout import Panel, Position, Search, Toll
from strategy.solver.kernels.memo import in_beam
from strategy.solver.kernels.panels import block_count, real_lanes
from strategy.solver.kernels.scratch import Survey

_new_survey = record_maker(Survey)


@kernel
def set_up_survey(s: Search) -> None:
    s.survey = _new_survey(s.arena)
    s.survey.merits = new_bytes(s.arena, MOST_PADDING * s.game.guesses + LANES)
    groups = MOST_PADDING * s.game.guesses // LANES + LANES
    s.survey.by_matches = new_bytes(s.arena, groups * MATCH_ROWS)
    s.survey.most_merits = new_bytes(s.arena, groups)
    s.survey.overflows = new_bytes(s.arena, groups)
    s.survey.floors = new_longs(s.arena, s.game.secrets + 1)
    if s.game.is_weighted:
        s.survey.spared = new_longs(s.arena, s.game.guesses + LANES)
        s.survey.overflow_tolls = new_longs(s.arena, BYTE_MAX + 1)


@kernel
def _measure_spared(
    s: Search, toll: Toll, panel: Panel, block: int, rows: Bytes, wins: int
) -> None:
    """Write the second and third tolls that each guess of a block spares at best."""
    spared, most = s.survey.spared + block * LANES, s.survey.most_spared
    weigh_heads(s, rows, spared)
    third = toll.later.later.amount
    for lane in range(LANES):
        spared[lane] *= third
    while wins:
        lane, wins = lowest_bit(wins), without_lowest_bit(wins)
        spared[lane] += toll.later.amount * s.game.weights[panel.guesses[block * LANES + lane]]
    for lane in range(LANES):
        most = max(most, spared[lane])
    if most > s.survey.most_spared:
        s.survey.most_spared, s.survey.top_block = most, block


@kernel
def _measure_merits(s: Search, position: Position, panel: Panel, may_stop: bool) -> bool:
    """Make the first pass. Return True if it ends early, and so has measured nothing.

    It does once the search is stopped; and, if it may, at a guess that tells all apart.
    """
    size, merits = position.size, s.survey.merits
    most_parts = most_branches = top_merit = splat(0)
    s.survey.most_spared = s.survey.top_block = 0
    for block in range(block_count(panel)):
        fetch_ahead(s, panel, block + 2)
        rows = block_rows(s, panel, block, 0, size)
        parts, wins = count_parts(s, rows)
        if s.stop or (may_stop and at_most(splat(size), parts)):
            return True
        if s.counter.is_weighted:
            winners = at_most(splat(1), wins) & real_lanes(panel, block)
            _measure_spared(s, position.toll, panel, block, rows, winners)
        store(merits + block * LANES, parts + wins)
        most_parts, most_branches = larger(most_parts, parts), larger(most_branches, parts - wins)
        top_merit = larger(top_merit, parts + wins)
    position.reach, position.branches = largest_lane(most_parts), largest_lane(most_branches)
    s.survey.top_merit = largest_lane(top_merit)
    return False


@kernel
def _bound_merits(s: Search, samples: Panel) -> int:
    """Give each guess its group's bound for a merit, and return the highest."""
    survey, most = s.survey, splat(0)
    for first in range(0, survey.groups, LANES):
        merits = most_merit(s, samples, first // LANES, survey.by_matches + first * MATCH_ROWS)
        store(survey.most_merits + first, merits)
        most = larger(most, merits)
    for group in range(survey.groups):
        store(survey.merits + group * LANES, splat(survey.most_merits[group]))
    return largest_lane(most)


@kernel
def _measure_group(s: Search, group: int, rows: Bytes) -> tuple[Lanes, Lanes]:
    parts, wins = count_parts(s, rows)
    store(s.survey.merits + group * LANES, parts + wins)
    s.survey.most_merits[group] = 0
    return parts, wins


@kernel
def _measure_leading_groups(s: Search, position: Position, panel: Panel, may_stop: bool) -> bool:
    """Do as `_measure_merits` does, but only for the groups that may make the most parts."""
    survey, size, samples = s.survey, position.size, panel.samples
    level, reach, branches, top = _bound_merits(s, samples), 0, 0, 0
    while level > branches:
        for first in range(0, survey.groups, LANES):
            lanes = at_most(splat(level), load(survey.most_merits + first))
            lanes &= real_lanes(samples, first // LANES)
            while lanes and level > branches:
                group, lanes = first + lowest_bit(lanes), without_lowest_bit(lanes)
                parts, wins = _measure_group(s, group, block_rows(s, panel.grouped, group, 0, size))
                if s.stop or (may_stop and at_most(splat(size), parts)):
                    return True
                if at_most(splat(top + 1), parts + wins):
                    top, survey.top_block = largest_lane(parts + wins), group
                if at_most(splat(branches + 1), parts):
                    reach = max(reach, largest_lane(parts))
                    branches = max(branches, largest_lane(parts - wins))
        level -= 1
    position.reach, position.branches, survey.top_merit = reach, branches, top
    return False


@kernel
def _set_weighted_penalties(s: Search, position: Position) -> None:
    survey, size, second = s.survey, position.size, position.toll.later
    later_tolls = position.weight * (second.amount + second.later.amount)
    survey.least_bound = own_cost(position) + later_tolls - survey.most_spared
    toll = survey.unit if survey.roomy_part < size else 0
    survey.unit, survey.counts_merit = 0, 0
    for count in range(1, size + 1):
        lightest = s.counter.weights[size - count]
        survey.overflow_tolls[count] = survey.overflow_tolls[count - 1] + toll * lightest


@kernel
def _set_penalties(s: Search, position: Position) -> None:
    """Say what the merits and the sizes of a guess's parts prove of its cost."""
    survey, size, second = s.survey, position.size, position.toll.later
    third = second.later.amount
    # A win spares the second toll, and the merit takes it to spare the third.
    survey.least_bound = own_cost(position) + size * second.amount - max(0, second.amount - third)
    survey.least_bound += (size - survey.top_merit) * third
    survey.unit, survey.counts_merit, survey.roomy_part = third, third > 0, size
    toll, capacity = second.later.later, with_one_more_round(position, 1)
    for later_round in range(4, position.rounds + 1):
        if capacity >= size - 1:
            break
        if toll.amount > survey.unit:
            survey.unit, survey.counts_merit, survey.roomy_part = toll.amount, 0, capacity
        elif toll.amount == third > 0 and later_round == 4:
            survey.roomy_part = capacity
        toll, capacity = toll.later, with_one_more_round(position, capacity)
    survey.largest_part = min(size - 1, capacity_of(position, position.rounds - 1))
    survey.least_merit = max(2, (size - 1) // max(1, survey.largest_part))
    survey.counts_sizes = survey.largest_part < size - 1 or survey.unit > third
    for first in range(0, survey.groups, LANES):
        sizes = survey.by_matches + first * MATCH_ROWS
        store(survey.overflows + first, least_overflow(s, sizes, survey.roomy_part))
    if s.counter.is_weighted:
        _set_weighted_penalties(s, position)


@kernel
def as_surveyed(panel: Panel) -> Panel:
    """Return the panel whose blocks a survey of this one speaks of."""
    return panel.grouped if panel.grouped else panel


@kernel
def survey(s: Search, position: Position, panel: Panel, may_stop: bool) -> bool:
    """Measure the position's reach, and prepare `promising_lanes`. Return True if it ends early."""
    s.survey.groups = panel.samples.count if panel.grouped else 0
    take_candidates(s, as_surveyed(panel), position)
    if panel.grouped:
        has_ended = _measure_leading_groups(s, position, panel, may_stop)
    else:
        has_ended = _measure_merits(s, position, panel, may_stop)
    if not has_ended:
        _set_penalties(s, position)
    return has_ended


@kernel
def allowed_penalty(s: Search, budget: int) -> int:
    """Return the highest penalty of a guess that may be under the budget; negative if none may."""
    if budget <= s.survey.least_bound:
        return -1
    if s.counter.is_weighted:  # A penalty is a cost.
        return budget - 1 - s.survey.least_bound
    if not s.survey.unit:
        return BYTE_MAX
    return min(BYTE_MAX, (budget - 1 - s.survey.least_bound) // s.survey.unit)


@kernel
def _lanes_by_merit(s: Search, panel: Panel, block: int, allowed: int) -> int:
    """Return a bit for each guess of the block that its merit does not rule out."""
    survey = s.survey
    allowed -= survey.overflows[block] if survey.groups else 0
    least = max(survey.least_merit, survey.top_merit - allowed if survey.counts_merit else 0)
    if allowed < 0 or least > survey.top_merit:
        return 0
    return at_most(splat(least), load(survey.merits + block * LANES)) & real_lanes(panel, block)


@kernel
def _lanes_by_spared(s: Search, block: int, allowed: int, overflows: Lanes) -> int:
    """Return a bit for each guess that spares enough, with so many candidates past the room."""
    survey, counts, lanes = s.survey, s.counter.lane_counts, 0
    spared, least = survey.spared + block * LANES, survey.most_spared - allowed
    store(counts, overflows)
    for lane in range(LANES):
        lanes |= (spared[lane] - survey.overflow_tolls[counts[lane]] >= least) << lane
    return lanes


@kernel
def promising_lanes(s: Search, panel: Panel, block: int, allowed: int) -> int:
    """Return a bit for each guess of the block that may be under budget, ready to be weighed."""
    survey, lanes = s.survey, _lanes_by_merit(s, panel, block, allowed)
    if lanes and s.counter.is_weighted:
        lanes &= _lanes_by_spared(s, block, allowed, splat(0))
    if not (lanes and s.counter.has_few_classes):
        if lanes:
            size_up_block(s, panel, block)
        return lanes
    rows, roomy = block_rows(s, panel, block, 0, s.counter.size), splat(survey.roomy_part)
    if survey.groups and survey.most_merits[block]:
        _measure_group(s, block, rows)
        lanes = _lanes_by_merit(s, panel, block, allowed)
        if not lanes:
            return 0
    penalty = largest = splat(0)
    if survey.counts_merit:
        penalty = splat(survey.top_merit) - load(survey.merits + block * LANES)
    for end in range(s.game.classes, 0, -GROUP):  # Most candidates have the last classes.
        size_up_group(s, rows, max(0, end - GROUP))
        for score in range(max(1, end - GROUP), end):
            sizes = load(s.counter.small_sizes + score * LANES)
            penalty, largest = capped_sum(penalty, excess(sizes, roomy)), larger(largest, sizes)
        lanes &= at_most(largest, splat(survey.largest_part))
        if s.counter.is_weighted:
            lanes &= _lanes_by_spared(s, block, allowed, penalty)
        else:
            lanes &= at_most(penalty, splat(allowed))
        if not lanes:
            break
    return lanes


@kernel
def _least_bound(s: Search, position: Position, panel: Panel, enough: int) -> tuple[int, bool]:
    """Return the least counting bound, or any that is enough; and whether it is a cost."""
    survey, blocks = s.survey, block_count(panel)
    fill_floors(s, position, survey.floors)
    least, largest, block = INFINITE, position.size, survey.top_block
    if survey.unit and not s.counter.has_few_classes:  # Each guess is dear: try only the best.
        least = min(INFINITE, enough + survey.unit)
    top = splat(0 if s.counter.is_weighted else survey.top_merit)
    while not at_most(top, load(survey.merits + block * LANES)):
        block += 1  # Start where a good guess is, and most other blocks need no second pass.
    allowed = allowed_penalty(s, least)
    for _ in range(blocks):
        if s.stop:
            return enough, False
        lanes = promising_lanes(s, panel, block, allowed)
        while lanes:
            parts_cost, largest_here = sum_floors(s, lowest_bit(lanes), survey.floors)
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
    in_two_rounds = own_cost(position) + position.weight * position.toll.later.amount
    is_cost = position.rounds > 1 and position.lower >= in_two_rounds and position.size <= BYTE_MAX
    if not survey(s, position, position.panel, is_cost):
        enough = max(position.lower, s.survey.least_bound, floor_cost(s, position))
        least, is_cost = INFINITE, False
        if enough < INFINITE:
            least, is_cost = _least_bound(s, position, as_surveyed(position.panel), enough)
        assert FAST or not is_cost or least >= enough or s.tactics.consistent, (
            "a bound is above a cost"
        )
        position.lower = max(enough, least)
    is_cost = is_cost and not s.stop
    # The panel may hold guesses that `consistent` forbids.
    position.exact = is_cost and not s.tactics.consistent and not in_beam(s, position)
