"""Whole builds, against published figures and the slow solver."""

import math
from functools import cache
from itertools import count
from random import Random

import pytest
from oracle import NO_WAY, greedy_paths, least_cost

from build_tables import Settings, build, recipes
from build_tables.builder import search_table
from build_tables.methods import searches
from build_tables.scheduling import driver, units
from build_tables.scheduling.checkpoint import Checkpoint
from strategy.errors import NegativeAnswer
from strategy.files import shipped_folder
from strategy.game.games import GAMES
from strategy.game.rules import Rules
from strategy.solver.engine import Engine
from strategy.solver.goals import Goal
from strategy.tables import catalog, loading, storage
from strategy.tables.stored import GREEDY_METHODS, Recipe

MASTERMIND, BULLS = GAMES["mastermind"], GAMES["bulls-and-cows"]
AVERAGE = Recipe(objective="average")
WORDS = Rules.of_words(
    ["bat", "cat", "hat", "mat", "pat", "bit", "hit", "pit", "tap", "tip", "aha"]
)


def pegs(length, colours):
    return Rules.of(length, "0123456789"[:colours], repeats=True)


def distinct(length, colours):
    return Rules.of(length, "0123456789"[:colours])


def series(game, length, first, totals):
    return [(game(length, colours), total) for colours, total in enumerate(totals, first)]


@cache
def figures(rules, recipe):
    return build(rules, recipe).claims.figures


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        *series(distinct, 2, 2, [3, 13, 30, 60, 103, 161, 238, 332, 451]),  # Chen and Lin 2004
        *series(pegs, 2, 3, [21, 45, 81, 132, 198, 284, 388, 517]),  # Chen and Lin 2004
        *series(pegs, 3, 3, [73, 206, 451, 854]),  # Goddard 2004
        *series(pegs, 4, 2, [44, 246, 905, 2463, 5625, 11228, 20471]),
        *series(distinct, 4, 6, [1446, 3639, 7817, 14914, 26274]),
        (distinct(3, 4), 72),
        (distinct(3, 10), 3575),
    ],
    ids=str,
)
def test_least_totals_are_the_published_ones(rules, total):
    table = build(rules, AVERAGE)
    assert (table.claims.figures.total, table.claims.optimal) == (total, True)


@pytest.mark.parametrize("colours", range(2, 11))
def test_least_worst_cases_of_two_places(colours):
    assert figures(pegs(2, colours), Recipe()).worst_case == colours // 2 + 2
    assert figures(distinct(2, colours), Recipe()).worst_case == math.ceil(colours / 2) + 1


@pytest.mark.parametrize(
    ("rules", "recipe", "total", "worst_case"),
    [
        (MASTERMIND, Recipe(), 5626, 5),
        (MASTERMIND, AVERAGE._replace(max_rounds=5), 5626, 5),
        (MASTERMIND, AVERAGE._replace(consistent=True), 5660, 6),
        (MASTERMIND, Recipe("expected-size"), 5696, 6),
        (MASTERMIND, Recipe("most-parts"), 5668, 6),
        (pegs(4, 8), Recipe(), 20473, 6),
    ],
    ids=str,
)
def test_published_totals_under_conditions(rules, recipe, total, worst_case):
    assert (figures(rules, recipe).total, figures(rules, recipe).worst_case) == (total, worst_case)


@pytest.mark.parametrize(
    ("game", "recipe", "by_round"),
    [
        ("mastermind", Recipe("minimax"), (1, 6, 62, 533, 694)),
        ("bulls-and-cows", Recipe("minimax"), (1, 3, 44, 515, 2124, 2151, 202)),
        ("bulls-and-cows", Recipe("expected-size"), (1, 4, 59, 574, 2430, 1885, 87)),
        ("bulls-and-cows", Recipe("first-consistent"), (1, 13, 108, 596, 1668, 1768, 752, 129, 5)),
        ("no-leading-zero", Recipe("first-consistent"), (1, 13, 108, 581, 1604, 1571, 576, 78, 4)),
        (
            "super-mastermind",
            Recipe("minimax", first_guess="11223"),
            (1, 9, 98, 1258, 11373, 18638, 1391),
        ),
    ],
    ids=str,
)
def test_fixed_rules_give_the_published_rounds(game, recipe, by_round):
    assert figures(GAMES[game], recipe).by_round == by_round


