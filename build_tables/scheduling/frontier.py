"""The top of one search: which units to run next, and what their reports add up to.

It is the kernels' branch and bound, with its state kept here so that many units run at once. Every
report is a proven fact, and among equal guesses the first in the search's order wins. So neither
timing, nor the number of workers, nor a resume can change the tree that comes out.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from build_tables.scheduling.subproblems import Subproblem, targets
from build_tables.scheduling.units import Guesses, Report, Unit
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves, branches, plan_cost, plan_guess
from strategy.tables.tree import MAX_ROUNDS

if TYPE_CHECKING:
    from build_tables.scheduling.options import Options

# The later guesses of a position wait for the first, whose cost tightens their budget. To keep
# workers busy, they start early at these depths, the least wasteful choice first. Depth 0 comes
# after depth 1, since its budget is as loose as those of all its parts together.
_EARLY_DEPTHS = (), (1,), (0, 1), range(MAX_ROUNDS)


class Locality(IntEnum):
    """The positions that a machine accepts units of. Each level includes those before it.

    The guesses of one position share many parts, and each machine has its own memo. So a second
    machine on a position repeats much of the first one's work.
    """

    OWN = 0  # those that it began
    NEW = 1  # that no machine has begun
    VISITED = 2  # that it has helped with
    ANY = 3


class Request(NamedTuple):
    """A machine's request for units, and which units it accepts."""

    machine: str
    seconds: float  # for each unit
    workers: int  # among which the guesses of a position are shared
    speculation: int = 0  # an index into `_EARLY_DEPTHS`
    locality: Locality = Locality.ANY

    def starts_early(self, depth: int) -> bool:
        """Return whether later guesses may start before the first has ended, at this depth."""
        return depth in _EARLY_DEPTHS[self.speculation]

    def takes(self, machines: list[str]) -> bool:
        """Return whether it takes units of a position that these machines have worked on."""
        if not machines:
            return self.locality >= Locality.NEW
        if machines[0] == self.machine:
            return True
        return self.locality >= (Locality.VISITED if self.machine in machines else Locality.ANY)

    def in_turn(self, prefers_local: bool) -> Iterator["Request"]:
        """Yield ever less demanding requests: first for units that are surely needed and local."""
        for speculation in range(len(_EARLY_DEPTHS)):
            for locality in Locality if prefers_local else [Locality.ANY]:
                yield self._replace(speculation=speculation, locality=locality)


class _Refusals:
    """The requests that found no more units in a subtree of the search, under one budget.

    Until a report comes in or the budget changes, walking the subtree again would find none.
    """

    def __init__(self) -> None:
        self._budget, self._speculation = 0, -1  # up to which no machine gets a unit
        self._local: set[tuple[str, int, Locality]] = set()

    def has(self, request: Request, budget: int) -> bool:
        if budget != self._budget:
            self._budget = budget
            self.clear()
        choice = request.machine, request.speculation, request.locality
        return request.speculation <= self._speculation or choice in self._local

    def add(self, request: Request) -> None:
        if request.locality == Locality.ANY:
            self._speculation = request.speculation
        else:
            self._local.add((request.machine, request.speculation, request.locality))

    def clear(self) -> None:
        self._speculation = -1
        self._local.clear()


