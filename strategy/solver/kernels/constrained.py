"""Codes that are known by their constraints: listing them, and walking at random toward them.

Each constraint is a sum with a least and a most value. A code adds one term for the symbol in each
place, and one for each copy of each symbol. Terms, sums and bounds have a byte for each constraint.
"""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.backend.lanes import excess, lane_sum, load, store, wrapping_sum
from strategy.solver.backend.records import LANES, Bytes, Ints
from strategy.solver.kernels.constants import ODDS_BITS
from strategy.solver.kernels.layout import Constraints, Listing
from strategy.solver.kernels.memo import hashed


@kernel
def _place_term(known: Constraints, place: int, symbol: int) -> Bytes:
    return known.by_place + (place * known.symbols + symbol) * known.width


@kernel
def _copy_term(known: Constraints, symbol: int, copy: int) -> Bytes:
    return known.by_copy + (symbol * known.copies + copy) * known.width


@kernel
def _add(width: int, sums: Bytes, term: Bytes, result: Bytes) -> None:
    for at in range(0, width, LANES):
        store(result + at, load(sums + at) + load(term + at))


@kernel
def _replace(width: int, sums: Bytes, old: Bytes, new: Bytes, result: Bytes) -> None:
    for at in range(0, width, LANES):
        store(result + at, load(sums + at) - load(old + at) + load(new + at))


@kernel
def _error(width: int, sums: Bytes, bounds: Bytes) -> int:
    """Return by how much the sums miss their bounds, of which all the least ones come first."""
    error = 0
    for at in range(0, width, LANES):
        values, least, most = load(sums + at), load(bounds + at), load(bounds + width + at)
        error += lane_sum(excess(least, values) | excess(values, most))
    return error


@kernel
def _goes_on(listing: Listing) -> bool:
    return listing.steps > 0 and listing.found < listing.room and not listing.stop


@entry
def list_by_places(known: Constraints, listing: Listing, place: int, sums: Bytes) -> None:
    """List each way to fill the places from this one on, out of the symbols in stock."""
    length, width, stock = known.length, known.width, listing.stock
    code = listing.codes + listing.found * length
    if place == length:
        for at in range(length):
            code[length + at] = code[at]
        listing.found += 1
        return
    listing.steps -= known.symbols * width // LANES
    for symbol in range(known.symbols):
        if stock[symbol]:
            _add(width, sums, _place_term(known, place, symbol), sums + width)
            bounds = listing.after_place + place * 2 * width
            if not _error(width, sums + width, bounds) and _goes_on(listing):
                listing.codes[listing.found * length + place] = symbol
                stock[symbol] -= 1
                list_by_places(known, listing, place + 1, sums + width)
                stock[symbol] += 1


@entry
def list_by_copies(
    known: Constraints, listing: Listing, symbol: int, left: int, sums: Bytes
) -> None:
    """Stock so many more copies, of the symbols from this one on, in each way; then place them."""
    width = known.width
    if symbol == known.symbols:
        list_by_places(known, listing, 0, sums)
        return
    for at in range(0, width, LANES):
        store(sums + width + at, load(sums + at))
    for copies in range(min(left, known.copies) + 1):
        listing.steps -= 2 * width // LANES
        if copies:
            _add(width, sums + width, _copy_term(known, symbol, copies - 1), sums + width)
        bounds = listing.after_symbol + (symbol * (known.length + 1) + left - copies) * 2 * width
        if not _error(width, sums + width, bounds) and _goes_on(listing):
            listing.stock[symbol] = copies
            list_by_copies(known, listing, symbol + 1, left - copies, sums + width)


@kernel
def _add_up(known: Constraints, code: Bytes, held: Bytes, sums: Bytes) -> None:
    """Write how many copies of each symbol a code holds, and its sums."""
    for symbol in range(known.symbols):
        held[symbol] = 0
    for at in range(known.width):
        sums[at] = 0
    for place in range(known.length):
        symbol = code[place]
        _add(known.width, sums, _place_term(known, place, symbol), sums)
        _add(known.width, sums, _copy_term(known, symbol, held[symbol]), sums)
        held[symbol] += 1


@kernel
def _walk(
    known: Constraints, code: Bytes, moves: int, odds: Ints, seed: int, scratch: Bytes
) -> int:
    """Try so many moves, and return the error that the code is left with.

    A move swaps two places, or gives one place another symbol. Each is as likely as its reverse,
    so codes of equal error stay equally likely.
    """
    width, sums, moved, held = (
        known.width,
        scratch,
        scratch + known.width,
        scratch + 2 * known.width,
    )
    _add_up(known, code, held, sums)
    error = _error(width, sums, known.bounds)
    for move in range(moves):
        bits = hashed(wrapping_sum(seed, move))
        place, other = (bits & 4095) * known.length >> 12, (bits >> 12 & 4095) * known.length >> 12
        old, is_swap = code[place], move & 1
        new = code[other] if is_swap else (bits >> 24 & 65535) * known.symbols >> 16
        if is_swap:
            gone, come = _place_term(known, other, new), _place_term(known, other, old)
        elif held[new] < known.copies and new != old:
            gone, come = _copy_term(known, old, held[old] - 1), _copy_term(known, new, held[new])
        else:
            continue
        _replace(width, sums, gone, come, moved)
        _replace(
            width, moved, _place_term(known, place, old), _place_term(known, place, new), moved
        )
        rise = _error(width, moved, known.bounds) - error
        if bits >> 40 & (1 << ODDS_BITS) - 1 < odds[min(max(rise, 0), LANES - 1)]:
            sums, moved, error, code[place] = moved, sums, error + rise, new
            if is_swap:
                code[other] = old
            else:
                held[old], held[new] = held[old] - 1, held[new] + 1
    return error


@entry
def walk_codes(
    known: Constraints,
    codes: Bytes,
    count: int,
    moves: int,
    odds: Ints,
    seed: int,
    errors: Ints,
    scratch: Bytes,
) -> None:
    """Let each code walk, and write its error. `odds` has the chance to take each rise in it."""
    for index in range(count):
        code = codes + index * known.length
        errors[index] = _walk(known, code, moves, odds, seed + index * moves, scratch)
