"""Worker processes on this machine: a process and a pipe each, so that a death is noticed."""

import errno
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread
from typing import Any

import multiprocess
from multiprocess import connection, heap, resource_tracker

from build_tables.pools.pool import HERE, Performer
from strategy.errors import SolverError, StrategyError
from strategy.files import attempting

MAX_DEATHS = 3  # of workers on one task
_CONTEXT = multiprocess.get_context("spawn")
_MOST_PIPES = 60 if sys.platform == "win32" else sys.maxsize  # that one call can wait for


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


def _ready(pipes: list[Any], seconds: float) -> list[Any]:
    """Return the pipes that can be read, waiting up to `seconds` for one."""
    if len(pipes) <= _MOST_PIPES:
        return list(connection.wait(pipes, seconds))
    batches = [pipes[at : at + _MOST_PIPES] for at in range(0, len(pipes), _MOST_PIPES)]
    deadline = time.monotonic() + seconds
    while True:
        ready = [pipe for batch in batches for pipe in connection.wait(batch, 0)]
        if ready or time.monotonic() >= deadline:
            return ready
        time.sleep(0.001)


class _Worker:
    def __init__(self, perform: Performer, shared: tuple[Any, ...]) -> None:
        with attempting("start", "a worker (try fewer --jobs)", SolverError), _ctrl_c_held_back():
            self.pipe, theirs = _CONTEXT.Pipe()
            self.process = _CONTEXT.Process(target=_serve, args=(theirs, *shared), daemon=True)
            self.process.start()
        theirs.close()
        with suppress(OSError):  # As an argument, a large one would hang on a worker that dies.
            self.pipe.send(perform)
        self.task: Any = None
        self.attempt = 0

    def give(self, task: Any, attempt: int) -> None:
        self.task, self.attempt = task, attempt
        with suppress(OSError):  # If it is dead, `collect` finds that out.
            self.pipe.send(task)

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class ProcessPool:
    """Replaces a worker that dies, and gives its task to the new one.

    The performer gets any `shared_zeros` after each task.
    """

    def __init__(self, perform: Performer, size: int, *shared: Any) -> None:
        self._new_worker, self.size = partial(_Worker, perform, shared), size
        self._workers: list[_Worker] = []
        try:
            while len(self._workers) < size:
                self._workers.append(self._new_worker())
        except BaseException:
            self.close()
            raise

    def idle(self) -> dict[str, int]:
        return {HERE: sum(worker.task is None for worker in self._workers)}

    def submit(self, task: Any, machine: str) -> None:
        next(worker for worker in self._workers if worker.task is None).give(task, 1)

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        busy = {worker.pipe: worker for worker in self._workers if worker.task is not None}
        ended = []
        for pipe in _ready(list(busy), seconds):
            worker = busy[pipe]
            try:
                result = pipe.recv()
            except (EOFError, OSError):
                self._replace(worker)
                continue
            if isinstance(result, Exception):
                raise result
            ended.append((worker.task, result))
            worker.task = None
        return ended

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def _replace(self, dead: _Worker) -> None:
        dead.end()
        self._workers.remove(dead)
        if dead.attempt == MAX_DEATHS:
            raise SolverError(
                f"{MAX_DEATHS} workers in a row died on one unit of work (the last with exit "
                f"code {dead.process.exitcode}); if memory ran out, lower --jobs or --memory"
            )
        self._workers.append(self._new_worker())
        self._workers[-1].give(dead.task, dead.attempt + 1)
