"""Building a table never makes the default advice or a grade worse."""

import pytest

import strategy
from build_tables import Recipe, build
from strategy import Rules
from strategy.advice import adviser
from strategy.tables import catalog

RULES = Rules.of(3, "1234567", repeats=True)
HISTORIES = ["", "111 0A0B", "123 0A1B", "112 1A0B 345 0A1B"]


@pytest.fixture
def keep(user_data):
    user_data.mkdir(exist_ok=True)
    return lambda recipe: build(RULES, recipe, user_data / catalog.file_name(RULES, recipe))


def advice_and_grades():
    advice = [strategy.lookup(history, RULES, time_limit=600) for history in HISTORIES]
    grades = strategy.review("111 0A0B 222 0A0B 345 0A1B", RULES, time_limit=600)
    return (
        [(each.total, each.worst_case, each.optimal, each.consistent) for each in advice],
        [(each.lost, each.best.total, each.proven) for each in grades],
    )


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe("first-consistent"),
        Recipe("minimax"),
        Recipe(first_guess="111"),
        Recipe(consistent=True),
        Recipe(objective="last-round"),
        Recipe("beam", objective="average", width=1),
        Recipe("beam", first_guess="112", consistent=True, width=4),
    ],
    ids=lambda recipe: catalog.file_name(RULES, recipe),
)
def test_the_advice_and_the_grades_are_as_good_as_before(keep, recipe):
    before = advice_and_grades()
    keep(recipe)
    assert advice_and_grades() == before
    assert before[1][0][0] > 0 and all(optimal for _, _, optimal, _ in before[0])


def test_a_poor_table_that_is_asked_for_is_followed_and_is_not_the_yardstick(keep):
    table = keep(Recipe("first-consistent"))
    assert strategy.lookup([], table).guess == "111"
    [grade] = strategy.review("111 0A0B", table, time_limit=600)
    assert grade.best.guess != "111" and grade.lost > 0


def test_a_table_that_no_search_could_match_answers_at_once(keep, monkeypatch):
    table = keep(Recipe("beam", width=4))
    monkeypatch.setattr(adviser, "_PROVEN_PAIRS", 1000)
    monkeypatch.delattr(adviser, "_search")
    advice = strategy.lookup([], RULES)
    assert (advice.source, advice.total) == ("table", table.claims.figures.total)


def test_with_no_time_the_best_of_several_tables_answers(keep):
    totals = [keep(Recipe(method)).claims.figures.total for method in ("minimax", "most-parts")]
    advice = strategy.lookup([], RULES, time_limit=0)
    assert (advice.source, advice.total) == ("table", min(totals)) and len(set(totals)) == 2
