"""The kernels against the plain scorer and the slow solver."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import NO_WAY, least_cost, only_round, split

from strategy import Score, score
from strategy.game.games import GAMES
from strategy.game.rules import DIGITS, Rules
from strategy.solver.engine import Engine, Stopped
from strategy.solver.goals import FIT, RANKINGS, TOTAL, UNLIMITED, Goal
from strategy.solver.kernels import constants
from strategy.solver.kernels.constants import ALL_SHORTCUTS, INFINITE
from strategy.solver.plans import plan_figures, plan_tree
from strategy.solver.searcher import MIN_MEMO

WORDS = "bat cat hat mat pat rat sat vat bit hit pit sit cot hot pot rot tab tap tar art aha"
SMALL_GAMES = [
    Rules.of(1, "abcdef"),
    Rules.of(2, "012345"),
    Rules.of(2, "12345", repeats=True),
    Rules.of(3, "01234"),
    Rules.of(3, "01234", leading_zero=False),
    Rules.of(3, "0123", repeats=True, leading_zero=False),
    Rules.of(3, "1234", repeats=True),
    Rules.of(4, "123", repeats=True),
    Rules.of(6, "01", repeats=True),
    Rules.of_words(WORDS.split()),
]
WIDE_GAMES = [
    *(rules for rules in GAMES.values() if not rules.words),
    Rules.of(3, "abcdefghijklmnopqrstuvwxyz", repeats=True),
    Rules.of(2, "".join(map(chr, range(0x4E00, 0x4E28))), repeats=True),
    Rules.of(11, "01", repeats=True),
    Rules.of(14, "01", repeats=True),
    Rules.of(7, "7654321"),
    Rules.of_words(["élan", "noël", "none", "neon", "anno"]),
]
SHORTCUTS = [
    *("SYMMETRY", "SHARED_KEYS", "MEMO", "FORMULAS", "COUNTING"),
    *("PROBES", "SHARES", "NARROWING", "CORES", "ANAGRAMS"),
]


def new_engine(rules, shortcuts=ALL_SHORTCUTS, memo=2**22):
    return Engine(rules, bytearray(memo), shortcuts=shortcuts)


shared_engine = cache(new_engine)  # Its memo carries over, so a key that says too little shows.


def solved(engine, goal, candidates=None):
    """Return the least cost and its plan, or NO_WAY and None."""
    engine.pursue(goal)
    codes = None if candidates is None else engine.book.numbers(candidates)
    position, budget = engine.position(codes=codes), 1 if goal.tolls == FIT else INFINITE
    cost = engine.solve(position, budget)
    return (cost, engine.plan(position)) if cost < budget else (NO_WAY, None)


def replay(node, secrets, rounds=1):
    """Return the round in which the tree finds each secret."""
    found = [rounds] * (node.guess in secrets)
    for outcome, part in split(node.guess, secrets).items():
        if part != [node.guess]:
            found += replay(node.children()[outcome], part, rounds + 1)
    return found


@st.composite
def positions(draw, most=14):
    """Rules and candidates: any subset, or one that a guess leaves, which has symmetries."""
    rules = draw(st.sampled_from(SMALL_GAMES))
    codes = list(rules.codes())
    if draw(st.booleans()):
        parts = split(draw(st.sampled_from(codes)), codes).values()
        return rules, draw(st.sampled_from([part for part in parts if len(part) <= 2 * most]))
    size = draw(st.integers(1, min(most, len(codes))))
    return rules, sorted(draw(st.permutations(codes))[:size], key=codes.index)


@pytest.mark.parametrize("rules", WIDE_GAMES, ids=str)
def test_codes_are_numbered_in_the_rules_order(rules):
    book, codes = shared_engine(rules).book, list(rules.codes())
    assert book.numbers(codes).tolist() == list(range(rules.secrets))


@given(st.sampled_from(WIDE_GAMES), st.randoms())
def test_the_kernel_scores_as_the_plain_scorer(rules, random):
    engine, codes = shared_engine(rules), list(rules.codes())
    guess = random.randrange(len(codes))
    secrets = [codes[at] for at in sorted(random.sample(range(len(codes)), min(40, len(codes))))]
    parts = engine.parts(engine.split(engine.position(codes=engine.book.numbers(secrets)), guess))
    expected = Counter(score(codes[guess], secret) for secret in secrets if secret != codes[guess])
    assert {rules.scorer.score_of(part.score): part.size for part in parts} == expected


@settings(max_examples=25)
@given(st.sampled_from([r for r in WIDE_GAMES if r.secrets < 6000]), st.randoms())
def test_the_vector_kernels_count_parts_as_the_plain_scorer(rules, random):
    engine, codes = shared_engine(rules), list(rules.codes())
    size = min(len(codes), random.choice([3, 14, 16, 31, 120, 255, 256, 300]))
    secrets = [codes[at] for at in sorted(random.sample(range(len(codes)), size))]
    engine.pursue(Goal(consistent=True, ranking="expected-size"))
    chosen = engine.greedy_guess(engine.position(codes=engine.book.numbers(secrets)))
    best = min(secrets, key=lambda guess: sum(len(p) ** 2 for p in split(guess, secrets).values()))
    assert codes[chosen] == best


@settings(max_examples=250)
@given(positions(), st.sampled_from([1, 2, 3, 3, 4, 4, 5, UNLIMITED]), st.booleans())
def test_the_search_agrees_with_the_slow_solver(position, rounds, consistent):
    rules, candidates = position
    engine, limit = shared_engine(rules), min(rounds, len(candidates), 7)
    total = least_cost(rules, candidates, limit, "total", consistent)
    cost, plan = solved(engine, Goal(TOTAL, rounds, consistent), candidates)
    assert cost == total
    assert (solved(engine, Goal(FIT, rounds, consistent), candidates)[0] == 0) == (total < NO_WAY)
    if plan:
        found = replay(plan_tree(plan, engine.book).root, candidates)
        assert (len(found), sum(found)) == (len(candidates), total)
        assert max(found) <= rounds
    if rounds < UNLIMITED:
        last, plan = solved(engine, Goal(only_round(rounds), rounds, consistent), candidates)
        assert last == least_cost(rules, candidates, rounds, "last", consistent)
        assert (
            not plan or replay(plan_tree(plan, engine.book).root, candidates).count(rounds) == last
        )


@pytest.mark.parametrize("off", SHORTCUTS)
@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (Rules.of(4, "1234", repeats=True), Goal()),
        (Rules.of(4, "123456"), Goal(consistent=True)),
        (Rules.of(3, "012345", leading_zero=False), Goal(TOTAL, 5)),
        (Rules.of(3, "12345", repeats=True), Goal(only_round(5), 5)),
        (Rules.of(4, "1234", repeats=True), Goal(only_round(4), 4)),
        (Rules.of(2, "1234567", repeats=True), Goal(FIT, 4)),
    ],
    ids=str,
)
def test_no_shortcut_changes_the_optimum_or_its_tree(rules, goal, off):
    without = new_engine(rules, ALL_SHORTCUTS & ~getattr(constants, off))
    assert solved(without, goal) == solved(shared_engine(rules), goal)


@pytest.mark.parametrize("off", [name for name in SHORTCUTS if name != "COUNTING"])
@pytest.mark.parametrize(("goal", "cost"), [(Goal(TOTAL, 5), 5626), (Goal(only_round(5), 5), 539)])
def test_no_shortcut_changes_mastermind(goal, cost, off):
    engine = new_engine(GAMES["mastermind"], ALL_SHORTCUTS & ~getattr(constants, off))
    assert solved(engine, goal)[0] == cost


@pytest.mark.parametrize("goal", [Goal(), Goal(TOTAL, 5), Goal(only_round(4), 5)], ids=str)
@pytest.mark.parametrize(
    "rules",
    [Rules.of(5, "012345", repeats=True), Rules.of(5, "0123456", leading_zero=False)],
    ids=str,
)
def test_probes_by_large_groups_of_anagrams_change_no_tree(rules, goal):
    plain = new_engine(rules, ALL_SHORTCUTS & ~constants.ANAGRAMS)
    candidates = sorted(Random(1).sample(list(rules.codes()), 260))
    assert solved(shared_engine(rules), goal, candidates) == solved(plain, goal, candidates)


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize(
    "rules",
    [
        Rules.of(5, "012345", repeats=True),
        Rules.of(5, "0123456", leading_zero=False),
        Rules.of(6, "0123", repeats=True, feedback="each-place-alone"),
    ],
    ids=str,
)
def test_ruling_out_groups_of_anagrams_changes_no_greedy_tree(rules, ranking):
    plans = []
    for shortcuts in (ALL_SHORTCUTS, ALL_SHORTCUTS & ~constants.ANAGRAMS):
        engine = new_engine(rules, shortcuts)
        engine.pursue(Goal(ranking=ranking))
        plans.append(engine.greedy_plan(engine.position()))
    assert plans[0] == plans[1]


def test_the_search_works_with_no_shortcut_at_all():
    assert solved(new_engine(GAMES["mastermind-mini"], 0), Goal(TOTAL, 4))[0] == 72


def test_a_memo_of_one_bucket_gives_the_same_tree():
    rules = GAMES["mastermind"]
    assert solved(new_engine(rules, memo=MIN_MEMO), Goal()) == solved(new_engine(rules), Goal())


def test_a_beam_leaves_nothing_in_the_memo_that_misleads_a_proof():
    engine = new_engine(GAMES["mastermind"])
    assert solved(engine, Goal(width=1))[0] > 5625
    assert solved(engine, Goal())[0] == 5625


def test_a_stopped_search_leaves_nothing_in_the_memo_that_misleads_the_next():
    engine = new_engine(Rules.of(4, "12345678", repeats=True))
    for _ in range(5):
        with pytest.raises(Stopped), engine.limit(0.002):
            engine.solve(engine.position())
    assert solved(engine, Goal())[0] == 20471


def test_bulls_and_cows_has_one_opening_and_19_useful_second_guesses():
    engine = new_engine(rules := GAMES["bulls-and-cows"])
    assert len(engine.options(engine.open(engine.position()))) == 1
    path = ((0, rules.scorer.number(Score(0, 1))),)
    assert len(engine.options(engine.open(engine.position(path)))) == 19


@pytest.mark.parametrize(
    ("outcome", "secrets", "total"),
    [((0, 0), 360, 1806), ((0, 3), 264, 1268), ((1, 1), 720, 3712), ((3, 0), 24, 97)],
)
def test_the_parts_of_bulls_and_cows_cost_what_tanaka_found(outcome, secrets, total):
    rules = Rules.of(4, DIGITS)
    candidates = split("0123", rules.codes())[outcome]
    cost, plan = solved(shared_engine(rules), Goal(TOTAL, 6), candidates)
    assert (len(candidates), cost + secrets, plan_figures(plan).total) == (secrets, total, cost)


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [
        (Rules.of(3, "012345", repeats=True), range(30, 48)),
        (GAMES["mastermind"], range(58, 100, 2)),
    ],
    ids=str,
)
def test_overflowing_parts_refute_only_what_does_not_fit_in_three_rounds(rules, sizes):
    plain = new_engine(rules, ALL_SHORTCUTS & ~constants.PROBES)
    codes, goal, answers = list(rules.codes()), Goal(FIT, 3), set()
    for size in [*sizes, 200]:
        candidates = sorted(Random(size).sample(codes, size))
        found = solved(shared_engine(rules), goal, candidates)
        assert found == solved(plain, goal, candidates)
        answers.add(found[0])
    assert answers == {0, NO_WAY}


def test_a_crowded_position_drops_the_guesses_with_a_part_past_its_measured_capacity():
    rules = GAMES["mastermind"]
    engine, codes = shared_engine(rules), list(rules.codes())
    candidates = split("1111", codes)[1, 0]
    sizes = [[len(part) for part in split(guess, candidates).values()] for guess in codes]
    capacity = max(sum(min(size, 14) for size in each) for each in sizes)  # There are 14 scores.

    def tried(tolls, budget):
        engine.pursue(Goal(tolls, 4))
        node = engine.open(engine.position(codes=engine.book.numbers(candidates)), budget)
        return {guess for guess, _ in engine.options(node)}

    by_scores_alone = tried(TOTAL, INFINITE)
    expected = {guess for guess in by_scores_alone if max(sizes[guess]) <= capacity}
    assert set() < expected == tried(FIT, 1) < by_scores_alone


@pytest.mark.parametrize(
    ("rules", "rounds", "word", "sizes"),
    [
        (Rules.of(4, "1234567"), 3, "1234", range(6, 16)),
        (Rules.of(5, "123456"), 4, "12345", range(20, 80, 3)),
        (Rules.of(5, "1234", repeats=True), 3, "11234", range(6, 26, 2)),
    ],
    ids=str,
)
def test_cores_refute_only_what_does_not_fit(rules, rounds, word, sizes):
    plain = new_engine(rules, ALL_SHORTCUTS & ~constants.CORES)
    codes, goal, answers = list(rules.codes()), Goal(FIT, rounds), set()
    anagrams = [code for code in codes if sorted(code) == sorted(word)]
    for size in sizes:
        random = Random(size)
        candidates = sorted({*random.sample(anagrams, size), *random.sample(codes, 15)})
        found = solved(shared_engine(rules), goal, candidates)
        assert found == solved(plain, goal, candidates)
        answers.add(found[0])
    assert answers == {0, NO_WAY}
