"""How hard to try. Work is counted, so that an answer does not depend on the machine."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic
from typing import NamedTuple

import numpy as np

_LEAST_WORK, _MOST_WORK = 0.02, 20.0
_LEAST_SECONDS = 0.2  # whatever the limit: some answer is needed
_POLL_SECONDS = 0.02


class Effort(NamedTuple):
    """The same work and seed give the same answer, unless the deadline comes first."""

    seconds: float  # the time limit, which sets the work
    deadline: float
    seed: int = 0

    @classmethod
    def within(cls, seconds: float, spent: float = 0) -> "Effort":
        """Return the effort for a time limit of which some is spent."""
        return cls(seconds, monotonic() + max(seconds - spent, _LEAST_SECONDS))

    @property
    def work(self) -> float:
        """A unit is a part of a second, so that a slower machine ends it in time too."""
        return min(max(self.seconds, _LEAST_WORK), _MOST_WORK)

    @property
    def seconds_left(self) -> float:
        return max(0, self.deadline - monotonic())

    def random(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def run(self, task: Callable[[], object], stop: Callable[[], object]) -> None:
        """Run a task in another thread, and `stop` it at the deadline or on Ctrl-C."""
        with ThreadPoolExecutor(1) as pool:
            try:
                running = pool.submit(task)
                while not wait([running], _POLL_SECONDS).done:
                    if not self.seconds_left:
                        stop()
            except BaseException:
                stop()
                raise
        running.result()