def test_mastermind_can_leave_as_few_as_539_to_round_five():
    assert figures(MASTERMIND, Recipe(objective="last-round")).by_round[4:] == (539,)


@pytest.mark.parametrize(
    ("rules", "rounds"), [(MASTERMIND, 4), (BULLS, 6), (pegs(4, 7), 5)], ids=str
)
@pytest.mark.parametrize("objective", ["worst-case", "average"])
def test_too_few_rounds_are_refuted(rules, rounds, objective):
    with pytest.raises(NegativeAnswer, match="no such strategy exists"):
        build(rules, Recipe(objective=objective, max_rounds=rounds))


RATINGS = {
    "minimax": max,
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("method", RATINGS)
@pytest.mark.parametrize(
    "rules", [pegs(5, 3), Rules.of(3, "0123456", leading_zero=False), pegs(3, 7), WORDS], ids=str
)
def test_greedy_trees_follow_their_rule_to_the_letter(rules, method, consistent):
    table = build(rules, Recipe(method, consistent=consistent))
    for secret, path in greedy_paths(rules, RATINGS[method], consistent).items():
        assert [played.guess for played in table.solve(secret)] == path


@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize(
    "rules",
    [pegs(1, 1), pegs(1, 5), pegs(3, 3), Rules.of(2, "01234", leading_zero=False), WORDS],
    ids=str,
)
def test_each_objective_and_opening_against_the_slow_solver(rules, consistent):
    codes = list(rules.codes())
    for opening in (None, codes[0], codes[-1]):

        def least(rounds, measure="total", opening=opening):
            return least_cost(rules, codes, rounds, measure, consistent, opening)

        recipe = Recipe(first_guess=opening, consistent=consistent)
        rounds = next(rounds for rounds in range(1, 9) if least(rounds) < NO_WAY)
        assert (figures(rules, recipe).worst_case, figures(rules, recipe).total) == (
            rounds,
            least(rounds),
        )
        assert figures(rules, recipe._replace(objective="average")).total == least(8)
        last = figures(rules, recipe._replace(objective="last-round"))
        assert last.by_round[rounds - 1 :] == (least(rounds, "last"),)


def test_a_claim_names_its_conditions():
    table = build(MASTERMIND, Recipe(first_guess="1111", consistent=True))
    assert "among trees opening 1111, guessing only candidates" in table.proof
    assert not table.lookup([]).optimal


@pytest.mark.parametrize("rules", [MASTERMIND, GAMES["three-digits"], WORDS], ids=str)
@pytest.mark.parametrize("objective", ["worst-case", "average"])
def test_a_beam_is_unproven_and_never_worse_than_greedy(rules, objective):
    def cost(found):
        return (found.total,) if objective == "average" else (found.worst_case, found.total)

    table = build(rules, Recipe("beam", objective, width=1))
    assert not table.claims.optimal
    assert cost(table.claims.figures) <= min(
        cost(figures(rules, Recipe(method))) for method in GREEDY_METHODS
    )


def test_a_beam_with_time_widens_and_its_width_gives_the_same_table_again():
    rules = pegs(4, 5)
    table = build(rules, Recipe("beam", "average"), None, Settings(time_limit=600))
    assert table.recipe.width > 100
    assert table.claims.figures.total == 2463
    assert build(rules, table.recipe) == table


@pytest.mark.parametrize("method", ["exact", "beam", "minimax"])
@pytest.mark.parametrize("opening", [None, "9876"])
def test_with_no_time_a_build_still_gives_a_whole_unproven_tree(method, opening):
    table = build(BULLS, Recipe(method, first_guess=opening), None, Settings(time_limit=0))
    assert table.verify().ok
    assert (table.claims.optimal, table.claims.cut_short) == (False, True)


@pytest.mark.parametrize("units_allowed", [25, 60, 200])
def test_a_search_cut_short_claims_only_true_bounds(monkeypatch, units_allowed):
    ticks = count()

    def out_of_time(self):
        return (Goal(), ()) in self._frontiers and next(ticks) > units_allowed

    monkeypatch.setattr(driver.Driver, "_slice", lambda *_: 0)
    monkeypatch.setattr(driver.Driver, "out_of_time", property(out_of_time))
    claims = build(pegs(4, 5), AVERAGE, None, Settings(time_limit=600)).claims
    assert not claims.optimal
    assert 625 < claims.lower_bound <= 2463 <= claims.figures.total


@pytest.mark.parametrize("seconds", [0, 0.0003])
@pytest.mark.parametrize(
    ("rules", "recipe"),
    [
        (pegs(4, 4), Recipe()),
        (pegs(4, 4), Recipe(objective="last-round")),
        (distinct(4, 6), AVERAGE._replace(consistent=True)),
        (Rules.of(3, "012345", leading_zero=False), Recipe(first_guess="102")),
        (pegs(4, 5), Recipe("beam", width=2)),
        (MASTERMIND, Recipe("entropy")),
    ],
    ids=str,
)
def test_splitting_the_work_to_crumbs_gives_the_same_table(monkeypatch, rules, recipe, seconds):
    whole = build(rules, recipe)
    monkeypatch.setattr(driver.Driver, "_slice", lambda *_: seconds)
    monkeypatch.setattr(units, "GREEDY_PAIRS", 5000)
    assert build(rules, recipe) == whole


class ShufflingPool:
    """Many workers on two machines, whose reports come back in any order."""

    size = 7

    def __init__(self, rules, seed):
        self.free = {"one": 4, "other": 3}
        self.engines = {machine: Engine(rules, bytearray(2**16)) for machine in self.free}
        self.random, self.ended = Random(seed), []

    def idle(self):
        return dict(self.free)

    def submit(self, unit, machine):
        self.free[machine] -= 1
        self.ended.append((machine, unit, units.run_unit(self.engines[machine], unit)))

    def collect(self, seconds):
        machine, unit, report = self.ended.pop(self.random.randrange(len(self.ended)))
        self.free[machine] += 1
        return [(unit, report)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "recipe", [Recipe(), AVERAGE, Recipe(objective="last-round"), Recipe("beam", width=2)], ids=str
)
def test_reports_in_any_order_give_the_same_table(monkeypatch, recipe, seed):
    rules = [pegs(4, 4), distinct(3, 7), pegs(3, 6), distinct(4, 6)][seed]
    whole, checkpoint = build(rules, recipe), Checkpoint(None, rules, recipe, False, print)
    monkeypatch.setattr(driver.Driver, "_slice", lambda *_: 0.0002 * (seed % 2))
    monkeypatch.setattr(searches, "_WIDTH_FROM", {0: 4})
    assert search_table(rules, recipe, ShufflingPool(rules, seed), checkpoint, None) == whole


def test_a_tiny_memory_gives_the_same_table():
    rules = pegs(4, 7)
    assert build(rules, AVERAGE, None, Settings(memory=4096)) == build(rules, AVERAGE)


@pytest.mark.parametrize(("rules", "recipe"), recipes.STANDARD, ids=str)
def test_the_standard_tables_are_what_the_builder_makes(rules, recipe):
    with open(f"{shipped_folder()}/{catalog.file_name(rules, recipe)}", "rb") as file:
        assert storage.encode(build(rules, recipe, None, Settings(jobs=2))) == file.read()


def test_every_shipped_table_has_its_recipe():
    wanted = {catalog.file_name(*each): each for each in recipes.STANDARD + recipes.RECORDS}
    shipped = {path.rpartition("/")[2]: storage.read(path) for path in catalog.paths()}
    assert {name: (table.rules, table.recipe) for name, table in shipped.items()} == wanted


@pytest.mark.parametrize(
    ("rules", "recipe"), [each for each in recipes.RECORDS if not each[1].first_guess], ids=str
)
def test_lookup_finds_each_record_by_its_rules(rules, recipe):
    table = loading.best_table(rules, recipe.method, recipe.objective)
    assert (table.recipe, table.claims.optimal) == (recipe, recipe.method == "exact")


def test_lookup_plays_the_better_opening_of_super_mastermind():
    table = loading.best_table(GAMES["super-mastermind"], "beam", "average")
    assert (table.recipe.first_guess, table.claims.figures.total) == ("11234", 178_292)
    assert (table.rules, table.recipe) in recipes.RECORDS and not table.claims.optimal
