"""Writing the claims that prove a lower bound, from the top down.

Each part is asked only for the bound that its parent needs. All bounds come from the checker's own
rules. The engine is asked only whether a set costs a given amount, and if less, how much. That
has one true answer, so no shortcut, memo or order of the search can change a proof.
"""

from array import array
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple

import numpy as np

from build_tables.methods.automorphisms import automorphisms
from build_tables.scheduling.driver import Bar
from strategy.errors import LimitError, SolverError
from strategy.proofs.bounds import (
    Array,
    NumberedGame,
    count_bounds,
    is_lowest_in_orbit,
    plain_bound,
)
from strategy.proofs.certificate import (
    MAX_BYTES,
    MAX_MEMBERS,
    Certificate,
    Proof,
    Renaming,
    SetClaim,
)
from strategy.solver.engine import Engine
from strategy.solver.goals import FIT, TOTAL, UNLIMITED, Goal

_LEAST_CLAIM_BYTES = 6


def with_proofs(statement: Certificate, engine: Engine) -> Certificate:
    """Return the certificate with a proof of each bound that it states."""
    game = NumberedGame(statement.rules)
    for proof in statement.proofs():
        claims: Any = _Prover(game, engine, statement).prove(proof)
        statement = statement._replace(**{f"{proof.name}_proof": claims})
    return statement


class _Position(NamedTuple):
    candidates: Array
    rounds: float

    @property
    def key(self) -> tuple[bytes, float]:
        return self.candidates.tobytes(), self.rounds


@dataclass(slots=True)
class _Lemma:
    """A bound on a position that earlier claims rest on, and that is to become a claim itself."""

    position: _Position
    origin: tuple[int, int, int]  # the parent claim, the guess and the score
    bound: float


class _Probe(NamedTuple):
    """The bound that counting proves of a set, and the work that a higher one would take."""

    bound: float
    work: Sequence[int]  # of raising it by 1, by 2, ...; the last entry holds for the rest

    def work_above(self, bound: float) -> int:
        """Estimate the work of proving one more than a bound."""
        return self.work[min(int(bound - self.bound), len(self.work) - 1)]


