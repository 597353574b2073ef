import pickle
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import possible_scores, split

import strategy
from strategy import GAMES, NoSecretFits, Rules, score
from strategy.advice import adviser
from strategy.parsing.histories import write_history
from strategy.tables.renaming import locate
from strategy.tables.stored import Recipe

SMALL_GAMES = [
    GAMES["mastermind-mini"],
    GAMES["baseball"],
    GAMES["mastermind"],
    Rules.of(3, "01234", leading_zero=False),
    Rules.of_words(["bat", "cat", "cot", "cut", "hat", "hot", "tab", "tot", "act", "oat"]),
]


def played(rules, data, fewest, most):
    """Draw the history of a real game."""
    codes = st.sampled_from(list(rules.codes()))
    secret = data.draw(codes)
    guesses = data.draw(st.lists(codes.filter(secret.__ne__), min_size=fewest, max_size=most))
    return [(guess, score(guess, secret)) for guess in guesses]


def fit(rules, history):
    return [code for code in rules.codes() if all(score(g, code) == s for g, s in history)]


def rounds_by_following_advice(rules, history, candidates):
    advice = strategy.lookup(history, rules, time_limit=600)
    assert advice.candidates == len(candidates)
    assert advice.could_win == (advice.guess in candidates)
    assert rules.fault(advice.guess) is None
    rounds = [1] * advice.could_win
    for result, part in split(advice.guess, set(candidates) - {advice.guess}).items():
        later = rounds_by_following_advice(rules, [*history, (advice.guess, result)], part)
        rounds += [1 + more for more in later]
    assert max(rounds) <= advice.worst_case
    assert sum(rounds) <= advice.total
    return rounds


@settings(max_examples=25)
@given(st.sampled_from([*SMALL_GAMES, GAMES["bulls-and-cows"]]), st.data())
def test_following_the_advice_keeps_its_promises(rules, data):
    history = played(rules, data, 3 if rules.secrets > 2000 else 2 if rules.secrets > 99 else 0, 4)
    candidates = fit(rules, history)
    assert len(rounds_by_following_advice(rules, history, candidates)) == len(candidates)


@pytest.mark.parametrize("least_glance", [0, 1000], ids=["after a glance back", "at once"])
def test_a_bound_that_comes_back_within_reach_does_not_break_the_stated_total(
    cli, monkeypatch, least_glance
):
    monkeypatch.setattr(adviser, "_LEAST_GLANCE", least_glance)
    adviser._memory_of.cache_clear()
    rules = GAMES["bulls-and-cows"]
    lost = strategy.lookup("8913 0A1B 9805 0A2B 8913 0A1B", time_limit=600)
    assert not lost.keeps_bound
    assert sum(rounds_by_following_advice(rules, lost.history, lost.remaining())) == lost.total
    games = ([*lost.history, (lost.guess, s)] for s in split(lost.guess, lost.remaining()))
    lucky = next(it for game in games if (it := strategy.lookup(game, time_limit=600)).safer)
    assert (lucky.keeps_bound, lucky.safer.keeps_bound) == (False, True)
    assert lucky.total < lucky.safer.total
    outcome = cli(f"lookup --json --time-limit 600 {write_history(lucky.history)}")
    assert f"{outcome.json['safer']['guess']} makes sure of 7 rounds" in outcome.err


@given(st.sampled_from(["bulls-and-cows", "no-leading-zero", "mastermind"]), st.data())
def test_a_renamed_game_stays_on_the_tree(game, data):
    table = strategy.load(game)
    rules, fixed = table.rules, int(not table.rules.leading_zero)
    places = [*range(fixed), *data.draw(st.permutations(range(fixed, 4)))]
    symbols = rules.symbols[:fixed] + "".join(data.draw(st.permutations(rules.symbols[fixed:])))
    names = dict(zip(rules.symbols, symbols, strict=True))
    rounds = table.solve(data.draw(st.sampled_from(list(rules.codes()))))
    history = [("".join(names[r.guess[p]] for p in places), r.score) for r in rounds]
    for done in range(1, len(history)):
        node, rename = locate(table, history[:done])
        assert node.round == done + 1
        assert rules.fault(rename(node.guess)) is None
        if done == min(3, len(history) - 1):
            assert sorted(map(rename, node.candidates())) == fit(rules, history[:done])


