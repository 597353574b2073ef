"""An equilibrium: the code-breaker's mix of trees, and the code-maker's mix of secrets."""

from collections import Counter
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

from strategy.game.classes import secret_classes
from strategy.game.rules import Rules
from strategy.messages import counted
from strategy.tables.tree import Tree

Ratio = tuple[int, int]  # a numerator and a denominator, in lowest terms


class Mix(NamedTuple):
    """The breaker draws a tree by its share, and a renaming evenly. The maker draws by weight."""

    trees: tuple[Tree, ...]  # The first is the table's own.
    shares: tuple[int, ...]
    weights: tuple[int, ...]  # of the secrets, in order
    value_low: Ratio  # proven: against these weights, no tree takes fewer rounds on average
    value_high: Ratio  # against these trees, no secret takes more rounds on average

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        return Fraction(*self.value_low), Fraction(*self.value_high)

    @property
    def worst_case(self) -> int:
        return max(max(tree.rounds) for tree in self.trees)

    @property
    def outline(self) -> str:
        """What the mix holds, worded to follow the figures of its first tree."""
        chosen = sum(map(bool, self.weights))
        return (
            f"That is the first of a mix of {counted(len(self.trees), 'tree')}, with worst case "
            f"{self.worst_case}; the code-maker picks among {counted(chosen, 'secret')}"
        )

    @property
    def in_words(self) -> str:
        return value_in_words(*self.bounds)

    def most_rounds(self, rules: Rules) -> Fraction:
        """Return the most rounds that any secret takes on average, if the trees are sound."""
        return max(class_averages(rules, self.trees, self.shares))

    def results(self) -> dict[str, Any]:
        """Return the value and its bounds, under the keys that JSON has."""
        low, high = self.bounds
        value = f"{low.numerator}/{low.denominator}" if low == high else None
        return {"value_low": float(low), "value_high": float(high), "value": value}


def value_in_words(low: Fraction, high: Fraction) -> str:
    """Return the value, or its bounds, rounded outwards to enough places to tell them apart."""
    if low == high:
        return f"the value is {low}" + f" = {float(low):.5f}" * (low.denominator > 1)
    scale = 10 ** (places := next((n for n in range(5, 12) if (high - low) * 10**n > 10), 12))
    least, most = low * scale // 1 / scale, -(-high * scale // 1) / scale
    return f"the value is between {least:.{places}f} and {most:.{places}f}"


def class_totals(rules: Rules, tree: Tree) -> list[int]:
    """Return for each class the rounds that its secrets take together, in a sound tree."""
    classes = secret_classes(rules)
    rounds, totals = tree.rounds_by_secret(), [0] * (max(classes) + 1)
    for secret, number in zip(rules.codes(), classes, strict=True):
        totals[number] += rounds[secret]
    return totals


def class_averages(
    rules: Rules, trees: tuple[Tree, ...], shares: tuple[int, ...]
) -> list[Fraction]:
    """Return for each class the rounds that any of its secrets takes on average, under the mix."""
    sizes, whole = Counter(secret_classes(rules)), sum(shares)
    by_class = zip(*(class_totals(rules, tree) for tree in trees), strict=True)
    return [
        Fraction(sum(map(mul, totals, shares)), sizes[number] * whole)
        for number, totals in enumerate(by_class)
    ]
