"""Plans: trees as the kernels write them, with a row of five 32-bit integers for each node.

A row is a guess, its round, the number of the score that leads to it, whether it wins, and the
weight that it wins. Each node is followed by its descendants, so plans are joined by putting
them end to end.
"""

import struct
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress, pairwise, starmap

from strategy.errors import LimitError
from strategy.game.codes import Codebook
from strategy.game.objectives import Figures
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import INFINITE, PLAN_WORDS
from strategy.tables.tree import MAX_ROUNDS, Tree

Moves = tuple[tuple[int, int], ...]  # a history, as (guess, score) pairs of numbers
_ROW = struct.Struct(f"{PLAN_WORDS}i")


def _columns(plan: bytes) -> list[memoryview]:
    words = memoryview(plan).cast("i")
    return [words[column::PLAN_WORDS] for column in range(PLAN_WORDS)]


def plan_guess(plan: bytes) -> int:
    """Return the first guess."""
    return int(_ROW.unpack_from(plan)[0])


def plan_nodes(plan: bytes) -> int:
    return len(plan) // _ROW.size


def plan_secrets(plan: bytes) -> int:
    return sum(_columns(plan)[3])


def plan_weight(plan: bytes) -> int:
    return sum(_columns(plan)[4])


@lru_cache(maxsize=16)
def plan_figures(plan: bytes) -> Figures:
    """Return the secrets and the weight found in each round. The plan's first guess is round 1."""
    _, rounds, _, wins, weights = _columns(plan)
    weighted = found = Counter(compress(rounds, wins))
    if weights != wins:
        weighted = Counter()
        for each, weight in zip(rounds, weights, strict=True):
            weighted[each] += weight
    played = range(rounds[0], max(found) + 1)
    return Figures(tuple(found[each] for each in played), tuple(weighted[each] for each in played))


def plan_cost(plan: bytes, goal: Goal) -> int:
    """Return what a plan adds to the cost of the whole tree. An empty one costs infinitely much."""
    return goal.cost(plan_figures(plan), _columns(plan)[1][0] - 1) if plan else INFINITE


def plan_tree(plan: bytes, book: Codebook) -> Tree:
    """Return the same tree as a table holds it."""
    guesses, rounds, scores, wins, weights = (column.tolist() for column in _columns(plan))
    if max(rounds) > MAX_ROUNDS:
        raise LimitError(f"the tree takes more than the limit of {MAX_ROUNDS} rounds")
    scorer = book.rules.scorer
    tree = Tree(book.joined(guesses), bytes(rounds), scorer.packed(scores), bytes(wins), scorer)
    return tree._replace(weights=tuple(weights)) if book.weights else tree


def reweighted(plan: bytes, book: Codebook) -> bytes:
    """Return the same tree in a game that differs only in its weights."""
    words, weights = array("i", plan), book.weights
    guesses, _, _, wins, _ = _columns(plan)
    won = [
        weights[guess] * win if weights else win for guess, win in zip(guesses, wins, strict=True)
    ]
    words[PLAN_WORDS - 1 :: PLAN_WORDS] = array("i", won)
    return words.tobytes()


def joined(moves: Moves, guess: int, wins: bool, weight: int, parts: Iterable[bytes]) -> bytes:
    """Return the plan that plays a guess after some moves, and then the plans of its parts."""
    score = moves[-1][1] if moves else 0
    return b"".join([_ROW.pack(guess, len(moves) + 1, score, wins, weight), *parts])


def branches(plan: bytes, moves: Moves) -> dict[Moves, bytes]:
    """Return the subplan for each score of the first guess, by history. `moves` led to the plan."""
    guesses, rounds, scores, *_ = _columns(plan)
    starts = [*compress(range(len(rounds)), map((rounds[0] + 1).__eq__, rounds)), len(rounds)]
    return {
        (*moves, (guesses[0], scores[start])): plan[start * _ROW.size : end * _ROW.size]
        for start, end in pairwise(starts)
    }


def subplan(plan: bytes, moves: Moves) -> bytes | None:
    """Return the part of a whole plan that the moves lead to, or None if it plays otherwise."""
    for played, (guess, _) in enumerate(moves):
        if plan_guess(plan) != guess:
            return None
        plan = branches(plan, moves[:played])[moves[: played + 1]]
    return plan


def grafted(whole: bytes, pieces: Mapping[Moves, bytes]) -> bytes:
    """Return a whole plan with these subplans in place of its own."""
    above = {moves[:played] for moves in pieces for played in range(len(moves))}

    def graft(moves: Moves, plan: bytes) -> bytes:
        if moves not in above:
            return pieces.get(moves, plan)
        return b"".join([plan[: _ROW.size], *starmap(graft, branches(plan, moves).items())])

    return graft((), whole)
