"""The `build-tables` command: its options, the builds that they ask for, and the report."""

import gc
import json
import os
import re
import signal
import sys
from argparse import ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from build_tables.parameters import Settings, checked_recipe
from strategy.cli import targets
from strategy.cli.arguments import Parser
from strategy.cli.chosen import named_rules
from strategy.cli.console import DONE, guarded, note
from strategy.cli.options import (
    add_json_option,
    add_rules_options,
    count,
    seconds,
    typed,
)
from strategy.errors import InputError, NoStrategyFound, TableError
from strategy.files import attempting, data_folder, is_stream, shipped_folder
from strategy.game.objectives import OBJECTIVES, Figures, in_unit
from strategy.game.rules import Rules, named_game
from strategy.messages import counted, join
from strategy.parsing.codes import read_legal_guess
from strategy.tables import catalog
from strategy.tables.stored import METHODS, Recipe, StoredTable

if TYPE_CHECKING:  # `--help` and bad options need no solver.
    from build_tables.builder import Build, Built

_EXAMPLES = """examples:
  build-tables --out data                                 the standard set
  build-tables --length 4 --symbols 1234567 --repeats     a proven optimum, where lookup finds it
  build-tables --game mastermind --objective average -o mastermind.msgpack
  build-tables --game super-mastermind --method beam --time-limit 60
  build-tables --objective wins --within 5                the most secrets found in 5 rounds
  build-tables --colours 5 --objective equilibrium        against a code-maker who chooses
  build-tables --max-rounds 6                             proves that no such strategy exists"""


def main(argv: list[str] | None = None) -> int:
    """Run the `build-tables` command and return its exit code."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin at its import.
    if argv is None:  # The process is ours, and makes many objects but next to no cycles.
        gc.set_threshold(100_000)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return guarded("build-tables", _run, sys.argv[1:] if argv is None else argv)
    finally:
        signal.signal(signal.SIGTERM, before)
        if argv is None:
            gc.freeze()  # It spares the exit a collection.


def _run(argv: list[str]) -> int:
    try:
        args = _parser().read(argv)
    except SystemExit:  # It has printed the help.
        return DONE
    if args.completion is not None:
        from strategy.cli.completion import script

        print(script(args.completion, _parser(), {}))
        return DONE
    targets.reserve_standard_output(args.output, args.certificate)
    single = _single_table(args)
    wanted = [single] if single else _shipped_set(args.records)
    checked = [_checked_build(rules, recipe, args) for rules, recipe in wanted]
    built = []
    for build in checked:
        try:
            built.append(build.run())
        except KeyboardInterrupt:
            again = "the same command again" + " without --fresh" * args.fresh
            raise KeyboardInterrupt(f"to resume, run {again}") from None
        except NoStrategyFound as refusal:
            if args.json:
                print(json.dumps(_refusal_as_json(refusal, build.recipe)))
            raise
        if not args.json:
            print(_summary(built[-1]), flush=True)
    if args.json:
        reports = [_as_json(each) for each in built]
        print(json.dumps(reports[0] if single else {"tables": reports}))
    elif not is_stream(built[0].path):
        print(f"\nNext: {_next_command(built[0], single is None)}")
    return DONE


def _parser() -> Parser:
    parser = Parser(
        "build-tables",
        "Build a strategy table. With no game and no option of the search, build the standard set.",
    )
    parser.usage = "%(prog)s [options]"
    parser.epilog = _EXAMPLES
    add_rules_options(parser)
    add = parser.add_argument_group("search").add_argument
    add("--method", choices=METHODS, metavar="NAME", help=f"{', '.join(METHODS)} (default exact)")
    add("--objective", choices=OBJECTIVES, metavar="NAME", help=", ".join(OBJECTIVES))
    add("--within", type=count, metavar="K", help="for wins: the rounds in which a find counts")
    add("--opponent", metavar="TABLE", help="for race: the table to beat (default: the best)")
    add("--max-rounds", type=count, metavar="N", help="no secret may take longer")
    add("--first-guess", type=typed, metavar="CODE", help="fix the opening")
    add("--consistent", action="store_true", help="every guess must be a candidate")
    add("--width", type=count, metavar="N", help="the guesses that a beam tries at a position")
    add("--prove-up-to", type=count, metavar="N", help="a beam proves positions of N candidates")
    add("--prove-at-least", type=count, metavar="N", help="a beam proves that no total is below N")
    add("--prove-worst-case", action="store_true", help="a beam first proves the least worst case")
    add("--time-limit", type=seconds, metavar="SECONDS", help="end with the best tree so far")
    add = parser.add_argument_group("running").add_argument
    add("--jobs", type=count, metavar="N", help="default: the usable cores")
    add("--memory", type=_size, metavar="SIZE", help="the most for the memo, such as 500M or 4G")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    add("--fresh", action="store_true", help="start over, whatever a checkpoint holds")
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="default: where `strategy` finds it; - is stdout")
    add("--out", metavar="DIR", help="the folder to build into")
    add("--certificate", metavar="FILE", help="also write the proof, for `strategy check`")
    add("--records", action="store_true", help="build the large shipped tables")
    targets.add_replace_option(parser)
    add_json_option(parser)
    parser.add_completion_option()
    return parser


def _single_table(args: Namespace) -> tuple[Rules, Recipe] | None:
    """Return the one table that the options ask for, or None if they ask for a set."""
    rules = named_rules(args)
    given = {name: getattr(args, name) for name in Recipe._fields}
    asked = {name: value for name, value in given.items() if value not in (None, False)}
    if "" in (args.output, args.out, args.certificate):
        raise InputError("the name after -o, --out or --certificate is empty")
    if args.output and args.out:
        raise InputError("give either -o FILE or --out DIR, not both")
    if not (rules or asked or args.output or args.certificate or args.time_limit is not None):
        return None
    if args.records:
        raise InputError("--records builds a fixed set, and takes no game, search option or file")
    rules = rules or named_game()
    rules.check_limits()
    if args.first_guess is not None:
        asked["first_guess"] = read_legal_guess(args.first_guess, rules)
    return rules, checked_recipe(Recipe(**asked), rules)


def _size(word: str) -> int:
    """Return a size in bytes. A bare number counts megabytes."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(b|[kmgt](?:i?b)?)?", word.strip().lower())
    if not match:
        raise ArgumentTypeError(f"{word.strip()!r} is not a size, such as 500M or 4G")
    return int(min(float(match[1]) * 1024 ** "bkmgt".index((match[2] or "m")[0]), sys.maxsize))


