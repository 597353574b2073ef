"""`strategy check`: check a certificate's proof that no tree does better."""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from typing import Any

from strategy import certified
from strategy.certified import Certified, digest
from strategy.cli import chosen, options
from strategy.cli.console import DONE, NO, note, print_json, terminal_size
from strategy.errors import InputError
from strategy.game.rules import Rules
from strategy.messages import counted, with_code_points
from strategy.proofs.certificate import Certificate, read
from strategy.tables import storage
from strategy.tables.stored import StoredTable

_LOG_SECONDS = 10
_SAMPLE_WORDS = 5


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [FILE]"
    parser.epilog = """examples:
  strategy check                                         Bulls and Cows needs 7 rounds and 26,274
  strategy check --game mastermind --objective average
  build-tables --game baseball --certificate proof && strategy check proof

The exit code is 1 if the proof does not hold, and 2 if the file cannot be read."""
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a certificate (default: the game's shipped one)")
    add(
        "--objective",
        choices=certified.OBJECTIVES,
        metavar="NAME",
        help=f"pick among the shipped ones: {', '.join(certified.OBJECTIVES)}",
    )
    add("--table", metavar="FILE", help="see whether this table attains it (default: any at hand)")
    options.add_json_option(parser)
    options.add_rules_options(parser)


def run(args: Namespace) -> int:
    certificate = _chosen_certificate(args)
    table = None if args.table is None else storage.read(args.table)
    tables = certified.witnesses(certificate, table)
    with closing(_Progress()) as progress:
        verdict = certified.judge(certificate, tables, progress)
    if args.json:
        print_json(verdict.as_json())
    else:
        print(*map(with_code_points, _report(verdict, args.table)), sep="\n")
    return DONE if verdict.ok else NO


def _chosen_certificate(args: Namespace) -> Certificate:
    if args.file is None:
        rules = chosen.rules(args)
        return certified.shipped(rules, args.objective, chosen.word_files(args))
    if args.objective:
        raise InputError("give a FILE, or pick a shipped certificate with --objective")
    found = read(args.file)
    return certified.in_symbols_of(chosen.named_rules(args, found.rules), found, args.file)


def _report(verdict: Certified, table_file: str | None) -> list[str]:
    """Return the verdict. Each sentence that starts with "Proven" is true on its own."""
    rules, lines = verdict.rules, [f"Rules: {verdict.rules}", *_codes(verdict.rules)]
    if not verdict.ok:
        return [*lines, f"FAILED: {verdict.problem}"]
    if verdict.least_rounds is not None:
        rounds = counted(verdict.least_rounds, "round")
        lines.append(f"Proven: every {_tree(verdict)} takes at least {rounds} for some secret.")
    if verdict.least_total is not None:
        lines.append(
            f"Proven: no {_tree(verdict, verdict.within)} has a total below "
            f"{verdict.least_total:,} (average {verdict.least_total / rules.secrets:.3f})."
        )
    attained = _attainment(verdict.attained_by, table_file)
    return [*lines, attained, f"OK: the proof holds ({counted(verdict.claims or 0, 'claim')})"]


def _codes(rules: Rules) -> list[str]:
    """Return the lines that tell this game from any other whose rules look the same in print."""
    symbols = counted(len(rules.symbols), "symbol")
    lines = [f"Codes: {counted(rules.secrets, 'secret')}, of {symbols}"]
    for name, words in (("Secrets", rules.words), ("Other guesses", rules.guess_words)):
        if words:
            sample = " ".join(words[:_SAMPLE_WORDS]) + " ..." * (len(words) > _SAMPLE_WORDS)
            lines.append(f"{name}: {sample} (SHA-256 of the list: {digest(words)})")
    return lines


def _tree(verdict: Certified, within: int | None = None) -> str:
    """Return "tree", with every condition that a bound holds under."""
    conditions = []
    if verdict.first_guess is not None:
        conditions.append(f"opens with {verdict.rules.spelt(verdict.first_guess)}")
    if verdict.consistent:
        conditions.append("guesses only candidates")
    tree = f"tree of at most {counted(within, 'round')}" if within else "tree"
    return f"{tree} that {' and '.join(conditions)}" if conditions else tree


def _attainment(table: StoredTable | None, file: str | None) -> str:
    if table is None:
        lacking = f"{file} does not attain" if file else "No table at hand attains"
        return f"{lacking} this, so the least may be higher."
    figures = table.claims.figures
    return (
        f"{file or f'The {table.recipe.method} table'} attains this: its replay gives "
        f"worst case {figures.worst_case}, total {figures.total:,}."
    )


class _Progress:
    """A bar for each proof on a terminal; elsewhere, a line now and then."""

    def __init__(self) -> None:
        self._terminal = terminal_size(sys.stderr)
        self._bar: Any = None
        self._logged = time.monotonic()

    def __call__(self, proof: str, done: int, claims: int) -> None:
        if self._terminal is None:
            if time.monotonic() > self._logged + _LOG_SECONDS:
                note(f"checking the least {proof}: {done:,} of {claims:,} claims")
                self._logged = time.monotonic()
            return
        if done == 1:
            from tqdm import tqdm

            self.close()
            size: dict[str, Any] = {"ncols": self._terminal[0] - 1, "nrows": self._terminal[1]}
            self._bar = tqdm(None, f"least {proof}", claims, leave=False, unit=" claims", **size)
        self._bar.update()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
