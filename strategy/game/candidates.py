"""Which secrets fit a history, and how a guess splits them."""

from collections import Counter
from functools import lru_cache

from strategy.game.codes import Codes, codebook
from strategy.game.objectives import chances_of
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History, PartialScore

_REMEMBERED = 8  # positions


def candidates_after(rules: Rules, history: History) -> Codes:
    """Return the secrets that give every guess its score, the likeliest first."""
    return _remembered(rules, tuple(history))


@lru_cache(maxsize=_REMEMBERED)
def _remembered(rules: Rules, history: History) -> Codes:
    """A game's first rounds take nearly all the time, and are asked for again and again."""
    if not history:
        return Codes(codebook(rules), codebook(rules).secrets)
    known = min(len(history) - 1, _REMEMBERED - 2)
    codes = _remembered(rules, history[:known])
    for guess, score in history[known:]:
        meant = score.numbers if isinstance(score, PartialScore) else [rules.scorer.number(score)]
        codes = codes.giving(guess, meant)
    return codes


def fitting(rules: Rules, history: History) -> list[str]:
    """Return the candidates as strings."""
    return list(candidates_after(rules, history))


def chances(codes: Codes) -> dict[str, float]:
    """Return the chance of each of these candidates to be the secret."""
    return dict(zip(codes, chances_of(codes.weights), strict=True))


def part_chances(guess: str, codes: Codes) -> dict[AnyScore, float] | None:
    """Return the chance of each score, lowest score first; None if no weights were given."""
    if not codes.book.rules.weight_unit:
        return None
    weights, scores = codes.weights, codes.scores(guess)
    parts = dict.fromkeys(sorted(set(scores)), 0)
    for score, weight in zip(scores, weights if any(weights) else [1] * len(codes), strict=True):
        parts[score] += weight
    named = map(codes.book.rules.scorer.score_of, parts)
    return dict(zip(named, chances_of(list(parts.values())), strict=True))


def part_sizes(guess: str, codes: Codes) -> dict[AnyScore, int]:
    """Return how many of the codes give each score, lowest score first."""
    sizes = Counter(codes.scores(guess))
    return {codes.book.rules.scorer.score_of(number): sizes[number] for number in sorted(sizes)}


def parts_of(guess: str, codes: Codes) -> dict[AnyScore, list[str]]:
    """Return the codes that give each score, lowest score first."""
    scores = codes.scores(guess)
    parts: dict[int, list[str]] = {number: [] for number in sorted(set(scores))}
    for score, code in zip(scores, codes, strict=True):
        parts[score].append(code)
    return {codes.book.rules.scorer.score_of(number): part for number, part in parts.items()}
