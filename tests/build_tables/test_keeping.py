"""What becomes of a table that is already in the target file."""

import json

import pytest

from build_tables import Recipe, Settings, build
from build_tables.cli import main
from strategy import GAMES, Rules
from strategy.game.objectives import Figures
from strategy.tables import storage

MASTERMIND = GAMES["mastermind"]
EXACT, WIDE, NARROW = Recipe(), Recipe("beam", width=16), Recipe("beam", width=1)


@pytest.fixture
def target(tmp_path):
    return tmp_path / "table"


def rebuilt(target, recipe, rules=MASTERMIND, **settings):
    """Return what a build returns, and its notes."""
    notes = []
    table = build(rules, recipe, target, Settings(notify=notes.append, **settings))
    return table, "\n".join(notes)


def test_a_narrow_beam_leaves_a_wide_one_until_it_is_told_to_replace_it(capsys, cli):
    def beam(options):
        assert main(f"--game mastermind --method beam --json {options}".split()) == 0
        out, err = capsys.readouterr()
        stored = cli("verify --json --table", json.loads(out)["path"]).json["total"]
        return (stored, json.loads(out)["total"], json.loads(out)["kept"]), err

    assert beam("--width 16") == ((5626, 5626, False), "")
    result, note = beam("--width 1")
    assert result == (5626, 5626, True)
    assert all(fact in note for fact in ("5,626", "5,714", "--replace"))
    result, note = beam("--width 1 --replace")
    assert result == (5714, 5714, False)
    assert "held a better table (beam, total 5,626" in note


@pytest.mark.parametrize(
    ("old", "new", "seconds"),
    [
        (EXACT, EXACT, 0),
        (WIDE, Recipe("beam"), 0),
        (Recipe("minimax"), Recipe("minimax"), 0),
        (EXACT, Recipe("minimax"), None),
        (EXACT, WIDE, None),  # the same figures, without the proof
        (EXACT, Recipe("beam", max_rounds=6, width=1), None),
        (Recipe(objective="average"), Recipe("beam", "average", width=1), None),
    ],
)
def test_a_better_table_stays(target, old, new, seconds):
    good = build(MASTERMIND, old, target)
    table, notes = rebuilt(target, new, time_limit=seconds)
    assert table == good == storage.read(target)
    assert "stays" in notes


def test_a_better_table_in_other_symbols_stays(target):
    good, letters = build(MASTERMIND, WIDE, target), Rules.of(4, "abcdef", repeats=True)
    assert rebuilt(target, NARROW, letters)[0] == good.renamed(letters)
    assert storage.read(target) == good


@pytest.mark.parametrize(("old", "new"), [(NARROW, WIDE), (WIDE, EXACT), (EXACT, EXACT)])
def test_a_table_that_is_no_better_is_replaced_without_a_word(target, old, new):
    build(MASTERMIND, old, target)
    assert (rebuilt(target, new)[1], storage.read(target).recipe) == ("", new)


@pytest.mark.parametrize(
    ("rules", "recipe"),
    [
        (MASTERMIND, Recipe("minimax", first_guess="1111")),
        (MASTERMIND, Recipe("minimax", consistent=True)),
        (MASTERMIND, Recipe(objective="average")),
        (GAMES["mastermind-mini"], EXACT),
    ],
)
def test_the_answer_to_another_question_is_replaced_with_a_note(target, rules, recipe):
    build(MASTERMIND, EXACT, target)
    table, notes = rebuilt(target, recipe, rules)
    assert (storage.read(target), table.recipe) == (table, recipe)
    assert notes.startswith(f"Replaced {target}, which held")


def test_a_table_that_only_claims_to_be_better_is_replaced(target):
    table = build(MASTERMIND, NARROW)
    storage.write(table._replace(claims=table.claims._replace(figures=Figures((1296,)))), target)
    assert rebuilt(target, NARROW)[0] == storage.read(target) == table


def test_an_unreadable_file_is_replaced_with_a_note(target):
    target.write_bytes(b"something else")
    table, notes = rebuilt(target, NARROW)
    assert (storage.read(target), "no table that this release can read" in notes) == (table, True)
