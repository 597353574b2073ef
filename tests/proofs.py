"""Two judges of the checker: the unpruned solver, and a second checker written from the docs."""

from functools import cache
from itertools import count
from math import inf

from build_tables.methods.proving import with_proofs
from strategy.proofs.certificate import Certificate
from strategy.solver.engine import Engine


@cache
def codes_of(rules):
    return list(dict.fromkeys([*rules.codes(), *rules.guessable.codes()]))


@cache
def _scores(rules):
    """Return the number of each secret's score, by guess; the winning secret is left out."""
    scorer, secrets = rules.scorer, list(rules.codes())
    return {
        guess: {s: scorer.number(scorer.score(guess, s)) for s in secrets if s != guess}
        for guess in codes_of(rules)
    }


def _split(scores, candidates):
    parts = {}
    for secret in filter(scores.__contains__, candidates):
        parts[scores[secret]] = (*parts.get(scores[secret], ()), secret)
    return parts


def parts_of(rules, guess, candidates):
    return _split(_scores(rules)[guess], candidates)


@cache
def _solver(rules, consistent):
    """Return the oracle's recursion with a memory that lasts: the tests ask about many sets."""
    scores = _scores(rules)

    @cache
    def splits(secrets):
        guesses = secrets if consistent else scores
        return {tuple(_split(scores[g], secrets).values()) for g in guesses} - {(secrets,)}

    @cache
    def best(secrets, left):
        if left < 1:
            return inf
        return len(secrets) + min(
            sum([best(part, min(left - 1, len(part))) for part in parts])
            for parts in splits(secrets)
        )

    return best


def least_total(rules, candidates, rounds, consistent=False, opening=None):
    """Return the true least total. The opening may split nothing."""
    best = _solver(rules, consistent)
    if opening is None or rounds < 1:
        return best(candidates, rounds)
    parts = parts_of(rules, opening, candidates).values()
    return len(candidates) + sum(best(part, rounds - 1) for part in parts)


@cache
def tight_certificate(rules, opening=None, consistent=False, limited=True):
    """Return a proof of the unpruned solver's least rounds and least total."""
    secrets = tuple(rules.codes())
    rounds = next(n for n in count(1) if least_total(rules, secrets, n, consistent, opening) < inf)
    total = least_total(rules, secrets, rounds if limited else inf, consistent, opening)
    stated = Certificate(rules, opening, consistent, rounds, total, rounds if limited else None)
    return with_proofs(stated, Engine(rules, bytearray(2**16)))


def proofs_of(certificate):
    """Yield the key, the claims and the rounds of each proof."""
    if certificate.least_rounds is not None:
        yield "rounds_proof", certificate.rounds_proof, certificate.least_rounds - 1
    if certificate.least_total is not None:
        yield "total_proof", certificate.total_proof, certificate.within or inf


def positions_of(rules, claims, rounds):
    positions = [(tuple(rules.codes()), rounds)]
    for claim in claims[1:]:
        candidates, left = positions[claim.parent]
        part = parts_of(rules, codes_of(rules)[claim.guess], candidates)[claim.score]
        positions.append((part, left - 1))
    return positions


def bound_of(claim):
    return inf if claim.bound is None else claim.bound


def with_truths(certificate):
    """Yield the key of each claim's proof, its number, the claim, and its true least total."""
    rules, opening, consistent = certificate[:3]
    for key, claims, rounds in proofs_of(certificate):
        for number, position in enumerate(positions_of(rules, claims, rounds)):
            truth = least_total(rules, *position, consistent, None if number else opening)
            yield key, number, claims[number], truth


def changed(certificate, key, number, **fields):
    """Return the certificate with one claim changed. What it states follows claim 0."""
    claims = list(getattr(certificate, key))
    claims[number] = claims[number]._replace(**fields)
    if key == "total_proof" and claims[0].bound:
        certificate = certificate._replace(least_total=claims[0].bound)
    return certificate._replace(**{key: tuple(claims)})


def renamed(rules, code, renaming):
    places, symbols = renaming
    return "".join(rules.symbols[symbols[rules.symbols.index(code[place])]] for place in places)


def follows_by_the_docs(certificate):
    """Return whether each claim follows, given that its name and its renamings are sound."""
    rules = certificate.rules
    for _, claims, rounds in proofs_of(certificate):
        positions = positions_of(rules, claims, rounds)
        claimed = dict(sorted(zip(positions[1:], map(bound_of, claims[1:]), strict=True)))
        for number, (candidates, left) in enumerate(positions):
            guesses = candidates if certificate.consistent else tuple(codes_of(rules))
            if number == 0 and certificate.first_guess is not None:
                tried = [certificate.first_guess]
            else:
                tried = _unlike(rules, candidates, guesses, claims[number].renamings)
            for guess in tried if left > 0 else ():
                total = len(candidates)
                for part in parts_of(rules, guess, candidates).values():
                    plain = _plain_bound(rules, part, left - 1, candidates, guesses)
                    total += max(plain, claimed.get((part, left - 1), 0))
                if total < bound_of(claims[number]):
                    return False
    return True


@cache
def _unlike(rules, candidates, guesses, renamings):
    lowest, seen = [], set()
    for guess in guesses:
        if guess not in seen and candidates not in parts_of(rules, guess, candidates).values():
            lowest.append(guess)
            orbit = {guess}
            while more := {renamed(rules, code, r) for code in orbit for r in renamings} - orbit:
                orbit |= more
            seen |= orbit
    return lowest


@cache
def _plain_bound(rules, part, rounds, whole, guesses):
    floor = capacity = played = 0
    while capacity < len(part):
        if played == rounds:
            return inf
        floor, played = floor + len(part) - capacity, played + 1
        capacity = max(
            win + branches * capacity for win, branches in _shapes(rules, whole, guesses)
        )
    if all(len(rules.scorer.split(guess, part)) < len(part) for guess in part):
        return max(floor, 2 * len(part))
    return floor


@cache
def _shapes(rules, candidates, guesses):
    return {(guess in candidates, len(parts_of(rules, guess, candidates))) for guess in guesses}
