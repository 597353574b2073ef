"""The checker accepts what is true and proven, and refuses forgeries whose checksum is right."""

from itertools import permutations, product
from math import inf
from random import Random

import pytest
from oracle import least_cost
from proofs import (
    bound_of,
    changed,
    codes_of,
    follows_by_the_docs,
    least_total,
    parts_of,
    positions_of,
    proofs_of,
    renamed,
    tight_certificate,
    with_truths,
)

from strategy import Rules, check
from strategy.game.feedback import FEEDBACKS
from strategy.proofs import checker
from strategy.proofs.bounds import NumberedGame
from strategy.proofs.certificate import Certificate, SetClaim, encode

RHYMES = [f"{letter}at" for letter in "bcfhmprs"]
GAMES_TO_FORGE = {
    "plain": (Rules.of(2, "0123456"),),
    "no limit": (Rules.of(2, "012345", repeats=True), None, False, False),
    "opening": (Rules.of(2, "012345", repeats=True), "00"),
    "consistent": (Rules.of(2, "012345", repeats=True), None, True),
    "no leading zero": (Rules.of(2, "012345", leading_zero=False),),
    "each place alone": (Rules.of(2, "01234", feedback="each-place-alone", guess_repeats=True),),
    "bulls": (Rules.of(3, "012", repeats=True, feedback="bulls"),),
    "matches": (Rules.of(2, "0123", repeats=True, feedback="matches"),),
    "marks": (Rules.of(2, "0123456", feedback="marks"),),
    "idle opening": (Rules.of_words(RHYMES, guess_words=["bcf", "zzz"]), "zzz", False, False),
}


@pytest.fixture(params=GAMES_TO_FORGE)
def honest(request):
    return tight_certificate(*GAMES_TO_FORGE[request.param])


@pytest.fixture
def flaw(tmp_path):
    """Return what is wrong with a certificate, once it has a file with the right checksum."""

    def judge(certificate):
        (tmp_path / "proof").write_bytes(encode(certificate))
        return check(tmp_path / "proof").problem

    return judge


def test_the_true_bounds_are_proven(honest, flaw):
    assert flaw(honest) is None and follows_by_the_docs(honest)
    assert len(honest.rounds_proof) + len(honest.total_proof) > 2


def test_no_claim_can_be_raised_above_the_truth(honest, flaw):
    for key, number, claim, truth in with_truths(honest):
        assert bound_of(claim) <= truth
        for bound in (truth + 1, None) if truth < inf else ():
            assert flaw(changed(honest, key, number, bound=bound)), (key, number)


def test_no_needed_claim_can_be_dropped(honest, flaw):
    needed = 0
    for key, number, _, _ in with_truths(honest):
        if number:  # With the bound 0 it says nothing, and still names its set.
            forged = changed(honest, key, number, bound=0)
            assert (flaw(forged) is None) == follows_by_the_docs(forged), (key, number)
            needed += not follows_by_the_docs(forged)
    assert needed > (len(honest.rounds_proof) + len(honest.total_proof) - 2) / 2
    for key, claims, _ in proofs_of(honest):
        assert "no claim 0" in flaw(honest._replace(**{key: ()}))
        assert "no claim 0" in flaw(honest._replace(**{key: (claims[0]._replace(bound=1),)}))


def test_no_renaming_may_break_the_rules_or_the_set(honest, flaw):
    rules, chance = honest.rules, Random(0)
    guesses, length, symbols = set(codes_of(rules)), rules.length, len(rules.symbols)
    in_order = bytes(range(length)), bytes(range(symbols))
    for key, claims, rounds in proofs_of(honest):
        for number, (candidates, _) in enumerate(positions_of(rules, claims, rounds)):
            places = bytes(chance.sample(range(length), length)) if number % 2 else in_order[0]
            renaming = places, bytes(chance.sample(range(symbols), symbols))
            more = (*claims[number].renamings, renaming)
            problem = flaw(changed(honest, key, number, renamings=more))
            moves_marks = rules.feedback == "marks" and places != in_order[0]
            if moves_marks or {renamed(rules, code, renaming) for code in guesses} != guesses:
                assert f"claim {number} has a renaming that breaks the rules" in problem
            elif {renamed(rules, code, renaming) for code in candidates} != set(candidates):
                assert f"claim {number} has a renaming that changes its set" in problem
            else:
                assert problem is None


