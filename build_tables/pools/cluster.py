"""Workers on other machines, through Dask distributed. A Dask worker counts as a machine.

Every call that waits for the network is made in a thread of its own, which posts its answer. So no
state of the cluster can hold up the build's clock, or Ctrl-C.
"""

import logging
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import call
from pickle import dumps, loads
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from build_tables.pools.pool import Performer, arrivals, outcome
from strategy.errors import InputError, SolverError, StrategyError
from strategy.messages import quote

CONNECT_SECONDS = 8
PATIENCE_SECONDS = 30  # with a scheduler or worker that is silent, or workers that are all paused
MAX_DEATHS = 4  # of workers on one task, as by Dask's own default
_NOTICE_SECONDS = 3  # of the scheduler's silence, before the user is told
_ROLL_CALL_SECONDS = 1.0
_MISSING = (
    "--scheduler needs Dask, which comes with the extra `cluster`: "
    'in the project\'s folder, run  pip install ".[cluster]"'
)
_PAUSED = "Dask has paused every worker for lack of memory"
_MORE_MEMORY = "give the workers a higher --memory-limit or fewer --nthreads"

Roll = dict[str, dict[str, Any]]  # what the scheduler knows of each worker, by its address


@dataclass
class _Job:
    task: Any
    machine: str
    deaths: int = 0


