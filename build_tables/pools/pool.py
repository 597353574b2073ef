"""What a build needs of a pool of workers, and the simplest pool."""

from collections.abc import Callable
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
    """One thread of this process, for jobs too small to repay a worker's start."""

    size = 1

    def __init__(self, perform: Performer, interrupt: Callable[[], None]) -> None:
        self._perform, self._interrupt = perform, interrupt
        self._thread: Thread | None = None
        self._ended: SimpleQueue[tuple[Any, Any]] = SimpleQueue()

    def idle(self) -> dict[str, int]:
        return {HERE: int(self._thread is None)}

    def submit(self, task: Any, machine: str) -> None:
        self._thread = Thread(target=self._run, args=(task,))
        self._thread.start()

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        try:
            task, result = self._ended.get(timeout=seconds)
        except Empty:
            return []
        self._thread = None
        if isinstance(result, BaseException):
            raise result
        return [(task, result)]

    def close(self) -> None:
        self._interrupt()
        if self._thread is not None and self._thread.is_alive():
            self._thread.join()

    def _run(self, task: Any) -> None:
        try:
            self._ended.put((task, self._perform(task)))
        except BaseException as error:
            self._ended.put((task, error))
