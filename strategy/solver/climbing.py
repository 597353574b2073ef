"""Choosing among more guesses than can be tried: by climbing, and at the end by search."""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from strategy.game.codes import Codebook, Codes
from strategy.game.objectives import Figures, Play, Stakes
from strategy.game.rules import Rules
from strategy.game.sampling.constraints import Digits, digits_of, distinct, spelt
from strategy.game.sampling.drawing import any_codes
from strategy.game.sampling.effort import Effort
from strategy.game.sampling.parts import Splitter
from strategy.game.sampling.sample import Sample
from strategy.solver.questions import Comparison, Solver

_COMPARED, _TRIED = 80_000_000, 5_000  # places of codes, and guesses, for each unit of work
_MARKS_COST = 4  # times that of other scores
_AT_ONCE = 1 << 20  # places of codes
_GENERATIONS, _PARENTS = 9, 24
_SHARES = _GENERATIONS + 3  # of the tries: one for each generation, and the rest for candidates
_BIT = 1 << 20  # in the fixed point of a merit
_WIN_BITS = 2.5  # what it is worth to be spared a round
_NOISE = 1.5  # over the root of a sample's size: the share of a merit that may be due to chance
_POOL = 1000  # guesses that a search tries beside the candidates
# The most candidates for which one unit of work takes 1, 2, ... steps of a search.
_SEARCHED = (5000, 3000, 1000, 600, 300, 50, 50)


