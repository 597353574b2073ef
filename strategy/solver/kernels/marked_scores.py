"""Scoring marks. A class is a number in base 3: 0 for exact, 1 for elsewhere, 2 for neither.

Each symbol marks its own places in the guess, so a score is a sum over the secret's symbols. The
trait of a symbol's first place is a bit for each place that has it, and that of the others is 0.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import (
    Lanes,
    bit_count,
    equal,
    greater,
    load,
    look_up,
    splat,
    store,
)
from strategy.solver.backend.records import LANES, Bytes, Ints, Shorts
from strategy.solver.kernels.arena import new_bytes, new_shorts
from strategy.solver.kernels.layout import Search
from strategy.solver.kernels.scratch import Term

PLANE_PLACES, PLANE_CLASSES = 5, 243  # A byte holds the last five marks, and another the rest.


@kernel
def _mark_value(length: int, in_guess: int, in_secret: int) -> int:
    """Return what a symbol takes off the class of no marks, given its places in both codes."""
    spare, value = bit_count(in_secret & ~in_guess), 0
    for place in range(length):
        played, held = in_guess >> place & 1, in_secret >> place & 1
        elsewhere = played & ~held & (spare > 0)
        spare, value = spare - elsewhere, 3 * value + 2 * (played & held) + elsewhere
    return value


@kernel
def prepare_marks(s: Search) -> None:
    game, scorer, length = s.game, s.scorer, s.game.length
    scorer.planes, scorer.trait_count = 1 + (length > PLANE_PLACES), 1 << length
    for code in range(game.guesses):
        digits, traits = game.digits + code * length, scorer.traits + code * length
        for place in range(length):
            first = 0
            while digits[first] != digits[place]:
                first += 1
            traits[first] |= 1 << place
    scorer.places_in_guess = new_shorts(s.arena, game.symbols)
    scorer.mark_values = new_shorts(s.arena, 1 << 2 * length)
    for in_guess in range(1 << length):
        for in_secret in range(1 << length):
            value = _mark_value(length, in_guess, in_secret)
            scorer.mark_values[in_guess << length | in_secret] = value
    scorer.mark_tables = new_bytes(s.arena, 2 * LANES << PLANE_PLACES)
    for in_secret in range(1 << length if scorer.planes == 1 else 0):
        table = scorer.mark_tables + 2 * in_secret * LANES
        for at in range(2 * LANES):
            table[at] = _mark_value(length, at // LANES * 16 + at % 16, in_secret)


@kernel
def mark_each(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
    length, digits, unmarked = s.game.length, s.game.digits, s.game.classes - 1
    traits, in_guess, values = s.scorer.traits, s.scorer.places_in_guess, s.scorer.mark_values
    for place in range(length):
        in_guess[digits[guess * length + place]] |= 1 << place
    for index in range(count):
        score, first = unmarked, secrets[index] * length
        for at in range(first, first + length):
            score -= values[in_guess[digits[at]] << length | traits[at]]
        classes[index] = score
    for place in range(length):
        in_guess[digits[guess * length + place]] = 0


@kernel
def mark_term(features: Bytes, length: int, tables: Bytes, term: Term) -> Lanes:
    """Return `_mark_value` for a block of guesses, from two tables of 16 sets of places each."""
    places, table = load(features + (length + term.symbol) * LANES), tables + 2 * term.trait * LANES
    below_16 = look_up(load(table), places + splat(0x70))
    return below_16 | look_up(load(table + LANES), places - splat(16))


@kernel
def store_wide_term(features: Bytes, length: int, term: Term, planes: Bytes) -> None:
    """Write the same for more places than such tables hold: the low plane, then the high one."""
    symbol, places = splat(term.symbol), term.trait
    spare, value = splat(bit_count(places)), splat(0)
    for place in range(length):
        if places >> place & 1:
            spare += equal(load(features + place * LANES), symbol)
    for place in range(length):
        if place == length - PLANE_PLACES:
            store(planes + LANES, value)
            value = splat(0)
        played = equal(load(features + place * LANES), symbol)
        if places >> place & 1:
            value = value + value + value - played - played
        else:
            elsewhere = played & greater(spare, splat(0))
            spare, value = spare + elsewhere, value + value + value - elsewhere
    store(planes, value)


@kernel
def unmarked_class(classes: int, plane: int) -> int:
    """Return one byte of the class of no marks."""
    return (classes - 1) // PLANE_CLASSES if plane else (classes - 1) % PLANE_CLASSES
