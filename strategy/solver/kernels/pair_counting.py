"""Counting the parts of 64 guesses by comparing candidates, when classes outnumber those."""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import Lanes, equal, load, splat
from strategy.solver.backend.records import LANES, Bytes, Ints


@kernel
def parts_by_pairs(rows: Bytes, offsets: Ints, count: int) -> tuple[Lanes, Lanes]:
    """Return how many parts each guess makes, and whether one of them is the win.

    A candidate ends a part unless a later one has its score. Three are compared at a time,
    which is what the registers hold.
    """
    parts, wins = splat(count), splat(0)
    for start in range(0, count - 2, 3):
        a, b = load(rows + offsets[start]), load(rows + offsets[start + 1])
        c = load(rows + offsets[start + 2])
        wins |= equal(a, splat(0)) | equal(b, splat(0)) | equal(c, splat(0))
        met_a, met_b, met_c = equal(a, b) | equal(a, c), equal(b, c), splat(0)
        for index in range(start + 3, count):
            other = load(rows + offsets[index])
            met_a |= equal(a, other)
            met_b |= equal(b, other)
            met_c |= equal(c, other)
        parts += met_a + met_b + met_c
    for index in range(count - count % 3, count):
        wins |= equal(load(rows + offsets[index]), splat(0))
    if count % 3 == 2:
        parts += equal(load(rows + offsets[count - 2]), load(rows + offsets[count - 1]))
    return parts, wins & splat(1)


@kernel
def parts_by_wide_pairs(rows: Bytes, offsets: Ints, count: int) -> tuple[Lanes, Lanes]:
    """Return the same for classes of two bytes."""
    parts, wins = splat(count), splat(0)
    for index in range(count):
        low, high, met = load(rows + offsets[index]), load(rows + offsets[index] + LANES), splat(0)
        wins |= equal(low | high, splat(0))
        for earlier in range(index):
            other = rows + offsets[earlier]
            met |= equal(low, load(other)) & equal(high, load(other + LANES))
        parts += met
    return parts, wins & splat(1)
