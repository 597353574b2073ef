"""Candidates from constraints, held against the listing of small games."""

import _thread
from collections import Counter
from random import Random
from threading import Event
from time import monotonic

import highspy
import pytest
from processes import wait_until

from strategy.errors import LimitError
from strategy.game.candidates import candidates_after
from strategy.game.feedback import FEEDBACKS
from strategy.game.rules import Rules
from strategy.game.sampling import sample
from strategy.game.sampling.constraints import Constraints, digits_of, spelt
from strategy.game.sampling.drawing import annealed, kept, listed
from strategy.game.sampling.effort import Effort
from strategy.game.sampling.integer_program import Program
from strategy.game.sampling.parts import Splitter
from strategy.game.sampling.sample import Sample
from strategy.game.scores import PartialScore, Score
from strategy.messages import Estimate

SHAPES = [
    Rules.of(5, "012", repeats=True),
    Rules.of(4, "01234", repeats=True, leading_zero=False),
    Rules.of(4, "012345"),
    Rules.of(4, "0123", leading_zero=False, guess_repeats=True),
]
every_feedback = pytest.mark.parametrize("feedback", FEEDBACKS)


def unhurried(work=0.1, seed=0):
    return Effort(work, monotonic() + 600, seed)


def positions(feedback, count):
    """Return histories with blanks, illegal guesses, partial scores and wrong ones."""
    random = Random(feedback)
    for _ in range(count):
        rules = random.choice(SHAPES)._replace(feedback=feedback)
        secret, history = random.choice([*rules.codes()]), []
        for _ in range(random.randint(1, 4)):
            guess = "".join(random.choices(rules.symbols * 3 + "_", k=rules.length))
            score = rules.scorer.score(guess, secret)
            if random.random() < 0.15:
                score = random.choice(rules.scorer.possible_scores())
            history.append((guess, blurred(score, feedback, random)))
        yield rules, history


def blurred(score, feedback, random):
    if random.random() < 0.7:
        return score
    if feedback == "marks":
        return PartialScore("".join(random.choice([mark, "?"]) for mark in score))
    halves = [f"{score[0]}A?B", f"?A{score[1]}B"] if isinstance(score, Score) else []
    return PartialScore(random.choice(["?", *halves]))


@every_feedback
def test_the_constraints_keep_and_list_just_the_candidates(feedback):
    sizes = set()
    for rules, history in positions(feedback, 150):
        constraints, expected = Constraints.of(rules, history), [*candidates_after(rules, history)]
        assert spelt(kept(constraints, digits_of([*rules.codes()], rules)), rules) == expected
        codes, is_complete = listed(constraints, 1000, unhurried())
        assert (sorted(spelt(codes, rules)), is_complete) == (expected, True)
        sizes.add(min(len(expected), 2))
    assert sizes >= {0, 2}


@every_feedback
def test_highs_agrees_with_the_listing(feedback):
    for rules, history in positions(feedback, 25):
        constraints, expected = Constraints.of(rules, history), [*candidates_after(rules, history)]
        known = digits_of(expected[1:3], rules)
        codes, is_complete = Program(constraints, unhurried()).completed(known, 4)
        found = spelt(codes, rules)
        assert set(found) <= set(expected) and len(set(found)) == min(len(expected), 4)
        assert is_complete == (len(expected) < 4)
        lowest = Program(constraints, unhurried()).lowest()
        assert ([] if lowest is None else spelt(lowest, rules)) == expected[:1]


@every_feedback
def test_a_sample_is_near_even_and_counts_near_right(feedback):
    for rules, history in positions(feedback, 12):
        expected = [*candidates_after(rules, history)]
        drawn = annealed(Constraints.of(rules, history), unhurried(0.5))
        times = Counter(spelt(drawn.codes[drawn.errors == 0], rules))
        assert drawn.estimate == pytest.approx(len(expected), rel=0.25)
        assert times.keys() <= set(expected)
        if len(expected) > 1:
            mean, freedom = times.total() / len(expected), len(expected) - 1
            chi_squared = sum((times[code] - mean) ** 2 / mean for code in expected)
            assert chi_squared < 3 * freedom + 30


@every_feedback
def test_the_splitter_makes_the_parts_that_the_plain_scorer_does(feedback):
    for rules, history in positions(feedback, 20):
        codes, guesses = [*rules.codes()], [guess for guess, _ in history]
        guesses.append(codes[7])
        found = Splitter(rules, digits_of(codes, rules)).sizes(digits_of(guesses, rules))
        for guess, sizes in zip(guesses, found, strict=True):
            parts = rules.scorer.split(guess, codes).values()
            assert sorted(sizes[sizes > 0]) == sorted(map(len, parts))


@every_feedback
def test_proofs_agree_with_the_listing_when_the_depth_first_search_gives_up(feedback, monkeypatch):
    monkeypatch.setattr(sample, "listed", lambda known, _, effort: listed(known, 0, effort))
    for rules, history in positions(feedback, 15):
        found, expected = Sample(rules, history, unhurried()), candidates_after(rules, history)
        assert bool(found) == bool(expected)
        assert found.is_complete == (len(expected) <= 12) != isinstance(found.count, Estimate)
        if found.is_complete:
            assert [*found] == [*expected]
            assert found.tally(history[0][0]) == expected.tally(history[0][0])


def hard_position():
    """Return 22 clues of a few bulls each, which HiGHS has to branch on."""
    rules, random, history = Rules.of(16, "0-9", repeats=True, feedback="bulls"), Random(0), []
    while len(history) < 22:
        history.append((rules.code_at(random.randrange(rules.secrets)), random.randint(1, 3)))
    return rules, history


def test_what_the_time_did_not_settle_is_undecided_and_not_refuted():
    found = Sample(*hard_position(), Effort(1, deadline=0))
    assert found and found.is_undecided and not found.is_complete
    with pytest.raises(LimitError, match="time ran out"):
        list(found)


def test_highs_proves_nothing_after_its_deadline():
    rules, history = hard_position()
    program = Program(Constraints.of(rules, history), Effort(1, deadline=0))
    assert program.completed(digits_of([], rules), 13)[1] is False


def test_ctrl_c_stops_highs(monkeypatch):
    rules, history = hard_position()
    run, cancel, statuses, cancelled = highspy.Highs.run, highspy.Highs.cancelSolve, [], Event()

    def interrupted_run(highs):
        _thread.interrupt_main()
        assert cancelled.wait(60)
        run(highs)
        statuses.append(highs.getModelStatus())

    monkeypatch.setattr(highspy.Highs, "run", interrupted_run)
    monkeypatch.setattr(highspy.Highs, "cancelSolve", lambda it: [cancel(it), cancelled.set()])
    with pytest.raises(KeyboardInterrupt):
        Program(Constraints.of(rules, history), unhurried()).completed(digits_of([], rules), 13)
    wait_until(lambda: statuses)
    assert statuses == [highspy.HighsModelStatus.kInterrupt]


@pytest.mark.parametrize("rules", SHAPES)
def test_a_code_is_found_by_its_rank(rules):
    assert list(map(rules.code_at, range(rules.secrets))) == [*rules.codes()]
