"""Every feedback and every set of guesses, against the plain scorers and the slow solver."""

from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import NO_WAY, least_cost, only_round

from strategy.game.codes import Codes
from strategy.game.feedback import FEEDBACKS
from strategy.game.rules import Rules
from strategy.solver.engine import Engine
from strategy.solver.goals import FIT, TOTAL, UNLIMITED, Goal
from strategy.solver.kernels.constants import ALL_SHORTCUTS, COUNTING, INFINITE
from strategy.solver.plans import plan_figures, plan_tree

ONE_OFF = [ALL_SHORTCUTS & ~(1 << bit) for bit in range(ALL_SHORTCUTS.bit_length())]
ALPHABETS = ["ab", "abc", "abcdefghijklmnop", "abcdefghijklmnopqrstuvwxyz0123456789"]


def words(length, symbols, count, seed):
    every = ["".join(code) for code in product(symbols, repeat=length)]
    return Random(seed).sample(every, count)


def small_games(feedback):
    """Each way to widen the guesses, and each way to count parts: few, many and wide classes."""
    return [
        Rules.of(3, "012", repeats=True, feedback=feedback),
        Rules.of(3, "0123", feedback=feedback, guess_repeats=True),
        Rules.of(2, "01234", leading_zero=False, feedback=feedback, guess_leading_zero=True),
        Rules.of(3, "0123", leading_zero=False, feedback=feedback, guess_repeats=True),
        Rules.of(
            2, "0123", False, False, feedback=feedback, guess_repeats=True, guess_leading_zero=True
        ),
        Rules.of(4, "012", repeats=True, feedback=feedback),
        Rules.of(6, "01", repeats=True, leading_zero=False, feedback=feedback),
        Rules.of_words(
            words(3, "abcd", 16, 1), feedback=feedback, guess_words=words(3, "abcxy", 20, 2)
        ),
        Rules.of_words(
            [f"{c}ight" for c in "flmnrstw"] + words(5, "fhilt", 8, 3),
            feedback=feedback,
            guess_words=["films", "worst", "zzzzz"],
        ),
    ]


@cache
def engine_for(rules, shortcuts=ALL_SHORTCUTS):
    """Its memo carries over, so a key that says too little shows."""
    return Engine(rules, bytearray(2**20), shortcuts=shortcuts)


def solved(engine, goal, candidates):
    engine.pursue(goal)
    position = engine.position(codes=engine.book.numbers(candidates))
    budget = 1 if goal.tolls == FIT else INFINITE
    cost = engine.solve(position, budget)
    return (cost, engine.plan(position)) if cost < budget else (NO_WAY, None)


def rounds_to_find(node, secret):
    if node.guess == secret:
        return 1
    return 1 + rounds_to_find(node.children()[node.tree.scorer.score(node.guess, secret)], secret)


@pytest.mark.parametrize("feedback", FEEDBACKS)
@settings(max_examples=20)
@given(st.integers(1, 10), st.sampled_from(ALPHABETS), st.integers(0, 99))
def test_the_kernels_score_as_the_plain_scorer(feedback, length, symbols, seed):
    chance = Random(seed)
    listed = [
        "".join(chance.choices(symbols, k=length)) for _ in range(chance.choice([9, 70, 330]))
    ]
    check_scores(feedback, listed, chance)


@pytest.mark.parametrize("symbols", ALPHABETS)
@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_the_longest_words_score_as_the_plain_scorer_however_alike(feedback, symbols):
    chance, length = Random(1), FEEDBACKS[feedback].max_length
    listed = ["".join(chance.choices(symbols, k=length))]
    while len(listed) < 90:
        word, places = list(chance.choice(listed)), chance.sample(range(length), 3)
        word[places[0]], word[places[1]] = word[places[1]], word[places[0]]
        word[places[2]] = chance.choice([word[places[2]], *symbols[:2]])
        listed.append("".join(chance.sample(word, length) if len(listed) % 9 == 0 else word))
    check_scores(feedback, listed, chance)
    few = Rules.of_words(listed[:10], feedback=feedback, guess_words=listed[:14])
    assert solved(engine_for(few), Goal(), few.words)[0] == least_cost(few, few.words, 10)


