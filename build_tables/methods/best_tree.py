"""The best tree of a build so far, and the searches that try to beat it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from build_tables.scheduling.driver import Driver
from build_tables.scheduling.frontier import Frontier, salvage
from strategy.errors import NoStrategyFound
from strategy.solver.engine import Engine, Stopped
from strategy.solver.goals import FIT, UNLIMITED, Goal, checked_tolls, deepest
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves, plan_figures, subplan
from strategy.tables.stored import Claims, Recipe

_BOUND_STEPS = 3
_BOUND_SECONDS = 0.5  # The counting bound gets so long, even when the time is up.


class BestTree:
    """Holds the best plan for a recipe's objective. The builders enter searches into it."""

    def __init__(
        self,
        recipe: Recipe,
        driver: Driver,
        opening: int | None,
        local_engine: Callable[[], Engine],
    ) -> None:
        self.recipe, self.driver, self._local_engine = recipe, driver, local_engine
        self.objective = recipe.pursued
        self.max_rounds = min(recipe.max_rounds or UNLIMITED, UNLIMITED)
        self._conditions = Goal(consistent=recipe.consistent, opening=opening)
        self.plan = b""
        self.proven = b""  # the column that marks its proven positions, once the plan is final
        self.cut_short = False  # whether the plan was put together from an unfinished search

    @property
    def worst_case(self) -> int:
        return plan_figures(self.plan).worst_case if self.plan else UNLIMITED + 1

    @property
    def rounds(self) -> int:
        """The most rounds that a better tree than this one can take."""
        shortest_first = self.objective.shortest_first
        return min(self.max_rounds, self.worst_case) if shortest_first else self.max_rounds

    def grow(self, ranking: str) -> None:
        """Enter a greedy tree. If time runs out, any candidates are guessed in the rest of it."""
        goal = self._conditions._replace(ranking=ranking)
        self._enter(self.driver.search(ranking, goal), partial(self._hasty_plan, goal))

    def fit(self, rounds: int, width: int = 0) -> Frontier:
        """Enter any tree that fits in the rounds, if the search finds one."""
        goal = self._conditions._replace(tolls=FIT, rounds=rounds, width=width)
        frontier = self.driver.search(f"{_name(width)}: {rounds} rounds?", goal, 1)
        self._enter(frontier, lambda _: None)
        return frontier

    def improve(self, rounds: int, width: int = 0) -> Frontier:
        """Enter the best tree within the rounds that the search finds, unless it is worse."""
        goal = self.goal(rounds, width)
        plan, best = self.plan, self._best(goal)
        frontier = self._search(_name(width), goal, min(best + 1, INFINITE), best)
        self._enter(frontier, lambda moves: subplan(plan, moves) if best < INFINITE else None)
        if frontier.root.plan and not width:  # The one that every complete search ends with.
            self.plan, self.cut_short = frontier.root.plan, False
        return frontier

    def raise_bound(self, rounds: int, aim: int = INFINITE) -> None:
        """With a time limit, prove ever higher bounds, closing in on the aim or the best cost.

        Each step costs a fraction of the next, so a search that ends early has a bound to state.
        """
        lower, aim = self.counting_bound(rounds), min(aim, self._best(self.goal(rounds)))
        for _ in range(_BOUND_STEPS if self.driver.timed and lower < aim < INFINITE else 0):
            lower = (lower + aim) // 2
            self._refute(rounds, lower)

    def prove_bound(self, aim: int) -> int:
        """Return a proven bound on the cost: the aim, unless time ends or some tree costs less."""
        rounds = self.max_rounds
        self.raise_bound(rounds, aim)
        frontier = self._refute(rounds, min(aim, self._best(self.goal(rounds))))
        if frontier.done:
            self._enter(frontier, lambda _: None)
        else:
            self.cut_short = True
        return min(frontier.root.lower, frontier.budget)

    def counting_bound(self, rounds: int) -> int:
        """Return the lower bound on the cost that the sizes of each opening's parts prove.

        If there is no time to count those, the number of secrets alone gives one.
        """
        engine = self._local_engine()
        engine.pursue(self.goal(rounds))
        position = engine.position()
        seconds = max(_BOUND_SECONDS, self.driver.seconds_left)
        with suppress(Stopped):
            node = engine.interruptibly(partial(engine.open, position), seconds)
            return min((bound for _, bound in engine.options(node)), default=0)
        return int(position.lower)

    def general_bound(self) -> int | None:
        """Return a lower bound that holds whatever the least worst case is, if there is one."""
        if self.objective.shortest_first and not self.objective.is_total:
            return None
        return self.figure_at(self.max_rounds, self.counting_bound(self.max_rounds))

    def figure_at(self, rounds: int, cost: int) -> int:
        """Return the bound on the objective's figure that a bound on the cost proves."""
        secrets = self.driver.secrets
        return self.objective.figure_at(cost, secrets, deepest(secrets, rounds))

    def require_fit(self) -> None:
        """Raise NoStrategyFound unless the plan meets the round limit. That is no proof."""
        if self.worst_case > self.max_rounds:
            raise NoStrategyFound(
                f"the best tree found takes {self.worst_case} rounds, more than {self.max_rounds}; "
                "only --method exact, run to its end, proves whether one fits"
            )

    def claims(self) -> Claims:
        """Return the claims that any plan can make."""
        return Claims(plan_figures(self.plan), cut_short=self.cut_short)

    def goal(self, rounds: int, width: int = 0) -> Goal:
        tolls = checked_tolls(self.objective, self.driver.secrets, rounds)
        return self._conditions._replace(tolls=tolls, rounds=rounds, width=width)

    def _refute(self, rounds: int, budget: int) -> Frontier:
        goal, label = self.goal(rounds), f"refuting less than {self._spelt(rounds, budget)}"
        return self._search(label, goal, budget, self._best(goal))

    def _search(self, label: str, goal: Goal, budget: int, best: int) -> Frontier:
        def standing(found: int, lower: int) -> str:
            if min(best, found) == INFINITE:
                return ""
            text = f"best {self.objective.figure_name} {self._spelt(goal.rounds, min(best, found))}"
            return text if goal.width else f"{text}, at least {self._spelt(goal.rounds, lower)}"

        return self.driver.search(label, goal, budget, standing, self.plan)

    def _spelt(self, rounds: int, cost: int) -> str:
        return self.objective.spelt(self.figure_at(rounds, cost), self.driver.secrets)

    def _best(self, goal: Goal) -> int:
        """Return what the plan costs under a goal."""
        return goal.cost(plan_figures(self.plan)) if self.plan else INFINITE

    def _enter(self, frontier: Frontier, fallback: Callable[[Moves], bytes | None]) -> None:
        plan = frontier.root.plan
        if not frontier.done:
            plan = salvage(frontier.root, fallback, partial(_piece_cost, frontier.goal))
        if plan and (not self.plan or self._cost(plan) < self._cost(self.plan)):
            self.plan, self.cut_short = plan, not frontier.done

    def _cost(self, plan: bytes) -> tuple[int, ...]:
        figures = plan_figures(plan)
        too_long = max(0, figures.worst_case - self.max_rounds)
        return too_long, *self.objective.measure(figures), figures.total, figures.worst_case

    def _hasty_plan(self, goal: Goal, moves: Moves) -> bytes:
        engine = self._local_engine()
        engine.pursue(goal)
        position = engine.position(moves)
        return engine.interruptibly(partial(engine.greedy_plan, position), 0)


def _name(width: int) -> str:
    return f"beam of {width}" if width else "complete search"


def _piece_cost(goal: Goal, plan: bytes, moves: Moves) -> tuple[int, ...]:
    """Return what a part of a tree adds to the cost of the whole."""
    return goal.cost(plan_figures(plan), len(moves)), plan_figures(plan).total
