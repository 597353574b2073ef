"""A review from the secret, and the luck that a review shows."""

import pytest

import strategy
from strategy import Rules

SMALL = "review --json --length 2 --symbols 1-3 --repeats"


@pytest.mark.parametrize(
    ("options", "guesses"),
    [
        ("--secret 32", "11 23 32"),
        ("--secret 32", "11, 23;\n32"),
        ("--secret 32", "1 1 2 3 3 2"),
        ("--secret 32", "11 0A0B 23 0A?B 32 2A0B"),
        ("--colours red,green,light-blue --secret 32", "red red green light blue 32"),
    ],
)
def test_the_secret_gives_the_scores(cli, options, guesses):
    rounds = cli(f"{SMALL} 11 0A0B 23 0A2B 32 2A0B").json["rounds"]
    assert cli(f"{SMALL} {options}", *guesses.split(" ")).json["rounds"] == rounds
    assert cli(f"{SMALL} {options} -", stdin=guesses).json["rounds"] == rounds


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--secret 32", "give the guesses"),
        ("--secret 34 11", "'34' has '4'"),
        ("--secret 32 11 2 332", "guess 2: '2' has 1 symbol"),
        ("--secret 32 11 0A0B 23 1A0B", "round 2: 23 scores 0A2B against 32, not 1A0B"),
    ],
)
def test_refused(cli, words, cause):
    outcome = cli(f"{SMALL} {words}")
    assert outcome.code == 2 and cause in outcome.err


@pytest.mark.parametrize(("weights", "expected"), [([1, 1, 1, 1], 2.5), ([5, 1, 1, 1], 1.75)])
def test_luck_goes_by_weight(weights, expected):
    rules = Rules.of(1, "abcd").with_weights(weights)
    [grade] = review = strategy.review(["a"], rules, secret="b")
    assert (grade.before, grade.after, grade.expected) == (4, 3, expected)
    assert review.as_json()["rounds"][0]["candidates_expected"] == expected
