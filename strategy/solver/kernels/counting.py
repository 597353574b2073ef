"""The parts that a block of 64 guesses makes, counted side by side. Most time is spent here.

With few classes, the sizes of all parts are counted, a few classes a pass. With many, candidates
are compared in pairs for the number of parts, and a guess's sizes come from a histogram.
"""

from strategy.solver.backend.dialect import FAST, kernel
from strategy.solver.backend.lanes import (
    Lanes,
    byte_table,
    capped_sum,
    equal,
    high_nibble,
    largest_lane,
    load,
    look_up,
    prefetch,
    smaller,
    splat,
    store,
    wrapping_product,
    wrapping_sum,
)
from strategy.solver.backend.records import LANES, Bytes, Ints, Longs
from strategy.solver.kernels.arena import new_bytes, new_ints, record_maker
from strategy.solver.kernels.constants import (
    BY_LARGEST_PART,
    BYTE_MAX,
    FEW_CLASSES,
    INFINITE,
    NEVER,
    WIN,
)
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.memo import is_weighted
from strategy.solver.kernels.panels import block_count, block_features
from strategy.solver.kernels.scoring import PLANE_CLASSES, list_terms, score_rows, work_out_terms
from strategy.solver.kernels.scratch import Counter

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
_CACHED_BYTES = 1 << 20  # of stored scores, which stay near at hand
_SHARE_BITS = 20  # The shares of a position add up to about so large a number.
_new_counter = record_maker(Counter)


@kernel
def _index_from(first: Lanes, scores: Lanes, classes: int) -> Lanes:
    """Return lookup indices that number the classes from `first`, and miss for those far off."""
    indices = scores - first
    return capped_sum(indices, splat(0x70)) if classes > 16 else indices


@kernel
def _bits_set(bits: Lanes) -> Lanes:
    return look_up(_BIT_COUNT(), bits & splat(15)) + look_up(_BIT_COUNT(), high_nibble(bits))


@kernel
def _parts_by_two_tables(
    rows: Bytes, offsets: Ints, count: int, classes: int
) -> tuple[Lanes, Lanes]:
    """Do as `_parts_by_classes` does, in one pass, for 17 to 32 classes."""
    a = b = c = d = splat(0)
    for index in range(count):
        scores = load(rows + offsets[index])
        lower, upper = scores + splat(0x70), scores - splat(16)
        a, b = a | look_up(_LOW_BIT(), lower), b | look_up(_HIGH_BIT(), lower)
        c |= look_up(_LOW_BIT(), upper)
        if classes > 24:
            d |= look_up(_HIGH_BIT(), upper)
    return _bits_set(a) + _bits_set(b) + _bits_set(c) + _bits_set(d), a & splat(1)


@kernel
def _parts_by_classes(rows: Bytes, offsets: Ints, count: int, classes: int) -> tuple[Lanes, Lanes]:
    """Return how many parts each guess makes, and whether one of them is the win.

    A bit for each class is enough for this, so it takes a third of the time of the sizes.
    """
    if 16 < classes <= 32:
        return _parts_by_two_tables(rows, offsets, count, classes)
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
def _count_group(
    rows: Bytes, offsets: Ints, count: int, first: int, classes: int, sizes: Bytes
) -> None:
    for start in range(0, count, RUN):
        run, group = min(RUN, count - start), sizes + first * LANES
        count_run(rows, offsets + start, run, splat(first), classes, group, start == 0)


@kernel
def sizes_by_classes(rows: Bytes, offsets: Ints, count: int, classes: int, sizes: Bytes) -> None:
    """Write the size of each part of each guess to `sizes`, a row for each class."""
    for first in range(0, classes, GROUP):
        _count_group(rows, offsets, count, first, classes, sizes)


@kernel
def size_up_group(s: Search, rows: Bytes, first: int) -> None:
    """Make these rows the block at hand, and count its parts in the classes from `first`."""
    counter = s.counter
    counter.rows = rows
    _count_group(rows, counter.offsets, counter.size, first, s.game.classes, counter.small_sizes)


