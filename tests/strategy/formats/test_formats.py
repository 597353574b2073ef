"""`paths`, `json` and `contest`: there and back, and as people save them."""

import csv
import io
import json
import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import ROOT, SHIPPED, checked_file, plain_table, play, shipped

from strategy import GAMES, Rules
from strategy.command_lines import rules_options
from strategy.errors import InputError, LimitError
from strategy.formats import contest, json_tree, paths
from strategy.game.feedback import FEEDBACKS
from strategy.tables import storage

WRITERS = {"paths": paths.write, "json": json_tree.write, "contest": contest.write}
RULES = Rules.of(4, "01234")
TABLE = plain_table(RULES, seed=3)
TWO_BY_TWO = ["--length", "2", "--symbols", "AB", "--repeats"]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "tree"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


def assert_same_play(checked, table):
    assert checked.verdict[:2] == (table.claims.figures, [])
    assert checked.table.tree == table.tree or play(checked.table) == play(table)


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        *product(["bulls-and-cows.exact", "mastermind.minimax", "no-leading-zero.exact"], WRITERS),
        *product(["primel.exact", "bulls-and-cows-guess-repeats.exact"], ["paths", "json"]),
        ("5-of-10.beam", "paths"),
    ],
)
def test_shipped_tables_come_back_with_the_same_play(stem, name, saved):
    table = shipped(ROOT / "data" / f"{stem}.msgpack")
    checked = checked_file(saved(WRITERS[name](table)), table.rules)
    assert_same_play(checked, table)
    assert (checked.format, checked.notes, checked.table.claims.optimal) == (name, [], False)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "rules",
    [
        Rules.of(3, "<&\"'", repeats=True),
        Rules.of(2, ",;|#", repeats=True),
        Rules.of(3, '{":\\', repeats=True),
        Rules.of(3, "`]^-", repeats=True),
        Rules.of(2, "🐂🐄é"),
        Rules.of(3, "RGBA"),
        Rules.of(1, "123"),
        Rules.of(2, "7", repeats=True),
        Rules.of(3, "0123", leading_zero=False),
        Rules.of_words(["guess", "rules", "trees", "it's!", "été's"]),
    ],
    ids=str,
)
def test_odd_symbols_come_back(rules, name, saved):
    table = plain_table(rules, seed=2)
    assert_same_play(checked_file(saved(WRITERS[name](table)), rules), table)


def assert_safe_csv(words):
    table = plain_table(Rules.of_words(words))
    text = paths.write(table)
    rows = list(csv.reader(io.StringIO(text), strict=True))
    assert not any(cell[0] in "=+-@" for row in rows for cell in row)
    games = [[played.guess for played in table.solve(word)] for word in table.rules.words]
    assert [[cell[-table.rules.length :] for cell in row] for row in rows] == games
    draft = paths.read(text, table.rules)
    assert not draft.problems and play(table._replace(tree=draft.tree())) == play(table)
    return table, rows


def test_paths_are_csv_in_which_no_cell_is_a_formula(saved):
    table, rows = assert_safe_csv(["=1+1", "@a1b", '"ab"', '"a"b'])
    assert [row[-1] for row in rows] == ['"a"b', '"ab"', "'=1+1", "'@a1b"]
    for dialect in ({"delimiter": ";"}, {"delimiter": "\t"}, {"quoting": csv.QUOTE_ALL}):
        csv.writer(resaved := io.StringIO(), **dialect).writerows(rows)
        assert_same_play(checked_file(saved(resaved.getvalue()), table.rules), table)
    unquoted = "".join(",".join(cell[-4:] for cell in row) + "\n" for row in rows)
    assert_same_play(checked_file(saved(unquoted), table.rules), table)


@given(
    st.integers(1, 4).flatmap(
        lambda n: st.sets(st.text("=-'\",;#a1", min_size=n, max_size=n), min_size=1)
    )
)
def test_any_words_come_back_from_paths(words):
    assert_safe_csv(words)


OTHER_PLAY = [
    *(Rules.of(3, "0123", repeats=True, feedback=name) for name in list(FEEDBACKS)[1:]),
    Rules.of(6, "ab", repeats=True, feedback="marks"),
    Rules.of(3, "0123", guess_repeats=True),
    Rules.of(3, "01234", leading_zero=False, guess_leading_zero=True, feedback="matches"),
    Rules.of_words(["an", "at", "to", "on"], feedback="marks", guess_words=["ox", "no", "ta"]),
]


