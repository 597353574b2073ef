"""Listing the legal codes, and scoring any guess against them. This needs no searcher.

`digits` holds the number of the symbol in each place of each legal guess. A guess that is scored
need not be legal: a symbol that the game lacks matches nothing.
"""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.backend.lanes import bit_count
from strategy.solver.backend.records import Bytes, Ints, Shorts
from strategy.solver.kernels.constants import BULLS, EACH_PLACE_ALONE, MARKS, MATCHES
from strategy.solver.kernels.layout import Rules


@kernel
def places_with(code: Bytes, length: int, symbol: int) -> int:
    """Return a bit for each place that holds the symbol."""
    places = 0
    for place in range(length):
        places |= (code[place] == symbol) << place
    return places


@kernel
def _first_symbol(rules: Rules, place: int) -> int:
    """Return the lowest symbol that a guess may have in a place."""
    return int(place == 0 and not (rules.leading_zero or rules.guess_leading_zero))


@entry
def count_guesses(rules: Rules) -> int:
    count, repeats = 1, rules.repeats | rules.guess_repeats
    for place in range(rules.length):
        count *= rules.symbols - _first_symbol(rules, place) - (0 if repeats else place)
    return rules.words or count


@kernel
def _list_from(rules: Rules, digits: Bytes, count: int, place: int) -> int:
    """List each guess that starts as the row after the last does. Return the new count."""
    length, repeats = rules.length, rules.repeats | rules.guess_repeats
    if place == length:
        for at in range(count * length, (count + 1) * length):
            digits[at + length] = digits[at]
        return count + 1
    for symbol in range(_first_symbol(rules, place), rules.symbols):
        if repeats or not places_with(digits + count * length, place, symbol):
            digits[count * length + place] = symbol
            count = _list_from(rules, digits, count, place + 1)
    return count


@entry
def list_guesses(rules: Rules, digits: Bytes) -> None:
    """Write the digits of a game without a word list. They need room for one guess more."""
    _list_from(rules, digits, 0, 0)


@entry
def list_secrets(rules: Rules, digits: Bytes, codes: Ints) -> int:
    """Write the guesses that may be the secret, in a game without a word list. Return the count."""
    count, length = 0, rules.length
    for guess in range(count_guesses(rules)):
        code = digits + guess * length
        faults = int(code[0] == 0 and not rules.leading_zero)
        for place in range(length if rules.guess_repeats and not rules.repeats else 0):
            faults |= places_with(code, place, code[place])
        codes[count], count = guess, count + (faults == 0)
    return count


@kernel
def compare(feedback: int, length: int, guess: Bytes, secret: Bytes) -> tuple[int, int, int]:
    """Return the bulls, the cows, and the marks as a number in base 3."""
    exact = cows = marks = 0
    for place in range(length):
        exact |= (guess[place] == secret[place]) << place
    spare = -1 if feedback == EACH_PLACE_ALONE else ~exact  # the secret's places not yet matched
    for place in range(length):
        is_bull = exact >> place & 1
        holders = 0 if is_bull else places_with(secret, length, guess[place]) & spare
        if feedback != EACH_PLACE_ALONE:
            spare ^= holders & -holders
        cows, marks = cows + (holders != 0), 3 * marks + 2 * is_bull + (holders != 0)
    return bit_count(exact), cows, marks


@kernel
def counted_score(feedback: int, length: int, bulls: int, cows: int) -> int:
    """Return the score in a feedback that has no marks."""
    if feedback == MATCHES:
        return bulls + cows + (bulls == length)
    return bulls if feedback == BULLS else 16 * bulls + cows


@kernel
def _score(feedback: int, length: int, guess: Bytes, secret: Bytes) -> int:
    bulls, cows, marks = compare(feedback, length, guess, secret)
    return marks if feedback == MARKS else counted_score(feedback, length, bulls, cows)


@entry
def score_codes(
    rules: Rules, digits: Bytes, guess: Bytes, codes: Ints, count: int, scores: Shorts
) -> None:
    """Write the score that each code gives the guess."""
    feedback, length = rules.feedback, rules.length
    for index in range(count):
        scores[index] = _score(feedback, length, guess, digits + codes[index] * length)


@entry
def keep_fitting(
    rules: Rules, digits: Bytes, guess: Bytes, codes: Ints, count: int, is_wanted: Bytes
) -> int:
    """Move the codes that give the guess a wanted score to the front, and return their count."""
    feedback, length, kept = rules.feedback, rules.length, 0
    for index in range(count):
        codes[kept] = code = codes[index]
        kept += is_wanted[_score(feedback, length, guess, digits + code * length)]
    return kept
