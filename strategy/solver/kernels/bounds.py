"""Tolls, which are the one form of every objective, and the lower bounds that need no search.

A floor follows from a set's size, and a formula from its candidates as guesses.
"""

from strategy.solver.backend.dialect import FAST, entry, kernel
from strategy.solver.backend.lanes import bit_count
from strategy.solver.backend.records import Ints, Longs
from strategy.solver.kernels.arena import record_maker
from strategy.solver.kernels.constants import COUNTING, FORMULAS, INFINITE, NEVER
from strategy.solver.kernels.layout import Position, Search, Toll
from strategy.solver.kernels.memo import hashed, in_beam, is_weighted
from strategy.solver.kernels.scoring import can_score_pairs, score_each, score_pairs

_new_toll = record_maker(Toll)
_FORMULAS_UP_TO = 32  # candidates; more are next to never all told apart


@kernel
def endless_toll(s: Search, amount: int) -> Toll:
    """Return the toll that is the same in every round."""
    toll = _new_toll(s.arena)
    toll.amount, toll.later, toll.key = amount, toll, hashed(amount)
    toll.is_total, toll.is_free, toll.free_after = amount == 1, amount == 0, 0 if amount else NEVER
    return toll


@entry
def new_tolls(s: Search, amounts: Longs, count: int) -> Toll:
    """Return the first of these tolls. The last goes on, and equal tails get equal keys."""
    later = endless_toll(s, amounts[count - 1])
    while count > 0 and amounts[count - 1] == later.amount:
        count -= 1
    for at in range(count - 1, -1, -1):
        toll = _new_toll(s.arena)
        toll.amount, toll.later, toll.key = amounts[at], later, hashed(amounts[at] ^ later.key)
        toll.is_total = toll.is_free = 0
        toll.free_after = 0 if later.amount else min(NEVER, later.free_after + 1)
        later = toll
    return later


@kernel
def with_one_more_round(position: Position, capacity: int) -> int:
    """Return the most secrets that can be found with one round more than this many can.

    A guess that can win finds one secret and leaves reach - 1 parts at most; any other leaves
    `branches`. No guess splits a subset into more parts than the set, whatever the feedback.
    """
    assert FAST or position.reach >= 2, "a candidate always splits off its own win"
    return min(INFINITE, max(1 + (position.reach - 1) * capacity, position.branches * capacity))


@kernel
def capacity_of(position: Position, rounds: int) -> int:
    """Return the most of the candidates that can be found in so many rounds."""
    capacity = 0
    for _ in range(rounds):
        if capacity >= position.size:
            break
        capacity = with_one_more_round(position, capacity)
    return min(capacity, position.size)


@kernel
def own_cost(position: Position) -> int:
    """Return what a guess costs apart from its parts."""
    return position.weight * position.toll.amount


@kernel
def weight_of(s: Search, codes: Ints, count: int) -> int:
    """Return the weight of the first so many codes."""
    if not s.game.is_weighted:
        return count
    weight = 0
    for index in range(count):
        weight += s.game.weights[codes[index]]
    return weight


@kernel
def floor_cost(s: Search, position: Position) -> int:
    """Return the least cost of any set with these weights. It is exact for sizes up to 2.

    At best the heaviest fill the capacity of k rounds. The others pay for round k + 1.
    """
    size, toll = position.size, position.toll
    if size > 1 and position.rounds > 1 and not s.tactics.shortcuts & COUNTING:
        return 0
    cost = capacity = 0
    for _ in range(position.rounds):
        cost += (position.weight - weight_of(s, position.codes, capacity)) * toll.amount
        capacity, toll = with_one_more_round(position, capacity), toll.later
        if capacity >= size:
            return cost
    return INFINITE


@kernel
def fill_floors(s: Search, position: Position, floors: Longs) -> None:
    """Write the `floor_cost` of a part of each size: secrets fill the rounds in turn."""
    toll, rounds = position.toll.later, position.rounds - 1
    floors[0] = cost = price = capacity = 0
    for size in range(1, position.size + 1):
        if size > capacity:
            price = price + toll.amount if rounds > 0 else INFINITE
            capacity, toll, rounds = with_one_more_round(position, capacity), toll.later, rounds - 1
        floors[size] = cost = min(INFINITE, cost + price)
    if position.rounds > 2 and not s.tactics.shortcuts & COUNTING:
        for size in range(2, position.size + 1):
            floors[size] = 0


