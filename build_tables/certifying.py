"""The certificate of a build: whether there can be one, what it states, and writing it."""

from build_tables import limits
from build_tables.settings import Settings
from strategy.certified import OBJECTIVES
from strategy.errors import InputError, LimitError
from strategy.files import is_special
from strategy.game.rules import Rules
from strategy.proofs.certificate import MAX_BYTES, Certificate, check_size, encode
from strategy.saving import CertificateTarget
from strategy.shell import join
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.tables.claims import Claims, Recipe


def check_possible(rules: Rules, recipe: Recipe) -> None:
    """Raise unless the build's claims can be certified."""
    if recipe.method != "exact":
        raise InputError(f"{recipe.method} proves nothing; --certificate needs --method exact")
    if recipe.objective not in OBJECTIVES:
        raise InputError(
            f"a certificate cannot prove the objective {recipe.objective}; "
            f"--certificate needs {' or '.join(OBJECTIVES)}"
        )
    check_size(rules)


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
    stated: Certificate, recipe: Recipe, target: CertificateTarget, settings: Settings
) -> None:
    """Prove a statement in a second pass, and store the certificate."""
    from build_tables.methods.proving import proven  # It needs NumPy.

    if target.holds_more(stated, recipe):
        settings.notify(f"The certificate in {target.path} proves more than this build, and stays.")
        return
    memo = zeroed_pages(limits.memo_bytes(stated.rules, recipe, settings.memory))
    content = encode(proven(stated, Engine(stated.rules, memo)))
    if len(content) > MAX_BYTES:
        raise LimitError(f"the proof is past the limit of {MAX_BYTES >> 20} MiB for a certificate")
    target.write(content)
    if not is_special(target.path):
        command = join(["strategy", "check", target.path])
        settings.notify(f"Wrote the certificate. To check it: {command}")
