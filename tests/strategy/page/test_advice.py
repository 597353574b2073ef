"""How the page shows its advice. `test_hosts.py` holds the advice itself against the library's."""

import json
import re
import sys

import pytest
from selenium.webdriver import Keys
from tabs import PATIENCE, address
from trees import plain_table

import strategy
from strategy import GAMES, Rules, page
from strategy.advice.adviser import Adviser
from strategy.tables.catalog import Sources

TABLE = strategy.load()
WORDS = ["abide", "speed", "erase", "steed", "crepe", "geese", "elder", "label", "allay", "belle"]


def as_published(advice):
    figures = {"candidates": advice.candidates, "total": advice.total}
    return {"guess": advice.guess, **figures, "optimal": str(advice.optimal).lower()}


def test_a_game_without_a_table_opens_with_advice_and_searches_on(tab):
    rules = Rules.of_words(WORDS, feedback="marks", guess_words=["level", "bleed", "deeds"])
    adviser = Adviser(rules, Sources(), PATIENCE)
    tab.open_html(page.write_for(adviser))
    assert tab.advice == as_published(adviser.advise([])) and not tab.texts("#explore")
    history = [("zebra", ".y...")]
    assert tab.go_to(address(history)) == as_published(adviser.advise(history))


def test_a_weighted_game_lists_chances_and_hosts_a_likely_secret(tab):
    rules = Rules.of_words(["batch", "catch", "latch"]).with_weights([1, 10**9, 0], 0.5)
    tab.open_html(page.write_for(Adviser(rules, Sources(), PATIENCE)))
    assert (tab.advice["guess"], tab.advice["weightedTotal"]) == ("catch", "500000001")
    tab.tap("#left summary")
    tab.wait_for("document.querySelector('#candidates small') !== null")
    assert [text.strip() for text in tab.texts("#candidates small")] == [">99.9%", "<0.1%", "0.0%"]
    assert tab.secret == "catch"


def test_the_rounds_left_count_down_and_find_the_most_secrets(tab):
    history = [("9876", "1A1B"), ("0145", "0A1B")]
    tab.open(TABLE, address(history))
    usual = tab.advice["total"]
    tab.choose("#rounds-left", 3)
    for left in (3, 2):
        expected = TABLE.lookup(history, rounds_left=left, time_limit=600)
        assert tab.advice == as_published(expected)
        assert expected.total != usual and f"; {expected.wins} found by round 5" in tab.text(
            "#outlook"
        )
        history.append((tab.guess, "0A2B"))
        tab.score("0A2B")
    assert tab.text("#round") == "Guess 5 of 5"


def test_an_unproven_tree_is_searched_on_request(tab):
    table = plain_table(GAMES["baseball"])
    tab.open(table, "123:0A1B")
    assert (tab.advice["total"], tab.text("#proof")) == (table.lookup("123 0A1B").total, "unproven")
    tab.tap("#doubt")
    assert tab.advice["total"] == strategy.lookup("123 0A1B", "baseball").total
    assert tab.text("#proof") == "proven best"


def test_the_other_good_guesses(tab):
    history = [("9876", "1A1B"), ("0145", "2A0B")]
    expected = TABLE.lookup(history, top=6, time_limit=600).alternatives
    tab.open(TABLE, address(history))
    size = tab.advice["candidates"]
    tab.tap("#others summary")
    tab.wait_for("document.getElementById('ranking-note').textContent.startsWith('Proven')")
    averages = [re.search(r"average (\S+),", facts)[1] for facts in tab.texts("#ranking .facts")]
    assert averages == [f"{2 + choice.total / size:.3f}" for choice in expected]
    third = tab.texts("#ranking .code")[2]
    tab.tap("#ranking li:nth-child(3) button")
    tab.score("0A1B")
    assert tab.fragment == address([*history, (third, "0A1B")])


