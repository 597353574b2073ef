"""`build`, as the library offers it."""

import os

from build_tables.builder import Build
from build_tables.parameters import Settings, checked_settings
from strategy.api import Table
from strategy.files import StrPath
from strategy.game.rules import Rules
from strategy.parsing.weights import Weights, weighted
from strategy.tables.stored import Recipe


def build(
    rules: Rules,
    recipe: Recipe,
    target: StrPath | None = None,
    settings: Settings | None = None,
    certificate: StrPath | None = None,
    *,
    weights: Weights | None = None,
) -> Table:
    """Return a verified table. With a target, store it there, and keep a checkpoint beside it.

    A file that the table may not replace is refused before the search. If the target turns out to
    hold a better tree, that one stays and is returned. Raise NoStrategyFound if no tree is found
    within the recipe's round limit. A `certificate` file gets the proof of either.
    """
    settings = Settings() if settings is None else settings
    if weights is not None and isinstance(rules, Rules):
        rules = weighted(rules, weights, checked_settings(settings).notify)
    inputs = [weights] if isinstance(weights, str | os.PathLike) else []
    return Table(*Build(rules, recipe, target, settings, certificate, inputs).run().table)
