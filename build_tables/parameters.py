"""What a build is given, a recipe and settings, and the checks of both before any work."""

import os
import sys
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, NamedTuple

from strategy import certified
from strategy.errors import InputError
from strategy.game.objectives import OBJECTIVES, Equilibrium
from strategy.game.rules import Rules
from strategy.proofs.certificate import check_provable
from strategy.tables import catalog, loading
from strategy.tables.schema import counts_secrets
from strategy.tables.stored import METHODS, Recipe, StoredTable

MAX_COUNT = 2**63 - 1  # the most that a table file holds


class Settings(NamedTuple):
    """How to run a build. Only the time limit can change the table that it finds."""

    jobs: int | None = 1  # None for as many as the machine can run
    time_limit: float | None = None  # seconds
    memory: int | None = None  # the most bytes for the memo
    scheduler: str | None = None  # the address of a Dask scheduler
    fresh: bool = False  # whether to discard a checkpoint
    notify: Callable[[str], None] = lambda _: None
    replace: bool = False  # whether to write over what would be refused or kept


def checked_recipe(recipe: Recipe, rules: Rules) -> Recipe:
    """Return the recipe with values of the types that a table stores."""
    _require(isinstance(rules, Rules), "the rules", "Rules, such as GAMES['mastermind']", rules)
    _require(isinstance(recipe, Recipe), "the recipe", "a Recipe", recipe)
    for name, names in (("method", METHODS), ("objective", tuple(OBJECTIVES))):
        value = getattr(recipe, name)
        _require(value in names, name, f"one of {', '.join(names)}", value)
    recipe = recipe._replace(
        max_rounds=_count("max_rounds", recipe.max_rounds),
        width=_count("width", recipe.width),
        prove_up_to=_count("prove_up_to", recipe.prove_up_to),
        prove_at_least=_count("prove_at_least", recipe.prove_at_least),
        prove_worst_case=_switch("prove_worst_case", recipe.prove_worst_case),
        within=_count("within", recipe.within),
        consistent=_switch("consistent", recipe.consistent),
    )
    if (opening := recipe.first_guess) is not None:
        _require(isinstance(opening, str), "first_guess", "a string", opening)
        if fault := rules.guess_fault(opening):
            raise InputError(f"the first guess {opening} {fault}")
        if recipe.consistent and (fault := rules.fault(opening)):
            raise InputError(f"the first guess {opening} {fault}, so --consistent rules it out")
    _check_options_agree(recipe)
    if OBJECTIVES[recipe.objective] is Equilibrium:
        _check_maker_is_free(recipe, rules)
    if OBJECTIVES[recipe.objective].parameter == "opponent":
        return recipe._replace(opponent=_opponent(recipe.opponent, rules))
    return recipe


def _check_options_agree(recipe: Recipe) -> None:
    """Raise if the method or the objective lacks an option, or has one that it would ignore."""
    for name in ("width", "prove_up_to", "prove_at_least", "prove_worst_case"):
        if getattr(recipe, name) and recipe.method != "beam":
            raise InputError(f"--{name.replace('_', '-')} goes with --method beam")
    if recipe.objective != Recipe().objective and not recipe.searches:
        raise InputError(f"{recipe.method} follows a fixed rule; --objective needs exact or beam")
    for name, kind in OBJECTIVES.items():
        is_given = kind.parameter and getattr(recipe, kind.parameter) is not None
        if is_given and name != recipe.objective:
            raise InputError(f"--{kind.parameter} goes with --objective {name}")
    if OBJECTIVES[recipe.objective].parameter == "within" and recipe.within is None:
        raise InputError("--objective wins needs --within K: the rounds in which a find counts")
    if recipe.prove_at_least and not recipe.pursued.is_total:
        raise InputError("--prove-at-least bounds the total: use --objective worst-case or average")
    if recipe.prove_worst_case and not recipe.pursued.shortest_first:
        raise InputError("--prove-worst-case goes with --objective worst-case or last-round")


