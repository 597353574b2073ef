"""Advice that a code-maker cannot foresee: a seed draws a tree of the mix, and a renaming."""

from copy import copy
from fractions import Fraction
from typing import TypeVar

from strategy.advice.adviser import Adviser, Stored
from strategy.advice.choices import Advice, Choice
from strategy.advice.lots import Lots
from strategy.errors import InputError, NoSecretFits
from strategy.game.objectives import Play, Stakes
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.tables.catalog import Sources, shelf
from strategy.tables.mix import class_averages
from strategy.tables.renaming import Renaming
from strategy.tables.stored import RANDOM, StoredTable

Guessing = TypeVar("Guessing", Advice, Choice, Play)
_SEEDS = 10**12  # few enough to type one again


def any_seed() -> int:
    return Lots(None).below(_SEEDS)


def any_renaming(rules: Rules, lots: Lots) -> Renaming:
    """Return one of all the renamings that keep the rules, each as likely as any other."""
    kept_symbols, kept_places = rules.never_renamed
    names = dict(zip(rules.symbols, lots.order(rules.symbols, kept_symbols), strict=True))
    return Renaming(names, lots.order(range(rules.length), kept_places))


class ShuffledAdviser(Adviser):
    """Asks a plain adviser in the tree's names, and answers in the player's."""

    def __init__(self, adviser: Adviser, seed: int, is_table_chosen: bool) -> None:
        """Unless the player has chosen a table, the game's mix takes the place of the default."""
        if adviser.rule and adviser.rule.method == RANDOM:
            raise InputError(f"{RANDOM} plays at random as it is; give --seed, not --shuffle")
        lots, self._plain = Lots(seed), copy(adviser)
        table = adviser.table if is_table_chosen else best_mixed_table(adviser)
        if table and table.mix:
            [tree] = lots.by_weight(table.mix.trees, table.mix.shares)
            self._plain.draw_on(Sources.of(table.playing(tree)))
        vars(self).update(vars(self._plain))
        self.shuffle, self._renaming = lots.seed, any_renaming(self.rules, lots)

    def advise(
        self, history: History, top: int = 0, rounds_left: int | None = None, why: bool = False
    ) -> Advice:
        try:
            advice = self._plain.advise(self._as_stored(history), top, rounds_left, why)
        except NoSecretFits:  # This raises it again, in the player's names.
            return self._plain.advise(history, top, rounds_left, why)
        return self._as_played(advice)._replace(
            history=history,
            alternatives=tuple(map(self._as_played, advice.alternatives)),
            safer=advice.safer and self._as_played(advice.safer),
            shuffle=self.shuffle,
        )

    def stored(self, history: History, stakes: Stakes) -> list[Stored]:
        stored = self._plain.stored(self._as_stored(history), stakes)
        return [each._replace(play=self._as_played(each.play)) for each in stored]

    def _as_stored(self, history: History) -> History:
        rename = self._renaming.inverse()
        return [(rename(guess), score) for guess, score in history]

    def _as_played(self, choice: Guessing) -> Guessing:
        return choice._replace(guess=self._renaming(choice.guess))


def best_mixed_table(adviser: Adviser) -> StoredTable | None:
    """Return the game's best mix, unless the default tree does better when it is renamed."""
    tables = shelf(adviser.rules).tables.values()
    allowed = [table for table in tables if table.recipe.consistent >= adviser.consistent]
    best = min((table for table in allowed if table.mix), key=_longest_average, default=None)
    if best is None or (best.claims.optimal and not best.recipe.conditions()):
        return best
    rivals = [best, *(table for table in allowed if table == adviser.table)]
    return min(rivals, key=_longest_average)


def _longest_average(table: StoredTable) -> Fraction:
    return table.mix.bounds[1] if table.mix else max(class_averages(table.rules, table.trees, (1,)))
