"""The beam builder: the search, narrowed to the best few guesses at each position."""

from collections.abc import Iterator

from build_tables.methods.best_tree import BestTree
from build_tables.methods.leaves import Leaves
from strategy.solver.goals import RANKINGS, exact_size
from strategy.tables.claims import Claims

DEFAULT_WIDTH = 4


def widths(widest: int | None, secrets: int) -> Iterator[int]:
    """Yield 1, 2, 4, ... up to the widest, or until a wider beam could try nothing new."""
    width = 1
    while (widest is None or width < widest) and exact_size(width) < secrets:
        yield width
        width *= 2
    yield min(width, widest or width)


def search_narrowly(best_tree: BestTree, width: int) -> None:
    """Enter the best tree of a beam: in as few rounds as it can, if the objective asks for that."""
    if best_tree.objective.shortest_first:
        while best_tree.fit(min(best_tree.max_rounds, best_tree.worst_case - 1), width).root.plan:
            pass
    best_tree.improve(best_tree.rounds, width)


def build(best_tree: BestTree) -> Claims:
    """Start from the best greedy tree, and widen the beam up to the recipe's width or the time."""
    for ranking in sorted(RANKINGS, key=lambda name: name != "entropy"):
        if not (best_tree.plan and best_tree.driver.out_of_time):
            best_tree.grow(ranking)
    finished, leaves = None, Leaves(best_tree)
    for width in widths(best_tree.recipe.width, best_tree.driver.secrets):
        search_narrowly(best_tree, width)
        if best_tree.driver.out_of_time:
            break
        finished = width
        leaves.prove(exact_size(width))  # Have proofs at hand, whenever the time ends.
    best_tree.require_fit()
    leaves.prove(best_tree.recipe.prove_up_to or 0)
    bound, aim = best_tree.general_bound(), best_tree.recipe.prove_at_least
    if bound and aim and aim > bound:
        bound = max(bound, best_tree.prove_bound(aim))
    best_tree.recipe, best_tree.proven = best_tree.recipe._replace(width=finished), leaves.column()
    return best_tree.claims()._replace(lower_bound=bound)
