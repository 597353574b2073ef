"""Which unit goes out next, and to which machine. The reports are made up: no search runs."""

import pytest

from build_tables.scheduling.frontier import Frontier, Request
from build_tables.scheduling.units import Report, pack_options
from strategy.solver.goals import Goal
from strategy.solver.plans import joined

SCORES = (1, 2, 3)


def asked_by(machine, frontier):
    for request in Request(machine, seconds=1, workers=2).in_turn(prefers_local=True):
        yield from frontier.units(request)


def score_of(unit):
    return unit.moves[0][1]


@pytest.fixture
def frontier():
    """One opening with three parts. Two machines have each begun one, and split it."""
    frontier = Frontier(Goal(), (), 301, 301)
    for report in (
        Report(options=pack_options([(0, 0)])),
        Report(parts=tuple((score, 100, 100, 200, False, False) for score in SCORES)),
    ):
        frontier.accept(next(asked_by("one", frontier)), report)
    begun = [next(asked_by(machine, frontier)) for machine in ("one", "other")]
    assert [score_of(unit) for unit in begun] == [1, 2]
    for unit in begun:
        frontier.accept(unit, Report(options=pack_options([(5, 200), (6, 200)])))
    return frontier


@pytest.mark.parametrize(("machine", "own", "foreign"), [("one", 1, 2), ("other", 2, 1)])
def test_a_machine_takes_its_own_position_then_a_new_one_then_anothers(
    frontier, machine, own, foreign
):
    assert [score_of(unit) for unit in asked_by(machine, frontier)][:3] == [own, 3, foreign]


def test_the_parts_of_an_unfinished_guess_stay_with_the_machine_that_began_it(frontier):
    unit = next(asked_by("one", frontier))
    frontier.accept(
        unit, Report(parts=tuple((n, 51 - n, 51 - n, 90, False, False) for n in (1, 2)))
    )
    assert next(asked_by("third", frontier)).moves == ((0, 3),)
    assert next(asked_by("one", frontier)).moves == ((0, 1), (5, 1))


def test_a_machine_that_joins_late_gets_every_unit_once(frontier):
    units = [(score_of(unit), unit.guesses[:1]) for unit in asked_by("third", frontier)]
    assert units[0] == (3, ())
    tried = sorted((score, guesses[0][0]) for score, guesses in units[1:])
    assert tried == [(1, 5), (1, 6), (2, 5), (2, 6)]


@pytest.mark.parametrize(("known", "first"), [(6, 6), (9, 5)])
def test_the_opening_of_the_known_tree_goes_first_if_it_is_an_option(known, first):
    frontier = Frontier(Goal(), (), 301, 301, joined((), known, True, 1, []))
    options = pack_options([(5, 600), (6, 600), (7, 600)])
    frontier.accept(next(asked_by("one", frontier)), Report(options=options))
    needed = frontier.units(Request("one", seconds=1, workers=2))
    assert [guess for unit in needed for guess, _ in unit.guesses] == [first]
