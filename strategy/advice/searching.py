"""Advice that takes a search, and the memory of it: to ask again gives the same answer at once."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import lru_cache, partial
from math import inf
from typing import Any, TypeVar

from strategy.advice.adviser import Adviser
from strategy.advice.choices import Answer
from strategy.errors import NoSecretFits
from strategy.game.candidates import candidates_after
from strategy.game.codes import Codes
from strategy.game.objectives import Figures, Play, Stakes
from strategy.game.scores import History
from strategy.solver.questions import Solver

T = TypeVar("T")
GAMES, ANSWERS = 8, 4096  # the most that are remembered; answers for each game
_MOST_REMEMBERED = 64  # alternatives
_SHARE_FOR_CHECKS = 0.25  # of the time limit, for each search beside the main one


def searched(
    adviser: Adviser, history: History, stakes: Stakes, top: int, ready: Play | None
) -> Answer:
    """Return the answer with `top` ranked plays. A play that is `ready` stays the advice."""
    search = partial(_search, adviser, history, stakes, top, ready)
    if top > _MOST_REMEMBERED:
        return search()[0]
    return remembered(adviser, (tuple(history), stakes, top), search)


def some_candidates(adviser: Adviser, history: History) -> Codes:
    """Return the candidates, or raise NoSecretFits."""
    if candidates := candidates_after(adviser.rules, history):
        return candidates
    from strategy.advice.diagnosis import diagnose

    raise NoSecretFits(diagnose(adviser.rules, history))


def _search(
    adviser: Adviser, history: History, stakes: Stakes, top: int, ready: Play | None
) -> tuple[Answer, bool]:
    """Return the answer, and whether it is final."""
    solver, candidates = Solver(adviser.notify), some_candidates(adviser, history)
    if adviser.is_won(history):
        source = "table" if adviser.stored(history[:-1], stakes) else "search"
        return Answer(Play(candidates[0], Figures((1,)), True), source), True
    stored, safer = adviser.stored(history, stakes), None
    known, wanted = [each.play for each in stored], max(top, 1)
    is_usual = not top and stakes == adviser.stakes(len(history))
    seconds = 0 if is_usual and any(each.is_unmatched for each in stored) else adviser.seconds
    ranking, is_ranked = solver.ranked(candidates, stakes, seconds, wanted, known)
    if not stored and _may_have_promised_less(adviser, history, ranking[0], stakes):
        seconds = max(0, min(solver.seconds_left / 2, adviser.seconds * _SHARE_FOR_CHECKS))
        free, is_complete = solver.ranked(candidates, stakes._replace(rounds=None), seconds, wanted)
        is_less = free[0].figures.total < ranking[0].figures.total
        if is_less and _counted_on_it(adviser, history, seconds):
            safer, ranking, is_ranked = ranking[0], free, is_complete
    best = ready if ready and ready[:2] != ranking[0][:2] else ranking[0]
    source = "table" if any(best[:2] == play[:2] for play in known) else "search"
    answer = Answer(best, source, ranking[:top], bool(top) and is_ranked, safer)
    return answer, is_ranked if top else best.optimal


def _may_have_promised_less(adviser: Adviser, history: History, best: Play, stakes: Stakes) -> bool:
    """Return whether the last advice may have counted on a lower total than the bound allows.

    Advice that cannot keep the bound states the least total of all. A lucky score may bring the
    bound back within reach, at a higher total: to keep it then would break that statement.
    """
    # Within 2 rounds the total is 2n at most, and no deeper tree has less.
    keeps_bound = 2 < best.figures.worst_case <= (stakes.rounds or 0)
    if not (keeps_bound and best.optimal and stakes.objective.is_total and history):
        return False
    return not adviser.ready_play(history[:-1], adviser.stakes(len(history) - 1))


def _counted_on_it(adviser: Adviser, history: History, seconds: float) -> bool:
    """Return whether the last guess was the advice, and could not keep the bound."""
    hasty = copy(adviser)
    hasty.seconds = seconds
    last, rounds = hasty.advise(history[:-1]), adviser.stakes(len(history) - 1).rounds
    return last.worst_case > (rounds or 0) and last.guess == history[-1][0]


@lru_cache(maxsize=GAMES)  # These caches are bounded, and safe in threads and after a fork.
def _memory_of(game: Hashable) -> Callable[[Hashable], dict[float, Any]]:
    """Return what gives the answers to a question, by the seconds that each had."""
    return lru_cache(maxsize=ANSWERS)(lambda question: {})


def remembered(adviser: Adviser, question: Hashable, search: Callable[[], tuple[T, bool]]) -> T:
    """Return an answer that is final or had as much time, and else search for one.

    `search` also says whether its answer is final. Of two threads, the first to finish decides.
    """
    tables = tuple((table.recipe, table.claims, hash(table.tree)) for table in adviser.tables)
    game = adviser.rules, tables, len(adviser.followed), adviser.consistent
    answers = _memory_of(game)(question)
    known = answers.copy()
    if known and max(known) >= adviser.seconds:
        answer: T = known[max(known)]
        return answer
    answer, is_final = search()
    answer = answers.setdefault(inf if is_final else adviser.seconds, answer)
    for seconds in known:
        answers.pop(seconds, None)
    return answer
