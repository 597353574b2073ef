"""The classes of secrets: two are in one class if a renaming that keeps the rules joins them.

A renaming that is drawn evenly makes all secrets of a class take equally long on average. So a
code-maker has one choice for each class, however many secrets it holds.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from strategy.game.rules import Rules


@lru_cache(maxsize=2)
def secret_classes(rules: Rules) -> Sequence[int]:
    """Return the class of each secret, in order. Classes are numbered as they first occur."""
    if not rules.has_renamings:
        return range(rules.secrets)
    symbols, places = rules.never_renamed
    kept = rules.symbols[:symbols]
    numbers: dict[object, int] = {}

    def pattern(code: str) -> object:
        """Return what no renaming changes: for each symbol, the kept places and its count."""
        uses = [
            (kept.find(symbol), [each == symbol for each in code[:places]], count)
            for symbol, count in Counter(code).items()
        ]
        return repr(sorted(uses))

    return [numbers.setdefault(pattern(code), len(numbers)) for code in rules.codes()]


def weighted_by_class(rules: Rules, weights: Sequence[int]) -> Rules:
    """Return the rules in which each secret has the weight of its class; as they are, for none."""
    if not weights:
        return rules
    return rules.with_weights([weights[number] for number in secret_classes(rules)], unit=0)
