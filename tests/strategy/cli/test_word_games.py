"""Words with no files: the shipped Wordle, dictionaries, typed lists and dropped words."""

import shlex
from random import Random

import pytest
from oracle import least_cost

import strategy
from build_tables import Recipe, build, wordle_list
from build_tables.cli import main as build_tables
from strategy import GAMES, Rules
from strategy.advice.adviser import Adviser
from strategy.advice.dropping import with_fewer_words
from strategy.cli.arguments import Parser
from strategy.cli.chosen import named_rules
from strategy.cli.options import add_rules_options
from strategy.tables.catalog import Sources
from strategy.tables.verify import verify

TERMINAL = "INFRASTRUCTURES,RECONSTRUCTIONS,TRANSFORMATIONS,CONGRATULATIONS,CHARACTERISTICS"


@pytest.fixture
def lacking(tmp_path):
    """A list with piano, which lacks the secrets that are like it."""
    (tmp_path / "more.txt").write_text("piani pians plano zzzzz")
    return f"--list piano,crane,moist --guess-words {tmp_path / 'more.txt'} --feedback marks"


@pytest.mark.parametrize("mode", ["", "--hard-mode"])
def test_wordle_opens_from_its_table(cli, mode):
    advice = cli(f"lookup --game wordle {mode} --json").json
    assert (advice["source"], advice["rules"]["game"], advice["notes"]) == ("table", "wordle", [])
    assert advice["rules"]["hard_mode"] == bool(mode) and advice["weighted_average"] < 3.75
    assert (advice["bound"], advice["rounds_left"]) == ((8, 6) if mode else (6, None))
    assert [
        table["default"] for table in cli(f"tables --game wordle {mode} --json").json["tables"]
    ] == [True]


def test_the_list_of_wordle_is_sound_and_has_no_names():
    wordle = GAMES["wordle"]
    weights = dict(zip(wordle.words, wordle.weights, strict=True))
    assert wordle.checked() == wordle
    assert weights["house"] > weights["abaft"] > weights["baked"] and "glass" in weights
    assert {"cakes", "boxes", "flies"} <= set(wordle.guess_words)
    assert all(map(wordle.guess_fault, ["susan", "david", "aaron"]))


