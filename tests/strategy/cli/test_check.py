"""`strategy check` and `strategy.check`, and the shipped certificates."""

import hashlib
import os
import pty
import re
import sys

import pytest
from proofs import changed, tight_certificate
from trees import ROOT, plain_table

import strategy
from build_tables import Recipe, build
from strategy import GAMES, Rules, StrategyError
from strategy.certified import shipped, shipped_path
from strategy.cli.commands import check as command
from strategy.proofs.certificate import SetClaim, encode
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


def test_a_certificate_of_version_1_still_holds(cli):
    stored = ROOT / "tests" / "fixtures" / "version-1.certificate"  # Never write it again.
    assert bounds(cli("check --json", stored).json) == [True, 4, 72, 4, True]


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
    assert (
        "that opens with dcb and guesses only candidates" in out
        and "No table at hand attains" in out
    )


@pytest.fixture
def checked(cli, tmp_path):
    def run(certificate, *options):
        (tmp_path / "proof").write_bytes(encode(certificate))
        return cli("check proof", *options)

    return run


@pytest.mark.parametrize("limited", [False, True])
@pytest.mark.parametrize(
    ("opening", "consistent", "condition"),
    [
        (None, True, "that guesses only candidates"),
        ("012", False, "that opens with 012"),
        ("012", True, "that opens with 012 and guesses only candidates"),
    ],
)
def test_each_proven_sentence_has_its_conditions(checked, opening, consistent, condition, limited):
    out = checked(tight_certificate(MINI, opening, consistent, limited)).out
    rounds, total = re.findall("Proven: (.*)", out)
    assert rounds.startswith(f"every tree {condition} takes")
    assert total.startswith(f"no tree {'of at most 4 rounds ' * limited}{condition} has")


@pytest.mark.parametrize("hidden", "\u3164\u2800\ufe0f\u0301\u034f\uffa0\U000e0100")
def test_a_symbol_cannot_hide(checked, hidden):
    out = checked(tight_certificate(Rules.of(2, f"é12{hidden}"), f"1{hidden}")).out
    shown = f"<U+{ord(hidden):04X}>"
    assert f"2 of é12{shown}," in out and f"opens with 1{shown} " in out and hidden not in out
    assert "12 secrets, of 4 symbols" in out


def test_the_verdict_says_which_word_lists_it_is_about(checked):
    words = [f"{letter}at" for letter in "srpmhc"]
    proof = tight_certificate(Rules.of_words(words, guess_words=["chm"]))
    secrets, others = (
        hashlib.sha256(file).hexdigest() for file in (b"cat\nhat\nmat\npat\nrat\nsat\n", b"chm\n")
    )
    out, verdict = checked(proof).out, checked(proof, "--json").json
    assert f"Secrets: cat hat mat pat rat ... (SHA-256 of the list: {secrets})" in out
    assert f"Other guesses: chm (SHA-256 of the list: {others})" in out and "6 secrets" in out
    assert (verdict["words_sha256"], verdict["guess_words_sha256"]) == (secrets, others)


@pytest.mark.parametrize(("stated", "unstated"), [("rounds", "total"), ("total", "rounds")])
def test_claims_for_a_bound_that_is_not_stated_count_for_nothing(checked, stated, unstated):
    sound = tight_certificate(MINI)
    false = (SetClaim(0, 0, 0, None, ()),) * 1000
    padded = sound._replace(**{f"least_{unstated}": None, f"{unstated}_proof": false})
    claims, out = len(getattr(sound, f"{stated}_proof")), checked(padded).out
    assert f"the proof holds ({claims} claim" in out and out.count("Proven") == 1
    assert checked(padded, "--json").json["claims"] == strategy.check("proof").claims == claims


def test_a_round_limit_without_a_total_is_no_condition(checked):
    rounds_alone = tight_certificate(MINI)._replace(least_total=None, within=1)
    assert checked(rounds_alone, "--json").json["attained"]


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


def test_verify_sends_no_table_to_a_proof_of_other_conditions(cli):
    build(GAMES["mastermind"], Recipe(consistent=True), "consistent")
    out = cli("verify consistent").out
    assert "--certificate" in out and "check --game" not in out
