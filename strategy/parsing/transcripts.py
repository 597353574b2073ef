"""Reading a history that was typed or pasted, line by line.

Whatever could change its meaning is understood, named in a note, or refused.
"""

import re
from contextlib import suppress

from strategy.errors import InputError
from strategy.game.rules import Rules, games_like
from strategy.game.scores import History
from strategy.parsing.headers import Header
from strategy.parsing.letters import quoted, visible
from strategy.parsing.lines import Line
from strategy.parsing.rounds import WrittenRound, rounds_in
from strategy.parsing.scanner import Scanner, Words
from strategy.parsing.score_spellings import ONE_COUNT, bare_counts, read_marks
from strategy.parsing.slips import slip_in
from strategy.parsing.vocabulary import CAPTIONS, means

MAX_CHARACTERS = 20_000
_LONGEST_ROUND = 8  # in lines
_QUOTED_LINES = 5  # of those skipped
_REMARK = re.compile(r"\s(?:# .*|// .*|(\([^()]*\))\s*$)")


def read_transcript(text: str, rules: Rules) -> tuple[History, list[str]]:
    """Return the rounds in the text, and notes on what was passed over or assumed."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a history of more than {MAX_CHARACTERS:,} characters is past the limit")
    try:
        reader = _Reader(text, rules)
    except InputError as error:
        raise InputError(_with_other_rules(str(error), text, rules)) from None
    return [(guess, score) for guess, score, _ in reader.rounds], reader.notes()


class _Reader:
    def __init__(self, text: str, rules: Rules) -> None:
        texts = visible(text).splitlines()
        self.scanner = Scanner(rules, texts)
        self.rounds: list[WrittenRound] = []
        self.labels: list[str] = []
        self.skipped: list[Line] = []
        self.header: Header | None = None
        self.assumed_order = False
        self._read([Line(n, it, self.scanner) for n, it in enumerate(texts, 1) if it.strip()])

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

    def _read(self, lines: list[Line]) -> None:
        first = lines[0].text.strip() if len(lines) > 1 else ""
        # A programming puzzle starts with the number of its rounds.
        counted = bool(re.fullmatch("[0-9]{1,2}", first)) and not self.scanner.guess(first)
        at = int(counted)
        while at < len(lines):
            at += self._take(lines[at : at + _LONGEST_ROUND])
        if counted and int(first) != len(self.rounds):
            raise InputError(f"{lines[0]}, is no guess, and not the number of rounds that follow")
        if not self.rounds and (prose := [line for line in self.skipped if not line.is_comment]):
            raise self._slip(prose[-1], prose[-1].words)

    def _take(self, lines: list[Line]) -> int:
        """Read the first line, with those that hold the score of its guess. Return how many."""
        line = lines[0]
        if line.is_comment:
            self._pass_comment(line)
        elif line.names_columns():
            self._pass(line)
        elif not (self._add_row(line) or self._add(line.words) or self._add_before_remark(line)):
            spans = _spans(lines)
            for count, words in reversed(spans):
                if self._add(words):
                    return count
            won = bool(self.rounds) and self.rounds[-1].score == self.scanner.rules.scorer.win
            farewell = won and not line.ends_in_guess() and not line.holds_round()
            if line.is_rule() or farewell or line.is_prose(is_title=not self.rounds):
                self._pass(line)
            else:
                count, words = spans[0] if spans else (1, line.words)
                last = lines[count - 1]
                raise self._slip(line if last.holds_guess() else last, words)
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
            raise self._slip(line, words)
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

    def _pass(self, line: Line) -> None:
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

    def _pass_comment(self, line: Line) -> None:
        header = Header(line.text)
        if len(header.counts) == 2 and not header.unknown and len(header.names) > 2:
            self._pass(line)
        elif header.cows_first or line.holds_round():
            self.skipped.append(line)

    def _slip(self, line: Line, words: Words) -> InputError:
        before, cause = slip_in(words, self.scanner)
        return InputError(f"round {len(self.rounds) + before + 1}: {cause} ({line})")


def _spans(lines: list[Line]) -> list[tuple[int, Words]]:
    """If the first line ends in a guess, return its words with those of each more that may help."""
    spans: list[tuple[int, Words]] = []
    words = lines[0].words
    for count, line in enumerate(lines[1:] if lines[0].ends_in_guess() else [], 2):
        if line.holds_round() if line.is_comment else spans and line.holds_guess():
            break
        if line.words and not line.is_comment:
            words = words + line.words
            spans.append((count, words))
    return spans


def _with_other_rules(refusal: str, text: str, rules: Rules) -> str:
    """Return a refusal, with the options under which the text would make sense."""
    if other := _other_game(text, rules):
        if len(text.split()) > 2 or not text.rstrip().endswith("B"):  # One round may be a slip.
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
