"""Scoring the feedbacks that depend on two counts: the bulls, and all matches with them.

The trait of a place is how often its symbol occurs before it.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import (
    Lanes,
    bit_count,
    byte_table,
    equal,
    greater,
    high_nibble,
    load,
    look_up,
    splat,
)
from strategy.solver.backend.records import LANES, Bytes, Ints, Longs, Shorts
from strategy.solver.kernels.arena import new_bytes, new_longs
from strategy.solver.kernels.constants import EACH_PLACE_ALONE
from strategy.solver.kernels.layout import Search
from strategy.solver.kernels.scratch import Term

_SIXTEEN_TIMES = byte_table(lambda copies: 16 * copies)


@kernel
def _new_masks(s: Search, every_copy: bool) -> Longs:
    """Give each code a bit for each (place, symbol), and one for each (copy, symbol)."""
    game = s.game
    masks = new_longs(s.arena, 2 * game.guesses)
    for code in range(game.guesses):
        for place in range(game.length):
            symbol = game.digits[code * game.length + place]
            earlier = s.scorer.traits[code * game.length + place]
            masks[2 * code] |= 1 << place * game.symbols + symbol
            for copy in range(earlier, game.length if every_copy else earlier + 1):
                masks[2 * code + 1] |= 1 << copy * game.symbols + symbol
    return masks


@kernel
def prepare_counts(s: Search) -> None:
    game, scorer = s.game, s.scorer
    scorer.planes, scorer.trait_count = 1, game.length
    for code in range(game.guesses):
        digits, traits = game.digits + code * game.length, scorer.traits + code * game.length
        for place in range(game.length):
            for other in range(place):
                traits[place] += digits[other] == digits[place]
    scorer.copies_in_guess = new_bytes(s.arena, game.symbols)
    scorer.has_masks = game.length * game.symbols <= 64  # as in all the usual games
    if scorer.has_masks:
        scorer.guess_masks = scorer.secret_masks = _new_masks(s, False)
        if game.feedback == EACH_PLACE_ALONE:
            scorer.secret_masks = _new_masks(s, True)


@kernel
def _count_by_masks(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
    by_matches, by_bulls = s.game.class_by_matches, s.game.class_by_bulls
    places, copies = s.scorer.guess_masks[2 * guess], s.scorer.guess_masks[2 * guess + 1]
    masks = s.scorer.secret_masks
    for index in range(count):
        theirs = masks + 2 * secrets[index]
        bulls, matches = bit_count(places & theirs[0]), bit_count(copies & theirs[1])
        classes[index] = by_matches[matches] - by_bulls[bulls]


@kernel
def _count_by_places(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
    """Add up each secret's terms, as `count_term` defines them."""
    game, length, copies = s.game, s.game.length, s.scorer.copies_in_guess
    digits, traits, once = game.digits, s.scorer.traits, game.feedback != EACH_PLACE_ALONE
    by_matches, by_bulls = game.class_by_matches, game.class_by_bulls
    played = digits + guess * length
    for place in range(length):
        copies[played[place]] += 1
    for index in range(count):
        start, bulls, matches = secrets[index] * length, 0, 0
        for place in range(length):
            symbol, earlier = digits[start + place], traits[start + place]
            bulls += symbol == played[place]
            matches += (copies[symbol] > earlier) if once else copies[symbol] * (earlier == 0)
        classes[index] = by_matches[matches] - by_bulls[bulls]
    for place in range(length):
        copies[played[place]] = 0


@kernel
def count_each(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
    if s.scorer.has_masks:
        _count_by_masks(s, guess, secrets, count, classes)
    else:
        _count_by_places(s, guess, secrets, count, classes)


@kernel
def count_term(features: Bytes, length: int, feedback: int, term: Term) -> Lanes:
    """Return 1 for a bull, plus 16 for each match.

    A place is matched once if the guess has its symbol more often than the secret had it before.
    Or else the symbol's first place takes a match for each copy in the guess.
    """
    bull = equal(load(features + term.place * LANES), splat(term.symbol))
    copies = load(features + (length + term.symbol) * LANES)
    if feedback != EACH_PLACE_ALONE:
        return (greater(copies, splat(term.trait)) & splat(16)) - bull
    return look_up(_SIXTEEN_TIMES(), copies if term.trait == 0 else splat(0)) - bull


@kernel
def class_of_counts(terms: Lanes, by_matches: Lanes, by_bulls: Lanes) -> Lanes:
    """Return the class for the sum of a secret's terms."""
    return look_up(by_matches, high_nibble(terms)) - look_up(by_bulls, terms & splat(15))
