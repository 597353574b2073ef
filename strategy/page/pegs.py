"""Which games are played with pegs, and the names and looks of those."""

from strategy.game.rules import Rules

_FILLS = {
    "red": "d32f2f",
    "green": "218239",
    "blue": "1f62d6",
    "yellow": "f9d32e",
    "purple": "8a3fc2",
    "orange": "fa8c28",
    "white": "fafafa",
    "black": "0b0c0e",
    "cyan": "4fd3e3",
    "brown": "7b4a21",
    "pink": "f7a1c4",
    "grey": "a7abb1",
    "gray": "a7abb1",
    "violet": "7a4fd6",
    "magenta": "c2188f",
    "lime": "a5dc3a",
    "teal": "0b7a78",
    "navy": "1a2a6c",
    "gold": "dcae1d",
    "silver": "cfd3d8",
}
_PALETTE = tuple(_FILLS)[:9]  # for symbols that have no names
_INITIALS = {name[0]: name for name in _PALETTE if name != "black"} | {"k": "black"}
_PLAIN = "62676f"  # for a name that is no colour of ours
_LONGEST_LABEL = 3


def symbol_noun(rules: Rules) -> str:
    """Return what players call a symbol."""
    if colour_names(rules):
        return "colour"
    return "digit" if rules.symbols.isdigit() else "letter" if rules.symbols.isalpha() else "symbol"


def colour_names(rules: Rules) -> tuple[str, ...]:
    """Return the name of each symbol's colour, or nothing if the game is not one of pegs."""
    symbols = rules.symbols
    if rules.colours or rules.words or not (symbols.isascii() and symbols.isalnum()):
        return rules.colours
    if all(symbol.lower() in _INITIALS for symbol in symbols):
        return tuple(_INITIALS[symbol.lower()] for symbol in symbols)
    is_board_game = rules.repeats or rules.name == "mastermind-mini"
    return _PALETTE[: len(symbols)] if is_board_game and len(symbols) <= len(_PALETTE) else ()


def pegs(rules: Rules) -> list[dict[str, str]]:
    """Return each symbol's peg. Its label tells it from the others without its colour."""
    names, found = colour_names(rules), []
    for symbol, name in zip(rules.symbols, names, strict=False):
        fill = _FILLS.get(name.lower().replace("-", " ").rpartition(" ")[2], _PLAIN)
        label = (rules.colours and _own_start(name, names)) or symbol
        found.append({"name": name, "label": label, "fill": f"#{fill}", "ink": _ink(fill)})
    return found


def _own_start(name: str, names: tuple[str, ...]) -> str | None:
    for size in range(1, _LONGEST_LABEL + 1):
        if [other[:size].lower() for other in names].count(name[:size].lower()) == 1:
            return name[:size].capitalize()
    return None


def _ink(fill: str) -> str:
    red, green, blue = bytes.fromhex(fill)
    return "#1d2127" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#fff"
