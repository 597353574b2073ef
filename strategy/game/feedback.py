"""The rules by which a guess is scored. These plain scorers are what every kernel is judged by.

The search relies on two facts of each feedback: only the secret itself wins, and renaming the
symbols and places of all codes alike changes no part that a guess makes.
"""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import product
from operator import eq
from typing import Any, ClassVar, Generic, TypeVar

from strategy.errors import RulesError
from strategy.game.scores import UNKNOWN, AnyScore, Score
from strategy.messages import counted

S = TypeVar("S", bound=AnyScore)
MAX_LENGTH = 15  # of codes that are listed: a count fits in half a byte
_shared_score = cache(Score)  # There are few scores, and a replay asks for millions.


class Feedback(Generic[S]):
    """One way to score codes of one length. Get it from `Rules.scorer` or `scorer_for`."""

    name: ClassVar[str]
    summary: ClassVar[str]  # what "the game" does, to follow those words
    legend: ClassVar[str]  # what a score means, as a sentence for a newcomer
    max_length: ClassVar[int] = MAX_LENGTH
    names_places: ClassVar[bool] = False  # whether reordering the places can change a score

    def __init__(self, length: int) -> None:
        self.length = length
        self.win = self.score("x" * length, "x" * length)

    def score(self, guess: str, secret: str) -> S:
        raise NotImplementedError

    def possible_scores(self) -> list[S]:
        """Return the scores that some pair of codes can get, by their numbers."""
        raise NotImplementedError

    def scores_like(self, written: str) -> Iterator[S]:
        """Return the possible scores that are written so, where a `?` stands for anything."""
        return (score for score in self.possible_scores() if written in (str(score), UNKNOWN))

    def in_words(self, score: S) -> str:
        raise NotImplementedError

    def number(self, score: S) -> int:
        """Return the number that stands for a score in a table, and by which scores are sorted."""
        raise NotImplementedError

    def score_of(self, number: int) -> S:
        """Return the score that a number stands for. A damaged table may hold any number."""
        raise NotImplementedError

    @property
    def number_bytes(self) -> int:
        """The room that a score takes in a table."""
        return 1 if self.number(self.win) < 256 else 2

    def packed(self, numbers: Iterable[int]) -> bytes:
        """Return the numbers of scores as a table holds them."""
        if self.number_bytes == 1:
            return bytes(numbers)
        return b"".join([number.to_bytes(2, "little") for number in numbers])

    @cached_property
    def score_count(self) -> int:
        """How many scores are possible."""
        return len(self.possible_scores())

    @property
    def example(self) -> S:
        """A score to show a newcomer. It does not win."""
        guess, secret = ("abc", "acb") if self.length > 3 else ("a", "a" if self.length > 1 else "")
        return self.score(guess.ljust(self.length, "x"), secret.ljust(self.length, "y"))

    def split(self, guess: str, candidates: Iterable[str]) -> dict[S, list[str]]:
        """Return the part of each score."""
        parts: dict[S, list[str]] = {}
        score = self.score
        for secret in candidates:
            parts.setdefault(score(guess, secret), []).append(secret)
        return parts

    def __reduce__(self) -> tuple[object, ...]:
        return scorer_for, (self.name, self.length)

    def __repr__(self) -> str:
        return f"<Feedback {self.name} for {self.length} places>"


class BullsAndCows(Feedback[Score]):
    """Each symbol of the secret is matched at most once."""

    name = "bulls-and-cows"
    summary = "counts bulls and cows, matching each symbol once"
    legend = "A counts right symbols in the right place, and B those elsewhere."

    def score(self, guess: str, secret: str) -> Score:
        bulls = sum(map(eq, guess, secret))
        return _shared_score(bulls, _matches(guess, secret) - bulls)

    def possible_scores(self) -> list[Score]:
        lone_cow = self.length - 1, 1  # With every other place right, it has nowhere else to be.
        return [score for score in _pairs(self.length) if score != lone_cow]

    def scores_like(self, written: str) -> Iterator[Score]:
        for score in self.possible_scores():
            if written in (str(score), UNKNOWN, f"{score.bulls}A?B", f"?A{score.cows}B"):
                yield score

    def in_words(self, score: Score) -> str:
        return f"{counted(score.bulls, 'bull')}, {counted(score.cows, 'cow')}"

    def number(self, score: Score) -> int:
        return max(16, self.length + 1) * score.bulls + score.cows

    def score_of(self, number: int) -> Score:
        return _shared_score(*divmod(number, max(16, self.length + 1)))


