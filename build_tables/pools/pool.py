"""What a build needs of a pool of workers, and the simplest pool."""

from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Protocol

HERE = "this machine"  # A machine is a name for workers that share their memory.

Performer = Callable[[Any], Any]  # It does a task in a worker. It is sent there, so it must pickle.


class Pool(Protocol):
    """Runs each task at least once, and gives back one result for it."""

    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def idle(self) -> dict[str, int]:
        """Return how many more tasks each machine can start now."""

    def submit(self, task: Any, machine: str) -> None:
        """Start a task on an idle worker of a machine; on another, if that one is lost."""

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        """Wait up to `seconds` for tasks to end, and return them with their results."""

    def close(self) -> None:
        """Abandon the tasks under way, at once."""


class ThreadPool:
    """A thread of this process for each performer. `interrupt` must make them all return."""

    def __init__(self, performers: Sequence[Performer], interrupt: Callable[[], None]) -> None:
        self.size = self._idle = len(performers)
        self._interrupt = interrupt
        self._tasks: SimpleQueue[Any] = SimpleQueue()  # None ends a thread.
        self._ended: SimpleQueue[tuple[Any, Any]] = SimpleQueue()
        self._threads = [Thread(target=self._serve, args=[it], daemon=True) for it in performers]
        for thread in self._threads:
            thread.start()

    def idle(self) -> dict[str, int]:
        return {HERE: self._idle}

    def submit(self, task: Any, machine: str) -> None:
        self._idle -= 1
        self._tasks.put(task)

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        ended = arrivals(self._ended, seconds)
        self._idle += len(ended)
        for _, result in ended:
            if isinstance(result, BaseException):
                raise result
        return ended

    def close(self) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        self._interrupt()
        for thread in self._threads:
            thread.join()

    def _serve(self, perform: Performer) -> None:
        while (task := self._tasks.get()) is not None:
            self._ended.put((task, outcome(perform, task)))


def outcome(function: Callable[..., Any], *arguments: Any) -> Any:
    """Return what a call returns or raises, for another thread to take."""
    try:
        return function(*arguments)
    except BaseException as error:
        return error


def arrivals(queue: SimpleQueue[Any], seconds: float) -> list[Any]:
    """Return all that is in a queue, after waiting up to `seconds` for the first."""
    try:
        return [queue.get(timeout=seconds), *(queue.get() for _ in range(queue.qsize()))]
    except Empty:
        return []
