"""Each command and library call, with each feedback and with guesses that are no secrets."""

import shlex
import sys
from pathlib import Path

import pytest
from trees import plain_table

import strategy
from strategy import Rules
from strategy.command_lines import rules_options
from strategy.game.feedback import FEEDBACKS
from strategy.tables import storage

SECRETS, MORE = ["opts", "pots", "stop", "spot", "test", "toot"], ["oops", "sets"]
WORD_FILES = "--words secrets --guess-words more"
each_feedback = pytest.mark.parametrize("feedback", FEEDBACKS)


@pytest.fixture(autouse=True)
def word_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("secrets").write_text("\n".join(SECRETS))
    Path("more").write_text("\n".join(MORE))


def words(feedback):
    return Rules.of_words(SECRETS, feedback=feedback, guess_words=MORE)


@each_feedback
def test_lookup_solve_and_review_agree_with_the_library(cli, feedback):
    game, rules = f"{WORD_FILES} --feedback {feedback}", words(feedback)
    assert strategy.read_words("secrets", feedback=feedback, guess_words="more") == rules
    opening, total = cli(f"lookup {game} --json").json, 0
    assert (opening["guess"], opening["optimal"]) == (strategy.lookup((), rules).guess, True)
    named = opening["rules"]
    assert (named["feedback"], named["secrets"], named["guesses"]) == (feedback, 6, 8)
    for secret in SECRETS:
        rounds = cli(f"solve {secret} {game} --json").json["rounds"]
        history = [(each["guess"], each["score"]) for each in rounds]
        typed = [word for pair in history for word in pair]
        assert all(score == str(strategy.score(g, secret, game=rules)) for g, score in history)
        assert strategy.lookup(history, rules).solved
        assert not strategy.lookup(history[:-1], rules).solved
        review = cli(f"review {game} --json", *typed).json
        assert (review["solved"], review["rounds_lost"]) == (True, 0)
        total += len(rounds)
    assert total == opening["total"]


@each_feedback
def test_a_table_serves_every_command(cli, feedback, user_data):
    rules = Rules.of(
        3,
        "0123",
        leading_zero=False,
        feedback=feedback,
        guess_repeats=True,
        guess_leading_zero=True,
    )
    table, game = plain_table(rules, seed=4), rules_options(rules)
    storage.write(table, "table")
    assert cli("export --format json --table table -o tree").code == 0
    user_data.mkdir()
    stored = cli(f"lookup {game} --method imported").err.split()[-1]
    assert cli(f"import tree --feedback {feedback} -o", stored).code == 0
    total = table.claims.figures.total
    assert cli(f"verify {game} --json").json["total"] == total
    assert [each["total"] for each in cli(f"tables {game} --json").json["tables"]] == [total]
    assert cli(f"lookup {game} --json").json["source"] == "search"  # It beats so weak a table.
    game += " --method imported"
    assert cli(f"lookup {game} --json").json["source"] == "table"
    solved = [cli(f"solve {secret} {game} --json").json["rounds"] for secret in rules.codes()]
    assert sum(map(len, solved)) == total
    assert cli("score 001 102 --table table").out == f"{rules.scorer.score('001', '102')}\n"


@each_feedback
def test_assist_takes_its_own_example_and_the_scores_of_a_game(cli, feedback):
    game, scorer = f"{WORD_FILES} --feedback {feedback}", words(feedback).scorer
    rounds = cli(f"solve toot {game} --json").json["rounds"]
    typed = [str(scorer.example), "undo", *(each["score"] for each in rounds)]
    outcome = cli(f"assist {game}", stdin="\n".join(typed))
    assert scorer.legend in outcome.out and f"opts {scorer.example}" in outcome.out
    assert "the secret is toot" in outcome.out and "for help" not in outcome.err


@each_feedback
def test_play_takes_further_guesses_and_ends_with_a_review_in_columns(cli, feedback):
    typed = "\n".join(["oops", "spat", "hint", *SECRETS])
    outcome = cli(f"play {WORD_FILES} --feedback {feedback} --seed 1", stdin=typed)
    assert "You win!" in outcome.out and words(feedback).scorer.legend in outcome.out
    assert outcome.err.count("\n") == 1 and "spat is not in the word list" in outcome.err
    assert len({line.index("->") for line in outcome.out.splitlines() if "->" in line}) == 1


