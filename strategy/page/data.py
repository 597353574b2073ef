"""All that the page is told of its game. `scripts/types.d.ts` describes it."""

import zlib
from base64 import b64encode
from itertools import count
from math import inf
from typing import Any

from strategy.advice.adviser import Adviser, pairs_to_match, searched
from strategy.game.objectives import Objective
from strategy.game.rules import Rules
from strategy.page.pegs import pegs, symbol_noun
from strategy.solver.backend.loader import web_module
from strategy.solver.goals import UNLIMITED, tolls_of
from strategy.tables.catalog import game_key
from strategy.tables.stored import StoredTable
from strategy.tables.tree import Subtree, Tree


def page_data(adviser: Adviser) -> dict[str, Any]:
    return {
        "rules": _rules(adviser.rules),
        "tables": [_table(table, adviser) for table in adviser.tables],
        "opening": _opening(adviser),
        "consistent": adviser.consistent,
        "roundLimit": adviser.round_limit,
        "seconds": adviser.seconds,
        "key": game_key(adviser.rules),
        "module": _text(zlib.compress(module := web_module(), 9)),
        "moduleBytes": len(module),
    }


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
        "noun": symbol_noun(rules),
        "pegs": pegs(rules),
        "named": bool(rules.colours),
    }


def _table(table: StoredTable, adviser: Adviser) -> dict[str, Any]:
    tree, first = table.tree, table.stakes(0)
    total_from = next(played for played in count() if table.stakes(played).objective.is_total)
    objectives = [table.stakes(played).objective for played in range(total_from + 1)]
    pairs = [pairs_to_match(table, played) for played in range(max(tree.rounds))]
    return {
        "guesses": tree.guesses,
        "rounds": _text(tree.rounds),
        "scores": _text(tree.scores),
        "wins": _text(tree.wins),
        "weights": tree.weights or None,
        "proven": _text(bytes(map(table.is_proven, _nodes(tree)))),
        "method": table.recipe.method,
        "objective": table.recipe.objective,
        "isFollowed": table in adviser.followed,
        "leads": table is adviser.table,
        "objectives": [_objective(objective, table.rules) for objective in objectives],
        "limit": first.rounds,
        "consistent": first.consistent,
        "pairsToMatch": [None if most == inf else most for most in pairs],
    }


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
