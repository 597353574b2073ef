"""Finding the tables at hand: the shipped ones, and those that the user has built."""

import os
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from strategy.errors import TableError
from strategy.files import data_folder, shipped_folder
from strategy.game.feedback import DEFAULT_FEEDBACK
from strategy.game.rules import Rules, games_like
from strategy.messages import Note, ignore
from strategy.tables import storage
from strategy.tables.stored import Recipe, Rule, StoredTable


class Sources(NamedTuple):
    """What advice draws on."""

    followed: Sequence[StoredTable] = ()  # Their play is advised wherever the history is on them.
    doubted: Sequence[StoredTable] = ()  # Their play is advised unless a search beats it.
    leading: StoredTable | None = None  # Its objective and conditions hold off the tree too.
    rule: Rule | None = None  # It is followed off the tree, in place of a search.
    shipped: Sequence[StoredTable] = ()  # Their openings were chosen by long searches.

    @classmethod
    def of(cls, table: StoredTable) -> "Sources":
        """Return the sources that follow this table and no other."""
        return cls([table], (), table)


class Shelf:
    """The table files at hand, each by its path."""

    def __init__(
        self, tables: dict[str, StoredTable], damaged: dict[str, str], newer: dict[str, str]
    ) -> None:
        self.tables = tables  # each game's best first
        self.damaged, self.newer = damaged, newer  # with why each cannot be read

    def for_advice(self, consistent: bool) -> Sources:
        """Return the tables for the default advice. A weak table of the user's cannot worsen it.

        The best table leads, among the shipped ones and those searched for with a free opening.
        If only candidates may be guessed, a table that was built for that is preferred.
        """
        usual = {path: table for path, table in self.tables.items() if not table.is_special}
        shipped = [table for path, table in usual.items() if is_shipped(path)]
        built = [table for table in usual.values() if table not in shipped]
        leaders = [t for t in usual.values() if t in shipped or _can_lead(t, consistent)]
        strict = (table for table in leaders if consistent and table.recipe.consistent)
        best = next(strict, None) or next(iter(leaders), None)
        if best is None or not (best in shipped or best.claims.optimal):
            return Sources([], [*built, *(t for t in leaders if t in shipped)], best)
        with_openings = (t for t in shipped if t.recipe.first_guess and t is not best)
        followed = [best, *(t for t in with_openings if _terms(t) == _terms(best))]
        return Sources(
            followed, [table for table in built if table is not best], best, None, shipped
        )

    def best(self, method: str | None = None, objective: str | None = None) -> StoredTable | None:
        """Return the best table that was built in this way. A special one must be asked for."""
        tables = (table for table in self.tables.values() if table.recipe.is_by(method, objective))
        return next((table for table in tables if objective or not table.is_special), None)


def _can_lead(table: StoredTable, consistent: bool) -> bool:
    recipe = table.recipe
    is_free = recipe.first_guess is None and recipe.consistent <= consistent
    return is_free and recipe.searches and recipe.pursued.is_total


def _terms(table: StoredTable) -> tuple[object, ...]:
    """Return what two tables share if they differ only in their opening."""
    recipe, claims = table.recipe, table.claims
    asked = recipe.method, recipe.objective, recipe.max_rounds, recipe.consistent
    return *asked, claims.figures.worst_case, claims.optimal


def game_key(rules: Rules) -> str:
    """Return the first part of the file name of every table for rules of this shape."""
    for name, named in games_like(rules).items():
        if named.shape == rules._replace(hard_mode=False).shape:
            return name + "-hard-mode" * rules.hard_mode
    if rules.words:
        key = f"words-{rules.length}-{_digest(rules.words)}"
    elif rules != rules.classic:
        key = game_key(rules.classic)
    else:
        key = f"{rules.length}-of-{len(rules.symbols)}"
        key += "-repeats" * rules.repeats + "-no-leading-zero" * (not rules.leading_zero)
    key += f"-{rules.feedback}" * (rules.feedback != DEFAULT_FEEDBACK)
    key += "-guess-repeats" * rules.guess_repeats + "-guess-leading-zero" * rules.guess_leading_zero
    key += f"-guess-{_digest(rules.guess_words)}" * bool(rules.guess_words)
    key += "-hard-mode" * rules.hard_mode
    return key + f"-weights-{crc32(str(rules.weights).encode()):08x}" * bool(rules.weights)


def _digest(words: tuple[str, ...]) -> str:
    return f"{crc32(' '.join(words).encode()):08x}"


def file_name(rules: Rules, recipe: Recipe) -> str:
    """Return the name under which `shelf` sees a table. Different conditions never share one."""
    parts = [game_key(rules), recipe.method]
    if recipe.searches and recipe.objective != Recipe().objective:
        parts.append(recipe.objective)
    if recipe.within is not None:
        parts.append(f"by-round-{recipe.within}")
    if recipe.opponent is not None:
        parts.append(f"against-{_digest(tuple(map(str, recipe.opponent)))}")
    if recipe.max_rounds is not None:
        parts.append(f"within-{recipe.max_rounds}")
    if (opening := recipe.first_guess) is not None:
        plain = opening.isascii() and opening.isalnum()
        parts.append(f"opening-{opening if plain else opening.encode().hex()}")
    if recipe.consistent:
        parts.append("consistent")
    return ".".join(parts) + storage.SUFFIX


def paths(rules: Rules | None = None) -> list[str]:
    """Return the table files at hand, for one game or for all, the shipped ones first."""
    prefix = "" if rules is None else game_key(rules) + "."
    found = []
    for folder in dict.fromkeys((shipped_folder(), data_folder())):
        try:
            names = sorted(os.listdir(folder))
        except OSError:
            continue
        for name in names:
            if name.startswith(prefix) and name.endswith(storage.SUFFIX):
                found.append(os.path.join(folder, name))
    return found


def is_shipped(path: str) -> bool:
    return os.path.dirname(path) == shipped_folder()


def _default_paths(rules: Rules) -> list[str]:
    """Return the files that may hold the default: of the shipped ones, only a proven optimum."""
    found, folder = paths(rules), shipped_folder()
    optimum = os.path.join(folder, file_name(rules, Recipe()))
    if optimum not in found or folder == data_folder():
        return found
    return [optimum, *(path for path in found if not is_shipped(path))]


def rank(table: StoredTable) -> tuple[int, ...]:
    """Return a key that sorts a game's best table first."""
    recipe, figures, unproven = table.recipe, table.claims.figures, not table.claims.optimal
    costs = figures.worst_case, figures.weighted_total
    return table.is_special, *costs, unproven, len(recipe.conditions())


def shelf(rules: Rules | None = None, every: bool = True, note: Note = ignore) -> Shelf:
    """Return the tables of one game, in its own symbols, or of all. A bad file hides no other.

    Without `every`, shipped tables that cannot be the game's default are not even read.
    `note` hears of each file that is passed over.
    """
    tables, damaged, newer = {}, {}, {}
    for path in paths(rules) if every or rules is None else _default_paths(rules):
        try:
            table = storage.read(path)
        except storage.NewerTable as error:
            newer[path] = str(error)
        except TableError as error:
            damaged[path] = str(error)
        else:
            if rules is None or rules.shape == table.rules.shape:
                tables[path] = table.renamed(rules or table.rules)
    if damaged and not every:
        return shelf(rules, note=note)
    for why in (damaged | newer).values():
        note(f"Passed over: {why}")
    return Shelf(dict(sorted(tables.items(), key=lambda item: rank(item[1]))), damaged, newer)