class Chooser:
    """Rates guesses by how well they split a sample, and climbs toward better ones.

    If no tree was made for a play, its figures end with the first round.
    """

    def __init__(self, sample: Sample, stakes: Stakes, seconds: float, spent: float = 0) -> None:
        """Of the seconds, some were spent on the sample."""
        effort = Effort.within(seconds, spent)
        if sample.rules.hard_mode:  # It allows every candidate.
            stakes = stakes._replace(consistent=True)
        self.sample, self.stakes, self.effort, self.rules = sample, stakes, effort, sample.rules
        cost = self.rules.length * (_MARKS_COST if self.rules.scorer.names_places else 1)
        pairs, self._random = int(effort.work * _COMPARED) // cost, effort.random()
        self._codes = sample.some(isqrt(pairs), effort)
        self._splitter, size = Splitter(self.rules, self._codes), len(self._codes)
        self._tries = min(pairs // max(1, size), int(effort.work * _TRIED))
        self._has_all = sample.is_complete and sample.count == size
        # With two rounds left, one secret of each part is found in time.
        self._counts_parts = stakes.objective.within == 2 and self._has_all
        self._gains = _gains(size, self._counts_parts)
        self._is_free = not (stakes.consistent or stakes.objective.within == 1) and size > 2
        self._own = distinct(self._codes)
        self._tried = self._nearest() if sample.is_undecided else self._climbed()

    def ranked(self, top: int) -> list[Play]:
        """Return up to so many plays, best first."""
        if steps := self._search_steps():
            seconds, candidates = self.effort.seconds_left, self._with_pool()
            plays, _ = Solver(steps=steps).ranked(candidates, self.stakes, seconds, top)
            return list(map(_unproven, plays))
        return list(map(self._play, spelt(self._tried[:top], self.rules)))

    def compared(self, guess: str) -> Comparison:
        """Hold any guess against the best.

        Without a search, it loses as much of a round as it lacks of the best one's merit.
        """
        if steps := self._search_steps():
            seconds, candidates = self.effort.seconds_left, self._with_pool()
            found = Solver(steps=steps).compared(candidates, self.stakes, seconds, guess, ())
            return found._replace(played=_unproven(found.played), best=_unproven(found.best))
        played, [best] = self._play(guess), self.ranked(1)
        if self.sample.is_undecided:
            return Comparison(played, best, None, False)
        own, most = self._merits(digits_of([guess, best.guess], self.rules)).tolist()
        noise = 0 if self._has_all else _NOISE / len(self._codes) ** 0.5
        is_as_good = own >= most * (1 - noise)
        lost = 0 if is_as_good else self.sample.count * (most - own) // most
        return Comparison(played, best, lost, is_as_good)

    def _play(self, guess: str) -> Play:
        """Return a guess, with its tree if it tells all the candidates apart."""
        wins = int(guess in self.sample)
        if not self._has_all or self._splitter.sizes(digits_of([guess], self.rules)).max() > 1:
            return Play(guess, Figures((wins,)), False)
        later = self.sample.count - wins
        return _unproven(Play(guess, Figures((wins, later) if later else (wins,)), False))

    def _nearest(self) -> Digits:
        """Return the new legal guesses that come nearest to fitting. Their scores lead on."""
        shape = self.rules.length, len(self.rules.symbols), self.rules.repeats
        spare = any_codes(*shape, _POOL, self._random)  # All the nearest may have been played.
        codes = spelt(self._legal(np.concatenate([self.sample.nearest, spare])), self.rules)
        played = dict(self.sample.history)
        return digits_of(sorted(dict.fromkeys(codes), key=played.__contains__), self.rules)

    def _climbed(self) -> Digits:
        """Return the guesses that were tried, best first. The best of each generation breed."""
        brood = max(_PARENTS, self._tries // _SHARES)
        first = max(brood, self._tries // 4 if self._is_free else self._tries)
        tried = self._random.permutation(self._own)[:first]
        merits = self._merits(tried)
        for _ in range(_GENERATIONS if self._is_free else 0):
            if not self.effort.seconds_left:
                break
            parents = tried[np.argsort(-merits, kind="stable")[:_PARENTS]]
            children = self._mutated(parents[self._random.integers(len(parents), size=brood)])
            children = distinct(self._legal(children))
            children = children[~_are_among(children, tried)]
            tried = np.concatenate([tried, children])
            merits = np.concatenate([merits, self._merits(children)])
        return tried[np.argsort(-merits, kind="stable")]

    def _mutated(self, codes: Digits) -> Digits:
        """Change each code a few times: copy a place to another, swap two, or put any symbol."""
        random, (count, length) = self._random, codes.shape
        for share in (1, 2, 4, 8):
            rows = np.arange(count // share)
            here, there = random.integers(length, size=(2, len(rows)))
            kind = random.integers(3, size=len(rows))
            if not self.rules.guessable.repeats:
                kind = kind.clip(min=1)
            old, other = codes[rows, here], codes[rows, there]
            fresh = random.integers(len(self.rules.symbols), size=len(rows))
            codes[rows, there] = np.where(kind == 1, old, other)
            codes[rows, here] = np.where(kind < 2, other, fresh)
        return codes

    def _legal(self, codes: Digits) -> Digits:
        guessable = self.rules.guessable
        is_legal = (codes[:, 0] > 0) | guessable.leading_zero
        if not guessable.repeats:
            is_legal &= np.diff(np.sort(codes)).all(axis=1)
        return codes[is_legal]

    def _merits(self, guesses: Digits) -> NDArray[np.int64]:
        """Return what each guess reveals, summed over the codes, and more if it may win."""
        merits = _are_among(guesses, self._own) * self._win_merit()
        batch = max(1, _AT_ONCE // self._codes.size)
        for at in range(0, len(guesses), batch):
            if at and not self.effort.seconds_left:
                break
            sizes = self._splitter.sizes(guesses[at : at + batch])
            merits[at : at + batch] += self._gains[sizes].sum(axis=1)
        return merits

    def _win_merit(self) -> int:
        if self._counts_parts:
            return 1  # It only breaks ties.
        return max(1, int(_WIN_BITS * _BIT) * len(self._codes) // self.sample.count)

    def _search_steps(self) -> int:
        """Return how many steps of a search the work allows, if the candidates suit one."""
        if not self._has_all or self.rules.length > self.rules.scorer.max_length:
            return 0
        return sum(self.sample.count**2 <= most**2 * self.effort.work for most in _SEARCHED)

    def _with_pool(self) -> Codes:
        """Return the candidates as a word list, whose further guesses are a pool of those tried."""
        best, rest = np.split(self._tried, [_POOL // 4])
        pool = np.concatenate([best, self._random.permutation(rest)[: _POOL - len(best)]])
        words, guesses = spelt(self._codes, self.rules), spelt(pool, self.rules)
        book = Codebook(Rules.of_words(words, feedback=self.rules.feedback, guess_words=guesses))
        return Codes(book, book.secrets)


def _unproven(play: Play) -> Play:
    """Not all guesses were tried, so a play is optimal only if no tree at all could beat it."""
    return play._replace(optimal=play.figures.are_unbeatable)


def _gains(size: int, counts_parts: bool) -> NDArray[np.int64]:
    """Return the merit of a part of each size: the bits that its codes reveal, or one for all."""
    sizes = np.arange(1, size + 1)
    bits = np.ones(size) if counts_parts else sizes * np.log2(size / sizes)
    return np.concatenate([[0], np.rint(bits * _BIT)]).astype(np.int64)


def _are_among(codes: Digits, others: Digits) -> NDArray[np.bool_]:
    known = set(map(bytes, others))
    return np.array([bytes(code) in known for code in codes], bool)
