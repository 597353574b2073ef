"""The best mix of trees against a code-maker who knows it, by column generation.

The trees found so far and the classes of secrets make a small game. Its value is an upper bound,
and its solution has weights for the maker. A search then looks for a tree that does better against
those weights, and adds it. A beam is enough for that. Once a complete search finds none, the same
value is a lower bound too.

The searches follow each other in an order that only their results decide, so a build that resumes
repeats it from its checkpoint.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import ceil, inf

import numpy as np

from build_tables.methods.best_tree import BestTree
from build_tables.methods.matrix_game import Floats, MatrixGame, Whole, rounded
from build_tables.methods.searches import allowed_rounds, beam_widths, search_beam
from build_tables.scheduling.driver import Driver
from strategy.game.classes import secret_classes
from strategy.game.codes import codebook
from strategy.game.objectives import LEAST_TOTAL
from strategy.game.rules import MAX_WEIGHT, Rules
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import plan_figures, plan_tree, reweighted
from strategy.tables.mix import Mix, class_averages, class_totals, value_in_words
from strategy.tables.stored import Claims, Recipe, StoredTable

_WIDEST_BEAM = 8  # before a complete search
# The maker's solution swings widely from one tree to the next. So a search is first made against
# a blend: this much of the weights that have been hardest so far, and the rest of the solution.
_STEADYING = (0.8, 0.4)
_SHARE_FOR_BOUND = 0.2  # of a time limit, kept for proving a lower bound
_WORTH_SHOWING = 0.7  # The bounds are shown whenever their gap has shrunk to this part.
_MANY_CLASSES = 200


class _OutOfTime(Exception):
    """A search was left unfinished."""


def find_equilibrium(
    rules: Rules, recipe: Recipe, driver: Driver, notify: Callable[[str], None]
) -> StoredTable:
    """Return the table of both mixes, with the bounds that the method and the time could prove."""
    search = _Equilibrium(rules, recipe, driver, notify)
    is_exact, finished = recipe.method == "exact", None
    try:
        for width in beam_widths(_WIDEST_BEAM if is_exact else recipe.width, rules.secrets):
            search.converge(width)
            finished = width
            if is_exact and width < _WIDEST_BEAM:
                search.halve_gap()
        while is_exact and search.is_beaten(search.solution.weights):
            search.converge(width)
    except _OutOfTime:
        search.bound_hardest(Fraction(search.solution.value))
        return search.table(finished, cut_short=True)
    return search.table(finished, cut_short=False)


class _Equilibrium:
    """The trees so far, their game, and the best lower bound with the weights that prove it."""

    def __init__(
        self, rules: Rules, recipe: Recipe, driver: Driver, notify: Callable[[str], None]
    ) -> None:
        self.rules, self.recipe, self.driver, self.notify = rules, recipe, driver, notify
        self.game = MatrixGame([*Counter(secret_classes(rules)).values()])
        classes = len(self.game.sizes)
        if classes > _MANY_CLASSES and not driver.timed:
            notify(
                f"The code-maker has {classes:,} choices, so this may take very long; "
                "with --time-limit, the bounds so far are stored."
            )
        self._reserve = _SHARE_FOR_BOUND * driver.seconds_left if driver.timed else -inf
        self._shown_gap = inf
        self.plans: list[bytes] = []
        even = (1,) * classes
        self.hardest, self.proven, self.low = even, even, Fraction(1)
        first = self._first_tree(even)
        self._add(first.plan)
        self._raise_low(even, first.counting_bound(first.max_rounds), first)

    def converge(self, width: int) -> None:
        """Add trees until a beam of this width beats none of the weights that are tried."""
        while any(self._beam_beats(self._blend(share), width) for share in (*_STEADYING, 0)):
            pass

    def is_beaten(self, weights: Whole) -> bool:
        """Search completely for a tree that beats all known ones, and prove a lower bound."""
        if self.low >= self._average(weights):
            return False
        best = self._against(weights)
        self._raise_low(weights, best.prove_bound(INFINITE), best)
        return self._take(best, weights)

    def halve_gap(self) -> None:
        """Raise the lower bound halfway. That costs a small part of the whole proof."""
        self.bound_hardest((self.low + self._average(self.hardest)) / 2)

    def bound_hardest(self, aim: Fraction) -> None:
        """Prove what the time allows of this bound, for the weights that seem the maker's best."""
        best = self._against(self.hardest)
        self._raise_low(self.hardest, best.prove_bound(ceil(aim * best.weight)), best)
        self._show()

    def table(self, width: int | None, cut_short: bool) -> StoredTable:
        """Return the solution as a table. Its upper bound is worked out anew, in fractions."""
        rules, book = self.rules, codebook(self.rules)
        mixed = sorted(zip(self.solution.shares, self.plans, strict=True), key=lambda two: -two[0])
        shares = tuple(share for share, _ in mixed if share)
        trees = tuple(plan_tree(plan, book) for share, plan in mixed if share)
        high = max(class_averages(rules, trees, shares))
        weights = tuple(self.proven[number] for number in secret_classes(rules))
        mix = Mix(trees, shares, weights, self.low.as_integer_ratio(), high.as_integer_ratio())
        is_proven = self.low == high
        claims = Claims(trees[0].root.figures(), is_proven, cut_short=cut_short and not is_proven)
        recipe = self.recipe._replace(width=width if self.recipe.method == "beam" else None)
        return StoredTable(rules, trees[0], recipe, claims, mix)

    def _first_tree(self, even: Whole) -> BestTree:
        """Return a tree within the round limit, or raise NoStrategyFound."""
        best = self._against(even)
        best.grow("entropy")
        is_exact = self.recipe.method == "exact"
        for width in beam_widths(1 if is_exact else self.recipe.width, best.secrets):
            if best.worst_case > best.max_rounds:
                search_beam(best, width)
        if is_exact:
            allowed_rounds(best)
        best.require_fit()
        return best

    def _blend(self, share: float) -> Whole:
        """Return the solution's weights, with this share of the hardest ones mixed in."""
        if not share:
            return self.solution.weights
        blend = share * self._chances(self.hardest) + (1 - share) * self.solution.chances
        return rounded(blend, self.game.sizes, MAX_WEIGHT)

    def _beam_beats(self, weights: Whole, width: int) -> bool:
        if self.low >= self._average(weights):
            return False
        if self.driver.seconds_left < self._reserve:
            raise _OutOfTime
        best = self._against(weights)
        search_beam(best, width)
        best.cut_short |= self.driver.out_of_time
        return self._take(best, weights)

    def _take(self, best: BestTree, weights: Whole) -> bool:
        """Learn from a search against some weights. Return whether its tree beats all known."""
        is_new = Fraction(plan_figures(best.plan).weighted_total, best.weight) < self._average(
            weights
        )
        if is_new:
            self._add(best.plan)
        if self._average(weights) > self._average(self.hardest):
            self.hardest = weights
            self._raise_low(weights, best.counting_bound(best.max_rounds), best)
        self._show()
        if best.cut_short:
            raise _OutOfTime
        return is_new

    def _against(self, weights: Whole) -> BestTree:
        """Return the search for the least weighted total, which starts from the best known tree."""
        recipe = self.recipe._replace(objective=LEAST_TOTAL.name)
        best = BestTree(self.rules, recipe, self.driver, weights)
        if self.plans:
            plan = self.plans[int((weights @ self.game.totals).argmin())]
            best.plan = reweighted(plan, codebook(best.rules))
        return best

    def _add(self, plan: bytes) -> None:
        self.plans.append(plan)
        tree = plan_tree(plan, codebook(self.rules))
        self.solution = self.game.add(class_totals(self.rules, tree))

    def _average(self, weights: Whole) -> Fraction:
        """Return the rounds that the best known tree takes on average against the weights."""
        return Fraction(int((weights @ self.game.totals).min()), int(weights @ self.game.sizes))

    def _chances(self, weights: Whole) -> Floats:
        return np.array(weights, np.float64) / int(weights @ self.game.sizes)

    def _raise_low(self, weights: Whole, total: int, best: BestTree) -> None:
        """Take a proven bound on the weighted total, if it is the best so far."""
        if (bound := Fraction(total, best.weight)) > self.low:
            self.low, self.proven = bound, weights

    def _show(self) -> None:
        high = Fraction(self.solution.value)
        if 1e-9 < high - self.low <= _WORTH_SHOWING * self._shown_gap:
            self._shown_gap = float(high - self.low)
            self.notify(f"Tree {len(self.plans):,}: {value_in_words(self.low, high)}.")
