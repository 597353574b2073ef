"""Weights through every command and the library, judged by known totals and by plain replays."""

import json
from pathlib import Path

import pytest

import strategy
from build_tables import Recipe, build
from build_tables.cli import main as build_tables
from strategy import Rules
from strategy.tables import storage

ILL = {"bill": 50, "dill": 1, "fill": 30, "hill": 20, "kill": 40, "mill": 5, "pill": 8, "film": 60}
GAME = "--words ill --weights ill --feedback marks"
RULES = Rules.of_words(ILL, feedback="marks")


def save(name, weights):
    Path(name).write_text("".join(f"{code} {weight}\n" for code, weight in weights.items()))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("ill", ILL)
    save("two", {"catch": 100_000, "batch": 1})


@pytest.fixture
def built(capsys):
    def run(line):
        build_tables([*line.split(), "--json", "--jobs", "1"])
        return json.loads(capsys.readouterr().out)

    return run


def rounds_of(path):
    table = strategy.load(path)
    return {secret: len(table.solve(secret)) for secret in table.rules.codes()}


def test_the_common_word_is_guessed_and_listed_first(cli):
    plain, advice = cli("lookup --words two"), cli("lookup --words two --weights two --json").json
    assert "Guess batch" in plain.out and "add it as --weights" in plain.err
    assert (advice["guess"], advice["total"], advice["weighted_total"]) == ("catch", 3, 100_002)
    assert advice["remaining"] == ["catch", "batch"] and advice["rules"]["weights"]
    assert advice["chances"] == {"catch": 100_000 / 100_001, "batch": 1 / 100_001}
    assert "catch >99.9%   batch  <0.1%" in cli("lookup --words two --weights two").out


@pytest.mark.parametrize(
    ("options", "weights", "total"),
    [
        (
            "--length 2 --symbols 1234 --repeats",
            {code: sum(map(int, code)) for code in Rules.of(2, "1234", True).codes()},
            214,
        ),
        (
            "--length 3 --symbols 1234 --repeats",
            {code: 5 if "1" in code else 1 for code in Rules.of(3, "1234", True).codes()},
            644,
        ),
        ("--words ill --feedback marks", ILL, 476),
        ("--words ill --feedback marks", {word: 3 * each for word, each in ILL.items()}, 1428),
        ("--words ill --feedback marks", {word: each / 100 for word, each in ILL.items()}, 4.76),
    ],
)
def test_every_command_reports_the_known_weighted_total(cli, built, options, weights, total):
    save("weights", weights)
    game = f"{options} --weights weights"
    searched = cli(f"lookup {game} --top 2 --json").json
    report = built(f"{game} --objective average")
    stored, verdict = cli(f"lookup {game} --json").json, cli(f"verify {game} --json").json
    [listed] = cli(f"tables {game} --json").json["tables"]
    for each in (searched, searched["alternatives"][0], report, stored, verdict, listed):
        assert each["weighted_total"] == total
        assert each["weighted_average"] == pytest.approx(total / sum(weights.values()))
    assert (searched["source"], stored["source"], verdict["ok"]) == ("search", "table", True)
    rounds = rounds_of(report["path"])
    assert sum(rounds.values()) == report["total"] == verdict["total"] == stored["total"]
    assert sum(weights[code] * rounds[code] for code in rounds) == pytest.approx(total)
    for command in ("lookup", "verify", "tables"):
        assert f"{total:,}" in cli(f"{command} {game}").out
    assert not cli(f"tables {options} --json").json["tables"]


def test_equal_weights_are_the_plain_game(cli, built):
    save("equal", {"012": 3})
    game = "--game mastermind-mini"
    plain, advice = (cli(f"lookup {game} --json {more}").json for more in ("", "--weights equal"))
    assert (advice["source"], advice["guess"]) == ("table", plain["guess"])
    assert (advice["weighted_total"], advice["weighted_average"]) == (216, plain["average"])
    assert plain["weighted_total"] is None
    assert built(f"{game} --weights equal -o table --certificate proof")["weighted_total"] == 216
    assert storage.read("table").tree == strategy.load("mastermind-mini").tree
    assert cli("check proof").code == 0


def test_chances_go_by_weight(cli):
    advice = cli(f"lookup {GAME} --rounds-left 1 --why --json").json
    assert (advice["guess"], advice["wins"], advice["win_chance"]) == ("film", 1, 60 / 214)
    assert advice["part_chances"]["gggg"] == 60 / 214
    assert advice["part_chances"][".gg."] == 119 / 214 and advice["parts"][".gg."] == 5
    shown = cli(f"lookup {GAME} --rounds-left 1 --why --top 2").out
    assert "28.0% by weight" in shown and "55.6%" in shown and "28.0% in time" in shown
    assert "film 28.0%, bill 23.4%" in cli(f"assist {GAME}").out


