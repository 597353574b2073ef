"""What a machine with idle workers asks a search for, and in which order it lowers its demands."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from strategy.tables.tree import MAX_ROUNDS

# The depths at which later guesses need not wait, from the least wasteful on. The budget at the top
# is as loose as those of all its parts together.
_EAGER = (), (1,), (0, 1), range(MAX_ROUNDS)


class Reach(IntEnum):
    """The positions that a machine takes on. Each value adds to the one before it.

    The guesses of one position share many of their parts, so each further machine that works on
    it proves much again that another's memo has.
    """

    OWN = 0  # those that it began
    NEW = 1  # that no machine has begun
    VISITED = 2  # that it has helped with
    ANY = 3


class Request(NamedTuple):
    """Later guesses wait for the first to tighten the budget, unless workers would go idle."""

    machine: str
    seconds: float  # for each unit
    workers: int  # among which the guesses of a position are shared
    eager: int = 0  # the number of an entry of `_EAGER`
    reach: Reach = Reach.ANY

    def is_eager(self, depth: int) -> bool:
        """Return whether it takes later guesses, so many moves into the search."""
        return depth in _EAGER[self.eager]

    def takes(self, machines: list[str]) -> bool:
        """Return whether it takes units of a position that these machines have worked on."""
        if not machines:
            return self.reach >= Reach.NEW
        if machines[0] == self.machine:
            return True
        return self.reach >= (Reach.VISITED if self.machine in machines else Reach.ANY)

    def in_turn(self, is_choosy: bool) -> Iterator["Request"]:
        """Yield the request for the units that are surely needed, and then for the others."""
        for eager in range(len(_EAGER)):
            for reach in Reach if is_choosy else [Reach.ANY]:
                yield self._replace(eager=eager, reach=reach)


class Drained:
    """The requests that a piece of a search has no more units for, under one budget.

    They need not walk it again until a report comes in.
    """

    def __init__(self) -> None:
        self._budget, self._eager = 0, -1  # up to which no machine gets a unit
        self._choosy: set[tuple[str, int, Reach]] = set()

    def has(self, request: Request, budget: int) -> bool:
        if budget != self._budget:
            self._budget = budget
            self.clear()
        choice = request.machine, request.eager, request.reach
        return request.eager <= self._eager or choice in self._choosy

    def add(self, request: Request) -> None:
        if request.reach == Reach.ANY:
            self._eager = request.eager
        else:
            self._choosy.add((request.machine, request.eager, request.reach))

    def clear(self) -> None:
        self._eager = -1
        self._choosy.clear()
