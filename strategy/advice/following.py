"""Advice by a fixed rule, such as Knuth's: from the rule's own table, and else worked out."""

from array import array
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from strategy.advice.choices import Answer
from strategy.errors import InputError, whole_number
from strategy.game.objectives import Figures, Play, Stakes
from strategy.game.rules import Rules
from strategy.messages import Note, exact
from strategy.tables import catalog
from strategy.tables.catalog import Sources
from strategy.tables.stored import RANDOM, Rule, StoredTable

if TYPE_CHECKING:  # A lookup on the rule's table does without them.
    from strategy.game.codes import Codes
    from strategy.game.sampling.sample import Sample
    from strategy.solver.questions import Solver


def checked_rule(method: str | None, seed: int | None, objective: str | None) -> Rule:
    """Return the rule of one of RULES. A random one gets a seed, if none is given."""
    if seed is not None and method != RANDOM:
        raise InputError(f"--seed goes with --method {RANDOM}: no other method plays at random")
    if objective:
        raise InputError(f"the method {method} pursues no objective; only exact and beam do")
    seed = None if seed is None else whole_number("a seed", seed)
    return Rule(str(method), Random(seed).getrandbits(32) if method == RANDOM else None)


def sources_of(
    rule: Rule, rules: Rules, given: StoredTable | None, consistent: bool, note: Note
) -> Sources:
    """Return the rule, with a table that it built: the given one, or else one at hand."""
    at_hand = () if given else catalog.shelf(rules, note=note).tables.values()
    tables = [given] if given else [each for each in at_hand if _never_strays(each, consistent)]
    own = next((table for table in tables if table.recipe.method == rule.method), None)
    return (Sources.of(own) if own else Sources())._replace(rule=rule)


def _never_strays(table: StoredTable, consistent: bool) -> bool:
    """Return whether every guess of a table is the choice of its method."""
    is_whole = table.recipe.first_guess is None and not table.claims.cut_short
    return is_whole and table.recipe.consistent == bool(consistent)


def answer_by(
    rule: Rule,
    solver: "Solver",
    candidates: "Codes",
    stakes: Stakes,
    seconds: float,
    top: int,
    known: Sequence[Play],
) -> tuple[Answer, bool]:
    """Return the rule's play, and whether the answer is final. The `top` get the time left."""
    if known:
        answer = Answer(known[0], "table")
    else:
        ranking = "first-consistent" if rule.method == RANDOM else rule.method
        ordered = candidates if rule.seed is None else _shuffled(candidates, rule.seed)
        play, cut_short = solver.greedy(ordered, ranking, stakes.consistent, seconds)
        answer, seconds = Answer(play, "rule", cut_short=cut_short), max(0, solver.seconds_left)
    if not top:
        return answer, not answer.cut_short
    plays, is_ranked = solver.ranked(candidates, stakes, seconds, top, [answer.play])
    return answer._replace(ranking=plays, is_ranked=is_ranked), is_ranked and not answer.cut_short


def play_by(rule: Rule, sample: "Sample") -> Play:
    """Return the rule's guess in a game that is not listed, or raise LimitError."""
    if rule.method == RANDOM:
        guess = sample.drawn(Random(f"{rule.seed} {len(sample.history)}"))
    else:
        if rule.method != "first-consistent":  # The others rate every guess.
            sample.rules.check_limits()
        guess = sample.lowest()
    return Play(guess, Figures((1,)), exact(sample.count) == 1)


def _shuffled(candidates: "Codes", seed: int) -> "Codes":
    """Return the candidates in the order that the seed gives all codes.

    The first is then a fair draw in every position, and one seed is one whole tree.
    """
    import numpy

    from strategy.game.codes import Codes

    order = numpy.random.RandomState(seed).permutation(candidates.book.rules.guesses)
    kept = order[numpy.isin(order, candidates.numbers)].astype(numpy.intc)
    return Codes(candidates.book, array("i", kept.tobytes()), candidates.demands)
