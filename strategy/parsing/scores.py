"""Reading a score, in any of the ways that games and people write one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from strategy.errors import InputError
from strategy.game.feedback import Bulls, BullsAndCows, Feedback, Marks
from strategy.game.rules import Rules
from strategy.game.scores import UNKNOWN, AnyScore, PartialScore, Score
from strategy.messages import Note
from strategy.parsing.text import plain, quoted, visible
from strategy.parsing.vocabulary import means
from strategy.parsing.worded_scores import LoneB, meanings_of_b, tally, worded_count, worded_score

ONE_COUNT = (
    "if your game counts only the right places, use --feedback bulls; "
    "if it counts right symbols wherever they stand, use --feedback matches"
)
_PEGS = {
    **dict.fromkeys("xх×●⚫+r🔴", "bull"),
    **dict.fromkeys("oо○◯⚪w", "cow"),
    "b": "either",
}
_BLANK_PEGS = "._-·"
_MARKS = {
    **dict.fromkeys([*"g2🟩🟢💚🟧🟠🧡", "green"], "g"),
    **dict.fromkeys([*"y1🟨🟡💛🟦🔵💙🟪🟣💜", "yellow", "purple"], "y"),
    **dict.fromkeys([*"._-·bx0⬛⬜⚫⚪🖤🤍◻◼◽◾▫▪", "grey", "gray", "black"], "."),
    UNKNOWN: UNKNOWN,
}
MARKS_IN_EMOJI = f"(?:[{''.join(sign for sign in _MARKS if sign > '■')}]\ufe0f?){{2,}}"
_COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "black", "white"]
_EMOJI = {"square": "🟥🟧🟨🟩🟦🟪⬛⬜", "circle": "🔴🟠🟡🟢🔵🟣⚫⚪", "heart": "❤🧡💛💚💙💜🖤🤍"}
_SHORTCODE = rf":(?:large_)?({'|'.join(_COLOURS)})(?:_[a-z]+){{0,2}}_({'|'.join(_EMOJI)}):"
_ASSUMPTIONS = [  # Games differ in what these signs mean.
    (Marks, "[12]", "with 2 as green and 1 as yellow; if your game differs, write g and y"),
    (Marks, r"\?.|.\?", "with ? as a mark that is unknown; if it is your game's yellow, write y"),
    (BullsAndCows, r"^\d ?o$", "with O as an out; if it is your game's cow, write C"),
]
_DASHES = str.maketrans("‐‑‒–—−", "------", "\ufe0f\ufe0e")
_COUNT = "([0-9]{1,2})"
_UNKNOWN_COUNT = re.compile(r"(?<![\d?_])[?_](?![\d?_])")  # Shells leave `_` alone.


class UnknownSpelling(InputError):
    """The text is no score at all, as opposed to an ambiguous or impossible one."""


class Notation:
    """Reads the scores of one history. Their labels tell what a lone B counts in any of them."""

    def __init__(self, rules: Rules, note: Note) -> None:
        self.rules, self.note = rules, note
        self._spellings: list[str] = []
        self._noted: set[str] = set()

    def learn(self, spellings: Iterable[str]) -> None:
        """Take the labels of these scores as evidence of what B counts."""
        self._spellings += spellings

    def read(self, text: str) -> AnyScore:
        """Return the score that the text means, with a note if a sign of it could mean another."""
        scorer = self.rules.scorer
        try:
            score = read_score(text, scorer)
        except LoneB as lone:
            kinds = {"cow"} if self.rules.name == "baseball" else set()  # There, B is a ball.
            kinds = meanings_of_b(self._spellings) or kinds
            if len(kinds) != 1:
                raise
            return read_score(f"{lone.count} {kinds.pop()}", scorer)
        self.learn([text])
        for kind, signs, remark in _ASSUMPTIONS:
            is_assumed = isinstance(scorer, kind) and re.search(signs, _spelling(text))
            if is_assumed and signs not in self._noted:
                self._noted.add(signs)
                self.note(f"Took {quoted(text)} for {score}, {remark}.")
        return score


def read_score(text: str, scorer: Feedback[Any]) -> AnyScore:
    """Return the score that the text means under a feedback."""
    typed, spelling = text.strip(), _spelling(text)
    if means(spelling, "win") or (isinstance(scorer, Bulls) and spelling == "exact match"):
        return scorer.win  # type: ignore[no-any-return]
    if (partial := _partial_counts(spelling, scorer)) is not None:
        return partial
    # Dashes may also just part the score from its guess, and a full stop may end the line.
    attempts = [spelling, spelling.removeprefix("-").strip(), spelling.lstrip("- ")]
    attempts += [attempt[:-1] for attempt in attempts if re.fullmatch(r"[^.]+\.", attempt)]
    if isinstance(scorer, Marks):
        found = {read_marks(attempt, scorer.length) for attempt in attempts} - {None}
        if marks := found.pop() if len(found) == 1 else read_marks(spelling, scorer.length):
            return _any_like(marks, scorer) if UNKNOWN in marks else _checked_marks(marks)
    for attempt in dict.fromkeys(attempts):
        if isinstance(scorer, BullsAndCows):
            if score := _bulls_and_cows(attempt, scorer.length):
                return _checked(score, typed, scorer)
        elif not isinstance(scorer, Marks) and (count := _count(attempt, scorer)) is not None:
            return _any_like(str(count), scorer)
    if spelling in (UNKNOWN, "_"):
        return _any_like(UNKNOWN, scorer)
    raise UnknownSpelling(_advice(typed, spelling, scorer))


def bare_counts(text: str) -> tuple[int, int] | None:
    """Return the counts of `1,2` or `12`, which do not say which of them is which."""
    spelling = _spelling(text).strip("-. ")
    pair = re.fullmatch(rf"{_COUNT}(?:\s*[,;:/|.-]\s*|\s+){_COUNT}", spelling)
    pair = pair or re.fullmatch("([0-9])([0-9])", spelling)
    signed = re.fullmatch(r"-\d\d", _spelling(text))
    return (int(pair[1]), int(pair[2])) if pair and not signed else None


def read_marks(text: str, length: int) -> str | None:
    """Return a mark for each place, or None. Typed marks must use one sign for every miss."""
    words = _spelling(text).replace(",", " ").split()
    signs = list(words[0]) if len(words) == 1 else words
    if len(signs) != length or not _MARKS.keys() >= set(signs):
        return None
    misses = {sign for sign in signs if _MARKS[sign] == "." and sign.isascii()}
    return "".join(map(_MARKS.__getitem__, signs)) if len(misses) < 2 else None


def with_emoji(text: str) -> str:
    """Return the text with the squares, circles and hearts that chat programs copy as names."""
    return re.sub(_SHORTCODE, lambda name: _EMOJI[name[2]][_COLOURS.index(name[1])], text)


def _spelling(text: str) -> str:
    spelling = with_emoji(plain(visible(text))).translate(_DASHES)
    return spelling.strip().strip(" \t\"'`()[]!").replace("。", "")


def _bulls_and_cows(spelling: str, length: int) -> Score | None:
    if spelling in ("0", "-"):
        return Score(0, 0)
    if re.fullmatch(rf"([+-]{_COUNT}[\s,/]*){{1,2}}", spelling):
        signed = re.findall(f"([+-]){_COUNT}", spelling)
        return tally([("bull" if sign == "+" else "cow", int(n)) for sign, n in signed], spelling)
    if counts := bare_counts(spelling):
        return Score(*counts)
    return _pegs(spelling, length) or worded_score(spelling, length)


def _pegs(spelling: str, length: int) -> Score | None:
    """Read one sign for each bull and cow, in any order."""
    signs = spelling.replace(" ", "").replace(",", "")
    if not signs or any(sign not in _PEGS and sign not in _BLANK_PEGS for sign in signs):
        return None
    kinds = [_PEGS[sign] for sign in signs if sign in _PEGS]
    if "-" in signs and set(signs) <= set("+-"):
        raise InputError(
            f"the score {spelling} is ambiguous: a dash could be a cow or an empty place; "
            "write x for each bull and o for each cow"
        )
    if len(kinds) < len(signs) and not 1 < len(signs) <= length:  # Blanks only fill up a row.
        return None
    counts = [(kind, kinds.count(kind)) for kind in dict.fromkeys(kinds)]
    return tally(counts, spelling) if kinds else Score(0, 0)


def _count(spelling: str, scorer: Feedback[Any]) -> int | None:
    """Read `2`, `2/4` or `2 correct`."""
    spelling = re.sub(rf"(?<=\d) ?(?:/|of|out of) ?{scorer.length}\b", "", spelling)
    return worded_count(spelling, "bull" if isinstance(scorer, Bulls) else "right")


def _checked_marks(marks: str) -> str:
    if marks.replace("g", "") == "y":
        raise InputError(f"no game gives the score {marks}: the last symbol has nowhere else to be")
    return marks


def _checked(score: Score, typed: str, scorer: BullsAndCows) -> Score:
    """Return the score if it is possible, or raise with what it may have been meant as."""
    length, possible = scorer.length, scorer.possible_scores()
    if score in possible:
        return score
    if sum(score) > length:
        reason = f"bulls and cows cannot add up to more than {length}"
    else:
        reason = "with every other place right, the last symbol has nowhere else to be"
    readings = {
        "gives cows first": Score(score.cows, score.bulls),
        "gives all matches first and exact ones second": Score(score.cows, score[0] - score[1]),
    }
    hints = [f". If yours {how}, write {it}" for how, it in readings.items() if it in possible]
    if typed.endswith(f"/{length}"):
        hints = [f"; {ONE_COUNT}"]
    echo = "" if typed == str(score) else f" ({score})"
    raise InputError(
        f"no game of {length} places gives the score {typed}{echo}: {reason}{''.join(hints)}"
    )


def _advice(typed: str, spelling: str, scorer: Feedback[Any]) -> str:
    """Return why a text is no score, with the feedback under which it would be one."""
    if not isinstance(scorer, Marks) and read_marks(spelling, max(scorer.length, 3)):
        return f"{quoted(typed)} gives a mark for each place; for that, use --feedback marks"
    if isinstance(scorer, Marks):
        example = f"{scorer.length} marks: g for exact, y for elsewhere and . for neither"
    elif not isinstance(scorer, BullsAndCows):
        example = f"a count from 0 to {scorer.length}, or win"
    elif (count := worded_count(spelling, "right")) and count <= scorer.length:
        return (
            f"the score {typed} is ambiguous: {ONE_COUNT}; if it gives both bulls and cows, "
            f"write both, as in {count}A0B or 0A{count}B"
        )
    else:
        example = "1A2B for 1 bull and 2 cows"
    return f"{quoted(typed)} is not a score; write {example}"


def _partial_counts(spelling: str, scorer: Feedback[Any]) -> AnyScore | None:
    """Read a score such as `1A?B`. Trying 0 and 1 for the `?` shows which count is unknown."""
    low = high = None
    if re.search(r"[^\W\d_]", spelling) and _UNKNOWN_COUNT.search(spelling):
        with suppress(InputError):
            low, high = (worded_score(_UNKNOWN_COUNT.sub(n, spelling), scorer.length) for n in "01")
    if not (low and high) or low == high:
        return None
    if any(pair != (0, 1) and pair[0] != pair[1] for pair in zip(low, high, strict=True)):
        return None
    bulls, cows = (n if n == other else UNKNOWN for n, other in zip(low, high, strict=True))
    if isinstance(scorer, Bulls) and cows == UNKNOWN != bulls:  # That is all that it tells.
        return _any_like(str(bulls), scorer)
    if not isinstance(scorer, BullsAndCows):
        return None
    return _any_like(UNKNOWN if bulls == cows else f"{bulls}A{cows}B", scorer)


def _any_like(score: str, scorer: Feedback[Any]) -> AnyScore:
    """Return the one score that fits, or a partial one."""
    scores: list[AnyScore] = list(islice(scorer.scores_like(score), 2))
    if not scores:
        raise InputError(f"no game of {scorer.length} places gives the score {score}")
    return scores[0] if len(scores) == 1 else PartialScore(score)
