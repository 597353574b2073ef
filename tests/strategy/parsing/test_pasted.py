"""Logs, tables and puzzles as people paste them. In these texts, ` / ` ends a line."""

import re

import pytest

from strategy import GAMES, Rules, lookup, review
from strategy.errors import InputError
from strategy.game.candidates import fitting
from strategy.parsing.histories import read_history, write_history

DIGITS = GAMES["bulls-and-cows"]
BOARD = Rules.of_colours("red,green,blue,yellow,orange,pink")
WORDS = ["crane", "guess", "right", "round", "score", "slate"]
MARKS = Rules.of_words(WORDS, feedback="marks")
COUNTS = Rules.of_words(WORDS, feedback="bulls")
GRID = "⬜⬜⬜⬜🟩 / 🟨⬜🟩⬜🟩"
LOCK = (
    "548: one digit is right and in its place / 530: nothing is right / "
    "157: two digits are right, but both misplaced / 806: one is right but in the wrong place / "
    "647: one is right but in the wrong place"
)


def read(text, rules=DIGITS):
    """Return the history as it is written, and its notes as one text."""
    notes = []
    history = read_history(text.replace(" / ", "\n"), rules, notes.append)
    return write_history(history), " ".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        "- 1234 -> 1 fija - 2 picas / * 5678 -> 0 fijas - 1 pica",
        "1234: 1 touro e 2 vacas / 5678: uma vaca",
        "1234 : 1 taureau, 2 vaches / 5678 : aucun taureau et une vache",
        "1234 1 bien placé, 2 mal placés / 5678 0 bien placé, 1 mal placé",
        "Versuch 1: 1234, 2 Kühe und ein Bulle / Versuch 2: 5678, 1 Kuh",
        "1234 1 toro e 2 mucche / 5678 nessun toro, una mucca",
        "1回目：1234 1ヒット2ブロー / 2回目：5678 0ヒット1ブロー",
        "第1次猜测1234，结果：1公牛2母牛 / 第2次猜测5678，结果：一头母牛",
        "| Guess | Score |  / |---|:---:| / | 1234 | 1A2B | / | 5678 | 0A1B |",
        "| # | Guess | Cows | Bulls | / | - | - | - | - | / |1| **1234** |2|1| / |2|5678|1|0|",
        "1234 -- 1A2B / 5678 -- 0A1B",
        "1234 — 1A2B / 5678—0A1B",
        "Try: 1234, Answer: 1 bull, 2 cows. / Try: 5678, Answer: 1 cow.",
        "Guess #1: / 1234 / 1A2B / Guess #2: / 5678 / 0A1B",
        "Guess: 1234 / Cows: 2 / Bulls: 1 / Guess: 5678 / Cows: 1 / Bulls: 0",
        "score,remark,guess / 1A2B,lucky,1234 / 0A1B,,5678",
        "secret;guess;wrong place;right place;left / 1305;1234;2;1;216 / 1305;5678;1;0;108",
        'guess,bulls,cows / "1,234",1E+00,2.0 / 5.678,0,1',
        "guess,B,A / 1234,2,1 / 5678,1,0",
        "# guess cows bulls / 1234 2 1 / 5678 1 0",
        "1A2B 1234 / 0A1B 5678",
        "1) 1234 1 2 2) 5678 0 1",
        "Guess 1: 1234 1A2B Guess 2: 5678 0A1B",
        "1, 1 2 3 4, 1A2B / 2, 5678 -> 0A1B",
        "[2024-03-01 12:03:44] 1234 1A2B / [2024-03-01 12:04] 5678 0A1B",
        " 1  1234  1A2B  1,216 candidates left /  2  5678  0A1B  108 candidates left",
        "1234.0,1.0,2.0 / 5678.0,0.0,1.0",
        '[{"guess": "1234", "cows": 2, "bulls": 1}, {"guess": "5678", "cows": 1, "bulls": 0}]',
        "1234 1 bull(s) and 2 cow(s) / 5678 0F1P",
        "1234 1🐂 2🐄 / 5678 🐄",
        "1234 Correct: 1, Misplaced: 2 / 5678 Correct: 0, Misplaced: 1",
        "1234 three are right, but only one is in its place / 5678 one is right, none is in place",
    ],
)
def test_what_is_understood_needs_no_note(text):
    assert read(text) == ("1234 1A2B, 5678 0A1B", "")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Ann: 1234 1A2B / Bob: 5678 0A1B", "labels.*'Ann', 'Bob'"),
        ("1234 gives 1A2B, lucky me / 5678 gives 0A1B", "'gives', 'lucky', 'me'"),
        ("1234,1,2 / 5678,0,1 / Total,1,3", "Skipped line 3"),
        ("1234 1A2B / #REF!,5678,0A1B", "'#REF!'"),
        ("1234 1A2B / # 9012 1A0B / 5678 0A1B", "Skipped line 2, '# 9012 1A0B'"),
        ("Arvaus;Sonnit;Lehmät / 1234;1;2 / 5678;0;1", "Skipped line 1.*bulls first, then cows"),
        ("1234 1A2B (216) / 5678 1 cow # 108 to go", r"'\(216\)', '# 108 to go'"),
        ("1234 1A2B / // 9012 1 sonni 0 lehmä / 5678 0A1B", "Skipped line 2"),
        ("Cows and Bulls / 1234 2 1 / 5678 1 0", "cows first, then bulls"),
        ("guess;lehmät;bulls / 1234;2;1 / 5678;1;0", "cows first, then bulls"),
        ("Cows and Bulls / guess,bulls,cows / 1234,1,2 / 5678,0,1", "line 1, 'Cows and Bulls'.$"),
        ("player,guess,bulls,cows / Ann,1234,1,2 / Bob,5678,0,1", "'player'"),
        ("1234 1A2B / 5678 0A1B / Game over. / The secret was 1305", "line 3.*line 4"),
        (
            "Enter a guess: 1234 / You got 1 bull and 2 cows / Enter a guess: 5678 / 1 cow",
            "'Enter'",
        ),
    ],
)
def test_what_is_passed_over_or_assumed_is_named(text, note):
    history, notes = read(text)
    assert history == "1234 1A2B, 5678 0A1B"
    assert re.search(note, notes)


