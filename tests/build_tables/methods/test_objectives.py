"""The objectives `wins` and `race`, from the search to the file."""

import json

import pytest
from oracle import best_win_rate, most_wins

import strategy
from build_tables import Recipe, Settings, build
from build_tables.cli import main
from strategy import GAMES, Rules
from strategy.errors import InputError, LimitError, TableError
from strategy.tables import catalog, storage

PEGS, MINI = Rules.of(3, "1234", repeats=True), GAMES["mastermind-mini"]
SMALL_GAMES = [MINI, Rules.of(2, "12345", repeats=True), Rules.of(3, "123", True, feedback="bulls")]


def wins(within, **more):
    return Recipe(objective="wins", within=within, **more)


@pytest.mark.parametrize(("rules", "most"), [(PEGS, 43), (Rules.of(3, "12345"), 37)], ids=str)
def test_the_most_secrets_within_3_rounds(rules, most):
    table = build(rules, wins(3))
    assert (table.wins, table.win_rate, table.claims.optimal) == (most, None, True)


@pytest.mark.parametrize("rules", SMALL_GAMES, ids=str)
@pytest.mark.parametrize("consistent", [False, True])
def test_both_against_the_slow_solver(rules, consistent):
    codes = list(rules.codes())
    for within, opening in ((1, None), (2, None), (3, codes[0]), (4, None), (2**62, None)):
        conditions = {"consistent": consistent, "first_guess": opening}
        table = build(rules, wins(within, **conditions))
        assert (table.wins, table.claims.figures.total) == most_wins(
            rules, codes, within, **conditions
        )
    rival = build(rules, Recipe("first-consistent"))
    table = build(rules, Recipe(objective="race", opponent=rival, consistent=consistent))
    best = best_win_rate(rules, codes, rival.claims.figures.by_round, consistent=consistent)
    assert table.win_rate == pytest.approx(best)


def test_a_round_limit_holds_beside_the_wins():
    rules = SMALL_GAMES[1]
    table = build(rules, wins(2, max_rounds=4))
    assert (table.wins, table.claims.figures.total) == most_wins(rules, list(rules.codes()), 2, 4)


@pytest.mark.parametrize("recipe", [wins(4), Recipe(objective="race")], ids=str)
def test_a_beam_and_a_build_cut_short_state_true_bounds(recipe):
    rules = GAMES["mastermind"]
    best = build(rules, recipe)
    least = best.recipe.pursued.figure(best.claims.figures)
    beam = build(rules, recipe._replace(method="beam", width=1))
    for table in (beam, build(rules, recipe, None, Settings(time_limit=0))):
        assert not table.claims.optimal and 0 < table.claims.lower_bound <= least
        assert f"the least {table.recipe.pursued.figure_name} is at least" in table.proof


def test_no_tree_beats_the_shipped_race_table():
    racer = strategy.load(objective="race")
    assert racer.recipe.opponent == strategy.load().claims.figures.by_round
    assert racer.win_rate == pytest.approx(0.502351, abs=1e-6)
    reply = build(racer.rules, Recipe(objective="race", opponent=racer))
    assert (reply.win_rate, reply.claims.optimal) == (0.5, True)


@pytest.mark.parametrize("options", ["wins --within 3", "race"])
def test_a_special_table_is_version_2_and_never_the_default(options, capsys, cli, user_data):
    game, objective = "--length 3 --symbols 1234 --repeats", options.split()[0]
    assert main(f"{game} --objective {options} --json".split()) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report.get("wins"), report.get("win_rate")) in ((43, None), (None, 0.5))
    [path] = user_data.iterdir()
    for name in (path.name, catalog.file_name(PEGS, Recipe())):
        path = path.rename(path.with_name(name))
        assert cli(f"lookup {game} --json").json["source"] == "search"
        assert cli(f"lookup {game} --objective {objective} --json").json["source"] == "table"
        assert cli(f"verify {game} --objective {objective}").code == 0
        assert [each["default"] for each in cli(f"tables {game} --json").json["tables"]] == [False]


def test_different_questions_have_different_files():
    recipes = [wins(2), wins(3), wins(2, max_rounds=3), wins(3, max_rounds=2)]
    recipes += [Recipe(objective="race", opponent=each) for each in ((1, 23), (1, 2, 21))]
    assert len({catalog.file_name(MINI, recipe) for recipe in recipes}) == len(recipes)


@pytest.mark.parametrize(
    "change", [{"within": 0}, {"within": None}, {"objective": "race", "opponent": (0, -1)}], ids=str
)
def test_a_file_whose_objective_is_incomplete_is_damaged(change):
    table = build(MINI, wins(2))
    with pytest.raises(TableError, match="damaged"):
        storage.decode(storage.encode(table._replace(recipe=table.recipe._replace(**change))), "it")


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        (Recipe(objective="wins"), "needs --within"),
        (Recipe(within=3), "--within goes with --objective wins"),
        (wins(3, opponent=(24,)), "--opponent goes with --objective race"),
        (wins(3, method="entropy"), "fixed rule"),
        (Recipe(objective="race", opponent="mastermind"), "table is for mastermind"),
        (Recipe(objective="race", opponent=(1, 2)), "all 24 secrets"),
    ],
)
def test_what_is_refused(recipe, words):
    with pytest.raises(InputError, match=words):
        build(MINI, recipe)


def test_costs_that_would_not_fit_are_refused_before_any_work():
    with pytest.raises(LimitError, match=r"would not fit.*--max-rounds"):
        build(Rules.of(6, "0123456789"), wins(6))
