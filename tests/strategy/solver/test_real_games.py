"""Weights and hard mode, judged by the slow solver with each shortcut on and off."""

from functools import cache
from itertools import accumulate, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import NO_WAY, keeps_to, least_price

from strategy.game.candidates import candidates_after
from strategy.game.codes import Codes
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import Stakes, Wins
from strategy.game.rules import Rules
from strategy.solver.engine import Engine
from strategy.solver.goals import FIT, RANKINGS, TOTAL, UNLIMITED, Goal
from strategy.solver.kernels.constants import ALL_SHORTCUTS, COUNTING, INFINITE
from strategy.solver.plans import plan_figures, plan_tree
from strategy.solver.questions import Solver

ONE_OFF = [ALL_SHORTCUTS ^ 1 << bit for bit in range(ALL_SHORTCUTS.bit_length())]
TRAPS = [f"{first}{rest}" for first in "bcfhm" for rest in ("all", "ill", "ell")]
WEIGHINGS = {
    "small": lambda code, chance: chance.randint(1, 9),
    "with zeros": lambda code, chance: chance.choice([0, 0, 1, 3]),
    "far apart": lambda code, chance: 7 ** chance.randint(0, 7),
    "kept by renamings": lambda code, chance: (5, 2, 0)[len(set(code)) % 3],
}


def words(length, symbols, count, seed):
    return Random(seed).sample(["".join(code) for code in product(symbols, repeat=length)], count)


def weighted(rules, weighing):
    chance = Random(1)
    return rules.with_weights([WEIGHINGS[weighing](code, chance) for code in rules.codes()])


def hard(rules):
    return rules._replace(hard_mode=True)


PLAIN = [
    Rules.of(1, "abcdefg"),
    Rules.of(3, "0123", guess_repeats=True),
    *(Rules.of(3, "123", repeats=True, feedback=name) for name in FEEDBACKS),
    Rules.of(5, "01", repeats=True),
    Rules.of(4, "123", repeats=True, feedback="marks"),
    Rules.of(6, "01", repeats=True, feedback="marks"),
]
HARD = [
    hard(Rules.of(2, "12345", repeats=True, feedback="marks")),
    hard(Rules.of(3, "01234", leading_zero=False, feedback="marks", guess_repeats=True)),
    hard(Rules.of(4, "123", repeats=True, feedback="marks")),
    hard(Rules.of_words(TRAPS, feedback="marks", guess_words=words(4, "bcfhmail", 60, 1))),
    hard(Rules.of_words(words(6, "abc", 40, 2), feedback="marks", guess_words=["aabbcc"])),
]
GAMES = [
    *(weighted(rules, weighing) for rules in PLAIN for weighing in WEIGHINGS),
    *HARD * 4,
    *(weighted(rules, "small") for rules in HARD),
]


@cache  # Its memo carries over, so a key that says too little shows.
def engine_for(rules, shortcuts=ALL_SHORTCUTS):
    return Engine(rules, bytearray(2**18), shortcuts=shortcuts)


def small_position(rules, random):
    """A history, and its candidates."""
    secret, history = random.choice(list(rules.codes())), []
    while len(candidates := candidates_after(rules, history)) > 12:
        guess = random.choice([code for code in rules.guessable.codes() if code != secret])
        history.append((guess, rules.scorer.score(guess, secret)))
    return history, candidates


def solved(engine, goal, history=()):
    moves = [(*engine.book.numbers([g]), engine.book.rules.scorer.number(s)) for g, s in history]
    tolls = (0,) * len(moves) + goal.tolls
    engine.pursue(goal._replace(tolls=tolls, rounds=goal.rounds + len(moves)))
    position = engine.position(tuple(moves))
    cost = engine.solve(position)
    return (cost, engine.plan(position)) if cost < INFINITE else (None, None)


def assert_legal(node, history=()):
    assert all(keeps_to(node.guess, guess, marks) for guess, marks in history)
    for score, child in node.children().items():
        assert_legal(child, [*history, (node.guess, score)])


@settings(max_examples=150)
@given(
    st.sampled_from(GAMES),
    st.randoms(use_true_random=True),
    st.one_of(st.just(TOTAL), st.lists(st.sampled_from([0, 1, 2, 99]), min_size=1).map(tuple)),
    st.sampled_from([2, 3, 4, UNLIMITED, UNLIMITED]),
    st.sampled_from([False, False, True]),
)
def test_the_search_agrees_with_the_slow_solver(rules, random, tolls, rounds, consistent):
    history, candidates = small_position(rules, random)
    goal = Goal(tolls, rounds, consistent)
    prices = [0, *accumulate(map(goal.toll, range(13)))]
    least = least_price(
        rules, candidates, rounds, lambda n: (prices[n],), consistent, None, history
    )
    cost, plan = solved(engine_for(rules), goal, history)
    assert (cost,) == (least or (None,))
    assert not plan or goal.cost(plan_figures(plan)) == cost
    for shortcuts in (*ONE_OFF, 0):
        assert solved(engine_for(rules, shortcuts), goal, history) == (cost, plan)


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (weighted(Rules.of(3, "12345", repeats=True), "small"), Goal()),
        (weighted(Rules.of(4, "1234", repeats=True), "kept by renamings"), Goal()),
        (weighted(Rules.of(3, "123456"), "far apart"), Goal(TOTAL, 5)),
        (weighted(Rules.of(3, "1234", repeats=True), "small"), Goal((1, 1, 1, 900, 1))),
        (weighted(Rules.of(3, "123456"), "small"), Goal(FIT, 4)),
        (weighted(Rules.of_words(words(5, "abcde", 120, 4), feedback="marks"), "small"), Goal()),
        (hard(Rules.of(4, "01234", repeats=True, feedback="marks")), Goal()),
        (hard(Rules.of(3, "012345", repeats=True, feedback="marks")), Goal(TOTAL, 5)),
        (hard(Rules.of_words(words(5, "abcde", 200, 4), feedback="marks")), Goal()),
    ],
    ids=lambda value: str(value)[:40],
)
def test_no_shortcut_changes_the_tree_of_a_larger_game(rules, goal):
    whole = solved(engine_for(rules), goal)
    for shortcuts in ONE_OFF:
        if shortcuts & COUNTING:  # Without it, these take hours.
            assert solved(engine_for(rules, shortcuts), goal) == whole


