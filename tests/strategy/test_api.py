"""The library answers as the command does, and refuses in words what it cannot take."""

import pytest
from trees import SHIPPED

import strategy
from strategy import StrategyError


@pytest.mark.parametrize(
    ("guess", "secret", "game", "expected"),
    [
        ("abcd", "ABCD", None, "4A0B"),
        ("１２３４", "1 2 4 3", None, "2A2B"),
        ("cafe\u0301", "CAFÉ", None, "4A0B"),
        ("1-1-2-2", "1234", "mastermind", "1A1B"),
        ("12347", "17321", "primel", "gyg.y"),
    ],
)
def test_score_is_the_commands(cli, guess, secret, game, expected):
    assert str(strategy.score(guess, secret, game=game)) == expected
    assert cli(f"score --game {game}" if game else "score", guess, secret).out == f"{expected}\n"


def diagnosis(history):
    with pytest.raises(strategy.NoSecretFits) as refusal:
        strategy.lookup(history)
    return refusal.value.diagnosis


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("lookup 1234 2A2B --top 2 --why", lambda: strategy.lookup("1234 2A2B", top=2, why=True)),
        ("lookup 1234 2A2B 5678 1A0B", lambda: diagnosis("1234 2A2B 5678 1A0B")),
        ("review 1234 2A2B 1243 4A0B", lambda: strategy.review("1234 2A2B 1243 4A0B")),
        ("solve 5931", lambda: strategy.load().solve("5931")),
        ("verify --game baseball --max-rounds 5", lambda: strategy.load("baseball").verify(5)),
        ("check --game mastermind", lambda: strategy.check("mastermind")),
    ],
)
def test_a_result_has_the_json_that_its_command_prints(cli, line, result):
    assert result().as_json() == cli(f"{line} --json").json


TABLE = strategy.load("mastermind-mini")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: strategy.score("123", "1234"), "differ in length"),
        (lambda: strategy.score("", ""), "at least one symbol"),
        (lambda: strategy.score(1234, "1234"), "a code is a string"),
        (lambda: strategy.score("12", [1, 2]), "a code is a string"),
        (lambda: strategy.score("12", "12", ["marks"]), "no feedback"),
        (lambda: strategy.score("1234", "1122", game="bulls-and-cows"), "repeats a symbol"),
        (lambda: strategy.load(0), "neither a file nor"),
        (lambda: strategy.lookup("", None), "neither a file nor"),
        (lambda: strategy.load(method="luck"), "no method 'luck'"),
        (lambda: strategy.load(objective="luck"), "no objective 'luck'"),
        (lambda: strategy.load(SHIPPED[0], "minimax"), "not the minimax table"),
        (lambda: strategy.lookup(1234), "history"),
        (lambda: strategy.review(None), "history"),
        (lambda: strategy.lookup(top="3"), "top must be a whole number"),
        (lambda: strategy.lookup(time_limit=None), "0 seconds or more"),
        (lambda: TABLE.solve(12), "a code is a string"),
        (lambda: TABLE.verify(0), "whole number from 1"),
        (lambda: TABLE.verify("7"), "whole number from 1"),
        (lambda: TABLE.to_networkx(1.5), "the depth"),
    ],
)
def test_bad_arguments_are_refused_in_words(call, cause):
    with pytest.raises(StrategyError, match=cause):
        call()
