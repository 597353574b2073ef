"""Playing on, though some scores so far are wrong."""

from random import Random

import pytest
from oracle import least_price

import strategy
from strategy import Rules, StrategyError
from strategy.game.feedback import FEEDBACKS

PEGS = Rules.of(3, "123", repeats=True)
STUCK = "1234 1A2B 5678 0A2B 1356 2A1B"


def contradicting_at_most(wrong, history, rules):
    score = rules.scorer.score
    return [
        code
        for code in rules.codes()
        if sum(score(guess, code) != given for guess, given in history) <= wrong
    ]


@pytest.mark.parametrize("feedback", FEEDBACKS)
@pytest.mark.parametrize("wrong", [1, 2])
def test_the_candidates_and_their_best_play_are_the_slow_solvers(feedback, wrong):
    rules, chance = PEGS._replace(feedback=feedback), Random(f"{feedback} {wrong}")
    codes = list(rules.codes())
    for _ in range(4):
        pairs = (chance.sample(codes, 2) for _ in range(3 + wrong))
        history = [(guess, rules.scorer.score(guess, other)) for guess, other in pairs]
        left = contradicting_at_most(wrong, history, rules)
        assert strategy.candidates(history, rules, wrong_scores=wrong) == left
        if left:
            advice = strategy.lookup(history, rules, wrong_scores=wrong, time_limit=600)
            assert (advice.total,) == least_price(rules, left, 9, lambda number: (number,))
            assert advice.remaining() == left and advice.wrong_scores == wrong


def test_hard_mode_demands_only_what_all_candidates_agree_on():
    rules = Rules.of(3, "1234", repeats=True, feedback="marks")._replace(hard_mode=True)
    history = [("123", "g.."), ("144", "g.g"), ("134", "g.g"), ("124", "gg.")]
    left = contradicting_at_most(2, history, rules)
    agreed = [
        (
            guess,
            "".join(each[0] if len(set(each)) == 1 else "." for each in zip(*marks, strict=True)),
        )
        for guess, _ in history
        for marks in [[rules.scorer.score(guess, code) for code in left]]
    ]
    advice = strategy.lookup(history, rules, wrong_scores=2, time_limit=600)
    assert (advice.total,) == least_price(rules, left, 9, lambda n: (n,), history=agreed)


def test_a_doubted_mark_makes_no_guess_illegal(cli):
    line = "lookup --length 3 --symbols 123 --repeats --feedback marks --hard-mode 111 g.. 222 g.."
    assert "not a legal" in cli(line).err and cli(line, "--wrong-scores", 1).err == ""


def test_no_table_answers_for_a_score_in_doubt(cli):
    line = "lookup --json --game mastermind-mini 012 1A1B 031 0A2B"
    assert cli(line, "--wrong-scores", 0).json == cli(line).json
    advice = cli(line, "--wrong-scores", 1).json
    assert advice["source"] == "search" and advice["candidates"] > cli(line).json["candidates"]
    assert advice["history"] == cli(line).json["history"] and advice["wrong_scores"] == 1


@pytest.mark.parametrize("lie", ["3A0B", "0A0B", "1A1B"])
@pytest.mark.parametrize("secret", ["111", "123", "332"])
def test_a_bot_that_doubts_every_round_ends_with_the_secret(secret, lie):
    history = [("123", lie)]
    while not (advice := strategy.lookup(history, PEGS, wrong_scores=1)).solved:
        history.append((advice.guess, strategy.score(advice.guess, secret)))
        assert len(history) < 8
    assert advice.guess == secret


def test_a_lookup_that_nothing_fits_says_how_many_scores_are_wrong(cli):
    assert cli(f"lookup --json {STUCK}").json["least_wrong_scores"] == 1
    outcome = cli("lookup --wrong-scores 1 1234 0A0B 1234 0A1B 1234 4A0B")
    assert outcome.code == 1 and "--wrong-scores 2" in outcome.out


def test_assist_offers_it_and_takes_later_scores_as_true(cli):
    start = strategy.lookup(STUCK, wrong_scores=1)
    score, part = max(
        strategy.split("2456", STUCK, wrong_scores=1).items(), key=lambda p: len(p[1])
    )
    turns = cli(f"assist {STUCK}", stdin=f"wrong-scores\n2456 {score}\nundo\nundo\n").out.split(
        "> "
    )
    assert "or wrong-scores" in turns[0] and "No secret fits" in turns[4]
    assert f"{start.candidates} candidates" in turns[1] and start.guess in turns[3]
    assert f"{len(part)} candidates" in turns[2] and "in round 1 or 2 or 3)" in turns[2]


@pytest.mark.parametrize(
    ("history", "typed"),
    [
        ("", "1234 1A2B\n5678 0A2B\n1356 2A1B\n3056 4A0B\n"),  # The doubt begins when nothing fits.
        ("1234 1A2B 5678 0A2B 1356 2A1B", "3056 4A0B\n"),
        ("1234 4A0B 5678 0A2B 1356 2A1B", "3056 4A0B\n"),  # a win by mistake
    ],
)
def test_assist_with_the_option(cli, history, typed):
    outcome = cli(f"assist --time-limit 0 --wrong-scores 1 {history}", stdin=typed)
    assert "No secret fits" not in outcome.out and "the secret is 3056" in outcome.out


@pytest.mark.parametrize("wrong", [-1, "1", True, 1.0])
def test_refused(wrong):
    with pytest.raises(StrategyError, match="whole number"):
        strategy.lookup(STUCK, wrong_scores=wrong)


def test_a_game_that_is_not_listed_is_refused(cli):
    assert "can be listed" in cli("lookup --length 10 --wrong-scores 1 0123456789 1A9B").err
