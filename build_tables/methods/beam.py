"""The beam builder: the search, narrowed to the best few guesses at each position."""

from collections.abc import Iterator

from build_tables.methods.best_tree import BestTree
from build_tables.methods.leaves import Leaves
from build_tables.methods.rounds import least_rounds
from build_tables.scheduling.driver import Question
from strategy.solver.goals import RANKINGS, exact_size
from strategy.solver.plans import Moves, branches, grafted, plan_figures, plan_secrets
from strategy.tables.stored import Claims

DEFAULT_WIDTH = 4


def widths(widest: int | None, secrets: int) -> Iterator[int]:
    """Yield 1, 2, 4, ... up to the widest, or until a wider beam could try nothing new."""
    width = 1
    while (widest is None or width < widest) and exact_size(width) < secrets:
        yield width
        width *= 2
    yield min(width, widest or width)


def search_narrowly(best_tree: BestTree, width: int, may_shorten: bool = True) -> None:
    """Enter the best tree of a beam: in as few rounds as it can, if the objective asks for that."""
    if best_tree.objective.shortest_first and may_shorten:
        while (rounds := min(best_tree.max_rounds, best_tree.worst_case - 1)) > 0:
            if not best_tree.fit(rounds, width).root.plan:
                break
    if not best_tree.improve(best_tree.rounds, width).root.plan:
        _improve_branches(best_tree, width)


def _improve_branches(best_tree: BestTree, width: int) -> None:
    """Search each branch of a tree that the beam cannot match as a whole, and so on down.

    One hard position may need a guess that the beam lacks, while the rest gains from it.
    """
    goal, driver = best_tree.goal(best_tree.rounds, width), best_tree.driver
    unmatched = branches(best_tree.plan, ()) if best_tree.worst_case <= goal.rounds else {}
    while unmatched and not driver.out_of_time:
        questions = [
            Question(moves, plan_secrets(plan), goal.cost(plan_figures(plan), len(moves)) + 1, plan)
            for moves, plan in unmatched.items()
            if plan_secrets(plan) > exact_size(width)
        ]
        better, lower_down = dict[Moves, bytes](), dict[Moves, bytes]()
        for frontier in driver.search_each(f"branches, beam of {width}", goal, questions):
            root = frontier.root
            best_tree.cut_short |= not frontier.done
            if not root.plan:
                lower_down |= branches(unmatched[root.moves], root.moves)
            elif root.lower < frontier.budget - 1:
                better[root.moves] = root.plan
        best_tree.plan, unmatched = grafted(best_tree.plan, better), lower_down


def build(best_tree: BestTree) -> Claims:
    """Start from the best greedy tree, and widen the beam up to the recipe's width or the time."""
    recipe, driver = best_tree.recipe, best_tree.driver
    for ranking in sorted(RANKINGS, key=lambda name: name != "entropy"):
        if not (best_tree.plan and driver.out_of_time):
            best_tree.grow(ranking)
    is_shortest = recipe.prove_worst_case and least_rounds(best_tree) is not None
    finished, leaves = None, Leaves(best_tree)
    for width in widths(recipe.width, driver.secrets):
        search_narrowly(best_tree, width, may_shorten=not is_shortest)
        if driver.out_of_time:
            break
        finished = width
        leaves.prove(exact_size(width))  # Have proofs at hand, whenever the time ends.
    best_tree.require_fit()
    leaves.prove(recipe.prove_up_to or 0)
    bound, aim = best_tree.general_bound(), recipe.prove_at_least
    if bound and aim and aim > bound:
        bound = max(bound, best_tree.prove_bound(aim))
    best_tree.recipe, best_tree.proven = recipe._replace(width=finished), leaves.column()
    return best_tree.claims()._replace(least_worst_case=is_shortest, lower_bound=bound)
