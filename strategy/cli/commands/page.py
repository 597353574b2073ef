"""`strategy page`: write the page to the cache folder, and open it in the browser."""

import webbrowser
from argparse import ArgumentParser, Namespace
from hashlib import sha256
from pathlib import Path

from strategy.advice.adviser import Adviser
from strategy.cli import options, targets
from strategy.cli.console import DONE, note
from strategy.files import attempting, cache_folder, is_standard_output
from strategy.page import write_for
from strategy.tables.catalog import game_key


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options]"
    parser.epilog = """examples:
  strategy page
  strategy page --colours red,green,blue,yellow,black,white
  strategy page --words answers.txt --feedback marks
  strategy page --game mastermind -o mastermind.html     a file to send to a phone"""
    parser.add_argument("-o", "--output", metavar="FILE", help="write it here, and do not open it")
    targets.add_replace_option(parser)
    options.add_advice_options(parser)


def run(args: Namespace) -> int:
    adviser = options.chosen_adviser(args)
    adviser.rules.check_limits()
    path = _cached_path(adviser) if args.output is None else args.output
    targets.export_target(path, args, adviser.tables).write_text(write_for(adviser))
    if not is_standard_output(path):
        print(Path(path).absolute(), flush=True)
    if args.output is None and not webbrowser.open(Path(path).absolute().as_uri()):
        note("note: no browser would start; open that file in one")
    return DONE


def _cached_path(adviser: Adviser) -> str:
    """Return a file for this game alone, so that a bookmark or an open tab keeps its meaning."""
    identity = sha256(repr((adviser.rules, adviser.table and adviser.table.recipe)).encode())
    path = Path(cache_folder(), f"{game_key(adviser.rules)}.{identity.hexdigest()[:8]}.html")
    with attempting("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
    return str(path)
