"""Trees in numbers, as the kernels write them: a row of four 32-bit integers a node.

A row is a guess, its round, the number of the score that leads to it, and whether it wins. Each
node is followed by its descendants, so plans are joined by putting them end to end.
"""

import struct
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import compress, pairwise, starmap

from strategy.errors import LimitError
from strategy.game.codes import Codebook
from strategy.game.objectives import Figures
from strategy.solver.kernels.constants import PLAN_WORDS
from strategy.tables.tree import MAX_ROUNDS, Tree

Moves = tuple[tuple[int, int], ...]  # a history, as (guess, score) pairs of numbers
_ROW = struct.Struct(f"{PLAN_WORDS}i")


def plan_columns(plan: bytes) -> list[memoryview]:
    words = memoryview(plan).cast("i")
    return [words[column::PLAN_WORDS] for column in range(PLAN_WORDS)]


def plan_guess(plan: bytes) -> int:
    """Return the first guess."""
    return int(_ROW.unpack_from(plan)[0])


def plan_nodes(plan: bytes) -> int:
    return len(plan) // _ROW.size


def plan_secrets(plan: bytes) -> int:
    return sum(plan_columns(plan)[-1])


@lru_cache(maxsize=16)
def plan_figures(plan: bytes) -> Figures:
    """Return the secrets found in each round, from the plan's own first."""
    _, rounds, _, wins = plan_columns(plan)
    found = Counter(compress(rounds, wins))
    return Figures(tuple(found[each] for each in range(rounds[0], max(found) + 1)))


def plan_tree(plan: bytes, book: Codebook) -> Tree:
    """Return the same tree as a table holds it."""
    guesses, rounds, scores, wins = (column.tolist() for column in plan_columns(plan))
    if max(rounds) > MAX_ROUNDS:
        raise LimitError(f"the tree takes more than the limit of {MAX_ROUNDS} rounds")
    scorer = book.rules.scorer
    return Tree(book.joined(guesses), bytes(rounds), scorer.packed(scores), bytes(wins), scorer)


def joined(moves: Moves, guess: int, wins: bool, parts: list[bytes]) -> bytes:
    """Return the plan that plays a guess after some moves, and then the plans of its parts."""
    return b"".join([_ROW.pack(guess, len(moves) + 1, moves[-1][1] if moves else 0, wins), *parts])


def branches(plan: bytes, moves: Moves) -> dict[Moves, bytes]:
    """Return the plans that follow the first guess of the plan after some moves, by their moves."""
    guesses, rounds, scores, _ = plan_columns(plan)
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


def highest(
    plan: bytes, wanted: Callable[[Moves, bytes], bool], moves: Moves = ()
) -> Iterator[tuple[Moves, bytes]]:
    """Yield the wanted subplans that lie in no other wanted one, but never the whole."""
    for longer, branch in branches(plan, moves).items():
        if wanted(longer, branch):
            yield longer, branch
        else:
            yield from highest(branch, wanted, longer)


def grafted(whole: bytes, pieces: Mapping[Moves, bytes]) -> bytes:
    """Return a whole plan with these subplans in place of its own."""
    above = {moves[:played] for moves in pieces for played in range(len(moves))}

    def graft(moves: Moves, plan: bytes) -> bytes:
        if moves not in above:
            return pieces.get(moves, plan)
        return b"".join([plan[: _ROW.size], *starmap(graft, branches(plan, moves).items())])

    return graft((), whole)
