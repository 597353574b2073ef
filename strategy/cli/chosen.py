"""What the shared options choose: the rules, the table, the adviser and the history."""

import sys
from typing import TYPE_CHECKING

from strategy.advice.adviser import Adviser
from strategy.advice.request import Request
from strategy.cli import console
from strategy.cli.rules_options import LISTS, rules_with_all_words
from strategy.command_lines import WordFiles
from strategy.game.rules import Rules, named_game
from strategy.messages import Note
from strategy.tables import storage
from strategy.tables.stored import StoredTable

if TYPE_CHECKING:  # Most lookups do without it.
    from argparse import Namespace

_PATIENCE = 0.5  # seconds to wait for a pipe that was not asked for with `-`


def named_rules(args: "Namespace", own: Rules | None = None) -> Rules | None:
    """Return the rules that the options name, or None. They may change a file's `own` rules."""
    rules = rules_with_all_words(args, own, console.note)
    if args.without is None:
        return rules
    return Request(rules or own or named_game(), args.without, console.note).rules


def request(
    args: "Namespace", note: Note = console.note, rival: StoredTable | None = None
) -> Request:
    """Return the game that the options name, with `--table` or else the `rival` of `--against`."""
    table = rival if args.table is None else storage.read(args.table)
    own = table and table.rules
    rules = rules_with_all_words(args, own, note) or own or named_game()
    path = args.against if rival else args.table
    return Request(rules, args.without, note, table, path, word_files(args))


def rules(args: "Namespace") -> Rules:
    """Return the rules of `--table`, or else those that the options name."""
    asked = request(args)
    return asked.table().rules if asked.given else asked.rules


def adviser(args: "Namespace", asked: Request) -> Adviser:
    way = args.method, args.seed, args.shuffle, args.objective, args.follows_rules
    return asked.adviser(args.time_limit, args.consistent, None, *way)


def word_files(args: "Namespace") -> WordFiles:
    given = {
        name: getattr(args, name) for name in ("game", *LISTS, "guess_words", "weights", "without")
    }
    return tuple(
        (f"--{name.replace('_', '-')}", value if isinstance(value, str) else ",".join(value))
        for name, value in given.items()
        if value
    )


def history_words(args: "Namespace") -> str | list[str]:
    """Return the history as it was typed. With `-`, or with none and a pipe, read the input."""
    is_piped = args.history == ["-"] or (not args.history and _is_piped())
    return ("\n".join(console.input_lines()) or []) if is_piped else args.history


def _is_piped() -> bool:
    """Return whether input is waiting. A caller that leaves a pipe open must not hang us."""
    if sys.stdin.isatty():
        return False
    waiting = console.input_begins_within(_PATIENCE)
    if not waiting:
        console.note("Nothing came on standard input; give - as the history to wait for it.")
    return waiting