@kernel
def _parts_by_pairs(rows: Bytes, offsets: Ints, count: int) -> tuple[Lanes, Lanes]:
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
def _has_earlier_equal(rows: Bytes, offsets: Ints, index: int, is_wide: bool) -> Lanes:
    """Return -1 for each guess to which an earlier candidate gives the same score."""
    own, met = rows + offsets[index], splat(0)
    for earlier in range(index):
        other = rows + offsets[earlier]
        same = equal(load(own), load(other))
        met |= same & equal(load(own + LANES), load(other + LANES)) if is_wide else same
    return met


@kernel
def _parts_by_wide_pairs(rows: Bytes, offsets: Ints, count: int) -> tuple[Lanes, Lanes]:
    """Do as `_parts_by_pairs` does, for classes of two bytes."""
    parts, wins = splat(count), splat(0)
    for index in range(count):
        wins |= equal(load(rows + offsets[index]) | load(rows + offsets[index] + LANES), splat(0))
        parts += _has_earlier_equal(rows, offsets, index, True)
    return parts, wins & splat(1)


@kernel
def set_up_counter(s: Search) -> None:
    game, arena, planes = s.game, s.arena, s.scorer.planes
    s.counter = counter = _new_counter(arena)
    counter.has_few_classes = game.classes <= FEW_CLASSES
    if counter.has_few_classes:
        counter.byte_limit = counter.tile_rows = BYTE_MAX
        cells = (game.classes + GROUP) * LANES  # Counting writes whole groups.
        counter.small_sizes, counter.large_sizes = new_bytes(arena, cells), new_ints(arena, cells)
    else:
        counter.byte_limit = NEVER if planes == 1 else BYTE_MAX - 1  # The win counts twice.
        counter.tile_rows = game.secrets
    if game.is_weighted:
        counter.byte_limit, counter.tile_rows = min(counter.byte_limit, BYTE_MAX - 1), game.secrets
        counter.weights = new_ints(arena, game.secrets + 1)
        counter.shares = new_ints(arena, game.secrets)
    counter.histogram, counter.lane_counts = new_ints(arena, game.classes), new_bytes(arena, LANES)
    counter.offsets = new_ints(arena, game.secrets)
    counter.tile = new_bytes(arena, counter.tile_rows * planes * LANES)


@kernel
def _take_weights(s: Search, position: Position) -> None:
    counter, scale = s.counter, (1 << 31 + _SHARE_BITS) // max(1, position.weight)
    for index in range(position.size):
        counter.weights[index] = weight = s.game.weights[position.codes[index]]
        counter.shares[index] = (weight * scale >> 31) + 1
    counter.weights[position.size] = 0


@kernel
def take_candidates(s: Search, panel: Panel, position: Position) -> None:
    """Make the functions below work on this panel and this position."""
    counter, row_bytes = s.counter, s.scorer.planes * LANES
    offsets, codes, counter.size = counter.offsets, position.codes, position.size
    counter.is_weighted = is_weighted(s, position) and s.tactics.ranking != BY_LARGEST_PART
    if counter.is_weighted:
        _take_weights(s, position)
    if panel.rows:
        for index in range(position.size):
            assert FAST or panel.row_of[codes[index]] < panel.rows, "a candidate has no stored row"
            offsets[index] = panel.row_of[codes[index]] * row_bytes
        return
    row = 0
    for index in range(position.size):
        offsets[index], row = row * row_bytes, row + 1 if row + 1 < counter.tile_rows else 0
    list_terms(s, codes, position.size)


@kernel
def block_rows(s: Search, panel: Panel, block: int, first: int, count: int) -> Bytes:
    """Return one block's rows for a run of candidates: the stored ones, or else computed now."""
    s.work += count * LANES
    if panel.rows:
        return panel.scores + block * panel.rows * s.scorer.planes * LANES
    s.work += 3 * count * LANES
    if first == 0:
        work_out_terms(s, block_features(s, panel, block))
    score_rows(s, first, count, s.counter.tile + s.counter.offsets[first])
    return s.counter.tile


@kernel
def fetch_ahead(s: Search, panel: Panel, block: int) -> None:
    """Start to fetch a later block's stored rows: they lie too far apart for the cache to guess."""
    is_far = not s.counter.has_few_classes or panel.rows * panel.count > _CACHED_BYTES
    if panel.rows and is_far and block < block_count(panel):
        rows = panel.scores + block * panel.rows * s.scorer.planes * LANES
        offsets = s.counter.offsets
        for index in range(s.counter.size):
            prefetch(rows + offsets[index])