@pytest.mark.parametrize(
    ("rules", "text", "candidates"),
    [
        (DIGITS, "1234 1A2B 5678 0A1B", 108),
        (GAMES["three-digits"], "Intento;Picas;Fijas / 135;1;0 / 246;0;1 / 789;1;0", 24),
        (GAMES["baseball"], "2 / 135 1 1 / 246 0 0", 18),
        (GAMES["baseball"], "135 : 1볼 1스트라이크 / 246 : 낫싱", 18),
        (GAMES["three-digits"], "123 Pico / 456 Bagels / 781 Fermi Pico", 9),
        (BOARD, "red red green green 1A1B / [Blue, Yellow, Orange, Red] -> [0, 2]", 47),
        (BOARD, "RRGG rw / b y o r ww", 47),
    ],
)
def test_the_candidates_that_are_left(rules, text, candidates):
    assert len(fitting(rules, read_history(text.replace(" / ", "\n"), rules))) == candidates


def test_a_lock_puzzle():
    rules = GAMES["three-digits"]
    assert list(fitting(rules, read_history(LOCK.replace(" / ", "\n"), rules))) == ["718"]
    with pytest.raises(InputError, match="--game three-digits") as refusal:
        read(LOCK)
    assert "0548" not in str(refusal.value)


@pytest.mark.parametrize(
    ("clue", "score"),
    [
        ("One number is correct and well placed", "1A0B"),
        ("Two numbers are correct but wrongly placed", "0A2B"),
        ("one digit is right, but isn't in the right spot", "0A1B"),
        ("two are right: one in the right place and the other misplaced", "1A1B"),
        ("All digits are wrong", "0A0B"),
        ("Un número es correcto pero está en el lugar equivocado", "0A1B"),
        ("Um número correto e no lugar certo", "1A0B"),
        ("Aucun chiffre n'est correct", "0A0B"),
        ("Zwei Zahlen sind richtig, aber nicht an der richtigen Stelle", "0A2B"),
        ("Un numero è corretto e al posto giusto", "1A0B"),
        ("两个号码正确，但是位置都不正确", "0A2B"),
        ("Одна цифра верна, но не на своём месте", "0A1B"),
        *[(none, "0A0B") for none in ("nada", "rien", "nichts", "niente", "なし", "无")],
        ("Congratulations! You won!", "3A0B"),
    ],
)
def test_clues(clue, score):
    assert read(f"548: {clue}", GAMES["three-digits"]) == (f"548 {score}", "")