def test_the_list_is_made_by_rule(tmp_path):
    files = {
        "english-words.10": "house cake cakes bake baked glass glas fly flies it's Susan",
        "british-words.50": "fibre house éclat",
        "english-words.80": "aahed",
        "english-words.95": "zzzzz",
        "english-proper-names.10": "david",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    secrets, guesses = wordle_list.list_text(wordle_list.read_sizes(tmp_path)).split("\n\n")
    assert secrets.splitlines() == ["baked 4", "eclat 4", "fibre 4", "glass 32", "house 32"]
    assert guesses.split() == ["aahed", "cakes", "flies"]


def test_wordle_keeps_its_six_rounds_without_a_table(cli, lacking):
    more = lacking.split()[3]
    advice = cli(f"lookup --game wordle --guess-words {more} crane .g.gg --json").json
    assert (advice["source"], advice["bound"]) == ("search", 6)
    assert advice["rules"]["guesses"] > GAMES["wordle"].guesses


def test_a_dictionary_gives_words_and_weights(cli):
    rules = strategy.read_dictionary("Russian", 4, feedback="marks", hard_mode=True)
    weights = dict(zip(rules.words, rules.weights, strict=True))
    assert rules.hard_mode and min(rules.weights) == 1 and weights["день"] > weights["лень"]
    found = cli("lookup --dictionary ru --length 4 --feedback marks лень .ggg --json").json
    assert found["remaining"][0] == "день" and found["rules"]["secrets"] == rules.secrets


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--dictionary klingon", "de (German)"),
        ("--dictionary ru --length 99", "no words of 99 letters"),
        ("--dictionary en --list a,b", "cannot go with --dictionary"),
        ("--list a,b --game wordle", "cannot go with --game"),
        ("--list ,", "holds no words"),
        ("--list words.txt", "is no word"),
        ("--list cat,goat", "mixed lengths"),
        ("--list abcdefghijklmnop", "limit of 15"),
        ("--list cat,dog --without dog,cat", "leaves no word"),
        ("--list cat,dog --without used.txt", "is no word"),
        ("--without 1234", "this game has none"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(cli, options, cause):
    code, _, err = cli(f"lookup {options}")
    assert code == 2 and cause in err


def test_a_terminals_words_are_typed_in_any_way(cli):
    line = "lookup --feedback bulls RECONSTRUCTIONS 6 --json"
    advice = cli(line, "--list", TERMINAL).json
    assert advice["remaining"] == ["congratulations", "transformations"]
    first, rest = TERMINAL.lower().split(",", 1)
    assert cli(line, "--list", first, "--list", rest.replace(",", ", ")).json == advice


def test_dropped_words_are_neither_guessed_nor_the_secret(cli):
    code, out, err = cli(
        "lookup --list cat,cot,cut --without CAT,dog --without cut -q --candidates"
    )
    assert (code, out) == (0, "cot\n") and "nothing to drop for 'dog'" in err
    assert strategy.candidates("", Rules.of_words(["cat", "cot"]), without=["Cat"]) == ["cot"]
    pair = Rules.of_words(["cat", "cot"])
    assert strategy.secret(pair, without="cat") == ["cot"]
    assert strategy.split("cot", "", pair, without="cat") == {(3, 0): ["cot"]}
    assert strategy.adversary("cot", "", pair, without="cat") == (3, 0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("recipe", [Recipe(), Recipe(objective="wins", within=3)], ids=str)
def test_a_mended_table_is_sound_and_its_proofs_are_true(recipe, seed):
    chance = Random(seed)
    words = sorted({"".join(chance.choices("abcdefg", k=3)) for _ in range(60)})
    rules = Rules.of_words(
        words[::2] + words[1::4], feedback="marks", guess_words=words, hard_mode=seed < 2
    )
    table = build(rules.with_weights(chance.choices([1, 2, 6], k=rules.secrets)), recipe)
    inner = [node.guess for node in table.tree.root.children().values() if node.end > node.at + 1]
    dropped = [*chance.sample(words, 4), inner[0], *[table.tree.root.guess] * (seed % 2)]
    adviser = with_fewer_words(
        Adviser(table.rules, Sources.of(table)), table.rules.without(dropped)
    )
    [mended] = adviser.tables
    assert mended.rules == table.rules.without(dropped) and verify(mended).ok
    fresh = Adviser(mended.rules, Sources([], [], mended), 600)
    for score, node in mended.tree.root.children().items():
        history = [(mended.tree.root.guess, score)]
        advice, best = adviser.advise(history), fresh.advise(history)
        assert advice.optimal and advice.weighted_total == best.weighted_total
        assert node.figures().weighted_total * mended.rules.weight_unit == best.weighted_total


def test_a_table_of_the_whole_list_does_not_hide_a_better_tree():
    rules = Rules.of_words(
        ["bill", "dill", "fill", "hill", "film", "held", "mold"], feedback="marks"
    )
    table = build(rules, Recipe(objective="average"))
    for word in rules.words:
        fewer = rules.without([word])
        assert table.lookup(without=[word]).total == least_cost(fewer, fewer.words, 9)


@pytest.mark.parametrize("hard_mode", [False, True])
def test_the_shipped_table_answers_without_a_word(hard_mode):
    def advice(history, *dropped):
        return strategy.lookup(history, "wordle", hard_mode=hard_mode, without=dropped)

    opening = advice([], "cigar")
    assert (opening.source, opening.candidates) == ("table", GAMES["wordle"].secrets - 1)
    history = [(opening.guess, strategy.score(opening.guess, "table", "marks"))]
    usual = advice(history)
    assert advice(history, "cigar")[:8] == usual[:8] and usual.source == "table"
    other = advice(history, usual.guess)
    assert other.optimal and other.guess != usual.guess


def test_a_rule_and_a_drawn_tree_do_without_a_word_too(cli):
    game = "--list cat,cot,cut,bat,bit --feedback marks"
    build_tables(f"{game} --objective equilibrium --jobs 1".split())
    cli()
    for seed in range(3):
        advice = cli(f"lookup {game} --shuffle {seed} --without cat,bat --json").json
        assert (advice["shuffle"], advice["remaining"]) == (seed, ["bit", "cot", "cut"])
        assert advice["total"] == 5
    assert cli(f"lookup {game} --method first-consistent --without bat -q").out == "bit\n"


def test_a_table_that_was_built_without_a_word_is_found_by_the_same_options(cli, user_data):
    game = "--list cat,cot,cut,bat --without cat"
    assert "--without cat" in cli(f"lookup {game} --method exact").err
    build_tables(f"{game} --jobs 1".split())
    cli()
    for choice in ("", "--method exact", f"--table {next(user_data.iterdir())}"):
        advice = cli(f"lookup {game} {choice} --json").json
        assert (advice["source"], advice["candidates"], advice["notes"]) == ("table", 3, [])


def test_assist_drops_a_refused_guess_and_takes_that_back(cli):
    typed = "without\ncandidates\nwithout cat cot cut\nundo\ncandidates\n"
    _, out, err = cli("assist --list cat,cot,cut", stdin=typed)
    assert [line[-3:] for line in out.splitlines() if line.startswith("Round")] == [
        "cat",
        "cot",
        "cat",
    ]
    assert "\n  cot cut\n" in out and "\n  cat cot cut\n" in out and "leaves no word" in err


@pytest.mark.parametrize(
    "options",
    [
        "--game wordle --without cigar,cakes --hard-mode",
        "--dictionary ru --length 3 --feedback marks",
        "--list cat,cot,cut --without cut --feedback bulls",
    ],
)
def test_a_suggested_command_names_the_same_rules(cli, options):
    parser = Parser("", "")
    add_rules_options(parser)
    suggested = cli(f"tables {options}").err.partition("build-tables ")[2].partition(" --method")[0]
    asked, built = (named_rules(parser.read(shlex.split(each))) for each in (options, suggested))
    assert asked == built


def test_no_word_is_called_the_secret_while_another_legal_one_fits(cli, lacking):
    out = cli(f"lookup {lacking} crane ..gg.").out
    assert "the only listed word that fits; outside the list: piani pians plano" in out
    assert "is the secret" not in out
    assert "outside the list: piani" in cli(f"assist {lacking} crane ..gg.").out
    assert "it is the secret" in cli(f"lookup {lacking} crane ..gg. moist .yy..").out


def test_play_goes_on_among_the_other_legal_words(cli, lacking):
    advice = cli(f"lookup {lacking} crane ..gg. piano gggg. --json").json
    assert (advice["outside_list"], advice["remaining"]) == (True, ["piani", "pians"])
    assert advice["total"] == 3 and "No listed secret fits" in advice["notes"][0]
    assert not cli(f"lookup {lacking} crane ..gg. --json").json["outside_list"]
    assert cli(f"lookup {lacking} piano gggg. pians ggggg --json").json["solved"]
    assert cli(f"review {lacking} piano gggg. pians ggggg --json").json["solved"]
    assert cli(f"lookup {lacking} piano gggg. piani gggg. pians gggg.").code == 1


@pytest.mark.parametrize("mode", ["", "--hard-mode"])
def test_wordle_finds_a_plural_though_it_lists_none(cli, mode):
    assert cli(f"solve boxes --game wordle {mode} --json").json["rounds"][-1]["guess"] == "boxes"
