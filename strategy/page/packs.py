"""The standard games that a page offers beside its own, each packed on its own."""

import json
import os
import zlib
from typing import Any, NamedTuple

from strategy.advice.adviser import Adviser
from strategy.files import attempting, shipped_folder
from strategy.game.games import GAMES
from strategy.game.rules import Rules
from strategy.page.data import game_data, shape_of
from strategy.tables import catalog, storage

_HARD_GAMES = ("wordle",)  # They are offered in both modes.


class Pack(NamedTuple):
    entry: dict[str, Any]  # how the page finds it: `GameEntry` of `scripts/types.d.ts`
    content: bytes  # the game's data, deflated; nothing if it is the page's own game


def standard_packs(own: Adviser, is_every_table: bool = False) -> list[Pack]:
    """Return the named games, and those that have a shipped table and the secrets of one.

    For a site, where size does not matter, return every other game with a shipped table too.
    """
    named = [*GAMES.values(), *(GAMES[name].in_hard_mode() for name in _HARD_GAMES)]
    games = {catalog.game_key(rules): rules for rules in named}
    for path in filter(catalog.is_shipped, catalog.paths()):
        key = os.path.basename(path).partition(".")[0]
        if key not in games and (is_every_table or key.startswith(tuple(GAMES))):
            games[key] = storage.read(path).rules
    return [_pack(key, rules, own, rules in named) for key, rules in games.items()]


def word_list_notice() -> str:
    """Return the copyright notice that must go wherever Wordle's list does."""
    path = os.path.join(shipped_folder(), "wordle.LICENSE")
    with attempting("read", path), open(path, encoding="utf-8") as file:
        return file.read()


def _pack(key: str, rules: Rules, own: Adviser, is_named: bool) -> Pack:
    shelf = catalog.shelf(rules, every=False)
    shelf.tables = {path: each for path, each in shelf.tables.items() if catalog.is_shipped(path)}
    adviser = Adviser(rules, shelf.for_advice(False), own.seconds)
    is_own = (own.rules, own.tables, own.consistent) == (rules, adviser.tables, False)
    entry = {"key": key, "shape": shape_of(rules), "isNamed": is_named, "isOwn": is_own}
    if is_own:
        return Pack(entry, b"")
    data = game_data(adviser, has_leaves=False)
    if rules.hard_mode:  # The page takes the word lists from the other mode.
        del data["rules"]
    return Pack(entry, zlib.compress(json.dumps(data, separators=(",", ":")).encode()))
