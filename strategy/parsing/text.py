"""Text from bytes, and without what does not count: case, width, accents and hidden signs."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from strategy.errors import InputError, LimitError, StrategyError
from strategy.files import StrPath, attempting
from strategy.messages import Note

MAX_LIST_BYTES = 64 * 2**20
_NO_ACCENTS = dict.fromkeys([*range(0x300, 0x370), 0xFE0F])
LONGEST_LINE = 100_000  # of which the csv module reads a cell
_END_OF_FILE = "\x1a"  # as DOS tools write it


def decode(content: bytes, name: str) -> str:
    """Return the text of UTF-8, or of UTF-16 with its byte-order mark, with "\\n" line ends."""
    import webencodings

    try:
        text, _ = webencodings.decode(content, "utf-8", "strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"line {line} has the byte 0x{error.object[error.start]:02X}"
    else:
        if "\0" not in text:
            text = text.replace("\ufeff", "").rstrip(_END_OF_FILE)
            return text.replace("\r\n", "\n").replace("\r", "\n")
        cause = "it has zero bytes"
    raise InputError(f"{name} is not text in UTF-8 ({cause}); save it as UTF-8")


def read_list(path: StrPath) -> str:
    """Return the visible text of a file of words or weights."""
    with attempting("read", path), open(path, "rb") as file:
        content = file.read(MAX_LIST_BYTES + 1)
    if len(content) > MAX_LIST_BYTES:
        raise LimitError(f"{path} is past the limit of {MAX_LIST_BYTES >> 20} MB for a list")
    return visible(decode(content, str(path)))


def visible(text: str) -> str:
    """Return the text with its accents composed, and without signs that take no room."""
    if "\x1b" in text:  # A terminal's colours come along when its output is saved.
        text = re.sub(r"\x1b\[[\d;]*[mK]", "", text)
    if text.isascii():
        return text
    hidden = {ord(sign): None for sign in set(text) if unicodedata.category(sign) == "Cf"}
    return unicodedata.normalize("NFC", text.translate(hidden) if hidden else text)


def lower(text: str) -> str:
    """Return the text in lower case and of the same length, which `casefold` does not keep."""
    if text.isascii():
        return text.lower()
    small = {ord(character): character.lower()[0] for character in set(text)}
    return text.translate(small).replace("ς", "σ")  # `Rules.spelt` restores a word's last sigma.


def undotted(text: str, letters: str) -> str:
    """Return the text with I as the capital of ı, if the letters tell dotted and dotless apart."""
    return text.replace("I", "ı") if "ı" in letters or "İ" in letters else text


def plain(text: str) -> str:
    """Return the text in lower case, with full-width forms and every script's digits in ASCII."""
    if text.isascii():
        return text.lower()
    narrow = lower(unicodedata.normalize("NFKC", text))
    return "".join(str(int(c)) if c.isdecimal() else c for c in narrow)


def folded(text: str) -> str:
    """Return the text as `plain` does, and without accents."""
    if text.isascii():
        return text.lower()
    bare = unicodedata.normalize("NFD", plain(text)).translate(_NO_ACCENTS)
    return unicodedata.normalize("NFC", bare)


def quoted(text: str, longest: int = 40) -> str:
    """Return a piece of someone's text, short and safe to print."""
    text = text.strip()
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def delimited(line: str, delimiter: str) -> list[str]:
    """Return the cells of a line of CSV."""
    import csv

    cells = next(csv.reader([line[:LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put a place, such as a file or a round, before each error."""
    try:
        yield
    except StrategyError as error:
        error.args = (f"{place}: {error}",)
        raise


def about(path: StrPath, note: Note) -> Note:
    """Return what puts a file's name before each note."""
    return lambda remark: note(f"{path}: {remark}")
