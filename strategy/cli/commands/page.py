"""`strategy page`: write the page to the cache folder, and open it in the browser."""

import webbrowser
from argparse import ArgumentParser, Namespace
from hashlib import sha256
from pathlib import Path

from strategy.cli import options
from strategy.cli.exits import DONE, note
from strategy.files import attempting, cache_folder, write_atomically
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
    options.add_advice_options(parser)


def run(args: Namespace) -> int:
    options.refuse_overwriting(args.output, args.table, *options.word_files(args))
    adviser = options.chosen_adviser(args)
    content = write_for(adviser).encode()
    # Each game has a file of its own, so that a bookmark or an open tab keeps its meaning.
    identity = sha256(repr((adviser.rules, adviser.table and adviser.table.recipe)).encode())
    name = f"{game_key(adviser.rules)}.{identity.hexdigest()[:8]}.html"
    path = Path(args.output or Path(cache_folder(), name)).absolute()
    with attempting("write", path):
        if not args.output:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    print(path, flush=True)
    if not args.output and not webbrowser.open(path.as_uri()):
        note("note: no browser would start; open that file in one")
    return DONE
