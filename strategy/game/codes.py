"""The legal guesses of a game by their numbers, and lists of up to millions of them.

The kernels list and score the codes. Strings are made only when they are asked for.
"""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import Any, TypeAlias

from strategy.game.feedback import FEEDBACKS
from strategy.game.rules import Rules
from strategy.solver.backend import loader
from strategy.solver.kernels import layout

Numbers: TypeAlias = "array[int]"  # of codes, ascending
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
    def secrets(self) -> Numbers:
        rules = self.rules
        if rules.words:
            is_secret = map(set(rules.words).__contains__, rules.guessable.words)
            return array("i", compress(count(), is_secret))
        codes = array("i", [0]) * rules.guesses
        return codes[: self.kernels.call("list_secrets", self.record, self.digits, codes)]

    def digits_of(self, guess: str) -> bytearray:
        """Return the number of each symbol. One that the game lacks matches nothing."""
        return bytearray(self.rules.symbols.find(symbol) & _NO_SYMBOL for symbol in guess)

    def numbers(self, codes: Iterable[str]) -> Numbers:
        """Return the numbers of legal guesses."""
        every, rows = range(self.rules.guesses), sorted(map(self.digits_of, codes))
        return array("i", [bisect_left(every, row, key=self._row) for row in rows])

    def joined(self, numbers: Iterable[int]) -> str:
        """Return the codes of these numbers, end to end."""
        return b"".join(map(self._row, numbers)).decode("latin-1").translate(self.rules.symbols)

    def _row(self, number: int) -> bytearray:
        return self.digits[number * self.rules.length : (number + 1) * self.rules.length]


codebook = lru_cache(maxsize=2)(Codebook)


def rules_record(rules: Rules) -> Any:
    """Return the rules as the kernels take them."""
    feedback, words = list(FEEDBACKS).index(rules.feedback), rules.guesses if rules.words else 0
    flags = rules.repeats, rules.leading_zero, rules.guess_repeats, rules.guess_leading_zero
    record = loader.load().layout(layout.Rules)
    return record(rules.length, len(rules.symbols), feedback, words, *flags)


class Codes:
    """Some of a game's legal guesses, in order."""

    def __init__(self, book: Codebook, numbers: Numbers) -> None:
        self.book, self.numbers = book, numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, at: int) -> str:
        return self.book.joined([self.numbers[at]])

    def __iter__(self) -> Iterator[str]:
        text, length = self.book.joined(self.numbers), self.book.rules.length
        return (text[at : at + length] for at in range(0, len(text), length))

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
        return Codes(self.book, kept[: self._call("keep_fitting", guess, kept, is_wanted)])

    def _call(self, name: str, guess: str, codes: Numbers, scores: object) -> int:
        book = self.book
        played = book.digits_of(guess)
        return book.kernels.call(name, book.record, book.digits, played, codes, len(codes), scores)
