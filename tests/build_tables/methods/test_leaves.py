"""A beam's positions, proven from the leaves up."""

import pytest
from oracle import least_cost, most_wins
from trees import resealed

from build_tables import Recipe, Settings, build
from strategy import GAMES, Rules, load, lookup
from strategy.errors import InputError, TableError
from strategy.solver import goals
from strategy.tables import storage

MASTERMIND = GAMES["mastermind"]
NARROW = Recipe("beam", "average", width=1)


def positions(node, history=()):
    yield list(history), node
    for score, child in node.children().items():
        yield from positions(child, (*history, (node.guess, score)))


@pytest.fixture(scope="module")
def partly_proven():
    return build(MASTERMIND, NARROW._replace(prove_up_to=60))


@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("objective", ["worst-case", "average", "wins"])
@pytest.mark.parametrize(
    "rules", [Rules.of(3, "01234"), Rules.of(3, "012", True, feedback="bulls")], ids=str
)
def test_each_marked_position_is_the_best_by_the_slow_solver(rules, objective, consistent):
    within = 3 if objective == "wins" else None
    recipe = Recipe("beam", objective, None, None, consistent, 1, within, prove_up_to=999)
    table = build(rules, recipe)
    rounds = table.claims.figures.worst_case if objective == "worst-case" else 9
    for history, node in positions(table.tree.root):
        assert node.proven == bool(history)
        figures, codes, left = node.figures(), sorted(node.candidates()), rounds - len(history)
        if history and within:
            found = sum(figures.by_round[: max(0, within - len(history))])
            best = most_wins(rules, codes, within - len(history), consistent=consistent)
            assert (found, figures.total) == best
        elif history:
            assert figures.total == least_cost(rules, codes, left, "total", consistent)


def test_proving_every_part_gives_the_optimum_of_the_opening():
    recipe = NARROW._replace(first_guess="1123")
    assert build(MASTERMIND, recipe).claims.figures.total > 5625
    table = build(MASTERMIND, recipe._replace(prove_up_to=1296))
    assert (table.claims.figures.total, table.claims.optimal) == (5625, False)
    assert "the play from round 2 on is proven" in table.proof


def test_lookup_says_proven_at_the_proven_positions_alone(partly_proven):
    for history, node in positions(partly_proven.tree.root):
        if node.round <= 3:
            advice = partly_proven.lookup(history)
            assert (advice.source, advice.optimal) == ("table", advice.candidates <= 60)


def test_a_beam_proves_what_it_searches_completely():
    table = build(MASTERMIND, NARROW)
    for _, node in positions(table.tree.root):
        assert node.proven == (node.figures().secrets <= goals.exact_size(1))


def test_with_no_time_nothing_is_marked():
    table = build(MASTERMIND, NARROW._replace(prove_up_to=999), None, Settings(time_limit=0))
    assert table.claims.cut_short and not any(
        node.proven for _, node in positions(table.tree.root) if node.figures().secrets > 1
    )


def test_the_marks_are_stored_and_not_imported(partly_proven, cli, tmp_path):
    stored, imported = tmp_path / "stored", tmp_path / "imported"
    storage.write(partly_proven, stored)
    assert storage.read(stored) == partly_proven
    assert cli("import", stored, "-o", imported).code == 0
    assert storage.read(imported).proof == "unproven"


@pytest.mark.parametrize("damage", [lambda old: old[1:], lambda old: b"\2" + old[1:], list])
def test_damaged_marks_are_refused(partly_proven, damage, tmp_path):
    def change(fields):
        fields["tree"]["proven"] = damage(fields["tree"]["proven"])

    (tmp_path / "table").write_bytes(resealed(storage.encode(partly_proven), change))
    with pytest.raises(TableError, match=r"tree\.proven"):
        storage.read(tmp_path / "table")


def test_a_table_that_proves_more_stays(tmp_path):
    rules, target = Rules.of(3, "012345"), tmp_path / "table"
    recipe = NARROW._replace(width=8)
    more = build(rules, recipe._replace(prove_up_to=120), target)
    assert build(rules, recipe).claims == more.claims
    assert build(rules, recipe, target) == more != build(rules, recipe)


def test_only_a_beam_takes_a_size_to_prove():
    with pytest.raises(InputError, match="--prove-up-to goes with --method beam"):
        build(MASTERMIND, Recipe(prove_up_to=9))


@pytest.mark.parametrize("rules", [GAMES["super-mastermind"], Rules.of(5, "0123456789")], ids=str)
def test_the_large_tables_are_proven_from_round_4_on(rules):
    assert load(rules).tree.proven_from <= 4
    claims = load(rules).claims
    assert 0.96 * claims.figures.total < claims.lower_bound < claims.figures.total


@pytest.mark.parametrize(
    ("score", "total", "proven"), [("0A1B", 23_632, True), ("1A1B", 25_025, False)]
)
def test_super_mastermind_is_proven_in_round_2_but_for_its_largest_parts(score, total, proven):
    advice = lookup([("11234", score)], "super-mastermind")
    assert (advice.source, advice.total, advice.optimal) == ("table", total, proven)
