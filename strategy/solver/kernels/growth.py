"""Writing out the tree of a position whose cost is known."""

from strategy.solver.backend.dialect import FAST, entry, kernel, null
from strategy.solver.kernels.arena import new_ints, record_maker
from strategy.solver.kernels.bounds import best_candidate, has_formula
from strategy.solver.kernels.constants import NO_GUESS, PLAN_WORDS, SMALL
from strategy.solver.kernels.guess_queue import next_guess
from strategy.solver.kernels.layout import Node, Plan, Position, Search
from strategy.solver.kernels.search import open_node, reset, solve, try_guess
from strategy.solver.kernels.splitting import new_node, split

_new_plan, _no_node = record_maker(Plan), null(Node)


@kernel
def set_up_plan(s: Search) -> None:
    """Make room for any tree: each guess wins or splits, but for a given opening."""
    s.plan = _new_plan(s.arena)
    s.plan.words = new_ints(s.arena, 2 * s.game.secrets * PLAN_WORDS)


@kernel
def write_node(s: Search, position: Position, guess: int, wins: int, depth: int) -> None:
    words = s.plan.words + s.plan.size * PLAN_WORDS
    words[0], words[1], words[2], words[3] = guess, depth, position.score, wins
    words[4] = s.game.weights[guess] if wins and s.game.is_weighted else wins
    s.plan.size += 1


@kernel
def _shorten(s: Search, position: Position) -> None:
    """Cut the rounds of a solved position to the fewest in which its cost can be had."""
    cost, allowed = position.lower, position.rounds
    for rounds in range(1, min(allowed, position.size)):
        position.rounds = rounds
        reset(s, position)
        solve(s, position, cost + 1)
        if position.lower <= cost and not s.stop:
            return
    position.rounds, position.has_key = allowed, 0
    position.lower, position.exact = cost, 1


@kernel
def _by_perfect_candidate(s: Search, position: Position) -> Node:
    """Return a node split by the first candidate that tells all the others apart, or none.

    With equal weights no guess costs less or is rated better, so a look at all would find it too.
    """
    is_known = has_formula(s, position) and not s.game.is_weighted
    guess, clashes = best_candidate(s, position) if is_known else (NO_GUESS, 1)
    if clashes:
        return _no_node()
    node = new_node(s, position)
    split(s, node, guess)
    return node


@kernel
def _by_first_best_guess(s: Search, position: Position) -> Node:
    """Return a node split by the first guess that attains the cost, with its parts solved."""
    node = open_node(s, position, position.lower + 1)
    while not s.stop:
        guess = next_guess(node)
        assert guess != NO_GUESS, "no guess attains a cost that was proven"
        if try_guess(s, node, guess) < node.budget:
            assert FAST or s.stop or node.cost == position.lower, "a guess beats the proven least"
            break
    return node


@entry
def grow(s: Search, position: Position, depth: int) -> None:
    """Append the tree of a solved position to the plan: always the first guess that attains it."""
    assert FAST or position.exact or position.size == 1 or s.stop, (
        "a tree is asked of an unsolved position"
    )
    if position.size == 1:
        write_node(s, position, position.codes[0], 1, depth)
        return
    top = s.arena.top
    node = _by_perfect_candidate(s, position)
    if not node:
        if position.toll.is_total and position.size <= SMALL:
            _shorten(s, position)
        node = _by_first_best_guess(s, position)
    if not s.stop:
        write_node(s, position, node.guess, node.wins, depth)
        for index in range(node.part_count):
            grow(s, node.parts[index], depth + 1)
    s.arena.top = top


@entry
def grow_from(s: Search, node: Node, depth: int) -> None:
    """Append the tree of the guess that was tried last on a node, and was under its budget."""
    write_node(s, node.position, node.guess, node.wins, depth)
    for index in range(node.part_count):
        grow(s, node.parts[index], depth + 1)
