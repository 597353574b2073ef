"""The ladder from a quick tree to a proven one: two greedy trees, three beams, a complete search.

Each rung tries to beat a task's best play, so there is an answer whenever the search is stopped.
"""

from strategy.solver.backend.dialect import kernel, null
from strategy.solver.kernels.arena import new_ints, new_longs, record_maker
from strategy.solver.kernels.constants import (
    BY_ENTROPY,
    BY_LIKELY_TOTAL,
    BY_PARTS,
    INFINITE,
    NO_GUESS,
    PLAN_WORDS,
    SMALL,
    UNLIMITED,
)
from strategy.solver.kernels.greedy import grow_greedily
from strategy.solver.kernels.growth import grow, grow_from
from strategy.solver.kernels.layout import Climb, Play, Position, Search, Task, Toll
from strategy.solver.kernels.ratings import set_tactics
from strategy.solver.kernels.search import new_position, open_node, solve, try_guess

GREEDY_RUNGS, PROOF_RUNG = 2, 5
_new_play, _new_task, _new_climb = record_maker(Play), record_maker(Task), record_maker(Climb)
no_play, no_task = null(Play), null(Task)


@kernel
def new_play(s: Search, guess: int, worst_case: int) -> Play:
    """Return a play that finds nothing yet."""
    play = _new_play(s.arena)
    play.guess, play.is_proven, play.next = guess, 0, no_play()
    play.worst_case, play.found = worst_case, new_ints(s.arena, 2 * worst_case)
    play.weights = play.found + worst_case
    for at in range(2 * worst_case):
        play.found[at] = 0
    return play


@kernel
def add_up(play: Play, toll: Toll) -> None:
    """Work out the total and the cost from the weight that is found in each round."""
    play.total = play.cost = price = 0
    for at in range(play.worst_case):
        price, toll = price + toll.amount, toll.later
        play.total += (at + 1) * play.weights[at]
        play.cost += price * play.weights[at]


@kernel
def is_better(play: Play, other: Play, rounds: int) -> bool:
    """Compare by whether they keep to the rounds, then by cost, worst case and total."""
    if (play.worst_case > rounds) != (other.worst_case > rounds):
        return play.worst_case <= rounds
    if play.cost != other.cost:
        return play.cost < other.cost
    if play.worst_case != other.worst_case:
        return play.worst_case < other.worst_case
    return play.total < other.total


@kernel
def play_of_plan(s: Search, toll: Toll) -> Play:
    words, worst_case = s.plan.words, 0
    for at in range(0, s.plan.size * PLAN_WORDS, PLAN_WORDS):
        worst_case = max(worst_case, words[at + 1])
    play = new_play(s, words[0], worst_case)
    for at in range(0, s.plan.size * PLAN_WORDS, PLAN_WORDS):
        play.found[words[at + 1] - 1] += words[at + 3]
        play.weights[words[at + 1] - 1] += words[at + 4]
    add_up(play, toll)
    return play


@kernel
def new_task(s: Search, position: Position, opening: int) -> Task:
    """Return a task with no play yet. Rounds that have run out are no limit."""
    task = _new_task(s.arena)
    task.position, task.opening, task.best, task.next = position, opening, no_play(), no_task()
    position.rounds = position.rounds if position.rounds > 0 else UNLIMITED
    return task


@kernel
def position_like(s: Search, source: Position, rounds: int, toll: Toll) -> Position:
    """Return a new position with the same candidates and legal guesses."""
    position = new_position(s, source.codes, source.size, rounds, toll)
    position.exact_places, position.held_places = source.exact_places, source.held_places
    return position


@kernel
def new_climb(s: Search, tasks: Task) -> Climb:
    climb = _new_climb(s.arena)
    climb.tasks, climb.rungs, climb.totals = tasks, 0, new_longs(s.arena, PROOF_RUNG + 1)
    return climb


