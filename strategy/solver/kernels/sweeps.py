"""The ladder's last rung for a large position, which several searchers can take together.

A sweep tries every first guess under a budget. The first finds the least cost, and each later one
asks whether a round less has that cost too. Searchers share the memo, and each takes the next guess
that no other has claimed. No lock is needed: two may claim one guess and waste some time, but
whatever either writes is true. The leader then settles what is still open, so the cost that it
finds does not depend on the others, and nor does the tree that it grows.
"""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.kernels.arena import array_maker, record_maker
from strategy.solver.kernels.constants import BY_LIKELY_TOTAL, NO_GUESS
from strategy.solver.kernels.guess_queue import next_guess
from strategy.solver.kernels.ladder import find_tree, play_of_plan, position_like
from strategy.solver.kernels.layout import Openings, Position, Search, Sweep
from strategy.solver.kernels.memo import remember, set_key
from strategy.solver.kernels.ratings import set_tactics
from strategy.solver.kernels.search import open_node, try_guess

_new_sweep, _new_openings = record_maker(Sweep), array_maker(Openings)


@kernel
def _sweep(s: Search, sweep: Sweep, passes: int) -> Position:
    """Try the unclaimed guesses, and in a second pass all that may be under the budget.

    The position's bound is then the least cost that was found, or else the budget.
    """
    whole = sweep.position
    set_tactics(s, sweep.consistent, 0, BY_LIKELY_TOTAL)
    s.tactics.spare_rounds = whole.rounds - sweep.rounds
    position, budget = position_like(s, whole, sweep.rounds, whole.toll), sweep.budget
    for is_second in range(passes if position.lower < budget else 0):
        node = open_node(s, position, budget)
        guess = next_guess(node)
        while guess != NO_GUESS and budget > sweep.lower and not s.stop:
            opening, node.budget = sweep.openings[guess], min(budget, sweep.budget)
            if opening.lower < node.budget and (is_second or opening.claimed_for != sweep.rounds):
                opening.claimed_for = sweep.rounds
                cost = try_guess(s, node, guess)
                if not s.stop:
                    opening.lower, node.budget = cost, min(cost, node.budget)
                    sweep.budget = min(node.budget, sweep.budget)
            budget, guess = node.budget, next_guess(node)
    position.lower = budget
    return position


@kernel
def lead_sweep(s: Search) -> None:
    """Give the question the play that its sweep finds. If there is none, the last is proven."""
    task, sweep, top = s.question.task, s.question.sweep, s.arena.top
    position = _sweep(s, sweep, 2)
    cost, has_tree = position.lower, position.lower <= task.best.cost and not s.stop
    if has_tree:
        position.exact = 1
        set_key(s, position)
        remember(s, position)
    s.arena.top = top
    if has_tree and find_tree(s, task, sweep.rounds, task.position.toll, cost + 1):
        task.best = play_of_plan(s, task.position.toll)
    else:
        task.best.is_proven = not s.stop


@kernel
def next_sweep(s: Search) -> Sweep:
    """Return the sweep for a cheaper play; or after that, for as cheap a one in fewer rounds."""
    task, last, sweep = s.question.task, s.question.sweep, _new_sweep(s.arena)
    sweep.position, sweep.consistent = task.position, s.question.consistent
    if last:  # Its bounds still hold.
        sweep.rounds, sweep.openings = task.best.worst_case - 1, last.openings
        sweep.lower, sweep.budget = task.best.cost, task.best.cost + 1
        return sweep
    sweep.rounds, sweep.openings = task.position.rounds, _new_openings(s.arena, s.game.guesses)
    sweep.lower, sweep.budget = 0, task.best.cost
    for guess in range(s.game.guesses):
        sweep.openings[guess].lower = sweep.openings[guess].claimed_for = 0
    return sweep


@entry
def sweep_of(s: Search) -> Sweep:
    return s.question.sweep


@entry
def help_sweep(s: Search, sweep: Sweep) -> None:
    """Work on another searcher's sweep, until no guess is unclaimed."""
    s.arena.top = s.base
    _sweep(s, sweep, 1)
