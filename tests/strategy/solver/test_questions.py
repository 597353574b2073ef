"""One position against the clock, judged by the slow solver."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import NO_WAY, least_price

from strategy import GAMES, Rules, Score
from strategy.errors import LimitError
from strategy.game.candidates import candidates_after
from strategy.game.codes import Codes, codebook
from strategy.game.objectives import LEAST_TOTAL, Figures, Play, Race, Stakes, Wins
from strategy.solver.engine import Engine
from strategy.solver.goals import UNLIMITED, Goal
from strategy.solver.plans import plan_guess
from strategy.solver.questions import Solver
from strategy.solver.searcher import Searcher

SMALL_GAMES = [
    Rules.of(1, "abcdef"),
    Rules.of(2, "012345"),
    Rules.of(3, "0123", repeats=True, leading_zero=False),
    Rules.of(3, "0123", guess_repeats=True),
    Rules.of(3, "123", repeats=True, feedback="bulls"),
    Rules.of(4, "123", repeats=True, feedback="marks"),
    Rules.of_words(["bat", "cat", "hat", "mat", "hit", "pit", "hot", "tab"], guess_words=["chm"]),
]
# Each objective, with its price of a round written out. The opponent ends in rounds 1, 3, 3, 4.
OBJECTIVES = [
    (LEAST_TOTAL, lambda n: (n,)),
    (LEAST_TOTAL, lambda n: (n,)),
    *((Wins(k), lambda n, k=k: (n > k, n)) for k in (1, 2, 3, 99)),
    (Race((1, 0, 2, 1)), lambda n: ({1: 1, 2: 2, 3: 4, 4: 7}.get(n, 8),)),
    (Race((1, 0, 2, 1), played=2), lambda n: ({1: 4, 2: 7}.get(n, 8),)),
]
BULLS_AND_COWS = GAMES["bulls-and-cows"]
LARGE_PART = candidates_after(BULLS_AND_COWS, [("0123", Score(0, 1))])


def some_candidates(rules, random):
    book = codebook(rules)
    chosen = random.sample(list(rules.codes()), random.randint(1, min(11, rules.secrets)))
    return Codes(book, book.numbers(chosen))


@settings(max_examples=150)
@given(
    st.sampled_from(SMALL_GAMES),
    st.randoms(use_true_random=True),
    st.sampled_from(OBJECTIVES),
    st.sampled_from([None, None, 0, 1, 2, 3, 4]),
    st.booleans(),
    st.sampled_from([1, 4]),
)
def test_plays_keep_the_bound_then_the_price_then_the_worst_case(
    rules, random, priced, left, consistent, top
):
    (objective, price), candidates = priced, some_candidates(rules, random)

    def least(rounds, guess=None):
        return least_price(rules, list(candidates), rounds, price, consistent, guess)

    stakes = Stakes(objective, left, consistent)
    plays, proven = Solver().ranked(candidates, stakes, 60, top)
    rounds, costs = left if left and least(left) else NO_WAY, []
    for guess, figures, optimal in plays:
        prices = [price(n) for n, found in enumerate(figures.by_round, 1) for _ in range(found)]
        cost = tuple(map(sum, zip(*prices, strict=True)))
        assert (len(prices), cost, optimal) == (len(candidates), least(rounds, guess), True)
        assert cost != least(figures.worst_case - 1, guess)
        assert figures.by_round[0] == (guess in candidates) >= consistent
        costs.append((cost, figures.worst_case))
    assert proven and costs == sorted(costs)
    assert least(rounds) == costs[0][0] != least(costs[0][1] - 1)
    if top > 1 and len(candidates) <= 6:
        splitting = [
            g for g in rules.guessable.codes() if len(rules.scorer.split(g, candidates)) > 1
        ]
        every = {least(rounds, g) for g in splitting if g in candidates or not consistent} - {None}
        last = costs[-1][0] if len(plays) == top else (NO_WAY,)
        assert {cost for cost in every if cost < last} <= {cost for cost, _ in costs}


@settings(max_examples=100)
@given(st.sampled_from(SMALL_GAMES), st.randoms(use_true_random=True))
def test_a_guess_gives_away_what_the_slow_solver_says(rules, random):
    candidates, guess = some_candidates(rules, random), random.choice([*rules.guessable.codes()])
    parts = rules.scorer.split(guess, candidates)

    def least(codes):
        return least_price(rules, codes, NO_WAY, lambda n: (n,), False)[0]

    total = len(candidates) + sum(least(part) for part in parts.values() if part != [guess])
    played, best, lost, _ = Solver().compared(candidates, Stakes(), 60, guess, [])
    assert (played.guess, played.figures.total, played.optimal) == (guess, total, True)
    assert (best.figures.total, best.optimal) == (least(list(candidates)), True)
    assert lost == total - best.figures.total


def test_a_handful_of_candidates_is_proven_with_no_time():
    book = codebook(Rules.of(6, "12345678", repeats=True))
    candidates = Codes(book, book.numbers(["111111", "111112"]))
    [play], proven = Solver().ranked(candidates, Stakes(), 0)
    assert (play.guess, play.figures.by_round, proven) == ("111111", (1, 1), True)


@pytest.mark.parametrize("top", [1, 3])
def test_with_no_time_there_is_still_a_whole_tree(top):
    [play], proven = Solver().ranked(LARGE_PART, Stakes(rounds=6), 0, top)
    assert (play.figures.secrets, play.optimal, proven) == (1440, False, False)


def test_a_known_play_is_kept_unless_it_is_beaten():
    candidates = candidates_after(BULLS_AND_COWS, [("0123", Score(3, 0))])
    (best, second), _ = Solver().ranked(candidates, Stakes(), 60, 2)
    renamed = Play(best.guess.translate(str.maketrans("456789", "987654")), best.figures, False)
    poor = Play("0124", Figures((1, 0, 0, 0, 0, 23)), False)
    assert renamed.guess != best.guess
    ranked, _ = Solver().ranked(candidates, Stakes(), 60, 2, [poor, renamed])
    assert ranked == [renamed._replace(optimal=True), second]
    assert Solver().ranked(candidates, Stakes(), 60, 1, [poor]) == ([best], True)
    assert Solver().ranked(candidates, Stakes(), 0, 1, [poor]) == ([poor], False)


def test_anagrams_that_no_score_tells_apart_are_guessed_one_by_one():
    rules = Rules.of(8, "12345678", feedback="matches")
    [play], _ = Solver().ranked(candidates_after(rules, []), Stakes(), 0)
    assert play.figures.by_round == (1,) * 40320


def test_a_search_that_runs_out_of_room_gives_its_best_so_far(monkeypatch):
    call, allowed, notes = Searcher.call, [1], []

    def run_out_of_room(searcher, kernel, *arguments):
        if kernel == "improve" and not (allowed and allowed.pop()):
            raise LimitError("the tree is too deep for the search's memory")
        return call(searcher, kernel, *arguments)

    monkeypatch.setattr(Searcher, "call", run_out_of_room)
    [play], proven = Solver(notes.append).ranked(LARGE_PART, Stakes(), 60)
    assert (play.figures.secrets, play.optimal, proven) == (1440, False, False)
    assert len(notes) == 1 and "too deep" in notes[0]
    with pytest.raises(LimitError, match="too deep"):
        Solver().ranked(LARGE_PART, Stakes(), 60)


@pytest.mark.parametrize("rounds", [None, 4])
@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (BULLS_AND_COWS, [("0123", Score(1, 2))]),
        (GAMES["mastermind"], [("1122", Score(0, 1))]),
        (GAMES["mastermind"], [("1123", Score(1, 1))]),
        (Rules.of(3, "12345", repeats=True), []),
    ],
    ids=str,
)
def test_a_shared_proof_gives_the_builders_tree_with_any_threads(
    rules, history, rounds, monkeypatch
):
    monkeypatch.setattr("strategy.solver.questions._SOLITARY_SECONDS", 0)
    candidates, stakes = candidates_after(rules, history), Stakes(rounds=rounds)
    [alone], [shared] = (Solver(threads=n).ranked(candidates, stakes, 600)[0] for n in (1, 3))
    engine = Engine(rules, bytearray(2**22))

    def least(limit):
        engine.pursue(Goal(rounds=limit))
        return engine.solve(position := engine.position(codes=candidates.numbers)), position

    total, worst_case = alone.figures.total, alone.figures.worst_case
    assert alone == shared and alone.optimal and least(worst_case - 1)[0] > total
    assert total == least(rounds if worst_case == rounds else UNLIMITED)[0]
    plan = engine.plan(least(worst_case)[1])
    assert engine.book.joined([plan_guess(plan)]) == alone.guess


def test_sixteen_threads_look_up_under_a_cap_of_4_gb():
    script = (
        "import resource, strategy\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))\n"
        "def look_up(n):\n"
        "    return strategy.lookup(f'0123 0A1B 4{n % 4}5{6 + n // 4} 0A1B', time_limit=1).total\n"
        "print(all(ThreadPoolExecutor(16).map(look_up, range(16))))\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