@kernel
def _keep_if_better(s: Search, task: Task) -> None:
    top = s.arena.top
    play = play_of_plan(s, task.position.toll)
    if not task.best or is_better(play, task.best, task.position.rounds):
        task.best = play
    else:
        s.arena.top = top


@kernel
def _try_greedily(s: Search, task: Task, consistent: int, ranking: int) -> None:
    """A task with no play gets one even if the search is stopped."""
    if task.best and s.stop:
        return
    top, s.plan.size = s.arena.top, 0
    set_tactics(s, consistent, 0, ranking)
    position = position_like(s, task.position, UNLIMITED, s.tactics.total)
    grow_greedily(s, position, task.opening, 1)
    s.arena.top = top
    _keep_if_better(s, task)


@kernel
def find_tree(s: Search, task: Task, rounds: int, toll: Toll, budget: int) -> bool:
    """Make the best tree the plan, and return True, if one fits the rounds under the budget."""
    top, s.plan.size = s.arena.top, 0
    position = position_like(s, task.position, rounds, toll)
    if task.opening == NO_GUESS:
        solve(s, position, budget)
        if position.lower < budget and not s.stop:
            grow(s, position, 1)
    else:
        node = open_node(s, position, 0)
        node.budget = budget
        if try_guess(s, node, task.opening) < budget and not s.stop:
            grow_from(s, node, 1)
    s.arena.top = top
    return s.plan.size > 0 and not s.stop


@kernel
def shorten(s: Search, task: Task) -> None:
    """Give a play of the least cost the least worst case that has that cost."""
    while task.best.worst_case > 2:
        rounds, budget = task.best.worst_case - 1, task.best.cost + 1
        if task.position.size > SMALL and not find_tree(s, task, rounds, s.tactics.free, 1):
            return  # That refutes sooner than the cost does.
        if not find_tree(s, task, rounds, task.position.toll, budget):
            return
        task.best = play_of_plan(s, task.position.toll)


@kernel
def _try_search(s: Search, task: Task, width: int) -> None:
    """Run a beam, or with no width the complete search."""
    set_tactics(s, s.question.consistent, width, BY_LIKELY_TOTAL)
    if task.best.worst_case > task.position.rounds:
        if find_tree(s, task, task.position.rounds, s.tactics.free, 1):
            _keep_if_better(s, task)
        elif not (width or s.stop):
            task.position.rounds = UNLIMITED
    rounds = task.position.rounds if task.best.worst_case <= task.position.rounds else UNLIMITED
    if not find_tree(s, task, rounds, task.position.toll, min(INFINITE, task.best.cost + 1)):
        return
    if width:
        _keep_if_better(s, task)
    else:  # Every complete search ends with the same tree, whatever came before.
        task.best = play_of_plan(s, task.position.toll)
        shorten(s, task)
        task.best.is_proven = not s.stop


@kernel
def _try_rung(s: Search, task: Task, rung: int) -> None:
    consistent = s.question.consistent
    if rung >= GREEDY_RUNGS:
        width = 1 << rung - GREEDY_RUNGS
        _try_search(
            s, task, width if rung < PROOF_RUNG and SMALL + width < task.position.size else 0
        )
    elif rung == 0 or not consistent:  # The first guesses candidates only, which is quicker.
        _try_greedily(s, task, int(rung == 0), BY_ENTROPY)
        second = task.position.toll.later
        if second.later.amount > second.amount:  # Each part spares one secret the dearer round.
            _try_greedily(s, task, int(rung == 0), BY_PARTS)


@kernel
def take_rung(s: Search, climb: Climb) -> None:
    """Take all tasks up the next rung. It counts as finished unless the search is stopped."""
    task, total = climb.tasks, 0
    while task:
        is_needed = not task.best and task.opening == NO_GUESS
        if is_needed or not (s.stop or (task.best.is_proven if task.best else 0)):
            _try_rung(s, task, climb.rungs)
        total, task = total + (task.best.total if task.best else 0), task.next
    if not s.stop:
        climb.totals[climb.rungs], climb.rungs = total, climb.rungs + 1
