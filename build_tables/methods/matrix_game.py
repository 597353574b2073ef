"""The game between the trees found so far and the classes of secrets, as a linear program.

With T[c, t] the rounds that tree t takes for all of class c, it maximises the sum of x under
T x <= sizes. Then x is in proportion to the trees' shares, its sum is 1 / value, and the duals are
in proportion to the weight of a secret in each class.
"""

from collections.abc import Sequence
from functools import cached_property
from math import gcd
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

from strategy.errors import SolverError
from strategy.game.rules import MAX_WEIGHT

Floats = NDArray[np.float64]
Whole = tuple[int, ...]
_MOST_EXACT = 150  # equations. The solutions of more are too long to be weights, and slow to find.
_MOST_SHARES = 2**53  # in all, times a class's size: then the value's terms fit in 64 bits
_BASIC = highspy.HighsBasisStatus.kBasic


class MatrixGame:
    """Takes one tree after another, and solves the game again from where it stood."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes = np.array(sizes, np.int64)
        self.totals = np.empty((len(sizes), 0), np.int64)
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.setOptionValue("simplex_strategy", 4)  # primal: a new tree keeps it feasible
        for _ in sizes:
            self._highs.addRow(-highspy.kHighsInf, 1, 0, [], [])

    def add(self, totals: Sequence[int]) -> "Solution":
        """Add a tree by its total for each class, and return the new solution."""
        highs, rows = self._highs, np.arange(len(totals), dtype=np.int32)
        self.totals = np.column_stack([self.totals, totals])
        highs.addCol(-1, 0, highspy.kHighsInf, len(rows), rows, totals / self.sizes)
        highs.run()
        if (status := highs.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
            raise SolverError(f"HiGHS failed: {highs.modelStatusToString(status)}")
        return Solution(self.sizes, self.totals, highs.getSolution(), highs.getBasis())


class Solution:
    """Both players' best mixes. They are exact, unless that takes too large numbers."""

    def __init__(self, sizes: NDArray[np.int64], totals: Any, found: Any, basis: Any) -> None:
        self._sizes, self._shares = sizes, np.array(found.col_value)
        self.value: float = 1 / self._shares.sum()
        self.chances: Floats = -np.array(found.row_dual) * self.value / sizes  # of one secret
        self._classes = np.flatnonzero([status != _BASIC for status in basis.row_status])
        self._trees = np.flatnonzero([status == _BASIC for status in basis.col_status])
        self._square = totals[np.ix_(self._classes, self._trees)]

    @cached_property
    def weights(self) -> Whole:
        """The weight of a secret in each class."""
        exact = _solved(self._square.T, np.ones_like(self._trees), self._classes, len(self._sizes))
        is_usable = 0 < self._sizes.astype(object) @ exact <= MAX_WEIGHT
        return exact if is_usable else rounded(self.chances, self._sizes, MAX_WEIGHT)

    @cached_property
    def shares(self) -> Whole:
        """The share of each tree."""
        exact = _solved(self._square, self._sizes[self._classes], self._trees, len(self._shares))
        most, ones = _MOST_SHARES // int(self._sizes.max()), np.ones(len(exact), np.int64)
        return exact if 0 < sum(exact) <= most else rounded(self._shares, ones, most)


def rounded(amounts: Floats, counts: NDArray[np.int64], most: int) -> Whole:
    """Return whole numbers in about these proportions. So many of each add up to at most `most`."""
    amounts = amounts.clip(0)
    scaled = amounts * ((most - counts.sum()) / (amounts * counts).sum())
    return _in_lowest_terms(scaled.round().astype(np.int64).tolist())


def _solved(matrix: Any, right: Any, places: Any, length: int) -> Whole:
    """Return whole numbers in proportion to the x of `matrix` x = `right`, at these places.

    All are 0 if there are too many equations. This is Bareiss's elimination, which divides exactly.
    """
    spread = np.zeros(length, object)
    if len(right) <= _MOST_EXACT:
        rows, previous = np.column_stack([matrix, right]).astype(object), 1
        for at in range(len(rows)):
            swapped = [at, at + int(np.argmax(rows[at:, 0] != 0))]
            rows[swapped] = rows[swapped[::-1]]
            pivot, rest = rows[at, 0], rows[at, 1:]
            rows = (rows[:, 1:] * pivot - np.outer(rows[:, 0], rest)) // previous
            rows[at], previous = rest, pivot
        spread[places] = rows[:, 0] * (1 if previous > 0 else -1)
    return _in_lowest_terms([max(0, each) for each in spread])  # HiGHS lets a tiny one be negative.


def _in_lowest_terms(numbers: list[int]) -> Whole:
    common = gcd(*numbers) or 1
    return tuple(each // common for each in numbers)
