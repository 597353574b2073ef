"""The command line of `lookup`, `solve`, `score` and `review`."""

import os
import re
import subprocess
import sys

import pytest

import strategy
from strategy.cli.console import guarded
from strategy.cli.main import COMMANDS
from strategy.tables import storage

PROGRAM = [sys.executable, "-m", "strategy"]


def spawn(line, *flags, **environment):
    command = [sys.executable, *flags, *PROGRAM[1:], *line.split()]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, env=os.environ | environment
    )


@pytest.mark.parametrize(
    "history", ["", "1234 1A2B", "9876 +1-2 --json", "1234 3A0B 4890 0A0B", "1234 0 1234 4A0B"]
)
def test_the_tree_and_small_positions_need_nothing_heavy(history):
    lines = spawn(f"lookup {history}", "-X", "importtime").stderr.decode().splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "strategy.advice" in imported
    assert not imported & {"numpy", "numba", "networkx", "dataclasses", "shutil"}
    assert ("argparse" in imported) == ("-" in history.replace("+1-2", ""))


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_examples(cli, command):
    outcome = cli(f"{command} --help")
    assert outcome.code == 0
    assert f"  strategy {command}" in outcome.out.partition("examples:")[2]


def test_the_rules_in_brief_name_every_option_that_games_explains(cli):
    brief, full = (
        cli(f"{command} --help").out.partition("\nrules")[2].partition("\n\n")[0]
        for command in ("lookup", "games")
    )
    explained = set(re.findall(r"^  (--[\w-]+)", full, re.M))
    assert set(re.findall(r"--[\w-]+", brief)) == explained | {"--help"}
    assert brief.count("\n") < len(explained) / 2


def test_version(cli):
    assert cli("--version").out == f"strategy {strategy.__version__}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lokup", "did you mean `strategy lookup`"),
        ("1234 1A2B", "strategy lookup 1234 1A2B"),
        ("lookup --frobnicate", "--frobnicate"),
        ("lookup --game chess", "mastermind"),
        ("lookup --top 0", "whole number from 1"),
        ("lookup --time-limit -1", "0 seconds or more"),
        ("lookup --time-limit nan", "0 seconds or more"),
        ("lookup --length 2 --method beam", "build-tables"),
        ("lookup --table nowhere", "cannot read nowhere"),
        ("solve 1122", "repeats a symbol"),
        ("solve 0123 --game no-leading-zero", "starts with 0"),
        ("solve 1234 --seed 1", "random-consistent"),
        ("score 123 1234", "differ in length"),
        ("score 1234 1237 --game mastermind", "not one of 123456"),
        ("review", "no game to review"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(cli, line, cause):
    outcome = cli(line)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "lookup 1234 --json -2+1",
        "--json lookup 1234 -2+1",
        "lookup --json -- 1234 -2+1",
        "lookup 1234 -> --game bulls-and-cows -2+1 --json",
    ],
)
def test_options_go_anywhere(cli, line):
    assert cli(line).json["candidates"] == 216


