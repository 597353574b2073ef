"""Advice for the code-maker: which secret to hide, and which score makes a game last longest."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from time import monotonic

from strategy.advice.adviser import Adviser, some_candidates
from strategy.advice.lots import Lots
from strategy.advice.request import Request
from strategy.command_lines import build_command
from strategy.errors import InputError, whole_number
from strategy.game.candidates import candidates_after, part_sizes
from strategy.game.classes import secret_classes
from strategy.game.objectives import Equilibrium, Objective, Stakes
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History
from strategy.solver.questions import Solver
from strategy.tables import catalog
from strategy.tables.mix import class_averages
from strategy.tables.stored import StoredTable

MAX_DRAWS = 10_000_000
Chances = Sequence[int]  # the weight of each secret, in order; none if all are equal


def secrets(request: Request, count: int, seed: int | None, against: bool) -> list[str]:
    """Return secrets, each drawn anew: from the maker's mix, or `against` the request's table."""
    if whole_number("the count", count, 1) > MAX_DRAWS:
        raise InputError(f"the count must be at most {MAX_DRAWS:,}, not {count:,}")
    rules, lots = request.rules, Lots(seed)
    rules.check_playable()
    if chances := _longest_for(request.rival(), rules) if against else _makers_mix(request):
        return list(map(rules.code_at, lots.by_weight(range(rules.secrets), chances, count)))
    return [rules.code_at(lots.below(rules.secrets)) for _ in range(count)]


def _makers_mix(request: Request) -> Chances:
    """Return the given mix, or the best at hand. Without one, return the rules' own weights."""
    rules, note = request.rules, request.note
    tables = [request.table()] if request.given else catalog.shelf(rules, note=note).tables.values()
    mixes = [(len(table.recipe.conditions()), table.mix) for table in tables if table.mix]
    if mixes:
        return min(mixes, key=lambda each: (each[0], -each[1].bounds[0]))[1].weights
    if request.given:
        raise InputError(
            "that table holds no code-maker's mix, as one of --objective equilibrium does; "
            "--against draws the secrets that take it longest"
        )
    if rules.is_listed and not (rules.weights or _are_all_alike(rules)):
        command = build_command(rules, None, Equilibrium.name, request.word_files)
        note(f"Secrets are drawn evenly, as this game has no mix yet; build one with: {command}")
    return rules.weights


def _are_all_alike(rules: Rules) -> bool:
    """Return whether each secret is a renaming of any other, so that the even mix is the best."""
    may_repeat = rules.repeats and rules.length > 1
    return rules.secrets == 1 or not (may_repeat or rules.never_renamed[0])


def _longest_for(table: StoredTable, rules: Rules) -> Chances:
    """Return those of the rules' secrets that take a table longest; on average, if it is a mix."""
    rounds: Mapping[str, Fraction | int] = table.tree.rounds_by_secret()
    if table.mix:
        averages = class_averages(table.rules, table.mix.trees, table.mix.shares)
        by_secret = map(averages.__getitem__, secret_classes(table.rules))
        rounds = dict(zip(table.rules.codes(), by_secret, strict=True))
    taken = [rounds.get(secret, 0) for secret in rules.codes()]
    most = max(taken)
    return [each == most for each in taken]


class _AnyTree(Objective):
    """No round has a price, so a search asks only whether some tree keeps to its rounds."""

    is_total = False

    def prices(self, weight: int, rounds: int) -> list[int]:
        return [0]


def longest_score(adviser: Adviser, history: History, guess: str) -> AnyScore:
    """Return the score after which the best play has the longest worst case.

    The largest part wins a tie, and holds unless the time allows a proof that another is longer.
    """
    rules, solver, deadline = adviser.rules, Solver(adviser.notify), monotonic() + adviser.seconds
    rules.check_limits()
    sizes = part_sizes(guess, some_candidates(adviser, history), rules)
    scores = sorted(sizes, key=lambda score: (score == rules.scorer.win, -sizes[score]))
    longest, rounds = scores[0], 1
    for score in scores:
        part = candidates_after(rules, [*history, (guess, score)])
        while len(part) > rounds:
            stakes = Stakes(_AnyTree(), rounds, adviser.consistent)
            [play], is_proven = solver.ranked(part, stakes, max(0, deadline - monotonic()))
            if play.figures.worst_case <= rounds:
                break
            if not is_proven:
                return longest
            longest, rounds = score, rounds + 1
    return longest
