"""Two tables for one question: which is the better, and what they prove between them."""

from strategy.tables.mix import Mix
from strategy.tables.stored import Claims, Recipe, StoredTable
from strategy.tables.tree import Subtree


def question(recipe: Recipe) -> tuple[object, ...]:
    """Return what a table of some game answers: an objective, under conditions, by any method."""
    return recipe.objective, recipe.within, recipe.opponent, recipe.conditions()


def is_better(table: StoredTable, rival: StoredTable) -> bool:
    """Return whether a table does better by the objective, or as well with more of it proven."""
    same_rule = table.recipe == rival.recipe and not table.recipe.searches

    def rank(each: StoredTable) -> tuple[object, ...]:
        claims, figures = each.claims, each.claims.figures
        return (
            same_rule and claims.cut_short,  # Only a finished tree follows a greedy rule.
            each.mix.bounds[1] if each.mix else each.recipe.pursued.measure(figures),
            not claims.optimal,
            figures.weighted_total,
            figures.worst_case,
            -each.tree.proven.count(1),
            claims.cut_short,
        )

    return rank(table) < rank(rival)


def with_proofs_of(table: StoredTable, other: StoredTable) -> StoredTable:
    """Return the table with the proofs of another for the same question, which is no better."""
    if table.claims.optimal:
        return table
    if table.mix and other.mix:
        return _with_maker_of(table, table.mix, other.mix)
    tree = table.tree._replace(proven=_joined_proven(table, other))
    return table._replace(tree=tree, claims=_joined_claims(table, other.claims))


def _with_maker_of(table: StoredTable, own: Mix, other: Mix) -> StoredTable:
    """Return the table with the other's weights, if they prove a higher value."""
    (low, high), bound = own.bounds, other.bounds[0]
    if not low < bound <= high:
        return table
    claims = Claims(table.claims.figures, optimal=True) if bound == high else table.claims
    mix = own._replace(weights=other.weights, value_low=other.value_low)
    return table._replace(claims=claims, mix=mix)


def _joined_claims(table: StoredTable, other: Claims) -> Claims:
    """Return the stronger of each bound. A tree that meets them all is proven optimal."""
    own, objective = table.claims, table.recipe.pursued
    figures, bound = own.figures, other.lower_bound or 0
    if other.least_worst_case and other.figures.worst_case != figures.worst_case:
        return own  # Its bound may hold within its own worst case only.
    if bound > objective.figure(figures):
        return own  # This tree refutes it.
    bound = max(bound, own.lower_bound or 0)
    is_shortest = own.least_worst_case or other.least_worst_case
    joined = own._replace(least_worst_case=is_shortest, lower_bound=bound or own.lower_bound)
    floor = (figures.worst_case, bound) if is_shortest else (bound,)
    if joined != own and objective.measure(figures) == floor:
        return Claims(figures, optimal=True, least_worst_case=is_shortest)
    return joined


def _joined_proven(table: StoredTable, other: StoredTable) -> bytes:
    """Return the `proven` column, also set where a subtree ties with one that `other` proved."""
    same_rounds = table.claims.figures.worst_case == other.claims.figures.worst_case
    if not other.tree.proven or (table.recipe.pursued.shortest_first and not same_rounds):
        return table.tree.proven
    proven = bytearray(table.tree.proven or len(table.tree.rounds))

    def visit(node: Subtree, twin: Subtree) -> None:
        if twin.proven and twin.figures() == node.figures():
            proven[node.at : node.end] = b"\1" * (node.end - node.at)
        elif twin.guess == node.guess and not node.proven:
            twins = twin.children()
            for score, child in node.children().items():
                if score in twins:
                    visit(child, twins[score])

    visit(table.tree.root, other.tree.root)
    return bytes(proven) if any(proven) else table.tree.proven
