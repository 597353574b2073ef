"""Opening the table that a user asks for, or else saying which command builds it."""

import os

from strategy.command_lines import WordFiles, build_command
from strategy.errors import InputError, StrategyError, TableError
from strategy.files import StrPath, data_folder
from strategy.game.objectives import OBJECTIVES
from strategy.game.rules import GAME_NAMES, Rules, named_game
from strategy.messages import Note, ignore
from strategy.tables import catalog, storage
from strategy.tables.stored import GREEDY_METHODS, IMPORTED, METHODS, Recipe, StoredTable


def load(game: StoredTable | Rules | StrPath) -> StoredTable:
    """Return the table in a file, or the best one for a game's name or rules."""
    rules, table = opened(game)
    return table or best_table(rules)


def opened(game: StoredTable | Rules | StrPath) -> tuple[Rules, StoredTable | None]:
    """Return the rules of a game, and the table if it is given as one, or as the file of one."""
    if not isinstance(game, StoredTable):
        game = rules_or_file(game, TableError)
    if isinstance(game, Rules):
        return game, None
    table = game if isinstance(game, StoredTable) else storage.read(game)
    return table.rules, table


def best_table(
    rules: Rules,
    method: str | None = None,
    objective: str | None = None,
    note: Note = ignore,
    word_files: WordFiles = (),
) -> StoredTable:
    """Return the best table at hand that was built in this way."""
    passed_over: list[str] = []
    at_hand = catalog.shelf(rules, bool(method or objective), passed_over.append)
    if (table := at_hand.best(method, objective)) is None:
        rules.check_limits()
        _check_buildable(method, objective)
        remedy = f"build one: {build_command(rules, method, objective, word_files)}"
        if method == IMPORTED:
            stored = os.path.join(data_folder(), catalog.file_name(rules, Recipe(IMPORTED)))
            remedy = f"`strategy import` can store one as {stored}"
        missing = f"there is no {_kind(method, objective)} for {rules}; {remedy}"
        raise TableError("\n".join([missing, *passed_over]))
    for remark in passed_over:
        note(remark)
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


def check_built_by(
    table: StoredTable, path: StrPath, method: str | None, objective: str | None
) -> None:
    """Raise unless the table from that file has any method and objective that are given."""
    if not table.recipe.is_by(method, objective):
        own = _kind(table.recipe.method, table.recipe.searched_for)
        raise InputError(
            f"{path} holds the {own}, not the {_kind(method, objective)}; "
            "give either a file, or a method and objective that pick among the game's tables"
        )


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