class DaskPool:
    """Pins each task to its machine, and moves it itself if that is lost.

    Left to Dask, a task that prefers a lost worker is never given to one that joins later.
    """

    def __init__(
        self,
        performer_for: Callable[[int, int | None], Performer],
        address: str,
        notify: Callable[[str], None],
    ) -> None:
        """`performer_for` is given a machine's threads, and its memory limit if it has one."""
        if (port := re.search(r":0*(\d{5,})$", address)) and float(port[1]) > 65_535:
            raise InputError(f"the port in {address} is past 65535")
        self._performer_for, self._address, self._notify = performer_for, address, notify
        self._client: Any = None
        self._closed = Event()
        self._answers: SimpleQueue[tuple[Any, Any]] = SimpleQueue()  # by future; a roll has none
        self._jobs: dict[Any, _Job] = {}  # by future
        self._machines: Roll = {}  # the workers that can start a task
        self._performers: dict[str, Any] = {}  # the future of each machine's own
        self._obstacle: str | None = None  # why there is no machine, as the user was last told
        self._silent_seconds = self._paused_seconds = 0.0
        self._ask(None, self._watch)
        try:
            while not (self._machines or self._obstacle):
                self.collect(0.1)  # On Windows, Ctrl-C gets in only between waits.
        except BaseException:
            self.close()
            raise

    @property
    def size(self) -> int:
        return self._threads().total()

    def idle(self) -> dict[str, int]:
        return self._threads() - Counter(job.machine for job in self._jobs.values())

    def submit(self, task: Any, machine: str) -> None:
        self._start(_Job(task, machine))

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        if not (answers := arrivals(self._answers, seconds)):
            self._bear_silence(seconds)
            return []
        self._silent_seconds, ended = 0, []
        for future, answer in answers:
            if future is not None and future not in self._jobs:  # Its task was moved.
                continue
            if isinstance(answer, BaseException):
                raise self._failure(answer) from None
            if future is None:
                self._take_roll(answer)
            else:
                ended.append((self._jobs.pop(future).task, answer))
        return ended

    def close(self) -> None:
        self._closed.set()
        with suppress(Exception):
            self._client.close(timeout=1)

    def _threads(self) -> Counter[str]:
        return Counter({machine: worker["nthreads"] for machine, worker in self._machines.items()})

    def _ask(self, future: Any, answer: Callable[[], Any]) -> None:
        Thread(target=lambda: self._answers.put((future, outcome(answer))), daemon=True).start()

    def _watch(self) -> None:
        """Connect, and then post the roll of the workers that still send heartbeats."""
        self._client = client = _connect(self._address)
        identity = client.scheduler.identity
        ages = dict[tuple[str, float], float]()  # of the last heartbeat of each worker
        while not self._closed.is_set():
            roll = client.sync(identity)["workers"]
            beats = [(machine, worker["last_seen"]) for machine, worker in roll.items()]
            ages = {beat: ages.get(beat, 0) + _ROLL_CALL_SECONDS for beat in beats}
            alive = [machine for (machine, _), age in ages.items() if age < PATIENCE_SECONDS]
            self._answers.put((None, {machine: roll[machine] for machine in alive}))
            self._closed.wait(_ROLL_CALL_SECONDS)

    def _start(self, job: _Job) -> None:
        """Start a job on its machine's performer, which Dask holds there as it would any result.

        So the threads of a machine share it, and it is freed when the build ends, even by a crash.
        """
        worker = self._machines[job.machine]
        submit = partial(self._client.submit, workers=[job.machine], pure=False)
        try:
            if job.machine not in self._performers:
                performer = self._performer_for(worker["nthreads"], worker["memory_limit"])
                self._performers[job.machine] = submit(loads, dumps(partial(_in_bytes, performer)))
            future = submit(call, self._performers[job.machine], dumps(job.task))
        except Exception as error:
            raise self._failure(error) from None
        self._jobs[future] = job
        self._ask(future, lambda: loads(future.result()))

    def _take_roll(self, roll: Roll) -> None:
        """Take in which workers have come and gone, and move the tasks of those that are gone."""
        running = {name: worker for name, worker in roll.items() if worker["status"] == "running"}
        lost, self._machines = self._machines.keys() - running.keys(), running
        for machine in lost:
            self._performers.pop(machine, None)
        for future, job in list(self._jobs.items()):
            job.deaths += job.machine in lost
            if job.deaths == MAX_DEATHS:
                raise _too_many_deaths(job.deaths)
            if running and job.machine not in running:
                del self._jobs[future]
                future.release()
                idle = self.idle()
                job.machine = max(running, key=lambda machine: idle.get(machine, 0))
                self._start(job)
        self._explain_wait(any(worker["status"] == "paused" for worker in roll.values()))

    def _explain_wait(self, any_paused: bool) -> None:
        """Say once why no machine can start a task, and give up on workers that stay paused."""
        if self._machines:
            obstacle = None
        elif any_paused:
            obstacle = f"Waiting: {_PAUSED}."
        else:
            obstacle = f"Waiting for a worker: start one with  dask worker {quote(self._address)}"
        if obstacle != self._obstacle:
            self._obstacle, self._paused_seconds = obstacle, 0
            if obstacle:
                self._notify(obstacle)
        elif obstacle and any_paused:
            self._paused_seconds += _ROLL_CALL_SECONDS
            if self._paused_seconds >= PATIENCE_SECONDS:
                raise SolverError(f"{_PAUSED}; {_MORE_MEMORY}")

    def _bear_silence(self, seconds: float) -> None:
        """Add up the waits for the scheduler. A clock would count a suspended build's too."""
        before, self._silent_seconds = self._silent_seconds, self._silent_seconds + seconds
        scheduler = f"the Dask scheduler at {self._address}"
        if self._silent_seconds >= PATIENCE_SECONDS:
            raise SolverError(f"{scheduler} has not answered for {PATIENCE_SECONDS} seconds")
        if self._client and before < _NOTICE_SECONDS <= self._silent_seconds:
            self._notify(f"Waiting: {scheduler} does not answer.")

    def _failure(self, error: Any) -> StrategyError:
        if isinstance(error, StrategyError):
            return error
        kind = type(error).__name__
        if kind == "KilledWorker":  # Dask counted them: the worker came back at the same address.
            return _too_many_deaths(error.allowed_failures + 1)
        if kind in ("FutureCancelledError", "CommClosedError"):
            return SolverError(f"the connection to the Dask scheduler at {self._address} was lost")
        if isinstance(error, ImportError | AttributeError):
            return SolverError(
                f"a worker lacks this release of the package, and is refused: {error}"
            )
        return SolverError(f"the cluster at {self._address} failed: {kind}: {error}")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SolverError(_MISSING) from None
    for name in ("distributed", "distributed.client"):  # What matters is raised to us.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise SolverError(f"no Dask scheduler answers at {address}: {error}") from None


def _too_many_deaths(deaths: int) -> SolverError:
    return SolverError(
        f"{deaths} workers in a row were lost on one unit of work; "
        f"if memory ran out, {_MORE_MEMORY}"
    )


def _in_bytes(perform: Performer, task: bytes) -> bytes:
    """Do a pickled task, and pickle its result.

    Dask is given only bytes and Python's own functions. It would take the tuples in a task for its
    own tasks or keys, and a worker that cannot unpickle what Dask sends it dies without a reply.
    """
    return dumps(perform(loads(task)))
