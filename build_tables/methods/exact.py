"""The exact builder: complete depth-limited searches, whose result is a proof."""

from build_tables.methods.beam import search_narrowly
from build_tables.methods.best_tree import BestTree
from build_tables.methods.rounds import allowed_rounds, least_rounds
from strategy.tables.stored import Claims

# The beam before the complete search, by the secrets from which it saves more than it costs.
# A wider one is likelier to find the best opening, and then no other is solved in full.
_WIDTH_FROM = {0: 1, 6_000: 4, 15_000: 8}


def build(best_tree: BestTree) -> Claims:
    """Find the optimum and prove it, or prove that no tree fits; or do what the time allows."""
    driver, by_worst_case = best_tree.driver, best_tree.objective.shortest_first
    if driver.timed:  # Have a good tree at hand, whenever the time ends.
        best_tree.grow("entropy")
        for width in (1, 4):
            search_narrowly(best_tree, width)
    if not by_worst_case:  # Its tree mostly meets the round limit, which spares asking for one.
        best_tree.improve(best_tree.max_rounds, width=1)
    rounds = least_rounds(best_tree) if by_worst_case else allowed_rounds(best_tree)
    if rounds is None:
        best_tree.require_fit()
        return best_tree.claims()._replace(cut_short=True, lower_bound=best_tree.general_bound())
    widest = max(width for secrets, width in _WIDTH_FROM.items() if secrets <= driver.secrets)
    for width in sorted({1, widest}):
        search_narrowly(best_tree, width, may_shorten=False)
    best_tree.raise_bound(rounds)
    frontier = best_tree.improve(rounds)
    claims = best_tree.claims()._replace(least_worst_case=by_worst_case)
    if frontier.done:
        return claims._replace(optimal=True)
    bound = max(frontier.root.lower, best_tree.counting_bound(rounds))
    return claims._replace(cut_short=True, lower_bound=best_tree.figure_at(rounds, bound))
