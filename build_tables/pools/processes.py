"""Worker processes on this machine: a process, a pipe and a thread each."""

import errno
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Lock, Thread
from typing import Any

import multiprocess
from multiprocess import heap, resource_tracker

from build_tables.pools.pool import Performer, ThreadPool
from strategy.errors import SolverError, StrategyError
from strategy.files import attempting

MAX_DEATHS = 3  # of workers on one task
_CONTEXT = multiprocess.get_context("spawn")


def shared_zeros(size: int) -> Any:
    """Return memory that a pool can give to its workers: its `buffer` is the same in all.

    It has no name, so it goes when the last process does, however that ends. Raise OSError if
    there is no room: outside Windows it is a sparse file, and a write that finds none kills.
    """
    arena = heap.Arena(size)
    if sys.platform == "linux":
        os.posix_fallocate(arena.fd, 0, size)
    elif sys.platform != "win32":  # macOS cannot reserve the room, so it is only looked for.
        disk = os.fstatvfs(arena.fd)
        if disk.f_bavail * disk.f_frsize < size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return arena


def _serve(pipe: Any, *shared: Any) -> None:
    """Take a performer from the pipe, and then tasks. Exit with the parent, even in mid-task."""

    def follow_parent() -> None:
        multiprocess.parent_process().join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        perform = pipe.recv()
        while True:
            task = pipe.recv()
            try:
                result = perform(task, *shared)
            except (StrategyError, MemoryError) as error:
                result = error
            pipe.send(result)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker started within inherits the block, so Ctrl-C cannot catch it half started."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Its own start would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Worker:
    """A performer that hands its tasks to a process, and replaces that if it dies."""

    def __init__(self, perform: Performer, shared: tuple[Any, ...]) -> None:
        self._perform, self._shared = perform, shared
        self._lock, self._is_closed = Lock(), False  # No process is started after `close`.
        self._start()

    def __call__(self, task: Any) -> Any:
        for deaths in range(1, MAX_DEATHS + 1):
            with suppress(EOFError, OSError):
                self._pipe.send(task)
                return self._pipe.recv()
            with self._lock:
                self._end()
                if deaths < MAX_DEATHS and not self._is_closed:
                    self._start()
        raise SolverError(
            f"{MAX_DEATHS} workers in a row died on one unit of work (the last with exit "
            f"code {self._process.exitcode}); if memory ran out, lower --jobs or --memory"
        )

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end()

    def _start(self) -> None:
        with attempting("start", "a worker (try fewer --jobs)", SolverError), _ctrl_c_held_back():
            self._pipe, theirs = _CONTEXT.Pipe()
            process = _CONTEXT.Process(target=_serve, args=(theirs, *self._shared), daemon=True)
            process.start()
            self._process = process
        theirs.close()
        with suppress(OSError):  # As an argument, a large one would hang on a worker that dies.
            self._pipe.send(self._perform)

    def _end(self) -> None:
        self._process.kill()
        self._process.join()


class ProcessPool(ThreadPool):
    """So many worker processes. The performer gets any `shared_zeros` after each task."""

    def __init__(self, perform: Performer, size: int, *shared: Any) -> None:
        with ExitStack() as stack:
            workers = [stack.enter_context(closing(_Worker(perform, shared))) for _ in range(size)]
            super().__init__(workers, stack.pop_all().close)