@kernel
def count_parts(s: Search, rows: Bytes) -> tuple[Lanes, Lanes]:
    """Return how many parts each guess makes, and whether one of them is the win."""
    size, offsets, classes = s.counter.size, s.counter.offsets, s.game.classes
    assert FAST or size <= s.counter.byte_limit, "too many candidates to count in bytes"
    if s.counter.has_few_classes:
        return _parts_by_classes(rows, offsets, size, classes)
    if s.scorer.planes > 1:
        return _parts_by_wide_pairs(rows, offsets, size)
    if 5 * size < 2 * classes:
        return _parts_by_pairs(rows, offsets, size)
    return _parts_by_classes(rows, offsets, size, classes)


@kernel
def _add_layer(s: Search, index: int, parts: Lanes, heads: Longs) -> None:
    """Count the weight by which a candidate exceeds the next, for each part up to that one."""
    step, counts = s.counter.weights[index] - s.counter.weights[index + 1], s.counter.lane_counts
    store(counts, parts)
    for lane in range(LANES):
        heads[lane] += step * counts[lane]


@kernel
def weigh_heads(s: Search, rows: Bytes, heads: Longs) -> None:
    """Write for each guess the weight of the heaviest candidates of all its parts."""
    size, offsets, weights = s.counter.size, s.counter.offsets, s.counter.weights
    for lane in range(LANES):
        heads[lane] = 0
    if s.counter.has_few_classes:
        for first in range(0, s.game.classes, 16):
            low = high = splat(0)
            for index in range(size):
                indices = _index_from(splat(first), load(rows + offsets[index]), s.game.classes)
                low, high = low | look_up(_LOW_BIT(), indices), high | look_up(_HIGH_BIT(), indices)
                if weights[index] > weights[index + 1]:
                    _add_layer(s, index, _bits_set(low) + _bits_set(high), heads)
        return
    parts = splat(0)
    for index in range(size):
        parts += splat(1) + _has_earlier_equal(rows, offsets, index, s.scorer.planes > 1)
        if weights[index] > weights[index + 1]:
            _add_layer(s, index, parts, heads)


@kernel
def size_up_rows(s: Search, rows: Bytes) -> None:
    """Make these rows, which hold all candidates, the block that the functions below ask."""
    counter = s.counter
    counter.rows = rows
    if counter.has_few_classes:
        sizes_by_classes(rows, counter.offsets, counter.size, s.game.classes, counter.small_sizes)


@kernel
def _all_exceed(s: Search, room: int, first: int, end: int) -> bool:
    """Return whether each guess has more than `room` candidates in one of these classes."""
    large, lanes = s.counter.large_sizes, 0
    for score in range(first, end):
        for lane in range(LANES):
            lanes |= (large[score * LANES + lane] > room) << lane
    return lanes == -1


@kernel
def count_within(s: Search, panel: Panel, block: int, room: int, first: int, end: int) -> bool:
    """Count the large parts in some of few classes; or return False once all exceed `room`."""
    counter, size = s.counter, s.counter.size
    small, large = counter.small_sizes, counter.large_sizes
    for cell in range(first * LANES, end * LANES):
        large[cell] = 0
    for start in range(0, size, BYTE_MAX):
        run = min(BYTE_MAX, size - start)
        counter.rows = rows = block_rows(s, panel, block, start, run)
        for group in range(first, end, GROUP):
            _count_group(rows, counter.offsets + start, run, group, s.game.classes, small)
        for cell in range(first * LANES, end * LANES):
            large[cell] += small[cell]
        if 3 * room < start + run and _all_exceed(s, room, first, end):
            return False
    return True


@kernel
def size_up_block(s: Search, panel: Panel, block: int) -> None:
    """Do as `size_up_rows` does, for any number of candidates."""
    size = s.counter.size
    if size <= BYTE_MAX or not s.counter.has_few_classes:
        size_up_rows(s, block_rows(s, panel, block, 0, size))
    else:
        count_within(s, panel, block, size, 0, s.game.classes)


