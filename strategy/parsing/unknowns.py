"""Reading a score that has a `?` for what the player does not know."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from strategy.errors import InputError
from strategy.game.feedback import Bulls, Feedback
from strategy.game.partial_scores import UNKNOWN, one_of
from strategy.game.scores import AnyScore, Score

_UNKNOWN_COUNT = re.compile(r"(?<![\d?_])[?_](?![\d?_])")  # Shells leave `_` alone.


def unknown_score(spelling: str, scorer: Feedback[Any]) -> AnyScore | None:
    """Read the score that says nothing. For bulls alone, `1A?B` says all."""
    if spelling in (UNKNOWN, "_"):
        return one_of(UNKNOWN, scorer.possible_scores(), scorer)
    bulls = re.fullmatch(r"([0-9]{1,2})a[?_]b", spelling)
    if isinstance(scorer, Bulls) and bulls:
        scores: list[AnyScore] = [n for n in scorer.possible_scores() if n == int(bulls[1])]
        return _one_of(spelling.upper(), scores, scorer)
    return None


def partial_counts(
    spelling: str, scorer: Feedback[Any], read: Callable[[str], Score | None]
) -> AnyScore | None:
    """Read labelled counts, such as `1A?B`, by what changes when the unknown goes from 0 to 1."""
    low = high = None
    if re.search(r"[^\W\d_]", spelling) and _UNKNOWN_COUNT.search(spelling):
        with suppress(InputError):
            low, high = (read(_UNKNOWN_COUNT.sub(digit, spelling)) for digit in "01")
    if not (low and high) or low == high:
        return None
    if any(pair != (0, 1) and pair[0] != pair[1] for pair in zip(low, high, strict=True)):
        return None
    bulls, cows = (n if n == other else UNKNOWN for n, other in zip(low, high, strict=True))
    scores = [
        score
        for score in scorer.possible_scores()
        if bulls in (score.bulls, UNKNOWN) and cows in (score.cows, UNKNOWN)
    ]
    return _one_of(UNKNOWN if bulls == cows else f"{bulls}A{cows}B", scores, scorer)


def partial_marks(
    spelling: str, scorer: Feedback[Any], read: Callable[[str], str | None]
) -> AnyScore | None:
    """Read marks such as `g?y..`. There, `_` is a miss."""
    low, high = (read(spelling.replace(UNKNOWN, mark)) for mark in "yg")
    if not (low and high) or low == high:
        return None
    text = "".join(
        mark if mark == other else UNKNOWN for mark, other in zip(low, high, strict=True)
    )
    pattern = re.compile("".join("." if mark == UNKNOWN else re.escape(mark) for mark in text))
    return _one_of(text, [it for it in scorer.possible_scores() if pattern.fullmatch(it)], scorer)


def _one_of(text: str, scores: list[AnyScore], scorer: Feedback[Any]) -> AnyScore:
    if not scores:
        raise InputError(f"no game of {scorer.length} places gives the score {text}")
    return one_of(text, scores, scorer)
