"""What becomes of a file that is already there, for every command that writes one."""

import json
import os
import stat
from pathlib import Path

import pytest
from trees import plain_table

import strategy
from build_tables import Recipe, Settings, build, builder, recipes
from build_tables.cli import main
from strategy import GAMES, Rules, StrategyError
from strategy.game.objectives import Figures
from strategy.tables import catalog, schema, storage

MASTERMIND, MINI = GAMES["mastermind"], GAMES["mastermind-mini"]
EXACT, WIDE, NARROW = Recipe(), Recipe("beam", width=8), Recipe("beam", width=1)
BUILD = "build --game mastermind-mini"
IMPORT = "import tree.csv --game mastermind-mini"
EXPORT, PAGE = "export --format json --game mastermind-mini", "page --game mastermind-mini"
CERTIFY = f"{BUILD} -o {os.devnull} --certificate"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    Path("words").write_text("bat\ncat\ntab\n")
    Path("more").write_text("act\n")
    assert cli("export --format paths --game mastermind-mini -o tree.csv").code == 0


@pytest.fixture
def run(cli, capsys):
    """Run either program, and return the exit code and both outputs."""

    def either(line):
        program, *words = line.split()
        return (main(words), *capsys.readouterr()) if program == "build" else cli(line)

    return either


@pytest.fixture
def refused(run, monkeypatch):
    """Check that a command ends with one line, before any search, and changes no file."""

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def check(line, cause):
        before = files()
        with monkeypatch.context() as patch:
            patch.setattr(builder, "search_table", lambda *_: pytest.fail("it searched"))
            code, out, err = run(line)
        assert (code, out, err.count("\n"), files()) == (2, "", 1, before) and cause in err

    return check


def rebuilt(recipe, rules=MASTERMIND, **settings):
    """Return what a build onto the file `table` returns, and its notes."""
    notes = []
    table = build(rules, recipe, "table", Settings(notify=notes.append, **settings))
    return table, "\n".join(notes)


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("build --words words -o", "words"),
        ("build --words words --certificate", "words"),
        ("build --words words --guess-words more -o", "more"),
        (f"{BUILD} --objective race --opponent table -o", "table"),
        (f"{IMPORT} -o", "tree.csv"),
        ("import tree.csv --words words -o", "words"),
        ("export --format json --table table -o", "table"),
        ("page --table table -o", "table"),
        ("page --words words --guess-words more -o", "more"),
    ],
)
def test_an_input_is_never_written_over(refused, line, source, link):
    storage.write(plain_table(MINI), "table")
    if link:
        link(source, "alias")
    name = "alias" if link else f"../{Path.cwd().name}/./{source}"
    refused(f"{line} {name} --replace", "would overwrite the input")


@pytest.mark.parametrize("line", ["export --format json", "page", "build --objective race"])
def test_a_table_that_a_command_finds_by_itself_is_an_input(run, refused, line):
    path = json.loads(run("build --length 2 --symbols abc --json")[1])["path"]
    refused(f"{line} --length 2 --symbols xyz --replace -o {path}", "would overwrite the input")


def test_the_library_does_not_write_over_the_opponent():
    build(MINI, EXACT, "table")
    with pytest.raises(StrategyError, match="would overwrite the input"):
        rebuilt(Recipe(objective="race", opponent=Path("table")), MINI, replace=True)


@pytest.mark.parametrize("names", ["new --certificate ./new", "new --certificate link"])
def test_the_table_and_its_certificate_never_share_a_file(refused, names):
    os.symlink("new", "link")
    refused(f"{BUILD} --replace -o {names}", "the table goes to")


@pytest.fixture
def held(run, monkeypatch):
    """Put something into the file `old`: text, a newer table, or what a command writes."""

    def put(what):
        if what == "text":
            Path("old").write_text("my notes\n")
        elif what == "newer":
            with monkeypatch.context() as patch:
                patch.setattr(schema, "table_fields", lambda _: {"version": 99})
                storage.write(None, "old")
        else:
            assert run(f"{what} old")[0] in (0, 1)

    return put


