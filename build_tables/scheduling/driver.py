"""Runs searches on a pool: hands out units, logs their reports, and watches the clock."""

import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from math import inf
from typing import Any

from build_tables.pools.pool import Pool
from build_tables.scheduling.checkpoint import Checkpoint
from build_tables.scheduling.frontier import Frontier, Request
from build_tables.scheduling.units import Report, Unit
from strategy.cli.console import terminal_size
from strategy.solver.goals import Goal
from strategy.solver.plans import Moves

MIN_SLICE, MAX_SLICE = 0.03, 30.0  # seconds
_POLL_SECONDS = 0.25


class Driver:
    """Runs the searches of one build, one after another."""

    def __init__(self, pool: Pool, checkpoint: Checkpoint, time_limit: float | None) -> None:
        self._pool, self._checkpoint = pool, checkpoint
        self.timed = time_limit is not None
        self._deadline = time.monotonic() + (inf if time_limit is None else time_limit)
        self._machines: set[str] = set()  # that have asked for work
        self._is_short_of_units = False  # Then a machine takes any, local or not.
        self._work = sum(report.seconds for _, report in checkpoint.finished)  # over all units
        self._frontiers: dict[tuple[Goal, Moves], Frontier] = {}
        self._logged = defaultdict[tuple[Goal, Moves], list[tuple[Unit, Report]]](list)
        for unit, report in checkpoint.finished:
            self._logged[_search_of(unit)].append((unit, report))

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def out_of_time(self) -> bool:
        return self.seconds_left <= 0

    def frontier(
        self, goal: Goal, moves: Moves, size: int, weight: int, budget: int, known: bytes = b""
    ) -> Frontier:
        """Return the search of a position, as far as this build or an earlier run has taken it."""
        search = goal, moves
        if search not in self._frontiers:
            self._frontiers[search] = Frontier(goal, moves, size, weight, known)
            for unit, report in self._logged.pop(search, ()):
                self._frontiers[search].accept(unit, report)
        self._frontiers[search].budget = budget
        return self._frontiers[search]

    def run(
        self, label: str, frontiers: list[Frontier], status: Callable[[], str] | None = None
    ) -> None:
        """Run searches side by side, in about this order, until they are done or time is up.

        The progress bar counts the finished ones, unless a single search comes with its `status`.
        """
        begun, waiting = list[Frontier](), deque(each for each in frontiers if not each.done)
        with closing(Bar(label)) as bar:
            while (begun or waiting) and not self.out_of_time:
                self._hand_out(begun, waiting)
                self._take_in()
                begun = [frontier for frontier in begun if not frontier.done]
                if bar.due and status:
                    bar.show(frontiers[0].root.fraction_done(frontiers[0].budget), status())
                elif bar.due:
                    done = sum(frontier.done for frontier in frontiers)
                    bar.show(done / len(frontiers), f"{done:,} of {len(frontiers):,}")

    def _hand_out(self, begun: list[Frontier], waiting: deque[Frontier]) -> None:
        """Give each idle worker a unit, until there is none."""
        idle = self._pool.idle()
        seconds = self._slice(sum(idle.values()))
        for machine, count in idle.items():
            units = list(islice(self._units(machine, seconds, begun, waiting), count))
            for unit in units:
                self._pool.submit(unit, machine)
            if len(units) < count:  # It asked for any unit, so none is left for others.
                self._is_short_of_units = True
                return
        self._is_short_of_units = False

    def _units(
        self, machine: str, seconds: float, begun: list[Frontier], waiting: deque[Frontier]
    ) -> Iterator[Unit]:
        """Yield the units for a machine. Another search is begun once the others have none."""
        self._machines.add(machine)
        first = Request(machine, seconds, self._pool.size)
        prefers_local = len(self._machines) > 1 and not self._is_short_of_units
        for request in first.in_turn(prefers_local):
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


def _search_of(unit: Unit) -> tuple[Goal, Moves]:
    return unit.goal, unit.moves[: unit.start]


class Bar:
    """A tqdm bar for one search, on a terminal only."""

    def __init__(self, label: str) -> None:
        self._bar: Any = None
        self._next = 0.0
        if sys.stderr is not None and (terminal := terminal_size(sys.stderr)):
            from tqdm import tqdm

            shape = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
            size: dict[str, Any] = {"ncols": terminal[0] - 1, "nrows": terminal[1]}
            self._bar = tqdm(
                None, label, 1.0, leave=False, bar_format=shape, smoothing=0, miniters=0, **size
            )

    @property
    def due(self) -> bool:
        return self._bar is not None and time.monotonic() >= self._next

    def show(self, fraction: float, status: str) -> None:
        self._next = time.monotonic() + 0.2
        self._bar.set_postfix_str(status, refresh=False)
        self._bar.update(max(0.0, min(fraction, 0.99) - self._bar.n))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
