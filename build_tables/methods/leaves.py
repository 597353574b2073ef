"""Proving a tree from the leaves up: its positions are solved completely, the smallest first.

Each is searched under the cost that it has, which the positions below it have already made tight.
So the search either finds the best tree, or proves that the one at hand is.
"""

from itertools import starmap

from build_tables.methods.best_tree import BestTree
from build_tables.scheduling.driver import Question
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import SMALL
from strategy.solver.plans import (
    Moves,
    branches,
    grafted,
    highest,
    plan_figures,
    plan_nodes,
    plan_secrets,
)


class Leaves:
    """Proves positions of the best tree, and remembers the least cost of each."""

    def __init__(self, best_tree: BestTree) -> None:
        self._best_tree = best_tree
        self._least: dict[tuple[Goal, Moves], int] = {}

    def prove(self, up_to: int) -> None:
        """Prove each position of at most so many candidates, in stages that double in size."""
        best_tree, size = self._best_tree, 0
        up_to = min(up_to, best_tree.driver.secrets)
        while size < up_to and best_tree.worst_case <= best_tree.max_rounds:
            size, goal = min(up_to, max(2 * SMALL, 2 * size)), self._goal()
            self._prove_highest(goal, size)
            if best_tree.driver.out_of_time:
                return
            if goal != self._goal():  # The tree got shorter, and so the question is another.
                size = 0

    def column(self) -> bytes:
        """Return a byte for each node: 1 if no tree does better there. Empty if none is proven."""
        goal = self._goal()

        def flags(moves: Moves, plan: bytes) -> bytes:
            if moves and self._is_proven(goal, moves, plan):
                return b"\1" * plan_nodes(plan)  # A best tree is made of best trees.
            return b"".join([b"\0", *starmap(flags, branches(plan, moves).items())])

        return flags((), self._best_tree.plan) if self._least else b""

    def _prove_highest(self, goal: Goal, size: int) -> None:
        best_tree = self._best_tree
        questions = [
            Question(moves, plan_secrets(plan), _cost(goal, moves, plan))
            for moves, plan in highest(best_tree.plan, lambda _, plan: plan_secrets(plan) <= size)
            if not self._is_proven(goal, moves, plan)
        ]
        questions.sort(key=lambda question: question.size)
        frontiers = best_tree.driver.search_each(f"proving up to {size:,}", goal, questions)
        for frontier in frontiers:
            if frontier.done:
                self._least[goal, frontier.root.moves] = min(frontier.root.lower, frontier.budget)
            else:
                best_tree.cut_short = True
        better = {each.root.moves: each.root.plan for each in frontiers if each.root.plan}
        best_tree.plan = grafted(best_tree.plan, better)

    def _goal(self) -> Goal:
        return self._best_tree.goal(self._best_tree.rounds)

    def _is_proven(self, goal: Goal, moves: Moves, plan: bytes) -> bool:
        return plan_nodes(plan) == 1 or self._least.get((goal, moves)) == _cost(goal, moves, plan)


def _cost(goal: Goal, moves: Moves, plan: bytes) -> int:
    return goal.cost(plan_figures(plan), len(moves))
