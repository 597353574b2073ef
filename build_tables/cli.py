"""The `build-tables` command."""

import gc
import json
import os
import signal
import sys
import time
from argparse import Namespace
from typing import TYPE_CHECKING, NamedTuple

from build_tables import arguments
from build_tables.settings import Settings
from strategy.cli import targets
from strategy.cli.exits import DONE, guarded, note
from strategy.errors import NoStrategyFound, TableError
from strategy.files import attempting, data_folder, is_special, shipped_folder
from strategy.game.objectives import Figures
from strategy.game.rules import Rules
from strategy.tables import catalog
from strategy.tables.claims import Recipe
from strategy.tables.stored import StoredTable

if TYPE_CHECKING:  # `--help` and bad options need no solver.
    from build_tables.builder import Build


class Built(NamedTuple):
    table: StoredTable
    kept: bool
    path: str
    seconds: float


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


def _run(argv: list[str]) -> int:
    try:
        args = arguments.parser().read(argv)
    except SystemExit:  # It has printed the help.
        return DONE
    targets.reserve_standard_output(args.output, args.certificate)
    single = arguments.single_table(args)
    wanted = [single] if single else _shipped_set(args.records)
    checked = [_checked_build(rules, recipe, args) for rules, recipe in wanted]
    built = []
    for build in checked:
        try:
            built.append(_timed(build))
        except NoStrategyFound as refusal:
            if args.json:
                print(json.dumps(_refusal_as_json(refusal, build.recipe)))
            raise
        if not args.json:
            print(_summary(built[-1]), flush=True)
    if args.json:
        reports = [_as_json(each) for each in built]
        print(json.dumps(reports[0] if single else {"tables": reports}))
    elif not is_special(built[0].path):
        print(f"\nNext: {_next_command(built[0], single is None)}")
    return DONE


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


def _timed(build: "Build") -> Built:
    assert build.target is not None
    start = time.monotonic()
    try:
        table, kept, _ = build.run()
    except KeyboardInterrupt:
        again = "the same command again" + " without --fresh" * build.settings.fresh
        raise KeyboardInterrupt(f"to resume, run {again}") from None
    return Built(table, kept, build.target.path, time.monotonic() - start)


def _folder(args: Namespace) -> str:
    folder: str = args.out or data_folder()
    with attempting("make the folder", folder, TableError):
        os.makedirs(folder, exist_ok=True)
    return folder


def _summary(built: Built) -> str:
    table, figures = built.table, built.table.claims.figures
    method = table.recipe.method + (f" of width {table.recipe.width}" if table.recipe.width else "")
    return (
        f"{built.path}  ({built.seconds:.1f} s{'; its tree stays' * built.kept})\n"
        f"  {table.rules}, {method}\n"
        f"  {figures.secrets:,} secrets, total {figures.total:,}, average {figures.average:.4f}, "
        f"worst case {figures.worst_case} ({figures.by_round[-1]:,} in that round)\n"
        f"{_results(table)}  {table.proof}"
    )


def _results(table: StoredTable) -> str:
    """Return a line on what the objective counts, if the figures do not say that."""
    recipe, results = table.recipe, table.recipe.pursued.results(table.claims.figures)
    if "wins" in results:
        return f"  {results['wins']:,} found by round {recipe.within}\n"
    if "win_rate" in results:
        opponent = Figures(recipe.opponent)
        return f"  win rate {results['win_rate']:.6f} against a table of total {opponent.total:,}\n"
    return ""


def _as_json(built: Built) -> dict[str, object]:
    table = built.table
    return {
        "found": True,
        **table.claims.figures.as_json(),
        **table.recipe.pursued.results(table.claims.figures),
        "optimal": table.claims.optimal,
        "conditions": table.recipe.conditions(),
        "lower_bound": table.claims.lower_bound,
        "proof": table.proof,
        "method": table.recipe.method,
        "objective": table.recipe.objective if table.recipe.searches else None,
        "width": table.recipe.width,
        "path": built.path,
        "kept": built.kept,
        "seconds": round(built.seconds, 3),
    }


def _refusal_as_json(refusal: NoStrategyFound, recipe: Recipe) -> dict[str, object]:
    return {
        "found": False,
        "proven": refusal.proven,
        "conditions": recipe.conditions(),
        "method": recipe.method,
        "reason": str(refusal),
    }


def _next_command(built: Built, is_set: bool) -> str:
    """Return a lookup that plays from the table, and that works in the user's shell as it is."""
    from shutil import which

    from strategy.shell import join

    program = "strategy.exe" if os.name == "nt" else "strategy"
    beside = which(os.path.join(os.path.dirname(sys.argv[0]), program))
    words = [beside if beside and not which("strategy") else "strategy", "lookup"]
    if not is_set:
        return join([*words, "--table", built.path])
    folders = map(os.path.realpath, (shipped_folder(), data_folder()))
    found = os.path.dirname(os.path.realpath(built.path)) in folders
    return join([*words, "1234", "1A2B", *(() if found else ("--table", built.path))])
