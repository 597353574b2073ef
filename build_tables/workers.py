"""Which workers a build gets, and what it sends them."""

import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from build_tables import limits
from build_tables.parameters import Settings
from build_tables.pools.pool import Pool, ThreadPool
from build_tables.scheduling.units import Report, Unit, run_unit, search_version
from strategy.errors import SolverError
from strategy.files import failure
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.solver.searcher import MIN_MEMO
from strategy.tables.stored import Recipe

# A game of so few secrets, and no more guesses, is done before a worker starts.
_SMALL_SEARCH, _SMALL_GREEDY = 1_500, 20_000
_NOTABLE_BYTES = 2**30


class UnitPerformer:
    """Runs units in a worker. Its threads share one memo, and each has an engine of its own.

    The memo is the `shared` one of this machine, or else is made on first use and freed with this.
    """

    def __init__(self, rules: Rules, memo_bytes: int, version: str | None = None) -> None:
        self._rules, self._memo_bytes = rules, memo_bytes
        self._version = version or search_version()
        self._memo: Any = None
        self._memo_lock, self._thread = threading.Lock(), threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has no engines, and no memo."""
        return UnitPerformer, (self._rules, self._memo_bytes, self._version)

    def __call__(self, unit: Unit, shared: Any = None) -> Report:
        if self._version != search_version():
            from socket import gethostname

            raise SolverError(
                f"the worker on {gethostname()} has other search code than this build, and "
                "is refused; install the same release on every machine"
            )
        if not hasattr(self._thread, "engine"):
            with self._memo_lock:
                if self._memo is None:
                    self._memo = shared.buffer if shared else zeroed_pages(self._memo_bytes)
            self._thread.engine = Engine(self._rules, self._memo)
        return run_unit(self._thread.engine, unit)


def open_pool(rules: Rules, recipe: Recipe, settings: Settings) -> Pool:
    """Return the cluster if one is named, a thread for one job, and else processes."""
    memo = limits.memo_bytes(rules, recipe, settings.memory)
    if settings.scheduler is not None:
        return _cluster(rules, memo, settings.scheduler, settings.notify)
    small = _SMALL_SEARCH if recipe.searches else _SMALL_GREEDY
    is_small = rules.secrets * rules.guesses <= small**2 and not (rules.words and recipe.searches)
    jobs = 1 if is_small else settings.jobs or limits.usable_jobs(rules, recipe, memo)
    needed = limits.estimate(rules, recipe, jobs, memo)
    limits.check_memory(needed)
    if needed > _NOTABLE_BYTES:
        settings.notify(f"This build needs about {needed // limits.MB:,} MB of memory.")
    if jobs == 1:
        engine = Engine(rules, zeroed_pages(memo))
        return ThreadPool(partial(run_unit, engine), engine.interrupt)
    return _processes(rules, memo, jobs, settings.notify)


def _processes(rules: Rules, memo: int, jobs: int, notify: Callable[[str], None]) -> Pool:
    from build_tables.pools.processes import ProcessPool, shared_zeros

    try:
        shared = shared_zeros(memo)
    except OSError as error:
        file = f"the workers' shared memo, a temporary file of {memo:,} bytes"
        notify(f"Each worker keeps its own memo: {failure('make', file, error)}.")
        return ProcessPool(UnitPerformer(rules, max(MIN_MEMO, memo // jobs)), jobs)
    return ProcessPool(UnitPerformer(rules, memo), jobs, shared)


def _cluster(rules: Rules, memo: int, address: str, notify: Callable[[str], None]) -> Pool:
    from build_tables.pools.cluster import DaskPool

    @cache  # Workers that are alike get one note between them.
    def performer_for(threads: int, limit: int | None) -> UnitPerformer:
        if not limit or (room := limits.room_for_memo(rules, threads, limit)) >= memo:
            return UnitPerformer(rules, memo)
        notify(
            f"A worker that is limited to {limit // limits.MB:,} MB gets a memo of "
            f"{room // limits.MB:,} MB, not {memo // limits.MB:,}."
        )
        return UnitPerformer(rules, room)

    return DaskPool(performer_for, address, notify)
