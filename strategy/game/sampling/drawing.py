"""Finding codes that keep to some constraints: all of them, depth first, or a sample."""

from functools import partial
from itertools import pairwise
from math import isqrt, perm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from strategy.game.sampling.constraints import ANY, Constraints, Digits
from strategy.game.sampling.effort import Effort
from strategy.solver.backend import loader
from strategy.solver.backend.records import LANES
from strategy.solver.kernels import layout
from strategy.solver.kernels.constants import ODDS_BITS

Errors: TypeAlias = NDArray[np.int32]  # by how much the sums of each code miss their bounds
_LISTING_STEPS, _MOVES = 12_000_000, 3_000_000  # for each unit of work
# For each stage of annealing, how much less likely a code is for each unit of its error.
_COOLING = [*np.cumprod([1.0, *np.linspace(0.98, 0.62, 40)])]
_NEVER = 1 << 12  # more than any sum of weights


class Population(NamedTuple):
    """The codes that annealing ends with, of which those without error are candidates."""

    codes: Digits
    errors: Errors
    estimate: float  # of the number of candidates


class _Kernels:
    """Calls the kernels on some constraints."""

    def __init__(self, constraints: Constraints) -> None:
        spare = -constraints.bounds.shape[1] % LANES
        self.padded = padded = Constraints(*(_widened(each, spare) for each in constraints))
        self.width, self.library = padded.bounds.shape[1], loader.load()
        self.record = self.library.filled(layout.Constraints, *padded.shape, self.width, *padded)

    def call(self, name: str, *arguments: object) -> None:
        self.library.call(name, self.record, *arguments)

    def walk(self, codes: Digits, moves: int = 0, cooling: float = 1, seed: int = 0) -> Errors:
        """Let each code try so many moves, and return the errors that they end with."""
        odds = (_powers(cooling, LANES) * (1 << ODDS_BITS)).astype(np.int32)
        errors = np.zeros(len(codes), np.int32)
        scratch = np.zeros(2 * self.width + self.padded.shape[1], np.uint8)
        self.call("walk_codes", codes, len(codes), moves, odds, seed, errors, scratch)
        return errors


def _widened(values: NDArray[np.uint8], spare: int) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, spare)]))


def kept(constraints: Constraints, codes: Digits) -> Digits:
    """Return those of some legal codes that keep to the constraints."""
    return codes[np.flatnonzero(_Kernels(constraints).walk(codes) == 0)]


def listed(constraints: Constraints, room: int, effort: Effort) -> tuple[Digits, bool]:
    """Return fewer than `room` codes and True if those are all, and else some codes and False."""
    kernels, (length, symbols, copies) = _Kernels(constraints), constraints.shape
    codes, stock = np.zeros((room + 1, length), np.uint8), np.full(symbols, copies, np.uint8)
    sums = np.zeros((symbols + length + 1, kernels.width), np.uint8)
    arrays = *_reachable_bounds(kernels.padded), stock, codes
    steps = int(effort.work * _LISTING_STEPS)
    listing = kernels.library.filled(layout.Listing, *arrays, room, 0, steps, 0)

    if constraints.by_copy.any():
        search = partial(kernels.call, "list_by_copies", listing, 0, length, sums)
    else:
        search = partial(kernels.call, "list_by_places", listing, 0, sums)
    effort.run(search, partial(setattr, listing, "stop", 1))
    is_complete = listing.steps > 0 and listing.found < room and not listing.stop
    return codes[: listing.found].copy(), is_complete


def _reachable_bounds(constraints: Constraints) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the bounds of each sum after each symbol and after each place, as `Listing` has them.

    They are the final bounds, less the most and the least that the later choices can add.
    """
    by_place, by_copy, bounds = (each.astype(np.int16) for each in constraints)
    length, symbols, copies = constraints.shape
    of_places = np.stack([by_place.max(axis=1), by_place.min(axis=1)], axis=1)
    later_places = of_places.sum(axis=0) - of_places.cumsum(axis=0)
    held = np.pad(by_copy.cumsum(axis=1), [(0, 0), (1, 0), (0, 0)])
    later: Any = np.empty((symbols, length + 1, *bounds.shape), np.int16)
    later[:, :, 0], later[:, :, 1], later[-1, 0] = -_NEVER, _NEVER, of_places.sum(axis=0)
    for symbol in range(symbols - 1, 0, -1):
        most, least = later[symbol - 1, :, 0], later[symbol - 1, :, 1]
        for count in range(copies + 1):
            reach = later[symbol, : length + 1 - count] + held[symbol, count]
            most[count:] = np.maximum(most[count:], reach[:, 0])
            least[count:] = np.minimum(least[count:], reach[:, 1])
    after_symbol, after_place = (np.clip(bounds - rest, 0, ANY) for rest in (later, later_places))
    return after_symbol.astype(np.uint8, "C"), after_place.astype(np.uint8, "C")


def any_codes(length: int, symbols: int, repeats: bool, count: int, random: Any) -> Digits:
    """Return codes that are drawn evenly, with or without repeats."""
    if repeats:
        return np.array(random.integers(symbols, size=(count, length)), np.uint8)
    orders = random.permuted(np.tile(np.arange(symbols, dtype=np.uint8), (count, 1)), axis=1)
    return np.ascontiguousarray(orders[:, :length])


def annealed(constraints: Constraints, effort: Effort) -> Population:
    """Return a sample, by population annealing.

    Codes start evenly drawn. At each stage, errors count for more: the codes are drawn again by
    their new weights, and walk about. Codes of equal error are equally likely all along. The mean
    weights multiply to the share of all codes that the population stands for.
    """
    kernels, (length, symbols, copies) = _Kernels(constraints), constraints.shape
    moves = int(effort.work * _MOVES) * LANES // kernels.width // len(_COOLING)
    size, random = max(1, min(8 * isqrt(moves), moves // 4)), effort.random()
    codes = any_codes(length, symbols, copies > 1, size, random)
    errors = kernels.walk(codes)
    estimate = float(symbols**length if copies > 1 else perm(symbols, length))
    for before, cooling in pairwise(_COOLING):
        weights = np.cumsum(_powers(cooling / before, errors.max() + 1)[errors])
        estimate *= weights[-1] / size
        evenly = (np.arange(size) + random.random()) * (weights[-1] / size)
        chosen = np.searchsorted(weights, evenly).clip(max=size - 1)
        codes, errors = codes[chosen], errors[chosen]
        if effort.seconds_left:
            errors = kernels.walk(codes, moves // size, cooling, int(random.integers(1 << 62)))
    order = random.permutation(size)
    return Population(codes[order], errors[order], estimate * float(np.mean(errors == 0)))


def _powers(base: float, count: int) -> NDArray[np.float64]:
    """Return 1, the base, its square, ... by multiplying, which every machine rounds alike."""
    return np.cumprod(np.concatenate([[1.0], np.full(count - 1, base)]))
