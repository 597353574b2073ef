"""Depth-first branch and bound over guesses and their parts."""

from strategy.solver.backend.dialect import FAST, entry, kernel
from strategy.solver.backend.records import Ints
from strategy.solver.kernels.arena import record_maker
from strategy.solver.kernels.bounds import apply_formulas, floor_cost, weight_of
from strategy.solver.kernels.constants import NO_GUESS
from strategy.solver.kernels.guess_queue import next_guess, queue_guesses, refine
from strategy.solver.kernels.layout import Node, Position, Search, Toll
from strategy.solver.kernels.memo import remember
from strategy.solver.kernels.panels import new_panel
from strategy.solver.kernels.parts import bound_parts, next_part, recall_or_probe
from strategy.solver.kernels.splitting import new_node, split

_new_position = record_maker(Position)


@kernel
def reset(s: Search, position: Position) -> None:
    """Forget all but what the position's size and candidates tell at a glance."""
    position.lower = floor_cost(s, position)
    position.exact, position.has_key = position.size == 1, 0
    if not position.exact:
        apply_formulas(s, position)


@entry
def new_position(s: Search, codes: Ints, size: int, rounds: int, toll: Toll) -> Position:
    """Return the position of some candidates, where any guess may be played."""
    position = _new_position(s.arena)
    position.codes, position.size, position.rounds, position.toll = codes, size, rounds, toll
    position.panel, position.score = s.panel, 0
    position.weight, position.exact_places, position.held_places = weight_of(s, codes, size), 0, 0
    position.reach, position.branches = s.game.scores, s.game.scores - 1
    reset(s, position)
    return position


@entry
def open_node(s: Search, position: Position, budget: int) -> Node:
    """Return a node with the guesses that may cost less than the budget."""
    node = new_node(s, position)
    node.budget = budget
    if s.tactics.consistent:
        node.panel = new_panel(s, position.codes, position.size, 0)
    queue_guesses(s, node)
    return node


@kernel
def begin_guess(s: Search, node: Node, guess: int) -> None:
    refine(s, node)
    split(s, node, guess)
    bound_parts(s, node)


@entry
def solve(s: Search, position: Position, budget: int) -> None:
    """Find the position's cost if that is under the budget, and else prove that it is not.

    Afterwards `position.exact` is set, or `position.lower` is at least the budget. If the search
    was stopped, neither need hold, but whatever the position and the memo say is still true.
    """
    if not (position.exact or position.has_key or position.lower >= budget):
        recall_or_probe(s, position)
    if position.exact or position.lower >= budget:
        return
    assert FAST or (position.size > 1 and position.rounds > 1), "a floor has let too much through"
    top = s.arena.top
    node = open_node(s, position, budget)
    while not s.stop and node.budget > position.lower:
        guess = next_guess(node)
        if guess == NO_GUESS:
            break
        begin_guess(s, node, guess)
        part = next_part(s, node)
        while part:
            solve(s, part, part.target)
            part = next_part(s, node)
        node.budget = min(node.budget, node.cost)
    if not s.stop:
        assert FAST or node.budget >= position.lower, "a guess costs less than a proven bound"
        position.lower, position.exact = node.budget, node.budget < budget
        remember(s, position)
    s.arena.top = top


@entry
def try_guess(s: Search, node: Node, guess: int) -> int:
    """Return the cost of a guess if that is under the node's budget, and else a lower bound."""
    begin_guess(s, node, guess)
    part = next_part(s, node)
    while part:
        solve(s, part, part.target)
        part = next_part(s, node)
    return node.cost
