"""What a search is asked for."""

from operator import sub
from typing import NamedTuple

from strategy.errors import LimitError
from strategy.game.objectives import Figures, Objective
from strategy.game.rules import Rules
from strategy.solver.kernels import constants
from strategy.tables.tree import MAX_ROUNDS

UNLIMITED = constants.UNLIMITED

# What a unit of weight pays for round 1, 2, ... if it is still unfound then. The last toll goes on.
Tolls = tuple[int, ...]
TOTAL: Tolls = (1,)
FIT: Tolls = (0,)  # Only the round limit counts.

RANKINGS = {
    "minimax": constants.BY_LARGEST_PART,
    "expected-size": constants.BY_SQUARES,
    "entropy": constants.BY_ENTROPY,
    "most-parts": constants.BY_PARTS,
    "first-consistent": constants.BY_CODE,
}


def hasty_rounds(rules: Rules) -> float:
    """Return about the rounds that a secret takes in the tree that a stopped search ends with."""
    return 10 + len(rules.symbols) / rules.length


def deepest(secrets: int, rounds: int) -> int:
    """Return the most rounds that a tree can take. Only a given opening may split nothing."""
    return min(rounds, secrets + 1, MAX_ROUNDS)


def tolls_of(objective: Objective, secrets: int, weight: int, rounds: int) -> Tolls:
    """Return the objective's tolls: how much its price rises from each round to the next."""
    prices = objective.prices(weight, deepest(secrets, rounds))
    return tuple(map(sub, prices, [0, *prices]))


def checked_tolls(objective: Objective, rules: Rules, rounds: int) -> Tolls:
    """Return the objective's tolls, or raise LimitError if the cost of some tree might overflow."""
    secrets, weight = rules.secrets, rules.total_weight
    tolls, payers = tolls_of(objective, secrets, weight, rounds), max(secrets, weight)
    if payers * (sum(tolls) + deepest(secrets, rounds) * tolls[-1]) >= constants.INFINITE:
        excess = f"weights that add up to {weight:,}" if rules.weights else f"{secrets:,} secrets"
        raise LimitError(
            f"{excess} are too many for the objective {objective.name}: "
            "its costs would not fit in the search's numbers"
        )
    return tolls


class Goal(NamedTuple):
    """What makes one tree better than another, and how widely to look."""

    tolls: Tolls = TOTAL
    rounds: int = UNLIMITED  # for the whole tree
    consistent: bool = False
    width: int = 0  # of the beam; 0 for a complete search
    ranking: str | None = None  # a greedy method, in place of any search
    opening: int | None = None  # the number of a given first guess
    weights: tuple[int, ...] = ()  # of a secret in each class, in place of the game's equal ones

    def toll(self, played: int) -> int:
        """Return the toll of the next round, when `played` rounds are over."""
        return self.tolls[min(played, len(self.tolls) - 1)]

    def cost(self, figures: Figures, played: int = 0) -> int:
        """Return the cost of a subtree that starts when `played` rounds are over."""
        if played + figures.worst_case > self.rounds:
            return constants.INFINITE
        unfound = (sum(figures.weights[at:]) for at in range(figures.worst_case))
        return sum(self.toll(at) * count for at, count in enumerate(unfound, played))


def exact_size(width: int) -> int:
    """Return the size up to which a beam of this width searches completely."""
    return constants.SMALL + width