@pytest.mark.parametrize("rules", OTHER_PLAY, ids=str)
def test_other_feedback_and_guesses_are_held_or_refused(rules, saved, cli, tmp_path):
    table, stored = plain_table(rules, seed=1), tmp_path / "table"
    assert_same_play(checked_file(saved(paths.write(table)), rules), table)
    checked = checked_file(saved(text := json_tree.write(table)))
    assert_same_play(checked, table)
    assert (checked.rules, json.loads(text)["version"]) == (rules, 2)
    storage.write(table, stored)
    scores = [str(score) for score in table.tree.root.children()]
    assert [score for *_, score in table.to_networkx(2).edges(data="score")] == scores
    for name, label in (("dot", 'label="{}"'), ("graphml", ">{}<")):
        drawn = cli(f"export --format {name} --depth 2 --table", stored).out
        assert all(label.format(score) in drawn for score in scores)
    refusal = cli("export --format contest --table", stored)
    assert refusal.code == 2 and "use paths or json" in refusal.err
    with pytest.raises(InputError, match="holds only bulls and cows"):
        checked_file(saved("{AB:{02:BA}}"), rules)


@pytest.mark.parametrize(
    "options",
    ["--feedback marks", "--guess-repeats", "--guess-leading-zero --feedback marks"],
)
def test_paths_of_other_feedback_or_guesses_fail_and_name_the_options(options, cli, saved):
    wider = {
        name: name.replace("_", "-") in options for name in ("guess_repeats", "guess_leading_zero")
    }
    feedback = "marks" if "marks" in options else "bulls-and-cows"
    rules = Rules.of(3, "012345", leading_zero=False, feedback=feedback, **wider)
    line = f"verify {saved(paths.write(plain_table(rules, seed=1)))} {rules_options(rules.classic)}"
    assert cli(line).code == 1 and f"add {options}\n" in cli(line).err
    assert cli(f"{line} {options}").code == 0


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("ab\nab,ba\nab,aa\n", "line 3: the line ends in aa, which as a secret repeats"),
        ('{"guess": "ab", "next": {"2": "aa"}}', "ends in aa, which cannot be the secret"),
        ('{"guess": "ab", "next": {"win": "ba"}}', "the game is already won"),
    ],
)
def test_only_a_secret_ends_a_game(text, problem, saved):
    rules = Rules.of(2, "ab", feedback="matches", guess_repeats=True)
    assert problem in checked_file(saved(text), rules).verdict.problems[0]


def test_json_with_scores_of_another_feedback_is_refused(saved):
    with pytest.raises(InputError, match=r"0A2B is not a score written as g\., for marks"):
        checked_file(
            saved('{"guess": "ab", "next": {"0A2B": "ba"}}'), Rules.of(2, "ab", feedback="marks")
        )


@pytest.mark.parametrize(("name", "example"), [("paths", 0), ("json", 1), ("contest", 2)])
def test_the_examples_in_the_docs_are_what_is_read_and_written(name, example, saved):
    manual = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    text = re.findall(r"```(?:text|json)\n(.*?)```", manual, re.DOTALL)[example]
    checked = checked_file(saved(text), Rules.of(2, "AB", repeats=True))
    assert checked.verdict.figures.total == 8 and WRITERS[name](checked.table) == text


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n \n" + text.replace("\n", "  \n\n"),
        lambda text: "My tree of 2024 {draft}\n\nTotal: 525\n" + text,
        lambda text: f"```text\n{text}```",
        lambda text: text.replace(",", " , "),
        str.lower,
    ],
    ids=["bom", "utf-16", "crlf", "blanks", "title", "fence", "spaces", "lower case"],
)
def test_every_format_reads_the_same_however_it_was_saved(name, resave, saved):
    assert_same_play(checked_file(saved(resave(WRITERS[name](TABLE))), RULES), TABLE)


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        *((",", separator) for separator in (";", "\t", " ", "   ", " | ")),
        *((r"\d+", quoted) for quoted in (r'"\g<0>"', r"'\g<0>'", r"'\g<0>", r'="\g<0>"')),
        (r"\d+", r"“\g<0>”"),
        (r"\d+", r"\g<0>.0"),
        (r"([1-4])(\d{3})", r'"\1,\2"'),
        (r"([1-4])(\d{3})", r"\1.\2"),
        (r".+", r'"\g<0>"'),
        (r".+", r"[\g<0>]"),
        ("\n", ',,"",\n,,,\n'),
        ("\n", "\n# a remark\n"),
        (r"\A", "sep=,\nGuess 1,Guess 2,Guess 3\n"),
        (r"\A", "1,2,3,4,5,6,7\n"),
        (r"\A", "Opens with 2413\n"),
    ],
)
def test_paths_read_the_same_from_any_spreadsheet(pattern, replacement, saved):
    text = re.sub(pattern, replacement, paths.write(TABLE))
    assert_same_play(checked_file(saved(text), RULES), TABLE)


