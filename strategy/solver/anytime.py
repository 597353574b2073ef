"""Searching against the clock: a quick tree first, then better ones, then proof."""

from array import array
from collections.abc import Sequence

from strategy.errors import LimitError
from strategy.game.objectives import Figures
from strategy.solver.goals import FIT, TOTAL, UNLIMITED, Goal, exact_size, tolls_for
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import plan_figures, plan_guess
from strategy.solver.stakes import Play, Stakes
from strategy.solver.stopwatch import TimedEngine

WIDTHS = (1, 2, 4)
# In a large game, there may be time for the first only.
EFFORTS = (
    Goal(consistent=True, ranking="entropy"),
    Goal(ranking="entropy"),
    *(Goal(width=width) for width in WIDTHS),
    Goal(),
)


def search_all(
    engine: TimedEngine, positions: Sequence[Sequence[int]], stakes: Stakes, efforts: int | None
) -> tuple[list[Play], list[int]]:
    """Make each effort on all positions in turn. Return the plays, and the total after each."""
    searches, totals = [Anytime(engine, each, stakes) for each in positions], list[int]()

    def work() -> None:
        for effort in EFFORTS[:efforts]:
            for search in searches:
                search.make(effort)
            engine.check_time()
            totals.append(sum(search.figures.total for search in searches))

    engine.attempt(work, engine.seconds_left(sum(map(len, positions))))
    return [search.play() for search in searches], totals


class Anytime:
    """One position. `guess` and `figures` are the best so far, whenever the engine is stopped."""

    def __init__(self, engine: TimedEngine, candidates: Sequence[int], stakes: Stakes) -> None:
        self.engine, self.codes, self.stakes = engine, array("i", candidates), stakes
        rounds = stakes.rounds or 0
        self.rounds = rounds if rounds > 0 else UNLIMITED  # lifted once no tree can keep to them
        self.guess, self.figures, self.proven = 0, Figures(()), False

    def play(self) -> Play:
        if not self.figures.by_round:
            raise LimitError(str(self.engine.failure))
        return Play(self.engine.book.code(self.guess), self.figures, self.proven)

    def make(self, effort: Goal) -> None:
        """Try to beat the best. Only a greedy effort leaves a tree even when it is stopped."""
        if self.proven:
            return
        if not effort.ranking:
            self._search(effort.width if exact_size(effort.width) < len(self.codes) else 0)
        elif effort.consistent or not self.stakes.consistent:
            self._grow(effort)
            if self.stakes.objective.within == 2:  # Then each part is one win.
                self._grow(effort._replace(ranking="most-parts"))

    def goal(self, rounds: int, width: int = 0) -> Goal:
        try:
            tolls = tolls_for(self.stakes.objective, len(self.codes), rounds)
        except LimitError:
            if not width:
                raise
            tolls = TOTAL  # A beam proves nothing, and its tree is still judged by the stakes.
        return Goal(tolls, rounds, self.stakes.consistent, width)

    def _grow(self, goal: Goal) -> None:
        if not (self.figures.by_round and self.engine.stopped):
            self._enter(self.engine.greedy_plan(self.engine.position_for(goal, self.codes)))

    def _search(self, width: int) -> None:
        engine = self.engine
        engine.check_time()
        if self.figures.worst_case > self.rounds:
            self._fit(width)
        fits = self.figures.worst_case <= self.rounds
        goal = self.goal(self.rounds if fits else UNLIMITED, width)
        position, budget = engine.position_for(goal, self.codes), goal.cost(self.figures) + 1
        if engine.solve(position, min(budget, INFINITE)) < budget:
            self._enter(engine.plan(position))
        if not width:  # Every complete search ends with the same tree, whatever came before.
            engine.shorten(position)
            plan = engine.plan(position)
            self.guess, self.figures, self.proven = plan_guess(plan), plan_figures(plan), True

    def _fit(self, width: int) -> None:
        goal = Goal(FIT, self.rounds, self.stakes.consistent, width)
        position = self.engine.position_for(goal, self.codes)
        if self.engine.solve(position, 1) == 0:
            self._enter(self.engine.plan(position))
        elif not width:
            self.rounds = UNLIMITED

    def _enter(self, plan: bytes) -> None:
        figures, cost = plan_figures(plan), self.stakes.cost
        if not self.figures.by_round or cost(figures) < cost(self.figures):
            self.guess, self.figures = plan_guess(plan), figures
