"""One searcher of the kernels: its memory, and how to stop it."""

from collections.abc import Callable
from math import inf
from threading import Event, RLock, Thread
from time import monotonic
from typing import Any, TypeVar

from strategy.game.codes import Codebook, rules_record
from strategy.game.rules import Rules
from strategy.solver.backend import loader
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.backend.records import item_bytes
from strategy.solver.kernels import layout
from strategy.solver.kernels.constants import MEMO_BUCKET

T = TypeVar("T")
MIN_MEMO = MEMO_BUCKET * item_bytes(layout.MemoEntries, False)  # bytes: one bucket
_POLL_SECONDS = 0.05  # On Windows, Ctrl-C cannot end a wait.


class Searcher:
    """Searches positions of up to `size` candidates.

    `memo` is a writable buffer of zeros. Searchers may share one if their rules differ
    in nothing but weights.
    """

    def __init__(self, book: Codebook, size: int, memo: Any) -> None:
        self.size, self.memo, self._interrupted, self._moving = size, memo, False, RLock()
        self._open(book)

    def _open(self, book: Codebook) -> None:
        """Start afresh, with the same memo. Another thread may be stopping the search meanwhile."""
        memory = zeroed_pages(book.kernels.call("reserved_bytes", book.record, self.size))
        arguments = book.record, book.digits, book.weights, self.size, memory, len(memory)
        with self._moving:
            self.address = book.kernels.call("open_search", *arguments, self.memo, len(self.memo))
            self.book, self._memory = book, memory  # The kernels have their addresses.

    def call(self, kernel: str, *arguments: object) -> int:
        return self.book.kernels.call(kernel, self.address, *arguments)

    def interruptibly(self, work: Callable[[], T], seconds: float = inf) -> T:
        """Run `work` in another thread, and stop its kernels after so long, or on Ctrl-C."""
        results: list[T] = []
        errors: list[BaseException] = []
        ended, deadline = Event(), monotonic() + seconds

        def run() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            ended.set()

        try:
            self.set_stop(seconds <= 0)
            Thread(target=run).start()
            while not ended.wait(_patience(deadline)):
                if monotonic() >= deadline:
                    self.set_stop(True)
        except BaseException:
            self.interrupt()
            raise
        self.set_stop(False)
        if errors:
            raise errors[0]
        return results[0]

    def set_stop(self, stop: bool) -> None:
        with self._moving:
            self.call("set_stop", stop or self._interrupted)

    def interrupt(self) -> None:
        """Stop the search that runs in another thread, and every later one."""
        self._interrupted = True
        self.set_stop(True)


def _patience(deadline: float) -> float:
    left = deadline - monotonic()
    return left if 0 < left < _POLL_SECONDS else _POLL_SECONDS


def working_bytes(rules: Rules) -> int:
    """Return about the most memory that a searcher of the whole game touches, but for its memo."""
    return loader.load().call("working_bytes", rules_record(rules), rules.secrets)
