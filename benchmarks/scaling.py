"""Times a greedy build, and the use of its table, as the game grows."""

import json
import os
import tempfile
import time

from benchmarks.measure import command, heading, median_run, row, run
from strategy import load

GAMES = {
    "4 of 10 digits": "--length 4",
    "5 of 11 symbols": "--length 5 --symbols 0123456789A",
    "6 of 10 digits": "--length 6",
    "6 pegs, 8 colours": "--length 6 --symbols 12345678 --repeats",
}


def measure(title: str, rules: str, path: str) -> None:
    options = [*rules.split(), "--method", "minimax", "--jobs", "1", "--json", "-o", path]
    built = run([command("build-tables"), *options])
    start = time.perf_counter()
    table = load(path)
    loading = time.perf_counter() - start
    history = [table.tree.root.guess, "1A2B"]
    lookup = median_run([command("strategy"), "lookup", "--table", path, *history], 11)
    row(
        title,
        f"{json.loads(built.output)['secrets']:,}",
        f"{built.seconds:.1f} s",
        f"{built.megabytes:.0f} MB",
        f"{os.path.getsize(path) / 1000:,.0f} kB",
        f"{loading * 1000:.1f} ms",
        f"{lookup.seconds * 1000:.0f} ms",
    )


if __name__ == "__main__":
    heading("Game", "Secrets", "Build", "Memory", "File", "Loading", "Lookup")
    with tempfile.TemporaryDirectory() as folder:
        for name, game in GAMES.items():
            measure(name, game, os.path.join(folder, f"{name}.msgpack"))
