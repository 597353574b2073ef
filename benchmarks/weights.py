"""Times weighted games: searches off the tree, equal weights, and a lookup on a large table.

`python -m benchmarks.weights [POSITIONS]` takes 200 positions by default. It ends with 1 if equal
weights change a tree.
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import strategy
from benchmarks.measure import command, heading, in_turns, row, run
from build_tables import Recipe, build

WORDS = 9_000


def save(path: Path, weights: dict[str, int]) -> str:
    path.write_text("".join(f"{code} {weight}\n" for code, weight in weights.items()))
    return str(path)


def off_the_tree(folder: Path, positions: int) -> None:
    """Bulls and Cows after two random guesses, each time with new weights from 1 to 9."""
    chance, codes = Random(1), list(strategy.GAMES["bulls-and-cows"].codes())
    runs = []
    for _ in range(positions):
        weights = save(folder / "weights", {code: chance.randint(1, 9) for code in codes})
        secret, *guesses = chance.sample(codes, 3)
        history = [
            word for guess in guesses for word in (guess, str(strategy.score(guess, secret)))
        ]
        runs.append(run([command("strategy"), "lookup", "--json", "--weights", weights, *history]))
    proven = sum(json.loads(each.output)["optimal"] for each in runs)
    seconds = [each.seconds for each in runs]
    heading("Weighted positions", "Proven", "Median", "Slowest")
    row(str(positions), str(proven), f"{median(seconds):.2f} s", f"{max(seconds):.2f} s")


def equal_weights(turns: int) -> bool:
    """Build without weights and with equal ones, in turns. Return whether the trees agree.

    The ratio is the median over neighbouring builds, which a drifting machine hits alike.
    """
    heading("Exact build", "No weights", "Equal weights", "Ratio", "Same tree")
    agree = True
    for name in ("mastermind", "one-to-nine", "bulls-and-cows")[:turns]:
        rules = strategy.GAMES[name]
        ways = None, dict.fromkeys(rules.codes(), 3)
        trees, seconds = set(), [list[float]() for _ in ways]
        for _ in range(33 if turns > 1 else 1):
            for weights, times in zip(ways, seconds, strict=True):
                start = time.process_time()
                trees.add(build(rules, Recipe(), weights=weights).tree)
                times.append(time.process_time() - start)
        plain, equal = map(median, seconds)
        ratio = median(second / first for first, second in zip(*seconds, strict=True))
        same = "yes" if len(trees) == 1 else "NO"
        row(name, f"{plain:.2f} s", f"{equal:.2f} s", f"{ratio:.3f}x", same)
        agree &= len(trees) == 1
    return agree


def on_a_large_table(folder: Path, turns: int) -> None:
    """Made-up words, with weights that fall as the frequencies of real ones do."""
    chance, weights = Random(1), dict[str, int]()
    while len(weights) < WORDS:
        weights["".join(chance.choices(ascii_lowercase, k=5))] = 10**6 // (len(weights) + 1)
    rules, table = strategy.Rules.of_words(weights, feedback="marks"), str(folder / "table")
    build(rules, Recipe("entropy"), table, weights=weights)
    lookup = [command("strategy"), "lookup", "--table", table, "-q"]
    bare, looked_up = in_turns([[sys.executable, "-c", "pass"], lookup], 8 * turns + 1)
    heading("Lookup", "Median", "Against `python -c pass`")
    times = f"{looked_up.seconds * 1000:.0f} ms", f"{looked_up.seconds / bare.seconds:.1f}x"
    row(f"A table of {WORDS:,} weighted words", *times)


def main(positions: int) -> int:
    turns = 5 if positions >= 200 else 1
    with TemporaryDirectory() as folder:
        off_the_tree(Path(folder), positions)
        on_a_large_table(Path(folder), turns)
    return int(not equal_weights(turns))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
