"""Groups of codes that differ only in the order of their symbols.

All guesses of a group match a secret equally often, and only their bulls differ. Candidates with m
matches thus fall into m + 1 parts at most, so one guess bounds the number and the sizes of the
parts of its whole group.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import Lanes, excess, load, smaller, splat
from strategy.solver.backend.records import LANES, Bytes, Ints
from strategy.solver.kernels.arena import new_bytes, new_ints, record_maker
from strategy.solver.kernels.constants import ANAGRAMS, BYTE_MAX, MARKS
from strategy.solver.kernels.counting import sizes_by_classes
from strategy.solver.kernels.layout import Panel, Search
from strategy.solver.kernels.panels import (
    block_features,
    can_spare_panel,
    new_panel,
    without_scores,
)
from strategy.solver.kernels.scoring import match_rows, work_out_terms
from strategy.solver.kernels.scratch import Anagrams

MOST_PADDING = 3  # times as many lanes as guesses; smaller groups are not worth a block each
MATCH_ROWS = 16  # that counting may write, for codes of any length
_new_anagrams = record_maker(Anagrams)


@kernel
def set_up_anagrams(s: Search) -> None:
    """Number each group by its rank among all multisets. A word list counts as one group."""
    game, arena, length, symbols = s.game, s.arena, s.game.length, s.game.symbols + 1
    s.anagrams = anagrams = _new_anagrams(arena)
    anagrams.group_of, anagrams.count = new_ints(arena, game.guesses), 1
    if game.symmetric:
        multisets, ordered = new_ints(arena, length * symbols), new_bytes(arena, length)
        for size in range(length):  # How many have size + 1 symbols, all below a given one.
            for symbol in range(1, symbols):
                at = size * symbols + symbol
                multisets[at] = multisets[at - 1] + (multisets[at - symbols] if size else 1)
        anagrams.count = multisets[length * symbols - 1]
        for code in range(game.guesses):
            for place in range(length):
                symbol, at = game.digits[code * length + place], place
                while at and ordered[at - 1] > symbol:
                    ordered[at], at = ordered[at - 1], at - 1
                ordered[at] = symbol
            for size in range(length):
                anagrams.group_of[code] += multisets[size * symbols + ordered[size]]
    anagrams.sizes = new_ints(arena, anagrams.count)


@kernel
def _is_worth_grouping(s: Search) -> bool:
    game = s.game
    tells_both = game.feedback != MARKS and game.classes > game.length + 2
    is_plain = game.symmetric != 0 and s.counter.has_few_classes != 0 and not s.tactics.consistent
    is_long = game.length >= 5  # Four symbols have 24 orders at most, which leaves a block idle.
    is_plain &= not s.game.is_weighted
    return tells_both and is_plain and is_long and s.tactics.shortcuts & ANAGRAMS != 0


@kernel
def with_groups(s: Search, source: Panel) -> Panel:
    """Return the panel with its guesses laid out by group too, if the groups are large enough."""
    if source.grouped or not _is_worth_grouping(s):
        return source
    group_of, ends, lanes = s.anagrams.group_of, s.anagrams.sizes, 0
    for index in range(source.count):
        ends[group_of[source.guesses[index]]] += 1
    for group in range(s.anagrams.count):
        ends[group], lanes = lanes, lanes + (ends[group] + LANES - 1) // LANES * LANES
    panel = source
    if lanes <= MOST_PADDING * source.count and can_spare_panel(s, 2 * lanes):
        guesses, samples = new_ints(s.arena, lanes), new_ints(s.arena, lanes // LANES)
        for index in range(source.count):
            guess = source.guesses[index]
            at = ends[group_of[guess]]
            guesses[at], ends[group_of[guess]] = guess, at + 1
            if at % LANES == 0:
                samples[at // LANES] = guess
                for lane in range(LANES):
                    guesses[at + lane] = guess
        panel = without_scores(s, source)
        panel.grouped = new_panel(s, guesses, lanes, 0)
        panel.samples = new_panel(s, samples, lanes // LANES, 0)
    for group in range(s.anagrams.count):
        ends[group] = 0
    return panel


@kernel
def _count_run(s: Search, first: int, count: int, sizes: Bytes) -> None:
    """Write a row for each number of matches: how many of these candidates give it."""
    counter = s.counter
    match_rows(s, first, count, counter.tile)
    sizes_by_classes(counter.tile, counter.offsets, count, s.game.length + 1, sizes)
    s.work += 4 * count * LANES


@kernel
def count_matches(s: Search, samples: Panel, block: int, counts: Ints) -> None:
    """Write such rows for a block of guesses and any number of candidates."""
    sizes = s.counter.small_sizes
    work_out_terms(s, block_features(s, samples, block))
    for first in range(0, s.counter.size, BYTE_MAX):
        _count_run(s, first, min(BYTE_MAX, s.counter.size - first), sizes)
        for cell in range((s.game.length + 1) * LANES):
            counts[cell] = sizes[cell] + (counts[cell] if first else 0)


@kernel
def most_merit(s: Search, samples: Panel, block: int, sizes: Bytes) -> Lanes:
    """Write such rows, and return for each guess the most parts + wins of any of its anagrams."""
    work_out_terms(s, block_features(s, samples, block))
    _count_run(s, 0, s.counter.size, sizes)
    merit = smaller(load(sizes + s.game.length * LANES), splat(1))
    for matches in range(s.game.length + 1):
        merit += smaller(load(sizes + matches * LANES), splat(matches + 1))
    return merit


@kernel
def least_overflow(s: Search, sizes: Bytes, room: int) -> Lanes:
    """Return from such rows how many candidates any anagram leaves past the room of their parts."""
    overflow = splat(0)
    for matches in range(s.game.length + 1):
        rooms = splat(min(BYTE_MAX, (matches + 1) * room))
        overflow += excess(load(sizes + matches * LANES), rooms)
    return overflow
