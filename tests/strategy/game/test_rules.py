import shlex
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategy import GAMES, Rules
from strategy.cli.arguments import Parser
from strategy.cli.chosen import named_rules
from strategy.cli.options import add_rules_options
from strategy.command_lines import rules_options
from strategy.errors import LimitError, RulesError
from strategy.game.feedback import FEEDBACKS


@st.composite
def small_rules(draw):
    symbols = "".join(draw(st.permutations("0a+'é")))[: draw(st.integers(2, 5))]
    repeats = draw(st.booleans())
    length = draw(st.integers(1, 4 if repeats else len(symbols)))
    return Rules.of(
        length,
        symbols,
        repeats,
        "0" not in symbols or draw(st.booleans()),
        feedback=draw(st.sampled_from(list(FEEDBACKS))),
        guess_repeats=draw(st.booleans()),
        guess_leading_zero=draw(st.booleans()),
    )


def test_sizes_of_the_named_games():
    assert {name: rules.secrets for name, rules in GAMES.items()} == {
        "bulls-and-cows": 5040,
        "no-leading-zero": 4536,
        "one-to-nine": 3024,
        "three-digits": 720,
        "baseball": 504,
        "mastermind": 1296,
        "mastermind-mini": 24,
        "super-mastermind": 32768,
        "primel": 8363,
        "wordle": 4929,
    }


@given(small_rules())
def test_the_codes_are_those_without_fault_in_order(rules):
    every = map("".join, product(rules.symbols, repeat=rules.length))
    legal = [code for code in every if rules.fault(code) is None]
    assert list(rules.codes()) == legal
    assert rules.secrets == len(legal)


@given(small_rules())
def test_the_guesses_are_the_secrets_and_what_the_rules_add(rules):
    legal = [
        code
        for code in map("".join, product(rules.symbols, repeat=rules.length))
        if len(set(code)) == len(code) or rules.repeats or rules.guess_repeats
        if code[0] != "0" or rules.leading_zero or rules.guess_leading_zero
    ]
    every = map("".join, product(rules.symbols, repeat=rules.length))
    assert [code for code in every if rules.guess_fault(code) is None] == legal
    assert (list(rules.guessable.codes()), rules.guesses) == (legal, len(legal))


@given(small_rules())
def test_the_options_of_rules_name_them(rules):
    parser = Parser("test", "")
    add_rules_options(parser)
    assert named_rules(parser.read(shlex.split(rules_options(rules)))) == rules


@pytest.mark.parametrize("words", [[12, 34], [["a"]], None])
def test_words_are_strings(words):
    with pytest.raises(RulesError, match="list of strings"):
        Rules.of_words(words)


def test_only_a_string_holds_ranges():
    assert Rules.of(2, "a-c").symbols == "abc"
    dashed = Rules.of(2, ["a", "-", "c"])
    assert dashed.checked() == dashed and rules_options(dashed) == "--length 2 --symbols ac-"


def test_a_list_from_a_pipe_is_not_named_in_a_command():
    piped = (("--words", "/dev/fd/63"),)
    assert rules_options(Rules.of_words(["an"]), piped) == "--words FILE --length 2"


def test_symbols_may_be_listed():
    assert Rules.of(2, ["a", "b"]) == Rules.of(2, "ab")


def test_the_options_of_word_lists():
    rules = Rules.of_words(["an", "at"], feedback="marks", guess_words=["to"])
    assert rules_options(rules, (("--words", "FILE s"), ("--guess-words", "-more"))) == (
        "--words 'FILE s' --length 2 --feedback marks --guess-words=-more"
    )
    primes = GAMES["primel"].words
    assert rules_options(Rules.of_words(primes)) == "--game primel --feedback bulls-and-cows"
    wider = Rules.of_words(primes, feedback="marks", guess_words=["abcde"])
    assert rules_options(wider, (("--guess-words", "more"),)) == "--game primel --guess-words more"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, "123"), "at least 1"),
        ((2, ""), "no symbols"),
        (("2", "123"), "whole number"),
        ((2, 123), "one string"),
        ((2, ["red", "blue"]), "one string"),
        ((2, "a b"), "does not show"),
        ((2, "abA"), "given twice"),
        ((4, "123"), "--repeats"),
        ((2, "123", False, False), "needs 0"),
    ],
)
def test_unplayable_rules_name_the_cause(arguments, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.of(*arguments)


@pytest.mark.parametrize("length", [7, 20, 10**9])
def test_a_game_past_the_limits_is_refused_with_what_would_work(length):
    with pytest.raises(LimitError, match="--length 6 would work"):
        Rules.of(length, "0123456789", repeats=True).codes()


@pytest.mark.parametrize("length", [33, 10**9])
def test_a_game_that_is_too_long_to_play_is_refused(cli, length):
    for command in ("lookup", "play", "solve 1", "solve 1 --method first-consistent"):
        outcome = cli(f"{command} --length {length} --symbols 0123456789 --repeats")
        assert outcome.code == 2
        assert "past the limit" in outcome.err
