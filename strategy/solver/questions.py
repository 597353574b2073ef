"""Asking the kernels about one position, against the clock. The page asks them the same."""

from array import array
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple

from strategy.errors import LimitError
from strategy.game.codes import Codes
from strategy.game.objectives import Figures, Play, Stakes
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.goals import TOTAL, UNLIMITED, tolls_of
from strategy.solver.kernels.constants import NOT_COMPARED, PLAY_HEAD
from strategy.solver.searcher import Searcher

_HANDFUL, _HANDFUL_SECONDS = 8, 0.25  # So few candidates get this long, whatever the limit.
_FINISHING_SECONDS = 3e-8  # for each candidate and round, of the tree that a stopped search ends


class Comparison(NamedTuple):
    """A guess with the best play found after it, beside the best play found at all."""

    played: Play
    best: Play
    lost: int | None  # rounds, over all the weight; None if there was no time to compare
    is_as_good: bool


class Solver:
    """Answers questions about one game. What one takes too long is taken off the next.

    Its clock starts when it is made. `notify` hears of a search that a limit of its own has ended.
    """

    def __init__(self, notify: Callable[[str], None] = lambda _: None) -> None:
        self._notify, self._deadline = notify, monotonic()
        self._searcher: Searcher | None = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def ranked(
        self,
        candidates: Codes,
        stakes: Stakes,
        seconds: float,
        top: int = 1,
        known: Sequence[Play] = (),
    ) -> tuple[list[Play], bool]:
        """Return up to `top` plays, best first, and whether it is proven that no other belongs.

        There is always one, no worse than any that is known. Their first guesses differ in more
        than names. In a proven ranking, all keep to the rounds if any play can.
        """
        searcher = self._ask(candidates, stakes, min(top, candidates.book.rules.guesses), known)
        self._work(searcher, "improve", len(candidates), seconds)
        plays: list[Play] = []
        while next_best := _read(searcher, "write_answer", len(plays)):
            plays += next_best
        return plays, bool(searcher.call("is_ranked"))

    def compared(
        self, candidates: Codes, stakes: Stakes, seconds: float, guess: str, known: Sequence[Play]
    ) -> Comparison:
        """Hold any guess against the best. Each of the two gets the seconds."""
        searcher = self._ask(candidates, stakes, 1, known)
        searcher.call("grade", candidates.book.digits_of(guess))
        for step in ("improve_graded", "improve_yardstick"):
            self._work(searcher, step, len(candidates), seconds)
        [played] = _read(searcher, "write_graded", guess=guess)
        [best] = _read(searcher, "write_answer", 0) or [played]
        lost, is_as_good = searcher.call("rounds_lost"), bool(searcher.call("is_graded_best"))
        return Comparison(played, best, None if lost == NOT_COMPARED else lost, is_as_good)

    def _ask(self, candidates: Codes, stakes: Stakes, top: int, known: Sequence[Play]) -> Searcher:
        book, size = candidates.book, len(candidates)
        if self._searcher is None or self._searcher.size < size:
            memo = zeroed_pages(min(max(16 * size**2, 2**21), 2**26))
            self._searcher = Searcher(book, size, memo)
        self._asked = candidates.numbers  # The kernels have its address.
        objective, rounds, consistent = stakes
        tolls = TOTAL if objective.within else tolls_of(objective, size, size, UNLIMITED)
        limits = [min(limit or 0, UNLIMITED) for limit in (objective.within, rounds)]
        terms = array("q", tolls), len(tolls), *limits, consistent
        self._searcher.call("ask", candidates.numbers, size, *terms, top)
        for guess, marks in candidates.demands:
            self._searcher.call("demand", book.digits_of(guess), marks)
        for guess, figures, optimal in known:
            head = *book.numbers([guess]), optimal, figures.worst_case
            self._searcher.call("offer", array("i", [*head, *figures.by_round, *figures.weights]))
        return self._searcher

    def _work(self, searcher: Searcher, step: str, size: int, seconds: float) -> None:
        def work() -> None:
            while searcher.call(step):
                pass

        rules = searcher.book.rules
        self._deadline = min(self._deadline, monotonic()) + seconds
        finishing = _FINISHING_SECONDS * size * (10 + len(rules.symbols) / rules.length)
        grace = _HANDFUL_SECONDS * (size <= _HANDFUL)
        try:
            searcher.interruptibly(work, max(grace, self.seconds_left - finishing))
        except LimitError as error:
            if not searcher.call("has_answer"):
                raise
            self._notify(f"The search ends early: {error}.")


def _read(searcher: Searcher, kernel: str, *arguments: int, guess: str = "") -> list[Play]:
    """Return the play that a kernel writes, or none."""
    words = array("i", [0]) * (PLAY_HEAD + 2 * searcher.size + 2)
    if not (end := searcher.call(kernel, *arguments, words)):
        return []
    guess = guess or searcher.book.joined(words[:1])
    middle = (PLAY_HEAD + end) // 2
    weighted = tuple(words[middle:end]) if searcher.book.weights else ()
    return [Play(guess, Figures(tuple(words[PLAY_HEAD:middle]), weighted), bool(words[1]))]
