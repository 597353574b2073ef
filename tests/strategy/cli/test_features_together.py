"""Options that were each made for one job, used together, in the commands and in the library."""

import numpy
import pytest

import strategy
from build_tables import build
from strategy import GAMES, Rules
from strategy.errors import InputError, RulesError
from strategy.solver.questions import Solver
from strategy.tables import catalog, storage
from strategy.tables.stored import Recipe

WORDS = ["bill", "dill", "fill", "hill", "kill"]
RULES = Rules.of_words(WORDS, feedback="marks")
LARGE = "--length 10 --time-limit 0"


def test_wordles_six_rounds_go_with_its_marks():
    wordle = GAMES["wordle"]
    assert wordle.in_hard_mode().round_limit == 6
    assert wordle._replace(feedback="matches").round_limit is None
    assert strategy.lookup("slate ..g.g", wordle, method="minimax", without=["crane"]).bound == 6


@pytest.mark.parametrize("objective", ["average", "equilibrium"])
def test_secrets_against_a_table_leave_out_the_dropped_words(cli, tmp_path, objective):
    table = build(RULES, Recipe(objective=objective), tmp_path / "table")
    longest = strategy.secret(against=table, seed=1)[0]
    drawn = strategy.secret(against=table, count=40, seed=1, without=[longest])
    left = [word for word in WORDS if word != longest]
    assert set(drawn) == ({*left} if table.mix else {max(left, key=lambda w: len(table.solve(w)))})
    line = f"secret --count 40 --seed 1 --json --without {longest} --against"
    assert cli(line, tmp_path / "table").json["secrets"] == drawn


def test_the_library_refuses_a_mix_or_rival_of_another_game():
    with pytest.raises(InputError, match="hard mode"):
        strategy.secret(against=build(RULES, Recipe()), hard_mode=True)
    with pytest.raises(InputError, match="bulls-and-cows"):
        strategy.secret("bulls-and-cows", against="mastermind")
    with pytest.raises(InputError, match="4 words"):
        strategy.secret(build(RULES, Recipe(objective="equilibrium")), without=["bill"])


def test_the_library_finds_a_table_that_was_built_without_some_words(user_data):
    fewer = RULES.without(["bill"])
    user_data.mkdir()
    storage.write(build(fewer, Recipe()), user_data / catalog.file_name(fewer, Recipe()))
    advice = strategy.lookup(game=RULES, method="exact", without=["bill"])
    assert (advice.source, advice.candidates) == ("table", 4)


def test_a_mix_is_not_played_as_if_it_were_one_of_fewer_words(cli, user_data):
    recipe = Recipe(objective="equilibrium")
    user_data.mkdir()
    storage.write(build(RULES, recipe), user_data / catalog.file_name(RULES, recipe))
    line = f"lookup --list {','.join(WORDS)} --feedback marks --objective equilibrium --shuffle 1"
    assert cli(line).code == 0
    outcome = cli(f"{line} --without bill")
    assert outcome.code == 2 and "--without bill --time-limit" in outcome.err


def test_the_words_to_drop_may_be_an_array_but_not_all_that_have_weight():
    assert strategy.candidates(game=RULES, without=numpy.array(WORDS[1:])) == WORDS[:1]
    with pytest.raises(RulesError, match="leaves no word"):
        RULES.with_weights([1, 0, 0, 0, 0]).without(["bill"])


def test_solve_can_keep_to_the_candidates(cli):
    rules, line = Rules.of_words(WORDS, feedback="marks", guess_words=["bdfh"]), "solve 5931"
    assert strategy.solve("kill", rules)[0].guess == "bdfh"
    assert {each.guess for each in strategy.solve("kill", rules, consistent=True)} <= {*WORDS}
    rounds = cli(f"{line} --consistent --time-limit 0 --json").json["rounds"]
    for at, each in enumerate(rounds):
        history = [(played["guess"], played["score"]) for played in rounds[:at]]
        assert each["guess"] in strategy.candidates(history)


def test_a_table_solves_without_some_words():
    table = build(RULES, Recipe())
    opening = table.lookup().guess
    secret = max(set(WORDS) - {opening})
    assert opening not in [each.guess for each in table.solve(secret, without=[opening])]


def test_verify_tells_what_it_assumed_of_the_rules(cli, tmp_path):
    (tmp_path / "weights").write_text("012 1\n")
    outcome = cli("verify --game mastermind-mini --weights", tmp_path / "weights")
    assert outcome.code == 0 and outcome.err.count("least weight") == 1


def test_a_win_with_an_unlisted_word_casts_no_doubt(cli):
    outcome = cli("lookup --game wordle salet ggggg --json")
    assert outcome.json["solved"] and outcome.json["outside_list"] and not outcome.err


def test_a_rule_in_a_large_game_blames_no_clock_for_its_ranking(cli):
    outcome = cli(f"lookup {LARGE} --method random-consistent --seed 1 --top 2")
    assert "Only a sample" in outcome.err and "Best guesses:" in outcome.out


def test_a_large_review_calls_its_expectation_an_estimate(cli):
    row = cli(f"review {LARGE} 0123456789 1A9B").out.splitlines()[1]
    assert row.count("about") == 2 and "e+" not in row


def test_no_command_writes_over_the_game_that_it_reads(cli, user_data, tmp_path):
    build(RULES, Recipe(), table := tmp_path / "table")
    assert cli(f"games add mine --feedback marks --list {','.join(WORDS)}").code == 0
    before = (path := user_data / "games" / "mine.game").read_bytes()
    for command in (f"export --format json --table {table}", f"import {table}", "page"):
        done = cli(f"{command} --game mine --replace -o {path}")
        assert (done.code, path.read_bytes()) == (2, before) and "the input" in done.err
    assert cli("games add mine --game mine --hard-mode --replace").code == 0


def test_one_tree_of_a_mix_is_not_passed_off_as_the_mix(cli, tmp_path):
    build(RULES, Recipe(objective="equilibrium"), mix := tmp_path / "mix")
    assert "only the first tree" in cli(f"export --format paths --table {mix}").err
    done = cli(f"import {mix} -o {tmp_path / 'tree'}")
    assert "only the first tree" in done.err and "--shuffle" not in done.out
    assert storage.read(tmp_path / "tree").mix is None


def test_the_shipped_opening_is_graded_from_its_table(monkeypatch):
    monkeypatch.delattr(Solver, "compared")
    [grade] = strategy.review("slate ..g..", "wordle")
    assert (grade.best.guess, grade.lost, grade.proven) == ("slate", 0, False)
