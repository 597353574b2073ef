"""A fixed rule is followed in every position. A plain player of each rule judges that."""

from collections import Counter
from math import log2
from random import Random

import pytest
from oracle import keeps_to

import strategy
from strategy import GAMES, Rules, StrategyError
from strategy.tables.stored import RULES

RATINGS = {
    "minimax": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: round(sum(size * log2(size) for size in sizes), 6),
    "most-parts": lambda sizes: -len(sizes),
}
PEGS = Rules.of(3, "1234", repeats=True)
HARD = Rules.of(3, "1234", repeats=True, feedback="marks")._replace(hard_mode=True)


def plain_guess(rules, method, history, candidates, consistent=False):
    if method == "first-consistent":
        return candidates[0]

    def rating(guess):
        sizes = [len(part) for part in rules.scorer.split(guess, candidates).values()]
        return RATINGS[method](sizes), guess not in candidates, guess

    guesses = candidates if consistent else rules.guessable.codes()
    demands = history if rules.hard_mode else ()
    return min((g for g in guesses if all(keeps_to(g, *each) for each in demands)), key=rating)


def rounds_taken(advise, rules, history, secret):
    guess = advise(history).guess
    longer = [*history, (guess, rules.scorer.score(guess, secret))]
    return 1 if guess == secret else 1 + rounds_taken(advise, rules, longer, secret)


@pytest.mark.parametrize("rules", [PEGS, HARD, Rules.of(3, "01234", feedback="matches")], ids=str)
@pytest.mark.parametrize("method", RULES)
def test_the_guess_is_the_rules_and_the_figures_are_its_trees(rules, method):
    chance, codes, is_random = Random(method), list(rules.codes()), method == "random-consistent"
    for consistent in (False, True):
        guess, secret = chance.sample(codes, 2)
        history = [(guess, rules.scorer.score(guess, secret))]

        def advise(played, consistent=consistent):
            terms = {"method": method, "seed": 7 if is_random else None, "consistent": consistent}
            advice = strategy.lookup(played, rules, time_limit=600, **terms)
            left = advice.remaining()
            allowed = left if is_random else [plain_guess(rules, method, played, left, consistent)]
            assert advice.guess in allowed and advice.source == "rule"
            return advice

        advice = advise(history)
        taken = [rounds_taken(advise, rules, history, each) for each in advice.remaining()]
        assert (advice.total, advice.worst_case) == (sum(taken), max(taken))


@pytest.mark.parametrize(
    ("history", "source"),
    [("1122 1A0B", "table"), ("1234 1A1B", "rule"), ("6633 1A0B", "rule"), ("2211 0A1B", "rule")],
)
def test_knuths_move_after_any_opening(cli, history, source):
    advice = cli(f"lookup --json --game mastermind --method minimax {history}").json
    left = strategy.candidates(history, "mastermind")
    assert advice["guess"] == plain_guess(GAMES["mastermind"], "minimax", (), left)
    assert (advice["source"], advice["optimal"]) == (source, False)
    for table in (strategy.load("mastermind"), strategy.load("mastermind", "minimax")):
        assert table.lookup(history, method="minimax").guess == advice["guess"]


def test_every_command_follows_the_rule(cli):
    options = "--game baseball --method most-parts"
    game = strategy.solve("987", "baseball", method="most-parts")
    assert cli(f"solve 987 --json {options}").json == game.as_json()
    scores = "".join(f"{each.score}\n" for each in game)
    assert "the secret is 987" in cli(f"assist {options}", stdin=scores).out


def test_a_ranking_and_the_rounds_left_do_not_change_the_guess():
    plain = strategy.lookup("112 1A0B", PEGS, method="first-consistent")
    advice = strategy.lookup("112 1A0B", PEGS, method="first-consistent", top=3, rounds_left=1)
    assert (advice.guess, advice.total, advice.wins) == (plain.guess, plain.total, 1)
    assert len(advice.alternatives) == 3


def test_the_random_rule_draws_fairly():
    terms = {"game": Rules.of(1, "abcd"), "method": "random-consistent"}
    drawn = Counter(strategy.lookup("a 0A0B", seed=seed, **terms).guess for seed in range(90))
    assert drawn.keys() == set("bcd") and min(drawn.values()) > 20


def test_a_guess_that_the_time_cut_short_says_so(cli):
    line = "lookup --json --time-limit 0 --length 3 --symbols 0-7 --method"
    assert cli(line, "first-consistent").json["cut_short"] is None
    outcome = cli(line, "entropy")
    assert outcome.json["cut_short"] == "guess" and "--time-limit" in outcome.err


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"method": "luck"}, "no method 'luck'"),
        ({"method": "minimax", "seed": 1}, "random-consistent"),
        ({"method": "random-consistent", "seed": "1"}, "whole number"),
    ],
)
def test_refused(terms, cause):
    with pytest.raises(StrategyError, match=cause):
        strategy.lookup(**terms)