@pytest.mark.parametrize(
    ("old", "line", "cause"),
    [
        *(("text", line, "another kind") for line in (f"{BUILD} -o", f"{IMPORT} -o", CERTIFY)),
        *(("newer", f"{line} -o", "this release") for line in (BUILD, IMPORT)),
        *(("newer", line, "is a table") for line in (f"{EXPORT} -o", CERTIFY)),
        *((CERTIFY, f"{line} -o", "is a certificate") for line in (BUILD, IMPORT, EXPORT, PAGE)),
        *((f"{BUILD} -o", line, "is a table") for line in (f"{EXPORT} -o", f"{PAGE} -o", CERTIFY)),
        (f"{BUILD} -o", f"{BUILD} --method minimax -o", "a better table"),
        (f"{BUILD} -o", f"{BUILD} --method beam -o", "a better table"),
        (f"{BUILD} -o", f"{IMPORT} -o", "a better table"),
        ("build --game baseball -o", f"{BUILD} -o", "another game"),
        ("build --game baseball -o", f"{IMPORT} -o", "another game"),
        (f"{BUILD} --feedback marks -o", f"{BUILD} -o", "another game"),
        (f"{BUILD} --objective average -o", f"{BUILD} -o", "another objective"),
        (f"{BUILD} --consistent -o", f"{IMPORT} -o", "conditions"),
        (f"{BUILD} --max-rounds 5 -o", f"{BUILD} -o", "conditions"),
        (f"{BUILD} --first-guess 012 -o", f"{BUILD} --first-guess 123 -o", "conditions"),
        (
            f"{BUILD} --objective wins --within 2 -o",
            f"{BUILD} --objective wins --within 3 -o",
            "another objective",
        ),
        ("build --game baseball --certificate", CERTIFY, "another game"),
        (f"{BUILD} --objective average --certificate", CERTIFY, "another objective"),
        (CERTIFY, f"{BUILD} --objective average --certificate", "another objective"),
        (CERTIFY, f"{BUILD} --consistent --certificate", "conditions"),
        (f"{BUILD} --max-rounds 2 --certificate", CERTIFY, "conditions"),
    ],
)
def test_a_loss_is_refused_until_it_is_allowed(run, refused, held, old, line, cause):
    held(old)
    os.chmod("old", 0o640)
    refused(f"{line} old", cause)
    assert run(f"{line} old --replace")[0] == run(f"{line} fresh")[0] == 0
    assert Path("old").read_bytes() == Path("fresh").read_bytes()
    assert stat.S_IMODE(os.stat("old").st_mode) == 0o640


@pytest.mark.parametrize(
    "line",
    [
        *(f"{line} -o" for line in (BUILD, IMPORT, EXPORT, PAGE)),
        f"{BUILD} --method beam --objective average --prove-at-least 99 -o",
        f"{BUILD} --method entropy -o",
        "build --length 2 --symbols abc --objective race -o",
        CERTIFY,
        f"{BUILD} --objective average --max-rounds 5 --certificate",
        f"{BUILD} --max-rounds 2 --certificate",
    ],
)
def test_a_command_may_be_run_again_and_onto_an_empty_file(run, line):
    Path("file").touch()
    first = run(f"{line} file")[0], Path("file").read_bytes()
    assert (run(f"{line} file")[0], Path("file").read_bytes()) == first
    assert first[0] == ("--max-rounds 2" in line) and first[1]


def test_a_set_is_checked_whole_before_its_first_search(refused, monkeypatch):
    monkeypatch.setattr(recipes, "STANDARD", [(MINI, EXACT), (MINI, NARROW)])
    Path(catalog.file_name(MINI, NARROW)).write_text("my notes")
    refused("build --out .", "another kind")


def test_a_damaged_table_is_built_again():
    table = build(MINI, EXACT, "table")
    Path("table").write_bytes(Path("table").read_bytes()[:-9])
    assert rebuilt(EXACT, MINI)[0] == storage.read("table") == table


