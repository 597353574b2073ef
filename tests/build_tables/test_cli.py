"""What `build-tables` prints, refuses and leaves behind."""

import json
import os
import pty
import shlex
from contextlib import suppress

import pytest
from processes import BUILD, SECONDS_OF_WORK, run_build, running

from build_tables import builder, recipes, resources
from build_tables.cli import main
from strategy.tables import storage
from strategy.tables.verify import Verdict


@pytest.fixture
def build(capsys):
    def run(line, *words):
        code = main([*line.split(), *map(str, words)])
        return code, *capsys.readouterr()

    return run


def test_json_has_the_fixed_keys(build):
    code, out, err = build("--game mastermind --method minimax --json")
    fixed = {key: json.loads(out)[key] for key in ("secrets", "total", "worst_case", "by_round")}
    assert (code, err, json.loads(out)["optimal"]) == (0, "", False)
    assert (json.loads(out)["found"], json.loads(out)["kept"]) == (True, False)
    assert fixed == {
        "secrets": 1296,
        "total": 5801,
        "worst_case": 5,
        "by_round": [1, 6, 62, 533, 694],
    }


def test_a_beam_ends_on_a_list_of_its_opening_alone(tmp_path):
    done = run_build(
        "--list", "word", "--method", "beam", "--first-guess", "word", "--out", tmp_path
    )
    assert done.returncode == 0 and "1 secret, total 1," in done.stdout


def test_a_timed_race_goes_on_against_the_opponent_that_it_built(build, tmp_path):
    race, path = (
        "--length 3 --symbols abcde --repeats --objective race --time-limit",
        tmp_path / "t",
    )
    assert build(f"{race} 0 -o", path)[0] == 0
    first = storage.read(path)
    assert build(f"{race} 600 -o", path)[0] == 0
    last = storage.read(path)
    assert first.claims.cut_short and last.claims.optimal and last.recipe == first.recipe


def test_ones_own_game_is_an_input(build, cli, user_data):
    assert cli("games add mine --list cat,cot,cut").code == 0
    before = (path := user_data / "games" / "mine.game").read_bytes()
    for option in ("-o", "--certificate"):
        code, _, err = build(f"--game Mine --replace {option}", path)
        assert (code, path.read_bytes()) == (2, before) and "would overwrite the input" in err


def test_lookup_finds_a_built_table_by_its_rules_under_any_names(build, cli):
    assert build("--length 3 --symbols abcde --repeats --objective average")[0] == 0
    advice = cli("lookup --json --length 3 --symbols VWXYZ --repeats").json
    assert (advice["source"], advice["total"], advice["optimal"]) == ("table", 451, True)


def test_the_next_command_works(build, cli, tmp_path):
    _, out, _ = build("--game baseball -o", tmp_path / "my table.msgpack")
    words = shlex.split(out.rpartition("Next: ")[2])
    assert cli("", *words[1:], "--json").json["candidates"] == 504


def test_with_no_game_it_builds_the_standard_set(build, tmp_path, monkeypatch):
    monkeypatch.setattr(recipes, "STANDARD", recipes.STANDARD[-2:])
    code, out, _ = build("--out", tmp_path / "new")
    assert sorted(os.listdir(tmp_path / "new")) == [
        "mastermind.exact.average.msgpack",
        "mastermind.minimax.msgpack",
    ]
    assert code == 0
    assert "total 5,625" in out
    assert "total 5,801" in out


def test_no_strategy_in_six_rounds_is_exit_code_one(build, user_data):
    code, out, err = build("--max-rounds 6 --jobs 1")
    assert (code, out, os.listdir(user_data)) == (1, "", [])
    assert "no such strategy exists" in err


@pytest.mark.parametrize("method", ["minimax", "beam"])
def test_only_a_complete_search_says_that_no_strategy_exists(build, method):
    code, _, err = build(f"--game mastermind --max-rounds 4 --method {method}")
    assert code == 3
    assert "the best tree found takes 5 rounds" in err


