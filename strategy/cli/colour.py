"""Colours, which only a terminal gets, and bars."""

import os
import sys
from typing import Any

from strategy.game.feedback import Bulls, Feedback
from strategy.game.scores import AnyScore, Score
from strategy.messages import OWN_ESCAPE

BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "31", "32", "33"
_BAR_WIDTH = 48


def paint(text: str, style: str) -> str:
    """Return the text in a style, if standard output is a terminal that wants colour."""
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    painted = f"{OWN_ESCAPE}[{style}m{text}{OWN_ESCAPE}[0m"
    return painted if wanted and sys.stdout.isatty() else text


def paint_score(score: AnyScore, scorer: Feedback[Any], width: int = 0) -> str:
    """Return the score, green for what is in place and yellow for what may be elsewhere.

    It is as wide as the game's longest score, and at least `width`.
    """
    if isinstance(score, Score):
        pieces = [(f"{score.bulls}A", GREEN), (f"{score.cows}B", YELLOW)]
    elif scorer.names_places:
        pieces = [(mark, {"g": GREEN, "y": YELLOW}.get(mark, DIM)) for mark in str(score)]
    else:
        in_place = isinstance(scorer, Bulls) or score == scorer.win
        pieces = [(str(score), GREEN if in_place else YELLOW)]
    padding = " " * (max(width, len(str(scorer.win))) - len(str(score)))
    return "".join(paint(*piece) for piece in pieces) + padding


def bar(count: float, most: float) -> str:
    """Return a bar, rounded up so that a count of one still shows."""
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return block * min(_BAR_WIDTH, -int(-_BAR_WIDTH * count // most))
