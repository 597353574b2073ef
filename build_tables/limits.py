"""What a build will need, and whether it can have it: settled before any work is done."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from strategy.errors import LimitError
from strategy.game.objectives import OBJECTIVES
from strategy.game.rules import Rules
from strategy.solver.goals import UNLIMITED, checked_tolls
from strategy.solver.kernels.constants import FEW_CLASSES
from strategy.solver.searcher import MIN_MEMO, working_bytes
from strategy.tables.stored import Recipe

MB = 2**20
MAX_SEARCH_SECRETS = 300_000  # for `exact` and `beam`; the greedy methods take any legal game
_PROCESS_BYTES = 50 * MB  # Python, and perhaps NumPy
_VERIFY_BYTES = 200  # a secret
_OWN_CGROUPS, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
_LIMIT_FILES = {"memory": "memory.limit_in_bytes", "": "memory.max"}  # by controller: v1, v2


def memo_bytes(rules: Rules, recipe: Recipe, cap: int | None) -> int:
    """Return the size of the memo. Clearing it takes time, so a small game gets a small one."""
    if not recipe.searches:
        return MIN_MEMO
    usual = max(4 * MB, rules.secrets**2 * rules.guesses // 8000)
    # Word lists have no symmetry to share keys by. But marks leave little to do after the opening.
    is_brief = rules.scorer.score_count > FEW_CLASSES and recipe.first_guess is not None
    if (rules.words and not is_brief) or not OBJECTIVES[recipe.objective].is_total:
        usual *= 16
    return min(usual, 640 * MB) if cap is None else max(MIN_MEMO, min(cap, 16 * usual))


def estimate(rules: Rules, recipe: Recipe, processes: int, memo: int) -> int:
    """Return about the most memory that a build takes on this machine, in bytes."""
    each = _PROCESS_BYTES + working_bytes(rules)
    return processes * each + memo + _PROCESS_BYTES + _VERIFY_BYTES * rules.secrets


def room_for_memo(rules: Rules, threads: int, limit: int) -> int:
    """Return the largest memo for a Dask worker, which sheds its data at 70% of its memory limit.

    The threads seldom take all that they may, so the memo gets a tenth of the limit in any case.
    """
    rest = 2 * _PROCESS_BYTES + threads * working_bytes(rules)
    return max(MIN_MEMO, limit // 10, limit * 7 // 10 - rest)


def machine_bytes() -> int:
    """Return the memory of this machine, or the limit of its container if that is lower."""
    return min([psutil.virtual_memory().total, *_cgroup_limits()])


def _cgroup_limits() -> Iterator[int]:
    """Yield the memory limits of this process's control group, and of the groups that hold it."""
    groups = {}
    with suppress(OSError):  # Only Linux has them.
        groups = dict(line.split(":", 2)[1:] for line in _OWN_CGROUPS.read_text().splitlines())
    for controller, file in _LIMIT_FILES.items():
        own = Path(groups.get(controller, "").lstrip("/"))
        for group in (own, *own.parents):
            with suppress(OSError, ValueError):  # It is out of sight, or its limit is "max".
                yield int((_CGROUPS / controller / group / file).read_text())


def usable_jobs(rules: Rules, recipe: Recipe, memo: int) -> int:
    """Return a worker for each core that affinity and quota allow, or as many as memory holds."""
    from loky import cpu_count

    jobs: int = cpu_count()
    available = machine_bytes()
    while jobs > 1 and estimate(rules, recipe, jobs, memo) > available:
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
    try:
        checked_tolls(recipe.pursued, rules.secrets, recipe.max_rounds or UNLIMITED)
    except LimitError as error:
        remedy = "a low --max-rounds makes them smaller" if recipe.within else "use a smaller game"
        raise LimitError(f"{error}; {remedy}") from None


def check_memory(needed: int) -> None:
    """Raise LimitError if the machine has less memory than that."""
    available = machine_bytes()
    if needed > available:
        raise LimitError(
            f"this build needs about {needed // MB:,} MB and the machine has {available // MB:,} "
            "for it; lower --jobs or --memory"
        )
