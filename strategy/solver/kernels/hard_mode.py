"""Hard mode: a guess keeps each exact symbol in its place, and holds all that were marked.

Every candidate meets those demands. So a position states them by the places of its first candidate,
and a candidate may always be guessed. The demands only grow, so a panel of the parent's legal
guesses holds all of a part's. A guess that splits nothing is still never needed: without it, later
guesses meet fewer demands.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import (
    at_most,
    bit_count,
    equal,
    load,
    lowest_bit,
    splat,
    without_lowest_bit,
)
from strategy.solver.backend.records import LANES, Bytes
from strategy.solver.kernels.arena import new_ints
from strategy.solver.kernels.codes import places_with
from strategy.solver.kernels.layout import Panel, Position, Search
from strategy.solver.kernels.memo import demands_key
from strategy.solver.kernels.panels import block_count, block_features, keep_lanes, new_panel


@kernel
def add_demands(s: Search, position: Position, part: Position, guess: Bytes, marks: int) -> None:
    """Give a part the position's demands, and those of a guess's marks. It may be the position."""
    length, digits = s.game.length, s.game.digits
    before, code = digits + position.codes[0] * length, digits + part.codes[0] * length
    exact, marked, held = position.exact_places, 0, 0
    for place in range(length - 1, -1, -1):
        exact, marked = exact | (marks % 3 == 2) << place, marked | (marks % 3 > 0) << place
        marks //= 3
    for place in range(length):
        demanded = bit_count(places_with(before, length, code[place]) & position.held_places)
        revealed = bit_count(places_with(guess, length, code[place]) & marked)
        earlier = bit_count(places_with(code, place, code[place]))
        held |= (earlier < max(demanded, revealed)) << place
    part.exact_places, part.held_places = exact, held


@kernel
def _legal_lanes(s: Search, position: Position, features: Bytes) -> int:
    length, lanes = s.game.length, -1
    code, places = s.game.digits + position.codes[0] * length, position.exact_places
    while places:
        place, places = lowest_bit(places), without_lowest_bit(places)
        lanes &= at_most(load(features + place * LANES) ^ splat(code[place]), splat(0))
    places = position.held_places
    while places and lanes:
        place, places = lowest_bit(places), without_lowest_bit(places)
        copies = splat(0)
        for other in range(length):
            copies -= equal(load(features + other * LANES), splat(code[place]))
        lanes &= at_most(splat(bit_count(places_with(code, place + 1, code[place]))), copies)
    return lanes


@kernel
def legal_panel(s: Search, position: Position) -> Panel:
    """Return those of the position's guesses that meet its demands."""
    source = position.panel
    if not position.held_places or s.tactics.consistent:
        return source
    key = demands_key(s, position, s.namer.own_names, s.namer.own_names)[0]
    if key == source.demands_key:
        return source
    top, count = s.arena.top, 0
    guesses = new_ints(s.arena, source.count)
    for block in range(block_count(source)):
        lanes = _legal_lanes(s, position, block_features(s, source, block))
        count = keep_lanes(source, block, lanes, guesses, count)
    s.arena.top = top  # The same place is taken again, without the unused rest.
    panel = new_panel(s, new_ints(s.arena, count), count, source.absent)
    panel.demands_key = key
    return panel
