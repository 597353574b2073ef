"""Scores: of one guess against many secrets, and of a block of guesses against them.

A score is a sum of one term for each place of the secret. Secrets share most of their terms, so
each distinct one is listed, and worked out once a block. A term depends on the place, its symbol
and its trait.

- Where bulls and matches are counted, the trait is how often the symbol occurs earlier.
- With marks, a class is a number in base 3: 0 for exact, 1 for elsewhere, 2 for neither. Each
  symbol marks its own places in the guess, so the trait of a symbol's first place is a bit for each
  place that has it, and that of the others is 0.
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
    store,
)
from strategy.solver.backend.records import LANES, Bytes, Ints, Longs, Shorts
from strategy.solver.kernels.arena import (
    array_maker,
    new_bytes,
    new_ints,
    new_longs,
    new_shorts,
    record_maker,
)
from strategy.solver.kernels.constants import EACH_PLACE_ALONE, FEW_SYMBOLS, MARKS
from strategy.solver.kernels.layout import Search
from strategy.solver.kernels.scratch import Scorer, Term, Terms

_SIXTEEN_TIMES = byte_table(lambda copies: 16 * copies)
PLANE_PLACES, PLANE_CLASSES = 5, 243  # A byte holds the last five marks, and another the rest.
_new_scorer, _new_terms = record_maker(Scorer), array_maker(Terms)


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
def _prepare_counts(s: Search) -> None:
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
def can_score_pairs(s: Search) -> bool:
    """Return whether two codes give each other the same score, and a word has a bit for each."""
    return s.scorer.has_masks != 0 and s.game.feedback != EACH_PLACE_ALONE and s.game.classes <= 64


@kernel
def score_pairs(s: Search, codes: Ints, count: int, seen: Longs) -> int:
    """Score the first code with each other, and set the class's bit for both. Return its own."""
    by_matches, by_bulls = s.game.class_by_matches, s.game.class_by_bulls
    masks, own = s.scorer.guess_masks, seen[0]
    places, copies = masks[2 * codes[0]], masks[2 * codes[0] + 1]
    for index in range(1, count):
        theirs = masks + 2 * codes[index]
        bulls, matches = bit_count(places & theirs[0]), bit_count(copies & theirs[1])
        bit = 1 << by_matches[matches] - by_bulls[bulls]
        own, seen[index] = own | bit, seen[index] | bit
    return own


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
    """Add up each secret's terms, as `_count_term` defines them."""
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
def _count_each(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
    if s.scorer.has_masks:
        _count_by_masks(s, guess, secrets, count, classes)
    else:
        _count_by_places(s, guess, secrets, count, classes)


@kernel
def _count_term(features: Bytes, length: int, feedback: int, term: Term) -> Lanes:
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
def _class_of_counts(terms: Lanes, by_matches: Lanes, by_bulls: Lanes) -> Lanes:
    """Return the class for the sum of a secret's terms."""
    return look_up(by_matches, high_nibble(terms)) - look_up(by_bulls, terms & splat(15))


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
def _prepare_marks(s: Search) -> None:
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
def _mark_each(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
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
def _mark_term(features: Bytes, length: int, tables: Bytes, term: Term) -> Lanes:
    """Return `_mark_value` for a block of guesses, from two tables of 16 sets of places each."""
    places, table = load(features + (length + term.symbol) * LANES), tables + 2 * term.trait * LANES
    below_16 = look_up(load(table), places + splat(0x70))
    return below_16 | look_up(load(table + LANES), places - splat(16))


@kernel
def _store_wide_term(features: Bytes, length: int, term: Term, planes: Bytes) -> None:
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
def _unmarked_class(classes: int, plane: int) -> int:
    """Return one byte of the class of no marks."""
    return (classes - 1) // PLANE_CLASSES if plane else (classes - 1) % PLANE_CLASSES


@kernel
def set_up_scorer(s: Search) -> None:
    game, arena = s.game, s.arena
    s.scorer = scorer = _new_scorer(arena)
    scorer.traits = new_shorts(arena, game.guesses * game.length)
    if game.feedback == MARKS:
        _prepare_marks(s)
    else:
        _prepare_counts(s)
    kinds = scorer.trait_count * game.length * game.symbols
    most = min(kinds, game.secrets * game.length)
    scorer.terms, scorer.term_slots = _new_terms(arena, most), new_ints(arena, kinds)
    scorer.terms_of = new_ints(arena, game.secrets * game.length)
    scorer.term_values = new_bytes(arena, most * scorer.planes * LANES)
    scorer.feature_rows = game.length + game.symbols * (game.symbols <= FEW_SYMBOLS)
    scorer.all_features = new_bytes(arena, (game.length + game.symbols) * LANES)


@kernel
def score_each(s: Search, guess: int, secrets: Ints, count: int, classes: Shorts) -> None:
    """Write the class of one guess's score against each secret."""
    if s.game.feedback == MARKS:
        _mark_each(s, guess, secrets, count, classes)
    else:
        _count_each(s, guess, secrets, count, classes)


@kernel
def describe_symbols(s: Search, features: Bytes) -> None:
    """Add a row for each symbol to the rows of places: its copies, or its places as bits."""
    length, by_place = s.game.length, s.game.feedback == MARKS
    for symbol in range(s.game.symbols):
        use = splat(0)
        for place in range(length):
            here = equal(load(features + place * LANES), splat(symbol))
            use += here & splat(1 << place if by_place else 1)
        store(features + (length + symbol) * LANES, use)


@kernel
def list_terms(s: Search, secrets: Ints, count: int) -> None:
    """Prepare to score blocks of guesses against these secrets."""
    game, scorer, length = s.game, s.scorer, s.game.length
    slots, listed, term_bytes = scorer.term_slots, 0, scorer.planes * LANES
    for index in range(scorer.term_count):
        slots[scorer.terms[index].kind] = 0
    for index in range(count):
        for place in range(length):
            at = secrets[index] * length + place
            kind = (scorer.traits[at] * length + place) * game.symbols + game.digits[at]
            if not slots[kind]:
                term = scorer.terms[listed]
                term.place, term.symbol, term.trait = place, game.digits[at], scorer.traits[at]
                listed += 1
                term.kind, slots[kind] = kind, listed
            scorer.terms_of[index * length + place] = (slots[kind] - 1) * term_bytes
    scorer.term_count = listed


@kernel
def _with_symbols(s: Search, features: Bytes) -> Bytes:
    """Return a block's features with the rows of the symbols, which a panel may lack."""
    if s.scorer.feature_rows > s.game.length:
        return features
    for place in range(s.game.length):
        store(s.scorer.all_features + place * LANES, load(features + place * LANES))
    describe_symbols(s, s.scorer.all_features)
    return s.scorer.all_features


@kernel
def work_out_terms(s: Search, features: Bytes) -> None:
    """Write each listed term for a block of guesses."""
    features = _with_symbols(s, features)
    terms, values, planes = s.scorer.terms, s.scorer.term_values, s.scorer.planes
    length, feedback, count = s.game.length, s.game.feedback, s.scorer.term_count
    if feedback != MARKS:
        for index in range(count):
            store(values + index * LANES, _count_term(features, length, feedback, terms[index]))
    elif planes == 1:
        tables = s.scorer.mark_tables
        for index in range(count):
            store(values + index * LANES, _mark_term(features, length, tables, terms[index]))
    else:
        for index in range(count):
            _store_wide_term(features, length, terms[index], values + index * planes * LANES)


@kernel
def _sum_of_terms(values: Bytes, terms: Ints, length: int) -> Lanes:
    total = load(values + terms[length - 1]) if length & 1 else splat(0)
    for pair in range(length >> 1):
        total += load(values + terms[2 * pair]) + load(values + terms[2 * pair + 1])
    return total


@kernel
def score_rows(s: Search, first: int, count: int, rows: Bytes) -> None:
    """Write a row of classes for each of `count` listed secrets, from the block's terms."""
    game, length, values = s.game, s.game.length, s.scorer.term_values
    terms_of, planes = s.scorer.terms_of + first * length, s.scorer.planes
    if game.feedback == MARKS:
        for plane in range(planes):
            unmarked = splat(_unmarked_class(game.classes, plane))
            for index in range(count):
                marks = _sum_of_terms(values + plane * LANES, terms_of + index * length, length)
                store(rows + (index * planes + plane) * LANES, unmarked - marks)
        return
    by_matches, by_bulls = load(game.class_by_matches), load(game.class_by_bulls)
    for index in range(count):
        counts = _sum_of_terms(values, terms_of + index * length, length)
        store(rows + index * LANES, _class_of_counts(counts, by_matches, by_bulls))


@kernel
def match_rows(s: Search, first: int, count: int, rows: Bytes) -> None:
    """Write a row of matches, bulls and cows together, in the same way. Not for marks."""
    length, values = s.game.length, s.scorer.term_values
    terms_of = s.scorer.terms_of + first * length
    for index in range(count):
        counts = _sum_of_terms(values, terms_of + index * length, length)
        store(rows + index * LANES, high_nibble(counts))
