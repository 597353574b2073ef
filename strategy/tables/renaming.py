"""Finding a player's history in a tree that calls the symbols and places by other names.

Scores do not change when the symbols and places of both codes are renamed. So if one renaming
keeps the rules and turns each of the tree's guesses into the player's, the renamed subtree is a
strategy for the player's candidates, and exactly as good. Where scores name the places, as marks
do, only the symbols are renamed.
"""

from collections.abc import Sequence

from strategy.game.scores import History
from strategy.tables.stored import StoredTable
from strategy.tables.tree import Subtree

Held = tuple[str, ...]  # what one place held in each round
Names = dict[str, str]  # the tree's symbol: the player's


class Renaming:
    """Turns codes into others without changing any score. What has no new name keeps its own."""

    def __init__(self, names: Names, places: Sequence[int]) -> None:
        self.names, self.places = names, places  # the old place of each new one

    def __call__(self, code: str) -> str:
        return "".join(self.names.get(code[place], code[place]) for place in self.places)

    def inverse(self) -> "Renaming":
        places = [self.places.index(place) for place in range(len(self.places))]
        return Renaming({new: old for old, new in self.names.items()}, places)


def locate(table: StoredTable, history: History) -> tuple[Subtree, Renaming] | None:
    """Return the node after the history, and what turns its codes into the player's.

    Return None if no renaming puts the history on the tree. A history that is on the tree as it
    stands is not renamed.
    """
    rules, node, stored = table.rules, table.tree.root, []
    for _, score in history:
        stored.append(node.guess)
        if (child := node.children().get(score)) is None:
            return None
        node = child
    played = [guess for guess, _ in history]
    if played == stored:
        return node, Renaming({}, range(rules.length))
    has_blank = "".join(played).strip(rules.symbols)  # No symbol is renamed to that.
    if has_blank or not rules.has_renamings:
        return None
    kept_symbols, kept_places = rules.never_renamed
    ours, theirs = list(zip(*stored, strict=True)), list(zip(*played, strict=True))
    kept_names = {symbol: symbol for symbol in rules.symbols[:kept_symbols]}
    kept = _extended(kept_names, sum(ours[:kept_places], ()), sum(theirs[:kept_places], ()))
    if kept is None or (match := _match(ours, theirs, [*range(kept_places)], kept)) is None:
        return None
    places, names = match
    unplayed = [symbol for symbol in rules.symbols if symbol not in names.values()]
    names.update(zip([s for s in rules.symbols if s not in names], unplayed, strict=True))
    return node, Renaming(names, places)


def _match(
    ours: list[Held], theirs: list[Held], places: list[int], names: Names
) -> tuple[list[int], Names] | None:
    """Extend a partial renaming to a whole one. `places[i]` is the tree's for the player's i."""
    if len(places) == len(ours):
        return places, names
    tried = set()
    for place, held in enumerate(ours):
        if place not in places and held not in tried:  # Equal places need only one try.
            tried.add(held)
            more = _extended(names, held, theirs[len(places)])
            if more is not None and (match := _match(ours, theirs, [*places, place], more)):
                return match
    return None


def _extended(names: Names, ours: Held, theirs: Held) -> Names | None:
    """Return the names with those that turn our symbols into theirs, or None if they clash."""
    more = dict(names)
    if any(more.setdefault(old, new) != new for old, new in zip(ours, theirs, strict=True)):
        return None
    return more if len(set(more.values())) == len(more) else None