def test_even_a_bug_is_one_line(monkeypatch, capsys):
    monkeypatch.delenv("STRATEGY_DEBUG")
    assert guarded("strategy", lambda _: 1 // 0, []) == 2
    assert capsys.readouterr().err.startswith("strategy: internal error: ZeroDivisionError")


def test_symbols_may_start_with_a_dash(cli):
    assert cli("score --symbols -+*/ -+*/ -*+/").out == "2A2B\n"


def test_lookup_says_all_that_is_known(cli):
    out = cli("lookup 1234 2A2B").out
    for fact in ("bulls-and-cows", "1234 2A2B", "total 15", "2.500", "proven optimal", "4231"):
        assert fact in out


def test_quiet_prints_bare_codes(cli):
    assert cli("lookup 1234 1A2B -q").out == strategy.lookup("1234 1A2B").guess + "\n"
    assert len(cli("lookup 1234 1A2B -q --candidates").out.split()) == 216
    assert cli("lookup 1234 0 1234 4A0B -q")[:2] == (1, "")


def test_top_lists_guesses_with_their_cost(cli):
    ranking = cli("lookup 1234 2A2B --top 3").out.partition("worst case\n")[2].splitlines()
    assert len(ranking) == 3
    assert ranking[0].split()[1:3] == ["2.500", "15"]


def test_other_symbols_play_from_the_same_table(cli):
    advice = cli("lookup --symbols RGBYOP --repeats --json").json
    assert (advice["source"], advice["total"]) == ("table", 5626)
    assert set(advice["guess"]) <= set("RGBYOP")


def test_a_given_table_brings_its_rules(cli, tmp_path):
    storage.write(strategy.load("baseball"), tmp_path / "mine")
    assert cli("lookup --json --table", tmp_path / "mine").json["candidates"] == 504
    assert cli("lookup --game mastermind --table", tmp_path / "mine").code == 2


def test_a_game_without_a_table_gets_advice_and_if_unproven_the_command_for_one(cli):
    outcome = cli("lookup --length 2 --symbols 12345 --json --time-limit 600")
    assert (outcome.json["total"], outcome.json["optimal"]) == (60, True)
    assert outcome.err == ""
    for command in ("lookup", "assist", "solve 123"):
        hurried = cli(f"{command} --length 3 --symbols 12345678 --time-limit 0")
        assert "build-tables --length 3 --symbols 12345678" in hurried.err
    assert cli("lookup -q --length 3 --symbols 12345678 --time-limit 0").err == ""


def test_first_consistent_takes_nine_rounds_where_the_table_takes_seven_at_most(cli):
    solve = "solve 5931 --game no-leading-zero --json"
    rounds = cli(f"{solve} --method first-consistent").json["rounds"]
    guesses = " ".join(each["guess"] for each in rounds)
    assert guesses == "1023 2145 3256 4361 4530 4602 5731 5831 5931"
    assert rounds[-1] == {"guess": "5931", "score": "4A0B", "candidates": 1}
    assert len(cli(solve).json["rounds"]) <= 7


def test_random_consistent_follows_its_seed_and_guesses_candidates(cli):
    games = [cli(f"solve 5931 --json --method random-consistent --seed {n}").json for n in "112"]
    assert games[0] == games[1] != games[2]
    rounds = games[0]["rounds"]
    for at, later in enumerate(rounds):
        scores = [str(strategy.score(each["guess"], later["guess"])) for each in rounds[:at]]
        assert scores == [each["score"] for each in rounds[:at]]


def test_solve_prints_a_line_a_round(cli):
    rounds = strategy.load().solve("5931")
    lines = cli("solve 5931").out.splitlines()[1:]
    assert [line.split()[1:3] for line in lines] == [[r.guess, str(r.score)] for r in rounds]


def test_best_play_gives_nothing_away(cli):
    game = [f"{each.guess} {each.score}" for each in strategy.load().solve("5931")]
    review = cli("review --json", *game).json
    assert (review["rounds_lost"], review["solved"]) == (0, True)
    assert "nothing was given away" in cli("review", *game).out


def test_a_repeated_guess_gives_away_one_whole_round(cli):
    opening, repeat = cli("review 9876 2A2B 9876 2A2B --json").json["rounds"]
    assert (opening["candidates_before"], opening["candidates_after"]) == (5040, 6)
    assert (opening["rounds_lost"], opening["best_guess"]) == (0, "9876")
    assert (repeat["rounds_lost"], repeat["proven"]) == (1, True)


def test_review_of_a_contradiction(cli):
    outcome = cli("review 1234 0A0B 1234 4A0B --json")
    assert (outcome.code, outcome.json["suspect_rounds"]) == (1, [1, 2])


def test_a_locale_that_is_not_utf8():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = spawn("lookup --symbols абвг --length 3 абв 1б2к", **ascii_only)
    assert done.returncode == 0
    assert b"1A2B" in done.stdout


def test_a_pipe_that_is_left_open_does_not_hang_lookup():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*PROGRAM, "lookup", "-q"], **pipes) as process:
        assert process.wait(60) == 0
        assert process.stdout.read().decode().strip() == strategy.lookup().guess
