"""Times the least total of Wordle from some openings, beside Alex Selby's solver if it is named."""

import argparse
import json
import re
from pathlib import Path

from benchmarks.measure import Run, command, heading, in_turns, row, run


def ours(secrets: Path, guesses: Path, is_hard: bool, opening: str | None) -> list[str]:
    words = [command("build-tables"), "--words", str(secrets), "--guess-words", str(guesses)]
    words += ["--feedback", "marks", "--objective", "average", "--max-rounds", "6"]
    words += ["--hard-mode"] * is_hard
    return [*words, "--jobs", "1", "--json", *(["--first-guess", opening] if opening else [])]


def proven_total(done: Run) -> int:
    result = json.loads(done.output)
    if not result["optimal"]:
        raise SystemExit(f"the total is not proven:\n{done.output}")
    return int(result["total"])


def compare(
    secrets: Path, guesses: Path, is_hard: bool, openings: list[str], peer: Path | None
) -> None:
    heading("Opening", "Total", "Ours", "Memory", "Peer", "Its memory", "Ratio")
    sums = [0.0, 0.0]
    for opening in openings:
        theirs = [
            str(peer),
            *["-H"] * is_hard,
            "-a",
            str(guesses),
            "-h",
            str(secrets),
            "-w",
            opening,
        ]
        runs = in_turns([ours(secrets, guesses, is_hard, opening), *[theirs] * bool(peer)], 5)
        total = proven_total(runs[0])
        if peer and not re.search(rf"score = {total}\b", runs[1].output):
            raise SystemExit(f"{opening}: we have {total}, but the peer says:\n{runs[1].output}")
        ratio = [f"{runs[1].seconds / runs[0].seconds:.1f}x"] if peer else ["-"] * 3
        row(opening, f"{total:,}", *(cell for each in runs for cell in each.cost), *ratio)
        sums = [sums[0] + runs[0].seconds, sums[1] + runs[-1].seconds]
    if peer:
        own, other = sums
        row("Together", "", f"{own:.2f} s", "", f"{other:.2f} s", "", f"{other / own:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("secrets", type=Path, help="the list of secrets")
    parser.add_argument("guesses", type=Path, help="the list of all words that may be guessed")
    parser.add_argument("--peer", type=Path, help="the binary of github.com/alex1770/wordle")
    parser.add_argument("--openings", nargs="*", default=["salet", "slate", "raise"])
    parser.add_argument("--hard-mode", action="store_true")
    parser.add_argument("--free", action="store_true", help="also prove the best opening")
    args = parser.parse_args()
    for path in filter(None, (args.secrets, args.guesses, args.peer)):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    game = args.secrets.resolve(), args.guesses.resolve(), args.hard_mode
    compare(*game, args.openings, args.peer and args.peer.resolve())
    if args.free:
        done = run(ours(*game, None))
        row("Any", f"{proven_total(done):,}", *done.cost, *["-"] * 3)


if __name__ == "__main__":
    main()
