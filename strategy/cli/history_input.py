"""The history that a command is given: as arguments, or on standard input."""

import sys
from typing import TYPE_CHECKING

from strategy.cli import streams
from strategy.cli.exits import note
from strategy.cli.options import typed
from strategy.game.rules import Rules
from strategy.game.scores import History
from strategy.messages import Note
from strategy.parsing.histories import read_history

if TYPE_CHECKING:  # Most lookups do without it.
    from argparse import ArgumentParser, Namespace

_PATIENCE = 0.5  # seconds to wait for a pipe that was not asked for with `-`


def add_history_argument(parser: "ArgumentParser", purpose: str) -> None:
    parser.usage = "%(prog)s [options] [GUESS SCORE]..."
    parser.add_argument("history", nargs="*", type=typed, metavar="GUESS SCORE", help=purpose)


def given_history(args: "Namespace", rules: Rules, notify: Note) -> History:
    """Return the history in the arguments. With `-`, or with none and a pipe, read the input."""
    if args.history == ["-"] or (not args.history and _is_piped()):
        return read_history(streams.all_input(), rules, notify)
    return read_history(args.history, rules, notify)


def _is_piped() -> bool:
    """Return whether input is waiting. A caller that leaves a pipe open must not hang us."""
    if sys.stdin.isatty():
        return False
    waiting = streams.input_begins_within(_PATIENCE)
    if not waiting:
        note("Nothing came on standard input; give - as the history to wait for it.")
    return waiting
