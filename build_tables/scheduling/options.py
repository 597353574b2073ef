"""The guesses of a position that was too much for one unit. Only such a build loads NumPy."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from build_tables.scheduling.units import Guesses

Costs = NDArray[np.int64]


class Options:
    """The guesses, numbered in the order of the search, and what is known of each.

    Each is waiting for a worker, with a worker, or split into a subproblem for each of its parts.
    """

    def __init__(self, bounded_guesses: bytes, pace: float) -> None:
        self.guesses, self.lowers = np.frombuffer(bounded_guesses, np.int64).reshape(-1, 2).T.copy()
        self.waiting = np.ones(len(self.guesses), bool)
        self.best, self.best_plan = 0, b""  # the cheapest that has a plan, and that plan
        self.first = 0  # the one to try before all others
        self.pace = pace  # the seconds that a recent guess took
        self._by_guess = np.argsort(self.guesses)

    def numbers(self, guesses: Sequence[int]) -> list[int]:
        ranks = self.guesses.searchsorted(guesses, sorter=self._by_guess)
        return [int(number) for number in self._by_guess[ranks]]

    def prefer(self, guess: int) -> None:
        """Try this guess first, if it is among them. Ties still go by the search's order."""
        self.first = int((self.guesses == guess).argmax()) if len(self.guesses) else 0

    def budgets(self, budget: int) -> Costs:
        """Return the cost under which each guess becomes the best. The earlier one wins a tie."""
        budgets = np.full(len(self.lowers), budget, np.int64)
        if self.best_plan and self.lowers[self.best] < budget:
            budgets[: self.best] = self.lowers[self.best] + 1
            budgets[self.best :] = self.lowers[self.best]
        return budgets

    def under_budget(self, budgets: Costs, first_alone: bool) -> tuple[list[int], NDArray[np.intp]]:
        """Return the numbers that may be under budget: the ones under way, and the waiting ones."""
        matter = self.lowers < budgets
        if first_alone and matter[self.first]:
            matter = np.arange(len(matter)) == self.first
        under_way = np.flatnonzero(matter & ~self.waiting).tolist()
        return under_way, np.flatnonzero(matter & self.waiting)

    def batches(
        self, waiting: NDArray[np.intp], budgets: Costs, seconds: float, workers: int
    ) -> Iterator[Guesses]:
        """Yield (guess, budget) pairs for one unit after another. They then no longer wait."""
        fill = int(seconds / self.pace)  # guesses that would fill a unit's time
        size = max(1, fill // 4, min(fill, len(waiting) // workers))
        for start in range(0, len(waiting), size):
            batch = waiting[start : start + size]
            self.waiting[batch] = False
            yield tuple(zip(self.guesses[batch].tolist(), budgets[batch].tolist(), strict=True))

    def learn(self, numbers: list[int], lowers: Sequence[int], plan: bytes | None) -> None:
        """Raise the bounds of some guesses. A plan is for the last, whose bound is its cost."""
        self.lowers[numbers] = np.maximum(self.lowers[numbers], np.array(lowers, np.int64))
        if plan:
            last, best = (lowers[-1], numbers[-1]), (self.lowers[self.best], self.best)
            if not self.best_plan or last < best:
                self.best, self.best_plan = last[1], plan

    def fraction_done(self, budget: int, under_way: dict[int, float]) -> float:
        """Estimate the share of the work that is done. Later guesses take less of it."""
        done = (self.lowers >= self.budgets(budget)).astype(float)
        for number, fraction in under_way.items():
            done[number] = max(done[number], fraction)
        return float(np.average(done, weights=np.arange(1, len(done) + 1) ** -0.7))
