"""Opening the table that a user asks for, or else saying which command builds it."""

import os

from strategy.command_lines import WordFiles, build_command
from strategy.errors import InputError, StrategyError, TableError
from strategy.files import StrPath, data_folder
from strategy.game.objectives import OBJECTIVES
from strategy.game.rules import DEFAULT_GAME, GAME_NAMES, Rules, named_game
from strategy.messages import Note
from strategy.tables import catalog, storage
from strategy.tables.stored import GREEDY_METHODS, IMPORTED, METHODS, Recipe, StoredTable


def load(
    game: Rules | StrPath = DEFAULT_GAME,
    method: str | None = None,
    objective: str | None = None,
    notify: Note = lambda remark: None,
    word_files: WordFiles = (),
) -> StoredTable:
    """Return the best table for a game's name or rules, or the table in a file.

    `notify` is told of each file of the game that cannot be read.
    """
    if not isinstance(game := rules_or_file(game, TableError), Rules):
        return read_as_asked(game, method, objective)
    at_hand = catalog.shelf(game, every=bool(method or objective))
    if (table := at_hand.best(method, objective)) is None:
        game.check_limits()
        _check_buildable(method, objective)
        remedy = f"build one: {build_command(game, method, objective, word_files)}"
        if method == IMPORTED:
            stored = os.path.join(data_folder(), catalog.file_name(game, Recipe(IMPORTED)))
            remedy = f"`strategy import` can store one as {stored}"
        missing = f"there is no {_kind(method, objective)} for {game}; {remedy}"
        raise TableError("\n".join([missing, *at_hand.notes]))
    for remark in at_hand.notes:
        notify(remark)
    return table


def rules_or_file(game: Rules | StrPath, error: type[StrategyError]) -> Rules | StrPath:
    """Return the rules of a game's name. Rules stay as they are, as does the path of a file."""
    if isinstance(game, Rules):
        return game
    if game in GAME_NAMES:
        return named_game(str(game))
    from strategy.tables import own_games

    if isinstance(game, str) and own_games.plain_name(game) in own_games.names():
        return own_games.rules_named(game)
    if isinstance(game, str | bytes | os.PathLike) and os.path.exists(game):
        return game
    raise error(f"{game} is neither a file nor one of the games {', '.join(own_games.names())}")


def read_as_asked(path: StrPath, method: str | None, objective: str | None) -> StoredTable:
    """Return the table in a file, and check that it has any method and objective given."""
    table = storage.read(path)
    if not table.recipe.is_by(method, objective):
        own = _kind(table.recipe.method, table.recipe.searched_for)
        raise InputError(
            f"{path} holds the {own}, not the {_kind(method, objective)}; "
            "give either a file, or a method and objective that pick among the game's tables"
        )
    return table


def _kind(method: str | None, objective: str | None) -> str:
    return " ".join(str(word) for word in (method, objective, "table") if word)


def _check_buildable(method: str | None, objective: str | None) -> None:
    if method not in (None, *METHODS, IMPORTED):
        raise InputError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
    if objective not in (None, *OBJECTIVES):
        raise InputError(
            f"there is no objective {objective!r}; choose from {', '.join(OBJECTIVES)}"
        )
    if objective and method in (*GREEDY_METHODS, IMPORTED):
        raise InputError(f"the method {method} pursues no objective; only exact and beam do")
