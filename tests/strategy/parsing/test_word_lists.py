import json
import unicodedata

import pytest

from strategy import Rules, StrategyError, read_words
from strategy.errors import LimitError
from strategy.parsing import word_lists
from strategy.parsing.codes import read_code

WORDS = ("bake", "café", "cake", "help", "lake", "lame", "male", "quit")
FOUR = ["brick", "lemon", "maple", "otter"]
FORMS = WORDS, {"words": WORDS}, dict.fromkeys(WORDS, 1)
LINES = "\n".join(WORDS) + "\n"


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(LINES, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "content",
    [
        *(LINES.encode(name) for name in ("utf-8-sig", "utf-16")),
        *(LINES.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n", " \t\n\xa0", ", ")),
        LINES.title().encode(),
        (LINES + LINES.upper()).encode(),
        unicodedata.normalize("NFD", LINES).encode(),
        ("# my words\n" + LINES.replace("\n", "\t1000\n")).encode(),
        "".join(f'"{word}";\n' for word in WORDS).encode(),
        *(json.dumps(form, indent=indent).encode() for form in FORMS for indent in (None, 1)),
        f"# mine\n```json\n{json.dumps(WORDS)}\n```".encode(),
        ("sep=;\nword;count\n" + LINES.replace("\n", ";n/a\n")).encode(),
        json.dumps([unicodedata.normalize("NFD", word) for word in WORDS]).encode(),
        json.dumps(WORDS).replace("]", ",]").encode(),
        LINES.replace("help", "\x1b[1;32mhelp\x1b[0m").encode(),
        LINES.replace("café", "<b>caf&eacute;</b>&nbsp;").encode(),
        f"const words = {list(WORDS)};".encode(),
        ", ".join(f"“{word}”" for word in WORDS).encode(),
        "".join(f"{rank}. {word}\n" for rank, word in enumerate(WORDS)).encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(words, content):
    words.write_bytes(content)
    assert read_words(words).words == WORDS


@pytest.mark.parametrize(
    ("title", "after"),
    [
        ("Words", ""),
        ("My list of words", ""),
        ("8", ""),
        ("word,freq", ",12"),
        ("word;kind", ";noun"),
    ],
)
def test_a_title_is_skipped_with_a_note(cli, words, title, after):
    words.write_text(f"{title}\n" + LINES.replace("\n", f"{after}\n"), encoding="utf-8")
    outcome = cli("lookup --json --words", words)
    assert tuple(outcome.json["remaining"]) == WORDS
    assert title in outcome.json["notes"][0] and "skipped" in outcome.err


def rows(form):
    return "".join(form.format(word, 10 * n) + "\n" for n, word in enumerate(FOUR, 1))


def read(path, text, length=None):
    """Return the words, and the notes on them as one text."""
    path.write_text(text, encoding="utf-8")
    notes = []
    words = list(read_words(path, length, note=notes.append).words)
    return words, " ".join(note for note in notes if "--weights" not in note)


@pytest.mark.parametrize(
    "text",
    [
        "export default [ 'maple', 'otter', 'brick', 'lemon' ];",
        "// it's ours\nconst A: string[] = ['maple', /* 'never' */ 'otter', // 'other'\n];\n"
        'export const B = ["brick", "lemon"] as const; require("other")',
        '"""Words."""\nF = {"maple": 3, "otter": 1e-5,  # "wrong"\n"brick": 2, "lemon": 9}',
        '#include "words"\nconst char *w[] = {"maple", "otter", "brick", "lemon", NULL};',
        "x = {'first': ['maple', 'otter'], 'other': [('brick', 1), ('lemon', 2)]}",
        'val words = listOf("maple", "otter", "brick", "lemon")',
        "WORDS = %w[maple otter brick lemon]",
        'words = "maple otter brick lemon".split()',
        "const words = `maple\notter\nbrick\nlemon`;",
        json.dumps({"data": {"first": FOUR[:2], "other": FOUR[2:]}, "level": "basic"}),
        json.dumps([{"word": word, "kind": "nouns"} for word in FOUR]),
        *map(rows, ['{{"word": "{}", "kind": "nouns"}}', "- **{}**", "<li>{}</li>", "{}/MS"]),
        *map(rows, ["{}={}", "{} ({})", "{} # plant"]),
        "|".join(FOUR),
        ", ".join(FOUR) + ".",
    ],
)
def test_the_words_of_source_code_and_markup(words, text):
    assert read(words, text) == (FOUR, "")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (rows("{},{}") + "Total,9120", "skipped 'Total,9120'"),
        (rows("{};0.{}") + "total;1.0", "skipped 'total;1.0'"),
        (rows("{}") + "4 words", "skipped '4 words'"),
        ("words:\n" + rows("  - {}"), "skipped 'words:'"),
        ("| n | word |\n|---|---|\n" + rows("| {1} | {0} |"), "skipped '| n | word |'"),
        ("meaning,word\n" + rows('"big, green",{}'), "skipped 'meaning,word'"),
        ("word,share\nbrick,n/a\nlemon,1\nmaple,2\notter,3", "skipped 'word,share'"),
        ("id,word,added\n" + rows("{1},{0},May 2024"), "skipped 'id,word,added'"),
        (rows("{} - a kind of thing"), "only the first word"),
        ("brick\nlemon\n#REF!\nmaple\notter", "1 entry such as '#REF!'"),
        ("#(MAPLE]!:.=\nOTTER$%[?)^*\n}_/;,BRICK,@\n<+LEMON|-{!>", "left out 1 entry"),
        (
            "0xA100  #(MAPLE]!:.=\n0xA10C  OTTER$%[?)^*\n"
            "0xA118  }_/;,,,BRICK\n0xA124  LEMON|-{!><+",
            "4 rows",
        ),
        (
            "ENTER PASSWORD NOW\n0xF4F0 ;'[<!@#$%MAP 0xF508 CK(..)^OTTER >MAPLE\n"
            "0xF4FC LE,.?/'?|BRI 0xF514 <+LEMON|-{!> >Entry denied",
            "4 rows",
        ),
    ],
)
@pytest.mark.parametrize("length", [None, 5])
def test_what_is_left_out_is_named(words, text, note, length):
    found, notes = read(words, text, length)
    assert found == FOUR and note in notes


@pytest.mark.parametrize("last", ["total,3", "razem,100"])
def test_a_word_that_could_be_a_total_is_named(words, last):
    found, notes = read(words, rows("{},{}") + last)
    assert found == [*FOUR, last[:5]] and f"took '{last}' for a word" in notes


@pytest.mark.parametrize(
    "typed",
    ["‘cable’,‘table’", "“cable”, “table”", "cable，table", "(cable|table)", "1. cable 2. table."],
)
def test_typed_words_may_have_the_signs_that_a_file_may(cli, typed):
    assert cli("lookup -q --candidates --list", typed).out == "cable\ntable\n"
    assert cli("lookup -q --candidates --list cable,fable,table --without", typed).out == "fable\n"


def test_entries_of_another_length_are_counted(words):
    assert read(words, "al's\ncat\nx-ray\nbake\nhorse\n", 4)[0] == ["al's", "bake"]
    assert "left out 3 entries" in read(words, "al's\ncat\nx-ray\nbake\nhorse\n", 4)[1]


@pytest.mark.parametrize("form", ["{}\n{}", '["{}", "{}"]', '"{}","{}"'])
def test_signs_are_symbols_in_a_list_without_words(words, form):
    assert read(words, form.format("1+2=3", "8/4=2")) == (["1+2=3", "8/4=2"], "")


def test_the_last_sigma_is_printed_as_it_is_spelt_and_scored_as_any_other(cli, words):
    words.write_text("λόγος δρόμο κήπος σώμας", encoding="utf-8")
    assert cli("lookup ΛΟΓΟΣ 5A0B -q --words", words).out == "λόγος\n"
    assert cli("lookup λόγος 2A0B --json --words", words).json["remaining"] == ["κήπος"]
    assert cli("score σαααα λόγος --feedback marks --words", words).out == "y....\n"


@pytest.mark.parametrize("text", ["[123, 456, 789]", '"123"\n"456"\n"789"', "code\n123\n456\n789"])
def test_numbers_alone_are_codes(words, text):
    words.write_text(text)
    assert read_words(words).words == ("123", "456", "789")


@pytest.mark.parametrize("listed", ["KIR KİR SIR BİR", "kır kir sır bir"])
@pytest.mark.parametrize("typed", ["SIR", "sır"])
def test_dotted_and_dotless_i_are_two_letters(cli, words, listed, typed):
    words.write_text(listed, encoding="utf-8")
    assert cli(f"lookup {typed} 1A0B --json --words", words).json["remaining"] == ["bir", "kir"]
    assert read_code("KİR", read_words(words)) == "kir"


def test_case_folding_keeps_the_length(words):
    words.write_text("Fuß\nİKİ\nΦΩΣ\nφως\n", encoding="utf-8")
    assert read_words(words).words == ("fuß", "iki", "φωσ")


def test_mixed_lengths_need_a_length(cli, words):
    words.write_text(LINES + "cat\nhorse\n", encoding="utf-8")
    outcome = cli("lookup --words", words)
    assert outcome.code == 2
    assert "--length 4" in outcome.err
    assert read_words(words, 4).words == WORDS
    with pytest.raises(StrategyError, match="no words of 6 letters"):
        read_words(words, 6)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "no words"),
        (b"word,count\n", "no words"),
        (b"\0\1\2", "not text"),
        ("woda\nżaba łapa".encode("cp1250"), "line 2 has the byte 0xBF.*save it as UTF-8"),
        ("bake cake".encode("utf-16-le"), "save it as UTF-8"),
    ],
)
def test_files_that_are_no_list(words, content, cause):
    words.write_bytes(content)
    with pytest.raises(StrategyError, match=cause):
        read_words(words)


