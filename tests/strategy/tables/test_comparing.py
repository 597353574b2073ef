"""What two tables for one question prove between them."""

import pytest

from build_tables import Recipe, build
from strategy import GAMES
from strategy.game.objectives import Figures
from strategy.tables.comparing import with_proofs_of
from strategy.tables.stored import Claims

MASTERMIND = GAMES["mastermind"]
BETTER, WORSE, LONGER = Figures((1, 6, 3)), Figures((1, 5, 4)), Figures((1, 6, 2, 1))  # total 22


@pytest.mark.parametrize(
    ("recipe", "other", "joined"),
    [
        (Recipe("beam"), Claims(WORSE, lower_bound=21), (False, False, 21)),
        (Recipe("beam"), Claims(WORSE, lower_bound=9), (False, False, 10)),
        (Recipe("beam"), Claims(LONGER, lower_bound=21), (False, False, 21)),
        (Recipe("beam"), Claims(WORSE, lower_bound=22), (False, False, 22)),  # may be shortened
        (Recipe("beam"), Claims(WORSE, False, True, 22), (True, True, None)),
        (Recipe("beam", "average"), Claims(WORSE, lower_bound=22), (True, False, None)),
        (Recipe("beam", "average"), Claims(WORSE, lower_bound=23), (False, False, 10)),  # refuted
        (Recipe("beam"), Claims(LONGER, False, True, 21), (False, False, 10)),  # refuted
    ],
)
def test_bounds_join_and_prove_a_tree_that_meets_them_all(recipe, other, joined):
    table = build(GAMES["mastermind-mini"], Recipe())._replace(recipe=recipe)
    own = table._replace(claims=Claims(BETTER, lower_bound=10))
    assert with_proofs_of(own, table._replace(claims=other)).claims == Claims(BETTER, *joined)


def test_the_fewest_misses_do_not_prove_the_least_total():
    table = build(GAMES["mastermind-mini"], Recipe(objective="wins", within=2))
    own, other = (table._replace(claims=Claims(BETTER, lower_bound=bound)) for bound in (1, 3))
    assert with_proofs_of(own, other).claims == Claims(BETTER, lower_bound=3)


def test_a_narrow_beams_bound_proves_a_wide_ones_tree(tmp_path):
    wide = Recipe("beam", "average", width=16)
    build(MASTERMIND, wide._replace(width=1, prove_at_least=5625), tmp_path / "table")
    table = build(MASTERMIND, wide, tmp_path / "table")
    assert (table.claims.figures.total, table.claims.optimal) == (5625, True)
    assert build(MASTERMIND, wide, tmp_path / "table") == table


def test_a_position_stays_proven_where_the_better_tree_does_as_well():
    opening = Recipe("beam", "average", first_guess="1123", width=1)
    best = build(MASTERMIND, opening._replace(method="exact", width=None))
    narrow = build(MASTERMIND, opening._replace(prove_up_to=110))
    unmarked = best._replace(
        tree=best.tree._replace(proven=b""), claims=Claims(best.claims.figures)
    )
    parts = with_proofs_of(unmarked, narrow).tree.root.children().values()
    assert all(part.proven == (part.figures().secrets <= 110) for part in parts)
    poor = build(MASTERMIND, Recipe("first-consistent", first_guess="1123"))._replace(
        recipe=opening
    )
    least = {score: part.figures().total for score, part in best.tree.root.children().items()}
    for score, part in with_proofs_of(poor, narrow).tree.root.children().items():
        assert not part.proven or part.figures().total == least[score]
