"""Plays games that have too many codes to list, and solves puzzles that count only bulls."""

import argparse
import resource
import statistics
import sys
import time
from math import inf
from random import Random

import strategy
from benchmarks.measure import heading, row
from strategy import Rules
from strategy.game.sampling.constraints import Constraints, digits_of, spelt
from strategy.game.sampling.effort import Effort
from strategy.game.sampling.integer_program import Program

# Each game has its rules, the games to play, and the average of the best known greedy tree.
GAMES = {
    "8 pegs of 9 colours": (Rules.of(8, "1-9", repeats=True), 300, 7.5448),
    "7 pegs of 10 colours": (Rules.of(7, "0-9", repeats=True), 300, 7.1291),
    "10 distinct digits": (Rules.of(10, "0-9"), 20, None),
    "12 pegs of 12 colours": (Rules.of(12, "A-L", repeats=True), 20, None),
}
PUZZLE = Rules.of(16, "0-9", repeats=True, feedback="bulls")


def any_code(rules: Rules, random: Random) -> str:
    return rules.code_at(random.randrange(rules.secrets))


def play(rules: Rules, secret: str, seconds: float) -> list[float]:
    """Return the seconds of each guess. The library remembers the positions that recur."""
    history: list[tuple[str, str]] = []
    times = []
    while not history or history[-1][0] != secret:
        start = time.perf_counter()
        guess = strategy.lookup(history, rules, time_limit=seconds).guess
        times.append(time.perf_counter() - start)
        history.append((guess, str(rules.scorer.score(guess, secret))))
    return times


def games(seconds: float, share: float) -> None:
    heading("Game", "Won", "Average", "Best greedy tree", "Ratio", "Most rounds", "Slowest guess")
    for name, (rules, count, best) in GAMES.items():
        random = Random(1)
        secrets = [any_code(rules, random) for _ in range(max(2, round(count * share)))]
        played = [play(rules, secret, seconds) for secret in secrets]
        rounds = list(map(len, played))
        average, error = statistics.mean(rounds), statistics.stdev(rounds) / len(rounds) ** 0.5
        against = [f"{best}", f"{average / best:.3f}"] if best else ["-", "-"]
        extremes = str(max(rounds)), f"{max(map(max, played)):.2f} s"
        row(name, str(len(played)), f"{average:.2f} ± {error:.2f}", *against, *extremes)


def puzzle(seed: int) -> tuple[str, list[tuple[str, int]]]:
    """Return a secret, and clues of 1 to 3 bulls: 22, and then only as many as leave no other."""
    random, clues, rivals = Random(seed), list[tuple[str, int]](), list[str]()
    secret, score = any_code(PUZZLE, random), PUZZLE.scorer.score
    while len(clues) < 22 or rivals:
        guess = any_code(PUZZLE, random)
        bulls = score(guess, secret)
        if not 1 <= bulls <= 3 or any(score(guess, rival) == bulls for rival in rivals):
            continue
        clues.append((guess, bulls))
        if len(clues) >= 22:
            program = Program(Constraints.of(PUZZLE, clues), Effort.within(inf))
            rivals = spelt(program.completed(digits_of([secret], PUZZLE), 2)[0][1:], PUZZLE)
    return secret, clues


def puzzles(count: int) -> None:
    heading("Puzzle", "Clues", "Proven unique", "Seconds")
    for seed in range(count):
        (secret, clues), start = puzzle(seed), time.perf_counter()
        advice = strategy.lookup(clues, PUZZLE, time_limit=60)
        is_proven = "yes" if (advice.guess, advice.candidates) == (secret, 1) else "no"
        row(str(seed), str(len(clues)), is_proven, f"{time.perf_counter() - start:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit", type=float, default=1, help="seconds for each guess")
    parser.add_argument("--share", type=float, default=1, help="of the games to play")
    parser.add_argument("--puzzles", type=int, default=6)
    args = parser.parse_args()
    puzzles(args.puzzles)
    games(args.time_limit, args.share)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nMemory: {peak / (2**20 if sys.platform == 'darwin' else 1024):.0f} MB at most.")


if __name__ == "__main__":
    main()
