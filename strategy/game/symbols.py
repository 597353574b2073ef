"""How people name the symbols of a game: as ranges such as `0-9`, or as colours."""

import re
from collections.abc import Iterable
from unicodedata import category

from strategy.errors import RulesError

Colours = int | str | Iterable[str]  # their number, or their names
SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # for colours that are given without symbols
USUAL_COLOURS = (
    *("red", "green", "blue", "yellow", "purple", "orange", "white", "black", "cyan", "brown"),
    *("pink", "grey", "violet", "magenta", "lime", "teal", "navy", "gold", "silver"),
)
# A dash between two letters or digits, and the comma that may part it from the next range.
_RANGE = re.compile(r"([^\W_])[-–]([^\W_])(?:, ?(?=\w[-–]\w))?")


def expanded(symbols: str) -> str:
    """Return the symbols with each range written out. Any other dash is a symbol."""
    if re.fullmatch(rf"\[(?:{_RANGE.pattern})+\]", symbols):
        symbols = symbols[1:-1]
    return _RANGE.sub(_written_out, symbols)


def without_ranges(symbols: str) -> str:
    """Return the symbols in an order in which `expanded` takes none of them for a range."""
    return "".join(sorted(symbols, key="-–".__contains__)) if _RANGE.search(symbols) else symbols


def _written_out(found: re.Match[str]) -> str:
    first, last = found.groups()
    symbols = "".join(map(chr, range(ord(first), ord(last) + 1)))
    is_number = last.isdigit() and re.match(r"\d(?![-–])", found.string[found.end() :])
    if is_number or len(symbols) < 2 or len(set(map(category, symbols))) > 1:
        raise RulesError(
            f"cannot read the range in {found.string!r}: it must rise from one digit or letter to "
            "another of its kind, as in 0-9A-F; a - that is a symbol goes first or last"
        )
    return symbols


def colour_count(colours: Colours) -> int | None:
    """Return the number of the colours, if it was given in place of their names."""
    is_count = isinstance(colours, int | str) and re.fullmatch(r"\s*-?\d{1,9}\s*", str(colours))
    return int(str(colours)) if is_count else None


def colour_names(colours: Colours) -> tuple[str, ...]:
    """Return so many usual names, or those in a list, or in a text with commas or else spaces."""
    if (count := colour_count(colours)) is not None:
        if not 1 <= count <= len(USUAL_COLOURS):
            raise RulesError(
                f"there are usual names for 1 to {len(USUAL_COLOURS)} colours, not for {count}; "
                "name them, as in red,green,blue, or use --symbols"
            )
        return USUAL_COLOURS[:count]
    if isinstance(colours, str):
        colours = colours.split("," if "," in colours else None)
        if len(colours) == 1:
            raise RulesError(
                f"{colours[0]!r} names only one colour; write red,green,blue or their number, "
                "or use --symbols for one character a colour"
            )
    if not isinstance(colours, Iterable):
        raise RulesError(f"the colours must be a number or a list of names, not {colours!r}")
    names = tuple(" ".join(str(name).split()) for name in colours)
    seen: set[str] = set()
    for name in names or [""]:
        letters = name.casefold().replace(" ", "").replace("-", "").replace("_", "")
        if not letters or not letters.isprintable() or {*letters} & {*",;:=|/.\"'`()[]{}<>#"}:
            raise RulesError(f"{name!r} cannot name a colour; write them as in red,green,blue")
        if letters in seen:
            raise RulesError(f"the colour {name!r} is given twice (case does not count)")
        seen.add(letters)
    return names
