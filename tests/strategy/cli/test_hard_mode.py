"""Hard mode in the commands, the builder and the library."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import keeps_to, least_cost

import strategy
from build_tables import Recipe, build
from build_tables.cli import main as build_tables
from strategy import Rules
from strategy.errors import InputError, RulesError
from strategy.game.hard_mode import breach
from strategy.tables import storage

SECRETS = "gusto,scour,scout,snout,spout,stout"
TRAP = "--list bill,dill,fill,hill,kill,mill,pill,film,limp,held --feedback marks"
codes = st.text("abc", min_size=4, max_size=4)


@pytest.fixture
def game(tmp_path):
    (tmp_path / "more.txt").write_text("stoun pinch inept house")
    return f"--list {SECRETS} --guess-words {tmp_path / 'more.txt'} --feedback marks"


@given(codes, codes, st.lists(codes, max_size=3))
def test_the_rule_is_that_of_the_slow_solver(guess, secret, played):
    history = [(each, strategy.score(each, secret, "marks")) for each in played]
    assert (breach(guess, history) is None) == all(keeps_to(guess, *each) for each in history)
    assert breach(secret, history) is None


@pytest.mark.parametrize(
    ("guess", "history", "reason"),
    [
        ("stone", [("crane", ".g...")], "place 2 must be r"),
        ("stone", [("crane", "..y?.")], "it must hold a"),
        ("abide", [("speed", "..yy.")], "it must hold e twice"),
        ("crane", [("crane", "..y.g")], None),
        ("abide", [("crane", "....y"), ("fetch", ".y...")], None),
    ],
)
def test_a_breach_says_what_is_wrong(guess, history, reason):
    assert breach(guess, history) == (reason and f"breaks hard mode: {reason}")


def test_hard_mode_allows_more_than_the_candidates_and_less_than_all(cli, game):
    advice = cli(f"lookup {game} house .yyy. --hard-mode --json").json
    assert (advice["total"], advice["optimal"], advice["rules"]["hard_mode"]) == (13, True, True)
    assert breach(advice["guess"], [("house", ".yyy.")]) is None
    assert cli(f"lookup {game} house .yyy. --consistent --json").json["total"] == 14
    assert cli(f"lookup {TRAP} bill .ggg --hard-mode --json").json["total"] == 21
    assert cli(f"lookup {TRAP} bill .ggg --json").json["total"] < 21


@pytest.mark.parametrize("command", ["lookup", "play", "verify", "tables", "score 1234 1243"])
def test_it_needs_marks(cli, command):
    code, _, err = cli(f"{command} --hard-mode")
    assert code == 2 and "--feedback marks" in err


def test_the_library_takes_it_too():
    easy = Rules.of_words(SECRETS.split(","), feedback="marks", guess_words=["stoun", "inept"])
    hard = Rules.of_words(
        easy.words, feedback="marks", guess_words=easy.guess_words, hard_mode=True
    )
    assert strategy.lookup("house .yyy.", easy, hard_mode=True).rules == hard
    assert strategy.review("house .yyy.", easy, hard_mode=True).rules == hard
    assert strategy.load("wordle", hard_mode=True).rules.hard_mode
    with pytest.raises(RulesError, match="marks"):
        Rules.of(3, "abc", hard_mode=True)
    with pytest.raises(InputError, match=r"the table is for .* hard mode"):
        strategy.lookup("", build(easy, Recipe()), hard_mode=True)


@pytest.mark.parametrize("seconds", [0, 5])
def test_a_guess_that_broke_it_counts_with_a_note_and_is_never_the_best(cli, game, seconds):
    line = f"{game} --hard-mode house .yyy. inept .g..g --time-limit {seconds}"
    assert cli(f"lookup {line} --json").json["notes"] == [
        "inept breaks hard mode: it must hold o, so it is not a legal code; its score still counts"
    ]
    assert cli(f"lookup {line} -q").out == "snout\n"
    best = cli(f"review {line} --json").json["rounds"][1]["best_guess"]
    assert breach(best, [("house", ".yyy.")]) is None
    assert "breaks hard mode" in cli(f"review {line} --time-limit 5").out


def test_a_hosted_game_refuses_such_a_guess_at_no_cost(cli):
    _, out, err = cli("play --list abcd,abce --feedback marks --hard-mode", stdin="abcd\nabce\n")
    assert "You win" in out and not err
    _, out, err = cli(
        "play --game wordle --hard-mode --seed 1 --time-limit 0", stdin="aeons\nfuzzy"
    )
    assert "fuzzy breaks hard mode" in err and "costs no round" in err
    assert "Round 2 of 6" in out and "Round 3" not in out


def test_a_tree_that_breaks_it_fails_verify_and_import(cli, tmp_path, capsys):
    tree, table = tmp_path / "tree.txt", tmp_path / "tree.msgpack"
    build_tables([*TRAP.split(), "--first-guess", "bill", "--jobs", "1"])
    assert cli(f"export {TRAP} --method exact --format paths -o {tree}").code == 0
    assert cli(f"verify {tree} {TRAP}").code == 0
    for command in ("verify", f"import -o {table}"):
        code, out, _ = cli(f"{command} {tree} {TRAP} --hard-mode")
        assert code == 1 and "after bill .ggg: the guess" in out and "breaks hard mode" in out
    assert not table.exists()


def test_a_tables_illegal_play_is_not_advised(cli, tmp_path):
    rules = Rules.of_words(TRAP.split()[1].split(","), feedback="marks")
    table, path = build(rules, Recipe(first_guess="bill")), tmp_path / "false.msgpack"
    assert not table.lookup("bill .ggg").guess.endswith("ill")
    storage.write(table._replace(rules=rules.in_hard_mode()), path)
    assert cli(f"lookup --table {path} bill .ggg -q").out.endswith("ill\n")


def test_the_builder_finds_the_least_total_or_proves_that_none_fits(capsys, tmp_path):
    def built(options):
        code = build_tables(f"{TRAP} --hard-mode --jobs 1 --json {options}".split())
        return code, json.loads(capsys.readouterr().out)

    rules = Rules.of_words(TRAP.split()[1].split(","), feedback="marks", hard_mode=True)
    assert built("--objective average")[1]["total"] == least_cost(rules, rules.words, 10)
    code, refusal = built("--first-guess bill --max-rounds 6")
    assert code == 1 and refusal["proven"]
    code, refusal = built(f"--certificate {tmp_path / 'proof'}")
    assert code == 2 and "hard mode" in refusal["error"]


def test_a_suggested_command_keeps_it(cli):
    assert f"build-tables {TRAP.replace(' --feed', ' --length 4 --feed')} --hard-mode" in (
        cli(f"verify {TRAP} --hard-mode").err
    )
