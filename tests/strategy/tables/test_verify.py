"""Replaying tables, in the library and through `strategy verify`."""

import pytest
from trees import ROOT, SHIPPED, plain_table, shipped

from strategy import GAMES, Rules, Score
from strategy.game.objectives import Figures
from strategy.tables import storage
from strategy.tables.stored import Claims, Recipe, StoredTable
from strategy.tables.tree import Tree
from strategy.tables.verify import MAX_PROBLEMS, verify

RULES = Rules.of(2, "AB", repeats=True)
OPENING = ("AB", 1, Score(0, 0), True)
BA = ("BA", 2, Score(0, 2), True)
AA = ("AA", 2, Score(1, 0), True)
BB = ("BB", 3, Score(0, 0), True)
SOUND = StoredTable(
    RULES, Tree.of([OPENING, BA, AA, BB], RULES.scorer), Recipe(), Claims(Figures((1, 2, 1)))
)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_every_shipped_table_replays(path):
    table = shipped(path)
    assert verify(table)[:2] == (table.claims.figures, [])
    assert table.claims.figures.secrets == table.rules.secrets


def test_the_replay_gives_the_published_figures_of_a_fixed_rule():
    verdict = verify(plain_table(GAMES["bulls-and-cows"]))
    assert verdict.ok and verdict.figures.by_round == (1, 13, 108, 596, 1668, 1768, 752, 129, 5)


@pytest.mark.parametrize(
    ("nodes", "problem"),
    [
        ([AA, BB], "after AB 0A2B: there is no guess, so secret BA is missing"),
        ([BA], "after AB 1A0B: there is no guess, so secret AA and 1 more are missing"),
        ([BA, AA, BB, ("BB", 2, Score(0, 0), True)], "after AB 0A0B: the branch is impossible"),
        ([BA, BA, AA, BB], "two branches follow one score of AB"),
        ([BA, AA, ("BA", 3, Score(0, 0), True)], "ends in BA, a secret that belongs to another"),
        ([BA, AA, ("BC", 3, Score(0, 0), True)], "the guess BC has 'C'"),
        ([BA, AA, ("BB", 4, Score(0, 0), True)], "round 3 is stored as round 4"),
        ([BA, ("AA", 2, Score(1, 0), False), BB], "AA is wrongly marked as unable to win"),
    ],
)
def test_a_broken_tree_is_caught(nodes, problem):
    assert (
        problem in verify(SOUND._replace(tree=Tree.of([OPENING, *nodes], RULES.scorer))).problems[0]
    )


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"claims": Claims(Figures((1, 3)))}, "claims [1, 3] secrets by round"),
        ({"claims": Claims(Figures((1, 2, 1)), lower_bound=9)}, "lower bound of 9"),
        ({"recipe": Recipe(first_guess="AA")}, "claims to open with AA"),
        ({"recipe": Recipe(max_rounds=2)}, "secret BB takes 3 rounds, more than 2: AB, AA, BB"),
    ],
)
def test_a_false_claim_is_caught(change, problem):
    assert verify(SOUND).ok
    [found] = verify(SOUND._replace(**change)).problems
    assert problem in found


def test_a_false_claim_of_consistency_is_caught():
    table = plain_table(GAMES["baseball"], seed=1)._replace(recipe=Recipe(consistent=True))
    assert verify(table).problems == ["the table claims to guess only candidates, but does not"]


def test_many_problems_are_counted_and_not_listed():
    table = plain_table(GAMES["baseball"])
    problems = verify(table._replace(tree=table.tree._replace(wins=bytes(504)))).problems
    assert len(problems) == MAX_PROBLEMS + 1 and problems[-1] == "and 484 more problems"


def test_bulls_and_cows_meets_seven_rounds_and_not_six(cli):
    met = cli("verify", "--max-rounds", "7", "--json")
    figures = met.json
    assert met.code == 0 and figures["ok"] is True and sum(figures["by_round"]) == 5_040
    assert (figures["secrets"], figures["total"], figures["worst_case"]) == (5_040, 26_274, 7)
    broken = cli("verify", "--max-rounds", "6")
    secret = broken.out.split("FAILED: secret ")[1][:4]
    assert broken.code == 1 and len(cli("solve", secret, "--json").json["rounds"]) == 7


def test_the_report_draws_the_rounds_and_measures_the_gap(cli):
    report = cli("verify", "--game", "mastermind", "--method", "minimax")
    rows = [line.split() for line in report.out.splitlines() if line.startswith("    ")]
    assert [row[1] for row in rows] == ["1", "6", "62", "533", "694"]
    assert [len(row[2]) for row in rows] == [1, 1, 5, 37, 48]
    assert "175 (3.11%) above" in report.out and "176 (3.13%) above" in report.out


def test_a_false_claim_of_optimality_is_caught_by_a_better_table(cli, tmp_path):
    table = plain_table(GAMES["mastermind-mini"])
    boast = table._replace(recipe=Recipe(), claims=table.claims._replace(optimal=True))
    storage.write(boast, tmp_path / "boast")
    report = cli("verify", tmp_path / "boast")
    assert report.code == 1 and "claims to be optimal, but the exact table (total 72" in report.out
    storage.write(boast._replace(recipe=Recipe(consistent=True)), tmp_path / "boast")
    assert cli("verify", tmp_path / "boast").code == 0


def test_any_damage_to_a_table_file_is_one_line_and_exit_code_2(cli, tmp_path):
    content, path = storage.encode(plain_table(GAMES["mastermind-mini"])), tmp_path / "table"
    for at in [*range(30), *range(30, len(content), 17)]:
        flipped = content[:at] + bytes([content[at] ^ 4]) + content[at + 1 :]
        for damaged in (content[:at], flipped):
            path.write_bytes(damaged)
            report = cli("verify", path)
            assert (report.code, report.out, report.err.count("\n")) == (2, "", 1)
            assert str(path) in report.err


def test_a_damaged_table_nearby_does_not_stop_a_check(cli, tmp_path, user_data):
    user_data.mkdir()
    (user_data / "2-of-2-repeats.exact.msgpack").write_bytes(b"junk")
    storage.write(SOUND, tmp_path / "table")
    report = cli("verify", tmp_path / "table", "--json")
    assert report.code == 0 and report.json["best_total"] is None


@pytest.mark.parametrize(
    ("argv", "reason"),
    [
        (["--max-rounds", "0"], "whole number from 1"),
        (["table", "--method", "minimax"], "give a FILE, or pick a table"),
        (["table", "--game", "baseball"], "but the options name baseball"),
        (["absent"], "cannot read absent"),
        (["."], "cannot read ."),
    ],
)
def test_bad_options_are_explained(cli, tmp_path, monkeypatch, argv, reason):
    monkeypatch.chdir(tmp_path)
    storage.write(SOUND, "table")
    report = cli("verify", *argv)
    assert report.code == 2 and reason in report.err


def test_a_certificate_is_sent_on_to_check(cli):
    report = cli("verify", ROOT / "data" / "certificates" / "mastermind.certificate")
    assert report.code == 2 and "`strategy check`" in report.err
