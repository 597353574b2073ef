"""`strategy import`: check a tree and store it as a table."""

from argparse import ArgumentParser, Namespace
from functools import partial

from strategy.cli import chosen, options, targets
from strategy.cli.console import DONE, NO, note
from strategy.cli.verdict_text import report
from strategy.files import is_stream
from strategy.formats.reading import check_file
from strategy.saving import TableTarget
from strategy.tables.stored import IMPORTED, Claims, Recipe


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] FILE -o TABLE"
    parser.epilog = """examples:
  strategy import tree.csv --game mastermind -o mine.msgpack
  strategy import tree.json -o mine.msgpack
  strategy lookup --table mine.msgpack

A tree that fails a check is not stored. What the file says is proven is not taken over."""
    parser.add_argument("file", metavar="FILE", help="a tree as paths, json or contest")
    parser.add_argument("-o", "--output", required=True, metavar="TABLE", help="the file to write")
    targets.add_replace_option(parser)
    options.add_json_option(parser)
    options.add_rules_options(parser)


def run(args: Namespace) -> int:
    targets.reserve_standard_output(args.output)
    target = TableTarget(args.output, args.replace, targets.input_files(args))
    checked = check_file(args.file, partial(chosen.named_rules, args))
    if checked.table is None or not checked.verdict.ok:
        report(checked, args.json)
        note(f"{args.output} was not written")
        return NO
    tree, claims = checked.table.tree._replace(proven=b""), Claims(checked.verdict.figures)
    table = checked.table._replace(tree=tree, recipe=Recipe(IMPORTED), claims=claims, mix=None)
    table, _ = target.store(table, note)
    report(checked._replace(table=table, verdict=checked.verdict._replace(mix=None)), args.json)
    if checked.table.mix:
        note("note: only the first tree of the mix is stored")
    if not is_stream(args.output):
        note(f"wrote {args.output}; play from it with --table")
    return DONE