@pytest.mark.parametrize(
    ("guess", "option"), [("0123", "--guess-leading-zero"), ("1122", "--guess-repeats")]
)
def test_a_wider_guess_is_legal_only_with_its_option(cli, guess, option):
    game = "--game no-leading-zero --time-limit 0"
    assert "costs no round" in cli(f"play {game}", stdin=guess).err
    assert "Round 2 of 10" in cli(f"play {game} {option}", stdin=guess).out
    assert "not a legal code" in cli(f"lookup {game} {guess} 4A0B").err
    assert "not a legal code" not in cli(f"lookup {game} {option} {guess} 4A0B").err
    assert cli(f"solve {guess} {game} {option}").code == 2


def test_an_anagram_is_not_the_win(cli):
    game = f"{WORD_FILES} --feedback matches --json"
    anagram, win = (cli(f"lookup {game} stop {score}").json for score in ("4", "win"))
    assert (anagram["solved"], anagram["remaining"]) == (False, ["opts", "pots", "spot"])
    assert (win["solved"], win["remaining"]) == (True, ["stop"])
    assert not cli(f"review {game} stop 4").json["solved"]
    assert not strategy.lookup([("stop", 4)], words("matches")).solved


def test_a_count_of_nought_is_a_score(cli):
    assert strategy.lookup([("pots", 0)], words("bulls")).remaining() == ["spot", "stop", "test"]
    assert cli("score abc def --feedback bulls --json").json == {"score": "0"}


def test_long_marks_keep_the_review_in_columns(cli):
    Path("long").write_text("abcdefgh hgfedcba")
    lines = cli("review --words long --feedback marks abcdefgh yyyyyyyy").out.splitlines()
    assert lines[0].index("best") == lines[1].rindex("abcdefgh")


def test_marks_are_coloured_one_by_one(cli, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = cli(f"review {WORD_FILES} --feedback marks toot y.g.").out
    assert "\033[33my\033[0m\033[2m.\033[0m\033[32mg\033[0m" in out


@pytest.mark.parametrize("command", ["lookup --method exact", "tables", "verify"])
def test_the_build_command_names_both_word_files(cli, command):
    Path("secrets").rename("my FILE")
    said = cli(f"{command} --feedback marks --guess-words more --words", "my FILE").err
    assert shlex.split(said[said.index("build-tables") :])[1:] == [
        *("--words", "my FILE", "--length", "4", "--feedback", "marks", "--guess-words", "more")
    ]


@pytest.mark.parametrize(
    ("line", "kind", "advice"),
    [
        ("--game mastermind 1111 1A3B", "each-place-alone", "--feedback each-place-alone\n"),
        ("--game mastermind --feedback each-place-alone 1111 1A0B", "bulls-and-cows", "and-cows"),
        ("1234 0A0B 5678 0A0B", "bulls", "--feedback bulls with 1234 0, 5678 0"),
        ("1234 0A4B 2143 0A4B 3412 0A4B 4321 0A4B", "matches", "with 1234 4, 2143 4, 3412 4"),
        ("--feedback matches 1234 0 5678 0", "bulls", "--feedback bulls\n"),
        ("--feedback bulls 1234 3 4321 3", "matches", "--feedback matches\n"),
        ("--feedback bulls 1234 4 4321 4", "matches", "--feedback matches\n"),
        ("--feedback bulls 1234 3 5432 4", "matches", "with 1234 3, 5432 win"),
        ("--feedback marks 1234 g... 5678 g...", "swapped", "1234 y..., 5678 y..."),
        ("--feedback marks --guess-repeats 1123 gg..", "repeats", "--repeats --feedback marks\n"),
    ],
)
def test_when_nothing_fits_another_feedback_is_named(cli, line, kind, advice):
    outcome = cli(f"lookup {line} --json")
    assert outcome.code == 1
    assert kind in [reading["kind"] for reading in outcome.json["other_readings"]]
    assert advice in cli(f"lookup {line}").out


def test_marks_are_not_taken_for_counts(cli):
    assert "--feedback" not in cli("lookup --feedback marks 1234 g... 5678 g...").out


def test_slips_of_one_mark_are_the_first_corrections(cli):
    line = "lookup --game primel 12346 ggggg"  # It is no prime.
    first = cli(f"{line} --json").json["corrections"][0]["score"]
    assert sum(map(str.__ne__, first, "ggggg")) == 1
    assert f"should read {first} (leaves" in cli(line).out and "other scores" in cli(line).out
