"""The top of one search: which units to run next, and what their reports add up to.

It is the kernels' branch and bound, turned inside out so that many units can run at once. Every
report is a proven fact, and among equal guesses the first in the search's order wins. So neither
timing, nor the number of workers, nor a resume can change the tree that comes out.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import TYPE_CHECKING

from build_tables.scheduling.requests import Request
from build_tables.scheduling.subproblems import Subproblem
from build_tables.scheduling.targets import targets
from build_tables.scheduling.units import Guesses, Report, Unit
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves, branches, plan_figures, plan_guess

if TYPE_CHECKING:
    from build_tables.scheduling.options import OpenGuesses


class Frontier:
    """Hands out the units of a search for a tree under a budget, and takes in their reports."""

    def __init__(self, goal: Goal, moves: Moves, size: int, known: bytes = b"") -> None:
        """`known` is any plan for the position. It steers the work, and never the result."""
        self.goal, self.budget = goal, INFINITE
        self.root, self._start = Subproblem(moves, size), len(moves)
        if known:
            self._hand_down({moves: known}, [self.root])
        self._paces: dict[int, float] = {}  # the latest by round, for new positions

    @property
    def done(self) -> bool:
        return not self.root.is_open(self.budget)

    @property
    def _is_modest(self) -> bool:
        return self.budget < self.root.known_cost < INFINITE

    def units(self, request: Request) -> Iterator[Unit]:
        """Yield units that can start now, the most useful first. Each counts as started."""
        return self._units_of(self.root, self.budget, request)

    def _units_of(self, problem: Subproblem, budget: int, request: Request) -> Iterator[Unit]:
        if problem.busy or not problem.is_open(budget) or problem.drained.has(request, budget):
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
        first_alone = not request.is_eager(len(problem.moves) - self._start)
        under_way, waiting = options.that_matter(budgets, first_alone)
        for number in filter(problem.parts.__contains__, under_way):
            drained, own_budget = problem.drained_parts[number], int(budgets[number])
            if not drained.has(request, own_budget):
                parts, lower = problem.parts[number], int(options.lowers[number])
                for part, target in targets(parts, lower, own_budget, self._is_modest):
                    yield from self._units_of(part, target, request)
                drained.add(request)
        if is_wanted:
            for guesses in options.batches(waiting, budgets, request.seconds, request.workers):
                yield self._unit(problem, budget, guesses, request)
        problem.drained.add(request)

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
        problem.drained.clear()
        options = problem.options
        if options is None:
            problem.busy = False
            if report.options is None:
                problem.lower, problem.plan = max(problem.lower, report.costs[0]), report.plan
                problem.exact |= report.plan is not None
                return
            from build_tables.scheduling.options import OpenGuesses

            pace = self._paces.get(len(problem.moves), inf)
            problem.options = options = OpenGuesses(report.options, pace)
            if problem is self.root and problem.known:  # It tightens the budget most.
                options.prefer(plan_guess(problem.known))
        elif problem.moves == unit.moves:
            self._accept_guesses(problem, options, unit, report)
        else:
            guess, score = unit.moves[len(problem.moves)]
            [number] = options.numbers([guess])
            part = next(part for part in problem.parts[number] if part.moves[-1][1] == score)
            self._accept(part, unit, report)
            self._add_up(problem, options, number)
        problem.take_stock(options)

    def _accept_guesses(
        self, problem: Subproblem, options: "OpenGuesses", unit: Unit, report: Report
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
                Subproblem((*problem.moves, (guess, score)), size, lower, exact, hardest)
                for score, size, lower, exact, hardest in report.parts
            ]
            for part in parts:
                part.machines = [] if home is None else [home]
            if problem.known and plan_guess(problem.known) == guess:
                self._hand_down(branches(problem.known, problem.moves), parts)
            self._add_up(problem, options, numbers[0])

    def _hand_down(self, known: dict[Moves, bytes], parts: list[Subproblem]) -> None:
        for part in parts:
            part.known = known[part.moves]
            part.known_cost = self.goal.cost(plan_figures(part.known), len(part.moves))

    def _add_up(self, problem: Subproblem, options: "OpenGuesses", number: int) -> None:
        problem.drained_parts[number].clear()
        parts, plan = problem.parts[number], None
        plans = [part.plan for part in parts if part.plan]
        if len(plans) == len(parts):
            plan = problem.join(int(options.guesses[number]), parts, plans)
        own = problem.size * self.goal.toll(len(problem.moves))
        options.learn([number], [min(INFINITE, own + sum(part.lower for part in parts))], plan)


def salvage(
    problem: Subproblem,
    fallback: Callable[[Moves], bytes | None],
    cost: Callable[[bytes, Moves], tuple[int, ...]],
) -> bytes | None:
    """Return the best plan that an unfinished search can make, filling gaps from `fallback`."""
    if problem.plan:
        return problem.plan
    plans, options = [fallback(problem.moves)], problem.options
    if options is not None:
        plans.append(options.best_plan)
        for number, parts in problem.parts.items():
            pieces = list(filter(None, (salvage(part, fallback, cost) for part in parts)))
            if len(pieces) == len(parts):
                plans.append(problem.join(int(options.guesses[number]), parts, pieces))
    return min(filter(None, plans), key=lambda plan: cost(plan, problem.moves), default=None)
