"""The lists of the named word games. Each takes a moment, so it is made only when asked for."""

import os
from itertools import compress

from strategy.files import attempting, shipped_folder

Words = tuple[str, ...]


def primes() -> Words:
    """Return the primes of five digits, found by Eratosthenes' sieve."""
    is_prime = bytearray([1]) * 100_000
    for factor in range(2, 317):
        if is_prime[factor]:
            is_prime[factor * factor :: factor] = bytes(len(is_prime[factor * factor :: factor]))
    return tuple(map(str, compress(range(10_000, 100_000), is_prime[10_000:])))


def wordle_lists() -> tuple[Words, tuple[int, ...], Words]:
    """Return the secrets, their weights and the further guesses, as `make words` wrote them."""
    path = os.path.join(shipped_folder(), "wordle.txt")
    with attempting("read", path), open(path, encoding="utf-8") as file:
        weighted, guesses = (tuple(part.split()) for part in file.read().split("\n\n"))
    return weighted[::2], tuple(map(int, weighted[1::2])), guesses