def _shipped_set(records: bool) -> list[tuple[Rules, Recipe]]:
    from build_tables import recipes

    return recipes.RECORDS if records else recipes.STANDARD


def _checked_build(rules: Rules, recipe: Recipe, args: Namespace) -> "Build":
    from build_tables.builder import Build

    path = args.output or os.path.join(_folder(args), catalog.file_name(rules, recipe))
    settings = Settings(
        args.jobs, args.time_limit, args.memory, args.scheduler, args.fresh, note, args.replace
    )
    return Build(rules, recipe, path, settings, args.certificate, targets.input_files(args))


def _folder(args: Namespace) -> str:
    folder: str = args.out or data_folder()
    with attempting("make the folder", folder, TableError):
        os.makedirs(folder, exist_ok=True)
    return folder


def _summary(built: "Built") -> str:
    table, figures = built.table, built.table.claims.figures
    method = table.recipe.method + (f" of width {table.recipe.width}" if table.recipe.width else "")
    return (
        f"{built.path}  ({built.seconds:.1f} s{'; its tree stays' * built.kept})\n"
        f"  {table.rules}, {method}\n"
        f"  {counted(figures.secrets, 'secret')}, total {figures.total:,}, "
        f"average {figures.average:.4f}, "
        f"worst case {figures.worst_case} ({figures.by_round[-1]:,} in that round)\n"
        f"{_weighted(table)}{_results(table)}  {table.proof}"
    )


def _weighted(table: StoredTable) -> str:
    line = "  weighted total {weighted_total:,}, weighted average {weighted_average:.4f}\n"
    figures = table.claims.figures.by_weight(table.rules.weight_unit)
    return line.format(**figures) if figures else ""


def _results(table: StoredTable) -> str:
    """Return a line on what the objective counts, if the figures do not say that."""
    recipe, results = table.recipe, table.results
    if table.mix:
        return f"  {table.mix.outline}\n"
    if "wins" in results:
        chance = f" ({results['win_chance']:.2%} by weight)" * bool(table.rules.weights)
        return f"  {results['wins']:,} found by round {recipe.within}{chance}\n"
    if "win_rate" in results:
        total = in_unit(Figures(recipe.opponent).total, table.rules.weight_unit)
        opponent = f"a table of {'weighted ' * bool(table.rules.weight_unit)}total {total:,}"
        return f"  win rate {results['win_rate']:.6f} against {opponent}\n"
    return ""


def _as_json(built: "Built") -> dict[str, object]:
    table = built.table
    return {
        "found": True,
        **table.claims.figures.as_json(table.rules.weight_unit),
        **table.results,
        "optimal": table.claims.optimal,
        "conditions": table.recipe.conditions(),
        "lower_bound": _lower_bound(table),
        "proof": table.proof,
        "method": table.recipe.method,
        "objective": table.recipe.objective if table.recipe.searches else None,
        "width": table.recipe.width,
        "path": built.path,
        "kept": built.kept,
        "seconds": round(built.seconds, 3),
    }


def _lower_bound(table: StoredTable) -> float | None:
    """Return the bound in the user's own numbers. A race's is on pairs of weights."""
    bound, unit = table.claims.lower_bound, table.rules.weight_unit
    return bound and in_unit(bound, unit * unit if table.recipe.opponent else unit)


def _refusal_as_json(refusal: NoStrategyFound, recipe: Recipe) -> dict[str, object]:
    return {
        "found": False,
        "proven": refusal.proven,
        "conditions": recipe.conditions(),
        "method": recipe.method,
        "reason": str(refusal),
    }


def _next_command(built: "Built", is_set: bool) -> str:
    """Return a lookup that plays from the table, and that works in the user's shell as it is."""
    from shutil import which

    program = "strategy.exe" if os.name == "nt" else "strategy"
    beside = which(os.path.join(os.path.dirname(sys.argv[0]), program))
    words = [beside if beside and not which("strategy") else "strategy", "lookup"]
    if not is_set:
        return join([*words, "--table", built.path, *("--shuffle", "1") * bool(built.table.mix)])
    folders = map(os.path.realpath, (shipped_folder(), data_folder()))
    found = os.path.dirname(os.path.realpath(built.path)) in folders
    return join([*words, "1234", "1A2B", *(() if found else ("--table", built.path))])
