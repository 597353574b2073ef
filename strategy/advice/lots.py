"""Draws that depend on a seed alone: unlike those of `random`, on no version of Python."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import accumulate, count, islice
from os import urandom
from typing import TypeVar

from strategy.errors import InputError, whole_number

T = TypeVar("T")
_MOST_BITS = 4096  # of a seed; Python refuses to print much longer numbers


class Lots:
    """Draw n comes from the SHA-256 of the text "seed n". With no seed, none can be foreseen."""

    def __init__(self, seed: int | None) -> None:
        seed = int.from_bytes(urandom(16)) if seed is None else whole_number("a seed", seed)
        if seed.bit_length() > _MOST_BITS:
            raise InputError(f"a seed must have at most {_MOST_BITS:,} bits")
        self.seed, self._draws = seed, count()

    def below(self, limit: int) -> int:
        """Draw a number from 0, from so many spare bits that none is noticeably likelier."""
        texts = (f"{self.seed} {n}" for n in islice(self._draws, limit.bit_length() // 192 + 1))
        return int.from_bytes(b"".join(sha256(text.encode()).digest() for text in texts)) % limit

    def by_weight(self, items: Sequence[T], weights: Iterable[int], times: int = 1) -> list[T]:
        """Draw so many items, each from all of them."""
        ends = list(accumulate(weights))
        return [items[bisect_right(ends, self.below(ends[-1]))] for _ in range(times)]

    def order(self, items: Sequence[T], kept: int) -> list[T]:
        """Draw evenly one of the orders in which the first so many items stay where they are."""
        rest = list(items[kept:])
        return [*items[:kept], *(rest.pop(self.below(len(rest))) for _ in items[kept:])]