@pytest.mark.parametrize(
    ("options", "proven"),
    [("", True), ("--method beam", False), ("--method entropy", False), ("--time-limit 0", False)],
)
def test_a_no_prints_an_object_too(build, options, proven):
    code, out, err = build(f"--game mastermind --max-rounds 4 --json {options}")
    answer = json.loads(out)
    assert (code, answer["found"], answer["proven"]) == (1 if proven else 3, False, proven)
    assert (answer["conditions"], err) == (
        ["within 4 rounds"],
        f"build-tables: {answer['reason']}\n",
    )


@pytest.mark.parametrize(
    ("options", "works"),
    [
        ("--max-rounds", False),
        ("--method beam --width", False),
        ("--jobs", False),
        ("--length", False),
        ("--repeats --length", False),
        ("--first-guess", False),
        ("--time-limit", True),
        ("--memory", True),
    ],
)
@pytest.mark.parametrize("digits", [20, 400, 5000])
def test_a_huge_number_works_or_is_refused_in_a_line(build, options, works, digits):
    code, _, err = build(f"--game mastermind-mini {options}", "9" * digits)
    assert (code, len(err.splitlines())) == ((0, 0) if works else (2, 1))


def test_the_largest_round_limit_and_width_are_stored(build, cli):
    most = 2**63 - 1
    assert build(f"--symbols abcd --method beam --width {most} --max-rounds {most}")[0] == 0
    assert cli("verify --symbols abcd").code == 0


@pytest.mark.parametrize("option", ["-o", "--out", "--first-guess", "--scheduler"])
def test_an_empty_value_is_not_taken_for_none(build, option):
    assert build("", option, "")[:2] == (2, "")


@pytest.mark.parametrize(
    ("line", "opening"),
    [
        ("--symbols abcde --guess-repeats --first-guess AABB", "aabb"),
        ("--game no-leading-zero --guess-leading-zero --first-guess 0123", "0123"),
    ],
)
def test_any_legal_guess_may_open(build, line, opening):
    code, out, _ = build(f"{line} --method entropy --json")
    assert (code, storage.read(json.loads(out)["path"]).tree.root.guess) == (0, opening)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--length 20 --symbols 0123456789 --repeats", "--length 6 would work"),
        ("--length 7", "--method entropy, would work"),
        ("--length 11", "cannot fill 11 places"),
        ("--first-guess 1123", "repeats a symbol"),
        ("--guess-repeats --consistent --first-guess 1123", "--consistent rules it out"),
        ("--length 6 --guess-repeats", "1,000,000 guesses are past the limit"),
        ("--jobs 0", "--jobs"),
        ("--max-rounds 0", "--max-rounds"),
        ("--time-limit -1", "0 seconds or more"),
        ("--time-limit nan", "0 seconds or more"),
        ("--memory lots", "not a size"),
        ("--width 3", "--method beam"),
        ("--method minimax --objective average", "fixed rule"),
        ("--records --game mastermind", "fixed set"),
        ("-o a --out b", "not both"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(build, line, cause):
    code, out, err = build(line)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_a_build_that_outgrows_the_machine_is_refused(build, monkeypatch):
    monkeypatch.setattr(resources, "machine_bytes", lambda: 500 * 2**20)
    code, _, err = build("--game bulls-and-cows --jobs 8")
    assert code == 2
    assert "lower --jobs or --memory" in err


def test_a_tree_that_fails_its_check_is_not_written(build, monkeypatch, tmp_path):
    monkeypatch.setattr(builder, "verify", lambda table: Verdict(None, ["a secret is lost"]))
    code, _, err = build("--game mastermind-mini -o", tmp_path / "table")
    assert (code, (tmp_path / "table").exists()) == (2, False)
    assert "a secret is lost" in err


def test_on_a_terminal_it_shows_the_best_total_and_the_proven_bound():
    ours, theirs = pty.openpty()
    shown = b""
    with running(*BUILD, *SECONDS_OF_WORK, "--jobs", 2, stderr=theirs) as process:
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
        assert process.wait() == 0
    os.close(ours)
    assert b"complete search" in shown
    assert b"best total 20," in shown
    assert b", at least " in shown


def test_a_word_list_may_come_from_a_pipe(tmp_path):
    done = run_build("--words", "/dev/stdin", "-o", tmp_path / "table", input="bat\ncat\ntab\n")
    assert (done.returncode, done.stderr) == (0, "") and "Next: " in done.stdout
