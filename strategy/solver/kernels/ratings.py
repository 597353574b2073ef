"""What a part of each size adds to a guess's rating, in integers that every machine agrees on."""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.backend.records import Longs
from strategy.solver.kernels.arena import new_longs, record_maker
from strategy.solver.kernels.constants import BY_ENTROPY, BY_LIKELY_TOTAL, BY_PARTS, BY_SQUARES
from strategy.solver.kernels.layout import Ratings, Search

_LOG_BITS = 28  # the binary places of a logarithm
_ROUND = 256  # in the fixed point of a likely total
_new_ratings = record_maker(Ratings)


@kernel
def _log2(number: int) -> int:
    """Return the logarithm in fixed point. Squaring doubles it, which shows one more bit."""
    log = 0
    while number >> log > 1:
        log += 1
    mantissa = number << 30 >> log
    for _ in range(_LOG_BITS):
        mantissa = mantissa * mantissa >> 30
        bit = mantissa >> 31
        mantissa, log = mantissa >> bit, 2 * log + bit
    return log


@kernel
def _fill_logs(logs: Longs, count: int) -> None:
    """Fill a zeroed table, adding up prime factors so that equal products get equal sums."""
    for prime in range(2, count):
        if logs[prime] == 0:
            log, power = _log2(prime), prime
            while power < count:
                for multiple in range(1, (count - 1) // power + 1):
                    logs[multiple * power] += log
                power *= prime


@kernel
def set_up_ratings(s: Search) -> None:
    s.ratings = ratings = _new_ratings(s.arena)
    ratings.count = count = max(s.game.secrets, s.game.classes) + 2
    ratings.logs, ratings.by_ranking = new_longs(s.arena, count), new_longs(s.arena, count)
    ratings.by_merit = new_longs(s.arena, count)
    _fill_logs(ratings.logs, count)
    for size in range(1, count):
        ratings.by_merit[size] = 2 * size - 1


@kernel
def _rating_of(s: Search, size: int) -> int:
    """Return a part's rating. A greedy ranking must be convex in the size.

    The search rates a set by about its least total: a secret takes a little over a round, and one
    more for each good split that the set is away from a single secret. That steers the order of
    the search, and never what it may skip.
    """
    ranking, logs = s.tactics.ranking, s.ratings.logs
    if ranking == BY_LIKELY_TOTAL:
        splits = logs[size] * _ROUND // logs[max(2, s.game.classes * 3 // 4)]
        return size * (_ROUND * 6 // 5 + splits) if size > 1 else _ROUND
    if ranking == BY_SQUARES:
        return size * size
    if ranking == BY_ENTROPY:
        return size * logs[size]
    return -1 if ranking == BY_PARTS else 0


@entry
def set_tactics(s: Search, consistent: int, width: int, ranking: int) -> None:
    """Say which guesses are tried from now on, and how their parts are rated."""
    s.tactics.consistent, s.tactics.width, s.tactics.spare_rounds = consistent, width, 0
    if ranking != s.tactics.ranking:
        s.tactics.ranking = ranking
        for size in range(1, s.ratings.count):
            s.ratings.by_ranking[size] = _rating_of(s, size)


@kernel
def likely_total(s: Search, size: int) -> int:
    return s.ratings.by_ranking[size] // _ROUND
