"""Times `lookup` and `review` against their time limits, in games up to the limit of secrets."""

import strategy
from benchmarks.measure import command, heading, row, run
from strategy import Rules

DIGITS = "0123456789"
LIMITS = (0.5, 2.0)
GAMES = {
    "4 of 12 symbols": Rules.of(4, DIGITS + "AB"),
    "6 of 10 digits": Rules.of(6, DIGITS),
    "6 pegs, 10 colours": Rules.of(6, DIGITS, repeats=True),
    "13 pegs, 3 colours": Rules.of(13, "012", repeats=True),
    "7 pegs, 8 colours": Rules.of(7, "12345678", repeats=True),
    "the same, marks": Rules.of(7, "12345678", repeats=True, feedback="marks"),
    "the same, bulls": Rules.of(7, "12345678", repeats=True, feedback="bulls"),
    "6 of 14 symbols": Rules.of(6, DIGITS + "ABCD"),
    "3 pegs, 130 colours": Rules.of(3, "".join(map(chr, range(0x4E00, 0x4E82))), repeats=True),
}


def two_rounds(rules: Rules) -> list[str]:
    """Return a history of codes from all over the list."""
    codes = list(rules.codes())
    secret, *guesses = (codes[len(codes) * share // 1000] for share in (618, 236, 854))
    return [word for g in guesses for word in (g, str(strategy.score(g, secret, game=rules)))]


def overruns(rules: Rules, history: list[str], limit: float) -> list[float]:
    """Return the seconds that each command takes beyond what it may. A round has two searches."""
    asked = [
        (["lookup"], limit),
        (["lookup", "--top", "3"], limit),
        (["lookup", *history[:2]], limit),
        (["review", *history], 4 * limit),
    ]
    options = ["--length", str(rules.length), "--symbols", rules.symbols]
    options += ["--feedback", rules.feedback, *["--repeats"] * rules.repeats]
    options += ["--time-limit", str(limit)]
    return [run([command("strategy"), *words, *options]).seconds - may for words, may in asked]


if __name__ == "__main__":
    heading("Game", "Secrets", "Limit", "`lookup`", "`--top 3`", "After a round", "`review`")
    for name, rules in GAMES.items():
        history = two_rounds(rules)
        for limit in LIMITS:
            cells = [f"{over:+.1f} s" for over in overruns(rules, history, limit)]
            row(name, f"{rules.secrets:,}", f"{limit:g} s", *cells)
