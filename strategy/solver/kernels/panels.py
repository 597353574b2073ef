"""Laying out a list of guesses for vector work."""

from strategy.solver.backend.dialect import kernel, null
from strategy.solver.backend.lanes import load, lowest_bit, store, without_lowest_bit
from strategy.solver.backend.records import LANES, Bytes, Ints
from strategy.solver.kernels.arena import can_spare, new_bytes, new_ints, record_maker
from strategy.solver.kernels.constants import STORED_SCORES
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.scoring import describe_symbols, list_terms, score_rows, work_out_terms

_new_record, _no_panel = record_maker(Panel), null(Panel)


@kernel
def block_count(panel: Panel) -> int:
    return (panel.count + LANES - 1) // LANES


@kernel
def block_features(s: Search, panel: Panel, block: int) -> Bytes:
    return panel.features + block * s.scorer.feature_rows * LANES


@kernel
def real_lanes(panel: Panel, block: int) -> int:
    """Return a bit for each lane of the block that is not padding."""
    left = panel.count - block * LANES
    return -1 if left >= LANES else ~(-1 << left)


@kernel
def keep_lanes(panel: Panel, block: int, lanes: int, kept: Ints, count: int) -> int:
    """Append the guesses in some lanes of a block to those kept, and return the new count."""
    lanes &= real_lanes(panel, block)
    while lanes:
        kept[count], count = panel.guesses[block * LANES + lowest_bit(lanes)], count + 1
        lanes = without_lowest_bit(lanes)
    return count


@kernel
def can_spare_panel(s: Search, count: int) -> bool:
    return can_spare(s.arena, count * (s.scorer.feature_rows + 4))


@kernel
def new_panel(s: Search, guesses: Ints, count: int, absent: int) -> Panel:
    """Return a panel of these guesses. Copies of the last one pad its last block."""
    length, panel = s.game.length, _new_record(s.arena)
    panel.count, panel.guesses, panel.absent, panel.rows = count, guesses, absent, 0
    panel.grouped = panel.group_panels = _no_panel()
    panel.demands_key = 0
    panel.features = new_bytes(s.arena, block_count(panel) * s.scorer.feature_rows * LANES)
    for block in range(block_count(panel)):
        features = block_features(s, panel, block)
        for lane in range(LANES):
            digits = s.game.digits + guesses[min(block * LANES + lane, count - 1)] * length
            for place in range(length):
                features[place * LANES + lane] = digits[place]
        if s.scorer.feature_rows > length:
            describe_symbols(s, features)
    return panel


@kernel
def _copy_scores(s: Search, source: Panel, panel: Panel, position: Position) -> None:
    planes, row_of, codes, copy = s.scorer.planes, source.row_of, position.codes, panel.scores
    for block in range(block_count(panel)):
        rows = source.scores + block * source.rows * planes * LANES
        for row in range(panel.rows):
            for plane in range(planes):
                store(copy, load(rows + (row_of[codes[row]] * planes + plane) * LANES))
                copy = copy + LANES


@kernel
def without_scores(s: Search, source: Panel) -> Panel:
    """Return a new panel of the same guesses, with no scores stored."""
    panel = _new_record(s.arena)
    panel.count, panel.guesses, panel.features = source.count, source.guesses, source.features
    panel.absent, panel.rows, panel.group_panels = source.absent, 0, source.group_panels
    panel.grouped, panel.samples = source.grouped, source.samples
    panel.demands_key = source.demands_key
    return panel


@kernel
def with_scores(s: Search, source: Panel, position: Position) -> Panel:
    """Return the panel with the position's scores stored, or as it is if they do not fit."""
    block_bytes = position.size * s.scorer.planes * LANES
    size = block_count(source) * block_bytes
    if size > STORED_SCORES or not can_spare(s.arena, size):
        return source
    panel = without_scores(s, source)
    panel.rows = position.size
    panel.row_of, panel.scores = new_ints(s.arena, s.game.guesses), new_bytes(s.arena, size)
    for row in range(position.size):
        panel.row_of[position.codes[row]] = row
    if source.rows:
        _copy_scores(s, source, panel, position)
        return panel
    list_terms(s, position.codes, position.size)
    for block in range(block_count(panel)):
        work_out_terms(s, block_features(s, panel, block))
        score_rows(s, 0, panel.rows, panel.scores + block * block_bytes)
    return panel
