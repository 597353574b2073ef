"""Finding the rounds among the words of a line, or else saying what is wrong with them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from strategy.errors import InputError
from strategy.game.scores import AnyScore
from strategy.parsing.codes import read_guess
from strategy.parsing.scanner import Scanner, Words
from strategy.parsing.scores import UnknownSpelling
from strategy.parsing.text import folded, quoted
from strategy.parsing.vocabulary import CAPTIONS, means, translations

_LONGEST_SCORE = 24  # in words, as a puzzle's clue has them
_LONGEST_GAP = 8  # between a guess and its score
_COUNTING = ("bull", "cow", "either", "miss", *"012345")


class WrittenRound(NamedTuple):
    guess: str
    score: AnyScore
    spelling: str  # of the score


Step = tuple[int, list[WrittenRound | str]]  # where it ends, and the round and labels that it took


def rounds_in(words: Words, scanner: Scanner) -> list[WrittenRound | str] | None:
    """Return the rounds that the words hold, with the labels that were passed over."""
    for attempt in (words, *_score_last(words, scanner)):
        for with_labels in (False, True):
            found = _RoundFinder(attempt, scanner, with_labels).run()
            if found and any(isinstance(each, WrittenRound) for each in found):
                return found
    return None


def _score_last(words: Words, scanner: Scanner) -> Iterator[Words]:
    """Move a leading score to the end, if it is labelled and so not the number of the round."""
    for end in range(1, min(len(words), 7)):
        text = " ".join(words[:end])
        labelled = re.search(r"\d", text) and re.search(r"[^\W\d]", text)
        if scanner.rules.scorer.names_places or (labelled and scanner.is_whole(text)):
            rest = words[end:]
            if scanner.is_score(words[:end]) and not any(scanner.is_score([it]) for it in rest):
                yield rest + words[:end]


class _RoundFinder:
    """Finds a reading of all the words, by backtracking.

    A score may span words, so where it ends is a choice. The longest is tried first, and a
    shorter one if the rest of the line then makes no sense. Labels are the last resort.
    """

    def __init__(self, words: Words, scanner: Scanner, with_labels: bool) -> None:
        self.words, self.scanner, self.with_labels = words, scanner, with_labels
        self.came_from: dict[int, tuple[int, list[WrittenRound | str]]] = {}
        # In a word game any word can be scored, so a listed one is taken for the guess.
        listed = list(filter(scanner.is_code_like, words))
        self.has_listed = bool(listed)
        self.has_code = not all(means(word, *CAPTIONS) for word in listed)

    def run(self) -> list[WrittenRound | str] | None:
        pending: list[tuple[int, Step]] = [(0, (0, []))]
        while pending:
            start, (at, taken) = pending.pop()
            if at not in self.came_from:
                self.came_from[at] = start, taken
                if at == len(self.words):
                    return self.path_to(at)
                pending += [(at, step) for step in reversed(list(self.steps(at)))]
        return None

    def path_to(self, at: int) -> list[WrittenRound | str]:
        path: list[WrittenRound | str] = []
        while at:
            at, taken = self.came_from[at]
            path += reversed(taken)
        return path[::-1]

    def steps(self, at: int) -> Iterator[Step]:
        """Return each round or label that can start at a word, the likeliest first."""
        word = self.words[at]
        played = self.scanner.guess_at(self.words, at)
        if played and not (self.with_labels and self.is_rather_label(word)):
            yield from self.scored(*played)
        if self.with_labels and self.is_label(at):
            yield at + 1, self.worth_noting([word])

    def is_rather_label(self, word: str) -> bool:
        """Return whether a word is not in the list, and is a caption or beside one that is."""
        unlisted = bool(self.scanner.rules.words) and not self.scanner.is_code_like(word)
        return unlisted and (self.has_listed or means(word, *CAPTIONS))

    def scored(self, guess: str, after: int) -> Iterator[Step]:
        words, scanner = self.words, self.scanner
        for start in range(after, min(after + _LONGEST_GAP, len(words))):
            labels = self.worth_noting(words[after:start])
            for end in range(self.last_end(start), start, -1):
                score, text = scanner.score(words[start:end]), " ".join(words[start:end])
                if isinstance(score, InputError) or self.is_colours(start, end):
                    continue
                if start > after and not self.stands_apart(text, bool(labels)):
                    continue
                if scanner.is_whole(text) or self.ends_round(end):
                    yield end, [*labels, WrittenRound(guess, score, text)]
            telling = means(words[start], *_COUNTING, "not", "wrong", "place")
            telling |= bool(scanner.guess(words[start]) and scanner.rules.guess_fault(guess))
            is_label = self.is_word(words[start]) and not telling
            if not (self.with_labels and (is_label or self.is_in_phrase(start, words[after - 1]))):
                return

    def is_in_phrase(self, at: int, guess: str) -> bool:
        """Return whether a listed word belongs to a phrase, and is not written as the guess is."""
        word, pairs = self.words[at], (self.words[at - 1 : at + 1], self.words[at : at + 2])
        is_unlike = (guess.isupper() and not word.isupper()) or (guess.islower() and word.istitle())
        in_phrase = any(self.scanner.is_phrase(pair) for pair in pairs if guess not in pair)
        return self.scanner.is_listed(word) and in_phrase and is_unlike

    def stands_apart(self, score: str, after_words: bool) -> bool:
        """Return whether the words before a score can be neither more pegs nor a negation."""
        if not self.scanner.has_cows or re.search(r"\d", score) or means(score, "nothing"):
            return True
        if after_words:
            return len(score.split()) > 3 and not means(score, "peg")  # a clue
        return any(map(str.isalpha, score))

    def last_end(self, start: int) -> int:
        """Return the furthest end of a score: the next word that can only be a guess."""
        end = min(start + _LONGEST_SCORE, len(self.words))
        for at in range(start + 1, end):
            word = self.words[at]
            worded = translations(word) if self.with_labels else means(word, *_COUNTING)
            worded = worded or (word.isdigit() and len(word) < 3)
            if self.scanner.guess(word) and not worded and not self.scanner.is_score([word]):
                return at
        return end

    def is_colours(self, start: int, end: int) -> bool:
        """Return whether a score, such as "red white", could as well be more of a code."""
        colours = set(map(folded, self.scanner.rules.colours))
        return colours.issuperset(map(folded, self.words[start:end]))

    def ends_round(self, at: int) -> bool:
        if at == len(self.words):
            return True
        is_label = self.with_labels and self.is_rather_label(self.words[at])
        return not is_label and self.scanner.guess_at(self.words, at) is not None

    def is_word(self, word: str) -> bool:
        """Return whether a word holds nothing of a guess or a score."""
        scanner = self.scanner
        if means(word, *CAPTIONS) or not word.strip("-–—"):
            return True
        if scanner.is_code_like(word) or (scanner.guess(word) and not self.has_code):
            return False
        counts = len(word) > 1 and means(word, "bull", "cow")
        return not (counts or re.search(r"\d", word) or scanner.is_score([word]))

    def is_label(self, at: int) -> bool:
        """Return whether a word between rounds can be passed over. A number may, if it is alone."""
        word, scanner = self.words[at], self.scanner
        if means(word, *CAPTIONS) and scanner.guess(word):  # Only before a guess is it a caption.
            following = (it for it in self.words[at + 1 : at + 3] if not it.isdigit())
            return scanner.is_code_like(next(following, ""))
        if self.is_word(word):
            return True
        if scanner.is_code_like(word) or scanner.guess(word):
            return False
        if not re.search(r"\d", word):
            # A bullet or a name may look like pegs, as + and Bob do.
            return at == 0 and scanner.has_cows and not means(word, "peg", "win", "nothing")
        if not word.isdigit():
            return not scanner.is_score([word]) and len(re.findall(r"\d", word)) < 3
        beside = self.words[max(at - 1, 0) : at] + self.words[at + 1 : at + 2]
        alone = not any(it.isdigit() and not scanner.guess(it) for it in beside)
        scores = at > 0 and scanner.is_score([word]) and bool(self.worth_noting(beside[:1]))
        return alone and not scores and at + 1 < len(self.words) and len(word) < 3

    def worth_noting(self, labels: Words) -> list[WrittenRound | str]:
        """Return the labels that a note must name: those that are not known to mean nothing."""
        return [
            label
            for label in labels
            if any(unicodedata.category(c)[0] == "L" or c >= "\u2600" for c in label)
            and not means(label, *CAPTIONS, "filler")
        ]


def first_fault(words: Words, scanner: Scanner) -> tuple[int, str]:
    """Return how many rounds the words hold before the trouble, and what it is."""
    search = _RoundFinder(words, scanner, with_labels=True)
    search.run()
    guesses = {at: it for at in search.came_from if (it := scanner.guess_at(words, at))}
    at = max(guesses, default=0)
    before = sum(isinstance(each, WrittenRound) for each in search.path_to(at))
    guess, start = guesses.get(at, ("", 0))
    if scanner.rules.colours and any(map(scanner.is_code_like, words[start : start + 1])):
        guess, start = "", at  # The code goes on.
    rest = words[start : start + _LONGEST_SCORE]
    rest[1:] = takewhile(lambda word: not scanner.guess(word) or translations(word), rest[1:])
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
    return bool(scanner.guess(words[0])) and not (translations(words[0]) or may_be_marks)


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
    unknown = [word for word in words if not translations(word) and not scanner.is_score([word])]
    if unknown and (len(words) > 1 or not has_guess):
        return f"{quoted(unknown[0])} is not understood"
    error = scanner.score(words)
    if has_guess and isinstance(error, InputError):
        return str(error)
    return "there is no guess for this score"
