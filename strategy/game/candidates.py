"""Which secrets fit a history, and how a guess splits them."""

from array import array
from functools import lru_cache
from itertools import compress, count
from math import fsum, inf
from typing import TYPE_CHECKING, TypeAlias

from strategy.game.codes import Codes, codebook
from strategy.game.doubt import DoubtedScore, doubted, wrong_scores_in
from strategy.game.objectives import chances_of
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History, PartialScore

if TYPE_CHECKING:  # It needs NumPy.
    from strategy.game.sampling.sample import Sample

# Either has a `count` and a `tally` of scores. It is false only if no secret fits, and to iterate
# it gives all the candidates or raises LimitError.
Candidates: TypeAlias = "Codes | Sample"
_REMEMBERED = 8  # positions


def candidates_of(rules: Rules, history: History, seconds: float) -> Candidates:
    """Return the candidates in any game. The seconds limit one that is too large to list."""
    if rules.is_listed:
        return candidates_after(rules, history)
    rules.check_playable()
    from strategy.game.sampling.effort import Effort
    from strategy.game.sampling.sample import sample_after

    return sample_after(rules, history, Effort.within(seconds))


def candidates_after(rules: Rules, history: History) -> Codes:
    """Return the secrets that fit every score in a listed game, the likeliest first.

    If the word list has none, they are the other legal words that do.
    """
    listed = _remembered(rules, tuple(history), False)
    return listed if listed or not rules.guess_words else unlisted_after(rules, history)


def unlisted_after(rules: Rules, history: History) -> Codes:
    """Return the `guess_words` that give every guess its score."""
    return _remembered(rules, tuple(history), True)


def is_outside_list(rules: Rules, history: History) -> bool:
    """Return whether no listed secret fits, and some other legal word does."""
    candidates = candidates_after(rules, history) if rules.guess_words else None
    return bool(candidates and rules.fault(candidates[0]))


@lru_cache(maxsize=_REMEMBERED)
def _remembered(rules: Rules, history: History, unlisted: bool) -> Codes:
    """A game's first rounds take nearly all the time, and are asked for again and again."""
    if not history:
        book = codebook(rules)
        return Codes(book, book.unlisted if unlisted else book.secrets)
    if wrong := wrong_scores_in(history):
        return _despite_wrong_scores(rules, history, wrong, unlisted)
    known = min(len(history) - 1, _REMEMBERED - 2)
    codes = _remembered(rules, history[:known], unlisted)
    for guess, score in history[known:]:
        codes = codes.giving(guess, _numbers(score, rules))
    return codes


def _numbers(score: AnyScore, rules: Rules) -> set[int]:
    """Return the number of each score that a player's score may stand for."""
    meant = rules.scorer.scores_like(score) if isinstance(score, PartialScore) else [score]
    return set(map(rules.scorer.number, meant))


def _despite_wrong_scores(rules: Rules, history: History, wrong: int, unlisted: bool) -> Codes:
    """Return the secrets that give every sure score, and all but `wrong` of the doubted ones."""
    unsure = [(guess, score) for guess, score in history if isinstance(score, DoubtedScore)]
    codes = _remembered(rules, tuple(each for each in history if each not in unsure), unlisted)
    meant = [(guess, _numbers(score.given, rules)) for guess, score in unsure]
    fits = [map(numbers.__contains__, codes.scores(guess)) for guess, numbers in meant]
    is_kept = map((len(unsure) - wrong).__le__, map(sum, zip(*fits, strict=True)))
    codes = Codes(codes.book, array("i", compress(codes.numbers, is_kept)), codes.demands)
    for guess, _ in unsure if rules.hard_mode else ():
        codes = codes.giving(guess, set(codes.scores(guess)))  # It demands what all of them give.
    return codes


def least_wrong_scores(rules: Rules, history: History) -> int:
    """Return the fewest wrong scores, from 1, with which some secret fits."""
    return next(n for n in count(1) if candidates_after(rules, doubted(history, n, rules)))


def fitting(rules: Rules, history: History, seconds: float = inf) -> list[str]:
    """Return the candidates as strings, or raise LimitError if they cannot all be found."""
    return list(candidates_of(rules, history, seconds))


def chances(codes: Candidates) -> dict[str, float]:
    """Return the chance of each of these candidates to be the secret."""
    listed = list(codes)
    weights = codes.weights if isinstance(codes, Codes) else [1] * len(listed)
    return dict(zip(listed, chances_of(weights), strict=True))


def part_chances(guess: str, codes: Candidates) -> dict[AnyScore, float] | None:
    """Return the chance of each score, lowest score first; None if no weights were given."""
    if not (isinstance(codes, Codes) and codes.book.rules.weight_unit):
        return None
    weights, scores = codes.weights, codes.scores(guess)
    parts = dict.fromkeys(sorted(set(scores)), 0)
    for score, weight in zip(scores, weights if any(weights) else [1] * len(codes), strict=True):
        parts[score] += weight
    named = map(codes.book.rules.scorer.score_of, parts)
    return dict(zip(named, chances_of(list(parts.values())), strict=True))


def expected_size(guess: str, candidates: Candidates, rules: Rules) -> float:
    """Return how many candidates the guess leaves on average, each secret counted by its chance."""
    sizes, whole = part_sizes(guess, candidates, rules), candidates.count
    chances = part_chances(guess, candidates) or {score: n / whole for score, n in sizes.items()}
    return fsum(chances[score] * size for score, size in sizes.items())


def part_sizes(guess: str, candidates: Candidates, rules: Rules) -> dict[AnyScore, int]:
    """Return how many candidates give each score, lowest score first."""
    sizes = candidates.tally(guess)
    return {score: sizes[score] for score in sorted(sizes, key=rules.scorer.number)}