def test_candidates_without_weight_count_alike(cli):
    save("zeros", {"film": 1, "bill": 0})
    game = "--words ill --weights zeros --feedback marks film .gg."
    advice = cli(f"lookup {game} --json --why --rounds-left 2").json
    assert (advice["weighted_total"], advice["weighted_average"]) == (0, advice["average"])
    assert advice["chances"]["bill"] == 0.2 and advice["win_chance"] == advice["wins"] / 5
    assert cli(f"review {game} bill gggg").code == cli(f"lookup {game} --why").code == 0


def test_a_review_counts_losses_by_weight(cli):
    review = cli("review --words two --weights two batch 4A0B catch 5A0B --json").json
    assert review["rounds_lost"] == 99_999 / 100_001
    assert review["rounds"][0]["played"]["weighted_total"] == 200_001
    weights = {"catch": 0.75, "batch": 0.25}
    [grade] = strategy.review("batch 4A0B", Rules.of_words(weights), weights=weights)
    assert (grade.lost, grade.rounds_lost, grade.best.guess) == (0.5, 0.5, "catch")


def test_play_draws_its_secret_by_weight(cli):
    games = [cli(f"play --words two --weights two --seed {seed}").out for seed in range(12)]
    assert all("The secret was catch" in game for game in games)


@pytest.mark.parametrize("form", ["json", "paths", "contest"])
def test_an_export_keeps_the_weights_or_takes_them_again(cli, built, form):
    save("weights", {"12": 2.5, "21": 1, "33": 4})
    game = "--length 2 --symbols 123 --repeats --weights weights"
    total = built(f"{game} -o table")["weighted_total"]
    assert cli(f"export --table table --format {form} -o tree").code == 0
    assert cli(f"import tree -o again {game * (form != 'json')}").code == 0
    assert cli("verify again --json").json["weighted_total"] == total


@pytest.mark.parametrize("source", ["plain", "tree"])
def test_an_unweighted_tree_takes_weights_but_no_proof(cli, built, source):
    built("--words ill --feedback marks -o plain")
    cli("export --table plain --format json -o tree")
    total = sum(ILL[word] * rounds for word, rounds in rounds_of("plain").items())
    assert cli(f"import {source} --weights ill -o weighed --json").json["weighted_total"] == total
    assert not storage.read("weighed").claims.optimal
    assert "other weights" in cli("lookup --table plain --weights ill").err


def test_an_opponent_has_a_secret_of_the_same_weights(built):
    built("--words ill --feedback marks --method first-consistent -o rival")
    for opponent in ("--opponent rival", ""):
        built(f"{GAME} -o best")
        report = built(f"{GAME} --objective race {opponent} -o race --replace")
        ours, theirs = rounds_of("race"), rounds_of("rival" if opponent else "best")
        halves = sum(
            ILL[a] * ILL[b] * ((ours[a] < theirs[b]) + (ours[a] <= theirs[b]))
            for a in ILL
            for b in ILL
        )
        assert report["win_rate"] == pytest.approx(halves / 2 / 214**2)


def test_what_weights_rule_out_is_refused_before_the_search(cli, built):
    save("heavy", {"catch": 10**9, "batch": 1})
    heavy = "--words heavy --weights heavy --objective"
    assert "at most 100,000" in built(f"{heavy} race")["error"]
    assert "at most 100,000" in built(f"{heavy} wins --within 1")["error"]
    assert "with weights" in built(f"{GAME} --certificate proof")["error"]
    assert "with weights" in cli(f"check {GAME}").err
    assert "only a smaller game takes weights" in cli("lookup --length 10 --weights ill").err
    apart = "--words two --weights heavy"
    assert "overwrite the input" in built(f"{apart} -o heavy --replace")["error"]
    assert "overwrite the input" in cli(f"page {apart} -o heavy --replace").err


def test_a_suggested_command_carries_the_weights(cli):
    assert "--feedback marks --weights ill" in cli(f"verify {GAME}").err


def test_the_library_takes_a_mapping_or_a_path(user_data):
    for weights in (ILL, "ill", Path("ill")):
        advice = strategy.lookup(game=RULES, weights=weights)
        assert (advice.weighted_total, advice.chances()["film"]) == (476, 60 / 214)
        assert strategy.candidates(game=RULES, weights=weights)[:2] == ["film", "bill"]
    table = build(RULES, Recipe(objective="average"), "table", weights=ILL)
    assert (table.weighted_total, table.weighted_average) == (476, 476 / 214)
    assert strategy.load("table", weights="ill") == table
    assert table.verify().weighted_total == 476
    with pytest.raises(strategy.StrategyError, match="other weights"):
        strategy.lookup(game=table, weights={"bill": 2, "dill": 1})