@pytest.mark.parametrize(
    ("rules", "places", "symbols"),
    [
        (Rules.of(2, "012", repeats=True), [0, 0], [0, 1, 2]),
        (Rules.of(2, "012", repeats=True), [0, 1], [0, 0, 2]),
        (Rules.of(2, "012", repeats=True), [0, 2], [0, 1, 2]),
        (Rules.of(2, "012", repeats=True), [0], [0, 1, 2]),
        (Rules.of(2, "012", repeats=True), [0, 1], [0, 1]),
        (Rules.of(2, "012", repeats=True, feedback="marks"), [1, 0], [0, 1, 2]),
        (Rules.of(2, "012", leading_zero=False), [1, 0], [0, 1, 2]),
        (Rules.of(2, "012", leading_zero=False), [0, 1], [1, 0, 2]),
        (Rules.of_words(["ab", "ba"], guess_words=["aa"]), [0, 1], [1, 0]),  # keeps the secrets
    ],
)
def test_renamings_that_break_the_rules(flaw, rules, places, symbols):
    claim = SetClaim(0, 0, 0, 1, ((bytes(places), bytes(symbols)),))
    assert "breaks the rules" in flaw(Certificate(rules, least_total=1, total_proof=(claim,)))


def test_no_guess_can_be_hidden(honest, flaw):
    """Leave out all that answers one guess, or the renamings that excuse guesses."""
    refused = 0
    for key, claims, _ in proofs_of(honest):
        forgeries = [changed(honest, key, n, renamings=()) for n, c in enumerate(claims) if c[-1]]
        for name in {claim[:2] for claim in claims[1:]}:
            rest = [claim._replace(bound=0) if claim[:2] == name else claim for claim in claims[1:]]
            forgeries.append(honest._replace(**{key: (claims[0], *rest)}))
        for forged in forgeries:
            assert (flaw(forged) is None) == follows_by_the_docs(forged)
            refused += not follows_by_the_docs(forged)
    assert refused


@pytest.mark.parametrize("word", ["bcf", "cba", "zab"])
def test_a_guess_that_the_proof_never_met_is_counted(flaw, word):
    secrets = ["aat", "bat", "cat", "fat", "zat"]
    without = tight_certificate(Rules.of_words(secrets, feedback="marks"), None, False, False)
    rules = Rules.of_words(secrets, feedback="marks", guess_words=[word])
    assert least_total(rules, tuple(secrets), inf) < without.least_total
    assert "does not rule out" in flaw(without._replace(rules=rules, least_rounds=None))


def test_no_claim_can_rest_on_itself(honest, flaw):
    rules = honest.rules
    for key, claims, rounds in proofs_of(honest):
        for number in range(1, len(claims)):
            for parent in (number, number + 1, -1):
                assert "earlier claim" in flaw(changed(honest, key, number, parent=parent))
        # A guess that splits nothing names the same set again; with no limit, the same position.
        for number, (candidates, left) in enumerate(positions_of(rules, claims, rounds)):
            opening = None if number else honest.first_guess
            truth = least_total(rules, candidates, left, honest.consistent, opening)
            idle = [
                SetClaim(number, guess, score, truth + 1, ())
                for guess, code in enumerate(codes_of(rules))
                for score, part in parts_of(rules, code, candidates).items()
                if part == candidates
            ]
            if idle and truth < inf:
                forged = changed(honest, key, number, bound=truth + 1)
                assert flaw(forged._replace(**{key: (*getattr(forged, key), idle[0])}))


def test_an_opening_that_splits_nothing_costs_a_round_and_lends_nothing(flaw):
    rules, *_ = conditions = GAMES_TO_FORGE["idle opening"]
    idle, free = tight_certificate(*conditions), tight_certificate(rules, None, False, False)
    assert idle.least_total == free.least_total + len(RHYMES)
    assert idle.least_rounds == free.least_rounds + 1
    for bound in (idle.least_total, 10**6):
        alone = changed(
            idle._replace(total_proof=idle.total_proof[:1]), "total_proof", 0, bound=bound
        )
        assert "claim 0 does not rule out the guess zzz" in flaw(alone)


