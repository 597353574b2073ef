"""One build from start to end: check, search, verify, store, certify."""

import os
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from build_tables import resources
from build_tables.methods.best_tree import BestTree
from build_tables.methods.searches import run_method
from build_tables.parameters import Settings, check_certifiable, checked_recipe, checked_settings
from build_tables.pools.pool import Pool
from build_tables.scheduling.checkpoint import Checkpoint
from build_tables.scheduling.driver import Driver
from strategy.errors import (
    InputError,
    LimitError,
    NegativeAnswer,
    NoStrategyFound,
    SolverError,
    TableError,
)
from strategy.files import StrPath, is_same_output, is_stream
from strategy.game.objectives import Equilibrium, Race
from strategy.game.rules import Rules
from strategy.messages import Note, join
from strategy.proofs.certificate import MAX_BYTES, Certificate, encode
from strategy.saving import CertificateTarget, TableTarget
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.solver.goals import hasty_rounds
from strategy.tables import catalog, storage
from strategy.tables.stored import Claims, Recipe, StoredTable
from strategy.tables.verify import verify

_DEFAULT_WIDTH = 4  # of a beam with no time limit
_ENDING_SECONDS = 1.6e-6  # for each secret and round
_LEAST_SHARE = 0.25  # of a time limit, which the search gets however long the ending takes


class Built(NamedTuple):
    table: StoredTable
    kept: bool  # whether its tree is the target's earlier one, which beat the new one
    path: str  # empty without a target
    seconds: float


class Build:
    """One build. The constructor does every check that needs no search, and `run` does the work."""

    def __init__(
        self,
        rules: Rules,
        recipe: Recipe,
        target: StrPath | None,
        settings: Settings,
        certificate: StrPath | None = None,
        inputs: Sequence[StrPath] = (),
    ) -> None:
        self.rules, self.recipe = rules, checked_recipe(recipe, rules)
        self.settings = settings = checked_settings(settings)
        resources.check_size(rules, self.recipe)
        if recipe.method == "beam" and recipe.width is None and settings.time_limit is None:
            self.recipe = self.recipe._replace(width=_DEFAULT_WIDTH)
        inputs = [*inputs, *self._opponent_files(recipe.opponent)]
        self.target: TableTarget | None = None
        self.certificate: CertificateTarget | None = None
        if certificate is not None:
            check_certifiable(rules, self.recipe)
            self.certificate = CertificateTarget(certificate, settings.replace, inputs)
            self.certificate.check(rules, self.recipe)
        if target is not None:
            self.target = TableTarget(target, settings.replace, inputs)
            if certificate is not None and is_same_output(target, certificate):
                raise InputError(f"the table goes to {target}; name another file for the proof")
            self.target.check(rules, self.recipe)

    def run(self) -> Built:
        """Search, verify and store; then write the certificate, if one is wanted."""
        start = time.monotonic()
        if isinstance(self.recipe.pursued, Race) and self.recipe.opponent is None:
            opponent = self._earlier_opponent() or self._built_opponent()
            self.recipe = self.recipe._replace(opponent=opponent)
            if self.target:
                self.target.check(self.rules, self.recipe)
        resources.check_costs(self.rules, self.recipe)
        try:
            table, kept, claims = self._search_and_store()
        except NoStrategyFound as answer:
            if answer.proven:
                self._certify(None)
            elif self.certificate:
                self.settings.notify("Nothing was proven, so no certificate is written.")
            raise
        self._certify(claims)
        return Built(table, kept, self.target.path if self.target else "", time.monotonic() - start)

    def _opponent_files(self, given: object) -> list[StrPath]:
        """Return the files that a race's opponent may come from: the named one, and stored ones."""
        named = [given] if isinstance(given, str | os.PathLike) else []
        stored = catalog.shelf(self.rules).tables if self.recipe.opponent else {}
        return named + [
            path
            for path, table in stored.items()
            if table.claims.figures.weights == self.recipe.opponent and not table.recipe.is_special
        ]

    def _earlier_opponent(self) -> tuple[int, ...] | None:
        """Return the opponent of the timed race that this one resumes. A new one could differ."""
        may_resume = self.settings.time_limit is not None and not self.settings.fresh
        if may_resume and self.target and not is_stream(self.target.path):
            with suppress(TableError):
                old = storage.read(self.target.path)
                if old.claims.cut_short and old.rules.shape == self.rules.shape:
                    return old.recipe.opponent  # type: ignore[no-any-return]
        return None

    def _built_opponent(self) -> tuple[int, ...]:
        """Build the game's best tree to be the opponent, in half of the time."""
        recipe, settings = self.recipe, self.settings
        settings.notify("This game has no table, so its best is built first, to be the opponent.")
        half = settings.time_limit and settings.time_limit / 2
        self.settings = settings._replace(time_limit=half)
        alike = Recipe(recipe.method, width=recipe.width, prove_up_to=recipe.prove_up_to)
        return Build(self.rules, alike, None, self.settings).run().table.claims.figures.weights

    def _search_and_store(self) -> tuple[StoredTable, bool, Claims]:
        """Return the stored table, whether it is the earlier one, and the new tree's claims."""
        rules, recipe, settings, target = self.rules, self.recipe, self.settings, self.target
        start = time.monotonic()
        beside = target.path if target and not is_stream(target.path) else None
        checkpoint = Checkpoint(beside, rules, recipe, settings.fresh, settings.notify)
        with closing(checkpoint):
            with closing(resources.open_pool(rules, recipe, settings)) as pool:
                seconds = searching_seconds(rules, settings, time.monotonic() - start)
                new = search_table(rules, recipe, pool, checkpoint, seconds, settings.notify)
            if problems := verify(new).problems:
                raise SolverError(f"the tree failed its check, and is not kept: {problems[0]}")
            table, kept = target.store(new, settings.notify) if target else (new, False)
            was_finished = table.recipe == recipe and not table.claims.cut_short
            is_unfinished = new.claims.cut_short and not was_finished
            if is_unfinished and recipe.method != "beam" and checkpoint.kept:
                settings.notify("Time is up. Run the same command again to go on from here.")
            else:
                checkpoint.close(is_done=True)
        return table, kept, new.claims

    def _certify(self, claims: Claims | None) -> None:
        """Prove the claims in a second pass, and store the certificate, if one is wanted."""
        if (target := self.certificate) is None:
            return
        from build_tables.methods.proving import with_proofs  # This imports NumPy.

        rules, recipe, notify = self.rules, self.recipe, self.settings.notify
        statement = _statement(rules, recipe, claims)
        if target.holds_more(statement, recipe):
            notify(f"The certificate in {target.path} proves more than this build, and stays.")
            return
        memo = zeroed_pages(resources.memo_bytes(rules, recipe, self.settings.memory))
        content = encode(with_proofs(statement, Engine(rules, memo)))
        if len(content) > MAX_BYTES:
            raise LimitError(f"the certificate is past the limit of {MAX_BYTES >> 20} MiB")
        target.write(content)
        if not is_stream(target.path):
            command = join(["strategy", "check", target.path])
            notify(f"Wrote the certificate. To check it: {command}")