@pytest.mark.parametrize(
    ("rules", "text", "history"),
    [
        (GAMES["mastermind"], "1122 rw", "1122 1A1B"),
        *[
            (MARKS, f"crane {marks}", "crane gy...")
            for marks in ("🟩🟨⬛⬛⬜", "GY---", "gybbb", "21000", "- g y - - -", "🟧🟦⬛️⬛️⬛️")
        ],
        (MARKS, "🟩🟨⬛⬛⬛ crane / slate green yellow gray gray gray", "crane gy..., slate gy..."),
        (MARKS, "Guess 1: CRANE / gyxxx / Guess 2: guess / .....", "crane gy..., guess ....."),
        *[
            (COUNTS, f"crane {count}", "crane 2")
            for count in ("2/5", "likeness=2", "2/5 correct.", "two bulls", "2 out of 5")
        ],
        (COUNTS, ">CRANE / >Entry denied. / >Likeness=2 / >SLATE / >0/5", "crane 2, slate 0"),
        (COUNTS, "Round 1 / crane / 0. / Round 2 / guess; 2", "crane 0, guess 2"),
        (COUNTS, "guess; 1 / guess; 1", "guess 1, guess 1"),
        (COUNTS, "Round 1 crane 2 / Round 2 slate 0", "crane 2, slate 0"),
        (Rules.of_words(WORDS), "crane 1 bull right 2 cows", "crane 1A0B, right 0A2B"),
        (Rules.of_colours("light blue,blue,black", 2), "light blue, blue 1 black", "12 1A0B"),
    ],
)
def test_other_games(rules, text, history):
    assert read(text, rules)[0] == history


@pytest.mark.parametrize(
    "text",
    [
        f"Wordle 101 X/6 / {GRID} / CRANE / SLATE",
        f"Wordle 1,234 3/6* / {GRID} / 🟩🟩🟩🟩🟩 / ||crane|| / >!slate!< / Tough",
        f"Daily / {GRID} / 🟩🟩🟩🟩🟩 / crane / slate",
        f"CRANE / SLATE / {GRID} / Tough",
        f"{GRID} / My guesses: crane, slate",
        f"{GRID} / 1. C R A N E / 2. S L A T E",
        "⬜⬜⬜⬜🟩 / crane / 🟨⬜🟩⬜🟩 / slate",
        "⬜⬜⬜⬜🟩 🟨⬜🟩⬜🟩 crane slate",
        "crane⬛⬛⬛⬛🟩 / 🟪⬛🟩⬛🟩slate",
        f"crane {':white_large_square:' * 4}:green_square: / slate :large_yellow_square: "
        ":black_medium_square: :large_green_square: :black_circle: :green_heart:",
    ],
)
def test_a_shared_grid(text):
    assert read(text, MARKS)[0] == "crane ....g, slate y.g.g"


@pytest.mark.parametrize(
    "text",
    [
        ">SANDY / >Entry denied. / >Likeness=4",
        ">SANDY >Entry denied. >Likeness=4",
        ">sandy / >entry denied / >4/5 correct",
        "Enter password: sandy / 4",
        "Entry 1: sandy 4",
    ],
)
def test_a_caption_may_hold_a_word_of_the_list(text):
    rules = Rules.of_words(["candy", "enter", "entry", "handy", "sandy"], feedback="bulls")
    assert read(text, rules)[0] == "sandy 4"
    assert read(f"{text} / ENTRY 1 / candy / Exact match!", rules)[0] == "sandy 4, entry 1, candy 5"


@pytest.mark.parametrize(
    ("marks", "note"), [("_?__?", "? as a mark that is unknown"), ("00101", "2 as green")]
)
def test_a_mark_that_games_differ_in_gets_one_note(cli, marks, note):
    assert read(f"crane {marks} / slate {marks}", MARKS)[1].count(note) == 1
    assert note in cli("assist --length 5 --feedback marks --time-limit 0", stdin=marks).err
    notes = []
    read_history([("crane", marks)], MARKS, notes.append)
    assert note in notes[0]


