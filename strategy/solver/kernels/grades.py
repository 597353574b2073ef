"""Holding a guess that was played against the best play of a question about the total.

After `ask`, a host calls `grade`. It then gives `improve_graded` its time, and `improve_yardstick`
as much. `write_graded` and `rounds_lost` have the result, and `write_answer` the best play.
"""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.backend.records import Bytes, Ints
from strategy.solver.kernels.codes import compare
from strategy.solver.kernels.constants import MARKS, NO_GUESS, NOT_COMPARED
from strategy.solver.kernels.ladder import (
    GREEDY_RUNGS,
    PROOF_RUNG,
    add_up,
    is_better,
    new_play,
    new_task,
    take_rung,
)
from strategy.solver.kernels.layout import Play, Search
from strategy.solver.kernels.questions import improve, play_at, sizes_key, write_play
from strategy.solver.kernels.splitting import new_node, split_by_classes


@entry
def grade(s: Search, guess: Bytes) -> None:
    """Give each part of a guess a task. The guess need not be legal."""
    question, game, whole = s.question, s.game, s.question.task.position
    question.graded = node = new_node(s, whole)
    for index in range(whole.size):
        secret = game.digits + whole.codes[index] * game.length
        bulls, cows, marks = compare(game.feedback, game.length, guess, secret)
        counted = game.class_by_matches[bulls + cows] - game.class_by_bulls[bulls]
        s.splitter.classes[index] = game.classes - 1 - marks if game.feedback == MARKS else counted
    question.graded_key = sizes_key(s)
    split_by_classes(s, node, guess)
    for index in range(node.part_count - 1, -1, -1):
        task = new_task(s, node.parts[index], NO_GUESS)
        task.next, question.others.tasks = question.others.tasks, task


@kernel
def _is_graded_proven(s: Search) -> bool:
    task = s.question.others.tasks
    while task and task.best and task.best.is_proven:
        task = task.next
    return not task


@entry
def improve_graded(s: Search) -> int:
    """Take the parts up one rung, and return whether another is worth taking."""
    take_rung(s, s.question.others)
    return int(not (s.stop or _is_graded_proven(s) or s.question.others.rungs > PROOF_RUNG))


@entry
def improve_yardstick(s: Search) -> int:
    """Do as `improve` does, but only as far as the comparison needs."""
    question, is_exact = s.question, _is_graded_proven(s)
    is_settled = bool(question.known) and question.known.is_proven != 0
    if is_settled and (is_exact or question.best.rungs == question.others.rungs):
        return 0
    return improve(s) if is_exact or question.others.rungs else 0


@kernel
def _graded_play(s: Search) -> Play:
    """Return the play that the parts' plays make together. Its guess has no number."""
    question, later = s.question, 0
    task = question.others.tasks
    while task:
        later, task = max(later, task.best.worst_case), task.next
    play, task = new_play(s, NO_GUESS, 1 + later), question.others.tasks
    play.found[0], play.is_proven = question.graded.wins, _is_graded_proven(s)
    play.weights[0] = question.task.position.weight
    while task:
        play.weights[0] -= task.position.weight
        for at in range(task.best.worst_case):
            play.found[at + 1] += task.best.found[at]
            play.weights[at + 1] += task.best.weights[at]
        task = task.next
    add_up(play, question.task.position.toll)
    return play


@entry
def has_answer(s: Search) -> int:
    """Return whether there is something to write, after a step that failed."""
    question, task = s.question, s.question.others.tasks
    while task and task.best:
        task = task.next
    return int(not task if question.graded else bool(play_at(question, 0)))


@entry
def write_graded(s: Search, words: Ints) -> int:
    return write_play(_graded_play(s), words)


@kernel
def _estimated_loss(s: Search) -> int:
    """Compare after the last rung that both have finished, since a longer search finds less.

    A loss within the noise of that rung is none. In Bulls and Cows and Mastermind, an estimate was
    too high by at most 0.08 and 0.03 rounds after the greedy trees, and by 0.02 later.
    """
    question, weight = s.question, s.question.task.position.weight
    rung = min(question.others.rungs, question.best.rungs) - 1
    if rung < 0:
        return NOT_COMPARED
    loss = weight + question.others.totals[rung] - question.best.totals[rung]
    hundredths = 2 if rung >= GREEDY_RUNGS else 5 if rung else 10
    return loss if 100 * loss >= hundredths * weight else 0


@entry
def rounds_lost(s: Search) -> int:
    """Return the rounds that the guess gives away over all the weight, or NOT_COMPARED."""
    question, played, best = s.question, _graded_play(s), play_at(s.question, 0)
    if not played.is_proven and question.graded.part_count == 1 and not question.graded.wins:
        return question.task.position.weight  # It learns nothing.
    if not best:
        return NOT_COMPARED
    gap = max(0, played.total - best.total)
    if played.is_proven or gap == 0:
        return gap
    estimate = _estimated_loss(s)
    if estimate > 0 and not best.is_proven and best.sizes_key == question.graded_key:
        return 0  # With parts of the same sizes, it is most likely the best guess in other names.
    return min(gap, estimate)


@entry
def is_graded_best(s: Search) -> int:
    """Return whether no play is known to be better than the graded guess's."""
    played, best = _graded_play(s), play_at(s.question, 0)
    if not best or not is_better(best, played, s.question.rounds):
        return 1
    is_alike = best.sizes_key == s.question.graded_key and not (played.is_proven or best.is_proven)
    return int(is_alike)
