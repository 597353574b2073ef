"""The positions near the top of a search: what is known of each, and what to ask of it next."""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.kernels.shares import part_target
from strategy.solver.plans import Moves, joined, plan_cost, plan_figures

if TYPE_CHECKING:
    from build_tables.scheduling.options import Options

_MUCH_SMALLER = 0.6  # A part of this relative size takes about a tenth of the time.
_SIZE_POWER = 1.5  # The gap between a part's counting bound and its cost grows as this power.


class Subproblem:
    """A position. If one unit cannot solve it, it is split into its options and their parts."""

    def __init__(
        self,
        moves: Moves,
        size: int,
        weight: int,
        lower: int = 0,
        exact: bool = False,
        hardest: bool = False,
    ) -> None:
        self.moves, self.size, self.weight, self.hardest = moves, size, weight, hardest
        self.lower, self.exact = lower, exact  # a lower bound, and whether it is the cost
        self.plan: bytes | None = None  # the best, once that is proven
        self.known, self.known_cost = b"", INFINITE  # a plan from before the search, if any
        self.busy = False  # whether a worker is searching all of it
        self.machines: list[str] = []  # that have worked on it, in order
        self.begun_on: dict[int, str] = {}  # the machine of each unit under way, by its first guess
        self.target = 0  # the lower bound that its parent asks of it; 0 if not asked yet
        self.options: Options | None = None
        self.parts: dict[int, list[Subproblem]] = {}  # of the options that are split, by number

    def is_open(self, budget: int) -> bool:
        """Return whether it has no plan yet, and could have one under the budget."""
        return self.plan is None and self.lower < budget

    def update(self, options: "Options") -> None:
        """Bring the bound and the plan up to date with what is known of the options."""
        first = int(options.lowers.argmin()) if len(options.lowers) else None
        self.lower = INFINITE if first is None else max(self.lower, int(options.lowers[first]))
        if first == options.best and options.best_plan:
            self.plan, self.exact = options.best_plan, True

    def join(self, number: int, plans: list[bytes | None]) -> bytes | None:
        """Return the plan of a split option, if each of its parts has one."""
        if self.options is None or not all(plans):
            return None
        parts, guess = self.parts[number], int(self.options.guesses[number])
        wins = sum(part.size for part in parts) < self.size
        won = self.weight - sum(part.weight for part in parts)
        return joined(self.moves, guess, wins, won, filter(None, plans))

    def salvage(self, goal: Goal, fallback: Callable[[Moves], bytes | None]) -> bytes | None:
        """Return the best plan that an unfinished search can make, filling gaps from `fallback`."""
        if self.plan:
            return self.plan
        plans = [fallback(self.moves), self.options.best_plan if self.options else None]
        for number, parts in self.parts.items():
            plans.append(self.join(number, [part.salvage(goal, fallback) for part in parts]))
        return min(
            filter(None, plans),
            key=lambda plan: (plan_cost(plan, goal), plan_figures(plan).weighted_total),
            default=None,
        )

    def fraction_done(self, budget: int) -> float:
        """Estimate the share of the work that is done. Work grows as the square of the size."""
        if not self.is_open(budget):
            return 1.0
        under_way = {}
        for number, parts in self.parts.items():
            done = sum(
                part.size**2 * (part.exact or part.fraction_done(part.target or INFINITE))
                for part in parts
            )
            under_way[number] = done / sum(part.size**2 for part in parts) if parts else 1.0
        return self.options.fraction_done(budget, under_way) if self.options else 0.0


def targets(
    parts: list[Subproblem], lower: int, budget: int, bound_only: bool
) -> Iterator[tuple[Subproblem, int]]:
    """Yield the parts of a guess to search now, each with its budget. `lower` is the guess's bound.

    The aim is to settle the guess with the least work. The last few points of a large part's bound
    cost more than solving a small part, and asking a part twice costs nearly twice. But its first
    points come almost free, so a search that only proves a bound asks most of the large parts.
    Parts whose cost is known are asked for their plans last.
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
    for part in (_by_size if bound_only else _small_first)(parts, missing, budget):
        yield part, min(part.target, part_target(part.lower, budget, missing, 1, 1))


def _take_back_excess(parts: list[Subproblem], missing: int) -> None:
    """Lower the unmet targets by equal amounts, if the budget has tightened since they were set."""
    asked = [part for part in parts if part.target > part.lower]
    excess = sum(part.target - part.lower for part in asked) - missing
    for part in asked if excess > 0 else ():
        part.target = max(part.lower, part.target - excess // len(asked))


def _promise(part: Subproblem) -> int:
    return round(math.pow(part.size, _SIZE_POWER))


def _by_size(parts: list[Subproblem], missing: int, budget: int) -> Iterator[Subproblem]:
    """Yield all parts at once. The larger one is, the more of what is missing it gets."""
    promises = {part: _promise(part) for part in parts if not part.target}
    unpromised = missing - sum(max(0, part.target - part.lower) for part in parts)
    together = sum(promises.values())
    for part, promise in promises.items():
        part.target = part_target(part.lower, budget, unpromised, promise, together)
    yield from parts


def _small_first(parts: list[Subproblem], missing: int, budget: int) -> Iterator[Subproblem]:
    """Yield the parts whose turn has come. Each then gets an equal share of what is missing.

    A small part's bound cannot rise that far, so the part gets solved. A part under way is
    therefore expected to add only a share in proportion to its weight. The largest waits for all
    others, so that it is asked once, for exactly what is still missing.
    """
    unanswered = [part for part in parts if not part.target or part.is_open(part.target)]
    together, unasked = sum(map(_promise, unanswered)), sum(not part.target for part in parts)
    rest, smallest_open = missing, math.inf
    for part in unanswered:
        if not part.target:
            awaited = part.size * (_MUCH_SMALLER if unasked > 1 else 1)
            if budget < INFINITE and smallest_open < awaited:
                return
            part.target, unasked = part_target(part.lower, budget, rest, 1, unasked), unasked - 1
        rest -= min(part.target - part.lower, missing * _promise(part) // together)
        smallest_open = min(smallest_open, part.size)
        yield part
