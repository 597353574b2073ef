"""The report on a replayed tree, which `verify` and `import` print."""

import os

from strategy.certified import OBJECTIVES, shipped_path
from strategy.cli.colour import bar
from strategy.cli.console import note, print_json
from strategy.command_lines import rules_options
from strategy.formats.reading import Checked
from strategy.game.objectives import Figures, in_unit
from strategy.game.rules import named_game
from strategy.messages import counted
from strategy.tables import catalog
from strategy.tables.mix import Mix
from strategy.tables.stored import IMPORTED, StoredTable
from strategy.tables.verify import outline


def report(checked: Checked, as_json: bool, max_rounds: int | None = None) -> bool:
    """Print the verdict, beside the game's other tables, and return whether all is well."""
    for remark in checked.notes:
        note(f"note: {remark}")
    rivals = list(catalog.shelf(checked.rules, note=note).tables.values())
    table, verdict = checked.table, checked.verdict.beside(rivals, checked.table)
    figures, problems, mix = verdict.figures, verdict.problems, verdict.mix
    if as_json:
        print_json(verdict.as_json())
        return verdict.ok
    print(f"Rules: {checked.rules}")
    if table and figures.secrets == checked.rules.secrets:
        print(f"Tree:  {_origin(table, checked.format)}\n")
        print(*_histogram(figures), "", _summary(figures), sep="\n")
        if table.rules.weight_unit:
            total = in_unit(figures.weighted_total, table.rules.weight_unit)
            print(f"Weighted total {total:,}, weighted average {figures.weighted_average:.3f}")
        if mix:
            print(*_value(mix), sep="\n")
        elif not problems:
            print(*_comparisons(table, rivals), *_proof_hint(table), sep="\n")
    for problem in problems:
        print(f"FAILED: {problem}")
    if not problems:
        rounds = counted(max_rounds or (mix or figures).worst_case, "round")
        print(f"OK: every secret is found within {rounds}")
    return not problems


def _origin(table: StoredTable, format_name: str) -> str:
    if format_name != "table":
        return f"read as {format_name}"
    return f"{table.recipe.method}; recorded as {table.proof}"


def _histogram(figures: Figures) -> list[str]:
    most = max(figures.by_round)
    lines = ["Round  Secrets"]
    for rounds, found in enumerate(figures.by_round, 1):
        lines.append(f"{rounds:5}{found:9,}  {bar(found, most)}".rstrip())
    return lines


def _summary(figures: Figures) -> str:
    return (
        f"{counted(figures.secrets, 'secret')}, total {figures.total:,}, "
        f"average {figures.average:.3f}, worst case {figures.worst_case}"
    )


def _value(mix: Mix) -> list[str]:
    high = mix.bounds[1]
    return [
        f"{mix.outline}.",
        f"With --shuffle, no secret takes more than {float(high):.5f} rounds on average ({high}).",
    ]


def _comparisons(table: StoredTable, rivals: list[StoredTable]) -> list[str]:
    """Compare with the game's best table, and with one of a lower total if there is one."""
    if not rivals:
        return ["There is no table of this game to compare it with."]
    best, least = rivals[0], min(rivals, key=lambda rival: rival.claims.figures.weighted_total)
    if table == best and table.recipe.method != IMPORTED:
        lines = ["It is the best table at hand."]
    else:
        lines = [f"Its {_gap(table, best)} the best at hand, the {outline(best)}."]
    if least not in (best, table):
        lines.append(f"Its {_gap(table, least)} the least at hand, of the {outline(least)}.")
    return lines


def _proof_hint(table: StoredTable) -> list[str]:
    """Return how to check that no other tree does better, which a replay cannot show."""
    rules, recipe = table.rules, table.recipe
    objective = recipe.objective if recipe.objective in OBJECTIVES else OBJECTIVES[0]
    is_restricted = table.claims.optimal and recipe.conditions()  # No shipped proof covers that.
    if os.path.exists(shipped_path(rules, objective)) and not is_restricted:
        command = "strategy check" + f" {rules_options(rules)}" * (rules != named_game())
        command += f" --objective {objective}" * (objective != OBJECTIVES[0])
        return [f"For the proven bounds on any tree of this game: {command}"]
    if table.claims.optimal and recipe.objective in OBJECTIVES and not rules.weights:
        return [
            "To prove its claim, build it with --certificate FILE, and run: strategy check FILE"
        ]
    return []


def _gap(table: StoredTable, rival: StoredTable) -> str:
    total = rival.claims.figures.weighted_total
    gap = table.claims.figures.weighted_total - total
    noun = "weighted total" if table.rules.weight_unit else "total"
    if gap == 0:
        return f"{noun} equals"
    size = f"{in_unit(abs(gap), table.rules.weight_unit):,} ({abs(gap) / total:.2%})"
    return f"{noun} is {size} {'above' if gap > 0 else 'below'}"
