"""The candidates of a position in a game that is too large to list."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import inf
from random import Random

import numpy as np

from strategy.errors import LimitError
from strategy.game.rules import Rules
from strategy.game.sampling.constraints import Constraints, Digits, digits_of, distinct, spelt
from strategy.game.sampling.drawing import annealed, kept, listed
from strategy.game.sampling.effort import Effort
from strategy.game.sampling.parts import Splitter
from strategy.game.scores import AnyScore, History
from strategy.messages import Estimate

_LISTED_BYTES = 16 << 20
_SORTED = 20_000  # So many candidates are kept in order, and sifted for the next round.
_FEW = 12  # Up to so many candidates are worth a call of HiGHS each.
_AT_ONCE = 1 << 15  # codes that are scored
_REMEMBERED = 6  # positions


class Sample:
    """All the candidates if `is_complete`, which is a proof; and else some, drawn about evenly.

    If it has none and is not complete, it is undecided whether any secret fits.
    """

    codes: Digits
    nearest: Digits  # unless it is complete: the codes that come nearest to fitting, best first
    count: int  # of all the candidates: exact, or an `Estimate`

    def __init__(
        self, rules: Rules, history: History, effort: Effort, before: "Sample | None" = None
    ) -> None:
        """`before` is the position of one round earlier, if that is complete."""
        self.rules, self.history, self._seconds = rules, history, effort.seconds
        self._room = _LISTED_BYTES // rules.length
        if before is not None and before.count <= _SORTED:
            codes, self.is_complete = kept(Constraints.of(rules, history[-1:]), before.codes), True
        else:
            codes, self.is_complete = listed(self.constraints, self._room, effort)
        self.codes, self.nearest = codes, codes[:0]
        self.count = len(codes) if self.is_complete else self._draw(effort)
        if self.is_complete and self.count <= _SORTED:
            self.codes = distinct(self.codes)

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints.of(self.rules, self.history)

    def _draw(self, effort: Effort) -> int:
        """Take a sample in place of the listing that did not end, and return the count."""
        codes, errors, estimate = annealed(self.constraints, effort)
        self.nearest, fitting = codes[errors.argsort(kind="stable")], codes[errors == 0]
        known = distinct(np.concatenate([fitting, self.codes[: _FEW + 1]]))
        if len(known) <= _FEW and effort.seconds_left:
            from strategy.game.sampling.integer_program import Program

            known, self.is_complete = Program(self.constraints, effort).completed(known, _FEW + 1)
        count = Estimate(max(round(estimate), len(known), len(self.codes)))
        self.codes = known if self.is_complete or len(fitting) <= _FEW else fitting
        if self.is_complete:
            return len(known)
        return count if self.history else self.rules.secrets

    @property
    def is_undecided(self) -> bool:
        return not (self.is_complete or len(self.codes))

    def __bool__(self) -> bool:
        """Return False only if it is proven that no secret fits."""
        return not self.is_complete or len(self.codes) > 0

    def __iter__(self) -> Iterator[str]:
        """Return all the candidates, lowest first, or raise LimitError."""
        if self.is_complete:
            return iter(spelt(distinct(self.codes), self.rules))
        if self.count > self._room:
            raise LimitError(f"there are {self.count:,} candidates, which is too many to list")
        raise _out_of_time("all the candidates were listed")

    def __contains__(self, code: str) -> bool:
        is_legal = self.rules.fault(code) is None
        return is_legal and len(kept(self.constraints, digits_of([code], self.rules))) > 0

    def tally(self, guess: str) -> dict[AnyScore, int]:
        """Return how many candidates give the guess each score."""
        sizes: Counter[int] = Counter()
        examples: dict[int, int] = {}
        for start in range(0, len(self.codes), _AT_ONCE):
            splitter = Splitter(self.rules, self.codes[start : start + _AT_ONCE])
            scores = splitter.scores(digits_of([guess], self.rules))
            numbers, firsts, counts = np.unique(scores, return_index=True, return_counts=True)
            sizes.update(dict(zip(numbers.tolist(), counts.tolist(), strict=True)))
            examples.update(zip(numbers.tolist(), (start + firsts).tolist(), strict=True))
        secrets = spelt(self.codes[list(examples.values())], self.rules)
        return {
            self.rules.scorer.score(guess, secret): self._scaled(sizes[number])
            for number, secret in zip(examples, secrets, strict=True)
        }

    def _scaled(self, size: int) -> int:
        """Return how many candidates so many of the sample stand for."""
        return size if self.is_complete else Estimate(max(1, size * self.count // len(self.codes)))

    def lowest(self) -> str:
        """Return the lowest candidate, or raise LimitError if that takes too long."""
        from strategy.game.sampling.integer_program import Program

        if self.is_complete:
            return spelt(self.codes[np.lexsort(self.codes.T[::-1])[:1]], self.rules)[0]
        if (code := Program(self.constraints, Effort.within(self._seconds)).lowest()) is None:
            raise _out_of_time("the lowest candidate was found")
        return spelt(code, self.rules)[0]

    def drawn(self, random: Random) -> str:
        """Return a candidate at random, or raise LimitError if none was found."""
        if self.is_undecided:
            raise _out_of_time("a candidate was found")
        return spelt(self.codes[random.randrange(len(self.codes))], self.rules)[0]

    def some(self, most: int, effort: Effort) -> Digits:
        """Return up to so many of the codes, evenly."""
        if len(self.codes) <= most:
            return self.codes
        return self.codes[effort.random().choice(len(self.codes), most, replace=False)]


def _out_of_time(goal: str) -> LimitError:
    return LimitError(f"the time ran out before {goal}; a longer time limit allows more")


@lru_cache(maxsize=_REMEMBERED)
def _samples_of(rules: Rules, history: History) -> dict[float, Sample]:
    """Return the position's last sample by the seconds that it had: `inf` if it is complete."""
    return {}


def sample_after(rules: Rules, history: History, effort: Effort) -> Sample:
    """Return the candidates after a history. Recent positions are remembered."""
    history = tuple(history)
    known = _samples_of(rules, history)
    if (sample := known.get(inf, known.get(effort.seconds))) is None:
        sample = Sample(rules, history, effort, _samples_of(rules, history[:-1]).get(inf))
        known.clear()
        known[inf if sample.is_complete else effort.seconds] = sample
    return sample
