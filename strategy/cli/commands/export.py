"""`strategy export`: write a tree as text, a graph or a page to play from."""

from argparse import ArgumentParser, Namespace
from importlib import import_module

from strategy.cli import chosen, options, targets
from strategy.cli.console import DONE, note
from strategy.errors import InputError
from strategy.files import STANDARD_STREAM, is_standard_output
from strategy.tables.stored import StoredTable

# A format's module, which has `write(table)`. Only the one that is asked for is imported.
TREES = {
    "paths": "formats.paths",
    "json": "formats.json_tree",
    "contest": "formats.contest",
    "html": "page",
}
GRAPHS = ("dot", "graphml")
READABLE_NODES = 500


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s --format NAME [options] [GUESS SCORE]..."
    parser.epilog = """examples:
  strategy export --format html -o bulls-and-cows.html
  strategy export --format paths --game mastermind -o mastermind.csv
  strategy export --format dot --depth 2 | dot -Tsvg -o opening.svg
  strategy export --format graphml 1234 2A1B -o branch.graphml"""
    parser.add_argument("--format", required=True, choices=[*TREES, *GRAPHS], help="what to write")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    targets.add_replace_option(parser)
    group = parser.add_argument_group("dot and graphml")
    start = "start after these rounds"
    group.add_argument("history", nargs="*", type=options.typed, metavar="GUESS SCORE", help=start)
    group.add_argument("--depth", type=int, metavar="N", help="draw this many rounds")
    options.add_rules_options(parser)
    options.add_table_options(parser)


def run(args: Namespace) -> int:
    if args.format not in GRAPHS and (args.history or args.depth is not None):
        raise InputError(
            f"{args.format} holds a whole tree; --depth and a history go with dot and graphml"
        )
    table = chosen.request(args).table(args.method, args.objective)
    path = STANDARD_STREAM if args.output is None else args.output
    size = targets.export_target(path, args, [table]).write_text(_written(table, args))
    if not is_standard_output(path):
        note(f"wrote {path} ({size:,} bytes)")
    needs = ["--weights"] * bool(table.rules.weights) + ["--hard-mode"] * table.rules.hard_mode
    if needs and args.format in ("paths", "contest"):
        note(f"note: {args.format} holds no rules; import it with {' '.join(needs)}, or use json")
    if table.mix:
        note("note: only the first tree of the mix is written")
    return DONE


def _written(table: StoredTable, args: Namespace) -> str:
    if args.format in TREES:
        return str(import_module(f"strategy.{TREES[args.format]}").write(table))
    from strategy.formats.graph import to_networkx, write_dot, write_graphml

    graph = to_networkx(table, args.depth, args.history, note)
    if args.format == "graphml":
        return write_graphml(graph)
    if len(graph) > READABLE_NODES:
        note(f"note: {len(graph):,} nodes make a crowded picture; try --depth 2, or a history")
    return write_dot(graph)
