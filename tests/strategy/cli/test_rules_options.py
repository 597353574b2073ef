"""The options that name the rules, alone and together."""

import pytest
from trees import plain_table

from strategy import GAMES, Rules
from strategy.cli.arguments import Parser
from strategy.cli.chosen import named_rules
from strategy.cli.options import add_rules_options
from strategy.errors import StrategyError
from strategy.tables import storage

WORDLE = Rules.of_words(["an", "at", "to"], feedback="marks", guess_words=["no", "ox"])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secrets").write_text("an at to")
    (tmp_path / "more").write_text("AT no ox the")
    (tmp_path / "numbers").write_text("10007 12345")
    storage.write(plain_table(WORDLE), "table")


def named(line):
    parser = Parser("test", "")
    add_rules_options(parser)
    return named_rules(parser.read(line.split()))


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("", None),
        ("--feedback bulls", Rules(4, "0123456789", feedback="bulls")),
        ("--length 3 --symbols 0-9", GAMES["three-digits"]),
        ("--symbols A-F --repeats", Rules(4, "ABCDEF", True)),
        *((f"--symbols {it}", Rules(4, "0123ABC")) for it in ("0-3A-C", "0-3,A-C", "[0-3A-C]")),
        *((f"--symbols={it}", Rules(4, it)) for it in ("-abc", "abc-", "1+-*")),
        ("--colours 6", GAMES["mastermind"].with_colours("red green blue yellow purple orange")),
        ("--colours 5 --no-repeats", Rules.of_colours(5, repeats=False)),
        ("--game super-mastermind --colours 7", Rules.of_colours(7, 5)),
        ("--game mastermind --no-repeats", Rules(4, "123456")),
        ("--no-repeats", GAMES["bulls-and-cows"]),
        ("--guess-repeats", Rules(4, "0123456789", guess_repeats=True)),
        ("--game mastermind --feedback marks", Rules(4, "123456", True, feedback="marks")),
        ("--game mastermind --guess-repeats", GAMES["mastermind"]),
        (
            "--game no-leading-zero --guess-leading-zero",
            Rules(4, "0123456789", leading_zero=False, guess_leading_zero=True),
        ),
        ("--words secrets --guess-words more --feedback marks", WORDLE),
        ("--words secrets --guess-words secrets", Rules.of_words(WORDLE.words)),
        ("--game primel", GAMES["primel"]),
        ("--game primel --feedback bulls", GAMES["primel"]._replace(feedback="bulls")),
        ("--game primel --guess-words numbers", GAMES["primel"]._replace(guess_words=("12345",))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_options_combine(line, rules):
    assert named(line) == rules


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--feedback colours", "marks"),
        *((f"--symbols {it}", "cannot read the range") for it in ("9-0", "1-10", "0-15", "0-F")),
        ("--symbols 6 --repeats", "write 1-6, or --colours 6"),
        ("--colours RGBYOP", "only one colour"),
        ("--colours 0", "usual names for 1 to"),
        ("--repeats --no-repeats", "either"),
        ("--words secrets --no-repeats", "cannot go with"),
        ("--guess-words more", "needs --words"),
        ("--words secrets --guess-repeats", "--guess-repeats cannot go with a word list"),
        ("--game primel --guess-leading-zero", "--guess-leading-zero cannot go with a word list"),
        ("--game mastermind --guess-leading-zero", "needs 0 among the symbols 123456"),
        ("--game primel --length 4", "primel is a list of secrets"),
        ("--game primel --words secrets", "cannot go with --game"),
        ("--words secrets --guess-words nowhere", "cannot read nowhere"),
    ],
)
def test_senseless_combinations_are_refused(line, cause):
    with pytest.raises(StrategyError, match=cause):
        named(line)


@pytest.mark.parametrize(
    ("line", "agrees"),
    [
        ("", True),
        ("--feedback marks", True),
        ("--guess-words more", True),
        ("--words secrets --guess-words more --feedback marks", True),
        ("--feedback bulls-and-cows", False),
        ("--guess-words secrets", False),
        ("--words secrets", False),
    ],
)
def test_options_must_agree_with_a_table(cli, line, agrees):
    outcome = cli(f"lookup --table table -q {line}")
    assert outcome[:2] == ((0, "an\n") if agrees else (2, ""))
    assert ("but the options name" in outcome.err) != agrees
