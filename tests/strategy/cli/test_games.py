"""One's own rules under a name."""

import json
import shutil

import msgpack
import pytest
from trees import ROOT

import strategy
from build_tables import cli as build_cli
from strategy import GAMES, Rules, StrategyError
from strategy.tables import own_games, storage

WORDS = Rules.of_words(["pots", "stop", "test"], feedback="marks", guess_words=["oops"])
HARD = WORDS._replace(hard_mode=True).with_weights([5, 1, 2], 0.5)
PEGS = Rules.of(2, "123", feedback="bulls", guess_repeats=True, colours="red,green,blue")


@pytest.mark.parametrize("rules", [WORDS, HARD, PEGS, PEGS.with_weights([1, 2, 3, 4, 5, 6])])
def test_a_game_keeps_all_of_its_rules(cli, rules):
    strategy.add_game("Größe", rules)
    assert strategy.games() == GAMES | {"größe": rules}
    expected = strategy.lookup(game=rules).as_json()
    assert (
        cli("lookup --json --game GRÖßE").json
        == strategy.lookup(game="größe").as_json()
        == expected
    )
    strategy.remove_game("größe")
    assert strategy.games() == GAMES


def test_both_programs_play_a_game_whose_files_have_gone(cli, tmp_path, capsys):
    (words := tmp_path / "words").write_text("pots stop test")
    assert cli("games add jotto --feedback matches --words", words).code == 0
    words.unlink()
    assert build_cli.main(["--game", "jotto", "--json", "--jobs", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["total"] == 5
    assert cli("lookup --game jotto --json").json["source"] == "table"
    assert strategy.load("jotto").rules.feedback == "matches"
    assert cli("games -q").out.split() == [*GAMES, "jotto"]
    assert cli("games --json").json["games"][-1]["rules"]["secrets"] == 3
    assert "3 words of 4 letters, feedback matches (yours)" in cli("games").out


@pytest.mark.parametrize("rules", [HARD, PEGS.with_weights([1, 2, 3, 4, 5, 6])])
def test_the_suggested_build_needs_no_file(cli, capsys, rules):
    strategy.add_game("mine", rules)
    command = cli("lookup --game mine --method exact").err.partition("build-tables ")[2]
    assert build_cli.main([*command.split(), "--jobs", "1"]) == 0
    assert strategy.load("mine").rules == rules


def test_a_game_may_be_too_large_to_list(cli):
    assert cli("games add ten --length 10").code == 0 and strategy.games()["ten"].length == 10
    assert "past the limit" in cli("games add long --length 99 --repeats").err


def test_an_option_changes_only_its_own_part_of_a_game(cli):
    strategy.add_game("pegs", PEGS)
    cli("games add longer --game pegs --length 3")
    assert strategy.games()["longer"] == PEGS._replace(length=3)
    strategy.add_game("weighted", PEGS.with_weights([1, 2, 3, 4, 5, 6]))
    assert "cannot change" in cli("lookup --game weighted --length 3").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        *(
            (["add", name, "--length", "3"], "cannot name a game")
            for name in ("../up", "a/b", "a\\b", ".", "", "a b", "a\n", "NUL", "x" * 41)
        ),
        (["add", "Mastermind", "--length", "3", "--replace"], "shipped game"),
        (["remove", "mastermind"], "shipped game"),
        (["remove", "../table"], "cannot name a game"),
        (["remove", "other"], "there is no game"),
        (["add", "other"], "give the rules"),
        (["add", "--length", "3"], "give a name"),
        (["--length", "3"], "games add"),
    ],
)
def test_refused(cli, user_data, words, cause):
    outcome = cli("games", *words)
    assert outcome.code == 2 and cause in outcome.err and not user_data.exists()


def test_only_replace_writes_over_a_game(cli):
    strategy.add_game("mine", PEGS)
    assert "--replace" in cli("games add MINE --length 3").err
    assert "is a game" in cli("export --format dot -o", own_games.path_for("mine")).err
    assert strategy.games()["mine"] == PEGS
    assert cli("games add mine --length 3 --replace").code == 0
    assert strategy.games()["mine"] == GAMES["three-digits"]


def resealed(**changes):
    return lambda content: storage.sealed(msgpack.unpackb(content) | changes)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: content[:-9], "cut short"),
        (lambda content: content.replace(b"stop", b"stoo"), "checksum"),
        (resealed(rules={}), "rules.length"),
        (resealed(colours=[1]), "damaged"),
        (resealed(version=99), "newer release"),
    ],
)
def test_a_bad_file_hides_no_other(cli, user_data, damage, cause):
    strategy.add_game("good", WORDS)
    (user_data / "games/bad.game").write_bytes(damage(own_games.encode(WORDS)))
    listed = cli("games --json")
    assert [game["name"] for game in listed.json["games"]] == [*GAMES, "good"]
    assert cause in listed.err and cause in cli("lookup --game bad").err
    with pytest.raises(StrategyError, match=cause):
        strategy.lookup(game="bad")
    assert cli("games remove bad").code == 0 and cli("games").err == ""


def test_the_files_of_this_release_still_open(user_data):
    shutil.copytree(ROOT / "tests/fixtures/games", user_data / "games")
    assert strategy.games() == GAMES | {"hard": HARD, "pegs": PEGS}
