"""What a build runs on: the memory that it needs, what the machine has, and its workers."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from math import inf
from typing import Any

from build_tables.parameters import Settings
from build_tables.pools.pool import Pool, ThreadPool
from build_tables.scheduling.units import Report, Unit, run_unit, search_version
from strategy.errors import LimitError, SolverError
from strategy.files import failure
from strategy.game.objectives import OBJECTIVES
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.solver.goals import UNLIMITED, checked_tolls
from strategy.solver.kernels.constants import FEW_CLASSES
from strategy.solver.searcher import MIN_MEMO, working_bytes
from strategy.tables.stored import Recipe

MB = 2**20
MAX_SEARCH_SECRETS = 300_000  # for `exact` and `beam`; the greedy methods take any legal game
_PROCESS_BYTES = 50 * MB  # Python, and perhaps NumPy
_VERIFY_BYTES = 200  # for each secret
_LEAST_RAM = 256 * MB  # that any machine is taken to have
_MEMO_PER_SECOND = 24 * MB  # of a time limit; it holds a million entries
_NOTABLE_BYTES = 2**30  # The user is told of a build that needs more.
# A game of up to this many secrets and guesses is built before a worker process could start.
_SMALL_SEARCH, _SMALL_GREEDY = 1_500, 20_000
_OWN_CGROUPS, _CGROUPS = "/proc/self/cgroup", "/sys/fs/cgroup"
_LIMIT_FILES = {"memory": "memory.limit_in_bytes", "": "memory.max"}  # by controller: v1, v2


def memo_bytes(rules: Rules, recipe: Recipe, cap: int | None, seconds: float | None = None) -> int:
    """Return the size of the memo. Clearing it takes time, so a short build gets a small one."""
    if not recipe.searches:
        return MIN_MEMO
    usual = max(4 * MB, rules.secrets**2 * rules.guesses // 8000)
    # Word lists lack symmetry and need more entries, unless a given opening leaves small parts.
    is_brief = rules.scorer.score_count > FEW_CLASSES and recipe.first_guess is not None
    if (rules.words and not is_brief) or not OBJECTIVES[recipe.objective].is_total:
        usual *= 16
    if cap is not None:
        return max(MIN_MEMO, min(cap, 16 * usual))
    fillable = inf if seconds is None else _MEMO_PER_SECOND * (seconds + 1)
    return int(min(usual, fillable, 640 * MB))


def needed_bytes(rules: Rules, processes: int, memo: int) -> int:
    """Return about the most memory that a build takes on this machine, in bytes."""
    each = _PROCESS_BYTES + working_bytes(rules)
    return processes * each + memo + _PROCESS_BYTES + _VERIFY_BYTES * rules.secrets


def room_for_memo(rules: Rules, threads: int, limit: int) -> int:
    """Return the largest memo for a Dask worker, which sheds its data at 70% of its memory limit.

    Threads seldom use all of their working memory, so the memo gets at least a tenth of the limit.
    """
    rest = 2 * _PROCESS_BYTES + threads * working_bytes(rules)
    return max(MIN_MEMO, limit // 10, limit * 7 // 10 - rest)


def machine_bytes() -> int:
    """Return the memory of this machine, or the limit of its container if that is lower."""
    import psutil

    return min([psutil.virtual_memory().total, *_cgroup_limits()])


def _has_memory(needed: int) -> bool:
    """Return whether the machine has this much. For small builds, psutil is not even imported."""
    return needed <= min([_LEAST_RAM, *_cgroup_limits()]) or needed <= machine_bytes()


def _cgroup_limits() -> Iterator[int]:
    """Yield the memory limits of this process's control group, and of the groups that hold it."""
    groups = {}
    with suppress(OSError), open(_OWN_CGROUPS) as lines:  # Only Linux has them.
        groups = dict(line.rstrip().split(":", 2)[1:] for line in lines)
    for controller, name in _LIMIT_FILES.items():
        own = groups.get(controller, "").split("/")
        for depth in range(1, len(own) + 1):
            path = os.path.join(_CGROUPS, controller, *own[:depth], name)
            with suppress(OSError, ValueError), open(path) as file:  # It may be hidden, or "max".
                yield int(file.read())


def usable_jobs(rules: Rules, memo: int) -> int:
    """Return a worker for each core that affinity and quota allow, or as many as memory holds."""
    from loky import cpu_count

    jobs: int = cpu_count()
    while jobs > 1 and not _has_memory(needed_bytes(rules, jobs, memo)):
        jobs -= 1
    return jobs


def check_size(rules: Rules, recipe: Recipe) -> None:
    """Raise LimitError if the game is too large for the method."""
    rules.check_limits()
    if not recipe.searches or rules.secrets * rules.guesses <= MAX_SEARCH_SECRETS**2:
        return
    reason = f"{rules.secrets:,} secrets are past the limit of {MAX_SEARCH_SECRETS:,}"
    if rules.secrets <= MAX_SEARCH_SECRETS:
        most = MAX_SEARCH_SECRETS**2 // rules.secrets
        reason = f"{rules.guesses:,} guesses are past the limit of {most:,} with this many secrets"
    raise LimitError(
        f"{reason} for --method {recipe.method}; "
        "a greedy method, such as --method entropy, would work"
    )


def check_costs(rules: Rules, recipe: Recipe) -> None:
    """Raise LimitError if the objective's costs would not fit in the search's numbers."""
    rounds = recipe.max_rounds or UNLIMITED

    def fits(weight: int) -> bool:
        lighter = recipe._replace(opponent=recipe.opponent and (weight,))
        with suppress(LimitError):
            checked_tolls(lighter.pursued, rules._replace(weights=(weight,)), rounds)
            return True
        return False

    try:
        checked_tolls(recipe.pursued, rules, rounds)
    except LimitError as error:
        remedy = "a low --max-rounds makes them smaller" if recipe.within else "use a smaller game"
        if rules.weights:
            most = next(filter(fits, (10**power for power in range(9, 3, -1))), 1000)
            remedy = f"round them to add up to at most {most:,}"
            remedy += ", or give a low --max-rounds" * bool(recipe.within)
        raise LimitError(f"{error}; {remedy}") from None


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
    memo = memo_bytes(rules, recipe, settings.memory, settings.time_limit)
    if settings.scheduler is not None:
        return _cluster(rules, memo, settings.scheduler, settings.notify)
    small = _SMALL_SEARCH if recipe.searches else _SMALL_GREEDY
    is_small = rules.secrets * rules.guesses <= small**2 and not (rules.words and recipe.searches)
    jobs = 1 if is_small else settings.jobs or usable_jobs(rules, memo)
    needed = needed_bytes(rules, jobs, memo)
    if not _has_memory(needed):
        raise LimitError(
            f"this build needs about {needed // MB:,} MB and the machine has "
            f"{machine_bytes() // MB:,} for it; lower --jobs or --memory"
        )
    if needed > _NOTABLE_BYTES:
        settings.notify(f"This build needs about {needed // MB:,} MB of memory.")
    if jobs == 1:
        engine = Engine(rules, zeroed_pages(memo))
        return ThreadPool([partial(run_unit, engine)], engine.interrupt)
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
        if not limit or (room := room_for_memo(rules, threads, limit)) >= memo:
            return UnitPerformer(rules, memo)
        notify(
            f"A worker that is limited to {limit // MB:,} MB gets a memo of "
            f"{room // MB:,} MB, not {memo // MB:,}."
        )
        return UnitPerformer(rules, room)

    return DaskPool(performer_for, address, notify)
