"""What a tree achieves, and what makes one tree better than another."""

from collections.abc import Sequence
from math import inf
from typing import Any, ClassVar, NamedTuple


class Figures(NamedTuple):
    """How many secrets a tree finds in round 1, 2, ..., and what follows from that."""

    by_round: tuple[int, ...]
    weighted: tuple[int, ...] = ()  # the weight of those secrets, unless each weighs 1

    @property
    def weights(self) -> tuple[int, ...]:
        return self.weighted or self.by_round

    @property
    def weighted_total(self) -> int:
        return sum(rounds * weight for rounds, weight in enumerate(self.weights, 1))

    @property
    def likely(self) -> "Figures":
        """The figures from which chances follow. If no candidate has weight, all count alike."""
        return self if any(self.weighted) else Figures(self.by_round)

    @property
    def weighted_average(self) -> float:
        return self.likely.weighted_total / sum(self.likely.weights)

    @property
    def secrets(self) -> int:
        return sum(self.by_round)

    @property
    def total(self) -> int:
        return sum(rounds * found for rounds, found in enumerate(self.by_round, 1))

    @property
    def worst_case(self) -> int:
        return len(self.by_round)

    @property
    def average(self) -> float:
        return self.total / self.secrets

    @property
    def are_unbeatable(self) -> bool:
        """Whether one secret is found at once and all others next, which no tree can beat."""
        return self.total == 2 * self.secrets - 1 and not self.weighted

    def by_weight(self, unit: float) -> dict[str, Any]:
        """Return the weighted figures in the rules' `weight_unit`; none if that is 0."""
        total, average = in_unit(self.weighted_total, unit), self.secrets and self.weighted_average
        return {"weighted_total": total, "weighted_average": average} if unit else {}

    def as_json(self, unit: float = 0) -> dict[str, object]:
        """Return the keys that `verify` and `build-tables` print."""
        return {
            "secrets": self.secrets,
            "total": self.total,
            "worst_case": self.worst_case,
            "by_round": list(self.by_round),
            **self.by_weight(unit),
        }


def in_unit(weight: int, unit: float) -> float:
    """Return a weight in the user's own numbers, without the noise of a float's last digits."""
    return weight * (unit or 1) if isinstance(unit, int) else float(f"{weight * unit:.15g}")


def chances_of(weights: Sequence[int]) -> tuple[float, ...]:
    """Return each weight's share. If all are 0, they count alike."""
    total = sum(weights)
    return tuple(weight / total if total else 1 / len(weights) for weight in weights)


class Objective:
    """A price for each round, which never falls. A tree pays it for the weight that it finds then.

    This class is the least total, and the others say how they differ.
    """

    name: ClassVar[str] = "average"
    words = "least total"
    figure_name: ClassVar[str] = "total"  # of what `figure` returns
    is_total: ClassVar[bool] = True  # whether a round's price is its number
    shortest_first: ClassVar[bool] = False  # Prices count only within the least worst case.
    parameter: ClassVar[str | None] = None  # the field of a recipe that completes it
    is_special: ClassVar[bool] = False  # Its table serves only those who ask for it.
    within: int | None = None  # the rounds in which a find counts as a win, if any

    def prices(self, weight: int, rounds: int) -> list[int]:
        """Return the price of round 1, 2, ... within so many. They go on by their last step."""
        return [1]

    def figure(self, figures: Figures) -> int:
        """Return the figure that the prices keep low, and that a lower bound is about."""
        return figures.weighted_total

    def figure_at(self, cost: int, weight: int, rounds: int) -> int:
        """Return the least figure of any tree that pays at least this much."""
        return cost

    def spelt(self, figure: int, weight: int, unit: float = 0) -> str:
        return f"{in_unit(figure, unit):,}"

    def measure(self, figures: Figures) -> tuple[int, ...]:
        """Return what is wanted least, most important first."""
        return *(figures.worst_case,) * self.shortest_first, self.figure(figures)

    def results(self, figures: Figures) -> dict[str, Any]:
        """Return what a tree achieves beyond its figures, under the keys that JSON has."""
        return {}

    def after(self, played: int, worst_case: int) -> "Objective":
        """Return what is at stake some rounds into a table, counting rounds from there."""
        return LEAST_TOTAL

    def proves_subtrees(self, played: int) -> bool:
        """Return whether an optimal table is also the best by `after`, that far in."""
        return True

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.within))


class WorstCase(Objective):
    name, words, shortest_first = "worst-case", "least worst case, then least total", True


class LastRound(Objective):
    name, words = "last-round", "least worst case, then fewest secrets in that round"
    figure_name, is_total, shortest_first = "last round", False, True

    def prices(self, weight: int, rounds: int) -> list[int]:
        return [0] * (rounds - 1) + [1, 1]

    def figure(self, figures: Figures) -> int:
        return figures.weights[-1]

    def after(self, played: int, worst_case: int) -> Objective:
        return Wins(worst_case - 1).after(played, worst_case)

    def proves_subtrees(self, played: int) -> bool:
        return False  # The table has left their totals to chance.


