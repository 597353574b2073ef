"""`--shuffle`: one seed is one whole strategy, and the seeds together play the mix."""

import re
from collections import Counter

import pytest
from trees import renamings

import strategy
from build_tables import Recipe, Settings, build
from strategy import GAMES, NoSecretFits, Rules, StrategyError
from strategy.advice.lots import Lots
from strategy.advice.shuffling import any_renaming
from strategy.game.classes import secret_classes
from strategy.tables import catalog

EQUILIBRIUM = Recipe(objective="equilibrium")
WORDS = Rules.of_words(["cat", "cot", "cut", "bat", "bit", "but", "tab", "tub", "act", "oat"])
SMALL = [
    Rules.of(3, "012"),
    Rules.of(3, "012", repeats=True),
    Rules.of(3, "0123", leading_zero=False),
    Rules.of(4, "012", repeats=True, leading_zero=False),
    Rules.of(3, "012", repeats=True, feedback="marks"),
    WORDS,
]


def rounds(secret, game, seed, **more):
    """Play by one lookup after another, as separate calls would."""
    history, stated = [], strategy.lookup([], game, shuffle=seed, **more).worst_case
    while not history or history[-1][0] != secret:
        guess = strategy.lookup(history, game, shuffle=seed, **more).guess
        history.append((guess, strategy.score(guess, secret, game=game)))
    assert len(history) <= stated
    return len(history)


def store(rules, folder, recipe=EQUILIBRIUM, **settings):
    folder.mkdir(exist_ok=True)
    return build(rules, recipe, folder / catalog.file_name(rules, recipe), Settings(**settings))


@pytest.mark.parametrize("rules", SMALL, ids=str)
def test_every_renaming_is_drawn_about_as_often(rules):
    codes, every = list(rules.codes()), renamings(rules)
    draws = (any_renaming(rules, Lots(seed)) for seed in range(60 * len(every)))
    drawn = Counter(tuple(map(renaming, codes)) for renaming in draws)
    assert drawn.keys() == {tuple(map(image.get, codes)) for image in every}
    assert 30 < min(drawn.values()) <= max(drawn.values()) < 90


@pytest.mark.parametrize("rules", SMALL, ids=str)
def test_a_class_is_what_the_renamings_join(rules):
    classes, every = dict(zip(rules.codes(), secret_classes(rules), strict=True)), renamings(rules)
    for code, number in classes.items():
        assert {image[code] for image in every} == {c for c in classes if classes[c] == number}


def test_a_seed_means_the_same_everywhere():
    assert (
        Lots(7).below(2**64) == 0x5778A96C918588AB  # the end of the SHA-256 of "7 0"
    )
    assert [strategy.lookup(shuffle=seed).guess for seed in (0, 7, -1)] == ["7698", "5174", "2560"]


@pytest.mark.parametrize(
    ("game", "more", "total"),
    [
        ("mastermind-mini", {}, 72),
        (Rules.of(2, "abcd", repeats=True), {}, 45),  # It has no table.
        ("mastermind-mini", {"consistent": True}, 72),
    ],
    ids=str,
)
def test_without_a_mix_each_seed_is_as_good_as_the_default(game, more, total):
    codes = strategy.candidates([], game)
    games = [tuple(rounds(code, game, seed, **more) for code in codes) for seed in range(4)]
    assert set(map(sum, games)) == {total} and len(set(games)) > 2


def test_no_secret_is_worse_than_the_value_over_many_seeds(user_data):
    table = store(WORDS, user_data)
    for secret in WORDS.codes():
        average = sum(len(table.solve(secret, shuffle=seed)) for seed in range(300)) / 300
        assert average < 70 / 29 + 0.12
    assert all(rounds("tub", WORDS, n) == len(table.solve("tub", shuffle=n)) for n in range(20))


def test_dropped_words_stay_out_of_shuffled_advice(user_data):
    store(WORDS, user_data)
    for seed in range(5):
        advice = strategy.lookup([], WORDS, shuffle=seed, without=["cat", "tub"])
        assert (advice.candidates, advice.shuffle) == (8, seed)


def test_a_mix_serves_only_those_who_ask():
    assert strategy.load("mastermind").mix is None and strategy.lookup([], "mastermind").optimal
    mixed = {
        tree.root.figures().total for tree in strategy.load("mastermind", None, "equilibrium").trees
    }
    assert {strategy.lookup([], "mastermind", shuffle=seed).total for seed in range(20)} <= mixed


def test_a_hasty_mix_does_not_worsen_the_shuffle(user_data):
    assert store(GAMES["three-digits"], user_data, time_limit=0).claims.figures.total > 3576
    assert strategy.lookup([], "three-digits", shuffle=1).total == 3576


def test_all_that_advice_says_is_in_the_players_names():
    history = "123 1A0B 145 0A1B"
    advice = strategy.lookup(history, "three-digits", shuffle=5, top=3, why=True)
    plain = strategy.lookup(history, "three-digits", top=3)
    assert (advice.history, advice.remaining()) == (plain.history, plain.remaining())
    parts = strategy.split(advice.guess, history, "three-digits")
    assert advice.parts == {score: len(part) for score, part in parts.items()}
    for choice, usual in zip(advice.alternatives, plain.alternatives, strict=True):
        assert (choice.total, choice.could_win) == (usual.total, choice.guess in plain.remaining())
    with pytest.raises(NoSecretFits, match="123 3A0B, 124 0A0B"):
        strategy.lookup("123 3A0B 124 0A0B", "three-digits", shuffle=5)


@pytest.mark.parametrize("seed", ["7", 1.5, True, 10**5000], ids=type)
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(StrategyError, match="a seed must"):
        strategy.lookup(shuffle=seed)


def test_the_commands_agree(cli):
    options = "--game mastermind --shuffle 0"
    played = cli(f"solve 6152 {options} --json").json
    history = [word for each in played["rounds"] for word in (each["guess"], each["score"])]
    assert played["shuffle"] == cli(f"lookup {options} --json").json["shuffle"] == 0
    for at in range(0, len(history), 2):
        assert cli(f"lookup {options}", *history[:at]).out.startswith(f"Guess {history[at]}\n")
    assert "a tree of the mix" in cli(f"lookup {options}", *history[:2]).out
    out = cli(f"assist {options}", stdin="\n".join(history[1::2])).out
    assert re.findall(r"Round \d: guess (\d+)", out) == history[::2]


@pytest.mark.parametrize("option", ["--shuffle", "--objective equilibrium"])
def test_assist_picks_a_seed_and_tells_it(cli, option):
    runs = [cli(f"assist {option} --game mastermind", stdin="0A1B").out for _ in range(2)]
    first, rest = runs[0].split("\n", 1)
    assert first not in runs[1]
    seed = re.search(r"--shuffle (\d+)", first)[1]
    assert cli(f"assist --game mastermind --shuffle {seed}", stdin="0A1B").out == rest


def test_a_shuffle_that_changes_nothing_says_so(cli):
    assert "--objective equilibrium" in cli("lookup --game primel --shuffle 1").err
