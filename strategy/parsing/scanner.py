"""Telling the words of a line apart: guesses, scores, captions and the rest."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from strategy.errors import InputError
from strategy.game.feedback import BullsAndCows
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, Score
from strategy.parsing.codes import as_guess
from strategy.parsing.scores import MARKS_IN_EMOJI, UnknownSpelling, bare_counts, read_score
from strategy.parsing.text import folded
from strategy.parsing.vocabulary import CAPTIONS, UNSPACED, means, translations
from strategy.parsing.worded_scores import LoneB

Words = list[str]
_COUNTS = ("bull", "cow")
_SEPARATORS = ",;:=|\"'`‘’“”„«»()[]{}→⇒➜➡⟶，；：、（）【】「」｜＝│║"
_DATE = r"(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[AaPp][Mm]|Z|\+\d\d:\d\d)?"
_NO_SCORE = r"(?:^(?=.{9})|(?<=\[)|(?!0?\d:0\d(?!:)))"  # After a guess, 1:02 is a score.
_STAMP = re.compile(rf"(?<![\w:/.-])(?:{_DATE}(?:(?:T|,? ){_TIME})?|{_NO_SCORE}{_TIME})(?!\w|:\d)")
_MARKUP = re.compile(r"</?(?:b|i|p|br|t[dhr]|li|code)>|\*\*(\w[^*]{1,60})\*\*|>!|!<")
_TALLY = re.compile(r"(?<![\w,])\d{1,7}(?:,\d{3})? ([^\W\d]+)\b(?: left| remaining)?")
_CAPTIONED = re.compile(r"\b([^\W\d]{3,12}) ?(?:#\d\d?\b(?![.,]\d)[.:]?| \d\d?:(?!\S))")
_NUMBERED = re.compile(r"\s*+(([^\W\d]{0,12}) ?[#№]?)(\d\d?)([.):](?!\S)|[,;|\t](?= ?\w \w ))")


class Scanner:
    """Knows the guesses and scores of one game, as one text writes them."""

    def __init__(self, rules: Rules, lines: list[str]) -> None:
        self.rules = rules
        self.cows_first = False  # the order of bare counts
        self.has_cows = isinstance(rules.scorer, BullsAndCows)
        self._spaces = {ord(sign): " " for sign in _SEPARATORS if sign not in rules.symbols}
        self.guess = cache(partial(as_guess, rules=rules))  # It need not be a legal one.
        self._score = cache(self._read_score)
        starts = Counter(folded(re.split(r"\W", line.strip())[0]) for line in lines)
        self._openers = {word for word, count in starts.items() if count > 1}

    def words(self, line: str) -> Words:
        """Return the words of a line, without punctuation, captions and the round's number."""
        bare = _undecorated(line, self.rules)
        spaced = " ".join(map(self._joined, bare.split())).translate(self._spaces)
        words = [piece for word in spaced.split() for piece in self._unglued(word)]
        if bare.split()[:2] == line.split()[:2]:  # No caption has gone with a round's number.
            words = self._uncaptioned(line, words)
        words = [word for word in words if self.guess(word) or not means(word, *CAPTIONS)]
        return words[self._is_counted(words) :]

    def guess_at(self, words: Words, at: int) -> tuple[str, int] | None:
        """Return the guess that starts at a word, whole or a symbol a word, and where it ends."""
        length = self.rules.length
        if self.rules.colours:
            ends = range(at + 1, at + 3 * length + 1)  # A name may be several words.
        else:
            places = [len(word) == 1 or word.lower() == "blank" for word in words[at : at + length]]
            spread = sum(places) == length
            ends = range(at + (length if spread else 1), len(words) + 1)[:1]
        for end in ends:
            if guess := self.guess(" ".join(words[at:end])):
                return guess, end
        return None

    def score(self, words: Words) -> AnyScore | InputError:
        """Return the score that the words spell, or why they spell none."""
        text = " ".join(words)
        if self.cows_first and self.has_cows and (counts := bare_counts(text)):
            text = f"{counts[1]}A{counts[0]}B"
        return self._score(text)

    def is_score(self, words: Words) -> bool:
        """Return whether the words are meant as a score, if only as an impossible one."""
        return not isinstance(self.score(words), UnknownSpelling)

    def is_whole(self, score: str) -> bool:
        """Return whether a score is complete, so that no following word can belong to it."""
        if not self.has_cows or (means(score, "win") and not means(score, "right")):
            return True
        return len(re.findall(r"\d+", score)) > 1 or score[-1] in ".!"

    def is_listed(self, word: str) -> bool:
        """Return whether a word is in the game's lists."""
        guess = self.guess(word) if self.rules.words else None
        return guess is not None and not self.rules.guess_fault(guess)

    def is_code_like(self, word: str) -> bool:
        """Return whether a word is a legal code, or one typo away from it, or a colour."""
        rules = self.rules
        if rules.words and not rules.symbols.isdigit():
            return self.is_listed(word)
        if folded(word) in map(folded, rules.colours) or self.guess(word):
            return True
        known = sum(character in folded(rules.symbols) for character in folded(word))
        return max(len(word), rules.length) - 1 <= known <= rules.length + 1 and known > 1

    def is_phrase(self, words: Words) -> bool:
        """Return whether these are words of a sentence, though some of them could be guesses."""
        bare = [word.rstrip(".!?…") for word in words]
        if not all(word.isalpha() and not self.is_score([word]) for word in bare):
            return False
        return len(bare) > 1 and not all(map(self.guess, bare)) and not translations(" ".join(bare))

    def _read_score(self, text: str) -> AnyScore | InputError:
        try:
            return read_score(text, self.rules.scorer)
        except LoneB as lone:  # A placeholder: the other rounds will tell what B counts.
            return Score(0, lone.count)
        except InputError as error:
            return error

    def _is_counted(self, words: Words) -> bool:
        """Return whether the first word is the number of the round, and not of bulls or cows."""
        if len(words) < 3 or not re.fullmatch(r"#?\d{1,2}", words[0]) or self.guess(words[0]):
            return False
        labels = [word for word in words[1:5] if means(word, *_COUNTS)]
        return bool(self.guess(words[1])) and not (words[1] in labels and len(labels) == 2)

    def _uncaptioned(self, line: str, words: Words) -> Words:
        """Drop a caption that could be a guess, such as "Round" in a game of five letters.

        It is one if it comes before a colon and a guess, or if it starts line after line.
        """
        size = len(caption := line.partition(":")[0].translate(self._spaces).split())
        if size < len(words) and words[:size] == caption and "".join(caption).isalpha():
            after = words[size]
            is_next = self.guess(after) if means(caption[-1], *CAPTIONS) else self.is_listed(after)
            if is_next and any(map(self.guess, caption)):
                scored = self.is_score([after]) or means(after, *_COUNTS, *"012345")
                return words if scored else words[size:]
        if len(words) < 2:
            return words
        if folded(words[0]) in self._openers and words[1].isdigit() and not self.has_cows:
            if words[2:]:
                return words[2:] if self.is_code_like(words[2]) else words
            heading = words[0].istitle() and words == line.split() and len(words[1]) < 3
            return [] if heading and means(words[0], "round", "guess") else words
        return words

    def _joined(self, word: str) -> str:
        """Keep a code such as `1,2,3,4` one word, so that no score takes a symbol from it."""
        length = self.rules.length
        is_spread = length > 2 and len(word) == 2 * length - 1 and set(word[1::2]) == {","}
        is_code = is_spread and "," not in self.rules.symbols and self.guess(word)
        return word[::2] if is_code else word

    def _unglued(self, word: str) -> Words:
        """Part a guess from the signs around it, as in `1234+1-2`, `1234/1A2B` or `*1234*`."""
        symbols = self.rules.symbols
        guess, rest = word[: self.rules.length], word[self.rules.length :]
        if rest and rest[0] in "+-/–—" and rest[0] not in symbols and self.guess(guess):
            return [guess, rest.removeprefix("/")]
        bare = word.strip("".join(sign for sign in "*_.!?" if sign not in symbols))
        return [bare if bare != word and self.guess(bare) and not self.is_score([word]) else word]