def test_symmetry_does_not_excuse_the_opening(flaw):
    swap = SetClaim(0, 0, 0, 1000, ((bytes([1, 0]), bytes([0, 1, 2])),))
    forged = Certificate(Rules.of(2, "012"), "10", least_total=1000, total_proof=(swap,))
    assert "does not rule out the guess 10" in flaw(forged)


def test_of_claims_on_one_set_the_highest_counts_and_all_must_hold(honest, flaw):
    claims = honest.total_proof
    weaker = tuple(claim._replace(bound=0) for claim in claims[1:])
    assert flaw(honest._replace(total_proof=claims + weaker)) is None
    false = tuple(claim._replace(bound=10**6) for claim in claims[1:] if claim.bound)
    assert not false or flaw(honest._replace(total_proof=claims + false))


def test_the_first_three_fields_of_claim_0_are_ignored(honest, flaw):
    assert flaw(changed(honest, "total_proof", 0, parent=7, guess=-1, score=10**9)) is None


def test_a_claim_must_name_a_part(honest, flaw):
    win = honest.rules.scorer.number(honest.rules.scorer.win)
    for wrong in ({"guess": -1}, {"guess": honest.rules.guesses}, {"score": win}, {"score": -1}):
        claims = (*honest.total_proof, SetClaim(0, 0, 0, 1, ())._replace(**wrong))
        assert f"claim {len(claims) - 1}" in flaw(honest._replace(total_proof=claims))


def is_true(certificate):
    rules, opening, consistent, rounds, total, within = certificate[:6]
    secrets = tuple(rules.codes())
    if rounds and least_total(rules, secrets, rounds - 1, consistent, opening) < inf:
        return False
    return not total or total <= least_total(rules, secrets, within or inf, consistent, opening)


def test_the_rounds_and_the_conditions_cannot_be_changed(honest, flaw):
    rounds = honest.least_rounds
    assert flaw(honest._replace(least_rounds=rounds + 1))
    assert flaw(honest._replace(least_total=honest.least_total + 1))
    for change in (
        {"within": rounds + 1},
        {"within": None},
        {"first_guess": None},
        {"first_guess": codes_of(honest.rules)[1]},
        {"consistent": False},
    ):
        forged = honest._replace(**change)
        assert flaw(forged) or is_true(forged)


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("opening", {"first_guess": None}),
        ("opening", {"first_guess": "01"}),
        ("consistent", {"consistent": False}),
        ("no limit", {"rules": Rules.of(2, "012345")}),
        ("no limit", {"rules": Rules.of(2, "01234", repeats=True)}),
        ("no limit", {"rules": Rules.of(2, "012345", repeats=True, feedback="marks")}),
        ("bulls", {"rules": Rules.of(3, "012", repeats=True)}),
        ("matches", {"rules": Rules.of(2, "0123", repeats=True)}),
        ("idle opening", {"first_guess": "bcf"}),
    ],
)
def test_a_proof_does_not_carry_over_to_an_easier_game(flaw, game, change):
    forged = tight_certificate(*GAMES_TO_FORGE[game])._replace(**change)
    assert not is_true(forged) and flaw(forged)


def test_the_judge_of_these_tests_agrees_with_the_oracle():
    for feedback, consistent, rounds in product(FEEDBACKS, (False, True), (3, 4)):
        rules = Rules.of(2, "0123", feedback=feedback, guess_repeats=True)
        secrets = tuple(rules.codes())
        expected = least_cost(rules, secrets, rounds, consistent=consistent)
        assert least_total(rules, secrets, rounds, consistent) == expected


