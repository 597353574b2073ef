"""One line of a history, and what it is if it is no round."""

import re

from strategy.errors import InputError
from strategy.parsing.headers import Header
from strategy.parsing.letters import quoted
from strategy.parsing.rounds import rounds_in
from strategy.parsing.scanner import Scanner
from strategy.parsing.vocabulary import means

_COMMENT = re.compile(r"\s*(#(?!\d|[A-Z/0]+[!?]|N/A)|//)")  # but not a spreadsheet's #REF!
_NOT_A_RULE = re.compile(r"[^\s|:+=*~_\-–—─-╿]")


class Line:
    def __init__(self, number: int, text: str, scanner: Scanner) -> None:
        self.number, self.text, self.scanner = number, text, scanner
        start = _COMMENT.match(text)
        self.is_comment = start is not None and start[1][0] not in scanner.rules.symbols
        self.words = scanner.words(text.lstrip(" \t#/") if self.is_comment else text)

    def __str__(self) -> str:
        return f"line {self.number}, {quoted(self.text, 100)}"

    def ends_in_guess(self) -> bool:
        return any(end == len(self.words) for _, end in self._guesses())

    def holds_guess(self) -> bool:
        return any(self.scanner.is_code_like(guess) for guess, _ in self._guesses())

    def holds_round(self) -> bool:
        """Return whether a guess is followed by some score, or by numbers that could be one."""
        scanner = self.scanner
        ends = (end for guess, end in self._guesses() if scanner.is_code_like(guess))
        rest = [word for word in self.words[next(ends, len(self.words)) :] if _has_letters(word)]
        if sum(word.isdigit() and len(word) == 1 for word in rest) > 1:
            return True
        has_score = any(scanner.is_score([word]) for word in rest)
        return has_score or bool(rounds_in(self.words, scanner))

    def names_columns(self) -> bool:
        """Return whether the line is column names, though some of them could be guesses."""
        if re.search(r"[\d:]", self.text):
            return False
        header = Header(self.text)
        could_be_round = not header.delimiter or any(map(self.scanner.guess, header.unknown))
        return header.names_score and header.names_guess and not (header.unknown and could_be_round)

    def is_rule(self) -> bool:
        """Return whether the line holds only punctuation and captions, and is no score."""
        if _NOT_A_RULE.search("".join(self.words)) or self.holds_guess():
            return False
        return "|" in self.text or isinstance(self.scanner.score(self.words), InputError)

    def is_prose(self, is_title: bool) -> bool:
        """Return whether the line is a title or a remark. A round with a slip is neither."""
        words, scanner = self.words, self.scanner
        named_game = is_title and means(words[-1], "peg")  # as "Strike and Ball" is
        if not named_game and any(scanner.is_score(words[at:]) for at in range(len(words))[-3:]):
            return False
        first = next(filter(_has_letters, words), "")
        if not re.match(r"\W*[^\W\d]", self.text) or scanner.guess_at(words, 0):
            unlisted = bool(scanner.rules.words) and not any(map(scanner.is_code_like, words))
            return is_title and unlisted and len(words) > 1 and first.isalpha()
        if any(means(word, "secret") for word in words):
            return True
        if is_title:
            return not scanner.is_code_like(first) and not self.holds_round()
        return not any(scanner.is_code_like(it) or scanner.is_score([it]) for it in words)

    def _guesses(self) -> list[tuple[str, int]]:
        starts = (self.scanner.guess_at(self.words, at) for at in range(len(self.words)))
        return list(filter(None, starts))


def _has_letters(word: str) -> bool:
    return any(map(str.isalnum, word))
