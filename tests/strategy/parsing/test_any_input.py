"""Seeded random input: a history is never misread, and no reader fails in a way of its own."""

import sys
from contextlib import suppress
from random import Random

import pytest
from trees import checked_file, plain_table, resealed

from strategy import GAMES, Rules, Score, StrategyError, read_words
from strategy.formats import contest, json_tree, paths
from strategy.parsing import vocabulary
from strategy.parsing.histories import read_history
from strategy.tables import storage

WORDS = ["black", "crane", "guess", "right", "round", "score", "slate", "three"]
MINI = GAMES["mastermind-mini"]
EVERY_KIND = [
    GAMES["bulls-and-cows"],
    GAMES["baseball"],
    Rules.of(4, "RGBYOW", repeats=True),
    Rules.of_colours("red,white,black,blue,green"),
    Rules.of(4, "0123456789", feedback="bulls"),
    *(Rules.of_words(WORDS, feedback=name) for name in ("bulls-and-cows", "matches", "marks")),
]
TITLES = ["", "", "My game", "# saved", "Partie du 2024-03-01", "guess,score", "=====", "```"]
STARTS = ["", "", "{}. ", "{}) ", "- ", "* ", "Guess #{}: ", "Round {}:\n", "Versuch {}: "]
STARTS += ["| {} | ", "{},", "Ann: ", "第{}回 ", "[12:3{}] ", "> ", "Try: ", "Kierros {}: "]
JOINTS = [" ", ",", ": ", " -> ", " -- ", " - ", "\t", "\n", " | ", ", Answer: ", " gives ", "; "]
ENDS = ["\n", "\n", "\n\n", ".\n", " |\n", ", lucky\n", " (7 left)\n", "\n---\n", "; ", " "]
PAIRS = ["{0}A{1}B", "{0} {1}", "({0}, {1})", "+{0} -{1}", "{1} cows, {0} bulls", "{0}/{1}"]
PAIRS += ["{0} fijas - {1} picas", "Kühe: {1}, Bullen: {0}", "{1}볼 {0}스트라이크", "{0}S {1}B"]
PAIRS += ["{0} in the right place and {1} misplaced", "{0} black {1} white", "{0} sonni {1} lehmä"]


def spelt(score, rules, chance):
    if isinstance(score, Score):
        pegs = ["x" * score.bulls + "o" * score.cows, "Fermi " * score.bulls + "Pico " * score.cows]
        return chance.choice([form.format(*score) for form in PAIRS] + pegs).strip() or "nothing"
    if isinstance(score, int):
        return chance.choice(["{}", "{}/{}", "likeness={}", "{} correct"]).format(
            score, rules.length
        )
    marks = chance.choice(["gy.", "GY-", "gyb", "210", "🟩🟨⬛"])
    return score if score == "win" else score.translate(str.maketrans("gy.", marks))


def dressed(rules, chance):
    """Return a random history, and the same in random decorations."""
    codes, scores = list(rules.codes()), rules.scorer.possible_scores()
    history = [(chance.choice(codes), chance.choice(scores)) for _ in range(chance.randint(1, 3))]
    start, joint, end = map(chance.choice, (STARTS, JOINTS, ENDS))
    text = chance.choice(TITLES) + "\n"
    for number, (guess, score) in enumerate(history, 1):
        text += (
            start.format(number) + rules.spelt(guess) + joint + spelt(score, rules, chance) + end
        )
    return history, text


