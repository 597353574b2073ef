"""An engine that works against a deadline."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from strategy.errors import LimitError
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.codebook import Numbers
from strategy.solver.engine import Engine, Stopped
from strategy.solver.goals import Goal
from strategy.solver.stakes import finishing_seconds


class TimedEngine(Engine):
    """Its memo suits positions of up to `size` candidates."""

    def __init__(self, rules: Rules, size: int, notify: Callable[[str], None]) -> None:
        super().__init__(rules, zeroed_pages(min(max(16 * size**2, 2**21), 2**27)))
        self._notify, self._deadline = notify, 0.0
        self.failure: LimitError | None = None  # what has ended the search before its time

    def end_by(self, deadline: float) -> None:
        self._deadline, self.failure = deadline, None

    def seconds_left(self, candidates: int) -> float:
        """Return how long a search of so many candidates may go on."""
        if self.failure:
            return 0
        return self._deadline - monotonic() - finishing_seconds(self.book.rules, candidates)

    def attempt(self, work: Callable[[], None], seconds: float) -> bool:
        """Return whether the work came to its end in the time, and within the search's limits."""

        def run() -> bool:
            with self.limit(seconds), suppress(Stopped):
                work()
                return True
            return False

        try:
            return self.interruptibly(run)
        except LimitError as error:
            self.failure = error
            self._notify(f"The search ends early: {error}.")
            return False

    def check_time(self) -> None:
        if self.stopped:
            raise Stopped

    def position_for(self, goal: Goal, codes: Numbers) -> Any:
        if goal != self.goal:
            self.pursue(goal)
        return self.position(codes=codes)