@pytest.mark.parametrize(
    ("rules", "weigh", "total"),
    [
        (Rules.of(2, "1234", repeats=True), lambda code: sum(map(int, code)), 214),
        (Rules.of(3, "1234", repeats=True), lambda code: 5 if "1" in code else 1, 644),
        (
            Rules.of_words(
                ["bill", "dill", "fill", "hill", "kill", "mill", "pill", "film"], feedback="marks"
            ),
            {"bill": 50, "dill": 1, "fill": 30, "hill": 20, "kill": 40, "mill": 5, "pill": 8}.get,
            476,
        ),
    ],
)
def test_known_weighted_totals(rules, weigh, total):
    rules = rules.with_weights([weigh(code) or 60 for code in rules.codes()])
    assert solved(engine_for(rules), Goal())[0] == total


@pytest.mark.parametrize(("consistent", "total"), [(False, 13), (True, 14)])
def test_hard_mode_may_reuse_a_grey_letter(consistent, total):
    secrets = ["gusto", "scour", "scout", "snout", "spout", "stout"]
    more = ["stoun", "pinch", "inept", "house"]
    rules = hard(Rules.of_words(secrets, feedback="marks", guess_words=more))
    candidates = candidates_after(rules, [("house", ".yyy.")])
    [play], proven = Solver().ranked(candidates, Stakes(consistent=consistent), 60)
    assert (play.figures.total, proven) == (total, True)


@pytest.mark.parametrize("rules", [*HARD, weighted(HARD[3], "small")], ids=lambda r: str(r)[:30])
def test_every_method_keeps_to_hard_mode(rules):
    engine = engine_for(rules)
    plans = [solved(engine, Goal(width=width))[1] for width in (0, 1)]
    for ranking in RANKINGS:
        engine.pursue(Goal(ranking=ranking))
        plans.append(engine.greedy_plan(engine.position()))
    for plan in plans:
        assert plan_figures(plan).secrets == rules.secrets
        assert_legal(plan_tree(plan, engine.book).root)


@settings(max_examples=80)
@given(st.sampled_from(GAMES), st.randoms(use_true_random=True), st.sampled_from([None, 1, 2, 3]))
def test_rankings_and_grades_agree_with_the_slow_solver(rules, random, within):
    history, candidates = small_position(rules, random)
    stakes = Stakes(Wins(within)) if within else Stakes()

    def least(guess=None):
        def price(number):
            return number > (within or NO_WAY), number

        return least_price(rules, candidates, NO_WAY, price, False, guess, history)

    def cost(play):
        return sum(play.figures.weights[within or 99 :]), play.figures.weighted_total

    plays, proven = Solver().ranked(candidates, stakes, 60, 3)
    assert all(cost(play) == least(play.guess) for play in plays if play.optimal)
    assert cost(plays[0]) == least() or not plays[0].optimal
    if proven or rules.total_weight < 100_000:  # Else a miss cannot have its full price.
        assert proven and plays[0].optimal
        assert [cost(play) for play in plays] == sorted(least(play.guess) for play in plays)
    if not within:
        guess = random.choice(list(rules.guessable.codes()))
        played, best, lost, _ = Solver().compared(candidates, stakes, 60, guess, [])
        assert (cost(played), cost(best)) == (least(guess), least())
        assert lost == max(0, least(guess)[1] - least()[1])


@pytest.mark.parametrize("ranking", RANKINGS)
def test_a_greedy_tie_goes_to_the_likeliest_candidate(ranking):
    rules = Rules.of_words(["bad", "cda", "cec"], feedback="marks").with_weights([1, 30, 30])
    engine = engine_for(rules)
    engine.pursue(Goal(ranking=ranking))
    assert engine.book.joined([engine.greedy_guess(engine.position())]) == "cda"


def test_weights_too_heavy_for_the_full_price_of_a_miss_still_get_a_proof():
    rules = Rules.of(1, "abc").with_weights([10**9, 7, 10**8])
    candidates = Codes(engine_for(rules).book, engine_for(rules).book.secrets)
    [play], _ = Solver().ranked(candidates, Stakes(Wins(2)), 60)
    assert (play.figures.weights, play.optimal) == ((10**9, 10**8, 7), True)


def test_a_play_that_gives_a_light_secret_up_for_a_lower_total_is_not_called_proven():
    rules = Rules.of_words(["ab", "cd", "ef"], guess_words=["ac"], feedback="marks")
    rules = rules.with_weights([1, 1, 10**9])
    candidates = Codes(engine_for(rules).book, engine_for(rules).book.secrets)
    [play], _ = Solver().ranked(candidates, Stakes(Wins(2)), 60)
    assert play.optimal == (play.figures.worst_case == 2)
