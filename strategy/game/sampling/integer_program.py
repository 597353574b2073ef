"""The constraints as an integer program. HiGHS settles what a depth-first listing cannot.

There is a variable of 0 or 1 for each feature that a sum may count.
"""

import highspy
import numpy as np
from numpy.typing import NDArray

from strategy.errors import SolverError
from strategy.game.sampling.constraints import Constraints, Digits
from strategy.game.sampling.effort import Effort

_STATUS = highspy.HighsModelStatus


class Program:
    """Answers one question about some constraints, by the deadline of its effort."""

    def __init__(self, constraints: Constraints, effort: Effort) -> None:
        self._highs, self._effort = highspy.Highs(), effort  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.HandleUserInterrupt = True
        by_place, by_copy, bounds = constraints
        length, symbols, copies = constraints.shape
        counted = 1 + int(np.flatnonzero(by_copy.any(axis=(0, 2))).max(initial=0))
        self._cells = cells = np.arange(length * symbols).reshape(length, symbols)
        held = cells.size + np.arange(symbols * counted).reshape(symbols, counted)
        self._highs.addBinaries(cells.size + held.size)
        for place in cells:
            self._bound(place, 1, 1)
        for places, each in zip(cells.T, held, strict=True):
            both, signs = np.concatenate([places, each]), [1] * length + [-1] * counted
            self._bound(both, 0, length, signs)
            # Copies that no sum counts can only come after the last one that does.
            self._bound(both, -length, 0, [*signs[:-1], counted - copies - 1])
            for copy in range(1, counted):
                self._bound(each[copy - 1 : copy + 1], 0, 1, [1, -1])
        weights = np.concatenate([np.vstack(list(by_place)), np.vstack(list(by_copy[:, :counted]))])
        for row, (least, most) in zip(weights.T, bounds.T.tolist(), strict=True):
            self._bound(np.flatnonzero(row), least, most, row[row > 0].tolist())

    def completed(self, known: Digits, room: int) -> tuple[Digits, bool]:
        """Return the known codes and further ones, up to `room`, and whether those are all."""
        found, is_final = list(known), True
        for code in found:
            self._exclude(code)
        while is_final and len(found) < room:
            code, is_final = self._solve()
            if code is None:
                break
            found.append(code)
            self._exclude(code)
        is_complete = is_final and len(found) < room
        return np.array(found, np.uint8).reshape(-1, len(self._cells)), is_complete

    def lowest(self) -> Digits | None:
        """Return the lowest code, or None if there is none or the time runs out."""
        code = None
        for place, cells in enumerate(self._cells):
            self._highs.changeColsCost(len(cells), cells, np.arange(len(cells), dtype=float))
            code, _ = self._solve()
            if code is None:
                return None
            self._bound(cells[code[place] :][:1], 1, 1)
        return code

    def _exclude(self, code: Digits) -> None:
        self._bound(self._cells[np.arange(len(code)), code], 0, len(code) - 1)

    def _bound(
        self, variables: NDArray[np.int_], least: int, most: int, weights: list[int] | None = None
    ) -> None:
        values = np.array(weights or [1] * len(variables), float)
        self._highs.addRow(least, most, len(variables), variables.astype(np.int32), values)

    def _solve(self) -> tuple[Digits | None, bool]:
        """Return a code, or None; and whether the search came to its end."""
        highs = self._highs
        highs.setOptionValue("time_limit", self._effort.seconds_left)
        self._effort.run(highs.run, highs.cancelSolve)
        status = highs.getModelStatus()
        if status == _STATUS.kOptimal:
            values = np.array(highs.getSolution().col_value)
            return values[self._cells].argmax(axis=1).astype(np.uint8), True
        if status not in (_STATUS.kInfeasible, _STATUS.kTimeLimit, _STATUS.kInterrupt):
            raise SolverError(f"HiGHS failed: {highs.modelStatusToString(status)}")
        return None, status == _STATUS.kInfeasible