class Frontier:
    """Hands out the units of a search for a tree under a budget, and takes in their reports."""

    def __init__(
        self, goal: Goal, moves: Moves, size: int, weight: int, known: bytes = b""
    ) -> None:
        """`known` is any plan for the position. It steers the work, and never the result."""
        self.goal, self.budget = goal, INFINITE
        self.root, self._start = Subproblem(moves, size, weight), len(moves)
        self.root.known, self.root.known_cost = known, plan_cost(known, goal)
        self._paces: dict[int, float] = {}  # the latest seconds for a guess, by round
        # By position and the number of a split option, or None for the whole position.
        self._refusals = defaultdict[tuple[Subproblem, int | None], _Refusals](_Refusals)

    @property
    def done(self) -> bool:
        return not self.root.is_open(self.budget)

    @property
    def lower(self) -> int:
        """The proven lower bound on the cost, as far as the budget asks for one."""
        return min(self.root.lower, self.budget)

    @property
    def best_cost(self) -> int:
        """The cost of the best tree that the search has found so far."""
        options = self.root.options
        return int(options.lowers[options.best]) if options and options.best_plan else INFINITE

    def units(self, request: Request) -> Iterator[Unit]:
        """Yield units that can start now, the most useful first. Each counts as started."""
        return self._units_of(self.root, self.budget, request)

    def _units_of(self, problem: Subproblem, budget: int, request: Request) -> Iterator[Unit]:
        refusals = self._refusals[problem, None]
        if problem.busy or not problem.is_open(budget) or refusals.has(request, budget):
            return
        is_wanted = request.takes(problem.machines)
        if not (is_wanted or problem.parts):
            return
        options = problem.options
        if options is None:
            problem.busy = True
            yield self._unit(problem, budget, (), request)
            return
        budgets = options.budgets(budget)
        first_alone = not request.starts_early(len(problem.moves) - self._start)
        under_way, waiting = options.under_budget(budgets, first_alone)
        bound_only = self.budget < self.root.known_cost < INFINITE
        for number in filter(problem.parts.__contains__, under_way):
            own_refusals, own_budget = self._refusals[problem, number], int(budgets[number])
            if not own_refusals.has(request, own_budget):
                parts, lower = problem.parts[number], int(options.lowers[number])
                for part, target in targets(parts, lower, own_budget, bound_only):
                    yield from self._units_of(part, target, request)
                own_refusals.add(request)
        if is_wanted:
            for guesses in options.batches(waiting, budgets, request.seconds, request.workers):
                yield self._unit(problem, budget, guesses, request)
        refusals.add(request)

    def _unit(self, problem: Subproblem, budget: int, guesses: Guesses, request: Request) -> Unit:
        if request.machine not in problem.machines:
            problem.machines.append(request.machine)
        if guesses and problem is not self.root:  # The root's parts are for any machine.
            problem.begun_on[guesses[0][0]] = request.machine
        return Unit(self.goal, problem.moves, budget, guesses, request.seconds, self._start)

    def accept(self, unit: Unit, report: Report) -> None:
        """Take in what a unit proved."""
        self._accept(self.root, unit, report)

    def _accept(self, problem: Subproblem, unit: Unit, report: Report) -> None:
        self._refusals[problem, None].clear()
        options = problem.options
        if options is None:
            problem.busy = False
            if report.options is None:
                problem.lower, problem.plan = max(problem.lower, report.costs[0]), report.plan
                problem.exact |= report.plan is not None
                return
            from build_tables.scheduling.options import Options  # This imports NumPy.

            pace = self._paces.get(len(problem.moves), inf)
            problem.options = options = Options(report.options, pace)
            if problem is self.root and problem.known:  # Its cost tightens the budget most.
                options.prefer(plan_guess(problem.known))
        elif problem.moves == unit.moves:
            self._accept_guesses(problem, options, unit, report)
        else:
            guess, score = unit.moves[len(problem.moves)]
            [number] = options.numbers([guess])
            part = next(part for part in problem.parts[number] if part.moves[-1][1] == score)
            self._accept(part, unit, report)
            self._add_up(problem, options, number)
        problem.update(options)

    def _accept_guesses(
        self, problem: Subproblem, options: "Options", unit: Unit, report: Report
    ) -> None:
        numbers = options.numbers([guess for guess, _ in unit.guesses])
        options.waiting[numbers] = True
        options.learn(numbers[: len(report.costs)], report.costs, report.plan)
        options.pace = max(report.seconds, 1e-6) / max(1, len(report.costs))
        self._paces[len(problem.moves)] = options.pace
        guess = unit.guesses[0][0]
        home = problem.begun_on.pop(guess, None)
        if report.parts is not None:
            options.waiting[numbers[0]] = False
            problem.parts[numbers[0]] = parts = [
                Subproblem((*problem.moves, (guess, score)), size, weight, lower, exact, hardest)
                for score, size, weight, lower, exact, hardest in report.parts
            ]
            is_known = problem.known and plan_guess(problem.known) == guess
            known = branches(problem.known, problem.moves) if is_known else {}
            for part in parts:
                part.machines = [] if home is None else [home]
                part.known = known.get(part.moves, b"")
                part.known_cost = plan_cost(part.known, self.goal)
            self._add_up(problem, options, numbers[0])

    def _add_up(self, problem: Subproblem, options: "Options", number: int) -> None:
        """Bring the bound and the plan of a split option up to date with those of its parts."""
        self._refusals[problem, number].clear()
        parts, toll = problem.parts[number], self.goal.toll(len(problem.moves))
        lower = min(INFINITE, problem.weight * toll + sum(part.lower for part in parts))
        options.learn([number], [lower], problem.join(number, [part.plan for part in parts]))
