"""Scores: of one guess against many secrets, and of a block of guesses against them.

A score is a sum of one term for each place of the secret. Secrets share most of their terms, so
each distinct one is listed, and worked out once a block. Only this module picks a feedback's own
kernels.
"""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import Lanes, equal, high_nibble, load, splat, store
from strategy.solver.backend.records import LANES, Bytes, Ints, Shorts
from strategy.solver.kernels.arena import array_maker, new_bytes, new_ints, new_shorts, record_maker
from strategy.solver.kernels.constants import FEW_SYMBOLS, MARKS
from strategy.solver.kernels.counted_scores import (
    class_of_counts,
    count_each,
    count_term,
    prepare_counts,
)
from strategy.solver.kernels.layout import Search
from strategy.solver.kernels.marked_scores import (
    mark_each,
    mark_term,
    prepare_marks,
    store_wide_term,
    unmarked_class,
)
from strategy.solver.kernels.scratch import Scorer, Terms

_new_scorer, _new_terms = record_maker(Scorer), array_maker(Terms)


@kernel
def set_up_scorer(s: Search) -> None:
    game, arena = s.game, s.arena
    s.scorer = scorer = _new_scorer(arena)
    scorer.traits = new_shorts(arena, game.guesses * game.length)
    if game.feedback == MARKS:
        prepare_marks(s)
    else:
        prepare_counts(s)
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
        mark_each(s, guess, secrets, count, classes)
    else:
        count_each(s, guess, secrets, count, classes)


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
            store(values + index * LANES, count_term(features, length, feedback, terms[index]))
    elif planes == 1:
        tables = s.scorer.mark_tables
        for index in range(count):
            store(values + index * LANES, mark_term(features, length, tables, terms[index]))
    else:
        for index in range(count):
            store_wide_term(features, length, terms[index], values + index * planes * LANES)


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
            unmarked = splat(unmarked_class(game.classes, plane))
            for index in range(count):
                marks = _sum_of_terms(values + plane * LANES, terms_of + index * length, length)
                store(rows + (index * planes + plane) * LANES, unmarked - marks)
        return
    by_matches, by_bulls = load(game.class_by_matches), load(game.class_by_bulls)
    for index in range(count):
        counts = _sum_of_terms(values, terms_of + index * length, length)
        store(rows + index * LANES, class_of_counts(counts, by_matches, by_bulls))


@kernel
def match_rows(s: Search, count: int, rows: Bytes) -> None:
    """Write a row of matches, bulls and cows together, in the same way. Not for marks."""
    length, values, terms_of = s.game.length, s.scorer.term_values, s.scorer.terms_of
    for index in range(count):
        counts = _sum_of_terms(values, terms_of + index * length, length)
        store(rows + index * LANES, high_nibble(counts))
