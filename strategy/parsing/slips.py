"""Saying why the words of a line are no rounds."""

from itertools import takewhile

from strategy.errors import InputError
from strategy.parsing.letters import quoted
from strategy.parsing.rounds import LONGEST_SCORE, RoundFinder, WrittenRound
from strategy.parsing.scanner import Scanner, Words
from strategy.parsing.score_spellings import UnknownSpelling
from strategy.parsing.symbols import read_guess
from strategy.parsing.vocabulary import readings


def slip_in(words: Words, scanner: Scanner) -> tuple[int, str]:
    """Return how many rounds the words hold before the trouble, and what it is."""
    search = RoundFinder(words, scanner, with_labels=True)
    search.run()
    guesses = {at: it for at in search.came_from if (it := scanner.guess_at(words, at))}
    at = max(guesses, default=0)
    before = sum(isinstance(each, WrittenRound) for each in search.path_to(at))
    guess, start = guesses.get(at, ("", 0))
    if scanner.rules.colours and any(map(scanner.is_code_like, words[start : start + 1])):
        guess, start = "", at  # The code goes on.
    rest = words[start : start + LONGEST_SCORE]
    rest[1:] = takewhile(lambda word: not scanner.guess(word) or readings(word), rest[1:])
    for place in range(len(rest)):
        may_start_code = not guess or scanner.is_score(rest[:place])
        if may_start_code and (fault := _code_fault(rest[place:], scanner)):
            return before + bool(guess), fault
    if guess and (not rest or _starts_next_round(rest, scanner)):
        return before, f"the guess {scanner.rules.spelt(guess)} has no score"
    return before, _score_fault(rest, scanner, bool(guess))


def _starts_next_round(words: Words, scanner: Scanner) -> bool:
    """Return whether the words begin with a guess. Mistyped marks alone can look like one."""
    may_be_marks = len(words) == 1 and scanner.rules.scorer.names_places
    return bool(scanner.guess(words[0])) and not (readings(words[0]) or may_be_marks)


def _code_fault(words: Words, scanner: Scanner) -> str | None:
    """Return what is wrong with the code that starts the words, if it looks like one."""
    rules, code = scanner.rules, words[0]
    sized = abs(len(code) - rules.length) <= bool(rules.words) and scanner.is_score(words[1:2])
    is_count = code.isdigit() and scanner.is_score([code])
    if not sized and (is_count or not scanner.is_code_like(code)):
        return None
    if rules.colours and not sized:
        named = takewhile(lambda it: scanner.is_code_like(it) or not scanner.is_score([it]), words)
        code = " ".join(takewhile(str.isalpha, named)) or code
    try:
        read_guess(code, rules)
    except InputError as error:
        return str(error)
    return None


def _score_fault(words: Words, scanner: Scanner, has_guess: bool) -> str:
    for size in range(len(words) if has_guess else 0, 0, -1):
        error = scanner.score(words[:size])
        if isinstance(error, InputError) and not isinstance(error, UnknownSpelling):
            return str(error)
    unknown = [word for word in words if not readings(word) and not scanner.is_score([word])]
    if unknown and (len(words) > 1 or not has_guess):
        return f"{quoted(unknown[0])} is not understood"
    error = scanner.score(words)
    if has_guess and isinstance(error, InputError):
        return str(error)
    return "there is no guess for this score"
