"""What to ask of each part of a guess, so that the guess is settled with the least work.

The last few points of a large part's bound cost more than all of a small part's. And to ask a
part twice costs nearly twice, whatever the memo keeps. The first points are another matter:
counting falls so far short of a large part's cost that they come almost free.
"""

import math
from collections.abc import Iterator

from build_tables.scheduling.subproblems import Subproblem
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.kernels.shares import part_target

_MUCH_SMALLER = 0.6  # of a part's size, which takes about a tenth of its time
_SIZE_POWER = 1.5  # The gap between a part's counting bound and its cost grows about so.


def targets(
    parts: list[Subproblem], lower: int, budget: int, is_modest: bool
) -> Iterator[tuple[Subproblem, int]]:
    """Yield the parts to search now, each with its budget. `lower` is the guess's own bound.

    A modest search only proves a bound below the best known cost. Plans for known costs are
    fetched last.
    """
    parts = [part for part in parts if not part.exact] or [p for p in parts if not p.plan]
    parts.sort(key=lambda part: not part.hardest)
    missing, gaps = budget - lower, [part.known_cost - part.lower for part in parts]
    if min(gaps, default=0) >= 0 and sum(gaps) < missing:  # The known tree is under the budget.
        for part in parts:
            part.target = part.known_cost + 1
    elif budget == INFINITE or all(0 < part.target <= part.lower for part in parts):
        for part in parts:
            part.target = 0
    else:
        _take_back_excess(parts, missing)
    for part in (_by_size if is_modest else _small_first)(parts, missing, budget):
        yield part, min(part.target, part_target(part.lower, budget, missing, 1, 1))


def _take_back_excess(parts: list[Subproblem], missing: int) -> None:
    """Lower the open targets alike, if they add up to more than a tightened budget needs."""
    asked = [part for part in parts if part.target > part.lower]
    excess = sum(part.target - part.lower for part in asked) - missing
    for part in asked if excess > 0 else ():
        part.target = max(part.lower, part.target - excess // len(asked))


def _weight(part: Subproblem) -> int:
    return round(math.pow(part.size, _SIZE_POWER))


def _by_size(parts: list[Subproblem], missing: int, budget: int) -> Iterator[Subproblem]:
    """Yield all parts at once. The larger one is, the more of what is missing it gets."""
    weights = {part: _weight(part) for part in parts if not part.target}
    unpromised = missing - sum(max(0, part.target - part.lower) for part in parts)
    together = sum(weights.values())
    for part, weight in weights.items():
        part.target = part_target(part.lower, budget, unpromised, weight, together)
    yield from parts


def _small_first(parts: list[Subproblem], missing: int, budget: int) -> Iterator[Subproblem]:
    """Yield the parts whose turn has come. Each then gets an equal share of what is missing.

    For a small part, that is more than it has to give, and so it is solved. A part that is under
    way is thus counted on for its share by size alone. The largest waits for all others, so that
    it is asked once, for just the rest.
    """
    unanswered = [part for part in parts if not part.target or part.is_open(part.target)]
    together, unasked = sum(map(_weight, unanswered)), sum(not part.target for part in parts)
    rest, smallest_open = missing, math.inf
    for part in unanswered:
        if not part.target:
            awaited = part.size * (_MUCH_SMALLER if unasked > 1 else 1)
            if budget < INFINITE and smallest_open < awaited:
                return
            part.target, unasked = part_target(part.lower, budget, rest, 1, unasked), unasked - 1
        rest -= min(part.target - part.lower, missing * _weight(part) // together)
        smallest_open = min(smallest_open, part.size)
        yield part