def test_a_table_that_only_claims_to_be_better_is_replaced():
    table = build(MASTERMIND, NARROW)
    boast = table.claims._replace(figures=Figures((1296,)), optimal=True)
    storage.write(table._replace(recipe=EXACT, claims=boast), "table")
    assert rebuilt(NARROW)[0] == storage.read("table") == table


def test_a_file_that_appears_during_the_search_is_not_lost(monkeypatch):
    search = builder.search_table
    monkeypatch.setattr(
        builder, "search_table", lambda *args: Path("table").write_text("mine") and search(*args)
    )
    with pytest.raises(StrategyError, match="--replace"):
        rebuilt(EXACT, MINI)
    assert Path("table").read_text() == "mine"


def test_a_narrow_beam_leaves_a_wide_one_until_it_is_told_to_replace_it(run):
    def beam(options):
        code, out, err = run(f"build --game mastermind --method beam --json -o table {options}")
        assert (code, storage.read("table").claims.figures.total) == (0, json.loads(out)["total"])
        return json.loads(out)["total"], json.loads(out)["kept"], err

    assert beam("--width 16") == (5626, False, "")
    total, kept, note = beam("--width 1")
    assert (total, kept) == (5626, True)
    assert all(fact in note for fact in ("5,626", "5,714", "--replace"))
    assert beam("--width 1 --replace") == (5714, False, "")


@pytest.mark.parametrize(
    ("old", "new", "seconds"),
    [
        (EXACT, EXACT, 0),
        (WIDE, Recipe("beam"), 0),
        (Recipe("minimax"), Recipe("minimax"), 0),
        (WIDE, Recipe("minimax"), None),
    ],
)
def test_a_table_that_turns_out_better_stays(old, new, seconds):
    good = build(MASTERMIND, old, "table")
    table, notes = rebuilt(new, time_limit=seconds)
    assert table == good == storage.read("table")
    assert "stays" in notes


def test_an_import_that_is_worse_than_an_unproven_table_is_refused(run, refused):
    storage.write(plain_table(MASTERMIND), "poor")
    build(MASTERMIND, NARROW, "table")
    refused("import poor -o table", "a better table")
    assert run("import table -o poor").code == 0


@pytest.mark.parametrize(("old", "new"), [(NARROW, WIDE), (WIDE, EXACT), (EXACT, EXACT)])
def test_a_table_that_is_no_better_is_replaced_without_a_word(old, new):
    build(MASTERMIND, old, "table")
    assert (rebuilt(new)[1], storage.read("table").recipe) == ("", new)


@pytest.mark.parametrize("replace", [False, True])
def test_a_proven_bound_stays_when_a_better_tree_comes(replace):
    build(MASTERMIND, NARROW._replace(prove_at_least=5400, prove_worst_case=True), "table")
    table = rebuilt(WIDE, replace=replace)[0]
    assert table == storage.read("table") and table.recipe == WIDE
    assert table.claims[1:] == (False, True, 5400, False) and table.verify().ok


def test_a_better_bound_joins_a_tree_that_stays_in_its_own_symbols():
    good, letters = build(MASTERMIND, WIDE, "table"), Rules.of(4, "abcdef", repeats=True)
    table = rebuilt(NARROW._replace(prove_at_least=5400), letters)[0]
    joined = good._replace(claims=good.claims._replace(lower_bound=5400))
    assert (storage.read("table"), table) == (joined, joined.renamed(letters))


def test_a_bound_for_another_question_is_not_carried_over():
    build(MASTERMIND, NARROW._replace(consistent=True, prove_at_least=5600), "table")
    assert rebuilt(WIDE, replace=True)[0] == build(MASTERMIND, WIDE)


def test_a_finished_certificate_follows_one_cut_short_and_then_stays(run):
    for limit, least in (("--time-limit 0", None), ("", 4), ("--time-limit 0", 4)):
        code, _, err = run(f"{CERTIFY} proof {limit}")
        assert (code, strategy.check("proof").least_rounds) == (0, least)
    assert "stays" in err
