"""Runs searches on a pool: hands out units, logs their reports, and watches the clock."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from build_tables.pools.pool import Pool
from build_tables.scheduling.checkpoint import Checkpoint
from build_tables.scheduling.frontier import Frontier
from build_tables.scheduling.progress import Bar, fraction_done
from build_tables.scheduling.requests import Request
from build_tables.scheduling.units import Report, Unit
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves

MIN_SLICE, MAX_SLICE = 0.03, 30.0  # seconds
_POLL_SECONDS = 0.25


class Question(NamedTuple):
    """A position, whose best tree is wanted if it costs less than the budget."""

    moves: Moves
    size: int
    budget: int = INFINITE
    known: bytes = b""  # the plan that it has so far, if any


class Driver:
    """Runs the searches of one build, one after another."""

    def __init__(
        self,
        pool: Pool,
        checkpoint: Checkpoint,
        secrets: int,
        time_limit: float | None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._pool, self._checkpoint, self._clock = pool, checkpoint, clock
        self.secrets = secrets
        self.timed = time_limit is not None
        self._deadline = clock() + (float("inf") if time_limit is None else time_limit)
        self._machines: set[str] = set()  # that have asked for work
        self._is_short_of_units = False  # A machine then has none to choose among.
        self._work = sum(report.seconds for _, report in checkpoint.finished)  # over all units
        self._frontiers: dict[tuple[Goal, Moves], Frontier] = {}
        self._logged = defaultdict[tuple[Goal, Moves], list[tuple[Unit, Report]]](list)
        for unit, report in checkpoint.finished:
            self._logged[_search_of(unit)].append((unit, report))

    @property
    def seconds_left(self) -> float:
        return self._deadline - self._clock()

    @property
    def out_of_time(self) -> bool:
        return self.seconds_left <= 0

    def search(
        self,
        label: str,
        goal: Goal,
        budget: int = INFINITE,
        standing: Callable[[int, int], str] = lambda found, lower: "",
        known: bytes = b"",
    ) -> Frontier:
        """Search for the best tree under the budget, until that is done or time is up.

        `standing` words the best cost found and the proven lower bound, for the progress bar.
        """
        frontier = self._frontier(goal, Question((), self.secrets, budget, known))

        def progress() -> tuple[float, str]:
            root = frontier.root
            return fraction_done(root, budget), standing(_found(frontier), root.lower)

        self._run(label, [frontier], progress)
        return frontier

    def search_each(self, label: str, goal: Goal, questions: Iterable[Question]) -> list[Frontier]:
        """Search many positions, side by side and in about this order."""
        frontiers = [self._frontier(goal, question) for question in questions]

        def progress() -> tuple[float, str]:
            done = sum(frontier.done for frontier in frontiers)
            return done / len(frontiers), f"{done:,} of {len(frontiers):,}"

        self._run(label, frontiers, progress)
        return frontiers

    def _run(
        self, label: str, frontiers: list[Frontier], progress: Callable[[], tuple[float, str]]
    ) -> None:
        begun, waiting = list[Frontier](), deque(each for each in frontiers if not each.done)
        with closing(Bar(label)) as bar:
            while (begun or waiting) and not self.out_of_time:
                self._hand_out(begun, waiting)
                self._take_in()
                begun = [frontier for frontier in begun if not frontier.done]
                if bar.due:
                    bar.show(*progress())

    def _hand_out(self, begun: list[Frontier], waiting: deque[Frontier]) -> None:
        """Give each idle worker a unit, until there is none."""
        idle = self._pool.idle()
        seconds = self._slice(sum(idle.values()))
        for machine, count in idle.items():
            units = list(islice(self._units(machine, seconds, begun, waiting), count))
            for unit in units:
                self._pool.submit(unit, machine)
            if len(units) < count:  # It would have taken any.
                self._is_short_of_units = True
                return
        self._is_short_of_units = False

    def _units(
        self, machine: str, seconds: float, begun: list[Frontier], waiting: deque[Frontier]
    ) -> Iterator[Unit]:
        """Yield the units for a machine. Another search is begun once the others have none."""
        self._machines.add(machine)
        first = Request(machine, seconds, self._pool.size)
        is_choosy = len(self._machines) > 1 and not self._is_short_of_units
        for request in first.in_turn(is_choosy):
            for frontier in begun:
                yield from frontier.units(request)
            while waiting and request.takes([]):
                begun.append(waiting.popleft())
                yield from begun[-1].units(request)

    def _slice(self, idle: int) -> float:
        """Return the time for a unit: a small share of the work done so far.

        Long builds thus get long units, which cost least, and no worker holds up the end. While
        other workers are idle too, units are shorter, so that they soon divide their work.
        """
        size = max(1, self._pool.size)
        share = min(MAX_SLICE, self._work / (60 + 10 * size))
        return max(MIN_SLICE, 2 / size**3, share * (size + 1 - idle) / size)

    def _take_in(self) -> None:
        patience = max(0.0, min(_POLL_SECONDS, self.seconds_left))
        for unit, report in self._pool.collect(patience):
            self._checkpoint.record(unit, report)
            self._work += report.seconds
            self._frontiers[_search_of(unit)].accept(unit, report)

    def _frontier(self, goal: Goal, question: Question) -> Frontier:
        """Return the search of a position, as far as this build or an earlier run has taken it."""
        search = goal, question.moves
        if search not in self._frontiers:
            self._frontiers[search] = Frontier(goal, question.moves, question.size, question.known)
            for unit, report in self._logged.pop(search, ()):
                self._frontiers[search].accept(unit, report)
        self._frontiers[search].budget = question.budget
        return self._frontiers[search]


def _search_of(unit: Unit) -> tuple[Goal, Moves]:
    return unit.goal, unit.moves[: unit.start]


def _found(frontier: Frontier) -> int:
    """Return the cost of the best tree that the search has so far."""
    options = frontier.root.options
    return int(options.lowers[options.best]) if options and options.best_plan else INFINITE
