"""The parts that a block of 64 guesses makes, by whichever way is quickest for the game.

With few classes, the sizes of all parts are counted side by side. With many, only the number of
parts is, and a guess's sizes come from a histogram when they are asked for.
"""

from strategy.solver.backend.dialect import FAST, kernel
from strategy.solver.backend.lanes import Lanes, largest_lane, load, prefetch, smaller, splat
from strategy.solver.backend.records import LANES, Bytes, Longs
from strategy.solver.kernels.arena import new_bytes, new_ints, record_maker
from strategy.solver.kernels.class_counting import GROUP, parts_by_classes, sizes_by_classes
from strategy.solver.kernels.constants import BYTE_MAX, FEW_CLASSES, NEVER, WIN
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.marked_scores import PLANE_CLASSES
from strategy.solver.kernels.pair_counting import parts_by_pairs, parts_by_wide_pairs
from strategy.solver.kernels.panels import block_count, block_features
from strategy.solver.kernels.scoring import list_terms, score_rows, work_out_terms
from strategy.solver.kernels.scratch import Counter

_new_counter = record_maker(Counter)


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
        counter.tile_rows, counter.histogram = game.secrets, new_ints(arena, game.classes)
    counter.offsets = new_ints(arena, game.secrets)
    counter.tile = new_bytes(arena, counter.tile_rows * planes * LANES)


@kernel
def take_candidates(s: Search, panel: Panel, position: Position) -> None:
    """Make the functions below work on this panel and this position."""
    counter, row_bytes = s.counter, s.scorer.planes * LANES
    offsets, codes, counter.size = counter.offsets, position.codes, position.size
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
    if panel.rows and not s.counter.has_few_classes and block < block_count(panel):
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
        return parts_by_classes(rows, offsets, size, classes)
    if s.scorer.planes > 1:
        return parts_by_wide_pairs(rows, offsets, size)
    if 5 * size < 2 * classes:
        return parts_by_pairs(rows, offsets, size)
    return parts_by_classes(rows, offsets, size, classes)


@kernel
def size_up_rows(s: Search, rows: Bytes) -> None:
    """Make these rows, which hold all candidates, the block that the functions below ask."""
    counter = s.counter
    if counter.has_few_classes:
        sizes_by_classes(rows, counter.offsets, counter.size, s.game.classes, counter.small_sizes)
    else:
        counter.rows = rows


@kernel
def size_up_block(s: Search, panel: Panel, block: int) -> None:
    """Do the same for any number of candidates."""
    counter, size, classes = s.counter, s.counter.size, s.game.classes
    if size <= counter.tile_rows:
        size_up_rows(s, block_rows(s, panel, block, 0, size))
        return
    small, large = counter.small_sizes, counter.large_sizes
    for cell in range(classes * LANES):
        large[cell] = 0
    for start in range(0, size, BYTE_MAX):
        run = min(BYTE_MAX, size - start)
        rows = block_rows(s, panel, block, start, run)
        sizes_by_classes(rows, counter.offsets + start, run, classes, small)
        for cell in range(classes * LANES):
            large[cell] += small[cell]


@kernel
def _class_in(rows: Bytes, offset: int, is_wide: bool) -> int:
    return rows[offset] + PLANE_CLASSES * rows[offset + LANES] if is_wide else rows[offset]


@kernel
def _weigh_by_histogram(s: Search, lane: int, weights: Longs, first_class: int) -> tuple[int, int]:
    counter, is_wide = s.counter, s.scorer.planes > 1
    rows, offsets, sizes = counter.rows + lane, counter.offsets, counter.histogram
    for index in range(counter.size):
        sizes[_class_in(rows, offsets[index], is_wide)] += 1
    if first_class != WIN:
        sizes[WIN] = 0
    weight = largest = 0
    by_candidates = counter.size < s.game.classes
    for index in range(min(counter.size, s.game.classes)):
        score = _class_in(rows, offsets[index], is_wide) if by_candidates else index
        size, sizes[score] = sizes[score], 0
        weight, largest = weight + weights[size], max(largest, size)
    return weight, largest


@kernel
def weigh_parts(s: Search, lane: int, weights: Longs, first_class: int) -> tuple[int, int]:
    """Return the weights of one guess's parts by their sizes, summed, and its largest part.

    The win counts if it is the first class. A part of size 0 must weigh nothing.
    """
    counter = s.counter
    if not counter.has_few_classes:
        return _weigh_by_histogram(s, lane, weights, first_class)
    weight = largest = 0
    if counter.size <= BYTE_MAX:
        small = counter.small_sizes + lane
        for score in range(first_class, s.game.classes):
            size = small[score * LANES]
            weight, largest = weight + weights[size], max(largest, size)
    else:
        large = counter.large_sizes + lane
        for score in range(first_class, s.game.classes):
            size = large[score * LANES]
            weight, largest = weight + weights[size], max(largest, size)
    return weight, largest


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