def check_scores(feedback, listed, chance):
    rules = Rules.of_words(listed[::2] + listed[1::4], feedback=feedback, guess_words=listed)
    engine, scorer = Engine(rules, bytearray(999)), rules.scorer
    guesses, secrets = list(rules.guessable.codes()), list(rules.codes())
    guess = chance.randrange(len(guesses))
    for score, part in scorer.split(guesses[guess], secrets).items():
        if score != scorer.win:
            engine.position(((guess, scorer.number(score)),))
            assert list(Codes(engine.book, engine._codes)) == part
    sizes = {each: list(map(len, scorer.split(each, secrets).values())) for each in guesses}
    ratings = {"most-parts": lambda parts: -len(parts), "minimax": max}
    for ranking, rating in ratings.items() if len(secrets) > 2 else ():  # These use the vectors.
        engine.pursue(Goal(ranking=ranking))
        best = min(guesses, key=lambda each: (rating(sizes[each]), each not in secrets))
        assert guesses[engine.greedy_guess(engine.position())] == best


@pytest.mark.parametrize("game", range(len(small_games("marks"))))
@pytest.mark.parametrize("feedback", FEEDBACKS)
@settings(max_examples=4)
@given(st.integers(0, 999))
def test_with_any_shortcut_off_the_search_agrees_with_the_slow_solver(feedback, game, seed):
    rules, chance = small_games(feedback)[game], Random(seed)
    secrets, guess = list(rules.codes()), chance.choice(list(rules.guessable.codes()))
    candidates = max(rules.scorer.split(guess, secrets).values(), key=len)  # These have symmetries.
    if len(candidates) > 12 or seed % 2:
        candidates = sorted(chance.sample(secrets, 9))
    rounds, consistent = chance.choice([2, 3, 3, 4, 5, UNLIMITED]), chance.random() < 0.3
    total = least_cost(rules, candidates, min(rounds, len(candidates)), "total", consistent)
    costs = {TOTAL: total, FIT: 0 if total < NO_WAY else NO_WAY}
    if rounds < UNLIMITED:
        costs[only_round(rounds)] = least_cost(rules, candidates, rounds, "last", consistent)
    for tolls, least in costs.items():
        goal = Goal(tolls, rounds, consistent)
        cost, plan = solved(engine_for(rules), goal, candidates)
        assert cost == least
        for shortcuts in (*ONE_OFF, 0):
            assert solved(engine_for(rules, shortcuts), goal, candidates) == (cost, plan)
        if plan and tolls == TOTAL:
            root = plan_tree(plan, engine_for(rules).book).root
            found = [rounds_to_find(root, secret) for secret in candidates]
            assert (sum(found), max(found) <= rounds) == (total, True)


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (Rules.of(4, "01234", repeats=True, feedback="marks"), Goal()),
        (Rules.of(5, "012", repeats=True, feedback="marks"), Goal(only_round(3), 3)),
        (Rules.of(4, "012345", feedback="marks", guess_repeats=True), Goal(TOTAL, 4)),
        (Rules.of_words(words(5, "abcde", 300, 4), feedback="marks"), Goal()),
        (Rules.of_words(words(7, "abc", 300, 5), feedback="marks"), Goal()),
        (Rules.of(4, "0123", repeats=True, feedback="each-place-alone"), Goal()),
    ],
    ids=str,
)
def test_no_shortcut_changes_the_tree_of_a_larger_game(rules, goal):
    secrets = list(rules.codes())
    whole = solved(engine_for(rules), goal, secrets)
    assert whole[0] < NO_WAY
    for shortcuts in ONE_OFF:
        if shortcuts & COUNTING:  # Without it, these take hours.
            assert solved(engine_for(rules, shortcuts), goal, secrets) == whole


@pytest.mark.parametrize("feedback", FEEDBACKS)
@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_deep_greedy_tree_of_lopsided_parts_finds_every_secret(feedback, is_stopped):
    rules = Rules.of(2, ALPHABETS[-1], repeats=True, feedback=feedback)
    engine, secrets = Engine(rules, bytearray(999)), list(rules.codes())
    engine.pursue(Goal(ranking="entropy"))
    position = engine.position()
    if is_stopped:
        engine.interrupt()
    plan = engine.greedy_plan(position)
    root, figures = plan_tree(plan, engine.book).root, plan_figures(plan)
    found = [rounds_to_find(root, secret) for secret in secrets]
    assert (sum(found), max(found)) == (figures.total, figures.worst_case)
    assert max(found) >= 18  # A guess tries two symbols at most.
    assert engine.greedy_plan(position) == plan  # The candidates are as they were.
