"""Reading a history that was typed or pasted, line by line.

Whatever could change its meaning is understood, named in a note, or refused.
"""

import re
from contextlib import suppress

from strategy.errors import InputError
from strategy.game.rules import Rules, games_like
from strategy.game.scores import History
from strategy.messages import counted
from strategy.parsing.headers import Header
from strategy.parsing.rounds import WrittenRound, first_fault, rounds_in
from strategy.parsing.scanner import Scanner, Words
from strategy.parsing.scores import (
    MARKS_IN_EMOJI,
    ONE_COUNT,
    Notation,
    bare_counts,
    read_marks,
    with_emoji,
)
from strategy.parsing.text import naming, quoted, visible
from strategy.parsing.vocabulary import CAPTIONS, means

MAX_CHARACTERS = 20_000
_LONGEST_ROUND = 8  # in lines
_QUOTED_LINES = 5  # of those skipped
_REMARK = re.compile(r"\s(?:# .*|// .*|(\([^()]*\))\s*$)")
_COMMENT = re.compile(r"\s*(#(?!\d|[A-Z/0]+[!?]|N/A)|//)")  # but not a spreadsheet's #REF!
_NOT_A_DIVIDER = re.compile(r"[^\s|:+=*~_\-–—─-╿]")


def read_transcript(text: str, notation: Notation) -> History:
    """Return the rounds in the text, and note what was passed over or assumed."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a history of more than {MAX_CHARACTERS:,} characters is past the limit")
    try:
        reader = _Reader(text, notation.rules)
    except InputError as error:
        raise InputError(_with_other_rules(str(error), text, notation.rules)) from None
    notation.learn(each.spelling for each in reader.rounds)
    history = []
    for number, (guess, score, spelling) in enumerate(reader.rounds, 1):
        is_settled = reader.scanner.has_cows and bare_counts(spelling)  # by the lines above them
        with naming(f"round {number}"):
            history.append((guess, score if is_settled else notation.read(spelling)))
    for remark in reader.notes():
        notation.note(remark)
    return history


class Line:
    """One line of a history, and what it is if it is no round."""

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
        rest = [word for word in self.words[next(ends, len(self.words)) :] if _has_alnum(word)]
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

    def is_marks(self) -> bool:
        """Return whether the line is a score alone, and no divider, comment or listed word."""
        is_listed = self.scanner.is_listed(" ".join(self.words))
        is_other = is_listed or self.is_comment or "|" in self.text
        return not is_other and self.scanner.is_score(self.words)

    def bare_guesses(self) -> list[str]:
        """Return the guesses of the line, if it holds nothing else after its caption."""
        words, guesses, at = self.scanner.words(self.text.rpartition(":")[2]), [], 0
        while played := self.scanner.guess_at(words, at):
            guesses.append(played[0])
            at = played[1]
        return guesses if at == len(words) and not (self.is_comment or self.is_marks()) else []

    def is_aside(self) -> bool:
        """Return whether the line is a phrase with a listed word, such as "Entry denied"."""
        has_listed = any(map(self.scanner.is_listed, self.words))
        return has_listed and self.scanner.is_phrase(self.words) and ":" not in self.text

    def is_divider(self) -> bool:
        """Return whether the line holds only punctuation and captions, and is no score."""
        if _NOT_A_DIVIDER.search("".join(self.words)) or self.holds_guess():
            return False
        return "|" in self.text or isinstance(self.scanner.score(self.words), InputError)

    def is_prose(self, is_title: bool) -> bool:
        """Return whether the line is a title or a remark. A round with a mistake is neither."""
        words, scanner = self.words, self.scanner
        if means(words[0], "total") and not self.holds_guess():
            return True
        named_game = is_title and means(words[-1], "peg")  # as "Strike and Ball" is
        if not named_game and any(scanner.is_score(words[at:]) for at in range(len(words))[-3:]):
            return False
        if scanner.rules.scorer.names_places and re.search(MARKS_IN_EMOJI, self.text):
            return False
        first = next(filter(_has_alnum, words), "")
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


def _has_alnum(word: str) -> bool:
    return any(map(str.isalnum, word))


class _Reader:
    def __init__(self, text: str, rules: Rules) -> None:
        text = with_emoji(visible(text))
        if rules.scorer.names_places and re.search(rf"{MARKS_IN_EMOJI} +{MARKS_IN_EMOJI}", text):
            text = re.sub(MARKS_IN_EMOJI, r"\n\g<0>\n", text)  # A grid has lost its line ends.
        texts = text.splitlines()
        self.scanner = Scanner(rules, texts)
        self.rounds: list[WrittenRound] = []
        self.labels: list[str] = []
        self.skipped: list[Line] = []
        self.header: Header | None = None
        self.assumed_order = False
        lines = [Line(n, it, self.scanner) for n, it in enumerate(texts, 1) if it.strip()]
        if not (rules.scorer.names_places and self._read_grid(lines)):
            self._read(lines)

    def notes(self) -> list[str]:
        scanner, rounds = self.scanner, self.rounds
        notes = [f"Skipped {line}." for line in self.skipped[:_QUOTED_LINES]]
        if more := ", ".join(str(line.number) for line in self.skipped[_QUOTED_LINES:]):
            notes.append(f"Skipped these lines too: {more}.")
        if labels := ", ".join(map(quoted, dict.fromkeys(self.labels))):
            notes.append(f"Took these for labels that change nothing: {labels}.")
        if self.assumed_order:
            order = "cows first, then bulls" if scanner.cows_first else "bulls first, then cows"
            notes.append(f"Took the bare counts as {order}; label them, as in 1A2B, to be sure.")
        spellings = {each.spelling.lstrip("- ") for each in rounds}
        if scanner.has_cows and rounds and spellings <= {"0", f"0/{scanner.rules.length}"}:
            notes.append(f"Took {rounds[0].spelling} for {rounds[0].score}; {ONE_COUNT}.")
        if not scanner.has_cows:
            captions = dict.fromkeys(each.guess for each in rounds if means(each.guess, *CAPTIONS))
            notes += [f"Took {word} for a guess, and not for a caption." for word in captions]
        return notes

    def _read_grid(self, lines: list[Line]) -> bool:
        """Read a shared grid, whose guesses stand apart. Return whether the lines are one."""
        scanner, rows = self.scanner, [line for line in lines if line.is_marks()]
        if not rows or any(rounds_in(line.words, scanner) for line in lines):
            return False
        top = lines.index(rows[0])
        is_block = rows[:2] == lines[top : top + 2] and len(rows) > 1
        if not is_block and any(line.ends_in_guess() or line.holds_guess() for line in lines[:top]):
            return False  # Each guess has its marks below it.
        sides = (
            [(line, guess) for line in side for guess in line.bare_guesses()]
            for side in (lines[top:], lines[:top])
        )
        played = max(sides, key=lambda side: sum(scanner.is_listed(guess) for _, guess in side))
        unwon = len(rows) - (scanner.score(rows[-1].words) == scanner.rules.scorer.win)
        while len(played) > unwon and not scanner.is_listed(played[-1][1]):
            played.pop()  # It is a remark that looks like a guess.
        if len(played) == unwon:
            del rows[unwon:]  # Players keep the secret to themselves.
        if len(rows) != len(played):
            raise InputError(
                f"there are marks for {counted(len(rows), 'round')}, but "
                f"{counted(len(played), 'guess', 'guesses')}; give the guess of each row"
            )
        for row, (_, guess) in zip(rows, played, strict=True):
            if not self._add([guess, *row.words]):
                raise self._refusal(row, [guess, *row.words])
        used = {*rows, *(line for line, _ in played)}
        self.skipped += [line for line in lines if line not in used]
        return True

    def _read(self, lines: list[Line]) -> None:
        first = lines[0].text.strip() if len(lines) > 1 else ""
        # A programming puzzle starts with the number of its rounds.
        has_count = bool(re.fullmatch("[0-9]{1,2}", first)) and not self.scanner.guess(first)
        at = int(has_count)
        while at < len(lines):
            at += self._take(lines[at : at + _LONGEST_ROUND])
        if has_count and int(first) != len(self.rounds):
            raise InputError(f"{lines[0]}, is no guess, and not the number of rounds that follow")
        if not self.rounds and (prose := [line for line in self.skipped if not line.is_comment]):
            raise self._refusal(prose[-1], prose[-1].words)

    def _take(self, lines: list[Line]) -> int:
        """Read the first line, with those that hold the score of its guess. Return how many."""
        line = lines[0]
        if line.is_comment:
            self._skip_comment(line)
        elif line.names_columns():
            self._skip(line)
        elif not (self._add_row(line) or self._add(line.words) or self._add_before_remark(line)):
            spans = _spans(lines)
            for count, words in reversed(spans):
                if self._add(words):
                    self.skipped += [each for each in lines[1:count] if each.is_aside()]
                    return count
            won = bool(self.rounds) and self.rounds[-1].score == self.scanner.rules.scorer.win
            farewell = won and not line.ends_in_guess() and not line.holds_round()
            if line.is_divider() or farewell or line.is_prose(is_title=not self.rounds):
                self._skip(line)
            else:
                count, words = spans[0] if spans else (1, line.words)
                last = lines[count - 1]
                raise self._refusal(line if last.holds_guess() else last, words)
        return 1

    def _add(self, words: Words) -> bool:
        """Take the rounds that the words hold, and return whether there were any."""
        found = rounds_in(words, self.scanner) or []
        rounds = [each for each in found if isinstance(each, WrittenRound)]
        self.rounds += rounds
        self.labels += [each for each in found if isinstance(each, str)]
        if self.scanner.has_cows and any(bare_counts(each.spelling) for each in rounds):
            sure = self.header and self.header.names_guess and len(self.header.counts) == 2
            self.assumed_order |= not sure and bool(self.skipped or self.labels or self.header)
        return bool(rounds)

    def _add_row(self, line: Line) -> bool:
        """Take the round that the column names pick. Named counts are read in no other way."""
        if not self.header or not (words := self.header.round_in(line.text, self.scanner)):
            return False
        if not (added := self._add(words)) and len(self.header.counts) == 2:
            raise self._refusal(line, words)
        return added

    def _add_before_remark(self, line: Line) -> bool:
        remark = _REMARK.search(line.text)
        if not remark or Line(line.number, remark[0], self.scanner).holds_round():
            return False
        words = self.scanner.words(line.text[: remark.start()])
        last = (rounds_in(words, self.scanner) or [""])[-1]
        if isinstance(last, str) or (remark[1] and not self.scanner.is_whole(last.spelling)):
            return False
        self.labels.append(remark[0])
        return self._add(words)

    def _skip(self, line: Line) -> None:
        """Pass over a line without a round, and heed what it says of the columns."""
        header = Header(line.text)
        if header.names_score and (header.names_guess or not header.unknown):
            self.labels += header.unknown
        elif not any(map(str.isalnum, "".join(line.words))):
            return
        else:
            self.skipped.append(line)
            if self.rounds:
                return
        if len(header.names) > 1:
            self.header = header
        if header.cows_first is not None:
            self.scanner.cows_first = header.cows_first

    def _skip_comment(self, line: Line) -> None:
        header = Header(line.text)
        if len(header.counts) == 2 and not header.unknown and len(header.names) > 2:
            self._skip(line)
        elif header.cows_first or line.holds_round():
            self.skipped.append(line)

    def _refusal(self, line: Line, words: Words) -> InputError:
        before, cause = first_fault(words, self.scanner)
        return InputError(f"round {len(self.rounds) + before + 1}: {cause} ({line})")


def _spans(lines: list[Line]) -> list[tuple[int, Words]]:
    """If the first line ends in a guess, return the words of its first 2 lines, 3, and so on."""
    spans: list[tuple[int, Words]] = []
    words = lines[0].words
    for count, line in enumerate(lines[1:] if lines[0].ends_in_guess() else [], 2):
        if line.is_aside():
            continue
        starts_round = spans and line.holds_guess() and not line.scanner.is_score(line.words)
        if line.holds_round() if line.is_comment else starts_round:
            break
        if line.words and not line.is_comment:
            words = words + line.words
            spans.append((count, words))
    return spans


def _with_other_rules(refusal: str, text: str, rules: Rules) -> str:
    """Return a refusal, with the options under which the text would make sense."""
    if other := _other_game(text, rules):
        if len(text.split()) > 2 or not text.rstrip().endswith("B"):  # One round may be a typo.
            refusal = re.sub(r"; if it has lost a leading zero, write \d+", "", refusal)
        return f"{refusal}. Every round fits --game {other}"
    marked = any(read_marks(word, max(rules.length, 5)) for word in text.split())
    if marked and "--feedback" not in refusal and rules.feedback != "marks":
        refusal += ". For a mark on each place, use --feedback marks"
    scanner = Scanner(rules, [])
    if not (rules.words or rules.colours or any(map(scanner.is_code_like, scanner.words(text)))):
        refusal += ". Other codes need --colours, --symbols or --words"
    return refusal


def _other_game(text: str, rules: Rules) -> str | None:
    """Return the first named game of another length in which the text is a legal history."""
    if rules.words or rules.colours:
        return None
    for name, game in games_like(rules).items():
        if game.length != rules.length and re.search(rf"(?<!\d)\d{{{game.length}}}(?!\d)", text):
            with suppress(InputError):
                rounds = _Reader(text, game._replace(feedback=rules.feedback)).rounds
                if rounds and not any(game.fault(each.guess) for each in rounds):
                    return name
    return None
