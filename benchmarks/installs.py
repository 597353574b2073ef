"""Installs this commit and another from source, and times the install, the searches and lookups."""

import argparse
import tempfile
import venv
from pathlib import Path

from benchmarks.measure import Run, heading, in_turns, row, run
from benchmarks.peers import WORK

ROOT = Path(__file__).resolve().parents[1]
OFF_THE_TREE = ["strategy", "lookup", "1234", "1A2B", "5678", "0A1B"]
COMMANDS = {  # each with how many times it is run
    **{work.title: (["build-tables", *work.ours.split(), "--jobs", "1"], 5) for work in WORK},
    "Bulls and Cows, the default objective": (
        ["build-tables", "--game", "bulls-and-cows", "--jobs", "1"],
        5,
    ),
    "A lookup on the tree": (OFF_THE_TREE[:4], 201),
    "A lookup off the tree": (OFF_THE_TREE, 101),
}


def install(commit: str, environment: Path) -> Run:
    """Install into a new environment, with no download or wheel kept from before."""
    full_name = run(["git", "-C", str(ROOT), "rev-parse", commit]).output.strip()
    venv.create(environment, with_pip=True)
    pip = [str(environment / "bin" / "python"), "-m", "pip", "install", "--no-cache-dir"]
    return run([*pip, f"git+{ROOT.as_uri()}@{full_name}"])


def megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6


def compare(title: str, this: float, that: float, shown: str) -> None:
    row(title, shown.format(this), shown.format(that), f"{this / that:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the commit to compare with")
    commits = "HEAD", parser.parse_args().other
    with tempfile.TemporaryDirectory() as folder:
        places = Path(folder, "this"), Path(folder, "that")
        heading("Work", *commits, "Ratio")
        this, that = map(install, commits, places)
        compare("An install from source", this.seconds, that.seconds, "{:.0f} s")
        compare("Its environment", megabytes(places[0]), megabytes(places[1]), "{:.0f} MB")
        for title, ([program, *words], times) in COMMANDS.items():
            this, that = in_turns([[str(at / "bin" / program), *words] for at in places], times)
            compare(title, this.seconds, that.seconds, "{:.3f} s")


if __name__ == "__main__":
    main()
