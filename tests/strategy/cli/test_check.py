"""`strategy check` and `strategy.check`, and the shipped certificates."""

import os
import pty
import re
import sys

import pytest
from proofs import changed, tight_certificate
from trees import ROOT, plain_table

import strategy
from strategy import GAMES, Rules, StrategyError
from strategy.certified import shipped, shipped_path
from strategy.cli.commands import check as command
from strategy.proofs.certificate import encode
from strategy.tables import storage

MINI = GAMES["mastermind-mini"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mini").write_bytes(encode(tight_certificate(MINI)))
    storage.write(plain_table(GAMES["baseball"]), "table")


def bounds(verdict):
    return [verdict[key] for key in ("ok", "least_rounds", "least_total", "within", "attained")]


def test_mastermind_needs_5_rounds_and_5626_within_them(cli):
    [(line, shown)] = re.findall(
        r"\$ strategy (.*)\n([^`]*)", (ROOT / "docs/certificates.md").read_text(encoding="utf-8")
    )
    assert cli(line)[:2] == (0, shown) and "5 rounds has a total below 5,626" in shown


def test_mastermind_needs_5625_with_no_limit_in_any_symbols(cli):
    verdict = cli("check --json --symbols RGBYOP --repeats --objective average").json
    assert bounds(verdict) == [True, None, 5625, None, True]
    assert (verdict["rules"]["symbols"], verdict["problem"]) == ("RGBYOP", None)


def test_bulls_and_cows_needs_7_rounds(cli, tmp_path):
    whole = shipped(GAMES["bulls-and-cows"])
    rounds_alone = whole._replace(least_total=None, within=None, total_proof=())
    (tmp_path / "proof").write_bytes(encode(rounds_alone))
    assert bounds(cli("check proof --json").json) == [True, 7, None, None, True]


def test_five_digits_need_7_rounds_and_the_shipped_table_takes_no_more(cli):
    assert bounds(cli("check --length 5 --json").json) == [True, 7, None, None, True]


def test_what_is_shipped_for_bulls_and_cows():
    rules = GAMES["bulls-and-cows"]
    assert shipped(rules)[:6] == (rules, None, False, 7, 26274, 7)
    assert shipped(rules, "average")[:6] == (rules, None, False, None, 26274, None)
    assert os.path.getsize(shipped_path(rules)) <= 2_000_000


def test_a_proof_that_fails_is_a_no(cli, tmp_path):
    sound = tight_certificate(MINI)
    forged = changed(sound, "total_proof", 0, bound=sound.least_total + 1)
    (tmp_path / "forged").write_bytes(encode(forged))
    code, out, _ = cli("check forged")
    assert code == 1 and "FAILED: the proof of the least total" in out and "Proven" not in out
    outcome = cli("check forged --json")
    assert outcome.code == 1 and not outcome.json["ok"] and not outcome.json["attained"]
    assert not strategy.check("forged").ok


def test_only_a_sound_table_that_meets_the_conditions_attains(cli, tmp_path):
    best = strategy.load(MINI)
    assert strategy.check("mini").attained_by.solve("012") == best.solve("012")
    poor = plain_table(MINI, seed=1)
    assert poor.claims.figures.total > best.claims.figures.total
    for table in (poor, poor._replace(claims=best.claims)):
        storage.write(table, "poor")
        code, out, _ = cli("check mini --table poor")
        assert code == 0 and "poor does not attain" in out
    assert best.tree.root.guess != "321"  # By symmetry, it opens as well.
    (tmp_path / "opening").write_bytes(encode(tight_certificate(MINI, "321", True)))
    out = cli("check opening --symbols abcd --length 3").out
    assert "opening dcb, guessing only candidates" in out and "No table at hand attains" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check --game baseball", "build-tables --game baseball --certificate FILE"),
        ("check --table table", "no certificate is shipped for baseball"),
        ("check --length 6", "past the limit"),
        ("check --objective last-round", "invalid choice"),
        ("check mini --objective average", "give a FILE, or"),
        ("check mini --game mastermind", "but the options name"),
        ("check mini --feedback marks", "but the options name"),
        ("check mini --table table", "the table is for baseball"),
    ],
)
def test_refused(cli, line, cause):
    code, out, err = cli(line)
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err


def test_the_library_refuses_alike():
    for call in (
        {"game": "no-such-game"},
        {"game": 3},
        {"game": Rules.of(2, "ab")},
        {"objective": "last-round"},
        {"game": "mini", "objective": "average"},
        {"game": "mini", "table": "table"},
    ):
        with pytest.raises(StrategyError):
            strategy.check(**call)


def test_progress(cli, monkeypatch):
    steps, proofs = [], tight_certificate(MINI)[-2:]
    assert strategy.check("mini", progress=lambda *step: steps.append(step)).ok
    assert steps == [
        (name, done + 1, len(claims))
        for name, claims in zip(("rounds", "total"), proofs, strict=True)
        for done in range(len(claims))
    ]
    assert cli("check mini").err == ""
    monkeypatch.setattr(command, "_LOG_SECONDS", -1)
    assert cli("check mini").err.count(" claims\n") == len(steps)
    ours, theirs = pty.openpty()
    with open(ours, "rb", 0) as screen, open(theirs, "w") as terminal:
        monkeypatch.setattr(sys, "stderr", terminal)
        assert strategy.cli.main.main(["check", "mini"]) == 0
        assert b"least rounds" in screen.read(10_000)


def test_verify_points_to_check(cli):
    out = cli("verify --game mastermind --objective average").out
    assert "strategy check --game mastermind --objective average\n" in out
    assert "--certificate" in cli("verify --game baseball").out
    assert "check" not in cli("verify table").out
