"""Advice for the questions that no table answers."""

from strategy.advice.adviser import Adviser
from strategy.advice.choices import Advice, Choice
from strategy.advice.memory import remembered
from strategy.advice.searching import choice_of, some_candidates, stakes_after, table_play
from strategy.game.candidates import part_sizes
from strategy.game.codes import Codes
from strategy.game.scores import History
from strategy.solver.best_play import Solver
from strategy.solver.stakes import Play, Stakes

_SHARE_FOR_CHECKS = 0.25  # of the time limit, for each search beside the main one
_MOST_REMEMBERED = 64  # alternatives


def searched_advice(
    adviser: Adviser, history: History, top: int, rounds_left: int | None
) -> Advice:
    """Return the advice off the tree, with alternatives, or for the rounds that are left."""

    def search() -> tuple[dict[str, object], bool]:
        advice = _advice(adviser, history, top, rounds_left)
        fields = advice._asdict() | {"rules": None, "history": None}  # The caller has its own.
        return fields, advice.ranking_proven if top else advice.optimal

    question = tuple(history), top, rounds_left
    fields = remembered(adviser, question, search) if top <= _MOST_REMEMBERED else search()[0]
    return Advice._make(fields.values())._replace(rules=adviser.rules, history=history)


def _advice(adviser: Adviser, history: History, top: int, rounds_left: int | None) -> Advice:
    solver, played = Solver(adviser.rules, adviser.seconds, adviser.notify), len(history)
    candidates = some_candidates(adviser, history)
    stakes = stakes_after(adviser, played, rounds_left)
    if adviser.is_won(history):
        in_time = adviser.bound is None or played <= adviser.bound
        done = Choice(candidates[0], 0, 0, True, True, in_time, 1 if rounds_left else None)
        source = "table" if adviser.from_table(history[:-1]) else "search"
        return adviser.advice(done, 1, source, history, rounds_left)._replace(solved=True)
    stored, wanted = table_play(adviser, history, stakes), min(max(top, 1), adviser.rules.guesses)
    if stored and stored.optimal and not top:
        ranked, proven = [stored], True
    else:
        ranked, proven = solver.ranked(candidates.numbers, stakes, wanted)
    safer = None
    if stored:
        ranked = _with_stored(ranked, stored, candidates, stakes)
    elif _may_have_promised_less(adviser, history, ranked[0], stakes):
        seconds = max(0, min(solver.seconds_left / 2, adviser.seconds * _SHARE_FOR_CHECKS))
        solver.allow(seconds)
        free, complete = solver.ranked(candidates.numbers, stakes._replace(rounds=None), wanted)
        is_less = free[0].figures.total < ranked[0].figures.total
        if is_less and _counted_on_it(adviser.with_limit(seconds), history):
            safer, ranked, proven = ranked[0], free, complete
    # With no other stakes than the table's, its guess stays the advice even if it is beaten.
    best = stored if stored and not rounds_left else ranked[0]
    source = "table" if stored and best[:2] == stored[:2] else "search"
    choices = [choice_of(play, adviser, played, stakes) for play in (best, *ranked[:top])]
    advice = adviser.advice(choices[0], len(candidates), source, history, stakes.objective.within)
    return advice._replace(
        alternatives=tuple(choices[1:]),
        ranking_proven=bool(top) and proven,
        safer=safer and choice_of(safer, adviser, played, stakes),
    )


def _may_have_promised_less(adviser: Adviser, history: History, best: Play, stakes: Stakes) -> bool:
    """Return whether the last advice may have counted on a lower total than the bound allows.

    Advice that cannot keep the bound states the least total of all. A lucky score may bring the
    bound back within reach, at a higher total: to keep it then would break that statement.
    """
    rounds = stakes.rounds or 0
    # Within 2 rounds the total is 2n at most, and no deeper tree has less.
    if rounds < 3 or not (best.optimal and stakes.objective.is_total):
        return False
    keeps_bound = 2 < best.figures.worst_case <= rounds
    return keeps_bound and bool(history) and not adviser.from_table(history[:-1])


def _counted_on_it(adviser: Adviser, history: History) -> bool:
    last = searched_advice(adviser, history[:-1], 0, None)
    past_limit = len(history) - 1 + last.worst_case > (adviser.round_limit or 0)
    return past_limit and last.guess == history[-1][0]


def _with_stored(ranked: list[Play], stored: Play, candidates: Codes, stakes: Stakes) -> list[Play]:
    """Return the ranking with the table's guess in it, in the place of one that is like it."""

    def cost(play: Play) -> tuple[int, ...]:
        return stakes.cost(play.figures)

    own = part_sizes(stored.guess, candidates)
    in_turn = sorted(ranked, key=lambda play: play.guess != stored.guess)
    twin = next((play for play in in_turn if part_sizes(play.guess, candidates) == own), None)
    if twin is not None and cost(twin) < cost(stored):  # The search has beaten the table.
        return ranked
    if ranked[0].optimal and cost(ranked[0]) == cost(stored):
        stored = stored._replace(optimal=True)
    return sorted([stored, *(play for play in ranked if play is not twin)], key=cost)
