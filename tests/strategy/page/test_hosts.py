"""The page's modules, under Node, answer as the library does."""

import os
import shutil

import pytest

import strategy
from benchmarks.hosts import (
    Game,
    Question,
    default_adviser,
    differences,
    games_with_dropped_words,
    other_advisers,
    page_answers,
    picked_games,
    seeded_games,
    standard_advisers,
    weighted_advisers,
    word_game_advisers,
)
from strategy.advice.adviser import Adviser
from strategy.tables.catalog import Sources


@pytest.fixture(autouse=True)
def node():
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed")


@pytest.mark.parametrize(
    ("advisers", "count"),
    [
        (standard_advisers, 180),
        (other_advisers, 200),
        (word_game_advisers, 120),
        (weighted_advisers, 70),
    ],
)
def test_seeded_positions_get_the_same_answers(advisers, count):
    assert differences(seeded_games(advisers(), count)) == []


def test_picked_games_grow_their_trees_shuffle_and_serve_the_code_maker():
    assert differences(picked_games(["mastermind", "no-leading-zero", "baseball"], 12)) == []


def test_dropped_words_leave_the_same_best_play():
    advisers = [each for each in weighted_advisers() if each.rules.words and each.tables]
    assert differences(games_with_dropped_words([*advisers, word_game_advisers()[3]], 4)) == []


def test_a_branch_without_a_dropped_word_keeps_its_proof():
    adviser = default_adviser("wordle")
    root = adviser.table.tree.root
    large = {score: node for score, node in root.children().items() if node.end - node.at > 100}
    asked = [Question("advice", ((root.guess, score),), seconds=0) for score in large]
    game = Game(adviser, asked, has_leaves=False, without=("abbey", "about", "count"))
    proofs = [found[3] for found in page_answers([game])]
    assert proofs == [game.playing.advise(each.history).optimal for each in asked]
    assert 0 < sum(proofs) < sum(map(adviser.table.is_proven, large.values()))


def test_the_same_nodes_of_a_greedy_table_are_proven():
    def histories(node, history=()):
        yield history
        for score, child in node.children().items():
            yield from histories(child, (*history, (node.guess, score)))

    table = strategy.load("mastermind", method="minimax")
    questions = [Question("advice", history) for history in histories(table.tree.root)]
    assert len(questions) == 1378
    assert differences([Game(Adviser(table.rules, Sources.of(table)), questions)]) == []


@pytest.mark.parametrize("opening", ["11223", "11234"])
def test_each_opening_of_super_mastermind_is_answered_from_its_table(opening):
    adviser, history = default_adviser("super-mastermind"), ((opening, strategy.Score(0, 2)),)
    advice = adviser.advise(history)
    [found] = page_answers([Game(adviser, [Question("advice", history, seconds=0)])])
    assert advice.source == "table"
    assert found == [advice.guess, advice.worst_case, advice.total, advice.optimal, advice.total]


def test_a_total_that_was_promised_goes_before_the_round_limit():
    table, adviser = strategy.load(), default_adviser("bulls-and-cows")
    lost = table.lookup("8913 0A1B 9805 0A2B 8913 0A1B", time_limit=600)
    scores = strategy.split(lost.guess, lost.history)
    games = [(*lost.history, (lost.guess, score)) for score in scores if score.bulls < 4]
    assert any(table.lookup(game, time_limit=600).safer for game in games)
    assert differences([Game(adviser, [Question("advice", game) for game in games])]) == []
