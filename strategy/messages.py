"""Text for people: notes, counted nouns, and what is safe in a terminal and in a shell."""

import os
import re
import sys
from collections.abc import Callable, Iterable

Note = Callable[[str], None]  # takes a remark for the user, such as what a reader passed over
# Our own colour codes start with this in place of ESC. No file can hold it, as it is random.
OWN_ESCAPE = "\033" + os.urandom(8).hex()
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0)]
_LAYOUT_CONTROLS = [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]  # They break or reverse lines.
_SPELT_OUT = {code: ascii(chr(code))[1:-1] for code in _CONTROLS + _LAYOUT_CONTROLS if code != 10}


def ignore(remark: str) -> None:
    """Take a note that nobody needs."""


def log_note(remark: str) -> None:
    """Log a warning, if the program has set up logging: the library itself prints nothing."""
    import logging

    if (logger := logging.getLogger("strategy")).hasHandlers():
        logger.warning("%s", remark)


class Estimate(int):
    """A count that is not exact, and says so wherever it is formatted. 0 is for an unknown one."""

    def __format__(self, spec: str) -> str:
        rounded = int(float(f"{float(self):.2g}"))
        figure = f"{rounded:,}" if rounded < 10**12 else f"{rounded:.1e}".replace("+", "")
        return f"about {figure}" if self else "?"


def exact(count: int) -> int | None:
    """Return a count, unless it is an estimate."""
    return None if isinstance(count, Estimate) else count


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 round" or "2 rounds"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def printable(text: str) -> str:
    r"""Return the text with each control character spelt out, as `\x1b`. Line feeds stay."""
    return "\033".join(piece.translate(_SPELT_OUT) for piece in text.split(OWN_ESCAPE))


def with_code_points(text: str) -> str:
    """Return the text with `<U+3164>` and the like for each character that shows no shape."""
    if text.isascii() and text.isprintable():
        return text
    import unicodedata

    def has_shape(character: str) -> bool:
        is_blank = {"BLANK", "FILLER", "NULL"} & set(unicodedata.name(character, "").split())
        is_combining = unicodedata.category(character).startswith("M")
        return character.isprintable() and not is_blank and not is_combining

    return "".join(each if has_shape(each) else f"<U+{ord(each):04X}>" for each in text)


def quote(word: str) -> str:
    """Return a word as one argument: for cmd on Windows, and for a POSIX shell elsewhere."""
    import shlex

    return quote_for_cmd(word) if sys.platform == "win32" else shlex.quote(word)


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def quote_for_cmd(word: str) -> str:
    """Return a word quoted twice over: for cmd, and then for the program's C runtime."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # cmd expands %NAME% even within quotes. With each % outside them, a quote spoils the name.
    pieces = word.split("%") if word.count("%") > 1 else [word]
    return "%".join(piece and _in_quotes(piece) for piece in pieces) or '""'


def _in_quotes(text: str) -> str:
    """Double each quote, and the backslashes that come before one."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""') + '"'