def _check_maker_is_free(recipe: Recipe, rules: Rules) -> None:
    """Raise if the rules or the recipe settle what an equilibrium is to find."""
    if rules.weights:
        raise InputError(
            "weights say how likely each secret is, and with --objective equilibrium the "
            "code-maker chooses that; give one or the other"
        )
    if recipe.first_guess is not None and rules.has_renamings:
        raise InputError(
            "an equilibrium renames its trees at random, so --first-guess cannot fix their "
            "opening, except in a word list"
        )
    if recipe.prove_up_to:
        raise InputError("--prove-up-to proves parts of one tree, and an equilibrium mixes many")


def _opponent(given: Any, rules: Rules) -> tuple[int, ...] | None:
    """Return the weight that the opponent finds by round; None if it has yet to be built."""
    if given is None and (given := catalog.shelf(rules).best()) is None:
        return None
    if isinstance(given, str | os.PathLike):
        given = loading.load(given)
    if isinstance(given, StoredTable):
        if given.rules.unweighted.shape != rules.unweighted.shape:
            raise InputError(f"the opponent's table is for {given.rules}, not for {rules}")
        if given.rules.weights != rules.weights:  # Its secret is drawn as ours is.
            given = given.reweighed(rules)
        given = given.claims.figures.weights
    counts = isinstance(given, tuple | list) and counts_secrets(tuple(given))
    wanted = f"a table, its path, or the count by round of all {rules.secrets:,} secrets"
    if rules.weights:
        wanted = f"a table, its path, or the weight by round, {rules.total_weight:,} in all"
    _require(counts and sum(given) == rules.total_weight, "opponent", wanted, given)
    return tuple(given)


def check_certifiable(rules: Rules, recipe: Recipe) -> None:
    """Raise unless a certificate can prove what the recipe's build claims."""
    if recipe.method != "exact":
        raise InputError(f"{recipe.method} proves nothing; --certificate needs --method exact")
    if recipe.objective not in certified.OBJECTIVES:
        raise InputError(
            f"a certificate cannot prove the objective {recipe.objective}; "
            f"--certificate needs {' or '.join(certified.OBJECTIVES)}"
        )
    check_provable(rules)


def checked_settings(settings: Settings) -> Settings:
    """Return the settings with values of the types that they declare."""
    _require(isinstance(settings, Settings), "the settings", "Settings", settings)
    address = settings.scheduler
    is_address = address is None or (isinstance(address, str) and bool(address.strip()))
    _require(is_address, "scheduler", "an address, such as tcp://10.0.0.1:8786", address)
    _require(callable(settings.notify), "notify", "a function", settings.notify)
    memory = _amount("memory", "bytes", settings.memory)
    return settings._replace(
        jobs=_count("jobs", settings.jobs),
        time_limit=_amount("time_limit", "seconds", settings.time_limit),
        memory=None if memory is None else int(memory),
        fresh=_switch("fresh", settings.fresh),
        replace=_switch("replace", settings.replace),
    )


def _count(name: str, value: Any) -> int | None:
    if value is None:
        return None
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    _require(whole and value >= 1, name, "a whole number from 1", value)
    _require(value <= MAX_COUNT, name, f"at most {MAX_COUNT:,}", value)
    return int(value)


def _amount(name: str, unit: str, value: Any) -> float | None:
    if value is None:
        return None
    real = isinstance(value, Real) and not isinstance(value, bool)
    _require(real and value >= 0, name, f"a number of {unit}, from 0", value)
    return float(min(value, sys.maxsize))


def _switch(name: str, value: Any) -> bool:
    _require(value in (True, False, None), name, "True or False", value)
    return bool(value)


def _require(holds: bool, name: str, wanted: str, value: object) -> None:
    if not holds:
        huge = isinstance(value, int) and value.bit_length() > 128  # `repr` may refuse it.
        raise InputError(f"{name} must be {wanted}, not {'so long' if huge else repr(value):.60}")
