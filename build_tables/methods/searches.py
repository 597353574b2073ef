"""The searches that each `--method` runs, in order, and what their results prove."""

from collections.abc import Iterator
from math import ceil

from build_tables.methods.best_tree import BestTree
from build_tables.methods.leaves import Leaves
from strategy.errors import NoStrategyFound
from strategy.solver.goals import RANKINGS, UNLIMITED, exact_size
from strategy.solver.plans import Moves, branches, grafted, plan_cost, plan_secrets, plan_weight
from strategy.tables.comparing import with_proofs_of
from strategy.tables.stored import Claims, StoredTable

# The width of the beam that precedes a complete search, by the fewest secrets for which it pays.
# A wider one is likelier to find the best opening, and then no other is solved in full.
_WIDTH_FROM = {0: 1, 6_000: 4, 15_000: 8}


def run_method(best: BestTree) -> StoredTable:
    """Return the table that the recipe's method finds."""
    if best.recipe.searches:
        return _exact(best) if best.recipe.method == "exact" else _beam(best)
    best.grow(best.recipe.method)  # The guess that its ranking puts first, everywhere.
    return best.table()


def _exact(best: BestTree) -> StoredTable:
    """Find the optimum and prove it, or prove that no tree fits; or do what the time allows."""
    shortest_first = best.objective.shortest_first
    if best.driver.timed:  # Have a good tree at hand, whenever the time ends.
        best.grow("entropy")
        for width in (1, 4):
            search_beam(best, width)
    beams = _guiding_beams(best)
    if not shortest_first:  # The first tree mostly meets the round limit, which saves a search.
        best.improve(best.max_rounds, width=min(beams, default=0))
    rounds = _least_rounds(best) if shortest_first else allowed_rounds(best)
    if rounds is None:
        return best.table(cut_short=True, lower_bound=best.general_bound())
    for width in beams:
        search_beam(best, width, may_shorten=False)
    best.raise_bound(rounds)
    frontier = best.improve(rounds)
    if frontier.done:
        return best.table(optimal=True, least_worst_case=shortest_first)
    bound = best.figure_at(rounds, max(frontier.root.lower, best.counting_bound(rounds)))
    return best.table(cut_short=True, least_worst_case=shortest_first, lower_bound=bound)


def _guiding_beams(best: BestTree) -> list[int]:
    """Return the widths of the beams that pay before a complete search."""
    widest = max(width for secrets, width in _WIDTH_FROM.items() if secrets <= best.secrets)
    is_brief = widest == 1 and best.recipe.first_guess is not None and not best.driver.timed
    return [] if is_brief else sorted({1, widest})


def _beam(best: BestTree) -> StoredTable:
    """Start from the best greedy tree, and widen the beam up to the recipe's width or the time."""
    recipe, driver = best.recipe, best.driver
    for ranking in sorted(RANKINGS, key=lambda name: name != "entropy"):
        if not (best.plan and driver.out_of_time):
            best.grow(ranking)
    is_shortest = recipe.prove_worst_case and _least_rounds(best) is not None
    finished, leaves = None, Leaves(best)
    for width in beam_widths(recipe.width, best.secrets):
        search_beam(best, width, may_shorten=not is_shortest)
        if driver.out_of_time:
            break
        finished = width
        leaves.prove(exact_size(width))  # Have proofs at hand, whenever the time ends.
    best.require_fit()
    leaves.prove(recipe.prove_up_to or 0)
    bound, unit = best.general_bound(), best.rules.weight_unit or 1
    aim = ceil(round((recipe.prove_at_least or 0) / unit, 6))  # It is in the user's own numbers.
    if bound and aim and aim > bound:
        bound = max(bound, best.prove_bound(aim))
    table = _optimal_if_tight(best.table(least_worst_case=is_shortest, lower_bound=bound))
    tree = table.tree._replace(proven=leaves.proven_column())
    return table._replace(tree=tree, recipe=recipe._replace(width=finished))


def _optimal_if_tight(table: StoredTable) -> StoredTable:
    """Return the table, called optimal if its tree meets its own proven bounds."""
    joined = with_proofs_of(table._replace(claims=Claims(table.claims.figures)), table)
    return joined if joined.claims.optimal else table


def beam_widths(widest: int | None, secrets: int) -> Iterator[int]:
    """Yield 1, 2, 4, ... up to the widest, or until a wider beam could try nothing new."""
    width = 1
    while (widest is None or width < widest) and exact_size(width) < secrets:
        yield width
        width *= 2
    yield min(width, widest or width)


def search_beam(best: BestTree, width: int, may_shorten: bool = True) -> None:
    """Search with one width: first for fewer rounds, if the objective asks, then for less cost."""
    if best.objective.shortest_first and may_shorten:
        while (rounds := min(best.max_rounds, best.worst_case - 1)) > 0:
            if not best.fit(rounds, width).root.plan:
                break
    if not best.improve(best.rounds, width).root.plan:
        _improve_branches(best, width)


def _improve_branches(best: BestTree, width: int) -> None:
    """Search each branch of a tree that the beam cannot match as a whole, and so on down.

    One hard position may need a guess that the beam lacks, while the rest gains from it.
    """
    goal, driver = best.goal(best.rounds, width), best.driver
    unmatched = branches(best.plan, ()) if best.worst_case <= goal.rounds else {}
    while unmatched and not driver.out_of_time:
        frontiers = [
            driver.frontier(
                goal, moves, plan_secrets(plan), plan_weight(plan), plan_cost(plan, goal) + 1, plan
            )
            for moves, plan in unmatched.items()
            if plan_secrets(plan) > exact_size(width)
        ]
        driver.run(f"branches, beam of {width}", frontiers)
        better, lower_down = dict[Moves, bytes](), dict[Moves, bytes]()
        for frontier in frontiers:
            root = frontier.root
            best.cut_short |= not frontier.done
            if not root.plan:
                lower_down |= branches(unmatched[root.moves], root.moves)
            elif root.lower < frontier.budget - 1:
                better[root.moves] = root.plan
        best.plan, unmatched = grafted(best.plan, better), lower_down


def _least_rounds(best: BestTree) -> int | None:
    """Return the least worst case, having refuted every shorter one; None if time ran out."""
    for rounds in range(1, min(best.max_rounds, best.worst_case)):
        frontier = best.fit(rounds)
        if frontier.root.plan or not frontier.done:
            return rounds if frontier.done else None
    if best.worst_case <= best.max_rounds:
        return best.worst_case
    return allowed_rounds(best)


def allowed_rounds(best: BestTree) -> int | None:
    """Return the round limit, once a tree is known to meet it; None if time ran out."""
    rounds = best.max_rounds
    if rounds == UNLIMITED or best.worst_case <= rounds:
        return rounds
    frontier = best.fit(rounds)
    if frontier.done and not frontier.root.plan:
        others = best.recipe._replace(max_rounds=None).conditions()
        raise NoStrategyFound(
            f"no such strategy exists: a complete search proved that none finds every secret "
            f"{', '.join([f'within {rounds} rounds', *others])}",
            proven=True,
        )
    return rounds if frontier.done else None