class _Prover:
    """Proves lemmas on the largest sets first, since their proofs may ask more of smaller sets."""

    def __init__(self, game: NumberedGame, engine: Engine, statement: Certificate) -> None:
        self.game, self.engine, self.consistent = game, engine, statement.consistent
        opening = statement.first_guess
        self.opening = None if opening is None else game.codes.index(opening)
        self.claims: list[SetClaim] = []
        self.lemmas: dict[tuple[bytes, float], _Lemma] = {}
        self.probes: dict[tuple[bytes, float], _Probe] = {}
        self.waiting: list[tuple[int, int, _Lemma]] = []
        self.members = 0

    def prove(self, proof: Proof) -> tuple[SetClaim, ...]:
        whole = _Lemma(_Position(self.game.secrets, proof.rounds), (0, 0, 0), proof.bound)
        with closing(Bar(f"proving the {proof.name}")) as bar:
            self.write_claim(whole, self.opening)
            while self.waiting:
                self.write_claim(heappop(self.waiting)[-1])
                if bar.due:
                    known = len(self.claims) + len(self.waiting)
                    bar.show(len(self.claims) / known, f"{known:,} claims")
        return tuple(self.claims)

    def write_claim(self, lemma: _Lemma, opening: int | None = None) -> None:
        """Write the claim of a lemma, and add the lemmas that it rests on."""
        candidates, rounds = lemma.position
        renamings: list[Renaming] = []
        probe = self.probes.pop(lemma.position.key, None)
        if rounds >= 1 and (probe is None or probe.bound < lemma.bound):
            guesses, totals, floors = count_bounds(self.game, candidates, rounds, self.consistent)
            short = totals < lemma.bound  # The hardest go first: their lemmas may serve the others.
            doubtful = guesses[short][np.argsort(totals[short], kind="stable")]
            if opening is None:
                doubtful, renamings = self.without_symmetric(candidates, doubtful)
            else:
                doubtful = doubtful[doubtful == opening]
            for guess in doubtful.tolist():
                parts = self.game.parts(candidates, guess)
                if opening is not None or all(len(p) < len(candidates) for p in parts.values()):
                    self.rule_out(lemma, guess, parts, floors)
        bound = None if lemma.bound == inf else int(lemma.bound)
        self.claims.append(SetClaim(*lemma.origin, bound, tuple(renamings)))

    def without_symmetric(self, candidates: Array, guesses: Array) -> tuple[Array, list[Renaming]]:
        """Return the guesses that symmetry leaves, and the renamings that remove the rest."""
        useful: dict[Renaming, Array] = {}
        for renaming, images in automorphisms(self.game, candidates) if len(guesses) > 1 else ():
            left = guesses[is_lowest_in_orbit(self.game, [*useful.values(), images])[guesses]]
            if len(left) < len(guesses):
                guesses, useful[renaming] = left, images
        return guesses, list(useful)

    def rule_out(
        self, lemma: _Lemma, guess: int, by_score: dict[int, Array], floors: Array
    ) -> None:
        """Add just enough lemmas on the parts of a guess to show it costs the lemma's bound."""
        scores = sorted(by_score, key=lambda score: -len(by_score[score]))
        parts = [_Position(by_score[score], lemma.position.rounds - 1) for score in scores]
        given = [self.known_bound(part, floors) for part in parts]
        needed = lemma.bound - len(lemma.position.candidates)
        if sum(given) >= needed:
            return
        if needed == inf:
            raised = self.infinite_bounds(parts)
        else:
            raised = self.sufficient_bounds(parts, given, needed)
        for at in reversed(range(len(parts))):  # Drop needless lemmas, small parts first.
            if sum(raised[:at]) + given[at] + sum(raised[at + 1 :]) >= needed:
                raised[at] = given[at]
            else:
                self.add_lemma(_Lemma(parts[at], (len(self.claims), guess, scores[at]), raised[at]))

    def known_bound(self, part: _Position, floors: Array) -> float:
        """Return the bound that a part has without a new lemma."""
        lemma = self.lemmas.get(part.key)
        return max(lemma.bound if lemma else 0, plain_bound(self.game, part.candidates, floors))

    def infinite_bounds(self, parts: list[_Position]) -> list[float]:
        """Return an infinite bound for the first part that no tree fits, and 0 for the others."""
        for at, part in enumerate(parts):
            if self.cost(part, inf) == inf:
                return [inf if other == at else 0 for other in range(len(parts))]
        raise SolverError("the certificate cannot be written: a tree fits where none was found")

    def sufficient_bounds(
        self, parts: list[_Position], given: list[float], needed: float
    ) -> list[float]:
        """Return true bounds for the parts that add up to `needed`: by counting, then by search."""
        bounds, probes = given.copy(), dict[int, _Probe]()
        for at, part in enumerate(parts):
            if sum(bounds) < needed and len(part.candidates) > 2:  # Smaller floors are exact.
                probes[at] = self.probe(part)
                bounds[at] = max(bounds[at], probes[at].bound)
        while sum(bounds) < needed:
            if not probes:
                raise SolverError("the certificate cannot be written: a tree beats its total")
            wanted = bounds.copy()
            for _ in range(int(needed - sum(bounds))):
                wanted[min(probes, key=lambda at: probes[at].work_above(wanted[at]))] += 1
            for at in [at for at in probes if wanted[at] > bounds[at]]:
                bounds[at] = self.cost(parts[at], wanted[at])
                if bounds[at] < wanted[at]:  # It is exact.
                    del probes[at]
        return bounds

    def probe(self, part: _Position) -> _Probe:
        if (probe := self.probes.get(part.key)) is None:
            totals = count_bounds(self.game, *part, self.consistent).totals
            bound, size = float(totals.min()), len(part.candidates)
            above = (totals[totals < bound + size] - bound).astype(int)
            work = size * np.bincount(above).cumsum()
            probe = self.probes[part.key] = _Probe(bound, array("q", work.tolist()))
        return probe

    def cost(self, part: _Position, budget: float) -> float:
        """Return the lesser of the budget and the least total, which is infinite without a tree."""
        engine = self.engine
        tolls, limit = (FIT, 1) if budget == inf else (TOTAL, int(budget))
        engine.pursue(Goal(tolls, int(min(part.rounds, UNLIMITED)), self.consistent))
        codes = array("i", map(engine.book.secrets.__getitem__, part.candidates.tolist()))
        cost = engine.interruptibly(lambda: engine.solve(engine.position((), codes), limit))
        return budget if cost >= limit else cost

    def add_lemma(self, lemma: _Lemma) -> None:
        size = len(lemma.position.candidates)
        if earlier := self.lemmas.get(lemma.position.key):
            earlier.bound = lemma.bound
            return
        self.lemmas[lemma.position.key], self.members = lemma, self.members + size
        heappush(self.waiting, (-size, len(self.lemmas), lemma))
        if self.members > MAX_MEMBERS or len(self.lemmas) * _LEAST_CLAIM_BYTES > MAX_BYTES:
            raise LimitError(
                f"the proof is too long for a certificate: over {len(self.lemmas):,} claims"
            )
