"""An empty place in a guess matches nothing."""

import pytest

import strategy
from strategy import GAMES, Rules
from strategy.game.feedback import FEEDBACKS

MASTERMIND = GAMES["mastermind"]


@pytest.mark.parametrize(
    "line",
    [
        *(f"--game mastermind {it}" for it in ("12__", "1 2 _ _", "1,2,blank,blank")),
        *(f"--colours 6 {it}" for it in ("red green Blank blank", "red green _ _", "rg__")),
    ],
)
def test_lookup(cli, line):
    advice = cli(f"lookup {line} 1A0B --json --time-limit 0").json
    assert (advice["candidates"], advice["history"][0]["guess"]) == (250, "12__")


@pytest.mark.parametrize("guess", ["112_", "123_", "_123"])
def test_no_symbol_of_a_table_is_renamed_to_a_blank(guess):
    advice = strategy.lookup(f"{guess} 2A1B", MASTERMIND, time_limit=0)
    assert advice.candidates == len(strategy.candidates(f"{guess} 2A1B", MASTERMIND))
    assert advice.source == "search"


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_a_blank_scores_as_a_symbol_that_no_secret_has(feedback):
    rules = Rules.of(4, "123", repeats=True, feedback=feedback)
    assert strategy.split("1_2_", game=rules) == rules.scorer.split("1929", rules.codes())


def test_the_other_commands(cli):
    assert cli("score 12__ 1234").out == cli("score", "1 2 blank blank", "1234").out == "2A0B\n"
    assert "red green blank blank" in cli("review --colours 6 rg__ 1A0B --time-limit 0").out
    played = cli("play --seed 1 --time-limit 0", stdin="12__\n11__\n")
    assert "Round 2" in played.out and "11__ repeats a symbol" in played.err
    assert "has an empty place" in cli("solve 12__").err


def test_a_game_may_have_the_underscore_as_a_symbol():
    assert strategy.candidates("_a 2A0B", Rules.of(2, "ab_")) == ["_a"]
    assert strategy.score("blank", "plank") == (4, 0)
