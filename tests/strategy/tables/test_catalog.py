"""Finding the tables at hand, and `strategy tables`, which lists them."""

import pytest
from trees import SHIPPED, plain_table, resealed, shipped

import strategy
from strategy import GAMES, Rules
from strategy.command_lines import rules_options
from strategy.errors import LimitError, TableError
from strategy.tables import catalog, loading, storage
from strategy.tables.stored import Recipe

RULES = Rules.of(2, "abcde")  # No table of this shape is shipped.
WORSE, BETTER = plain_table(RULES, seed=5), plain_table(RULES)


@pytest.fixture
def keep(user_data):
    def kept(table, **recipe):
        table = table._replace(recipe=table.recipe._replace(**recipe))
        user_data.mkdir(exist_ok=True)
        path = user_data / catalog.file_name(table.rules, table.recipe)
        storage.write(table, path)
        return path

    return kept


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_shipped_tables_are_found_by_their_rules(path):
    assert path.name in [found.rsplit("/", 1)[-1] for found in catalog.paths(shipped(path).rules)]


def test_the_best_table_is_the_default_and_a_method_picks_another(keep):
    keep(WORSE, method="entropy")
    keep(BETTER, method="minimax")
    assert WORSE.claims.figures.total > BETTER.claims.figures.total
    assert loading.load(RULES).tree == BETTER.tree
    assert loading.best_table(RULES, "entropy").tree == WORSE.tree
    assert catalog.shelf(RULES).best("beam") is None


def test_an_objective_picks_among_searches_only(keep):
    keep(BETTER, method="minimax", objective="average")
    assert catalog.shelf(RULES).best(objective="average") is None
    keep(WORSE, method="beam", objective="average")
    assert loading.best_table(RULES, objective="average").tree == WORSE.tree


def test_rules_of_one_shape_share_a_table(keep):
    keep(BETTER, first_guess="ab")
    table = loading.load(Rules.of(2, "VWXYZ"))
    assert (table.tree.root.guess, table.recipe.first_guess) == ("VW", "VW")
    assert catalog.shelf(Rules.of(2, "abcde", repeats=True)).best() is None


def test_word_lists_do_not_share_tables(keep):
    keep(plain_table(Rules.of_words(["an", "at", "to"])))
    assert loading.load(Rules.of_words(["to", "at", "an"])).claims.figures.secrets == 3
    assert catalog.shelf(Rules.of_words(["an", "at", "on"])).best() is None


def test_different_conditions_never_share_a_file_name():
    recipes = [
        Recipe(),
        Recipe("beam"),
        Recipe(objective="average"),
        Recipe(max_rounds=5),
        Recipe(first_guess="ab"),
        Recipe(first_guess="a/"),
        Recipe(consistent=True),
    ]
    names = {catalog.file_name(RULES, recipe) for recipe in recipes}
    assert len(names) == len(recipes) and not any("/" in name for name in names)


def test_load_takes_a_path_and_explains_what_it_cannot_find(keep):
    with pytest.raises(TableError, match="build one: build-tables --length 2 --symbols abcde"):
        loading.load(RULES)
    with pytest.raises(TableError, match="neither a file nor one of the games"):
        loading.load("chess")
    with pytest.raises(LimitError):
        loading.load(Rules.of(20, "0123456789", repeats=True))
    assert loading.load(keep(BETTER)) == BETTER


def test_tables_puts_a_games_tables_side_by_side(keep, cli):
    keep(WORSE, method="entropy")
    keep(BETTER)
    listed = cli("tables", "--length", "2", "--symbols", "VWXYZ")
    heading, columns, best, proof, other = listed.out.splitlines()[:5]
    assert listed.code == 0 and heading == "2 of VWXYZ, no repeats: 20 secrets"
    assert columns.split()[:6] == ["method", "total", "average", "worst", "round", "1"]
    assert " ".join(best.split()) == "* first-consistent (yours) 60 3.000 4 1 4 9 6"
    assert proof.strip() == "unproven" and other.startswith("  entropy (yours)")


def test_tables_lists_everything_with_one_default_a_game(keep, cli):
    path = keep(BETTER)
    tables = cli("tables", "--json").json["tables"]
    assert len(tables) == len(SHIPPED) + 1
    assert tables[0]["game"] == "bulls-and-cows" and tables[0]["optimal"]
    defaults = [table for table in tables if table["default"]]
    assert len(defaults) == len({table["rules"] for table in tables})
    assert {table["game"]: table["total"] for table in defaults}["mastermind"] == 5_626
    assert [table for table in tables if table["path"] == str(path)] == [
        {
            "game": None,
            "rules": "2 of abcde, no repeats",
            "method": "first-consistent",
            "objective": None,
            "secrets": 20,
            "total": 60,
            "worst_case": 4,
            "by_round": [1, 4, 9, 6],
            "optimal": False,
            "proof": "unproven",
            "default": True,
            "path": str(path),
        }
    ]


def test_a_damaged_file_does_not_hide_the_others(keep, cli):
    path = keep(plain_table(GAMES["mastermind-mini"]))
    path.write_bytes(path.read_bytes()[:-9])
    listed = cli("tables", "--json")
    assert listed.code == 2 and listed.err.count("\n") == 1 and str(path) in listed.err
    assert listed.json["damaged"] == [str(path)]
    assert len(listed.json["tables"]) == len(SHIPPED)


@pytest.mark.parametrize(
    ("spoil", "kind", "reason"),
    [
        (lambda fields: fields["recipe"].update(objective="luck"), "newer", "newer release"),
        (lambda fields: fields["rules"].update(feedback="warmer"), "newer", "newer release"),
        (lambda fields: fields.update(version=4), "newer", "newer than"),
        (lambda fields: fields.pop("tree"), "damaged", "is damaged"),
    ],
)
def test_a_bad_file_is_noted_and_the_good_table_is_used(spoil, kind, reason, keep, cli):
    table = plain_table(Rules.of(2, "ab", feedback="bulls"))  # No search beats it.
    game, bad = rules_options(table.rules), keep(table, method="beam")
    bad.write_bytes(resealed(bad.read_bytes(), spoil))
    missing = cli(f"verify {game}")
    assert missing.code == 2 and "there is no table" in missing.err and reason in missing.err
    keep(table)
    commands = ["lookup", "lookup --method first-consistent", "solve ab", "review ab 2", "assist"]
    for command in [*commands, "play", "verify", "export --format paths", "tables"]:
        outcome = cli(f"{command} {game}")
        assert outcome.code == (2 if (command, kind) == ("tables", "damaged") else 0)
        assert outcome.err.count("\n") == 1 and str(bad) in outcome.err and reason in outcome.err
        assert ("damaged" in outcome.err) == (kind == "damaged")
    advice = cli(f"lookup {game} --json").json
    assert advice["source"] == "table" and reason in advice["notes"][0]
    assert cli(f"tables {game} --json").json[kind] == [str(bad)]
    assert strategy.load(table.rules) == table
    assert strategy.lookup("", table.rules).source == "table"


def test_a_game_without_tables_gets_the_command_that_builds_one(cli):
    listed = cli("tables", "--length", "2", "--symbols", "abcde")
    assert (listed.code, listed.out) == (0, "") and "build-tables --length 2" in listed.err


def test_reading_fewer_shipped_tables_changes_no_default():
    for rules in {table.rules for table in catalog.shelf().tables.values()}:
        assert catalog.shelf(rules, every=False).best() == catalog.shelf(rules).best()
