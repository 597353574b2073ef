import contextlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import possible_scores

from strategy import GAMES, Rules, Score
from strategy.errors import InputError
from strategy.game.feedback import FEEDBACKS
from strategy.parsing.codes import read_code, read_legal_guess
from strategy.parsing.histories import read_history, write_history
from strategy.parsing.text import decode

DIGITS = GAMES["bulls-and-cows"]
COLOURS = Rules.of(4, "RGBYOP", repeats=True)
ONE_BULL_TWO_COWS = [
    *["1A2B", "1a2b", "1A 2B", "2B1A", "１Ａ２Ｂ", "1А2В", "1B2C", "1b2w", "1S2B", "1H2B"],
    *["1EAT2BITE", "1 bull 2 cows", "2 cows, 1 bull", "xoo", "oxo", "+1-2", "-2+1", "1,2"],
    *["2볼 1스트라이크", "1б2к", "1 бык, 2 коровы", "2C1B", "2W 1B", "2B 1S", "1В2С", "A1B2"],
    *["bulls: 1, cows: 2", "one bull and two cows", "1 black 2 white", "1 strike 2 balls"],
    *["x o o", "XOO.", "●○○", "bww", "+1 −2", "1/2", "1-2", "1 2", "(1, 2)", "12", "١,٢"],
]
TWO_ROUNDS = [("1234", (1, 2)), ("0567", (0, 1))]


