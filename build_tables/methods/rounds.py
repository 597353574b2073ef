"""How many rounds a game needs, settled by complete searches for any tree that fits."""

from build_tables.methods.best_tree import BestTree
from strategy.errors import NoStrategyFound
from strategy.solver.goals import UNLIMITED


def least_rounds(best_tree: BestTree) -> int | None:
    """Return the least worst case, having refuted every shorter one; None if time ran out."""
    for rounds in range(1, min(best_tree.max_rounds, best_tree.worst_case)):
        frontier = best_tree.fit(rounds)
        if frontier.root.plan or not frontier.done:
            return rounds if frontier.done else None
    if best_tree.worst_case <= best_tree.max_rounds:
        return best_tree.worst_case
    return allowed_rounds(best_tree)


def allowed_rounds(best_tree: BestTree) -> int | None:
    """Return the round limit, once a tree is known to meet it; None if time ran out."""
    rounds = best_tree.max_rounds
    if rounds == UNLIMITED or best_tree.worst_case <= rounds:
        return rounds
    frontier = best_tree.fit(rounds)
    if frontier.done and not frontier.root.plan:
        others = best_tree.recipe._replace(max_rounds=None).conditions()
        raise NoStrategyFound(
            f"no such strategy exists: a complete search proved that none finds every secret "
            f"{', '.join([f'within {rounds} rounds', *others])}",
            proven=True,
        )
    return rounds if frontier.done else None
