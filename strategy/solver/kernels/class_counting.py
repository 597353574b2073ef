"""Counting the parts of 64 guesses side by side, a few classes a pass. Most time is spent here."""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import (
    Lanes,
    byte_table,
    capped_sum,
    high_nibble,
    load,
    look_up,
    splat,
    store,
)
from strategy.solver.backend.records import LANES, Bytes, Ints

_LOW_BIT = byte_table(lambda index: 1 << index if index < 8 else 0)
_HIGH_BIT = byte_table(lambda index: 1 << index - 8 if index >= 8 else 0)
_BIT_COUNT = byte_table(int.bit_count)
# Two counters share a byte, so one lookup and one addition count two classes.
_PAIR_0 = byte_table(lambda index: {0: 1, 1: 16}.get(index, 0))
_PAIR_1 = byte_table(lambda index: {2: 1, 3: 16}.get(index, 0))
_PAIR_2 = byte_table(lambda index: {4: 1, 5: 16}.get(index, 0))
_PAIR_3 = byte_table(lambda index: {6: 1, 7: 16}.get(index, 0))
GROUP = 8  # the classes that one pass counts
RUN = 15  # the most rows that half a byte can count


@kernel
def _index_from(first: Lanes, scores: Lanes, classes: int) -> Lanes:
    """Return lookup indices that number the classes from `first`, and miss for those far off."""
    indices = scores - first
    return capped_sum(indices, splat(0x70)) if classes > 16 else indices


@kernel
def _bits_set(bits: Lanes) -> Lanes:
    return look_up(_BIT_COUNT(), bits & splat(15)) + look_up(_BIT_COUNT(), high_nibble(bits))


@kernel
def parts_by_classes(rows: Bytes, offsets: Ints, count: int, classes: int) -> tuple[Lanes, Lanes]:
    """Return how many parts each guess makes, and whether one of them is the win.

    A bit for each class is enough for this, so it takes a third of the time of the sizes.
    """
    parts = wins = splat(0)
    for first in range(0, classes, 16):
        low = high = splat(0)
        for index in range(count):
            indices = load(rows + offsets[index])
            if classes > 16:
                indices = _index_from(splat(first), indices, classes)
            low |= look_up(_LOW_BIT(), indices)
            high |= look_up(_HIGH_BIT(), indices)
        parts += _bits_set(low) + _bits_set(high)
        if first == 0:
            wins = low & splat(1)
    return parts, wins


@kernel
def _add_pair(counts: Bytes, pair: Lanes, fresh: bool) -> None:
    low, high = pair & splat(15), high_nibble(pair)
    store(counts, low if fresh else low + load(counts))
    store(counts + LANES, high if fresh else high + load(counts + LANES))


@kernel
def count_run(
    rows: Bytes, offsets: Ints, count: int, first: Lanes, classes: int, sizes: Bytes, fresh: bool
) -> None:
    """Count a run of rows into the sizes of the group of classes from `first`."""
    a = b = c = d = splat(0)
    for index in range(count):
        indices = _index_from(first, load(rows + offsets[index]), classes)
        a += look_up(_PAIR_0(), indices)
        b += look_up(_PAIR_1(), indices)
        c += look_up(_PAIR_2(), indices)
        d += look_up(_PAIR_3(), indices)
    _add_pair(sizes, a, fresh)
    _add_pair(sizes + 2 * LANES, b, fresh)
    _add_pair(sizes + 4 * LANES, c, fresh)
    _add_pair(sizes + 6 * LANES, d, fresh)


@kernel
def sizes_by_classes(rows: Bytes, offsets: Ints, count: int, classes: int, sizes: Bytes) -> None:
    """Write the size of each part of each guess to `sizes`, a row for each class."""
    for first in range(0, classes, GROUP):
        group = sizes + first * LANES
        for start in range(0, count, RUN):
            run = min(RUN, count - start)
            count_run(rows, offsets + start, run, splat(first), classes, group, start == 0)
