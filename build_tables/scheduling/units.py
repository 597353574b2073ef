"""A unit of work, and how a worker does it.

A unit searches one position, or some of its guesses, for a slice of time. If that is not enough,
it reports how the work divides. It reads nothing but its arguments, and may safely run twice.
"""

import time
from array import array
from contextlib import suppress
from functools import cache
from itertools import chain
from math import inf
from typing import NamedTuple

from strategy.game import classes, feedback
from strategy.solver.backend import sources
from strategy.solver.engine import Engine, Part, Stopped
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import SMALL
from strategy.solver.plans import Moves, plan_figures

GREEDY_PAIRS = 10**9  # A greedy position with more candidates times guesses than this is split.
Guesses = tuple[tuple[int, int], ...]  # each with its budget, in the search's order


class Unit(NamedTuple):
    goal: Goal
    moves: Moves
    budget: int
    guesses: Guesses  # none: the whole position
    seconds: float
    start: int  # how many of the moves lead to the position that its search began at


class Report(NamedTuple):
    """What a unit proved. A cost that is not under its budget is a lower bound."""

    costs: tuple[int, ...] = ()  # of the position, or of the guesses that were finished
    plan: bytes | None = None  # for the last of them, if that was under budget
    options: bytes | None = None  # an unfinished position's guesses, as `pack_options` has them
    parts: tuple[Part, ...] | None = None  # the parts of an unfinished first guess
    seconds: float = 0.0


@cache
def search_version() -> str:
    """Return a hash of all the code that gives units and reports their meaning."""
    return sources.source_digest(
        [*sources.python_files(sources.SOLVER), classes.__file__, feedback.__file__, __file__]
    )


def pack_options(options: list[tuple[int, int]]) -> bytes:
    """Return guesses, each with its lower bound, as 64-bit integers."""
    return array("q", chain.from_iterable(options)).tobytes()


def run_unit(engine: Engine, unit: Unit) -> Report:
    """Do a unit, and report on it."""
    start = time.perf_counter()
    if engine.goal != unit.goal:
        engine.pursue(unit.goal)
    if unit.goal.ranking:
        report = _grow_greedily(engine, unit)
    elif unit.guesses:
        report = _try_guesses(engine, unit)
    else:
        report = _solve_position(engine, unit)
    return report._replace(seconds=time.perf_counter() - start)


def _opening(unit: Unit) -> int | None:
    """Return the guess that the unit's position must play, if there is one."""
    return None if unit.moves else unit.goal.opening


def _solve_position(engine: Engine, unit: Unit) -> Report:
    if (opening := _opening(unit)) is not None:
        report = _try_guesses(engine, unit._replace(guesses=((opening, unit.budget),)))
        return report if report.costs else Report(options=pack_options([(opening, 0)]))
    position = engine.position(unit.moves)
    # A small position is never split: its tree depends on more than the order of its guesses.
    with engine.limit(unit.seconds if position.size > SMALL else inf), suppress(Stopped):
        cost = engine.solve(position, unit.budget)
        return Report((cost,), engine.plan(position) if cost < unit.budget else None)
    return Report(options=pack_options(engine.options(engine.open(position))))


def _try_guesses(engine: Engine, unit: Unit) -> Report:
    node = engine.node_at(unit.moves)
    costs: list[int] = []
    start = time.perf_counter()
    with engine.limit(unit.seconds), suppress(Stopped):
        for guess, budget in unit.guesses:
            cost = engine.try_guess(node, guess, budget)
            if cost < budget:
                return Report((*costs, cost), engine.guess_plan(node))  # The rest need new budgets.
            costs.append(cost)
            spent = time.perf_counter() - start
            if spent + 2 * spent / len(costs) > unit.seconds:
                break  # The next might be stopped, and then begun again on another machine.
    return Report(tuple(costs), parts=None if costs else engine.parts(node))


def _grow_greedily(engine: Engine, unit: Unit) -> Report:
    position = engine.position(unit.moves)
    if unit.guesses:
        return Report(parts=engine.parts(engine.split(position, unit.guesses[0][0])))
    if position.size * engine.book.rules.guesses <= GREEDY_PAIRS:
        plan = engine.greedy_plan(position)
        return Report((plan_figures(plan).weighted_total,), plan)
    guess = _opening(unit)
    if guess is None:
        guess = engine.greedy_guess(position)
    return Report(options=pack_options([(guess, 0)]))
