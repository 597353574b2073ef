"""`strategy tables`: each game's tables side by side."""

from argparse import ArgumentParser, Namespace
from itertools import groupby

from strategy.cli import chosen, options
from strategy.cli.console import BAD_INPUT, DONE, note, print_json
from strategy.command_lines import build_command
from strategy.files import data_folder
from strategy.game.games import GAMES
from strategy.game.objectives import in_unit
from strategy.game.rules import Rules
from strategy.messages import counted
from strategy.tables import catalog
from strategy.tables.stored import StoredTable


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options]"
    parser.epilog = """examples:
  strategy tables
  strategy tables --game mastermind
  strategy tables --length 4 --symbols ABCDEFG --repeats --json

A star marks the table that other commands use unless --method or --objective picks another."""
    options.add_json_option(parser)
    options.add_rules_options(parser)


def run(args: Namespace) -> int:
    rules = chosen.named_rules(args)
    shelf = catalog.shelf(rules, note=note)
    ordered = sorted(shelf.tables.items(), key=lambda item: _game_order(item[1].rules))
    games = [dict(game) for _, game in groupby(ordered, lambda item: item[1].rules.shape)]
    if args.json:
        entries = [_entry(path, game) for game in games for path in game]
        listed = {"tables": entries, "damaged": [*shelf.damaged], "newer": [*shelf.newer]}
        error = {"error": "\n".join(shelf.damaged.values())} if shelf.damaged else {}
        print_json(listed | error)
    elif games:
        print(*map(_comparison, games), sep="\n\n")
        print(f"\n* the default. Tables that you build go to {data_folder()}")
    if not games:
        command = "build-tables --game NAME"
        if rules:
            rules.check_limits()
            command = build_command(rules, word_files=chosen.word_files(args))
        note(f"there is no table{f' for {rules}' if rules else ''}; build one: {command}")
    return BAD_INPUT if shelf.damaged else DONE


def _game_order(rules: Rules) -> tuple[object, ...]:
    """Return a key that sorts the named games first, as they are listed, and the rest by shape."""
    named = [game.shape for game in GAMES.values()]
    return named.index(rules.shape) if rules.shape in named else len(named), rules.shape


def _entry(path: str, game: dict[str, StoredTable]) -> dict[str, object]:
    table = game[path]
    return {
        "game": table.rules.name,
        "rules": str(table.rules),
        "method": table.recipe.method,
        "objective": table.recipe.searched_for,
        **table.claims.figures.as_json(table.rules.weight_unit),
        **table.results,
        "optimal": table.claims.optimal,
        "proof": table.proof,
        "default": path == next(iter(game)) and not table.is_special,
        "path": path,
    }


def _comparison(game: dict[str, StoredTable]) -> str:
    """Return a row for each table of one game, with its proof under it."""
    tables = list(game.values())
    rounds = max(table.claims.figures.worst_case for table in tables)
    is_weighted = all(table.rules.weight_unit for table in tables)
    header = ["method", *["weighted total", "by weight"] * is_weighted, "total", "average"]
    header += ["worst", "round 1", *map(str, range(2, rounds + 1))]
    rows = [header, *(_row(path, table, rounds, is_weighted) for path, table in game.items())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]
    rules = tables[0].rules
    lines = [f"{rules}: {counted(rules.secrets, 'secret')}", f"  {aligned[0]}"]
    for at, table in enumerate(tables):
        lines += [
            f"{' ' if at or table.is_special else '*'} {aligned[at + 1]}",
            f"      {table.proof}",
        ]
    return "\n".join(lines)


def _row(path: str, table: StoredTable, rounds: int, is_weighted: bool) -> list[str]:
    name, figures = table.recipe.label, table.claims.figures
    weighted = in_unit(figures.weighted_total, table.rules.weight_unit)
    return [
        name if catalog.is_shipped(path) else f"{name} (yours)",
        *[f"{weighted:,}", f"{figures.weighted_average:.3f}"] * is_weighted,
        f"{figures.total:,}",
        f"{figures.average:.3f}",
        str(figures.worst_case),
        *(f"{found:,}" for found in figures.by_round),
        *[""] * (rounds - figures.worst_case),
    ]
