"""The certificate of a build: whether there can be one, what it states, and writing it."""

import os

from build_tables import limits
from build_tables.methods.proving import proven
from build_tables.settings import Settings
from strategy.certified import OBJECTIVES
from strategy.errors import InputError, LimitError
from strategy.files import attempting, is_special, write_atomically
from strategy.game.rules import Rules
from strategy.proofs.certificate import MAX_BYTES, Certificate, check_size, encode
from strategy.shell import join
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.tables import storage
from strategy.tables.claims import Claims, Recipe


def check_possible(rules: Rules, recipe: Recipe, path: str, table_path: str | None) -> None:
    """Raise unless the build's claims can be certified, in a file that loses no table."""
    if recipe.method != "exact":
        raise InputError(f"{recipe.method} proves nothing; --certificate needs --method exact")
    if recipe.objective not in OBJECTIVES:
        raise InputError(
            f"a certificate cannot prove the objective {recipe.objective}; "
            f"--certificate needs {' or '.join(OBJECTIVES)}"
        )
    check_size(rules)
    if is_special(path):
        return
    if table_path is not None and os.path.realpath(path) == os.path.realpath(table_path):
        raise InputError(f"the table goes to {path}; name another file for the certificate")
    if os.path.exists(path):
        with attempting("read", path), open(path, "rb") as file:
            if storage.is_table(file.read(64)):
                raise InputError(f"{path} is a table; name another file for the certificate")


def statement(rules: Rules, recipe: Recipe, claims: Claims | None) -> Certificate:
    """Return what a build claims, not yet proven. With no claims, it found that no tree fits."""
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


def write(
    rules: Rules, recipe: Recipe, claims: Claims | None, path: str, settings: Settings
) -> None:
    """Prove a build's claims in a second pass, and store the certificate."""
    engine = Engine(rules, zeroed_pages(limits.memo_bytes(rules, recipe, settings.memory)))
    content = encode(proven(statement(rules, recipe, claims), engine))
    if len(content) > MAX_BYTES:
        raise LimitError(f"the proof is past the limit of {MAX_BYTES >> 20} MiB for a certificate")
    with attempting("write", path):
        write_atomically(path, content)
    settings.notify(f"Wrote the certificate. To check it: {join(['strategy', 'check', path])}")
