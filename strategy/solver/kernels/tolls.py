"""Chains of tolls, which are the one form of every objective."""

from strategy.solver.backend.dialect import entry, kernel
from strategy.solver.backend.records import Longs
from strategy.solver.kernels.arena import record_maker
from strategy.solver.kernels.constants import NEVER
from strategy.solver.kernels.keys import hashed
from strategy.solver.kernels.layout import Search, Toll

_new_toll = record_maker(Toll)


@kernel
def endless_toll(s: Search, amount: int) -> Toll:
    """Return the toll that is the same in every round."""
    toll = _new_toll(s.arena)
    toll.amount, toll.later, toll.key = amount, toll, hashed(amount)
    toll.is_total, toll.is_free, toll.free_after = amount == 1, amount == 0, 0 if amount else NEVER
    return toll


@entry
def new_tolls(s: Search, amounts: Longs, count: int) -> Toll:
    """Return the first of these tolls. The last goes on, and equal tails get equal keys."""
    later = endless_toll(s, amounts[count - 1])
    while count > 0 and amounts[count - 1] == later.amount:
        count -= 1
    for at in range(count - 1, -1, -1):
        toll = _new_toll(s.arena)
        toll.amount, toll.later, toll.key = amounts[at], later, hashed(amounts[at] ^ later.key)
        toll.is_total = toll.is_free = 0
        toll.free_after = 0 if later.amount else min(NEVER, later.free_after + 1)
        later = toll
    return later