def mutated(text, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        at, other = (chance.randrange(len(text) + 1) for _ in range(2))
        stray = chance.choice([*"\n\r ,;:|#-.\"'[]{}0A²٣İ\0\x1c\u2028🟩볼", "9" * 5000, "", ""])
        text = text[:at] + chance.choice([stray, text[other : other + 9]]) + text[at + 2 :]
    return text


@pytest.mark.parametrize("rules", EVERY_KIND, ids=str)
def test_a_dressed_history_reads_as_itself_or_is_refused(rules, seeds=range(150)):
    read = 0
    for seed in seeds:
        history, text = dressed(rules, Random(seed))
        with suppress(StrategyError):
            assert read_history(text, rules, len) == history, text
            read += 1
    assert read > 0.6 * len(seeds)


@pytest.mark.parametrize("rules", EVERY_KIND, ids=str)
def test_a_mangled_history_is_read_or_refused(rules, seeds=range(60)):
    read = 0
    for chance in map(Random, seeds):
        with suppress(StrategyError):
            history = read_history(mutated(dressed(rules, chance)[1], chance), rules, len)
            for guess, score in history:
                assert len(guess) == rules.length and score in rules.scorer.possible_scores()
            read += bool(history)
    assert read > 0.05 * len(seeds)


@pytest.mark.parametrize(
    "text", ["\n".join(WORDS), str(WORDS), '{"words": ["ab", "cd"]}', "word,n\nab,1\ncd,2\nef,3"]
)
def test_a_mangled_word_list_is_read_or_refused(tmp_path, text, seeds=range(100)):
    read = 0
    for chance in map(Random, seeds):
        (tmp_path / "words").write_text(mutated(text, chance), encoding="utf-8")
        with suppress(StrategyError):
            rules = read_words(tmp_path / "words", note=len)
            assert rules == rules.checked()
            read += 1
    assert read > 0.05 * len(seeds)


@pytest.mark.parametrize("form", [paths, json_tree, contest])
def test_a_mangled_tree_is_judged_or_refused(tmp_path, form, seeds=range(100)):
    text, judged = form.write(plain_table(MINI)), 0
    for chance in map(Random, seeds):
        (tmp_path / "tree").write_text(mutated(text, chance), encoding="utf-8")
        with suppress(StrategyError):
            checked = checked_file(tmp_path / "tree", MINI)
            assert checked.verdict.problems or checked.verdict.figures.secrets == 24
            judged += 1
    assert judged > 0.02 * len(seeds)


def test_a_mangled_table_is_judged_or_refused(tmp_path, seeds=range(300)):
    content, judged = storage.encode(plain_table(MINI)), 0

    def change(fields):
        section = fields[chance.choice(["rules", "recipe", "claims", "tree"])]
        old = section[key := chance.choice(list(section))]
        section[key] = chance.choice([None, -1, 2**62, "", b"", [], [0], {}, True, 1.5])
        if isinstance(old, bytes | str) and old and chance.random() < 0.8:
            at, other = (chance.randrange(len(old)) for _ in range(2))
            section[key] = old[:at] + old[other : other + 1] + old[at + 1 :]

    for chance in map(Random, seeds):  # noqa: B007
        (tmp_path / "table").write_bytes(resealed(content, change))
        with suppress(StrategyError):
            verdict = checked_file(tmp_path / "table").verdict
            assert verdict.problems or verdict.figures.secrets == 24
            judged += 1
    assert judged > 0.05 * len(seeds)


def calls_in(action):
    """Return how many functions an action calls: a measure of work that no clock disturbs."""
    calls = []
    vocabulary.pieces.cache_clear()
    sys.setprofile(lambda *_: calls.append(None))
    try:
        with suppress(StrategyError):
            action()
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    "unit",
    [
        "1234 1 2 ",
        "1234 1A2B ok ",
        "1234\n",
        "1. ",
        "one ",
        "- ",
        "Ann 1234\n1 cow\n",
        "[",
        "['ab', ",
        "0xA100 #AB ",
        "{A:{00:",
    ],
)
def test_work_grows_no_faster_than_the_input(tmp_path, unit):
    def read_all(count):
        (tmp_path / "file").write_text(text := unit * count + "?x")
        readers = (
            lambda: read_history(text, GAMES["bulls-and-cows"], len),
            lambda: read_words(tmp_path / "file", note=len),
            lambda: checked_file(tmp_path / "file", MINI),
        )
        return list(map(calls_in, readers))

    read_all(40)
    for small, large in zip(read_all(40), read_all(160), strict=True):
        assert large < 6 * small
