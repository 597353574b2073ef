"""What is known of one position near the top of a search."""

from collections import defaultdict
from typing import TYPE_CHECKING

from build_tables.scheduling.requests import Drained
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves, joined

if TYPE_CHECKING:
    from build_tables.scheduling.options import OpenGuesses


class Subproblem:
    """A position. Once it is split, it has the options that are worth trying."""

    def __init__(
        self, moves: Moves, size: int, lower: int = 0, exact: bool = False, hardest: bool = False
    ) -> None:
        self.moves, self.size, self.hardest = moves, size, hardest
        self.lower, self.exact = lower, exact
        self.plan: bytes | None = None
        self.known, self.known_cost = b"", INFINITE  # a plan from before the search, if any
        self.busy = False
        self.machines: list[str] = []  # whose memos know of it; the first is its home
        self.begun_on: dict[int, str] = {}  # the machine of each unit under way, by its first guess
        self.target = 0  # the bound that its parent asks of it
        self.options: OpenGuesses | None = None
        self.parts: dict[int, list[Subproblem]] = {}  # of the options that are split, by number
        self.drained = Drained()
        self.drained_parts = defaultdict[int, Drained](Drained)  # of each entry of `parts`

    def is_open(self, budget: int) -> bool:
        """Return whether it has no plan yet, and could have one under the budget."""
        return self.plan is None and self.lower < budget

    def take_stock(self, options: "OpenGuesses") -> None:
        """Bring the bound and the plan up to date with what is known of the options."""
        first = int(options.lowers.argmin()) if len(options.lowers) else None
        self.lower = INFINITE if first is None else max(self.lower, int(options.lowers[first]))
        if first == options.best and options.best_plan:
            self.plan, self.exact = options.best_plan, True

    def join(self, guess: int, parts: list["Subproblem"], plans: list[bytes]) -> bytes:
        """Return the plan of a guess, given those of its parts."""
        return joined(self.moves, guess, sum(part.size for part in parts) < self.size, plans)
