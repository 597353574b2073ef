"""The equilibrium: known values, and both sides of others judged without the solver."""

import json
import random
from fractions import Fraction

import pytest
from oracle import NO_WAY, least_cost
from trees import average_rounds

from build_tables import NoStrategyFound, Recipe, Settings, build, cli, resources
from build_tables.methods import matrix_game
from build_tables.scheduling.driver import Driver
from strategy import GAMES, Rules, StrategyError
from strategy.tables import storage

EQUILIBRIUM = Recipe(objective="equilibrium")
WORDS = Rules.of_words(["cat", "cot", "cut", "bat", "bit", "but", "tab", "tub", "act", "oat"])
ILLS = ["bill", "dill", "fill", "hill", "kill", "mill", "film", "milk"]
PRIMES = Rules.of_words(random.Random(1).sample(GAMES["primel"].words, 24))


def pegs(length, colours, **more):
    return Rules.of(length, "0123456"[:colours], repeats=True, **more)


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (pegs(2, 3), "29/12"),
        (pegs(2, 4), "45/16"),
        (pegs(3, 4), "219/68"),
        (WORDS, "70/29"),
        (Rules.of(2, "01234"), "3/1"),  # One class: the least total, 60, over 20 secrets.
        (Rules.of_words(["one"]), "1/1"),
    ],
    ids=str,
)
def test_known_values(rules, value):
    table = build(rules, EQUILIBRIUM)
    assert (table.value, table.claims.optimal) == (value, True)
    assert table.value_low == table.value_high == float(Fraction(value))


@pytest.mark.parametrize(
    ("rules", "conditions"),
    [
        (pegs(2, 4, leading_zero=False), {}),
        (pegs(3, 3, feedback="marks"), {}),
        (pegs(3, 3, feedback="marks")._replace(hard_mode=True), {}),
        (pegs(2, 3, feedback="matches"), {}),
        (Rules.of(2, "0123", leading_zero=False, guess_repeats=True, guess_leading_zero=True), {}),
        (pegs(3, 3), {"consistent": True}),
        (pegs(2, 4), {"max_rounds": 4}),
        (WORDS, {"max_rounds": 3}),
        (WORDS, {"first_guess": "bit"}),
        (Rules.of_words(ILLS, feedback="marks", guess_words=["khmd"]), {}),
        (Rules.of_words(ILLS, feedback="marks", guess_words=["khmd"])._replace(hard_mode=True), {}),
    ],
    ids=str,
)
def test_neither_side_can_do_better(rules, conditions):
    table = build(rules, EQUILIBRIUM._replace(**conditions))
    value, weighted = Fraction(table.value), rules.with_weights(table.mix.weights)
    assert max(average_rounds(table).values()) == value
    rounds = conditions.pop("max_rounds", NO_WAY)
    least = least_cost(weighted, list(rules.codes()), rounds, **conditions)
    assert Fraction(least, weighted.total_weight) == value


def test_a_round_limit_that_no_tree_meets_is_refuted():
    with pytest.raises(NoStrategyFound) as refusal:
        build(pegs(2, 4), EQUILIBRIUM._replace(max_rounds=3))
    assert refusal.value.proven


@pytest.mark.parametrize(
    ("rules", "change", "cause"),
    [
        (WORDS.with_weights(range(10)), {}, "give one or the other"),
        (pegs(2, 3), {"first_guess": "01"}, "renames its trees"),
        (pegs(2, 3), {"method": "entropy"}, "fixed rule"),
        (pegs(2, 3), {"method": "beam", "prove_up_to": 5}, "mixes many"),
        (pegs(2, 3), {"certificate": "proof"}, "cannot prove the objective"),
    ],
)
def test_refused(rules, change, cause, tmp_path):
    certificate = change.pop("certificate", None) and tmp_path / "proof"
    with pytest.raises(StrategyError, match=cause):
        build(rules, EQUILIBRIUM._replace(**change), certificate=certificate)


def test_a_beam_gives_true_bounds():
    table = build(pegs(3, 4), EQUILIBRIUM._replace(method="beam", width=1))
    assert table.value_low < 219 / 68 <= table.value_high and table.value is None
    assert not table.claims.optimal and "the value is between" in table.proof


def test_numbers_too_large_to_be_exact_leave_close_bounds(monkeypatch):
    monkeypatch.setattr(matrix_game, "_MOST_EXACT", 2)
    low, high = build(WORDS, EQUILIBRIUM).mix.bounds
    assert high - Fraction(1, 10**7) < low <= Fraction(70, 29) <= high


def test_workers_change_no_byte():
    tables = [build(PRIMES, EQUILIBRIUM, None, Settings(jobs=jobs)) for jobs in (1, 2)]
    assert storage.encode(tables[0]) == storage.encode(tables[1]) and tables[0].value


@pytest.mark.parametrize("units", [0, 6, 20])
def test_a_build_that_is_cut_short_stores_its_bounds_and_resumes(units, tmp_path, monkeypatch):
    rules, target, done, run_unit = pegs(3, 5), tmp_path / "table", [], resources.run_unit
    whole = build(rules, EQUILIBRIUM)
    monkeypatch.setattr(resources, "run_unit", lambda *unit: done.append(1) or run_unit(*unit))
    with monkeypatch.context() as patch:
        patch.setattr(Driver, "seconds_left", property(lambda _: 60.0 * (len(done) < units)))
        early = build(rules, EQUILIBRIUM, target, Settings(time_limit=60))
    assert early.claims.cut_short and early.value is None
    assert 1 < early.value_low < whole.value_low <= early.value_high
    notes = []
    assert build(rules, EQUILIBRIUM, target, Settings(notify=notes.append)) == whole
    assert storage.read(target) == whole and list(tmp_path.iterdir()) == [target]


def test_a_worse_mix_leaves_a_better_one_in_its_file(tmp_path):
    whole = build(pegs(3, 4), EQUILIBRIUM, tmp_path / "table")
    assert build(pegs(3, 4), EQUILIBRIUM, tmp_path / "table", Settings(time_limit=0)) == whole


def test_the_command_shows_the_bounds_closing(capsys):
    assert (
        cli.main(["--length", "3", "--colours", "4", "--objective", "equilibrium", "--json"]) == 0
    )
    out, err = capsys.readouterr()
    bounds = [(float(line.split()[-3]), float(line.split()[-1][:-1])) for line in err.splitlines()]
    gaps = [high - low for low, high in bounds]
    assert len(gaps) > 2 and gaps == sorted(gaps, reverse=True)
    assert all(low <= 219 / 68 <= high for low, high in bounds)
    assert json.loads(out)["value"] == "219/68"
