"""What a guess is told, in whole or in part, and a game's record of it."""

from collections.abc import Sequence
from typing import NamedTuple

UNKNOWN = "?"


class Score(NamedTuple):
    """Bulls are right symbols in the right place; cows are right symbols elsewhere."""

    bulls: int
    cows: int

    def __str__(self) -> str:
        return f"{self.bulls}A{self.cows}B"


# A count is a plain number, which may be 0, and marks are a string. `str` writes any of them.
AnyScore = Score | int | str
History = Sequence[tuple[str, AnyScore]]


class PartialScore(str):
    """A score with a `?` for what the player does not know, such as `1A?B`."""
