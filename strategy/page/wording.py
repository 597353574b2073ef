"""The page's fixed texts, in the game's own terms."""

from strategy.game.rules import Rules
from strategy.page.pegs import colour_names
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


def symbol_noun(rules: Rules) -> str:
    """Return what players call a symbol."""
    if colour_names(rules):
        return "colour"
    return "digit" if rules.symbols.isdigit() else "letter" if rules.symbols.isalpha() else "symbol"


def texts(rules: Rules, table: StoredTable | None) -> dict[str, str]:
    """Return the text for each blank of `page.html`."""
    pegs = colour_names(rules)
    bull, cow = ("Black peg (A)", "White peg (B)") if pegs else ("Bull (A)", "Cow (B)")
    return {
        "title": _title(rules),
        "rules": str(rules).removeprefix(f"{rules.name} (").removesuffix(")" * bool(rules.name)),
        "legend": _LEGENDS[rules.feedback].format(Bull=bull, Cow=cow, symbol=symbol_noun(rules)),
        "about": _about(table) if table else "This game has no table, so all advice is searched.",
    }


def _title(rules: Rules) -> str:
    if rules.name == "primel":
        return "Primel"
    if rules.words:
        return "Bulls and Cows with words" if rules == rules.classic else "A word game"
    if rules.name == "super-mastermind":
        return "Super Mastermind"
    return "Mastermind" if colour_names(rules) else "Bulls and Cows"


def _about(table: StoredTable) -> str:
    figures = table.claims.figures
    return (
        f"The tree finds {figures.secrets:,} secrets in {figures.average:.3f} rounds on average "
        f"(total {figures.total:,}), and {figures.worst_case} at worst. "
        f"Method: {table.recipe.method}; {table.proof}."
    )
