"""The game's own terms: the page's fixed texts, and the names and looks of any pegs."""

from strategy.advice.adviser import Adviser
from strategy.game.rules import Rules
from strategy.tables.stored import StoredTable

_LEGENDS = {
    "bulls-and-cows": "{Bull}: right {symbol}, right place. {Cow}: right {symbol}, wrong place.",
    "each-place-alone": (
        "{Bull}: right {symbol}, right place. {Cow}: any other place whose {symbol} the secret has."
    ),
    "bulls": "The score counts the {symbol}s that are in the right place.",
    "matches": "The score counts the right {symbol}s, in any place. Only the secret itself wins.",
    "marks": (
        "Green (g): right {symbol}, right place. Yellow (y): right {symbol}, wrong place. "
        "Grey (.): neither."
    ),
}
_HARD_MODE = " Hard mode: a guess keeps each green in its place, and uses each yellow."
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


def texts(adviser: Adviser) -> dict[str, str]:
    """Return the text for each blank of `page.html`."""
    rules, table = adviser.rules, adviser.table or next(iter(adviser.tables), None)
    has_pegs = colour_names(rules)
    bull, cow = ("Black peg (A)", "White peg (B)") if has_pegs else ("Bull (A)", "Cow (B)")
    return {
        "title": _title(rules),
        "rules": str(rules).removeprefix(f"{rules.name} (").removesuffix(")" * bool(rules.name)),
        "legend": _LEGENDS[rules.feedback].format(Bull=bull, Cow=cow, symbol=symbol_noun(rules))
        + _HARD_MODE * rules.hard_mode,
        "about": _about(table) if table else "This game has no table, so all advice is searched.",
    }


def _title(rules: Rules) -> str:
    if rules.name in ("primel", "wordle"):
        return str(rules.name).title()
    if rules.words:
        return "Bulls and Cows with words" if rules == rules.classic else "A word game"
    if rules.name == "super-mastermind":
        return "Super Mastermind"
    return "Mastermind" if colour_names(rules) else "Bulls and Cows"


def _about(table: StoredTable) -> str:
    figures = table.claims.figures
    by_weight = f"By weight, it takes {figures.weighted_average:.3f} rounds on average. "
    return (
        f"The tree finds {figures.secrets:,} secrets in {figures.average:.3f} rounds on average "
        f"(total {figures.total:,}), and {figures.worst_case} at worst. "
        f"{by_weight * bool(table.rules.weights)}Method: {table.recipe.method}; {table.proof}."
    )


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