def test_a_search_keeps_its_time_limit_and_can_be_stopped_or_outrun(tab):
    table = strategy.load("super-mastermind")
    tab.open(table, "11111:0A0B", seconds=0.2)
    assert (tab.advice["optimal"], tab.text("#proof")) == ("false", "unproven")
    assert f"The least total is at least {table.claims.lower_bound:,}." in tab.text("#about")
    tab.choose("#seconds", 300)
    tab.wait_for("document.getElementById('remark').textContent.includes('So far')")
    assert (
        tab.guess == "" and tab.run("return { ...document.getElementById('advice').dataset }") == {}
    )
    tab.score("0A0B")
    assert tab.text("#keys") == "There is no guess to score yet."
    tab.tap("#hurry")
    assert (tab.advice["candidates"], tab.advice["optimal"]) == (7**5, "false")
    assert "no guess" not in tab.text("#keys")
    tab.run("location.hash = '22222:0A0B&seconds=300'")
    tab.wait_for("document.getElementById('remark').textContent.includes('Searching')")
    tab.type("o", "34567", Keys.ENTER, "40")
    assert tab.advice["total"] == table.lookup("22222 0A0B 34567 4A0B", time_limit=600).total


def test_a_hint_does_not_take_the_longer_limit_of_the_advice(tab):
    tab.open(strategy.load("super-mastermind"), "seconds=99999&play=yes", seconds=0.1)
    tab.host("88888", ["11111"])
    tab.tap("#host-form .hint")
    assert "unproven" in tab.wait_for("document.querySelector('#hint .facts')?.textContent")


def test_the_review_gives_the_losses_of_strategy_review(tab):
    table, guesses, secret = strategy.load("baseball"), ["123", "124", "125", "567", "765"], "765"
    tab.open(table)
    tab.tap("#to-play")
    tab.host(secret)
    tab.type(*(guess + Keys.ENTER for guess in guesses))
    tab.wait_for("document.getElementById('verdict').textContent")
    grades = strategy.review(
        [(guess, strategy.score(guess, secret)) for guess in guesses], "baseball"
    )
    assert sum(grade.rounds_lost > 0 for grade in grades) > 1
    for grade, text in zip(grades, tab.texts("#board .grade"), strict=True):
        assert text.startswith(
            f"{grade.before} → {grade.after} left, {round(grade.expected, 1):g} expected."
        )
        assert (f"Gave away {grade.rounds_lost:.2f}" in text) == (grade.rounds_lost > 0)


def test_the_page_is_small_and_makes_no_request(tab, cli):
    text = cli("export --format html").out
    assert len(text.encode()) < 450_000 and "://" not in text
    tab.driver.get_log("performance")
    tab.open_html(text, "9876:1A1B-0145:0A2B")
    assert tab.advice["total"] == 568
    events = [
        json.loads(entry["message"])["message"] for entry in tab.driver.get_log("performance")
    ]
    asked = [
        e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"
    ]
    assert [url for url in asked if not url.startswith(("blob:", "data:"))] == [tab.path.as_uri()]


def test_strategy_page_writes_to_the_cache_and_opens_the_browser(cli, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setenv("STRATEGY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("WSL_DISTRO_NAME", raising=False)
    monkeypatch.setattr(page, "standard_packs", lambda *_: [])
    monkeypatch.setattr("webbrowser.open", opened.append)
    plain, named = (
        cli(f"page --game mastermind-mini {more}") for more in ("", "--colours a,b,c,d")
    )
    paths = [tmp_path / outcome.out.strip() for outcome in (plain, named)]
    assert opened == [path.as_uri() for path in paths] and "no browser would start" in plain.err
    assert sorted(paths) == sorted((tmp_path / "cache").glob("*.html"))
    assert '"key":"mastermind-mini","shape"' in paths[0].read_text("utf-8")
    assert cli("page --game baseball -o", tmp_path / "own.html").code == 0 and len(opened) == 2
    assert "cannot write" in cli("page --game baseball -o", tmp_path / "none" / "own.html").err


@pytest.mark.skipif(sys.platform != "linux", reason="Snap and WSL are Linux's")
def test_strategy_page_opens_where_snap_and_windows_browsers_can_read(cli, tmp_path, monkeypatch):
    opened = []
    for name in ("STRATEGY_CACHE_DIR", "XDG_CACHE_HOME", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    monkeypatch.setattr("webbrowser.register", lambda *_, **__: None)
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(page, "standard_packs", lambda *_: [])
    monkeypatch.setattr("strategy.cli.commands.page._SNAP_FOLDERS", ["~/snap"])
    for folder in (".cache/bulls-and-cows-strategy", "bulls-and-cows-strategy-pages"):
        path = tmp_path / cli("page --game baseball").out.strip()
        assert path.is_file() and path.parent == tmp_path / folder
        assert opened.pop() == f"file://wsl.localhost/Ubuntu{path}"
        (tmp_path / "snap" / "firefox").mkdir(parents=True, exist_ok=True)