def _statement(rules: Rules, recipe: Recipe, claims: Claims | None) -> Certificate:
    """Return a build's claims as a certificate without proofs. None means that no tree fits."""
    conditions = Certificate(rules, recipe.first_guess, recipe.consistent)
    if claims is None:
        assert recipe.max_rounds is not None
        return conditions._replace(least_rounds=recipe.max_rounds + 1)
    rounds = claims.figures.worst_case if claims.least_worst_case else None
    return conditions._replace(
        least_rounds=rounds,
        least_total=claims.figures.total if claims.optimal else claims.lower_bound or rules.secrets,
        within=rounds or recipe.max_rounds,
    )


def ending_seconds(rules: Rules) -> float:
    """Return about how long it takes to finish a stopped tree and to replay it."""
    return _ENDING_SECONDS * rules.secrets * hasty_rounds(rules)


def searching_seconds(rules: Rules, settings: Settings, spent: float) -> float | None:
    """Return what is left of the time limit for the search, with the replay still to come."""
    if (limit := settings.time_limit) is None:
        return None
    if (ending := ending_seconds(rules)) > limit + 1:
        settings.notify(f"Replaying the tree takes about {ending:.0f} s, past the time limit.")
    return max(_LEAST_SHARE * limit, limit - spent - ending)


def search_table(
    rules: Rules,
    recipe: Recipe,
    pool: Pool,
    checkpoint: Checkpoint,
    seconds: float | None,
    notify: Note = lambda _: None,
) -> StoredTable:
    """Return the table that the recipe's method finds with this pool, not yet verified."""
    driver = Driver(pool, checkpoint, seconds)
    try:
        if isinstance(recipe.pursued, Equilibrium):
            from build_tables.methods.equilibrium import find_equilibrium  # This imports HiGHS.

            return find_equilibrium(rules, recipe, driver, notify)
        return run_method(BestTree(rules, recipe, driver))
    except NegativeAnswer:
        if not driver.out_of_time:
            checkpoint.close(is_done=True)
        raise
