"""What is said when the time runs short, and what is remembered."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import strategy
from strategy import Rules
from strategy.advice import adviser
from strategy.solver.questions import Solver

TWELVE = Rules.of(4, "0123456789AB")


@pytest.fixture(autouse=True)
def nothing_remembered():
    adviser._memory_of.cache_clear()
    yield
    adviser._memory_of.cache_clear()


@pytest.fixture
def no_time_for_proof(monkeypatch):
    """Stop each search where its beams would begin, without a clock."""

    def two_steps(self, searcher, step, size, seconds):
        searcher.call(step) and searcher.call(step)

    monkeypatch.setattr(Solver, "_work", two_steps)


@pytest.mark.parametrize("opening", ["1234", "B5A0", "7310"])
def test_a_renaming_of_the_best_guess_loses_nothing(no_time_for_proof, opening):
    [grade] = strategy.review([(opening, "0A3B")], TWELVE, time_limit=600)
    assert (grade.rounds_lost, grade.proven, grade.best.guess) == (0, False, opening)


def test_an_unproven_guess_is_not_held_against_a_proven_table(no_time_for_proof):
    # Complete searches have them lose 0.038 and 0.201 rounds.
    good, poor = (
        strategy.review(f"1234 0A1B {g} 0A1B", time_limit=600)[1] for g in ("7280", "4136")
    )
    assert good.played.total > good.best.total and (good.rounds_lost, good.proven) == (0, False)
    assert 0.18 < poor.rounds_lost <= 0.201 < (poor.played.total - poor.best.total) / poor.before


def test_with_no_time_nothing_is_called_a_loss_but_a_wasted_round(cli):
    arguments = "review --symbols 0123456789AB --time-limit 0 0000 0A0B 0000 0A0B"
    first, second = cli(f"{arguments} --json").json["rounds"]
    assert (first["compared"], first["rounds_lost"], second["rounds_lost"]) == (False, 0, 1)
    assert "no time to compare" in cli(arguments).out


def test_a_position_too_large_for_the_time_gets_one_tree_and_no_verdict():
    first, second = strategy.review("0123 0A1B 0123 0A1B", TWELVE, time_limit=0)
    assert (first.lost, first.best, first.proven) == (None, first.played, False)
    assert first.played.total > 5 * first.before and second.rounds_lost == 1


def test_an_unfinished_ranking_has_every_kind_of_opening(no_time_for_proof, cli):
    outcome = cli("lookup --symbols 1234567 --repeats --top 10 --time-limit 600 --json")
    ranked = outcome.json["alternatives"]
    kinds = {tuple(sorted(map(each["guess"].count, each["guess"]))) for each in ranked}
    assert len(ranked) == len(kinds) == 5
    assert [each["optimal"] for each in ranked] == [True, False, False, False, False]
    assert not outcome.json["ranking_proven"] and "time ran out" in outcome.err


def test_proof_is_about_the_position_and_not_the_table(cli):
    rounds = "01234 1A2B 01356 1A2B 07643 1A1B 04518 0A2B 61823 2A1B"
    advice = cli(f"lookup --length 5 {rounds} --json").json
    assert (advice["candidates"], advice["optimal"]) == (1, True)
    played = cli("solve --length 5 61823 --json").json["rounds"][:-1]
    rounds = " ".join(f"{each['guess']} {each['score']}" for each in played)
    advice = cli(f"lookup --length 5 {rounds} --json").json
    assert (advice["guess"], advice["source"], advice["optimal"]) == ("61823", "table", True)
    assert "165,500" in cli("lookup --length 5").out
    later = cli("lookup --length 5 01234 1A2B").out
    assert "unproven" in later and "165,500" not in later


def test_a_small_position_of_an_unproven_table_is_optimal_only_if_it_is():
    table, histories, proven = strategy.load("mastermind", method="minimax"), set(), 0
    for secret in list(table.rules.codes())[::7]:
        rounds = [(each.guess, each.score) for each in table.solve(secret)]
        histories.update(tuple(rounds[:played]) for played in range(2, len(rounds)))
    for history in histories:
        if (advice := table.lookup(history)).optimal:
            proven += not advice.could_win
            assert advice.total == table.lookup(history, rounds_left=9).total
    assert proven > 10


def test_a_repeated_question_is_not_searched_again(monkeypatch):
    history = "0123 0A1B"
    hurried, graded = strategy.lookup(history, TWELVE, time_limit=0), strategy.review("1122 1A1B")
    proven = strategy.lookup("1234 2A0B 1567 1A1B")
    with monkeypatch.context() as patch:
        patch.delattr(Solver, "_ask")
        assert strategy.lookup(history, TWELVE, time_limit=0) == hurried
        assert strategy.lookup("1234 2A0B 1567 1A1B", time_limit=60) == proven
        assert strategy.review("1122 1A1B") == graded
        with pytest.raises(AttributeError):  # More time may find more.
            strategy.lookup(history, TWELVE, time_limit=0.01)


def test_the_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(adviser, "ANSWERS", 2)
    histories = [f"1234 3A0B 56{digit}8 0A0B" for digit in "790"]
    for history in histories:
        strategy.lookup(history)
    monkeypatch.delattr(Solver, "_ask")
    assert strategy.lookup(histories[-1]).optimal
    with pytest.raises(AttributeError):
        strategy.lookup(histories[0])


def test_threads_that_ask_alike_are_told_alike():
    with ThreadPoolExecutor(4) as pool:
        asked = [
            pool.submit(strategy.lookup, "0123 0A1B", TWELVE, time_limit=0.02) for _ in range(8)
        ]
    assert len({(each.result().guess, each.result().total) for each in asked}) == 1