def _undecorated(line: str, rules: Rules) -> str:
    """Return the line without times, tallies, markup and numbering. The game's symbols stay."""
    if rules.length > 2:
        line = _STAMP.sub(" ", line)
    line = _without(_TALLY, line, lambda word: means(word, "left") and not as_guess(word, rules))
    if not {*"<>*"} & {*rules.symbols}:
        line = _MARKUP.sub(r" \1 ", line)
    if not {*"()?"} & {*rules.symbols}:
        line = re.sub(r"(?<=[^\W\d]{3})(?:\(e?s\)|\?(?= \w))", "", line)  # "cow(s)", "Score? 1"
    if ">" not in rules.symbols:
        line = re.sub(r"(?:--?|=)?>", " ", line)
    if re.search(rf"(?<!\d)\d{{{max(rules.length, 3)}}}\.0\b", line):  # from a spreadsheet
        line = re.sub(r"(?<=\d)\.0\b", "", line)
    if max(rules.symbols) < UNSPACED[0]:
        line = re.sub(f"[{UNSPACED}]+|{MARKS_IN_EMOJI}", r" \g<0> ", line)
    if rules.length > 2:
        line = _without(_CAPTIONED, line, lambda word: means(word, "round", "guess"))
    return _unnumbered(line, rules)


def _without(pattern: re.Pattern[str], line: str, is_meant: Callable[[str], bool]) -> str:
    return pattern.sub(lambda found: " " if is_meant(found[1]) else found[0], line)


def _unnumbered(line: str, rules: Rules) -> str:
    """Return the line without the number that starts it, and the next ones in that style."""
    if not (first := _NUMBERED.match(line)):
        return line
    (before, word, number, after), rest = first.groups(), line[first.end() :]
    if as_guess(number, rules) or as_guess(word + number, rules):
        return line
    if not (before or rest.strip()) and after == ".":  # It may be a count with a full stop.
        return line
    is_caption = (after == ":" or means(word, *CAPTIONS)) and rest.strip()
    could_be_round = as_guess(word, rules) and not is_caption
    if could_be_round or (means(word, "bull", "cow", "right") and len(word) > 1):
        return line
    rounds = []
    for following in range(int(number) + 1, 100) if after in ".):" else ():
        found = re.search(rf"(?<=\s){re.escape(f'{before}{following}{after}')}\s(?=\s*+\S)", rest)
        if not found or rest.count("(", 0, found.start()) > rest.count(")", 0, found.start()):
            break
        rounds.append(rest[: found.start()])
        rest = rest[found.end() :]
    return " ".join([*rounds, rest])
