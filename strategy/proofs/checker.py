"""Checking a certificate: each claim against every guess. docs/certificates.md gives the proofs.

A claim rests only on claims about smaller sets, so all are true by induction on the size. The
one exception is claim 0, after a fixed opening that splits nothing; and nothing rests on claim 0.
"""

from collections.abc import Callable
from math import inf

from strategy.errors import LimitError
from strategy.proofs.bounds import (
    Array,
    NumberedGame,
    count_bounds,
    is_lowest_in_orbit,
    keeps,
    plain_bound,
)
from strategy.proofs.certificate import MAX_MEMBERS, Certificate, SetClaim

Progress = Callable[[str, int, int], None]  # the proof, its claims done, and all its claims


class Flaw(Exception):
    """A step of the proof does not follow."""


def first_flaw(certificate: Certificate, progress: Progress = lambda *_: None) -> str | None:
    """Return why the certificate does not prove what it states, or None if it does."""
    game = NumberedGame(certificate.rules)
    for name, rounds, stated_bound, claims in certificate.proofs():
        try:
            if not claims or _bound(claims[0]) < stated_bound:
                raise Flaw("it has no claim 0 with the bound that the certificate states")
            checker = _Checker(game, certificate, claims, rounds)
            for number in range(len(claims)):
                checker.check(number)
                progress(name, number + 1, len(claims))
        except Flaw as flaw:
            return f"the proof of the least {name} fails: {flaw}"
    return None


def _bound(claim: SetClaim) -> float:
    return inf if claim.bound is None else claim.bound


class _Checker:
    def __init__(
        self,
        game: NumberedGame,
        certificate: Certificate,
        claims: tuple[SetClaim, ...],
        rounds: float,
    ) -> None:
        """Work out the set of each claim and the rounds that it has left."""
        self.game, self.certificate, self.claims = game, certificate, claims
        self.positions: list[tuple[Array, float]] = [(game.secrets, rounds)]
        self.claimed: dict[tuple[bytes, float], float] = {}  # by the members and the rounds
        members = 0
        for number, claim in enumerate(claims[1:], 1):
            if not 0 <= claim.parent < number or not 0 <= claim.guess < len(game.codes):
                raise Flaw(f"claim {number} does not name an earlier claim and a legal guess")
            candidates, parent_rounds = self.positions[claim.parent]
            part = game.parts(candidates, claim.guess).get(claim.score)
            if part is None:
                raise Flaw(f"claim {number} names a score that leaves no part")
            members += len(part)
            if members > MAX_MEMBERS:
                raise LimitError(f"the proof's sets are past the limit of {MAX_MEMBERS:,} members")
            self.positions.append((part, parent_rounds - 1))
            key = part.tobytes(), parent_rounds - 1
            self.claimed[key] = max(self.claimed.get(key, 0), _bound(claim))

    def check(self, number: int) -> None:
        """Raise Flaw unless every guess costs at least the claim's bound, if the others hold."""
        game, claim = self.game, self.claims[number]
        candidates, rounds = self.positions[number]
        renamings = []
        for places, symbols in claim.renamings:
            if (images := game.images(places, symbols)) is None:
                raise Flaw(f"claim {number} has a renaming that breaks the rules")
            if not keeps(images, candidates):
                raise Flaw(f"claim {number} has a renaming that changes its set")
            renamings.append(images)
        if rounds < 1:  # No tree fits, so any bound holds.
            return
        guesses, totals, floors = count_bounds(
            game, candidates, rounds, self.certificate.consistent
        )
        doubtful = guesses[totals < _bound(claim)]  # Counting alone settles the others.
        opening = self.certificate.first_guess if number == 0 else None
        if opening is None:
            doubtful = doubtful[is_lowest_in_orbit(game, renamings)[doubtful]]
        else:
            doubtful = doubtful[doubtful == game.codes.index(opening)]
        for guess in doubtful:
            parts = game.parts(candidates, guess).values()
            if opening is None and any(len(part) == len(candidates) for part in parts):
                continue  # It tells nothing, so any tree is better without it.
            total = float(len(candidates))
            for part in parts:
                claimed = self.claimed.get((part.tobytes(), rounds - 1), 0)
                total += max(claimed, plain_bound(game, part, floors))
            if total < _bound(claim):
                raise Flaw(f"claim {number} does not rule out the guess {game.codes[guess]}")
