"""The code-maker's help: secrets that are hard to find, and the host who holds none."""

import re
from collections import Counter
from itertools import count

import pytest
from oracle import NO_WAY, least_price
from trees import plain_table

import strategy
from build_tables import Recipe, build
from strategy import GAMES, Rules
from strategy.tables import storage

ILLS = ["bill", "dill", "fill", "hill", "kill", "milk", "silk", "sulk", "bulk", "hulk", "film"]


def test_masterminds_maker_picks_evenly_among_codes_of_several_colours(cli):
    table = strategy.load("mastermind", objective="equilibrium")
    assert table.value == "560/129"
    assert table.mix.weights == tuple(len(set(code)) > 1 for code in table.rules.codes())
    outcome = cli("secret --game mastermind --count 20000 --seed 1 --json")
    assert len(set(outcome.json["secrets"])) == 1290 and outcome.err == ""
    assert outcome.json["secrets"] == strategy.secret("mastermind", count=20000, seed=1)


def test_secrets_are_drawn_by_their_weights(cli, tmp_path):
    rules = Rules.of(2, "abc", repeats=True)
    table = build(rules, Recipe(objective="equilibrium"), tmp_path / "mix")
    drawn = Counter(cli("secret --count 6000 --seed 1 --table", tmp_path / "mix").out.split())
    for code, weight in zip(rules.codes(), table.mix.weights, strict=True):
        assert drawn[code] / 6000 == pytest.approx(weight / sum(table.mix.weights), abs=0.015)


def test_without_a_mix_secrets_are_even_and_only_a_loss_is_noted(cli):
    assert cli("secret").err == "" and strategy.secret(count=9) != strategy.secret(count=9)
    outcome = cli("secret --length 2 --symbols abc --repeats --count 200 --seed 0")
    assert len(set(outcome.out.split())) == 9 and "--objective equilibrium" in outcome.err


def test_secrets_are_drawn_from_all_of_a_game_that_is_not_listed():
    rules = Rules.of(32, "0-9A-Z", repeats=True)
    assert len({code[0] for code in strategy.secret(rules, count=50, seed=0)}) > 20


def test_against_a_table_come_the_secrets_that_take_it_longest(cli, tmp_path):
    table = plain_table(GAMES["baseball"])
    storage.write(table, tmp_path / "table")
    drawn = set(cli("secret --count 500 --seed 1 --against", tmp_path / "table").out.split())
    assert drawn == set(strategy.secret(against=table, count=500, seed=1))
    figures = table.claims.figures
    assert [len(table.solve(s)) for s in drawn] == [figures.worst_case] * figures.by_round[-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("secret --table {table}", "holds no code-maker's mix"),
        ("secret --against {table} --game mastermind", "but the options name"),
        ("secret --against {table} --table {table}", "either"),
        ("secret --count 99999999999", "at most 10,000,000"),
        ("play --adversary --length 12 --repeats", "past the limit"),
        ("play --secret 1123", "repeats a symbol"),
        ("play --secret 1234 --adversary", "not allowed with"),
        ("play --secret 1234 --seed 1", "not allowed with"),
    ],
)
def test_refused(cli, line, cause, tmp_path):
    storage.write(plain_table(GAMES["mastermind-mini"]), tmp_path / "table")
    outcome = cli(line.format(table=tmp_path / "table"))
    assert (outcome.code, outcome.out) == (2, "") and cause in outcome.err


def test_play_hosts_the_given_secret(cli):
    out = cli("play --game mastermind-mini --secret 203", stdin="012\n203\n").out
    assert "012  0A2B" in out and "You found 203 in 2 rounds" in out


@pytest.mark.parametrize(
    "rules",
    [
        Rules.of(3, "012", repeats=True),
        Rules.of(2, "0123", repeats=True, feedback="matches"),
        Rules.of_words(ILLS),
        Rules.of_words([*ILLS, "mill", "fish", "dish", "hush", "mush", "bush"], feedback="marks"),
        Rules.of_words(ILLS, feedback="marks", guess_words=["dhkb"])._replace(hard_mode=True),
    ],
    ids=str,
)
def test_the_adversary_leaves_the_longest_worst_case(rules):
    def rounds(guess, score, part):
        def fits(limit):
            history = [(guess, score)]
            return least_price(rules, part, limit, lambda _: (0,), history=history) is not None

        return 0 if part == [guess] else next(filter(fits, count(1)))

    for guess in list(rules.codes())[:8]:
        parts = strategy.split(guess, [], rules)
        lengths = {score: (rounds(guess, score, part), len(part)) for score, part in parts.items()}
        assert lengths[strategy.adversary(guess, [], rules, time_limit=NO_WAY)] == max(
            lengths.values()
        )


def test_the_adversary_prefers_a_hard_part_to_a_large_one():
    words = ["azzz", "abbb", "abbc", "abbd", "abbe", "qrst", "rstq", "stqr", "tqrs", "qsrt"]
    rules = Rules.of_words(words, feedback="marks")._replace(hard_mode=True)
    assert strategy.adversary("azzz", [], rules) == "g..."


def test_best_play_needs_its_whole_worst_case_against_the_adversary(cli):
    history = []
    while not (advice := strategy.lookup(history, "mastermind")).solved:
        history.append((advice.guess, strategy.adversary(advice.guess, history, "mastermind")))
    guesses = [guess for guess, _ in history]
    out = cli("play --game mastermind --adversary", stdin="\n".join(guesses)).out
    assert f"You found {guesses[-1]} in 5 rounds" in out
    out = cli("play --game mastermind --adversary --rounds 1", stdin=guesses[0]).out
    example = re.search(r"could still have been (\d+)", out)[1]
    assert example in strategy.candidates(history[:1], "mastermind")
