"""All that the page is told of its games. `scripts/types.d.ts` describes it."""

import zlib
from base64 import b64encode
from hashlib import sha256
from itertools import count
from math import inf
from typing import Any

from strategy.advice.adviser import Adviser, searched
from strategy.advice.shuffling import best_mixed_table
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import Objective
from strategy.game.rules import MAX_SECRETS, MAX_SYMBOLS, Rules
from strategy.solver.backend.loader import web_module
from strategy.solver.goals import UNLIMITED, tolls_of
from strategy.tables import catalog
from strategy.tables.catalog import Sources
from strategy.tables.stored import StoredTable
from strategy.tables.tree import Subtree, Tree


def shared_data(seconds: float) -> dict[str, Any]:
    """Return what holds for all games."""
    places = {name: feedback.max_length for name, feedback in FEEDBACKS.items()}
    return {
        "seconds": seconds,
        "limits": {"places": places, "symbols": MAX_SYMBOLS, "codes": MAX_SECRETS},
        "module": _text(zlib.compress(web_module(), 9)),
    }


def game_data(adviser: Adviser, has_leaves: bool) -> dict[str, Any]:
    """Return one game. Without their leaves, which the page can work out, trees take a fifth."""
    return {
        "rules": _rules(adviser.rules),
        "tables": [_table(table, adviser, has_leaves) for table in adviser.tables],
        "mix": _mix(adviser),
        "opening": _opening(adviser),
        "consistent": adviser.consistent,
        "roundLimit": adviser.round_limit,
        "key": catalog.game_key(adviser.rules),
    }


def shape_of(rules: Rules) -> str:
    """Return what rules share if they differ only in the names of their symbols."""
    flags = rules.repeats, rules.leading_zero, rules.guess_repeats, rules.guess_leading_zero
    facts = rules.length, len(rules.symbols), rules.feedback, *map(int, (*flags, rules.hard_mode))
    text = " ".join(map(str, (*facts, *rules.words, *rules.guess_words, *rules.weights)))
    return sha256(text.encode()).hexdigest()[:16]


def _text(content: bytes) -> str:
    return b64encode(content).decode()


def _rules(rules: Rules) -> dict[str, Any]:
    return {
        "name": rules.name,
        "length": rules.length,
        "symbols": list(rules.symbols),
        "feedback": rules.feedback,
        "repeats": rules.repeats,
        "leadingZero": rules.leading_zero,
        "guessRepeats": rules.guess_repeats,
        "guessLeadingZero": rules.guess_leading_zero,
        "hardMode": rules.hard_mode,
        "words": rules.words or None,
        "guessWords": rules.guess_words,
        "weights": rules.weights or None,
        "weightUnit": rules.weight_unit,
        "colours": rules.colours,
    }


def _table(table: StoredTable, adviser: Adviser, has_leaves: bool) -> dict[str, Any]:
    tree, first = table.tree, table.stakes(0)
    total_from = next(played for played in count() if table.stakes(played).objective.is_total)
    objectives = [table.stakes(played).objective for played in range(total_from + 1)]
    pairs = [adviser.pairs_to_match(table, played) for played in range(max(tree.rounds))]
    root, *others = _nodes(tree)
    nodes = [root, *(node for node in others if has_leaves or node.end > node.at + 1)]
    width = tree.scorer.number_bytes
    return {
        "guesses": "".join(node.guess for node in nodes),
        "rounds": _text(bytes(node.round for node in nodes)),
        "scores": _text(b"".join(tree.scores[at * width : (at + 1) * width] for _, at, _ in nodes)),
        "proven": _text(bytes(map(table.is_proven, nodes))),
        "wins": _text(tree.wins) if has_leaves else None,
        "weights": (has_leaves and tree.weights) or None,
        "method": table.recipe.method,
        "objective": table.recipe.objective,
        "isShortest": table.claims.least_worst_case,
        "lowerBound": _lower_bound(table),
        "isFollowed": table in adviser.followed,
        "leads": table is adviser.table,
        "objectives": [_objective(objective, table.rules) for objective in objectives],
        "limit": first.rounds,
        "consistent": first.consistent,
        "pairsToMatch": [None if most == inf else most for most in pairs],
    }


def _lower_bound(table: StoredTable) -> dict[str, Any] | None:
    """Return it as a total; with weights, whose unit a player does not know, as an average."""
    bound, objective, rules = table.claims.lower_bound, table.recipe.pursued, table.rules
    if not bound:
        return None
    if objective.figure_name != "total":
        spelt = objective.spelt(bound, rules.total_weight, rules.weight_unit)
        return {"kind": "other", "bound": spelt}
    if rules.weights:
        return {"kind": "average", "bound": 1000 * bound // rules.total_weight / 1000}
    return {"kind": "total", "bound": bound}


def _mix(adviser: Adviser) -> dict[str, Any] | None:
    """Return both sides of an equilibrium: the game's best, unless another table was chosen."""
    usual = catalog.shelf(adviser.rules, every=adviser.consistent).for_advice(adviser.consistent)
    table = best_mixed_table(adviser) if adviser.table == usual.leading else adviser.table
    if not (table and table.mix):
        return None
    drawn = map(table.playing, table.mix.trees)
    tables = [_table(each, Adviser(each.rules, Sources.of(each)), False) for each in drawn]
    return {"tables": tables, "shares": table.mix.shares, "weights": table.mix.weights}


def _nodes(tree: Tree) -> list[Subtree]:
    """Return every node, in tree order. Each ends where the next of no later round begins."""
    nodes, end_by_round = [], [len(tree.rounds)] * (max(tree.rounds) + 1)
    for at, number in reversed(list(enumerate(tree.rounds))):
        nodes.append(Subtree(tree, at, min(end_by_round[: number + 1])))
        end_by_round[number] = at
    return nodes[::-1]


def _objective(objective: Objective, rules: Rules) -> dict[str, Any]:
    if objective.within:
        return {"within": objective.within}
    return {"tolls": tolls_of(objective, rules.secrets, rules.total_weight, UNLIMITED)}


def _opening(adviser: Adviser) -> dict[str, Any] | None:
    """Return the first advice if it takes a search, which would take a phone the longest."""
    if adviser.ready_play([], stakes := adviser.stakes(0)):
        return None
    guess, figures, optimal = searched(adviser, [], stakes, 0, None).play
    return {
        "guess": guess,
        "byRound": figures.by_round,
        "weights": figures.weights,
        "optimal": optimal,
    }