def random_game(feedback, chance):
    length = chance.choice([1, 2, 2, 3, 3, 4])
    if chance.random() < 0.4:
        every = [
            "".join(code) for code in product("abcd" if length > 2 else "abcdefg", repeat=length)
        ]
        words = chance.sample(every, min(len(every), chance.randint(1, 18)))
        size = chance.randint(len(words) // 2 + 1, len(words))
        return Rules.of_words(words[:size], feedback=feedback, guess_words=words[size:])
    while True:
        symbols, *switches = "0123456"[: chance.randint(2, 7)], *chance.choices([False, True], k=4)
        wider = dict(zip(("guess_repeats", "guess_leading_zero"), switches[2:], strict=True))
        if switches[0] or length <= len(symbols):
            rules = Rules.of(length, symbols, *switches[:2], feedback=feedback, **wider)
            most = 20 if feedback in ("bulls", "matches") else 36
            if rules.secrets <= most and rules.guesses <= 2 * most:
                return rules


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_every_accepted_claim_of_a_random_game_is_true(feedback):
    chance, accepted, refused = Random(feedback), 0, 0
    for _ in range(12):
        rules, consistent = random_game(feedback, chance), chance.random() < 0.3
        openings = list(rules.codes()) if consistent else codes_of(rules)
        opening = chance.choice(openings) if chance.random() < 0.3 else None
        certificate = tight_certificate(rules, opening, consistent, chance.random() < 0.5)
        assert checker.first_flaw(certificate) is None
        for _ in range(12):  # Walk through the certificates that the checker accepts.
            forged = tampered(certificate, chance)
            if checker.first_flaw(forged) is None:
                certificate, accepted = forged, accepted + 1
            else:
                refused += 1
            assert is_true(certificate)
            assert all(bound_of(claim) <= truth for *_, claim, truth in with_truths(certificate))
    assert min(accepted, refused) > 20


def tampered(certificate, chance):
    """Raise a claim, or add one near the truth about a random part."""
    rules = certificate.rules
    key, claims, rounds = chance.choice(list(proofs_of(certificate)))
    number, guess = chance.randrange(len(claims)), chance.randrange(rules.guesses)
    candidates, left = positions_of(rules, claims, rounds)[number]
    parts = parts_of(rules, codes_of(rules)[guess], candidates)
    if not parts or chance.random() < 0.3:
        return changed(certificate, key, number, bound=(claims[number].bound or 0) + 1)
    score = chance.choice(list(parts))
    truth = least_total(rules, parts[score], left - 1, certificate.consistent)
    bound = None if truth == inf else truth + chance.choice([-1, 0, 0, 1])
    return certificate._replace(**{key: (*claims, SetClaim(number, guess, score, bound, ()))})


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_the_checkers_scorer_is_the_plain_one(feedback):
    chance, longest = Random(0), FEEDBACKS[feedback].max_length
    long_words = ["".join(chance.choices("abc", k=longest)) for _ in range(40)]
    for rules in (
        Rules.of(4, "0123", leading_zero=False, feedback=feedback, guess_repeats=True),
        Rules.of(4, "012", repeats=True, feedback=feedback),
        Rules.of(1, "ab", feedback=feedback),
        Rules.of_words(long_words[:30], feedback=feedback, guess_words=long_words[30:]),
    ):
        game, scorer = NumberedGame(rules), rules.scorer
        plain = [[scorer.number(scorer.score(g, s)) for g in game.codes] for s in rules.codes()]
        assert game.codes == codes_of(rules) and game.scores.tolist() == plain
        assert [*game.losing_scores, game.win] == sorted({n for row in plain for n in row})


def test_a_renaming_that_is_accepted_keeps_every_score():
    for feedback in FEEDBACKS:
        game = NumberedGame(Rules.of(3, "012", repeats=True, feedback=feedback))
        for renaming in product(map(bytes, permutations(range(3))), repeat=2):
            if (images := game.images(*renaming)) is not None:
                assert (game.scores[images][:, images] == game.scores).all()
                spelt = [renamed(game.rules, code, renaming) for code in game.codes]
                assert [game.codes[image] for image in images] == spelt


def test_counting_takes_parts_of_more_than_a_byte():
    rules, total = Rules.of(2, "abcdefghijklmnopqrs"), 0
    # ab leaves 272, 34, 34 and 1. With four branches, the capacities are 1, 5, 21, 85 and 341.
    for size in (272, 34, 34, 1):
        total += size + sum(max(size - capacity, 0) for capacity in (0, 1, 5, 21, 85))
    for bound, holds in ((total + 1, True), (total + 2, False)):
        lone = Certificate(
            rules, "ab", least_total=bound, total_proof=(SetClaim(0, 0, 0, bound, ()),)
        )
        assert (checker.first_flaw(lone) is None) == holds
