"""Whole games, by taps and keys. `make browsers` runs these in Firefox and WebKit too."""

import pytest
from selenium.webdriver import Keys
from tabs import address, html

import strategy

TABLE = strategy.load()


def test_a_game_with_own_guesses(tab):
    tab.open(TABLE)
    tab.tap("#own")
    for digit in "9876":
        tab.tap(f'#own-form [aria-label="{digit}"]')
    tab.tap("#own-form .primary")
    tab.score("1A1B")
    tab.type("o", "0145", Keys.ENTER, "02")
    history = [("9876", "1A1B"), ("0145", "0A2B")]
    while history[-1][0] != "9561":
        advice, expected = tab.advice, TABLE.lookup(history, time_limit=600)
        assert tab.fragment == address(history) and tab.guess == advice["guess"]
        assert (advice["total"], advice["optimal"]) == (expected.total, "true")
        assert tab.text("#proof") == "proven best"
        history.append((advice["guess"], strategy.score(advice["guess"], "9561")))
        tab.score(history[-1][1])
    tab.reload()
    assert tab.advice == {"guess": "9561", "candidates": 1, "total": 0, "optimal": "true"}
    assert tab.text("#round") == f"Solved in {len(history)} rounds"


def test_a_hosted_game_by_hints(tab):
    tab.open(TABLE)
    tab.tap("#to-play")
    secret = tab.secret
    opening = "9876" if secret != "9876" else "6789"
    tab.type(opening, Keys.ENTER)
    tab.reopen("play=yes")
    assert (tab.secret, tab.texts("#board .code")) == (secret, [opening])
    while not tab.texts("#revealed"):
        tab.tap("#host-form .hint")
        tab.wait_for("document.querySelector('#hint button')")
        tab.tap("#hint button")
        tab.type(Keys.ENTER)
    guesses = tab.texts("#board .row .code")
    assert tab.texts("#board .given") == [str(strategy.score(each, secret)) for each in guesses]
    assert tab.text("#host-title") == f"You found it in {len(guesses)} rounds" and len(guesses) <= 7
    assert tab.wait_for("document.getElementById('verdict').textContent").endswith("nothing away.")


def test_it_searches_where_the_page_itself_may_compile_only_in_the_background(tab):
    tab.open_html(html(TABLE).replace("<head>", "<head><script>delete WebAssembly.Module</script>"))
    assert tab.go_to("9876:1A1B-0145:0A2B")["total"] == 568


@pytest.mark.parametrize(
    ("taken_away", "reason"),
    [
        ("delete window.WebAssembly", "has no WebAssembly"),
        ("delete WebAssembly.Module; delete WebAssembly.instantiate", "too old"),
    ],
)
def test_without_webassembly_it_follows_its_tree_and_says_why(tab, taken_away, reason):
    crippling = f"<head><script>{taken_away}</script>"  # It comes before the security policy.
    tab.open_html(html(TABLE).replace("<head>", crippling), "0123:0A0B")
    assert reason in tab.wait_for("document.getElementById('obstacle').textContent")
    advice = TABLE.lookup("0123 0A0B", why=True)
    assert (tab.advice["guess"], tab.advice["candidates"]) == (advice.guess, 360)
    assert tab.texts("#pad .score:not(.impossible, .win)") == [
        f"{score}{size}" for score, size in advice.parts.items() if score.bulls < 4
    ]
    for control in ("#own", "#history button", "#pad .impossible"):
        tab.tap(control)
        assert tab.texts("#stranded") and not tab.texts("#advising")
        tab.tap("#turn-back")
        assert (tab.fragment, tab.guess) == ("0123:0A0B", advice.guess)
    tab.tap("#to-play")
    assert tab.texts("#stranded") and not tab.texts("#hosting")
    tab.tap("#to-advise")
    tab.type("r")
    for guess, score, _ in TABLE.solve("5931"):
        assert tab.guess == guess
        tab.type(f"{score.bulls}{score.cows}")
    assert tab.text("#round").startswith("Solved")
