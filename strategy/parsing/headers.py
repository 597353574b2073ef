"""What the line above a history says of its columns."""

import re

from strategy.parsing.numbers import unformatted
from strategy.parsing.scanner import Scanner, Words
from strategy.parsing.text import delimited
from strategy.parsing.vocabulary import CAPTIONS, means, pieces
from strategy.parsing.worded_scores import counted_by

_COUNTS = ("bull", "cow", "either", "right")
_COWS_FIRST = (["cow", "bull"], ["cow", "either"], ["either", "bull"], ["cow", "right"])


class Header:
    """A line that holds no round: column names, or a title."""

    def __init__(self, line: str) -> None:
        self.delimiter = next((sign for sign in "\t|│;；,，" if sign in line), None)
        self.spaces = r"\s{2,}" if "  " in line.strip() else r"\s+"
        self.names = self._cells(line)
        self.kinds = [_kind(name) for name in self.names]
        self.counts = [at for at, kind in enumerate(self.kinds) if kind in _COUNTS]
        self.unknown = [n for n, kind in zip(self.names, self.kinds, strict=True) if n and not kind]
        self.names_guess = bool({"round", "guess"} & {*self.kinds})
        self.names_score = len(self.counts) == 2 or "score" in self.kinds

    @property
    def cows_first(self) -> bool | None:
        """Whether bare counts under this line give the cows first, if it says."""
        kinds = [self.kinds[at] for at in self.counts]
        if len(kinds) == 1 and self.delimiter and len(self.names) > 2:  # The other is beside it.
            last = self.kinds[self.counts[0] + 1 :][:1] != [None]
            return kinds == ["bull" if last else "cow"]
        if len(kinds) != 2:
            words = [word for word in pieces(" ".join(self.names)) if len(word) > 1]
            kinds = [kind for word in words for kind in ("bull", "cow") if means(word, kind)]
            kinds = list(dict.fromkeys(kinds))
        return kinds in _COWS_FIRST if len(kinds) == 2 else None

    def round_in(self, line: str, scanner: Scanner) -> Words | None:
        """Return the guess and the score that a row has under these names, if it has just one."""
        cells = self._cells(line)
        if len(cells) != len(self.names) or self.kinds.count("guess") > 1:
            return None
        if not (self.delimiter or self.names_guess):  # A title has no columns.
            return None
        columns = list(zip(self.kinds, cells, strict=True))
        scores = [cell for kind, cell in columns if kind == "score"]
        if not all(cells[at].isdecimal() for at in self.counts):
            return None
        if len(self.counts) == 2 or (self.counts and not scanner.has_cows):
            scores = [" ".join(f"{self.names[at]} {cells[at]}" for at in self.counts)]
        elif len(scores) != 1 or not scores[0] or (self.unknown and not scanner.is_whole(*scores)):
            return None
        unnamed = [cell for kind, cell in columns if kind is None]
        named = [cell for kind, cell in columns if kind in ("guess", "round")]
        for texts in (named, unnamed, [" ".join(unnamed)]):
            if len(guesses := [text for text in texts if scanner.guess(text)]) == 1:
                return guesses + scores
        return None

    def _cells(self, line: str) -> list[str]:
        delimiter = self.delimiter
        cells = delimited(line, delimiter) if delimiter else re.split(self.spaces, line.strip())
        return [unformatted(cell.strip("*`").strip()) for cell in cells]


def _kind(name: str) -> str | None:
    if name in ("#", "№") or pieces(name) in (("no",), ("nr",), ("n",)):
        return "round"
    name = name.replace("#", "")
    captions = (kind for kind in (*CAPTIONS, "secret", "left", "remark") if means(name, kind))
    return next(captions, None) or counted_by(name)
