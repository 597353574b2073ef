"""Asking the kernels about one position, against the clock. The page asks them the same."""

import os
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic
from typing import Any, NamedTuple

from strategy.errors import LimitError
from strategy.game.codes import Codes
from strategy.game.objectives import Figures, Play, Stakes
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.goals import TOTAL, UNLIMITED, Goal, hasty_rounds, tolls_of
from strategy.solver.kernels.constants import NOT_COMPARED, PLAY_HEAD, WANTS_HELP
from strategy.solver.searcher import Searcher

_HANDFUL, _HANDFUL_SECONDS = 8, 0.25  # So few candidates get this long, whatever the limit.
_MOST_THREADS = 8  # unless more are asked for: each has its own memory
_SOLITARY_SECONDS = 0.02  # Most proofs are over by then, and need no second searcher.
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
    A long proof takes `threads`, by default one for each core; no proven play depends on them.
    A search that ends after so many `steps`, and not by the clock, is the same on every machine.
    """

    def __init__(
        self,
        notify: Callable[[str], None] = lambda _: None,
        threads: int | None = None,
        steps: int = UNLIMITED,
    ) -> None:
        self._notify, self._steps, self._deadline = notify, steps, monotonic()
        self._threads = threads or min(_usable_cores(), _MOST_THREADS)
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

    def greedy(
        self, candidates: Codes, ranking: str, consistent: bool, seconds: float
    ) -> tuple[Play, str | None]:
        """Return the play of a greedy method, and what the time cut short: "guess" or "figures"."""
        from strategy.solver.engine import Engine
        from strategy.solver.plans import plan_figures

        book, size, goal = (
            candidates.book,
            len(candidates),
            Goal(consistent=consistent, ranking=ranking),
        )
        self._searcher = engine = Engine(book.rules, _new_memo(size), size=size)
        self._ask(candidates, Stakes(), 1, ())

        def work() -> tuple[Play, str | None]:
            engine.pursue(goal)
            guess = engine.greedy_guess(position := engine.asked_position())
            unfinished = "guess" if engine.is_stopped else "figures"
            engine.pursue(goal._replace(opening=guess))
            figures = plan_figures(engine.greedy_plan(position))
            figures = figures._replace(weighted=figures.weights if book.weights else ())
            play = Play(book.joined([guess]), figures, size == 1 or figures.are_unbeatable)
            is_cut_short = engine.is_stopped and ranking != "first-consistent"  # It never stops.
            return play, unfinished if is_cut_short else None

        return engine.interruptibly(work, self._allowance(book.rules, size, seconds))

    def _ask(self, candidates: Codes, stakes: Stakes, top: int, known: Sequence[Play]) -> Searcher:
        book, size = candidates.book, len(candidates)
        if self._searcher is None or self._searcher.size < size:
            self._searcher = Searcher(book, size, _new_memo(size))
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
            helpers = 0
            for _ in range(self._steps):
                with _helped(searcher, helpers):
                    if not (outcome := searcher.call(step)):
                        return
                helpers = self._threads - 1 if outcome == WANTS_HELP else 0

        try:
            searcher.interruptibly(work, self._allowance(searcher.book.rules, size, seconds))
        except LimitError as error:
            if not searcher.call("has_answer"):
                raise
            self._notify(f"The search ends early: {error}.")

    def _allowance(self, rules: Rules, size: int, seconds: float) -> float:
        """Put the seconds on the clock, and return after how many the kernels are to be stopped."""
        self._deadline = min(self._deadline, monotonic()) + seconds
        finishing = _FINISHING_SECONDS * size * hasty_rounds(rules)
        return max(_HANDFUL_SECONDS * (size <= _HANDFUL), self.seconds_left - finishing)


def _new_memo(size: int) -> Any:
    return zeroed_pages(min(max(64 * size**2, 2**21), 2**26))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _helped(leader: Searcher, count: int) -> Iterator[None]:
    """Within the block, so many threads help with the leader's proof, if they get the memory."""
    sweep = leader.call("sweep_of")
    ended, helpers, threads = Event(), list[Searcher](), list[Thread]()

    def work() -> None:
        if ended.wait(_SOLITARY_SECONDS):
            return
        with suppress(LimitError):
            helpers.append(helper := Searcher(leader.book, leader.size, leader.memo))
            if not ended.is_set():
                helper.call("help_sweep", sweep)

    try:
        with suppress(RuntimeError):  # The system has no more threads to give.
            for _ in range(count):
                (thread := Thread(target=work)).start()
                threads.append(thread)
        yield
    finally:
        ended.set()
        for helper in helpers:
            helper.interrupt()
        for thread in threads:
            thread.join()


def _read(searcher: Searcher, kernel: str, *arguments: int, guess: str = "") -> list[Play]:
    """Return the play that a kernel writes, or none."""
    words = array("i", [0]) * (PLAY_HEAD + 2 * searcher.size + 2)
    if not (end := searcher.call(kernel, *arguments, words)):
        return []
    guess = guess or searcher.book.joined(words[:1])
    middle = (PLAY_HEAD + end) // 2
    weighted = tuple(words[middle:end]) if searcher.book.weights else ()
    return [Play(guess, Figures(tuple(words[PLAY_HEAD:middle]), weighted), bool(words[1]))]
