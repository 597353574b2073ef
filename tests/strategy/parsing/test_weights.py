"""Weights as people save them give the weights of a clean file, or a message with the line."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategy import GAMES, Rules, StrategyError, read_words
from strategy.parsing.weights import weighted

WORDS = Rules.of_words(["batch", "catch", "latch"])
PEGS = Rules.of_colours("red,green", 2)


@pytest.fixture
def read(tmp_path):
    """Return each secret's weight in the file's own numbers. Without rules, it is the list too."""

    def amounts(text, rules=WORDS, length=None):
        path = tmp_path / "weights"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        if rules is None:
            rules = read_words(path, length, weights=path, note=amounts.notes.append)
        else:
            rules = weighted(rules, path, amounts.notes.append)
        whole = rules.weights or [1] * rules.secrets
        return pytest.approx([weight * rules.weight_unit for weight in whole])

    amounts.notes = []
    return amounts


@pytest.mark.parametrize("rules", [WORDS, None], ids=["apart", "as the list"])
@pytest.mark.parametrize(
    "text",
    [
        "catch 100000\nbatch 1\nlatch 20",
        "  100000 CATCH\n       1 Batch\n      20 latch\n\n",
        "word,count\r\ncatch,100000\r\nbatch,1\r\nlatch,20\r\n".encode("utf-16"),
        "\ufeffsep=;\nHäufigkeit;Wort\n100.000;catch\n1;batch\n20;latch\n;\n",
        'Term,Hits\n"catch","100,000"\n"batch","1"\n"latch","20"\n',
        "# seen so often\ncatch: 100,000\nbatch = 1  # rare\nlatch\t20\n",
        "catch 100 000\nbatch 1\nlatch 20\n",
        "catch\xa0100\u202f000\nbatch\xa01\nlatch\xa020\n",
        "catch 1e5\nbatch 1.0\nlatch 40/2\n",
        "catch;100.000,00\nbatch;1,00\nlatch;20,00\n",
        "1,catch,100000\n2,latch,20\n3,batch,1\n",
        ",word,length,frequency\n0,catch,5,100000\n1,latch,5,20\n2,batch,5,1\n",
        "Words of 2024\n\nword\tcount\ncatch\t100000\nlatch\t20\nbatch\t1\nTotal\t100021\n",
        "| word | weight |\n|---|--:|\n| catch | 100'000 |\n| latch | 20 |\n| batch | 1 |\n",
        "rank word freq\n1 catch 100000\n2 latch 20\n3 batch 1\nMade with a spreadsheet\n",
        '{"catch": 100000, "batch": 1, "latch": 20.000}',
        '{"weights": {"catch": "100000", "batch": 1, "latch": 20}}',
        "Counter({'catch': 100000, 'latch': 20, 'batch': 1})\n",
        "<b>catch</b>&nbsp;,100000\n**batch**,1\nlatch,２０．０\n",
        "Our report\nterm,tally\ncatch,100000\nbatch,1\nlatch,20\n",
        "Words\n100000,catch\n1,batch\n20,latch\n",
        "weights 2024\nWort;Anzahl\ncatch;100000\nbatch;1\nlatch;20\n3 words\n",
        "Counted by me\n" * 8 + "word,count\ncatch,100000\nbatch,1\nlatch,20\n",
        "catch (100000)\nbatch (1)\nlatch (20)\n",
        '// by hand\n{"catch": 100000, "batch": 1, "latch": 20,\n}',
        '[["catch", 100000], ["batch", 1], ["latch", 20]]',
        '[{"word":"catch","count":1e5}, {"count":1,"word":"batch"}, {"word":"latch","count":20}]',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_weights(read, text, rules):
    assert read(text, rules) == [1, 100_000, 20]


@pytest.mark.parametrize(
    "text",
    [
        "batch 0.125\ncatch .5\nlatch 0.375",
        "batch 0,125\ncatch 0,5\nlatch 0,375",
        "batch;12,5 %\ncatch;50 %\nlatch;37,5 %",
        "batch 12.5%\ncatch 50 %\nlatch 37.5%",
        "batch 1/8\ncatch 1/2\nlatch 3/8",
    ],
)
def test_fractions_are_exact(read, text):
    assert read(text) == [0.125, 0.5, 0.375] and not read.notes


@pytest.mark.parametrize(
    ("rules", "text", "weights"),
    [
        (Rules.of(2, "12", True), "11 22\n12 3\n21 4\n22 11", [22, 3, 4, 11]),
        (Rules.of(2, "12", True), "22,11\n3,12\n4,21\n11,22", [22, 3, 4, 11]),
        (Rules.of(2, "12", True), "weight,code\n22,11\n21,12\n12,21\n11,22", [22, 21, 12, 11]),
        (Rules.of(2, "012"), "1,5\n2,6\n10,7\n12,8\n20,9\n21,10", [5, 6, 7, 8, 9, 10]),
        (Rules.of(2, "12"), "Game of March 21\ncode,n\n12,3\n21,4", [3, 4]),
        (PEGS, "red red 5\nred green 6\ngreen-red 7\ngg 8", [5, 6, 7, 8]),
        (PEGS, "red red,5\nred green,6\ngreen red,7\ngreen green,8", [5, 6, 7, 8]),
        (None, "101 200\n103 3\n107 400", [200, 3, 400]),
    ],
)
def test_codes_of_digits_and_colours_are_told_from_their_weights(read, rules, text, weights):
    assert read(text, rules) == weights


@pytest.mark.parametrize("rules", [WORDS, None])
def test_a_frequency_list_may_have_other_lengths(read, rules):
    text = "the 900\nof 800\ncatch 7\na_b.. 6\nThe 5\nbatch 4\nlatches 3\nlatch 2\n"
    assert read(text, rules, 5) == [4, 7, 2]
    assert any("left out" in note for note in read.notes)


def test_a_phrase_in_the_list_is_counted_and_known_column_names_are_not(read):
    assert read("word,count\nof it,9\nbatch,1\ncatch,2\nlatch,3", None) == [1, 2, 3]
    assert len(read.notes) == 1 and "left out 1 entry" in read.notes[0]


def test_the_word_total_is_an_entry_unless_it_has_the_sum(read):
    assert read("batch 4\ncatch 5\nlatch 6\ntotal 7", None) == [4, 5, 6, 7]
    assert read("batch 4\ncatch 5\nlatch 6\ntotal 15", None) == [4, 5, 6]


def test_a_secret_that_is_left_out_gets_the_least_weight(read):
    assert read("catch 7\nlatch 3") == [3, 7, 3]
    assert "least weight, 3, to 1 secret with none, such as batch" in read.notes[0]
    assert read("batch\ncatch 7\nlatch 3", None) == [3, 7, 3]


def test_a_word_that_is_only_guessed_is_passed_over(read):
    rules = Rules.of_words(["an", "at"], guess_words=["ox"])
    assert read("an 1\nox 9\nat 2", rules) == [1, 2] and "'ox'" in read.notes[0]


@pytest.mark.parametrize("rules", [WORDS, None])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("batch 1\n\ncatch -5\nlatch 2", "line 3: the weight of 'catch', '-5', is negative"),
        *(
            (f"batch {number}\ncatch 1\nlatch 2", "line 1: .* not a finite number")
            for number in ("nan", "inf", "-Infinity", "1e999", "1/0")
        ),
        ("batch 1\ncatch often\nlatch 2", "line 2: .* not a number"),
        ("batch 1\ncatch 1.2.3\nlatch 2", "line 2: .* number"),
        ("batch 1\ncatch 2\nBatch 1", "line 3: batch is given twice, first on line 1"),
        ('{\n"batch": 1,\n"catch": 2,\n"batch": 3}', "line 4: batch is given twice"),
        ('{"batch": 1,\n"catch": NaN}', "line 2: .* not a finite number"),
        ('{"batch": null,\n"catch": 1}', "line 1: .* not a number"),
        ("batch n/a\ncatch 1\nlatch 2", "line 1: .* not a number"),
        ('{"batch": 1,\n"catch": true}', "line 2: .* not a number"),
        ('{"batch": 1,\n"catch"', "line 2: the JSON is cut short"),
        ("batch 1\ncatch 1999999999\nlatch 1", "line 3: .* limit of 2,000,000,000"),
        ("batch,0,5\ncatch,0,25\nlatch,0,25", "line 1: .* more than one number"),
        ("batch;1,234\ncatch;5\nlatch;6", "'1,234' may have decimals or thousands"),
        ("batch 0\ncatch 0\nlatch 0", "no secret has a weight above 0"),
        ("batch\ncatch\nlatch", "there are no weights"),
        ("", "there are no weights"),
    ],
)
def test_a_fault_is_refused_with_its_line(read, rules, text, cause):
    with pytest.raises(StrategyError, match=f"weights: {cause}"):
        read(text, rules)


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (WORDS, "batch 1\nmatch 2", "line 2: match is not in the word list"),
        (WORDS, "match 2\nbatch 1", "line 1: match is not in the word list"),
        (WORDS, "batch 1\ncatches 2", "line 2: 'catches' has 7 symbols"),
        (WORDS, "word,count\nno such,4\ncatch,2", "line 2: 'no such' has 6 symbols"),
        (WORDS, "batch often\ncatch 2", "line 1: .* not a number"),
        (GAMES["bulls-and-cows"], "1234 1\n1123 2", "line 2: 1123 repeats a symbol"),
        (GAMES["bulls-and-cows"], "1234 1\n123 2", "line 2: .* write 0123"),
    ],
)
def test_an_unknown_code_is_refused_with_its_line(read, rules, text, cause):
    with pytest.raises(StrategyError, match=cause):
        read(text, rules)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e6])
def test_fractions_too_fine_for_the_limit_are_rounded(scale):
    amounts = {"batch": scale / 7, "catch": scale * 2**0.5, "latch": scale * 1e-30}
    rules = weighted(WORDS, amounts, print)
    first, second, third = (weight * rules.weight_unit / scale for weight in rules.weights)
    assert (first, second) == pytest.approx((1 / 7, 2**0.5), rel=1e-7) and 0 < third < 1e-8


def test_a_mapping_takes_any_kind_of_number():
    assert weighted(WORDS, Counter(batch=2, CATCH=6), print).weights == (1, 3, 1)
    assert weighted(WORDS, {"batch": Fraction(1, 3), "catch": 1.5}, print).weights == (2, 9, 2)
    for wrong in ({"batch": -1}, {"batch": None}, {5: 1}, {}, [1, 2, 3]):
        with pytest.raises(StrategyError):
            weighted(WORDS, wrong, print)


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("catch 9\nbatch 1\n", True),
        ("word,p\ncatch,0.9\nbatch,0.1\n", True),
        ('{"catch": 9, "batch": 1}', True),
        ("1. catch\n2. batch\n", False),
        ("# 2 words\ncatch\nbatch\nlatch\n", False),
        ("101\n103\n", False),
    ],
)
def test_a_list_with_unused_numbers_gets_a_note(tmp_path, text, is_noted):
    (path := tmp_path / "words").write_text(text)
    notes = []
    assert not read_words(path, note=notes.append).weight_unit
    assert any("--weights" in note for note in notes) == is_noted


PIECES = ["catch", "batch", "word", "total", *'\n\n  ,;|\t:"{}[]%.-e/²', "1", "000", "9" * 400]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "any-weights").write_text(text, "utf-8")
    try:
        rules = weighted(WORDS, path, lambda _: None)
    except StrategyError as error:
        assert str(error).startswith(str(path))
    else:
        assert rules == rules.checked() and rules.weight_unit > 0
