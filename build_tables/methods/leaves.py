"""Proving a tree from the leaves up: its positions are solved completely, the smallest first.

Each is searched for a tree that beats its present one, whose own subtrees are already the best.
That budget is tight, so most searches only prove that there is none.
"""

from collections.abc import Iterator
from itertools import starmap

from build_tables.methods.best_tree import BestTree
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import SMALL
from strategy.solver.plans import (
    Moves,
    branches,
    grafted,
    plan_cost,
    plan_nodes,
    plan_secrets,
    plan_weight,
)


class Leaves:
    """Proves positions of the best tree, and remembers the least cost of each."""

    def __init__(self, best: BestTree) -> None:
        self._best = best
        self._least: dict[tuple[Goal, Moves], int] = {}

    def prove(self, up_to: int) -> None:
        """Prove each position of at most so many candidates, in stages that double in size."""
        best, size = self._best, 0
        up_to = min(up_to, best.secrets)
        while size < up_to and best.worst_case <= best.max_rounds:
            size, goal = min(up_to, max(2 * SMALL, 2 * size)), self._goal()
            self._prove_stage(goal, size)
            if best.driver.out_of_time:
                return
            if goal != self._goal():  # The tree got shorter, so earlier proofs no longer apply.
                size = 0

    def proven_column(self) -> bytes:
        """Return a byte for each node: 1 if no tree does better there. Empty if none is proven."""
        goal = self._goal()

        def flags(moves: Moves, plan: bytes) -> bytes:
            if moves and self._is_proven(goal, moves, plan):
                return b"\1" * plan_nodes(plan)  # A best tree is made of best trees.
            return b"".join([b"\0", *starmap(flags, branches(plan, moves).items())])

        return flags((), self._best.plan) if self._least else b""

    def _prove_stage(self, goal: Goal, size: int) -> None:
        best = self._best
        frontiers = [
            best.driver.frontier(
                goal, moves, plan_secrets(plan), plan_weight(plan), plan_cost(plan, goal)
            )
            for moves, plan in _subplans_up_to(size, best.plan)
            if not self._is_proven(goal, moves, plan)
        ]
        frontiers.sort(key=lambda frontier: frontier.root.size)
        best.driver.run(f"proving up to {size:,}", frontiers)
        for frontier in frontiers:
            if frontier.done:
                self._least[goal, frontier.root.moves] = frontier.lower
            else:
                best.cut_short = True
        better = {each.root.moves: each.root.plan for each in frontiers if each.root.plan}
        best.plan = grafted(best.plan, better)

    def _goal(self) -> Goal:
        return self._best.goal(self._best.rounds)

    def _is_proven(self, goal: Goal, moves: Moves, plan: bytes) -> bool:
        return plan_nodes(plan) == 1 or self._least.get((goal, moves)) == plan_cost(plan, goal)


def _subplans_up_to(size: int, plan: bytes, moves: Moves = ()) -> Iterator[tuple[Moves, bytes]]:
    """Yield the largest subplans of at most `size` secrets, but never the whole plan."""
    for longer, branch in branches(plan, moves).items():
        if plan_secrets(branch) <= size:
            yield longer, branch
        else:
            yield from _subplans_up_to(size, branch, longer)
