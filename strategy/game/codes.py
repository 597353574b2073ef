"""The legal guesses of a game by their numbers, and lists of up to millions of them.

The kernels list and score the codes. Strings are made only when they are asked for.
"""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import Any, TypeAlias

from strategy.game.feedback import FEEDBACKS
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore
from strategy.solver.backend import loader
from strategy.solver.kernels import layout

Numbers: TypeAlias = "array[int]"  # of codes: the heaviest first, and then ascending
Demands = tuple[tuple[str, int], ...]
_NO_SYMBOL = 255


class Codebook:
    """Numbers the legal guesses in the rules' order. The secrets are some or all of them."""

    def __init__(self, rules: Rules) -> None:
        rules.check_limits()
        self.rules, self.kernels = rules, loader.load()
        self.record = rules_record(rules)
        if rules.words:
            numbers = {ord(symbol): number for number, symbol in enumerate(rules.symbols)}
            self.digits = bytearray("".join(rules.guessable.words).translate(numbers), "latin-1")
        else:
            self.digits = bytearray((rules.guesses + 1) * rules.length)
            self.kernels.call("list_guesses", self.record, self.digits)

    @cached_property
    def weights(self) -> "array[int]":
        """The weight of each guess, or none if all are equal. One that is no secret weighs 1."""
        weights = array("i", [1]) * (self.rules.guesses if self.rules.weights else 0)
        for number, weight in zip(self._ascending_secrets, self.rules.weights, strict=False):
            weights[number] = weight
        return weights

    @cached_property
    def secrets(self) -> Numbers:
        return self._heaviest_first(self._ascending_secrets)

    @cached_property
    def unlisted(self) -> Numbers:
        """The `guess_words`, among which the secret may be if the list lacks it."""
        return self._among(self.rules.guess_words)

    def _among(self, words: Iterable[str]) -> Numbers:
        is_among = map(set(words).__contains__, self.rules.guessable.words)
        return array("i", compress(count(), is_among))

    def _heaviest_first(self, numbers: Numbers) -> Numbers:
        if not self.rules.weights:
            return numbers
        return array("i", sorted(numbers, key=self.weights.__getitem__, reverse=True))

    @cached_property
    def _ascending_secrets(self) -> Numbers:
        rules = self.rules
        if rules.words:
            return self._among(rules.words)
        codes = array("i", [0]) * rules.guesses
        return codes[: self.kernels.call("list_secrets", self.record, self.digits, codes)]

    def digits_of(self, guess: str) -> bytearray:
        """Return the number of each symbol. One that the game lacks matches nothing."""
        return bytearray(self.rules.symbols.find(symbol) & _NO_SYMBOL for symbol in guess)

    def numbers(self, codes: Iterable[str]) -> Numbers:
        """Return the numbers of legal guesses."""
        every, rows = range(self.rules.guesses), sorted(map(self.digits_of, codes))
        return self._heaviest_first(
            array("i", [bisect_left(every, r, key=self._row) for r in rows])
        )

    def joined(self, numbers: Iterable[int]) -> str:
        """Return the codes of these numbers, end to end."""
        digits, length = self.digits, self.rules.length
        rows = [digits[number * length : (number + 1) * length] for number in numbers]
        return b"".join(rows).decode("latin-1").translate(self.rules.symbols)

    def _row(self, number: int) -> bytearray:
        return self.digits[number * self.rules.length : (number + 1) * self.rules.length]


codebook = lru_cache(maxsize=2)(Codebook)


def rules_record(rules: Rules) -> Any:
    """Return the rules as the kernels take them."""
    feedback, words = list(FEEDBACKS).index(rules.feedback), rules.guesses if rules.words else 0
    flags = rules.repeats, rules.leading_zero, rules.guess_repeats, rules.guess_leading_zero
    modes = rules.hard_mode, bool(rules.weights)
    record = loader.load().layout(layout.Rules)
    return record(rules.length, len(rules.symbols), feedback, words, *flags, *modes)


class Codes:
    """Some of a game's legal guesses, the likeliest first.

    `demands` are the rounds that bind a guess in hard mode: each a guess, and the number of marks.
    """

    is_undecided = False

    def __init__(self, book: Codebook, numbers: Numbers, demands: Demands = ()) -> None:
        self.book, self.numbers, self.demands = book, numbers, demands

    @property
    def weights(self) -> list[int]:
        weights = self.book.weights
        return [weights[number] for number in self.numbers] if weights else [1] * len(self)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, at: int) -> str:
        return self.book.joined([self.numbers[at]])

    def __iter__(self) -> Iterator[str]:
        text, length = self.book.joined(self.numbers), self.book.rules.length
        return (text[at : at + length] for at in range(0, len(text), length))

    @property
    def count(self) -> int:
        return len(self)

    def tally(self, guess: str) -> dict[AnyScore, int]:
        """Return how many of the codes give the guess each score."""
        score_of = self.book.rules.scorer.score_of
        return {score_of(number): size for number, size in Counter(self.scores(guess)).items()}

    def scores(self, guess: str) -> "array[int]":
        """Return the `Feedback.number` of the score that each code gives the guess."""
        scores = array("H", [0]) * len(self)
        self._call("score_codes", guess, self.numbers, scores)
        return scores

    def giving(self, guess: str, scores: Collection[int]) -> "Codes":
        """Return the codes that give the guess a score with one of these numbers."""
        kept, is_wanted = self.numbers[:], bytearray(1 << 16)
        for score in scores:
            is_wanted[score] = True
        demand = [(guess, _shared_marks(scores))] if self.book.rules.hard_mode else []
        size = self._call("keep_fitting", guess, kept, is_wanted)
        return Codes(self.book, kept[:size], (*self.demands, *demand))

    def _call(self, name: str, guess: str, codes: Numbers, scores: object) -> int:
        book = self.book
        played = book.digits_of(guess)
        return book.kernels.call(name, book.record, book.digits, played, codes, len(codes), scores)


def _shared_marks(scores: Collection[int]) -> int:
    """Return the number of the marks that these all have, with none where they differ."""
    if not any(scores):
        return 0
    last, *others = {score % 3 for score in scores}
    return 3 * _shared_marks({score // 3 for score in scores}) + (0 if others else last)
