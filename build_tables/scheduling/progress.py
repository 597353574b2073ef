"""How far a search has come, and the bar that shows it."""

import sys
import time
from typing import Any

from build_tables.scheduling.subproblems import Subproblem
from strategy.cli.console import terminal_size
from strategy.solver.kernels.constants import INFINITE


def fraction_done(subproblem: Subproblem, budget: int) -> float:
    """Estimate the share of a position's work that is done.

    Work grows about as the square of a part's size.
    """
    if not subproblem.is_open(budget):
        return 1.0
    options = subproblem.options
    if options is None:
        return 0.0
    under_way = {}
    for number, parts in subproblem.parts.items():
        done = sum(
            part.size**2 * (part.exact or fraction_done(part, part.target or INFINITE))
            for part in parts
        )
        under_way[number] = done / sum(part.size**2 for part in parts) if parts else 1.0
    return options.fraction_done(budget, under_way)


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

    def show(self, fraction: float, standing: str) -> None:
        self._next = time.monotonic() + 0.2
        self._bar.set_postfix_str(standing, refresh=False)
        self._bar.update(max(0.0, min(fraction, 0.99) - self._bar.n))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
