"""Whole builds with other feedback, wider guesses, and games that hardly split."""

import pytest
from oracle import NO_WAY, greedy_paths, least_cost

from build_tables import Recipe, Settings, build
from build_tables.scheduling import driver, units
from strategy import Rules
from strategy.game.feedback import FEEDBACKS
from strategy.tables import storage

AVERAGE = Recipe(objective="average")
OTHERS = ["bulls", "matches", "each-place-alone", "marks"]
SECRETS, MORE = ["bat", "cat", "hat", "mat", "tab", "act", "tat", "aha"], ["bcm", "hub", "zzz"]


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        *zip(
            (Rules.of(2, "12345", True, feedback=f) for f in OTHERS), [105, 92, 81, 75], strict=True
        ),
        *zip(
            (Rules.of(3, "123", True, feedback=f) for f in OTHERS), [95, 101, 70, 60], strict=True
        ),
        (Rules.of(3, "0123", guess_repeats=True), 69),
    ],
    ids=str,
)
def test_least_totals_are_those_of_another_unpruned_solver(rules, total):
    table = build(rules, AVERAGE)
    assert (table.claims.figures.total, table.claims.optimal) == (total, True)


@pytest.mark.parametrize("opening", [None, "tab", "bcm", "zzz"])  # The last splits nothing.
@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_each_method_and_objective_against_the_slow_solver(feedback, opening):
    rules = Rules.of_words(SECRETS, feedback=feedback, guess_words=MORE)

    def least(rounds, measure="total"):
        if opening == "zzz":
            return least_cost(rules, SECRETS, rounds - 1, measure) + len(SECRETS) * (
                measure == "total"
            )
        return least_cost(rules, SECRETS, rounds, measure, first_guess=opening)

    def figures(*recipe):
        return build(rules, Recipe(*recipe, first_guess=opening)).claims.figures

    rounds = next(rounds for rounds in range(2, 11) if least(rounds) < NO_WAY)
    assert (figures().worst_case, figures().total) == (rounds, least(rounds))
    assert figures("exact", "average").total == figures("beam", "average").total == least(10)
    assert figures("exact", "last-round").by_round[rounds - 1 :] == (least(rounds, "last"),)
    assert figures("entropy").total >= least(10)


def test_a_lone_secret_may_be_opened_with_another_word():
    rules = Rules.of_words(["bat"], guess_words=["cat"])
    for opening, total in (("bat", 1), ("cat", 2)):
        assert build(rules, Recipe(first_guess=opening)).claims.figures.total == total


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_a_greedy_tree_follows_its_rule_among_the_wider_guesses(feedback):
    rules = Rules.of(4, "01234", False, False, feedback=feedback, guess_repeats=True)
    table = build(rules, Recipe("expected-size"))
    for secret, path in greedy_paths(rules, lambda sizes: sum(n * n for n in sizes)).items():
        assert [played.guess for played in table.solve(secret)] == path


@pytest.mark.parametrize(
    ("rules", "recipe"),
    [
        (Rules.of(4, "01234", True, feedback="marks"), Recipe()),
        (Rules.of(4, "01234", True, feedback="marks"), Recipe("beam", width=2)),
        (Rules.of(6, "012", True, feedback="marks"), Recipe("entropy", first_guess="001122")),
        (Rules.of(3, "01234", feedback="matches", guess_repeats=True), Recipe(first_guess="001")),
    ],
    ids=str,
)
def test_splitting_the_work_to_crumbs_gives_the_same_table(monkeypatch, rules, recipe):
    whole = build(rules, recipe)
    monkeypatch.setattr(driver.Driver, "_slice", lambda *_: 0.0002)
    monkeypatch.setattr(units, "GREEDY_PAIRS", 5000)
    assert build(rules, recipe) == whole


def test_workers_get_the_feedback_and_the_guesses(tmp_path):
    rules = Rules.of(4, "01234567", feedback="marks", guess_repeats=True)
    shared = build(rules, AVERAGE, tmp_path / "table", Settings(jobs=2))
    assert storage.read(tmp_path / "table") == shared == build(rules, AVERAGE)


@pytest.mark.parametrize("ending", ["", "at"])
@pytest.mark.parametrize("count", [40, 200])
def test_words_that_can_only_be_tried_one_by_one(ending, count):
    """The floors know that no guess leaves two parts, however many rounds that takes."""
    table = build(Rules.of_words(chr(0x4E00 + at) + ending for at in range(count)), Recipe())
    assert (table.claims.figures.by_round, table.claims.optimal) == ((1,) * count, True)
