"""The bounds on the total and on the worst case that a beam proves when it is asked to."""

import random

import pytest

from build_tables import Recipe, Settings, build
from strategy import GAMES, Rules, load
from strategy.errors import InputError, NoStrategyFound

MASTERMIND = GAMES["mastermind"]
NARROW = Recipe("beam", "average", width=1)


@pytest.fixture(scope="module")
def plain():
    return build(MASTERMIND, NARROW)


def test_a_bound_below_the_optimum_is_proven_and_stored(plain, tmp_path):
    recipe = NARROW._replace(prove_at_least=5600)
    build(MASTERMIND, recipe, tmp_path / "table")
    table = load(tmp_path / "table")
    assert plain.claims.lower_bound < table.claims.lower_bound == 5600
    assert (table.recipe, table.tree) == (recipe, plain.tree)


@pytest.mark.parametrize("aim", [5626, 10**15])
@pytest.mark.parametrize(
    ("conditions", "least"), [({}, 5625), ({"max_rounds": 5}, 5626), ({"consistent": True}, 5660)]
)
def test_no_bound_passes_the_optimum(aim, conditions, least):
    claims = build(MASTERMIND, NARROW._replace(prove_at_least=aim, **conditions)).claims
    assert claims.lower_bound == (None if claims.optimal else min(aim, least))
    assert aim <= least or claims.figures.total == least
    assert claims.optimal == (aim >= least and claims.figures.total == least)


def test_the_bound_of_the_default_objective_holds_for_longer_trees_too():
    claims = build(MASTERMIND, Recipe("beam", width=4, prove_at_least=9999)).claims
    assert (claims.lower_bound, claims.figures.worst_case) == (5625, 5)
    assert not claims.optimal


@pytest.mark.parametrize("settled", [False, True])
def test_a_beam_that_meets_its_bound_is_optimal_once_its_worst_case_is_settled(settled):
    rules = Rules.of(4, "1234", repeats=True)
    table = build(rules, Recipe("beam", prove_at_least=9999, prove_worst_case=settled))
    assert table.claims.figures.total == 905
    assert table.claims.optimal == table.proof.startswith("proven optimal") == settled


def test_an_aim_that_counting_meets_changes_nothing(plain):
    assert build(MASTERMIND, NARROW._replace(prove_at_least=1)).claims == plain.claims


def test_with_no_time_the_bound_is_that_of_counting(plain):
    table = build(MASTERMIND, NARROW._replace(prove_at_least=5600), None, Settings(time_limit=0))
    assert table.claims.cut_short
    assert table.claims.lower_bound == plain.claims.lower_bound


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (Recipe(), "goes with --method beam"),
        (Recipe("beam", "last-round"), "bounds the total"),
        (Recipe("beam", "race"), "bounds the total"),
    ],
)
def test_only_a_beam_for_the_total_takes_a_bound_to_prove(recipe, message):
    with pytest.raises(InputError, match=f"--prove-at-least {message}"):
        build(MASTERMIND, recipe._replace(prove_at_least=9))


def test_a_beam_keeps_to_a_proven_worst_case_that_it_could_not_find(monkeypatch, tmp_path):
    rules, recipe = Rules.of(5, "12345", repeats=True), Recipe("beam", width=1)
    assert build(rules, recipe, None, Settings(jobs=1)).claims.figures.worst_case == 6
    recipe = recipe._replace(prove_worst_case=True)
    build(rules, recipe, tmp_path / "table", Settings(jobs=1))
    table = load(tmp_path / "table")
    assert (table.recipe, table.claims.figures.worst_case) == (recipe, 5)
    assert table.claims.least_worst_case
    monkeypatch.setattr("build_tables.methods.searches._improve_branches", lambda *_: None)
    unimproved = build(rules, recipe, None, Settings(jobs=1)).claims.figures.total
    assert 13531 <= table.claims.figures.total < unimproved


def test_a_beam_that_proves_the_worst_case_refutes_a_round_limit():
    with pytest.raises(NoStrategyFound) as refusal:
        build(MASTERMIND, Recipe("beam", max_rounds=4, prove_worst_case=True))
    assert refusal.value.proven


def test_with_no_time_the_worst_case_is_not_claimed():
    recipe = Recipe("beam", prove_worst_case=True)
    assert not build(MASTERMIND, recipe, None, Settings(time_limit=0)).claims.least_worst_case


@pytest.mark.parametrize("recipe", [Recipe(), NARROW], ids=str)
def test_only_a_beam_for_the_worst_case_proves_it(recipe):
    with pytest.raises(InputError, match="--prove-worst-case goes with"):
        build(MASTERMIND, recipe._replace(prove_worst_case=True))


@pytest.mark.parametrize("seed", [10, 21, 25])
def test_a_weighted_beam_claims_only_what_its_own_guesses_attain(seed):
    """In these games, the formula for small sets knows a better candidate than the beam tries."""
    chance = random.Random(seed)
    rules = Rules.of_words(chance.sample(GAMES["primel"].words, 20), feedback="marks")
    weighted = rules.with_weights([chance.choice([10, 11, 12, 30]) for _ in range(20)])
    least = build(weighted, Recipe(objective="average")).weighted_total
    assert build(weighted, NARROW).weighted_total == least
