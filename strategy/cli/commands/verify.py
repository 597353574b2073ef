"""`strategy verify`: replay every secret through a table or anyone's tree."""

from argparse import ArgumentParser, Namespace
from functools import partial

from strategy.cli import chosen, options
from strategy.cli.console import DONE, NO
from strategy.cli.verdict_text import report
from strategy.errors import InputError
from strategy.formats.reading import Checked, check_file
from strategy.messages import ignore
from strategy.tables.verify import verify


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [FILE]"
    parser.epilog = """examples:
  strategy verify --max-rounds 7
  strategy verify --game mastermind --method minimax
  strategy verify tree.csv --game mastermind
  strategy verify entry.txt --length 5 --symbols ABCDEFGH --repeats --json

The exit code is 1 if a check fails, and 2 if the file cannot be read."""
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a table, or a tree as paths, json or contest"
    )
    parser.add_argument(
        "--max-rounds", type=options.count, metavar="N", help="fail if a secret takes longer"
    )
    options.add_json_option(parser)
    options.add_rules_options(parser)
    options.add_table_options(parser)


def run(args: Namespace) -> int:
    if args.file is None:
        asked = chosen.request(args)
        asked.note = ignore  # The report tells of the files that are passed over.
        table = asked.table(args.method, args.objective)
        checked = Checked("table", table.rules, table, verify(table, args.max_rounds), [])
    elif args.table or args.method or args.objective:
        raise InputError("give a FILE, or pick a table with --table, --method or --objective")
    else:
        checked = check_file(args.file, partial(chosen.named_rules, args), args.max_rounds)
    return DONE if report(checked, args.json, args.max_rounds) else NO
