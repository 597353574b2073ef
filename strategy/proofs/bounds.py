"""A game in numbers, and the lower bounds that need no claim: counting, tiny sets and symmetry.

A bound is a whole number, or infinite if no tree fits. With no limit, the rounds are infinite.
"""

from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from strategy.game.rules import Rules

Array = NDArray[Any]


class NumberedGame:
    """Numbers the secrets from 0, and then the other guesses. A set is its numbers, ascending."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.codes = list(dict.fromkeys([*rules.codes(), *rules.guessable.codes()]))
        self.secrets = np.arange(rules.secrets, dtype=np.min_scalar_type(rules.secrets))
        self.guesses = np.arange(len(self.codes))
        spelt = [[rules.symbols.index(symbol) for symbol in code] for code in self.codes]
        self.digits = np.array(spelt, dtype=np.uint8).T.copy()  # by place, then by code
        self.win = rules.scorer.number(rules.scorer.win)  # the highest score
        self.scores = np.empty((rules.secrets, len(self.codes)), np.min_scalar_type(self.win))
        occurs = np.zeros(self.win + 1, dtype=bool)
        for secret, row in enumerate(self.scores):
            row[:] = scores_against(self.digits[:, secret], self.digits, rules.feedback)
            occurs[row] = True
        self.losing_scores = np.flatnonzero(occurs[: self.win]).astype(self.scores.dtype)
        self.images = lru_cache(256)(self._images)

    def parts(self, candidates: Array, guess: int) -> dict[int, Array]:
        """Return the part of each score that the candidates give the guess, but for the win."""
        scores = self.scores[candidates, guess]
        losing = sorted(set(scores.tolist()) - {self.win})
        return {score: candidates[scores == score] for score in losing}

    def _images(self, places: bytes, symbols: bytes) -> Array | None:
        """Return the guess that a renaming turns each guess into; None if it breaks the rules."""
        in_order = list(range(self.rules.length))
        if sorted(places) != in_order or sorted(symbols) != list(range(len(self.rules.symbols))):
            return None
        if self.rules.feedback == "marks" and list(places) != in_order:
            return None
        renamed = np.array(list(symbols), dtype=np.uint8)[self.digits[list(places)]]
        images = np.empty_like(self.guesses)
        images[np.lexsort(renamed)] = np.lexsort(self.digits)  # Once sorted, equal lists pair up.
        return images if np.array_equal(self.digits[:, images], renamed) else None


def scores_against(secret: Array, guesses: Array, feedback: str) -> Array:
    """Return the score that one secret gives each guess, numbered as in a table."""
    length = len(secret)
    exact = guesses == secret[:, None]  # by place, then by guess
    elsewhere = np.zeros_like(exact)
    for symbol in set(secret):
        misplaced = (guesses == symbol) & ~exact
        spare = (~exact[secret == symbol]).sum(axis=0, dtype=np.int8)  # copies that are no bulls
        for place in range(length):
            if feedback == "each-place-alone":
                elsewhere[place] |= misplaced[place]
            else:
                elsewhere[place] |= misplaced[place] & (spare > 0)
                spare -= misplaced[place]
    bulls, cows = exact.sum(axis=0, dtype=np.uint8), elsewhere.sum(axis=0, dtype=np.uint8)
    match feedback:
        case "bulls-and-cows" | "each-place-alone":
            return np.asarray(16 * bulls + cows)
        case "bulls":
            return np.asarray(bulls)
        case "matches":
            return np.where(bulls == length, length + 1, bulls + cows)
        case "marks":
            return np.asarray(3 ** np.arange(length)[::-1] @ (2 * exact + elsewhere))
    raise NotImplementedError(f"the checker cannot score {feedback}")


class CountedBounds(NamedTuple):
    """The lower bounds that follow from the sizes of parts."""

    guesses: Array  # all that may be played on the set
    totals: Array  # of the set, if that guess comes first
    floors: Array  # of any part, by its size, with one round less


def count_bounds(
    game: NumberedGame, candidates: Array, rounds: float, consistent: bool
) -> CountedBounds:
    """Return the counting bounds of a set that has at least one round left.

    No guess splits a subset into more parts than the set. So if a tree finds at most `capacity`
    of the candidates in k rounds, it finds at most `wins + branches * capacity` in k + 1. Each
    secret of a part beyond that number is still unfound then, and pays for one more round.
    """
    size, guesses = len(candidates), candidates if consistent else game.guesses
    narrow = np.min_scalar_type(size)  # No sum of this type counts more than the candidates.
    sizes = np.zeros((len(game.losing_scores), len(guesses)), narrow)  # by score, then by guess
    for secret in candidates.tolist():
        row = game.scores[secret, guesses] if consistent else game.scores[secret]
        sizes += (row == game.losing_scores[:, None]).view(np.uint8)
    wins = size - sizes.sum(axis=0, dtype=narrow).astype(int)  # Every other score loses.
    branches = (sizes > 0).sum(axis=0, dtype=narrow).astype(int)

    totals, floors = np.full(len(guesses), float(size)), np.zeros(size + 1)
    played = capacity = 0
    while capacity < size:
        unfound = (sizes.clip(capacity, size) - capacity).sum(axis=0, dtype=narrow)
        if played == rounds - 1:
            totals[unfound > 0] = floors[capacity + 1 :] = inf
            break
        totals += unfound
        floors[capacity:] += np.arange(size + 1 - capacity)
        played, capacity = played + 1, int((wins + branches * capacity).max())
    return CountedBounds(guesses, totals, floors)


def plain_bound(game: NumberedGame, part: Array, floors: Array) -> float:
    """Return a part's floor, raised to twice its size if no candidate tells the others apart.

    A total below that needs one secret found in the first round, and all others in the second.
    """
    size, floor = len(part), float(floors[len(part)])
    if size > 2 and floor < 2 * size:
        by_guess = game.scores[part, part[:, None]].tolist()
        if all(len(set(scores)) < size for scores in by_guess):
            return 2 * size
    return floor


def keeps(images: Array, candidates: Array) -> bool:
    """Return whether a renaming turns the set into itself. Then a guess costs as its image does."""
    return np.array_equal(np.sort(images[candidates]), candidates)


def is_lowest_in_orbit(game: NumberedGame, renamings: list[Array]) -> Array:
    """Return for each guess whether no chain of the renamings turns it into a lower one."""
    lowest = game.guesses
    while any((lowest[images] < lowest).any() for images in renamings):
        for images in renamings:
            lowest = np.minimum(lowest, lowest[images])
    return np.asarray(lowest == game.guesses)