@pytest.mark.parametrize(
    ("name", "pattern"), [("paths", r"\b0*(\d+)"), ("json", r'(?<="guess": )"0*(\d+)"')]
)
def test_dropped_zeros_are_restored_with_a_note(name, pattern, saved):
    checked = checked_file(saved(re.sub(pattern, r"\1", WRITERS[name](TABLE))), RULES)
    assert_same_play(checked, TABLE)
    assert len(checked.notes) == 1 and "restored dropped leading zeros" in checked.notes[0]


def test_a_header_of_column_numbers_is_not_a_game_without_its_zeros(saved):
    table = plain_table(Rules.of(2, "0123", repeats=True))
    assert_same_play(checked_file(saved("1,2,3\n" + paths.write(table)), table.rules), table)


@pytest.mark.parametrize(
    "text",
    [
        '{"AB": {"02": "BA", "10": {"AA": {"00": "BB"}}}}',
        "{\n AB: {\n  10: {AA: {00: BB}},\n  02: {BA: {}},\n }\n}",
        '{"guess": "AB", "next": {"0A2B": "BA", "1a0b": {"guess": "AA", "next": {"0A0B": "BB"}}}}',
    ],
)
def test_looser_nested_trees_are_read(text, cli, saved):
    assert cli("verify", saved(text), *TWO_BY_TWO, "--json").json["total"] == 8


def test_json_brings_its_rules_and_the_options_may_rename_them(cli, saved):
    path = saved(json_tree.write(TABLE))
    assert checked_file(path).table.rules == RULES
    assert checked_file(path, Rules.of(4, "abcde")).table.tree.root.guess == "cebd"
    assert "but the options name baseball" in cli("verify", path, "--game", "baseball").err


@pytest.mark.parametrize(
    ("name", "game", "options"),
    [
        ("paths", "mastermind", "--game mastermind"),
        ("paths", "three-digits", "--game three-digits"),
        ("paths", "no-leading-zero", "--game no-leading-zero"),
        ("contest", "baseball", "--length 3 --symbols ABCDEFGHI"),
    ],
)
def test_a_tree_of_another_game_fails_and_names_its_options(name, game, options, cli, saved):
    path = saved(WRITERS[name](plain_table(GAMES[game])))
    report = cli("verify", path)
    assert report.code != 0 and f"try {options}" in report.err
    assert cli("verify", path, *options.split()).code == 0


def test_paths_of_words_ask_for_their_list(cli, saved):
    report = cli("verify", saved("stone\nstone,crane\nstone,crane,grape\n"))
    assert report.code == 2 and "--words" in report.err and "not known" not in report.err


@pytest.mark.parametrize(
    "rules", [Rules.of(10, "01", True), Rules.of_words(map(chr, range(33, 63)))]
)
def test_contest_refuses_a_game_that_it_cannot_spell(rules):
    with pytest.raises(LimitError, match="26 symbols and 9 places"):
        contest.write(plain_table(rules))


def test_an_imported_table_plays_and_is_never_optimal(cli, saved, tmp_path):
    game, stored = ["--game", "mastermind-mini"], str(tmp_path / "table")
    document = cli("export", "--format", "json", *game).json
    boast = json.dumps({**document, "optimal": True, "claims": {"optimal": True}})
    original = next(path for path in SHIPPED if path.name.startswith("mastermind-mini.exact"))
    for source in (saved(boast), str(original)):
        imported = cli("import", source, "-o", stored)
        assert imported.code == 0 and "equals the best" in imported.out
        assert storage.read(stored).proof == "unproven"
        advice = cli("lookup", "--table", stored, "--json").json
        assert (advice["total"], advice["optimal"]) == (72, False)


def test_import_and_export_overwrite_nothing_that_would_be_lost(cli, saved, tmp_path):
    source, stored = saved("{AB:{02:BA}}"), str(tmp_path / "table")
    storage.write(TABLE, stored)
    assert cli("import", source, "-o", stored, *TWO_BY_TWO).code == 1
    assert cli("import", source, "-o", source, *TWO_BY_TWO).code == 2
    assert cli("export", "--format", "paths", "--table", stored, "-o", stored).code == 2
    assert storage.read(stored) == TABLE and Path(source).read_text() == "{AB:{02:BA}}"


def test_export_names_a_target_that_it_cannot_write(cli, tmp_path):
    report = cli("export", "--format", "paths", "-o", tmp_path / "absent" / "tree")
    assert report.code == 2 and "cannot write" in report.err and "partial" not in report.err
