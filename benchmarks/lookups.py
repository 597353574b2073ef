"""Times `strategy lookup`, as a whole process, on the tree and after random histories off it."""

import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from statistics import median

import strategy
from benchmarks.measure import command, heading, in_turns, row, run
from strategy.tables.renaming import locate

HISTORIES = 200
LARGE_GAMES = {
    "Super Mastermind": (["--game", "super-mastermind"], strategy.GAMES["super-mastermind"]),
    "Five digits": (["--length", "5"], strategy.Rules.of(5, "0123456789")),
}


def off_tree_histories(seed: int) -> Iterator[list[str]]:
    """Yield 2 to 4 rounds of random guesses at a random secret, neither won nor on the tree."""
    table, chance = strategy.load(), random.Random(seed)
    codes = list(table.rules.codes())
    while True:
        secret, *guesses = chance.sample(codes, 1 + chance.randint(2, 4))
        history = [(guess, strategy.score(guess, secret)) for guess in guesses]
        if locate(table, history) is None:
            yield [str(word) for played in history for word in played]


def on_the_tree() -> None:
    histories = "1234 1A2B", "9876 1A2B", "--game wordle"
    lookups = [[command("strategy"), "lookup", *history.split()] for history in histories]
    bare, *times = (
        each.seconds for each in in_turns([[sys.executable, "-c", "pass"], *lookups], 41)
    )
    heading("Command", "Median", "Against `python -c pass`")
    row("`python -c pass`", f"{bare * 1000:.0f} ms", "")
    for history, seconds in zip(histories, times, strict=True):
        row(f"`strategy lookup {history}`", f"{seconds * 1000:.0f} ms", f"{seconds / bare:.1f}x")


def off_the_tree() -> None:
    histories = islice(off_tree_histories(seed=1), HISTORIES)
    runs = [run([command("strategy"), "lookup", "--json", *history]) for history in histories]
    proven = sum(json.loads(each.output)["optimal"] for each in runs)
    seconds = [each.seconds for each in runs]
    heading("Histories", "Proven", "Median", "Slowest")
    times = [f"{value:.2f} s" for value in (median(seconds), max(seconds))]
    row(str(HISTORIES), str(proven), *times)


def in_large_games() -> None:
    """Look up 50 positions of each game, after two random guesses, with the default limit."""
    heading("Game", "Positions", "Proven", "Median candidates", "Largest proven", "Least unproven")
    chance = random.Random(1)
    for name, (options, rules) in LARGE_GAMES.items():
        answers, codes = [], list(rules.codes())
        for _ in range(50):
            secret, *guesses = chance.sample(codes, 3)
            history = [
                word for each in guesses for word in (each, str(strategy.score(each, secret)))
            ]
            done = run([command("strategy"), "lookup", "--json", *options, *history])
            answers.append(json.loads(done.output))
        proven = [each["candidates"] for each in answers if each["optimal"]]
        unproven = [each["candidates"] for each in answers if not each["optimal"]]
        sizes = median(proven + unproven), max(proven, default=0), min(unproven, default=0)
        row(name, str(len(answers)), str(len(proven)), *(f"{size:,.0f}" for size in sizes))


def with_rounds_left() -> None:
    """Each history is timed in every way in turn, so that a drift of the machine hits all alike."""
    options = [[], *(["--rounds-left", str(left)] for left in (1, 2, 3))]
    runs = [
        [run([command("strategy"), "lookup", "--json", *history, *each]) for each in options]
        for history in islice(off_tree_histories(seed=1), HISTORIES)
    ]
    plain = median(each[0].seconds for each in runs)
    heading("Advice", "Proven", "Median", "Slowest", "Median against plain")
    for option, column in zip(options, zip(*runs, strict=True), strict=True):
        proven = sum(json.loads(each.output)["optimal"] for each in column)
        seconds = [each.seconds for each in column]
        times = (
            f"{median(seconds):.3f} s",
            f"{max(seconds):.2f} s",
            f"{median(seconds) / plain:.2f}x",
        )
        row(f"`{' '.join(option)}`" if option else "plain", str(proven), *times)


if __name__ == "__main__":
    on_the_tree()
    off_the_tree()
    with_rounds_left()
    in_large_games()
