"""Which workers a build gets."""

from functools import partial

from build_tables import limits
from build_tables.parameters import Settings
from build_tables.pools.pool import Pool, ThreadPool
from build_tables.scheduling.performer import UnitPerformer
from build_tables.scheduling.units import run_unit
from strategy.files import failure
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.solver.workspace import MIN_MEMO
from strategy.tables.claims import Recipe

# A game of so few secrets, and no more guesses, is done before a worker starts.
_SMALL_SEARCH, _SMALL_GREEDY = 1_500, 20_000
_NOTABLE_BYTES = 2**30


def open_pool(rules: Rules, recipe: Recipe, settings: Settings) -> Pool:
    memo = limits.memo_bytes(rules, recipe, settings.memory)
    if settings.scheduler is not None:
        from build_tables.pools.cluster import DaskPool

        return DaskPool(UnitPerformer(rules, memo), settings.scheduler, settings.notify)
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
    from build_tables.pools.processes import ProcessPool, shared_zeros

    try:
        performer = UnitPerformer(rules, memo, shared_zeros(memo))
    except OSError as error:  # A limit on the size of files holds for this one too.
        file = f"the workers' shared memo, a temporary file of {memo:,} bytes"
        settings.notify(f"Each worker keeps its own memo: {failure('make', file, error)}.")
        performer = UnitPerformer(rules, max(MIN_MEMO, memo // jobs))
    return ProcessPool(performer, jobs)
