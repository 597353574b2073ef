"""The best tree of a build so far, and the searches that try to beat it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from build_tables.scheduling.driver import Driver
from build_tables.scheduling.frontier import Frontier
from strategy.errors import NoStrategyFound
from strategy.game.classes import weighted_by_class
from strategy.game.codes import codebook
from strategy.game.rules import Rules
from strategy.solver.engine import Engine, Stopped
from strategy.solver.goals import FIT, UNLIMITED, Goal, checked_tolls, deepest
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves, plan_cost, plan_figures, plan_tree, subplan
from strategy.solver.searcher import MIN_MEMO
from strategy.tables.stored import Claims, Recipe, StoredTable

_BOUND_STEPS = 3
_BOUND_SECONDS = 0.5  # The counting bound gets this long, even when the time is up.


class BestTree:
    """Holds the best plan for a recipe's objective. Each search may replace it."""

    def __init__(
        self, rules: Rules, recipe: Recipe, driver: Driver, weights: tuple[int, ...] = ()
    ) -> None:
        """`weights`, one for each class of secrets, hold in place of the game's equal ones."""
        self._game, rules = rules, weighted_by_class(rules, weights)
        self.rules, self.recipe, self.driver = rules, recipe, driver
        self.objective = recipe.pursued
        self.secrets, self.weight = rules.secrets, rules.total_weight
        self.max_rounds = min(recipe.max_rounds or UNLIMITED, UNLIMITED)
        opening = codebook(rules).numbers([recipe.first_guess])[0] if recipe.first_guess else None
        self._conditions = Goal(consistent=recipe.consistent, opening=opening, weights=weights)
        self.plan = b""
        self.cut_short = False  # whether the plan was put together from an unfinished search

    @property
    def worst_case(self) -> int:
        return plan_figures(self.plan).worst_case if self.plan else UNLIMITED + 1

    @property
    def rounds(self) -> int:
        """The most rounds that a better tree than this one can take."""
        shortest_first = self.objective.shortest_first
        return min(self.max_rounds, self.worst_case) if shortest_first else self.max_rounds

    def goal(self, rounds: int, width: int = 0) -> Goal:
        tolls = checked_tolls(self.objective, self.rules, rounds)
        return self._conditions._replace(tolls=tolls, rounds=rounds, width=width)

    def require_fit(self) -> None:
        """Raise NoStrategyFound, as unproven, unless the plan meets the round limit."""
        if self.worst_case > self.max_rounds:
            raise NoStrategyFound(
                f"the best tree found takes {self.worst_case} rounds, more than {self.max_rounds}; "
                "only --method exact, run to its end, proves whether one fits"
            )

    def table(self, **proven: Any) -> StoredTable:
        """Return the plan as a table with these claims. Raise if it breaks the round limit."""
        self.require_fit()
        tree = plan_tree(self.plan, codebook(self.rules))
        claims = Claims(tree.root.figures(), cut_short=self.cut_short)._replace(**proven)
        return StoredTable(self.rules, tree, self.recipe, claims)

    def grow(self, ranking: str) -> None:
        """Grow a greedy tree. If time runs out, the rest of it guesses arbitrary candidates."""
        goal = self._conditions._replace(ranking=ranking)
        self._keep_if_better(self._search(ranking, goal, INFINITE), partial(self._hasty_plan, goal))

    def fit(self, rounds: int, width: int = 0) -> Frontier:
        """Search for any tree that fits in the rounds."""
        goal = self._conditions._replace(tolls=FIT, rounds=rounds, width=width)
        frontier = self._search(f"{_name(width)}: {rounds} rounds?", goal, 1)
        self._keep_if_better(frontier)
        return frontier

    def improve(self, rounds: int, width: int = 0) -> Frontier:
        """Search for the best tree within the rounds, among those no worse than the plan."""
        plan, best = self.plan, self._cost(rounds)
        frontier = self._search_under(_name(width), rounds, min(best + 1, INFINITE), width)
        self._keep_if_better(
            frontier, lambda moves: subplan(plan, moves) if best < INFINITE else None
        )
        if frontier.root.plan and not width:  # It wins ties, so that every run gives the same tree.
            self.plan, self.cut_short = frontier.root.plan, False
        return frontier

    def raise_bound(self, rounds: int, aim: int = INFINITE) -> None:
        """With a time limit, prove ever higher lower bounds, closing in on the aim or the plan.

        Each step costs a fraction of the next, so a search that ends early has a bound to state.
        """
        if not self.driver.timed:
            return
        lower, aim = self.counting_bound(rounds), min(aim, self._cost(rounds))
        for _ in range(_BOUND_STEPS if lower < aim < INFINITE else 0):
            lower = (lower + aim) // 2
            self._refute(rounds, lower)

    def prove_bound(self, aim: int) -> int:
        """Return a proven lower bound: the aim, unless time ends or some tree costs less."""
        self.raise_bound(self.max_rounds, aim)
        frontier = self._refute(self.max_rounds, min(aim, self._cost(self.max_rounds)))
        if frontier.done:
            self._keep_if_better(frontier)
        else:
            self.cut_short = True
        return frontier.lower

    def counting_bound(self, rounds: int) -> int:
        """Return the lower bound on the cost that the sizes of each opening's parts prove.

        If there is no time to count those, the number of secrets alone gives one.
        """
        engine = self._engine
        engine.pursue(self.goal(rounds))
        position = engine.position()
        seconds = max(_BOUND_SECONDS, self.driver.seconds_left)
        with suppress(Stopped):
            node = engine.interruptibly(partial(engine.open, position), seconds)
            return min((bound for _, bound in engine.options(node)), default=0)
        return int(position.lower)

    def general_bound(self) -> int | None:
        """Return a lower bound on the figure that holds for any worst case, if one can."""
        if self.objective.shortest_first and not self.objective.is_total:
            return None
        return self.figure_at(self.max_rounds, self.counting_bound(self.max_rounds))

    def figure_at(self, rounds: int, cost: int) -> int:
        """Return the bound on the objective's figure that a bound on the cost proves."""
        return self.objective.figure_at(cost, self.weight, deepest(self.secrets, rounds))

    @cached_property
    def _engine(self) -> Engine:
        """An engine in this process, for the little work that is not sent to the pool."""
        return Engine(self._game, bytearray(MIN_MEMO))

    def _refute(self, rounds: int, budget: int) -> Frontier:
        label = f"refuting less than {self._spelt(rounds, budget)}"
        return self._search_under(label, rounds, budget)

    def _search_under(self, label: str, rounds: int, budget: int, width: int = 0) -> Frontier:
        """Search by the objective, with the plan as a guide and the best figure in the bar."""
        goal, cost = self.goal(rounds, width), self._cost(rounds)
        frontier = self.driver.frontier(goal, (), self.secrets, self.weight, budget, self.plan)

        def status() -> str:
            if (best := min(cost, frontier.best_cost)) == INFINITE:
                return ""
            text = f"best {self.objective.figure_name} {self._spelt(rounds, best)}"
            return text if width else f"{text}, at least {self._spelt(rounds, frontier.root.lower)}"

        self.driver.run(label, [frontier], status)
        return frontier

    def _search(self, label: str, goal: Goal, budget: int) -> Frontier:
        frontier = self.driver.frontier(goal, (), self.secrets, self.weight, budget)
        self.driver.run(label, [frontier], status=lambda: "")
        return frontier

    def _spelt(self, rounds: int, cost: int) -> str:
        figure = self.figure_at(rounds, cost)
        return self.objective.spelt(figure, self.weight, self.rules.weight_unit)

    def _cost(self, rounds: int) -> int:
        return plan_cost(self.plan, self.goal(rounds))

    def _keep_if_better(
        self, frontier: Frontier, fallback: Callable[[Moves], bytes | None] = lambda _: None
    ) -> None:
        root = frontier.root
        plan = root.plan if frontier.done else root.salvage(frontier.goal, fallback)
        if plan and (not self.plan or self._rank(plan) < self._rank(self.plan)):
            self.plan, self.cut_short = plan, not frontier.done

    def _rank(self, plan: bytes) -> tuple[int, ...]:
        figures = plan_figures(plan)
        too_long = max(0, figures.worst_case - self.max_rounds)
        return (
            too_long,
            *self.objective.measure(figures),
            figures.weighted_total,
            figures.worst_case,
        )

    def _hasty_plan(self, goal: Goal, moves: Moves) -> bytes:
        engine = self._engine
        engine.pursue(goal)
        return engine.interruptibly(partial(engine.greedy_plan, engine.position(moves)), 0)


def _name(width: int) -> str:
    return f"beam of {width}" if width else "complete search"
