"""Scores in words: `1A2B`, `2 cows, 1 bull`, `Fermi Pico`, `one is right but misplaced`."""

import re
from collections.abc import Iterable
from itertools import groupby

from strategy.errors import InputError
from strategy.game.scores import Score
from strategy.parsing.vocabulary import means, pieces, translations

_PLAIN = ("filler", "all", "among")  # These say nothing of what a count counts.


class LoneB(InputError):
    """A score counts only B, which is the cow in some games and the bull in others."""

    def __init__(self, text: str, count: int) -> None:
        super().__init__(
            f"the score {text.upper()} is ambiguous, as B is the cow in some games and the "
            f"bull in others: write 0A{count}B for cows, or {count}A0B for bulls"
        )
        self.count = count


def meanings_of_b(scores: Iterable[str]) -> set[str]:
    """Return what B may count: the same as a label that starts with B, or what others do not."""
    found = (re.sub("^[bw]*w[bw]*$", "w", piece) for score in scores for piece in pieces(score))
    labels = {piece for piece in found if means(piece, "bull", "cow")}
    return {"bull" if means(it, "bull") == it.startswith("b") else "cow" for it in labels}


def worded_score(text: str, length: int) -> Score | None:
    """Return the score that the words give, if all the languages that know them agree."""
    if means(text, "peg"):
        pegs = ["bull" if means(piece, "bull") else "cow" for piece in pieces(text)]
        return Score(pegs.count("bull"), pegs.count("cow"))
    scores = {_score(meanings, text, length) for meanings in translations(text)} - {None}
    return scores.pop() if len(scores) == 1 else None


def worded_count(text: str, kind: str) -> int | None:
    """Return the count that the words give, if it is of that kind or just of what is right."""
    for meanings in translations(text):
        said = [meaning.replace("nothing", "0") for meaning in meanings if meaning not in _PLAIN]
        if len(said) == 1 and said[0].isdigit() and text != "a":
            return int(said[0])
        match _counts(said):
            case [(counted, count)] if counted in (kind, "right"):
                return count
    return None


def counted_by(name: str) -> str | None:
    """Return what a column of this name counts: bull, cow, either, miss or right."""
    return next(filter(None, map(_kind, translations(name))), None)


def tally(counts: list[tuple[str, int]], text: str) -> Score | None:
    """Return the score of labelled counts. B is whichever kind the other label is not."""
    found = dict(counts)
    if len(found) < len(counts) or len(found) not in (1, 2) or "right" in found:
        return None
    either = found.pop("either", 0)
    if either and not found:
        raise LoneB(text, either)
    return Score(found.get("bull", either), found.get("cow", either))


def _score(meanings: list[str], text: str, length: int) -> Score | None:
    said = [meaning for meaning in meanings if meaning != "filler"]
    if said in (["nothing"], ["all", "wrong"]):
        return Score(0, 0)
    if set(said) == {"win"}:
        return Score(length, 0)
    zero = "0" if {"right", "place"} & {*said} else "nothing"
    counts = _counts(
        [meaning.replace("nothing", zero) for meaning in said if meaning not in _PLAIN]
    )
    if any(kind == "miss" for kind, _ in counts):
        return _with_misses(counts, text, length)
    if counts == [("bull", 0)] and "place" in said:  # "None is in place" leaves the cows open.
        return None
    if counts and counts[0][0] == "right":
        return _of_all_right(counts[0][1], counts[1:], "among" in said, text)
    if [kind for kind, _ in counts] == ["cow", "right"]:
        return Score(counts[1][1], counts[0][1])
    return tally(counts, text)


def _with_misses(counts: list[tuple[str, int]], text: str, length: int) -> Score | None:
    """Read baseball's `1S1B1O`, where the outs are the other places, and B is a ball."""
    hits = [("cow" if kind == "either" else kind, n) for kind, n in counts if kind != "miss"]
    score = tally(hits, text) if hits else Score(0, 0)
    places = sum(count for _, count in counts)
    if score and places != length and len(hits) < 2:  # Some games count whole turns as outs.
        raise InputError(f"the counts of {text.upper()} add up to {places}, not {length}")
    return score


def _counts(meanings: list[str]) -> list[tuple[str, int]]:
    """Return each count with its kind. Their words all follow them, or all come first."""
    numbers = [int(meaning) for meaning in meanings if meaning.isdigit()]
    runs = [(numeric, list(run)) for numeric, run in groupby(meanings, str.isdigit)]
    kinds = [kind for numeric, run in runs if not numeric and (kind := _kind(run))]
    paired = len(runs) == 2 * len(kinds) == 2 * len(numbers)
    return list(zip(kinds, numbers, strict=True)) if paired else []


def _kind(meanings: list[str]) -> str | None:
    said = sorted("wrong" if m == "not" else m for m in meanings if m not in (*_PLAIN, "right"))
    match said:
        case []:
            return "right" if "right" in meanings else None
        case ["either"]:
            return "either"
        case ["miss"] | ["nothing"]:
            return "miss"
        case ["bull"] | ["place"] | ["bull", "place"]:
            return "bull"
        case ["cow"] | ["place", "wrong"] | ["cow", "place", "wrong"]:
            return "cow"
    return None


def _of_all_right(right: int, rest: list[tuple[str, int]], among: bool, text: str) -> Score | None:
    """Read a count of right symbols, which may or may not include those that follow it."""
    match rest:
        case []:
            return None if right else Score(0, 0)
        case [("bull", bulls), ("cow", cows)] | [("cow", cows), ("bull", bulls)]:
            return Score(bulls, cows) if bulls + cows == right else None
        case [("bull", bulls)] if bulls > right:
            return Score(bulls, right)
        case [("bull", bulls)] if among or not bulls:
            return Score(bulls, right - bulls)
        case [("cow", cows)] if among:
            return Score(right - cows, cows) if cows <= right else None
        case [("cow", cows)] if str(right) in text:  # as a program prints "2 correct, 1 misplaced"
            return Score(right, cows)
        case [(_, count)]:
            raise InputError(
                f"the score {text!r} is ambiguous, as the {right} may or may not include the "
                f"{count}; write bulls and cows, as in 1A2B"
            )
    return None
