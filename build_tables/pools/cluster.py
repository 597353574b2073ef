"""Workers on other machines, through Dask distributed. A Dask worker counts as a machine."""

import logging
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from build_tables.pools.pool import Performer
from strategy.errors import InputError, SolverError, StrategyError
from strategy.shell import quote

CONNECT_SECONDS = 8
_RECOUNT_SECONDS = 2
_MISSING = (
    "--scheduler needs Dask, which comes with the extra `cluster`: "
    'in the project\'s folder, run  pip install ".[cluster]"'
)


class DaskPool:
    """Dask runs a lost worker's task again, and gives up on one that keeps killing workers."""

    def __init__(self, perform: Performer, address: str, notify: Callable[[str], None]) -> None:
        if (port := re.search(r":0*(\d{5,})$", address)) and float(port[1]) > 65_535:
            raise InputError(f"the port in {address} is past 65535")
        try:
            from distributed import Client
        except ImportError:
            raise SolverError(_MISSING) from None
        for name in ("distributed", "distributed.client"):  # What matters is raised to us.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._perform, self._address, self._notify = perform, address, notify
        try:
            self._client = _awaited(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise SolverError(f"no Dask scheduler answers at {address}: {error}") from None
        self._ended: SimpleQueue[Any] = SimpleQueue()
        self._running: dict[Any, tuple[Any, str]] = {}  # each future's task and machine
        self._threads: Counter[str] | None = None
        self._counted = float("-inf")

    @property
    def size(self) -> int:
        return self._machines().total()

    def idle(self) -> dict[str, int]:
        return self._machines() - Counter(machine for _, machine in self._running.values())

    def submit(self, task: Any, machine: str) -> None:
        where = {"workers": [machine], "allow_other_workers": True}
        try:
            future = self._client.submit(_call, self._perform, _Sealed(task), pure=False, **where)
        except Exception as error:
            raise self._failure(error) from None
        self._running[future] = task, machine
        future.add_done_callback(self._ended.put)

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        ended: list[tuple[Any, Any]] = []
        with suppress(Empty):
            while True:
                future = self._ended.get(timeout=0 if ended else seconds)
                try:
                    result = _awaited(future.result, CONNECT_SECONDS)
                    ended.append((self._running.pop(future)[0], result.content))
                except TimeoutError:  # Its worker died with the result, and Dask is redoing it.
                    future.add_done_callback(self._ended.put)
                except Exception as error:
                    raise self._failure(error) from None
        return ended

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=1)

    def _machines(self) -> Counter[str]:
        """Return the threads of each worker that is there now; they may come and go."""
        if self._threads is None or time.monotonic() > self._counted + _RECOUNT_SECONDS:
            try:
                threads = Counter[str](_awaited(self._client.nthreads))
            except Exception as error:
                raise self._failure(error) from None
            if not threads and (self._threads is None or self._threads):
                command = f"dask worker {quote(self._address)}"
                self._notify(f"Waiting for a worker: start one with  {command}")
            self._threads, self._counted = threads, time.monotonic()
        return self._threads

    def _failure(self, error: Exception) -> StrategyError:
        if isinstance(error, StrategyError):
            return error
        kind = type(error).__name__
        if kind == "KilledWorker":
            return SolverError("one unit of work keeps killing workers; lower --memory or add some")
        if isinstance(error, ImportError | AttributeError):
            return SolverError(
                f"a worker lacks this release of the package, and is refused: {error}"
            )
        return SolverError(f"the cluster at {self._address} failed: {kind}: {error}")


def _awaited(call: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Make a call that waits for the network. On Windows, Ctrl-C gets in only between waits."""
    outcome: Future[Any] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(call(*arguments, **options))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=attempt, daemon=True).start()
    while not outcome.done():
        wait([outcome], 0.1)
    return outcome.result()


class _Sealed:
    """Keeps Dask from looking into a value: it would take tuples in it for tasks or keys."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _call(perform: Performer, task: _Sealed) -> _Sealed:
    return _Sealed(perform(task.content))