class EachPlaceAlone(BullsAndCows):
    """Any symbol that the secret holds is a cow, however often the guess repeats it."""

    name = "each-place-alone"
    summary = "gives a cow for each place whose symbol the secret holds"
    legend = "A counts right symbols in the right place, and B other places whose symbol occurs."

    def score(self, guess: str, secret: str) -> Score:
        bulls = sum(map(eq, guess, secret))
        return _shared_score(bulls, sum(map(secret.__contains__, guess)) - bulls)

    def possible_scores(self) -> list[Score]:
        return _pairs(self.length) if self.length > 1 else super().possible_scores()


class Bulls(Feedback[int]):
    name = "bulls"
    summary = "counts only bulls"
    legend = "The score counts right symbols in the right place."

    def score(self, guess: str, secret: str) -> int:
        return sum(map(eq, guess, secret))

    def possible_scores(self) -> list[int]:
        return list(range(self.length + 1))

    def in_words(self, score: int) -> str:
        return counted(score, "bull")

    def number(self, score: int) -> int:
        return score

    def score_of(self, number: int) -> int:
        return number


class Matches(Feedback[int | str]):
    """An anagram of the secret gets the full count, and does not win."""

    name = "matches"
    summary = "counts bulls and cows as one"
    legend = "The score counts right symbols, wherever they stand; only the secret itself wins."

    def score(self, guess: str, secret: str) -> int | str:
        return "win" if guess == secret else _matches(guess, secret)

    def possible_scores(self) -> list[int | str]:
        return [*range(self.length + (self.length > 1)), self.win]

    def in_words(self, score: int | str) -> str:
        return "the secret" if isinstance(score, str) else counted(score, "match", "matches")

    def number(self, score: int | str) -> int:
        return self.length + 1 if isinstance(score, str) else score

    def score_of(self, number: int) -> int | str:
        return self.win if number == self.length + 1 else number


class Marks(Feedback[str]):
    """Exact places use up the secret's symbols first, and then the others, from the left."""

    name = "marks"
    summary = "marks each place"
    legend = "Each place gets g for the right symbol, y for one that stands elsewhere, or a dot."
    max_length = 10  # so that a score fits in two bytes
    names_places = True
    MARKS = ".yg"  # the digits of a score's number, in base 3
    _DIGITS = str.maketrans(MARKS, "012")

    def score(self, guess: str, secret: str) -> str:
        marks, spare = "", secret
        for place, played in enumerate(guess):
            if played == secret[place]:
                spare = spare.replace(played, "", 1)
        for place, played in enumerate(guess):
            if played == secret[place]:
                marks += "g"
            elif played in spare:
                marks, spare = marks + "y", spare.replace(played, "", 1)
            else:
                marks += "."
        return marks

    def possible_scores(self) -> list[str]:
        return list(self.scores_like(UNKNOWN))

    def scores_like(self, written: str) -> Iterator[str]:
        signs = written * self.length if written == UNKNOWN else written
        choices = [[mark for mark in self.MARKS if sign in (mark, UNKNOWN)] for sign in signs]
        every = map("".join, product(*choices)) if len(signs) == self.length else ()
        return (marks for marks in every if marks.replace("g", "") != "y")

    def in_words(self, score: str) -> str:
        return f"{score.count('g')} in place, {score.count('y')} elsewhere"

    def number(self, score: str) -> int:
        return int(score.translate(self._DIGITS), 3)

    @cache  # noqa: B019 - Scorers are few, and live as long as the process.
    def score_of(self, number: int) -> str:
        marks = ""
        while number or len(marks) < self.length:
            marks, number = self.MARKS[number % 3] + marks, number // 3
        return marks


def _matches(guess: str, secret: str) -> int:
    for symbol in guess:
        secret = secret.replace(symbol, "", 1)
    return len(guess) - len(secret)


def _pairs(length: int) -> list[Score]:
    return [Score(bulls, cows) for bulls in range(length + 1) for cows in range(length + 1 - bulls)]


FEEDBACKS: dict[str, type[Feedback[Any]]] = {
    kind.name: kind for kind in (BullsAndCows, EachPlaceAlone, Bulls, Matches, Marks)
}
DEFAULT_FEEDBACK = BullsAndCows.name


@cache
def scorer_for(feedback: str, length: int) -> Feedback[Any]:
    """Return the feedback of that name, for codes of that length."""
    check_feedback(feedback)
    return FEEDBACKS[feedback](length)


def check_feedback(name: str) -> None:
    if not isinstance(name, str) or name not in FEEDBACKS:
        raise RulesError(f"there is no feedback {name!r}; choose from {', '.join(FEEDBACKS)}")
