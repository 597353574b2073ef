"""Optimal strategies for Bulls and Cows and Mastermind.

The names in `__all__` are the public interface. Each is imported when it is first used, so that
a command pays only for what it needs.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from strategy.advice.choices import Advice
    from strategy.api import (
        Table,
        add_game,
        adversary,
        candidates,
        check,
        games,
        load,
        lookup,
        remove_game,
        review,
        score,
        secret,
        solve,
        split,
    )
    from strategy.errors import NegativeAnswer, NoSecretFits, NoStrategyFound, StrategyError
    from strategy.game.games import GAMES
    from strategy.game.rules import Rules
    from strategy.game.scores import Score
    from strategy.parsing.dictionaries import read_dictionary
    from strategy.parsing.word_lists import read_words

__version__ = "1.0.0"
__all__ = [
    "GAMES",
    "Advice",
    "NegativeAnswer",
    "NoSecretFits",
    "NoStrategyFound",
    "Rules",
    "Score",
    "StrategyError",
    "Table",
    "add_game",
    "adversary",
    "candidates",
    "check",
    "games",
    "load",
    "lookup",
    "read_dictionary",
    "read_words",
    "remove_game",
    "review",
    "score",
    "secret",
    "solve",
    "split",
]
_HOMES = {  # The other names are in `api`.
    "advice.choices": ["Advice"],
    "errors": ["NegativeAnswer", "NoSecretFits", "NoStrategyFound", "StrategyError"],
    "game.games": ["GAMES"],
    "game.rules": ["Rules"],
    "game.scores": ["Score"],
    "parsing.dictionaries": ["read_dictionary"],
    "parsing.word_lists": ["read_words"],
}

if not TYPE_CHECKING:  # A type checker would take every misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'strategy' has no attribute {name!r}")
        module = next((module for module, names in _HOMES.items() if name in names), "api")
        globals()[name] = getattr(__import__(f"strategy.{module}", fromlist=[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
