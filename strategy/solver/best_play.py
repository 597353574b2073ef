"""The best play from any set of candidates, within a time limit."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from strategy.game.codes import legal_guesses
from strategy.game.objectives import Figures
from strategy.game.rules import Rules
from strategy.solver.stakes import Play, Stakes

if TYPE_CHECKING:
    from strategy.solver.stopwatch import TimedEngine

_HANDFUL, _HANDFUL_SECONDS = 8, 0.25  # So few candidates get this long, whatever the limit.


class Solver:
    """Searches positions of one game against one clock. It loads the kernels if it must.

    Candidates are given by their numbers among the legal guesses, ascending. `notify` hears of a
    compilation, which the clock does not count, and of a search that a limit of its own has ended.
    """

    def __init__(
        self, rules: Rules, seconds: float, notify: Callable[[str], None] = lambda _: None
    ) -> None:
        self._rules, self._notify = rules, notify
        self._deadline = monotonic() + seconds
        self._engine: TimedEngine | None = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def allow(self, seconds: float) -> None:
        """Set the clock anew. What the last search took too much is taken off."""
        self._deadline = min(self._deadline, monotonic()) + seconds

    def ranked(
        self, candidates: Sequence[int], stakes: Stakes, top: int
    ) -> tuple[list[Play], bool]:
        """Return up to `top` plays, best first, and whether it is proven that no other belongs.

        There is always one, and their first guesses differ in more than names. In a proven
        ranking, all keep to the rounds if any play can.
        """
        if top == 1:
            plays, _ = self.best_of_each([candidates], stakes)
            return plays, plays[0].optimal
        engine = self._timed_engine(len(candidates))
        from strategy.solver.alternatives import ranking

        return ranking(engine, candidates, stakes, top)

    def best_of_each(
        self, positions: Sequence[Sequence[int]], stakes: Stakes, efforts: int | None = None
    ) -> tuple[list[Play], list[int]]:
        """Return the best play found for each position, and their total after each effort.

        The efforts are the same for all positions. Only those that were finished are listed.
        """
        obvious = [self._obvious_play(each) for each in positions]
        hard = [each for each, play in zip(positions, obvious, strict=True) if play is None]
        found, totals = list[Play](), list[int]()
        if hard:
            engine = self._timed_engine(max(map(len, hard)))
            from strategy.solver.anytime import search_all

            found, totals = search_all(engine, hard, stakes, efforts)
        rest, searched = sum(play.figures.total for play in obvious if play), iter(found)
        return [play or next(searched) for play in obvious], [rest + total for total in totals]

    def _obvious_play(self, candidates: Sequence[int]) -> Play | None:
        """Return a candidate that tells all the others apart: by any prices, nothing beats it."""
        size = len(candidates)
        codes = [legal_guesses(self._rules)[at] for at in candidates] if size <= _HANDFUL else []
        for guess in codes:
            if len(self._rules.scorer.split(guess, codes)) == size:
                return Play(guess, Figures((1, size - 1)[:size]), optimal=True)
        return None

    def _timed_engine(self, size: int) -> "TimedEngine":
        from strategy.solver.backend import loader

        start = monotonic()
        with loader.loading:  # A fork must not find these modules half imported.
            from strategy.solver import alternatives, stopwatch  # noqa: F401

            loader.load()
        self._deadline += monotonic() - start
        if self._engine is None:
            self._engine = stopwatch.TimedEngine(self._rules, size, self._notify)
        grace = monotonic() + _HANDFUL_SECONDS * (size <= _HANDFUL)
        self._engine.end_by(max(self._deadline, grace))
        return self._engine
