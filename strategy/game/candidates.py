"""Which secrets fit a history, and how a guess splits them."""

from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from strategy.game.codes import Codes, codebook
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
    """Return the secrets that fit every score in a listed game, the likeliest first."""
    return _remembered(rules, tuple(history))


@lru_cache(maxsize=_REMEMBERED)
def _remembered(rules: Rules, history: History) -> Codes:
    """A game's first rounds take nearly all the time, and are asked for again and again."""
    if not history:
        return Codes(codebook(rules), codebook(rules).secrets)
    known = min(len(history) - 1, _REMEMBERED - 2)
    codes = _remembered(rules, history[:known])
    for guess, score in history[known:]:
        meant = rules.scorer.scores_like(score) if isinstance(score, PartialScore) else [score]
        codes = codes.giving(guess, list(map(rules.scorer.number, meant)))
    return codes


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


def part_sizes(guess: str, candidates: Candidates, rules: Rules) -> dict[AnyScore, int]:
    """Return how many candidates give each score, lowest score first."""
    sizes = candidates.tally(guess)
    return {score: sizes[score] for score in sorted(sizes, key=rules.scorer.number)}


def parts_of(guess: str, candidates: Candidates, rules: Rules) -> dict[AnyScore, list[str]]:
    """Return the candidates that give each score, lowest score first."""
    parts = rules.scorer.split(guess, candidates)
    return {score: parts[score] for score in sorted(parts, key=rules.scorer.number)}
