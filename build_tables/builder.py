"""One build from start to end: check, search, verify, store."""

import os
from contextlib import closing
from functools import cache
from typing import NamedTuple

from build_tables import limits
from build_tables.checks import checked_recipe, checked_settings
from build_tables.keeping import store_unless_beaten
from build_tables.methods import beam, exact, greedy
from build_tables.methods.best_tree import BestTree
from build_tables.pools.pool import Pool
from build_tables.scheduling.checkpoint import Checkpoint
from build_tables.scheduling.driver import Driver
from build_tables.settings import Settings
from build_tables.workers import open_pool
from strategy.api import Table
from strategy.errors import InputError, NegativeAnswer, NoStrategyFound, SolverError, TableError
from strategy.files import StrPath, attempting, check_writable, is_special
from strategy.game.objectives import Race
from strategy.game.rules import Rules
from strategy.solver.codebook import Codebook
from strategy.solver.engine import Engine
from strategy.solver.workspace import MIN_MEMO
from strategy.tables.claims import Claims, Recipe
from strategy.tables.stored import StoredTable
from strategy.tables.verify import verify


class Outcome(NamedTuple):
    table: StoredTable
    kept: bool  # whether this is the target's earlier table, which beat the new one
    claims: Claims  # of the new one


def build(
    rules: Rules,
    recipe: Recipe,
    target: StrPath | None = None,
    settings: Settings | None = None,
    certificate: StrPath | None = None,
) -> Table:
    """Return a verified table. With a target, store it there, and keep a checkpoint beside it.

    If the target holds a better table, that one stays and is returned. Raise NoStrategyFound if
    no tree is found within the recipe's round limit. A `certificate` file gets the proof of either.
    """
    settings = Settings() if settings is None else settings
    return Table(*run_and_certify(rules, recipe, target, settings, certificate).table)


def run_and_certify(
    rules: Rules, recipe: Recipe, target: StrPath | None, settings: Settings, proof: StrPath | None
) -> Outcome:
    """Do as `build` does, and say what became of the target."""
    if proof is None:
        return run(rules, recipe, target, settings)
    from build_tables import certifying

    recipe, settings = checked_recipe(recipe, rules), checked_settings(settings)
    path = _writable_path(proof, "certificate")
    limits.check_size(rules, recipe)
    table_path = None if target is None else _writable_path(target)
    certifying.check_possible(rules, recipe, path, table_path)
    try:
        outcome = run(rules, recipe, target, settings)
    except NoStrategyFound as refusal:
        if refusal.proven:
            certifying.write(rules, recipe, None, path, settings)
        else:
            settings.notify("Nothing was proven, so no certificate is written.")
        raise
    certifying.write(rules, recipe, outcome.claims, path, settings)
    return outcome


def run(rules: Rules, recipe: Recipe, target: StrPath | None, settings: Settings) -> Outcome:
    """Check, search, verify and store."""
    recipe, settings = checked_recipe(recipe, rules), checked_settings(settings)
    limits.check_size(rules, recipe)
    if recipe.method == "beam" and recipe.width is None and settings.time_limit is None:
        recipe = recipe._replace(width=beam.DEFAULT_WIDTH)
    path = None if target is None else _writable_path(target)
    if isinstance(recipe.pursued, Race) and recipe.opponent is None:
        recipe, settings = _with_built_opponent(rules, recipe, settings)
    limits.check_costs(rules, recipe)
    beside = None if path is None or is_special(path) else path
    with closing(Checkpoint(beside, rules, recipe, settings.fresh, settings.notify)) as checkpoint:
        with closing(open_pool(rules, recipe, settings)) as pool:
            new = search_table(rules, recipe, pool, checkpoint, settings.time_limit)
        verdict = verify(new)
        if not verdict.ok:
            raise SolverError(f"the tree failed its check, and is not kept: {verdict.problems[0]}")
        table = new if path is None else store_unless_beaten(new, path, settings)
        was_finished = table.recipe == recipe and not table.claims.cut_short
        is_open = new.claims.cut_short and not was_finished
        if is_open and recipe.method != "beam" and checkpoint.kept:
            settings.notify("Time is up. Run the same command again to go on from here.")
        else:
            checkpoint.remove()
    return Outcome(table, table is not new, new.claims)


def _with_built_opponent(
    rules: Rules, recipe: Recipe, settings: Settings
) -> tuple[Recipe, Settings]:
    """Return the recipe with the game's best tree as its opponent, which takes half the time."""
    settings.notify("This game has no table, so its best is built first, to be the opponent.")
    settings = settings._replace(time_limit=settings.time_limit and settings.time_limit / 2)
    alike = Recipe(recipe.method, width=recipe.width, prove_up_to=recipe.prove_up_to)
    best = run(rules, alike, None, settings).table
    return recipe._replace(opponent=best.claims.figures.by_round), settings


def _writable_path(target: StrPath, name: str = "target") -> str:
    path = os.fspath(target) if isinstance(target, os.PathLike) else target
    if not isinstance(path, str) or not path or "\0" in path:
        raise InputError(f"the {name} must be the path of a file, not {target!r}")
    with attempting("write", path, TableError):
        check_writable(path)
    return path


def search_table(
    rules: Rules, recipe: Recipe, pool: Pool, checkpoint: Checkpoint, time_limit: float | None
) -> StoredTable:
    """Return the table that the recipe's builder finds with this pool, not yet verified."""
    book = Codebook(rules)
    opening = None if recipe.first_guess is None else book.numbers([recipe.first_guess])[0]
    driver = Driver(pool, checkpoint, rules.secrets, time_limit)
    best_tree = BestTree(recipe, driver, opening, cache(lambda: Engine(rules, bytearray(MIN_MEMO))))
    method = {"exact": exact, "beam": beam}.get(recipe.method, greedy)
    try:
        claims = method.build(best_tree)
    except NegativeAnswer:
        if not driver.out_of_time:
            checkpoint.remove()
        raise
    tree = book.tree(best_tree.plan)._replace(proven=best_tree.proven)
    return StoredTable(rules, tree, best_tree.recipe, claims)
