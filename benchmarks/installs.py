"""Times the shipped kernels against ones compiled here, and this installation against another."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.measure import command, heading, in_turns, row, run
from benchmarks.peers import WORK

OFF_THE_TREE = ["lookup", "1234", "1A2B", "5678", "0A1B"]
BUILDS = {work.title: [*work.ours.split(), "--jobs", "1"] for work in WORK}


def first_search() -> None:
    heading("A lookup off the tree, with an empty cache", "First", "Second")
    for title, kernels in (("Shipped kernels", ""), ("Compiled on the spot", "local")):
        with tempfile.TemporaryDirectory() as cache:
            words = [command("strategy"), *OFF_THE_TREE]
            runs = [
                run(words, STRATEGY_CACHE_DIR=cache, STRATEGY_KERNELS=kernels) for _ in range(2)
            ]
        row(title, *(f"{each.seconds:.2f} s" for each in runs))


def shipped_against_local() -> None:
    """Loading LLVM is no part of the kernels' speed, so a trivial build is taken off each."""
    heading("Work, less a trivial build", "Shipped", "Compiled here", "Ratio")
    programs = [
        ["env", f"STRATEGY_KERNELS={kind}", command("build-tables")] for kind in ("", "local")
    ]
    trivial = in_turns([[*words, "--game", "mastermind-mini"] for words in programs], 5)
    for title, options in BUILDS.items():
        runs = in_turns([[*words, *options] for words in programs], 7)
        shipped, local = (
            each.seconds - less.seconds for each, less in zip(runs, trivial, strict=True)
        )
        row(title, f"{shipped:.2f} s", f"{local:.2f} s", f"{shipped / local:.2f}")


def against(other: Path) -> None:
    heading("Work", "This", "The other", "Ratio")
    work = {title: (["build-tables", *options], 3) for title, options in BUILDS.items()}
    work["Bulls and Cows, the default objective"] = (
        ["build-tables", "--game", "bulls-and-cows", "--jobs", "1"],
        3,
    )
    work["A lookup on the tree"] = ["strategy", *OFF_THE_TREE[:3]], 201
    work["A lookup off the tree"] = ["strategy", *OFF_THE_TREE], 21
    for title, ([program, *words], times) in work.items():
        this, that = in_turns([[command(program), *words], [str(other / program), *words]], times)
        ratio = this.seconds / that.seconds
        row(title, f"{this.seconds:.3f} s", f"{that.seconds:.3f} s", f"{ratio:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--against", type=Path, help="the folder of another installation's commands"
    )
    other = parser.parse_args().against
    if other is None:
        first_search()
        shipped_against_local()
    elif (other / "strategy").is_file():
        against(other.resolve())
    else:
        parser.error(f"{other} has no command `strategy`")


if __name__ == "__main__":
    main()