@kernel
def floor_of_part(s: Search, floors: Longs, part: Position) -> int:
    """Return its `floor_cost`, given those for weights of 1: each pays for the step at its rank."""
    if not s.game.is_weighted or floors[part.size] >= INFINITE:
        return floors[part.size]
    cost = 0
    for rank in range(part.size):
        cost += s.game.weights[part.codes[rank]] * (floors[rank + 1] - floors[rank])
    return cost


@kernel
def _clashes(s: Search, guess: int, codes: Ints, count: int) -> int:
    """Return how many candidates give the guess an earlier one's score."""
    classes, sizes, clashes = s.splitter.classes, s.splitter.sizes, 0
    score_each(s, guess, codes, count, classes)
    for index in range(count):
        clashes += sizes[classes[index]]
        sizes[classes[index]] = 1
    for index in range(count):
        sizes[classes[index]] = 0
    return clashes


@kernel
def best_candidate(s: Search, position: Position) -> tuple[int, int]:
    """Return the first candidate with the fewest clashes, and those.

    They are 0 if it tells all the others apart, 1 if all but a pair, and else 2.
    """
    size, codes, best, fewest = position.size, position.codes, position.codes[0], 2
    if size <= 2:
        return best, 0
    seen, by_pairs = s.splitter.seen, can_score_pairs(s)
    for index in range(size):
        seen[index] = 0
    for index in range(size):
        if by_pairs:  # The earlier candidates have left their scores with this one.
            classes = score_pairs(s, codes + index, size - index, seen + index)
            clashes = size - 1 - bit_count(classes)
        else:
            clashes = _clashes(s, codes[index], codes, size)
        if clashes < fewest:
            best, fewest = codes[index], clashes
            if fewest == 0:
                break
    return best, fewest


@kernel
def has_formula(s: Search, position: Position) -> bool:
    """Return whether a candidate might tell all the others apart, and that is worth a look."""
    most = max(2, min(position.reach, _FORMULAS_UP_TO))
    return s.tactics.shortcuts & FORMULAS != 0 and position.size <= most


@kernel
def _weight_left(s: Search, position: Position) -> tuple[int, int]:
    """Return the weight of all but the heaviest of each part in the splitter, and the largest."""
    classes, sizes, weight, largest = s.splitter.classes, s.splitter.sizes, 0, 0
    for index in range(position.size):
        size = sizes[classes[index]] + 1
        sizes[classes[index]], largest = size, max(largest, size)
        weight += s.game.weights[position.codes[index]] * (size > 1)
    for index in range(position.size):
        sizes[classes[index]] = 0
    return weight, largest


@kernel
def _apply_weighted_formula(s: Search, position: Position) -> None:
    """Bound each candidate by its first three rounds. That is its cost if it leaves only pairs."""
    second, third = position.toll.later.amount, position.toll.later.later.amount
    least, is_cost = position.weight * second, False  # for a guess that cannot win
    for index in range(position.size):
        cost = (position.weight - s.game.weights[position.codes[index]]) * second
        if cost >= least + (not is_cost):  # The lighter ones spare no more.
            break
        score_each(s, position.codes[index], position.codes, position.size, s.splitter.classes)
        left, largest = _weight_left(s, position)
        cost += left * third
        if (position.rounds > 2 or largest == 1) and cost < least + (largest <= 2):
            least, is_cost = cost, largest <= 2
    position.lower = max(position.lower, own_cost(position) + least)
    position.exact = is_cost and not in_beam(s, position)  # A beam may lack that candidate.


@kernel
def apply_formulas(s: Search, position: Position) -> None:
    """Settle a small set by looking at its candidates alone, where that is enough.

    One secret at most is found at once, so all the others pay for a second round, and only a
    candidate that tells them all apart leaves it at that. Failing one, the guess cannot win and one
    more pays for the second round, or one pays for a third; as with a candidate that leaves a pair.
    """
    size, rounds, toll = position.size, position.rounds, position.toll
    if not s.tactics.shortcuts & FORMULAS or position.lower >= INFINITE:
        return
    if size <= min(rounds, toll.free_after + 1):  # Guessing them one by one costs nothing more.
        position.lower, position.exact = own_cost(position), 1
    elif has_formula(s, position) and is_weighted(s, position):
        _apply_weighted_formula(s, position)
    elif has_formula(s, position):
        clashes = best_candidate(s, position)[1]
        second, third = toll.later.amount, toll.later.later.amount if rounds > 2 else INFINITE
        least = own_cost(position) + (size - 1) * second + (min(second, third) if clashes else 0)
        position.lower = max(position.lower, least)
        position.exact = clashes == 0 or (clashes == 1 and third <= second)
