"""Scoring many guesses against many codes at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from strategy.game.feedback import Bulls, EachPlaceAlone, Marks, Matches
from strategy.game.rules import Rules
from strategy.game.sampling.constraints import Digits


class Splitter:
    """Splits some codes. Its numbers for scores are its own."""

    def __init__(self, rules: Rules, codes: Digits) -> None:
        self._scorer, self._columns = rules.scorer, np.ascontiguousarray(codes.T)
        self._held = np.zeros((len(rules.symbols) + 1, len(codes)), np.uint8)  # last: of blanks
        for column in self._columns:
            self._held[column, np.arange(len(codes))] += 1

    def scores(self, guesses: Digits) -> Any:
        """Return the number of each guess's score against each code, as int64."""
        scorer, length = self._scorer, guesses.shape[1]
        exact = self._columns[:, None, :] == guesses.T[:, :, None]  # [place, guess, code]
        bulls = exact.view(np.uint8).sum(axis=0, dtype=np.uint8)
        if isinstance(scorer, Bulls):
            return bulls.astype(np.int64)
        is_same = guesses[:, :, None] == guesses[:, None, :]
        earlier = np.tril(is_same, -1).sum(axis=2, dtype=np.uint8)  # copies of a place's symbol
        held = self._held[guesses.T.clip(max=len(self._held) - 1)]
        if isinstance(scorer, Marks):
            for guess, place, later in np.argwhere(np.triu(is_same, 1)):
                held[place, guess] -= exact[later, guess]
        is_matched = held > (0 if isinstance(scorer, EachPlaceAlone) else earlier.T[:, :, None])
        if isinstance(scorer, Marks):
            marks = (is_matched | exact).view(np.uint8) + exact
            return np.einsum("p,pgc->gc", 3 ** np.arange(length, dtype=np.int64)[::-1], marks)
        matches = is_matched.view(np.uint8).sum(axis=0, dtype=np.uint8)
        if isinstance(scorer, Matches):
            return (matches + (bulls == length)).astype(np.int64)
        return (bulls * np.uint16(length) + matches).astype(np.int64)

    def sizes(self, guesses: Digits) -> NDArray[np.int64]:
        """Return the sizes of each guess's parts, among which are empty ones."""
        scores = self.scores(guesses)
        if self._scorer.names_places:  # There are too many such scores to have a counter each.
            scores.sort(axis=1)
            scores = np.cumsum(np.diff(scores, prepend=scores[:, :1]) != 0, axis=1)
        kinds = int(scores.max()) + 1
        scores += kinds * np.arange(len(guesses))[:, None]
        return np.bincount(scores.ravel(), minlength=kinds * len(guesses)).reshape(-1, kinds)