@pytest.mark.parametrize("spelling", ONE_BULL_TWO_COWS)
def test_scores_as_people_type_them(cli, spelling):
    assert read_history([("1234", spelling)], DIGITS) == [("1234", (1, 2))]
    for words in ([spelling], spelling.split()):
        assert read_history(["1234", *words, "0567", "0A1B"], DIGITS) == TWO_ROUNDS
        assert "1234 1A2B" in cli("lookup 1234", *words).out


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        *[(none, (0, 0)) for none in ("0", "-", "0A0B", "–", "0B", "out", "....", "0,0")],
        *[(cow, (0, 1)) for cow in ("-1", "1C", "1 cow", "o", "1볼")],
        *[(bulls, (2, 0)) for bulls in ("+2", "2A", "2S", "2 bulls", "xx", "2B0C")],
        ("win", (4, 0)),
    ],
)
def test_scores_of_one_kind(spelling, expected):
    history = read_history(["1234", spelling, "5678", spelling], DIGITS)
    assert history == [("1234", expected), ("5678", expected)]


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        *[(both, (1, 1)) for both in ("1S1B1O", "S:1 B:1 O:1", "1 strike 1 ball 1 out")],
        *[(none, (0, 0)) for none in ("3O", "3 outs", "3아웃", "0S 0B 1O")],
        *[(balls, (0, 2)) for balls in ("2B", "2b 1o")],
        ("1S2O", (1, 0)),
    ],
)
def test_the_scores_of_baseball(spelling, expected):
    assert read_history(f"123 {spelling}", GAMES["baseball"]) == [("123", expected)]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        *[(other, (0, 2)) for other in ("1A", "1A1B", "1S", "1 ball")],
        *[(other, (2, 0)) for other in ("1C", "1b1w", "ww", "1 bull")],
    ],
)
def test_the_other_rounds_say_what_b_counts(cli, other, expected):
    assert read_history(f"1234 {other} 5678 2B", DIGITS)[1] == ("5678", expected)
    assert read_history([("5678", "2B"), ("1234", other)], DIGITS)[0] == ("5678", expected)
    assert f"5678  {Score(*expected)}" in cli("assist", stdin=f"1234 {other}\n5678 2B\n").out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1234 2B", "ambiguous.*0A2B.*2A0B"),
        ("1234 1A 5678 2B 9012 1C", "round 2: .*ambiguous"),
        ("1234 1S2O", "add up to 3, not 4"),
        ("____ 0A0B", "only empty places"),
        ("1234 2", "ambiguous.*2A0B.*0A2B"),
        ("1234 +--", "ambiguous"),
        ("1234 3A1B", "no game of 4 places"),
        ("1234 3A 1B", "no game of 4 places"),
        ("1234 3,2", "all matches first.*2A1B"),
        ("1234 xxooo", "more than 4"),
        ("1234 1A1A", "not a score"),
        ("1234 1A2X", "'1A2X' is not a score"),
        ("1234", "1234 has no score"),
        ("1234 5678 0A1B", "round 1: .*1234 has no score"),
        ("1234 5678", "round 1: .*1234 has no score"),
        ("guess,score\n1234,\n5678,\n", "round 1: .*1234 has no score"),
        ("1234 1A2B 567 0A1B", "round 2: .*write 0567"),
        ("12x4 1A2B", "'x', which is not one of"),
        ("12345 1A2B\n5678 0A1B", "round 1: .*5 symbols"),
        ("l234 1A2B\n5678 0A1B", "round 1: .*'l'"),
        ("abcd 1A2B\n5678 0A1B", "round 1: .*'a'"),
        ("1234 1A2B " * 5000, "past the limit"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_history(text, DIGITS)


@pytest.mark.parametrize(
    "text",
    [
        "1234 1A2B 0567 0A1B",
        "1234,1A2B,0567,0A1B",
        "1234:1A2B, 0567:0A1B",
        "1234 -> 1A2B; 0567->0A1B",
        "1234 → 1A2B\n0567 => 0A1B",
        "1234 - 1A2B\n0567-0A1B",
        "1234+1-2 0567-1",
        "\ufeff1234\t1A2B\r\n\r\n0567\t0A1B\r\n",
        "1 2 3 4 1A2B\n0 5 6 7 0A1B",
        "1 2 3 4 1 2 0 5 6 7 0 1",
        "1,2,3,4: 1,2\n0-5-6-7: 0,1",
        "１２３４　１Ａ２Ｂ　０５６７　０Ａ１Ｂ",
        "1. 1234 1A2B\n2. 0567 0A1B",
        "Round 1: 1234 1A2B\nRound 2: 0567 0A1B",
        "Guess: 1234\nScore: 1A2B\nGuess: 0567\nScore: 0A1B",
        "1234\n1A2B\n0567\n0A1B",
        "My game\nround,guess,bulls,cows\n1,1234,1,2\n2,0567,0,1",
        "guess;cows;bulls\n1234;2;1\n0567;1;0",
        '# a comment\n"1234","1A2B",,\n"0567","0A1B",,',
        '[["1234", "1A2B"], ["0567", "0A1B"]]',
    ],
)
def test_pasted_histories(text):
    assert read_history(text, DIGITS) == TWO_ROUNDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("arguments", ["", "-"])
def test_a_history_on_standard_input(cli, encoding, arguments):
    piped = "\ufeff1234: 1б2к\r\n\r\n".encode(encoding)
    assert cli(f"lookup --json {arguments}", stdin=piped).json["candidates"] == 216


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("command", ["lookup", "assist", "play"])
def test_input_in_another_encoding_is_refused_with_the_cure(cli, command, encoding):
    outcome = cli(command, stdin="1234 1б2к\n".encode(encoding))
    assert outcome.code == 2 and "save it as UTF-8" in outcome.err


def test_bytes_that_are_not_text():
    with pytest.raises(InputError, match=r"^picture is not text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0", "picture")


def test_pairs_take_a_score_in_any_form():
    assert read_history([("1234", Score(1, 2)), ["0567", (0, 1)]], DIGITS) == TWO_ROUNDS


@pytest.mark.parametrize("pair", [(1234, "1A2B"), ("1234",), ("1234", (-1, 2)), None])
def test_a_bad_pair(pair):
    with pytest.raises(InputError, match="not a pair"):
        read_history([pair], DIGITS)


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_every_score_of_every_feedback_reads_back(feedback):
    rules = Rules.of(4, "0123456789", feedback=feedback)
    history = [("1234", score) for score in rules.scorer.possible_scores()]
    for form in (history, write_history(history), write_history(history).upper().split()):
        assert read_history(form, rules) == history


def test_a_legal_guess_need_not_be_a_legal_secret():
    rules = Rules.of(4, "0123456789", leading_zero=False, guess_repeats=True)
    assert read_legal_guess("1 1 2 2", rules) == "1122"
    with pytest.raises(InputError, match="starts with 0"):
        read_legal_guess("0122", rules)


def test_letters_match_in_either_case():
    assert read_code("r g b y", COLOURS) == "RGBY"
    assert read_history("oopp xo rgby oo", COLOURS) == [("OOPP", (1, 1)), ("RGBY", (0, 2))]
    assert read_history("RGBY - OOOO -", COLOURS) == [("RGBY", (0, 0)), ("OOOO", (0, 0))]


def test_symbols_that_look_like_punctuation_or_scores():
    assert read_history("-,:> 1a0b", Rules.of(4, "-,:>;")) == [("-,:>", (1, 0))]
    assert read_history("1a2b 1a2b", Rules.of(4, "12ABCD")) == [("1A2B", (1, 2))]
    assert read_history("10 10 02 0", Rules.of(2, "012")) == [("10", (1, 0)), ("02", (0, 0))]


def test_a_played_guess_need_not_be_legal_but_a_code_must():
    assert read_history("1122 1A1B", DIGITS) == [("1122", (1, 1))]
    with pytest.raises(InputError, match="1122 repeats a symbol"):
        read_code("1122", DIGITS)


@given(st.sampled_from([DIGITS, COLOURS, Rules.of(1, "012"), Rules.of(2, "012")]), st.data())
def test_a_written_history_reads_back(rules, data):
    rounds = st.tuples(
        st.sampled_from(list(rules.codes())), st.sampled_from(possible_scores(rules.length))
    )
    history = data.draw(st.lists(rounds, max_size=4))
    assert read_history(write_history(history), rules) == history


def test_any_text_is_read_or_refused():
    read = 0
    for chance in map(Random, range(300)):
        text = "".join(chance.choices("0123ABxo -+,:\n#.>²٣İ", k=chance.randint(1, 5)))
        with contextlib.suppress(InputError):
            [(guess, score), *_] = read_history(f"1234 {text}", DIGITS)
            assert guess == "1234" and score in possible_scores(4)
            read += 1
    assert read > 30