@pytest.mark.parametrize("text", ["1234 0", "1234 0/4 / 5678 0/4"])
def test_counts_that_another_feedback_gives_too_get_a_note(text):
    assert "--feedback bulls" in read(text)[1] and "--feedback matches" in read(text)[1]
    assert read(f"{text} / 9012 1A1B")[1] == ""


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (DIGITS, "1234 2", "--feedback bulls.*--feedback matches"),
        (DIGITS, "1234 2/4", "--feedback bulls.*--feedback matches"),
        (DIGITS, "1234 two digits are right", "--feedback matches"),
        (DIGITS, "1234 gy..", "--feedback marks"),
        (DIGITS, "crane 🟩🟨⬛⬛⬜", "--feedback marks"),
        (Rules.of_words(WORDS), "crane 21000", "--feedback marks"),
        (Rules.of_words(WORDS), "crane gybbb", "--feedback marks"),
        (DIGITS, "red red green green 1A1B", "--colours"),
        (GAMES["mastermind"], "[Blue, Yellow, Orange, Red] -> [0, 2]", "--colours"),
        (DIGITS, "1234 1A2B / 5678 1 bull 2 kows", r"^round 2: 'kows' is not understood \(line 2"),
        (DIGITS, "1234 1 sonni 2 lehmää", "^round 1: 'sonni' is not understood.*'1234 1 sonni"),
        (DIGITS, "1234 Fermi Pcio", "'Pcio' is not understood"),
        (DIGITS, "1234 almost correct", "'almost' is not understood"),
        (DIGITS, "1234 not correct", "not a score"),
        (DIGITS, "1234 none is in its place", "not a score"),
        (DIGITS, "1234 2 right digits, 1 right place", "may or may not include"),
        (DIGITS, "guess,right digits,right places / 1234,2,1", "may or may not include"),
        (DIGITS, "Ann: 1234 1 sonni 2 lehmää / Ann: 5678 0A1B", "^round 1: 'sonni'"),
        (MARKS, "crane -gygg.", "5 marks"),
        (DIGITS, "1234 4A0B / 5678 / 1 sonni 2 lehmää", "^round 2: 'sonni'"),
        (DIGITS, "1 2 3 4 5 1A2B", "round 1"),
        (DIGITS, "1234 1A2B / 0A1B", "round 2: there is no guess"),
        (DIGITS, "1234 1A2B / 5678 / 9012 0A1B", "round 2: the guess 5678 has no score"),
        (DIGITS, "3 / 1234 1 2 / 5678 0 1", "not the number of rounds"),
        (MARKS, f"{GRID} / crane", "marks for 2 rounds, but 1 guess"),
        (COUNTS, "crane / slate / 2", "crane has no score"),
        (MARKS, "crane x.b..", "5 marks"),
        (COUNTS, "crane 2 cows", "a count from 0 to 5"),
        (COUNTS, "cran 1 slate 2", "'cran' has 4 symbols"),
        (BOARD, "red red green gren 1A1B", "'gren' is not one of the colours"),
        (BOARD, "red red green green blue 1A1B", "4 colours, not 5"),
        (BOARD, "red red green green red red red red", "4 colours, not 8"),
        (Rules.of_colours("red,blue,black"), "rrbb 1A1B", "could be blue or black"),
    ],
)
def test_a_refusal_names_the_cause(rules, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, rules)


@pytest.mark.parametrize("line", ["lookup", "review", "lookup 1234 0A0B"])
def test_notes_are_on_standard_error_and_in_the_json(cli, line):
    outcome = cli(f"{line} --json", "Ann: 1234 4A0B")
    assert "'Ann'" in outcome.err and "'Ann'" in outcome.json["notes"][0]


@pytest.mark.parametrize("call", [lookup, review])
def test_the_library_hands_its_notes_over_or_logs_them(caplog, call):
    notes = []
    call("Ann: 1234 4A0B", note=notes.append)
    assert "'Ann'" in notes[0] and not caplog.text
    call("Ann: 1234 4A0B")
    assert "'Ann'" in caplog.text


def test_no_score_takes_a_symbol_from_a_code_that_is_written_with_commas():
    history = lookup("Guess 0,8,7,8 score w Guess 0,3,6,5 score 0 bull").history
    assert history == [("0878", (0, 1)), ("0365", (0, 0))]


@pytest.mark.parametrize("marks", ["-g--y", "--g-y"])
def test_marks_that_start_with_a_dash_are_no_option(cli, marks):
    [played] = cli(f"lookup --game primel 12347 {marks} --json --time-limit 0").json["history"]
    assert played["score"] == marks.replace("-", ".")