def test_more_words_to_guess(words, tmp_path):
    (tmp_path / "more.txt").write_text("FAKE cake horse")
    rules = read_words(words, feedback="marks", guess_words=tmp_path / "more.txt")
    assert (rules.words, rules.guess_words, rules.feedback) == (WORDS, ("fake",), "marks")


def test_too_many_words_are_refused_before_they_are_sorted_into_rules(words, monkeypatch):
    monkeypatch.setattr(word_lists, "MAX_SECRETS", len(WORDS))
    words.write_text(LINES * 2, encoding="utf-8")
    assert read_words(words).words == WORDS
    words.write_text(LINES + "more", encoding="utf-8")
    monkeypatch.delattr(Rules, "of_words")
    with pytest.raises(LimitError, match="has 9 words, past the limit of 8"):
        read_words(words)


def test_a_missing_file(tmp_path):
    with pytest.raises(StrategyError, match="cannot read"):
        read_words(tmp_path / "none.txt")


@pytest.mark.parametrize("typed", ["CAFÉ", "cafe\u0301", "cafe"])
def test_a_word_is_found_however_it_is_typed(words, typed):
    assert read_code(typed, read_words(words)) == "café"


def test_lookup_takes_a_guess_from_outside_the_list(cli, words):
    outcome = cli("lookup FAKE 3A0B --json --words", words)
    assert outcome.json["remaining"] == ["bake", "cake", "lake"]
    assert outcome.json["guess"] in WORDS
    assert "not in the word list" in outcome.err


def test_solve(cli, words):
    assert cli("solve Café --json --words", words).json["rounds"][-1]["guess"] == "café"


def test_a_listed_word_is_a_guess_and_needs_a_slash_to_be_a_command(cli, words):
    outcome = cli("play --seed 1 --words", words, stdin="quit\n/quit\nmale\n")
    assert "/quit" in outcome.out.split("Round 1")[0]
    assert "  quit  " in outcome.out
    assert "Round 3" not in outcome.out


def test_a_word_that_may_only_be_guessed_is_no_command_either(cli, words, tmp_path):
    (more := tmp_path / "more.txt").write_text("hint\n")
    outcome = cli("play --seed 1 --words", words, "--guess-words", more, stdin="hint\n")
    assert "Round 2" in outcome.out and "Hint:" not in outcome.out
