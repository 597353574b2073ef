"""The greedy builder: each guess is the first by one ranking of its parts."""

from build_tables.methods.best_tree import BestTree
from strategy.tables.stored import Claims


def build(best_tree: BestTree) -> Claims:
    """Grow the tree of the recipe's method. Nothing is proven of it."""
    best_tree.grow(best_tree.recipe.method)
    best_tree.require_fit()
    return best_tree.claims()
