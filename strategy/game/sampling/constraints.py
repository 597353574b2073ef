"""What a history says of the secret, as bounded sums. Only this module asks which feedback it is.

A sum counts features of a code: that a place holds a symbol, and that the code holds a first, a
second, ... copy of a symbol. Each has a small weight that is never negative, so sums fit in bytes.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from strategy.game.feedback import Bulls, EachPlaceAlone, Marks, Matches
from strategy.game.rules import Rules
from strategy.game.scores import UNKNOWN, AnyScore, History, Score

Digits: TypeAlias = NDArray[np.uint8]  # [code, place]: the number of each symbol
Weights: TypeAlias = NDArray[np.uint8]  # [feature]: those of the places, then those of the copies
Bound: TypeAlias = tuple[Weights, int, int]  # a sum, and its least and most value
ANY = 255  # more than any sum


class Constraints(NamedTuple):
    """A code is a candidate if each of its sums is within its bounds."""

    by_place: NDArray[np.uint8]  # [place, symbol, sum]
    by_copy: NDArray[np.uint8]  # [symbol, copy, sum]; no code has more copies of a symbol
    bounds: NDArray[np.uint8]  # [least or most, sum]

    @classmethod
    def of(cls, rules: Rules, history: History) -> "Constraints":
        sums = _Sums(rules)
        found = [(sums.places({0: 0}), 0, ANY if rules.leading_zero else 0)]
        for guess, score in history:
            found += sums.told(digits_of([guess], rules)[0].tolist(), score)
        weights, first = np.unique([each[0] for each in found], axis=0, return_inverse=True)
        bounds = np.repeat(np.array([[0], [ANY]], np.uint8), len(weights), axis=1)
        for at, (_, least, most) in zip(first.ravel(), found, strict=True):
            bounds[:, at] = max(bounds[0, at], least), min(bounds[1, at], most)
        return cls(*sums.shaped(weights.T), bounds)

    @property
    def shape(self) -> tuple[int, int, int]:
        """The places, the symbols, and the most copies of one symbol."""
        return len(self.by_place), len(self.by_copy), self.by_copy.shape[1]


def digits_of(codes: list[str], rules: Rules) -> Digits:
    """Return codes in numbers. An empty place gets one that no symbol has."""
    numbers = [[rules.symbols.find(symbol) & ANY for symbol in code] for code in codes]
    return np.array(numbers, np.uint8).reshape(-1, rules.length)


def spelt(codes: Digits, rules: Rules) -> list[str]:
    """Return codes as strings."""
    text = codes.tobytes().decode("latin-1").translate(rules.symbols)
    return [text[at : at + rules.length] for at in range(0, len(text), rules.length)]


def distinct(codes: Digits) -> Digits:
    """Return each of the codes once, lowest first."""
    whole = np.ascontiguousarray(codes).view(f"V{codes.shape[1]}")
    return np.unique(whole).view(np.uint8).reshape(-1, codes.shape[1])


class _Sums:
    """Makes the sums of one game."""

    def __init__(self, rules: Rules) -> None:
        self.scorer, self.length, self.symbols = rules.scorer, rules.length, len(rules.symbols)
        self.most_copies = rules.length if rules.repeats else 1

    def shaped(self, weights: Weights) -> tuple[Weights, Weights]:
        """Return the weights by place and symbol, and those by symbol and copy."""
        cut, rest = self.length * self.symbols, weights.shape[1:]
        by_place = weights[:cut].reshape(self.length, self.symbols, *rest)
        return by_place, weights[cut:].reshape(self.symbols, self.most_copies, *rest)

    def places(self, cells: dict[int, int]) -> Weights:
        """Count the places that hold the symbol which is given for them."""
        weights = np.zeros((self.length + self.most_copies) * self.symbols, np.uint8)
        for place, symbol in cells.items():
            self.shaped(weights)[0][place, symbol : symbol + 1] = 1
        return weights

    def copies(self, which: dict[int, slice]) -> Weights:
        """Count some of the copies of some symbols."""
        weights = self.places({})
        for symbol, copies in which.items():
            self.shaped(weights)[1][symbol : symbol + 1, copies] = 1
        return weights

    def matches(self, played: list[int]) -> Weights:
        """Count the played symbols that the code holds, each copy once."""
        return self.copies({symbol: slice(played.count(symbol)) for symbol in played})

    def told(self, guess: list[int], score: AnyScore) -> Iterator[Bound]:
        """Return the bounds that hold for just those codes which give a guess this score."""
        bulls, matches = self.places(dict(enumerate(guess))), self.matches(guess)
        if isinstance(self.scorer, EachPlaceAlone):
            matches = self.places({})
            for symbol in guess:
                matches += self.copies({symbol: slice(1)})
        if score == UNKNOWN:
            return
        if score == self.scorer.win:
            yield bulls, self.length, self.length
            yield self.matches(guess), self.length, self.length
        elif isinstance(self.scorer, Marks):
            yield from self._marked(guess, str(score))
        elif isinstance(self.scorer, Bulls | Matches):
            count = int(str(score))
            yield bulls if isinstance(self.scorer, Bulls) else matches, count, count
            yield bulls, 0, self.length - 1
        elif isinstance(score, Score):
            yield bulls, score.bulls, score.bulls
            yield matches, sum(score), sum(score)
        else:
            yield self._half_known(bulls, matches, *str(score)[:-1].split("A"))

    def _half_known(self, bulls: Weights, matches: Weights, a: str, b: str) -> Bound:
        if b == UNKNOWN:
            return bulls, int(a), int(a)
        misses = self.places({})  # Cows are the matches less the bulls, and weights cannot be < 0.
        self.shaped(misses)[0][:] = 1 - self.shaped(bulls)[0]
        return matches + misses, self.length + int(b), self.length + int(b)

    def _marked(self, guess: list[int], marks: str) -> Iterator[Bound]:
        def marked(kinds: str) -> dict[int, int]:
            return {place: symbol for place, symbol in enumerate(guess) if marks[place] in kinds}

        yield self.places(marked("g")), marks.count("g"), ANY
        yield self.places(marked("y.")), 0, 0
        # A place is yellow if a copy is left over after those that the earlier places with its
        # symbol have taken, and those that the later ones hold.
        for place, symbol in marked("y.").items():
            free = [at for at in range(self.length) if at <= place or guess[at] != symbol]
            copies, taken = self.places(dict.fromkeys(free, symbol)), guess[:place].count(symbol)
            yield (copies, taken + 1, ANY) if marks[place] == "y" else (copies, 0, taken)
        # These two follow from the others, and let a listing settle the copies before the places.
        held, maybe_held = list(marked("gy").values()), list(marked("gy" + UNKNOWN).values())
        yield self.matches(held), len(held), ANY
        beyond = {symbol: maybe_held.count(symbol) for symbol in marked(".").values()}
        yield self.copies({symbol: slice(n, n + 1) for symbol, n in beyond.items()}), 0, 0
