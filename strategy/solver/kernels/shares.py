"""Sharing a budget among the parts of a guess. The kernels and the scheduler both do it so."""

from strategy.solver.kernels.constants import INFINITE


def part_target(lower: int, budget: int, missing: int, promise: int, promises: int) -> int:
    """Return the bound to ask of a part: its own, plus its share of what the guess lacks.

    Raising a bound a little costs far less than finding the cost. `promises` is the sum over the
    parts still to be asked, so the last is asked for all the rest. With no budget to reach, only
    the cost will do.
    """
    if budget == INFINITE:
        return INFINITE
    return lower + max(1, (missing * promise + promises - 1) // promises)
