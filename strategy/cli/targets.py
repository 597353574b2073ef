"""What the commands that write a file share: `--replace`, their inputs, and standard output."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from strategy.cli.console import Printer
from strategy.files import is_standard_output
from strategy.game.rules import GAME_NAMES
from strategy.saving import Target
from strategy.tables import catalog, own_games
from strategy.tables.stored import StoredTable

_INPUTS = ("file", "table", "words", "guess_words", "weights", "opponent")  # They name files.


def add_replace_option(parser: ArgumentParser) -> None:
    purpose = "write over a file that would be refused, but never over an input"
    parser.add_argument("--replace", action="store_true", help=purpose)


def named_files(args: Namespace) -> list[str]:
    """Return the files that the options name for reading."""
    return [path for name in _INPUTS if (path := getattr(args, name, None))]


def input_files(args: Namespace) -> list[str]:
    """Return those, and the file in which the user's game is kept."""
    is_own = args.game and own_games.plain_name(args.game) not in GAME_NAMES
    return [*named_files(args), *([own_games.path_for(args.game)] if is_own else [])]


def reserve_standard_output(*paths: str | None) -> None:
    """If one of these files is standard output, send all that is printed to standard error."""
    if any(path and is_standard_output(path) for path in paths):
        sys.stdout = Printer(sys.stdout, text_to=sys.stderr)


def export_target(path: str, args: Namespace, tables: Sequence[StoredTable]) -> Target:
    """Return where an export of these tables goes. The files that they came from are inputs."""
    reserve_standard_output(path)
    inputs = input_files(args)
    if tables and args.table is None:
        at_hand = catalog.shelf(tables[0].rules).tables
        inputs += [source for source, table in at_hand.items() if table in tables]
    return Target(path, args.replace, inputs)
