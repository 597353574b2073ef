"""Optimal strategies for Bulls and Cows and Mastermind.

The names in `__all__` are the public interface. Each is imported when it is first used, so that
a command pays only for what it needs.
"""

from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:
    from strategy.advice.choices import Advice as Advice
    from strategy.api import Table as Table
    from strategy.api import add_game as add_game
    from strategy.api import adversary as adversary
    from strategy.api import candidates as candidates
    from strategy.api import check as check
    from strategy.api import games as games
    from strategy.api import load as load
    from strategy.api import lookup as lookup
    from strategy.api import remove_game as remove_game
    from strategy.api import review as review
    from strategy.api import score as score
    from strategy.api import secret as secret
    from strategy.api import solve as solve
    from strategy.api import split as split
    from strategy.errors import NegativeAnswer as NegativeAnswer
    from strategy.errors import NoSecretFits as NoSecretFits
    from strategy.errors import NoStrategyFound as NoStrategyFound
    from strategy.errors import StrategyError as StrategyError
    from strategy.game.games import GAMES as GAMES
    from strategy.game.rules import Rules as Rules
    from strategy.game.scores import Score as Score
    from strategy.parsing.dictionaries import read_dictionary as read_dictionary
    from strategy.parsing.word_lists import read_words as read_words
else:  # A type checker would take every misspelt name for one of these.
    _NAMES = {
        "advice.choices": "Advice",
        "api": "Table add_game adversary candidates check games load lookup remove_game review "
        "score secret solve split",
        "errors": "NegativeAnswer NoSecretFits NoStrategyFound StrategyError",
        "game.games": "GAMES",
        "game.rules": "Rules",
        "game.scores": "Score",
        "parsing.dictionaries": "read_dictionary",
        "parsing.word_lists": "read_words",
    }
    _HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'strategy' has no attribute {name!r}")
        globals()[name] = getattr(__import__(f"strategy.{_HOMES[name]}", fromlist=[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
