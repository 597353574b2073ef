"""The rules that rest on no claim: counting, tiny sets and symmetry.

A bound is a whole number, or infinite if no tree fits. With no limit, the rounds are infinite.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from strategy.proofs.numbered import Array, NumberedGame


class CountedBounds(NamedTuple):
    """The lower bounds that follow from the sizes of parts."""

    guesses: Array  # all that may be played on the set
    totals: Array  # of the set, if that guess comes first
    floors: Array  # of any part, by its size, with one round less


def count_bounds(
    game: NumberedGame, candidates: Array, rounds: float, consistent: bool
) -> CountedBounds:
    """Bound a set that has at least one round left.

    No guess splits a subset into more parts than the set. So if a tree finds at most `capacity`
    of the candidates in k rounds, it finds at most `wins + branches * capacity` in k + 1. Each
    secret of a part beyond that number is still unfound then, and pays for one more round.
    """
    size, guesses = len(candidates), candidates if consistent else game.guesses
    narrow = np.min_scalar_type(size)  # No sum of this type counts more than the candidates.
    sizes = np.zeros((len(game.losing_scores), len(guesses)), narrow)  # by score, then by guess
    for secret in candidates.tolist():
        row = game.scores[secret, guesses] if consistent else game.scores[secret]
        sizes += (row == game.losing_scores[:, None]).view(np.uint8)
    wins = size - sizes.sum(axis=0, dtype=narrow).astype(int)  # Every other score loses.
    branches = (sizes > 0).sum(axis=0, dtype=narrow).astype(int)

    totals, floors = np.full(len(guesses), float(size)), np.zeros(size + 1)
    played = capacity = 0
    while capacity < size:
        unfound = (sizes.clip(capacity, size) - capacity).sum(axis=0, dtype=narrow)
        if played == rounds - 1:
            totals[unfound > 0] = floors[capacity + 1 :] = inf
            break
        totals += unfound
        floors[capacity:] += np.arange(size + 1 - capacity)
        played, capacity = played + 1, int((wins + branches * capacity).max())
    return CountedBounds(guesses, totals, floors)


def plain_bound(game: NumberedGame, part: Array, floors: Array) -> float:
    """Return a part's floor, or twice its size if no candidate tells all the others apart.

    A total below that needs one secret found in the first round, and all others in the second.
    """
    size, floor = len(part), float(floors[len(part)])
    if size > 2 and floor < 2 * size:
        by_guess = game.scores[part, part[:, None]].tolist()
        if all(len(set(scores)) < size for scores in by_guess):
            return 2 * size
    return floor


def keeps(images: Array, candidates: Array) -> bool:
    """Return whether a renaming turns the set into itself. Then a guess costs as its image does."""
    return np.array_equal(np.sort(images[candidates]), candidates)


def is_lowest_alike(game: NumberedGame, renamings: list[Array]) -> Array:
    """Return for each guess whether no chain of the renamings turns it into a lower one."""
    lowest = game.guesses
    while any((lowest[images] < lowest).any() for images in renamings):
        for images in renamings:
            lowest = np.minimum(lowest, lowest[images])
    return np.asarray(lowest == game.guesses)
