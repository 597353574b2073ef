"""Times the commands against their time limits, for every feedback, up to the limit of secrets."""

import os
import subprocess
import time
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import strategy
from benchmarks.measure import command, heading, row, run
from build_tables.builder import ending_seconds
from build_tables.resources import MAX_SEARCH_SECRETS
from strategy import Rules
from strategy.game.feedback import FEEDBACKS
from strategy.tables.tree import MAX_ROUNDS

DIGITS = "0123456789"
LIMIT = 2.0  # seconds
_chance = Random(1)
WORDS = ["".join(_chance.choices(ascii_lowercase, k=8)) for _ in range(150_000)]
GAMES = {
    "4 of 12 symbols": Rules.of(4, DIGITS + "AB"),
    "6 of 10 digits": Rules.of(6, DIGITS),
    "6 pegs, 10 colours": Rules.of(6, DIGITS, repeats=True),
    "13 pegs, 3 colours": Rules.of(13, "012", repeats=True),
    "7 pegs, 8 colours": Rules.of(7, "12345678", repeats=True),
    "the same, marks": Rules.of(7, "12345678", repeats=True, feedback="marks"),
    "the same, bulls": Rules.of(7, "12345678", repeats=True, feedback="bulls"),
    "the same, matches": Rules.of(7, "12345678", repeats=True, feedback="matches"),
    "the same, each alone": Rules.of(7, "12345678", repeats=True, feedback="each-place-alone"),
    "7 of 10 digits, matches": Rules.of(7, DIGITS, feedback="matches"),
    "6 of 14 symbols": Rules.of(6, DIGITS + "ABCD"),
    "3 pegs, 130 colours": Rules.of(3, "".join(map(chr, range(0x4E00, 0x4E82))), repeats=True),
} | {f"words of 8 letters, {name}": Rules.of_words(WORDS, feedback=name) for name in FEEDBACKS}


def two_rounds(rules: Rules) -> list[str]:
    """Return a history of codes from all over the list."""
    codes = list(rules.codes())
    secret, *guesses = (codes[len(codes) * share // 1000] for share in (618, 236, 854))
    return [word for g in guesses for word in (g, str(strategy.score(g, secret, game=rules)))]


def options_of(rules: Rules, folder: str) -> list[str]:
    options = ["--length", str(rules.length), "--feedback", rules.feedback]
    if not rules.words:
        return [*options, "--symbols", rules.symbols, *["--repeats"] * rules.repeats]
    Path(folder, "words.txt").write_text("\n".join(rules.words))
    return [*options, "--words", os.path.join(folder, "words.txt")]


def overruns(rules: Rules, options: list[str]) -> list[float]:
    """Return the seconds that each command takes beyond what it may. A round has two searches."""
    history, limit = two_rounds(rules), ["--time-limit", str(LIMIT)]
    asked = [
        (["lookup"], LIMIT),
        (["lookup", "--top", "3"], LIMIT),
        (["lookup", *history[:2]], LIMIT),
        (["review", *history], 4 * LIMIT),
    ]
    return [
        run([command("strategy"), *words, *options, *limit]).seconds - may for words, may in asked
    ]


def build_overruns(rules: Rules, options: list[str]) -> list[float]:
    """Return the seconds that a build goes on after its time limit, and after SIGTERM.

    That limit also allows for the replay, which is never cut short.
    """
    method = "beam" if rules.secrets <= MAX_SEARCH_SECRETS else "entropy"
    build = [command("build-tables"), *options, "--method", method, "-o", os.devnull]
    limit = LIMIT + ending_seconds(rules)
    start = time.perf_counter()
    done = subprocess.run([*build, "--time-limit", str(limit)], capture_output=True, text=True)
    overrun = time.perf_counter() - start - limit
    # With matches alone, a game can need more rounds than a table holds.
    if done.returncode and f"the limit of {MAX_ROUNDS} rounds" not in done.stderr:
        raise SystemExit(f"{' '.join(build)} failed:\n{done.stderr}")
    with subprocess.Popen(build, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        time.sleep(LIMIT)
        start = time.perf_counter()
        process.terminate()
    return [overrun, time.perf_counter() - start]


if __name__ == "__main__":
    columns = "`lookup`", "`--top 3`", "After a round", "`review`", "`build-tables`", "SIGTERM"
    heading("Game", "Secrets", *columns)
    for name, rules in GAMES.items():
        with TemporaryDirectory() as folder:
            options = options_of(rules, folder)
            seconds = overruns(rules, options) + build_overruns(rules, options)
        row(name, f"{rules.secrets:,}", *(f"{over:+.1f} s" for over in seconds))
