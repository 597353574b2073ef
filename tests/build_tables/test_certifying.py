"""`--certificate`: what it proves, what it refuses, and that its bytes depend on nothing else."""

import json
import os

import pytest
from proofs import tight_certificate

import strategy
from build_tables import NoStrategyFound, Recipe, Settings, build, builder
from build_tables.cli import main
from build_tables.methods import proving
from strategy import GAMES, Rules, StrategyError
from strategy.certified import shipped_path
from strategy.errors import LimitError, SolverError
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import OBJECTIVES
from strategy.proofs.certificate import Certificate, read
from strategy.solver.engine import Engine
from strategy.solver.kernels.constants import COUNTING, MEMO
from strategy.solver.searcher import MIN_MEMO
from strategy.tables import storage

MINI = GAMES["mastermind-mini"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bounds(path="proof"):
    verdict = strategy.check(path)
    assert verdict.ok
    return verdict.least_rounds, verdict.least_total, verdict.within


@pytest.mark.parametrize("objective", ["worst-case", "average"])
def test_the_shipped_certificates_of_mastermind_are_written_again(objective, tmp_path):
    line = f"--game mastermind --objective {objective} --certificate proof --memory 1k --jobs 2"
    assert main(line.split()) == 0
    with open(shipped_path(GAMES["mastermind"], objective), "rb") as file:
        assert (tmp_path / "proof").read_bytes() == file.read()


def test_no_shortcut_of_the_search_changes_a_proof():
    rules = Rules.of(3, "01234567")
    build(rules, Recipe(), certificate="proof")
    written, engine = read("proof"), Engine(rules, bytearray(2**20), shortcuts=COUNTING | MEMO)
    assert proving.with_proofs(Certificate(*written[:6]), engine) == written
    assert len({claim.parent for claim in written.total_proof}) > 5


@pytest.mark.parametrize("feedback", FEEDBACKS)
@pytest.mark.parametrize(
    ("objective", "opening", "consistent"),
    [("worst-case", None, False), ("average", "00", False), ("worst-case", "21", True)],
)
def test_a_build_proves_what_the_unpruned_solver_finds(feedback, objective, opening, consistent):
    wider = {"guess_repeats": True, "guess_leading_zero": True}
    rules = Rules.of(2, "01234", leading_zero=False, feedback=feedback, **wider)
    recipe = Recipe(objective=objective, first_guess=opening, consistent=consistent)
    table = build(rules, recipe, certificate="proof")
    true = tight_certificate(rules, opening, consistent, objective != "average")
    verdict = strategy.check("proof", table=table)
    assert verdict.ok and verdict.attained_by == table
    assert verdict[:6] == (*true[:3], true.within, *true[4:6])


@pytest.mark.parametrize(
    ("line", "code", "proven"),
    [
        ("--game mastermind --max-rounds 4", 1, (5, None, None)),
        ("--game mastermind-mini --max-rounds 1", 1, (2, None, None)),
        ("--game mastermind-mini --max-rounds 9", 0, (4, 72, 4)),
        (f"--game mastermind-mini --objective average --max-rounds {2**62}", 0, (None, 72, 2**62)),
        ("--length 1 --symbols a", 0, (1, 1, 1)),
        ("--length 7 --symbols ab --repeats", 0, None),
    ],
)
def test_what_is_proven(line, code, proven, capsys):
    assert main([*line.split(), "--certificate", "proof", "--json"]) == code
    out, err = capsys.readouterr()
    built = json.loads(out)
    assert bounds() == (proven or (built["worst_case"], built["total"], built["worst_case"]))
    assert "strategy check proof" in err


def test_a_build_that_is_cut_short_proves_its_own_bound():
    rules, notes = GAMES["mastermind"], []
    hurried = Settings(time_limit=0, notify=notes.append)
    claims = build(rules, Recipe(), None, hurried, "proof").claims
    assert not claims.optimal and bounds() == (None, claims.lower_bound, None)
    storage.write(strategy.load(rules), "table")
    assert build(rules, Recipe(), "table", hurried, "proof").claims.optimal
    assert bounds() == (None, claims.lower_bound, None)
    with pytest.raises(NoStrategyFound):
        build(rules, Recipe(max_rounds=4), None, hurried, "none")
    assert not os.path.exists("none") and "no certificate" in notes[-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *(
            (f"--objective {name}" + " --within 3" * (name == "wins"), "cannot prove")
            for name in OBJECTIVES
            if name not in ("worst-case", "average")
        ),
        ("--method beam", "proves nothing"),
        ("--method entropy", "proves nothing"),
        ("--records", "fixed set"),
        ("--length 6", "past the limit"),
        ("-o proof", "name another file"),
        ("--certificate table", "is a table"),
        ("--words words --certificate words", "would overwrite"),
        ("--certificate missing/proof", "cannot write"),
        ("--certificate .", "it is a folder"),
        ("--certificate=", "is empty"),
    ],
)
def test_refused_before_the_search(line, cause, capsys, monkeypatch, tmp_path):
    storage.write(strategy.load(MINI), "table")
    (tmp_path / "words").write_text("cat\nbat\n")
    monkeypatch.setattr(builder, "search_table", lambda *_: pytest.fail("it searched"))
    assert main(["--certificate", "proof", *line.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1) and cause in err and not os.path.exists("proof")


def test_the_library_refuses_what_is_no_path():
    with pytest.raises(StrategyError, match="the certificate must be the path of a file"):
        build(MINI, Recipe(), certificate=True)


@pytest.mark.parametrize("false", [{"least_rounds": 5}, {"least_total": 73}])
def test_a_false_statement_gets_no_proof(false):
    with pytest.raises(SolverError):
        proving.with_proofs(Certificate(MINI, **false), Engine(MINI, bytearray(MIN_MEMO)))


def test_a_proof_that_grows_too_long_is_given_up_and_the_table_stays(monkeypatch):
    monkeypatch.setattr(proving, "MAX_MEMBERS", 1000)
    with pytest.raises(LimitError, match="too long"):
        build(GAMES["mastermind"], Recipe(), "table", certificate="proof")
    assert storage.read("table").claims.optimal and not os.path.exists("proof")