@kernel
def _class_in(rows: Bytes, offset: int, is_wide: bool) -> int:
    return rows[offset] + PLANE_CLASSES * rows[offset + LANES] if is_wide else rows[offset]


@kernel
def _sum_by_histogram(s: Search, lane: int, values: Longs, first_class: int) -> tuple[int, int]:
    counter, is_wide = s.counter, s.scorer.planes > 1
    rows, offsets, sizes = counter.rows + lane, counter.offsets, counter.histogram
    for index in range(counter.size):
        sizes[_class_in(rows, offsets[index], is_wide)] += 1
    if first_class != WIN:
        sizes[WIN] = 0
    total = largest = 0
    by_candidates = counter.size < s.game.classes
    for index in range(min(counter.size, s.game.classes)):
        score = _class_in(rows, offsets[index], is_wide) if by_candidates else index
        size, sizes[score] = sizes[score], 0
        total, largest = total + values[size], max(largest, size)
    return total, largest


@kernel
def _sum_by_size(s: Search, lane: int, values: Longs, first_class: int) -> tuple[int, int]:
    """Return the values of one guess's parts by their sizes, summed, and its largest part.

    The win counts if it is the first class. A part of size 0 must have the value 0.
    """
    counter = s.counter
    if not counter.has_few_classes:
        return _sum_by_histogram(s, lane, values, first_class)
    total = largest = 0
    if counter.size <= BYTE_MAX:
        small = counter.small_sizes + lane
        for score in range(first_class, s.game.classes):
            size = small[score * LANES]
            total, largest = total + values[size], max(largest, size)
    else:
        large = counter.large_sizes + lane
        for score in range(first_class, s.game.classes):
            size = large[score * LANES]
            total, largest = total + values[size], max(largest, size)
    return total, largest


@kernel
def _sum_by_rank(
    s: Search, lane: int, values: Longs, first_class: int, by: Ints
) -> tuple[int, int]:
    """Do the same by weights: a part's n-th heaviest counts for the step to the n-th value."""
    counter, is_wide, total, largest = s.counter, s.scorer.planes > 1, 0, 0
    rows, offsets, sizes = counter.rows + lane, counter.offsets, counter.histogram
    for index in range(counter.size):
        score = _class_in(rows, offsets[index], is_wide)
        if score >= first_class:
            size = sizes[score] + 1
            sizes[score], largest = size, max(largest, size)
            total = wrapping_sum(
                total, wrapping_product(by[index], values[size] - values[size - 1])
            )
    by_candidates = counter.size < s.game.classes
    for index in range(min(counter.size, s.game.classes)):
        sizes[_class_in(rows, offsets[index], is_wide) if by_candidates else index] = 0
    return total, largest


@kernel
def sum_floors(s: Search, lane: int, floors: Longs) -> tuple[int, int]:
    """Return the sum of the floors of one guess's parts, and its largest part."""
    if not s.counter.is_weighted:
        return _sum_by_size(s, lane, floors, WIN + 1)
    total, largest = _sum_by_rank(s, lane, floors, WIN + 1, s.counter.weights)
    return total if floors[largest] < INFINITE else INFINITE, largest


@kernel
def sum_ratings(s: Search, lane: int, ratings: Longs, first_class: int) -> tuple[int, int]:
    """Return the sum of the ratings of one guess's parts, and its largest part."""
    if s.counter.is_weighted:
        return _sum_by_rank(s, lane, ratings, first_class, s.counter.shares)
    return _sum_by_size(s, lane, ratings, first_class)


@kernel
def most_parts(s: Search) -> tuple[int, int]:
    """Return the most parts that a guess of the block makes, and the most but for the win."""
    counter, classes = s.counter, s.game.classes
    if not counter.has_few_classes:
        return NEVER, NEVER  # It would cost more than it saves.
    sizes, branches = counter.small_sizes, splat(0)
    if counter.size > BYTE_MAX:
        large = counter.large_sizes
        for cell in range(classes * LANES):
            sizes[cell] = min(large[cell], BYTE_MAX)
    for score in range(1, classes):
        branches += smaller(load(sizes + score * LANES), splat(1))
    return largest_lane(branches + load(sizes)), largest_lane(branches)
