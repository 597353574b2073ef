"""Simulates a long exact build on many workers, from the measured times of its units.

The real driver runs the real units, one at a time, against a pool that keeps a clock of its own.
So the result includes idle workers, and work that is started early and turns out to be needless.
"""

import argparse
import heapq
import time
from collections import Counter
from typing import Any

from benchmarks.measure import heading, row
from build_tables.builder import search_table
from build_tables.resources import memo_bytes
from build_tables.scheduling.checkpoint import Checkpoint
from build_tables.scheduling.units import Report, Unit, run_unit
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.tables.stored import Recipe

LATENCY = 0.002  # seconds added to each unit, for the network
_ALL_MEMOS = 6 * 2**30  # bytes


class SimulatedPool:
    """Ends each unit when a worker of its own would have. The driver's time counts in full."""

    def __init__(self, workers: Counter[str], engines: dict[str, Engine]) -> None:
        self.size, self._idle, self._engines = workers.total(), workers.copy(), engines
        self.now = self.work = 0.0
        self.units = 0
        self._running: list[tuple[float, int, str, Unit, Report]] = []
        self._driver_since = time.thread_time()

    def idle(self) -> dict[str, int]:
        return +self._idle

    def submit(self, unit: Unit, machine: str) -> None:
        self._charge_driver()
        self._idle[machine] -= 1
        report = run_unit(self._engines[machine], unit)
        self.work, self.units = self.work + report.seconds, self.units + 1
        end = self.now + report.seconds + LATENCY
        heapq.heappush(self._running, (end, self.units, machine, unit, report))
        self._driver_since = time.thread_time()

    def collect(self, seconds: float) -> list[tuple[Any, Any]]:
        self._charge_driver()
        self.now, ended = max(self.now, self._running[0][0]), []
        while self._running and self._running[0][0] <= self.now:
            _, _, machine, unit, report = heapq.heappop(self._running)
            self._idle[machine] += 1
            ended.append((unit, report))
        return ended

    def close(self) -> None:
        self._running.clear()

    def _charge_driver(self) -> None:
        self.now += time.thread_time() - self._driver_since
        self._driver_since = time.thread_time()


def simulate(rules: Rules, recipe: Recipe, workers: int, threads: int) -> tuple[SimulatedPool, int]:
    """Return the pool after a build, and the total. Each `threads` workers share a memo."""
    machines = Counter(f"machine {worker // threads}" for worker in range(workers))
    size = min(memo_bytes(rules, recipe, None), _ALL_MEMOS // len(machines))
    pool = SimulatedPool(machines, {name: Engine(rules, zeroed_pages(size)) for name in machines})
    table = search_table(rules, recipe, pool, Checkpoint(None, rules, recipe, False, print), None)
    return pool, table.claims.figures.total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=4)
    parser.add_argument("--symbols", default="0123456789AB")
    parser.add_argument("--repeats", action="store_true")
    parser.add_argument("--objective", choices=("worst-case", "average"), default="average")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 8, 64, 512])
    parser.add_argument("--threads", type=int, default=512, help="workers that share a memo")
    args = parser.parse_args()
    rules, first = Rules.of(args.length, args.symbols, args.repeats), 0.0
    heading("Workers", "Total", "Units", "Work", "Simulated time", "Work / time", "Speed-up")
    for workers in args.workers:
        pool, total = simulate(rules, Recipe(objective=args.objective), workers, args.threads)
        first = first or pool.now
        times = (
            f"{pool.work:.0f} s",
            f"{pool.now:.1f} s",
            *(f"{each / pool.now:.1f}x" for each in (pool.work, first)),
        )
        row(str(workers), f"{total:,}", f"{pool.units:,}", *times)


if __name__ == "__main__":
    main()