@given(st.data())
def test_a_history_is_located_exactly_when_some_renaming_matches(data):
    table = strategy.load("mastermind-mini")
    history, node, stored = played(table.rules, data, 1, 2), table.tree.root, []
    for _, result in history:
        stored.append(node and node.guess)
        node = node and node.children().get(result)
    exists = node is not None and any(
        ["".join(names[int(code[p])] for p in places) for code in stored] == [g for g, _ in history]
        for names in permutations("0123")
        for places in permutations(range(3))
    )
    assert (locate(table, history) is not None) == exists


def test_without_a_leading_zero_an_opening_with_0_is_not_one_without():
    table = strategy.load("no-leading-zero")
    found = [locate(table, [(guess, strategy.Score(1, 2))]) for guess in ("1234", "1023", "0123")]
    assert [each is not None for each in found] in ([True, False, False], [False, True, False])


@given(st.sampled_from(SMALL_GAMES[:1] + SMALL_GAMES[3:]), st.data())
def test_suspects_are_the_rounds_without_which_something_fits(rules, data):
    rounds = st.tuples(st.sampled_from(list(rules.codes())), st.sampled_from(possible_scores(3)))
    history = data.draw(st.lists(rounds, min_size=3, max_size=5))
    with suppress(NoSecretFits):
        assert strategy.lookup(history, rules).remaining() == fit(rules, history)
        return
    with pytest.raises(NoSecretFits) as caught:
        strategy.lookup(history, rules)
    without = [fit(rules, history[:at] + history[at + 1 :]) for at in range(len(history))]
    assert caught.value.suspect_rounds == [at for at, left in enumerate(without, 1) if left]
    for number, corrections in caught.value.diagnosis.suspects:
        parts = split(history[number - 1][0], without[number - 1])
        assert corrections == {result: len(part) for result, part in parts.items()}


def test_no_secret_fits_crosses_processes():
    with pytest.raises(strategy.StrategyError) as caught:
        strategy.load().lookup("1234 0A0B 1234 4A0B")
    assert pickle.loads(pickle.dumps(caught.value)).suspect_rounds == [1, 2]


@pytest.mark.parametrize(
    ("recipe", "at_the_opening", "later"),
    [
        (Recipe(), True, True),
        (Recipe(objective="average"), True, True),
        (Recipe(objective="last-round"), False, False),
        (Recipe(objective="wins", within=5), True, True),
        (Recipe(first_guess="0123"), False, True),
    ],
)
def test_optimal_is_claimed_only_where_the_proof_covers_it(recipe, at_the_opening, later):
    table = strategy.load()._replace(recipe=recipe)
    assert (table.lookup().optimal, table.lookup("1234 1A2B").optimal) == (at_the_opening, later)


def test_a_greedy_table_is_never_called_optimal():
    advice = strategy.load(method="minimax").lookup([("1234", "1A2B")])
    assert (advice.source, advice.optimal) == ("table", False)


def test_out_of_time_the_advice_is_legal_and_unproven():
    rules = Rules.of(4, "0123456789AB")
    advice = strategy.lookup("0123 0A1B", rules, time_limit=0)
    assert rules.fault(advice.guess) is None
    assert (advice.source, advice.optimal) == ("search", False)


@pytest.mark.parametrize("history", ["1234 2A2B", "1234 1A2B 5678 0A1B 1356 2A1B"])
def test_alternatives_start_with_the_advice_and_get_no_better(history):
    advice = strategy.lookup(history, top=4, time_limit=600)
    totals = [choice.total for choice in advice.alternatives]
    assert advice.alternatives[0].guess == advice.guess
    assert totals == sorted(totals)
    assert len({choice.guess for choice in advice.alternatives}) == 4
    for choice in advice.alternatives:
        secret = advice.remaining()[0]
        game = [*advice.history, (choice.guess, score(choice.guess, secret))]
        assert strategy.review(game, time_limit=600)[-1].played.total == choice.total


def test_a_won_game():
    advice = strategy.lookup("1234 1A2B 5213 4A0B")
    assert (advice.solved, advice.guess, advice.candidates, advice.total) == (True, "5213", 1, 0)


def test_every_public_name_is_there():
    assert all(getattr(strategy, name) for name in strategy.__all__)
    assert set(strategy.__all__) <= set(dir(strategy))
    assert not hasattr(strategy, "nothing")
