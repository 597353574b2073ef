"""A player who opens otherwise than the default table, in a game that has a table for that."""

import pytest
from trees import ROOT, shipped

import strategy
from build_tables import Recipe, build
from strategy import GAMES
from strategy.tables import catalog

MASTERMIND = GAMES["mastermind"]


@pytest.fixture
def keep(user_data):
    def kept(recipe):
        user_data.mkdir(exist_ok=True)
        return build(MASTERMIND, recipe, user_data / catalog.file_name(MASTERMIND, recipe))

    return kept


@pytest.mark.parametrize("opening", ["11223", "75857"])
def test_super_mastermind_is_played_from_either_shipped_opening(cli, opening):
    [path] = (ROOT / "data").glob("super-mastermind.*11223*")
    node = shipped(path).tree.root.children()[strategy.Score(0, 1)]
    advice = cli(f"lookup --game super-mastermind {opening} 0A1B --json").json
    assert (advice["source"], advice["total"]) == ("table", node.figures().total)
    assert strategy.lookup([(opening, "0A1B")], "super-mastermind").guess == advice["guess"]


def test_a_table_of_ones_own_answers_after_its_opening_and_not_before(keep):
    searched = strategy.lookup("3344 0A1B", MASTERMIND, time_limit=600)
    own = keep(Recipe(first_guess="1122"))
    advice = strategy.lookup("3344 0A1B", MASTERMIND)
    assert (searched.source, advice.source) == ("search", "table")
    assert (advice.total, advice.optimal) == (searched.total, True)
    assert strategy.lookup([], MASTERMIND).total == 5626
    [grade] = strategy.review("3344 0A1B", MASTERMIND, time_limit=600)
    assert grade.lost == own.claims.figures.total - 5626 > 0


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe("minimax", first_guess="1122"),
        Recipe("beam", first_guess="1122", width=2),
        Recipe(objective="last-round", first_guess="1122"),
        Recipe(first_guess="1111"),  # It needs a round more.
    ],
    ids=str,
)
def test_a_table_that_promises_less_does_not_stand_in(keep, recipe):
    history = [(recipe.first_guess, "2A0B")]
    searched = strategy.lookup(history, MASTERMIND, time_limit=600)
    keep(recipe)
    advice = strategy.lookup(history, MASTERMIND, time_limit=600)
    assert (advice.total, advice.worst_case) == (searched.total, searched.worst_case)
    assert advice.optimal