class Wins(Objective):
    """The most secrets found within some rounds, and then the least total."""

    name, figure_name, is_total, parameter = "wins", "count of misses", False, "within"
    is_special = True

    within: int

    def __init__(self, within: int) -> None:
        self.within = within
        self.words = f"most secrets found by round {within}, then least total"

    def prices(self, weight: int, rounds: int) -> list[int]:
        if self.within >= rounds:
            return [1]
        miss = self._miss(weight, rounds)
        return [number + miss * (number > self.within) for number in range(1, self.within + 3)]

    def _miss(self, weight: int, rounds: int) -> int:
        """Return the price of a miss: more than any total, so that no total makes up for one."""
        return weight * rounds + 1

    def figure(self, figures: Figures) -> int:
        return sum(figures.weights[self.within :])

    def figure_at(self, cost: int, weight: int, rounds: int) -> int:
        return cost // self._miss(weight, rounds)

    def measure(self, figures: Figures) -> tuple[int, ...]:
        return self.figure(figures), figures.weighted_total

    def results(self, figures: Figures) -> dict[str, Any]:
        weights = figures.likely.weights
        chance = sum(weights[: self.within]) / sum(weights)
        return {"wins": sum(figures.by_round[: self.within]), "win_chance": chance}

    def after(self, played: int, worst_case: int) -> Objective:
        return Wins(self.within - played) if played < self.within else LEAST_TOTAL


class Race(Objective):
    """The best chance to finish before an opponent who has a secret of their own.

    That secret is drawn by the same weights, and the opponent finds so much weight in each round.
    A round's price is 2 for each unit that is found earlier, and 1 for each draw.
    """

    name, words = "race", "best chance in a race against its opponent"
    figure_name, is_total, parameter, is_special = "loss rate", False, "opponent", True

    def __init__(self, opponent: tuple[int, ...], played: int = 0) -> None:
        self.opponent, self.played = opponent, played

    def _price(self, number: int) -> int:
        reached = self.played + number
        return sum(self.opponent[: reached - 1]) + sum(self.opponent[:reached])

    def prices(self, weight: int, rounds: int) -> list[int]:
        return [self._price(number) for number in range(1, len(self.opponent) - self.played + 3)]

    def figure(self, figures: Figures) -> int:
        return sum(self._price(number) * found for number, found in enumerate(figures.weights, 1))

    def spelt(self, figure: int, weight: int, unit: float = 0) -> str:
        return f"{figure * 10**6 // self._halves(weight) / 10**6:.6f}"  # A bound rounds down.

    def _halves(self, weight: int) -> int:
        return 2 * sum(self.opponent) * weight

    def results(self, figures: Figures) -> dict[str, Any]:
        halves = self._halves(sum(figures.likely.weights))
        return {"win_rate": (halves - self.figure(figures.likely)) / halves}

    def after(self, played: int, worst_case: int) -> Objective:
        return Race(self.opponent, played) if self.proves_subtrees(played) else LEAST_TOTAL

    def proves_subtrees(self, played: int) -> bool:
        return played < len(self.opponent)  # Later, the race is lost.


class Equilibrium(Objective):
    """The fewest rounds on average against a code-maker who chooses. It judges a mix of trees."""

    name, words = "equilibrium", "least average against a code-maker who knows the mix"
    is_total, is_special = False, True

    def measure(self, figures: Figures) -> tuple[int, ...]:
        return ()  # One tree's figures say nothing of it.

    def proves_subtrees(self, played: int) -> bool:
        return False  # They are the best for the maker's weights.


LEAST_TOTAL = Objective()
OBJECTIVES = {
    kind.name: kind for kind in (WorstCase, Objective, LastRound, Wins, Race, Equilibrium)
}


class Stakes(NamedTuple):
    """What is wanted of one position. Rounds count from there. A shorter worst case breaks ties."""

    objective: Objective = LEAST_TOTAL
    rounds: int | None = None  # A play keeps to them if any can.
    consistent: bool = False

    def covers(self, other: "Stakes", figures: Figures) -> bool:
        """Return whether a tree that is the best by these stakes is so by others that allow it."""
        objective, rounds = other.objective, other.rounds or inf
        if self.objective.is_total and figures.worst_case <= (objective.within or 0):
            objective, rounds = self.objective, min(objective.within or 0, rounds)  # All win.
        is_tighter = figures.worst_case <= rounds <= (self.rounds or inf)
        is_alike = self.objective == objective and self.consistent <= other.consistent
        return is_alike and (is_tighter or other.rounds == self.rounds)


class Play(NamedTuple):
    """The first guess of a whole tree, and what that tree achieves."""

    guess: str
    figures: Figures
    optimal: bool  # proven: no tree does better; in a ranking, none with this first guess
