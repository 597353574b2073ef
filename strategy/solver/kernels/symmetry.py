"""Dropping guesses that are as good as a lower one, by the symmetry of the candidates themselves.

If a renaming maps the candidates onto themselves, a guess and its image make parts that are
renamings of each other, and so cost the same. A guess is dropped only for a lower image, so the
lowest of each kind stays, however few of the symmetries are found.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import at_most, load, splat
from strategy.solver.backend.records import LANES, Bytes, Ints
from strategy.solver.kernels.arena import new_bytes, new_ints, record_maker
from strategy.solver.kernels.constants import NARROWING, SYMMETRY
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.memo import fingerprint, hash_cells
from strategy.solver.kernels.panels import (
    block_count,
    block_features,
    can_spare_panel,
    keep_lanes,
    new_panel,
)
from strategy.solver.kernels.scratch import Symmetries

_new_symmetries = record_maker(Symmetries)


@kernel
def set_up_symmetries(s: Search) -> None:
    arena, symbols = s.arena, s.game.symbols
    s.symmetries = found = _new_symmetries(arena)
    found.is_absent, found.is_taken = new_bytes(arena, symbols), new_bytes(arena, symbols)
    found.first_alike, found.next_alike = new_bytes(arena, symbols), new_bytes(arena, symbols)
    found.merges, found.symbol_names = new_bytes(arena, symbols), new_bytes(arena, symbols)
    found.place_names = new_bytes(arena, s.game.length)


@kernel
def _group_absent(s: Search, position: Position) -> int:
    """Make the symbols that no candidate has alike, and return their number.

    Such symbols score nothing, so where repeats are legal the lowest can stand for them all.
    """
    game, found, absent = s.game, s.symmetries, s.symmetries.is_absent
    for symbol in range(game.symbols):
        found.first_alike[symbol], absent[symbol] = symbol, symbol >= game.fixed
    for index in range(position.size):
        for place in range(game.length):
            absent[game.digits[position.codes[index] * game.length + place]] = 0
    count = last = 0
    for symbol in range(game.symbols):
        found.merges[symbol] = absent[symbol] & game.repeats
        if absent[symbol]:
            if count:
                found.first_alike[symbol], found.next_alike[last] = found.first_alike[last], symbol
            count, last = count + 1, symbol
    return count


@kernel
def _is_used_alike(s: Search, symbol: int, other: int, order: Bytes) -> bool:
    """Return whether `symbol` is used as `other` is, once the places are reordered."""
    symbols, hashes, same = s.game.symbols, s.namer.cell_hashes, True
    for place in range(s.game.length):
        same &= hashes[order[place] * symbols + symbol] == hashes[place * symbols + other]
    return same


@kernel
def _keeps_set(s: Search, position: Position, order: Bytes, names: Bytes) -> bool:
    found = s.symmetries
    if s.stop:  # Each check is a pass over the candidates, and a symmetry may always be missed.
        return False
    for place in range(s.game.length):
        found.place_names[order[place]] = place
    low, high = fingerprint(s, position, found.place_names, names)
    return low == found.set_low and high == found.set_high


@kernel
def _group_interchangeable(s: Search, position: Position) -> None:
    """Make two symbols alike if swapping them keeps the set. Symbols never played are such."""
    game, found, names = s.game, s.symmetries, s.symmetries.symbol_names
    same_order = s.namer.own_names
    for symbol in range(game.symbols):
        names[symbol] = symbol
    for symbol in range(game.fixed, game.symbols):
        for lower in range(symbol - 1, game.fixed - 1, -1):
            if found.first_alike[symbol] == symbol and _is_used_alike(s, symbol, lower, same_order):
                names[symbol], names[lower] = lower, symbol
                if _keeps_set(s, position, same_order, names):
                    found.first_alike[symbol] = found.first_alike[lower]
                    found.next_alike[lower] = symbol
                names[symbol], names[lower] = symbol, lower


@kernel
def _match_symbols(s: Search, order: Bytes) -> bool:
    """Write to `found.symbol_names` a renaming that might keep the set along with this order."""
    game, found, taken = s.game, s.symmetries, s.symmetries.is_taken
    for place in range(game.length):
        if s.namer.place_hashes[order[place]] != s.namer.place_hashes[place]:
            return False
    for symbol in range(game.symbols):
        found.symbol_names[symbol], taken[symbol] = symbol, symbol < game.fixed
    for symbol in range(game.fixed, game.symbols):
        name = game.fixed
        while taken[name] or not _is_used_alike(s, symbol, name, order):
            name += 1
            if name == game.symbols:
                return False
        found.symbol_names[symbol], taken[name] = name, 1
    return True


@kernel
def _has_lower_image(s: Search, guess: int, order: Bytes, names: Bytes) -> bool:
    """Return whether the guess gets lower when renamed, with the lowest of alike symbols used.

    Up to the first difference the image is the guess itself, which tells what is already used.
    """
    found, digits = s.symmetries, s.game.digits + guess * s.game.length
    for place in range(s.game.length):
        source = digits[order[place]]
        image = found.first_alike[names[source]]
        if not found.merges[image]:
            for earlier in range(place):
                if digits[order[earlier]] == source:
                    image = digits[earlier]
                    break
                if digits[earlier] == image:
                    image = found.next_alike[image]
        if image != digits[place]:
            return image < digits[place]
    return False


@kernel
def _keep_lowest(s: Search, guesses: Ints, count: int, order: Bytes, names: Bytes) -> int:
    """Drop each guess that has a lower image, and return how many are left."""
    kept = 0
    for index in range(count):
        guesses[kept] = guesses[index]
        kept += not _has_lower_image(s, guesses[index], order, names)
    return kept


@kernel
def _copy_guesses(s: Search, source: Ints, count: int) -> Ints:
    guesses = new_ints(s.arena, count)
    for index in range(count):
        guesses[index] = source[index]
    return guesses


@kernel
def drop_symmetric(s: Search, position: Position, guesses: Ints, count: int) -> int:
    """Drop guesses that mirror a lower one at this position, and return how many are left."""
    game, found = s.game, s.symmetries
    if not (game.symmetric and s.tactics.shortcuts & SYMMETRY):
        return count
    found.set_low, found.set_high = fingerprint(s, position, s.namer.own_names, s.namer.own_names)
    hash_cells(s, position)
    _group_absent(s, position)
    _group_interchangeable(s, position)
    alike = 0
    for symbol in range(game.symbols):
        alike += found.first_alike[symbol] != symbol
    if alike:
        count = _keep_lowest(s, guesses, count, s.namer.own_names, s.namer.own_names)
    for index in range(game.order_count):
        order = game.orders + index * game.length
        if not s.stop and _match_symbols(s, order):
            # Checking a symmetry takes a pass over the candidates: first see if it is of use.
            first, names = 0, found.symbol_names
            while first < count and not _has_lower_image(s, guesses[first], order, names):
                first += 1
            if first < count and _keeps_set(s, position, order, names):
                count = _keep_lowest(s, guesses, count, order, names)
    return count


@kernel
def _keep_without_merged(s: Search, panel: Panel, kept: Ints) -> int:
    """Write and count the guesses whose only absent symbol is the lowest, 64 at a time."""
    found, count = s.symmetries, 0
    for block in range(block_count(panel)):
        uses, used = block_features(s, panel, block) + s.game.length * LANES, splat(0)
        for symbol in range(s.game.symbols):
            if found.first_alike[symbol] != symbol:
                used |= load(uses + symbol * LANES)
        count = keep_lanes(panel, block, at_most(used, splat(0)), kept, count)
    return count


@kernel
def narrowed(s: Search, position: Position, panel: Panel) -> Panel:
    """Return a panel that will do for the position and all below it, shorter if there is one.

    Unlike other symmetries, absent symbols stay alike in every subset of the candidates.
    """
    game = s.game
    if not (game.symmetric and s.tactics.shortcuts & NARROWING):
        return panel
    absent = _group_absent(s, position)
    if absent <= max(1, panel.absent) or not can_spare_panel(s, panel.count):
        return panel
    if game.repeats and s.scorer.feature_rows > game.length:
        guesses = new_ints(s.arena, panel.count)
        count = _keep_without_merged(s, panel, guesses)
    else:
        guesses = _copy_guesses(s, panel.guesses, panel.count)
        count = _keep_lowest(s, guesses, panel.count, s.namer.own_names, s.namer.own_names)
    return new_panel(s, guesses, count, absent)


@kernel
def distinct_panel(s: Search, position: Position, panel: Panel) -> Panel:
    """Return a panel for this position alone, without its symmetric guesses."""
    if not s.game.symmetric:
        return panel
    guesses = _copy_guesses(s, panel.guesses, panel.count)
    count = drop_symmetric(s, position, guesses, panel.count)
    return panel if count == panel.count else new_panel(s, guesses, count, 0)
