"""Nothing that a player has entered is lost, or passes to another game."""

import json
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from tabs import html
from trees import plain_table

from strategy import GAMES, Rules

SMALL = plain_table(GAMES["baseball"])  # It finds 456 by 123 0A0B, 456.
MARKS = plain_table(Rules.of(3, "abcd", repeats=True, feedback="marks"))
VERSION_1 = Path(__file__).parents[2] / "fixtures" / "saved-game-1.json"  # Never write it again.
SAVED = json.loads(VERSION_1.read_text())

# Each leads away from the game, and back to it.
DETOURS = {
    "reload": lambda tab: tab.reload(),
    "back and forward": lambda tab: (tab.back(), tab.forward()),
    "advise": lambda tab: tab.tap("#to-advise"),
    "play and advise": lambda tab: (tab.tap("#to-play"), tab.tap("#to-advise")),
    "play and back": lambda tab: (tab.tap("#to-play"), tab.back()),
    "another game and back": lambda tab: (tab.go_to("rounds=9"), tab.back()),
    "another game and undo": lambda tab: (tab.go_to("rounds=9"), tab.type("u")),
    "close and resume": lambda tab: (tab.reopen(), tab.reopen(), tab.tap("#resume")),
}


def typed(tab, form):
    return tab.find(f"{form} input").get_property("value")


def host(tab, count):
    """Play so many wrong guesses against the page, and return them."""
    tab.tap("#to-play")
    secret = tab.secret
    guesses = [code for code in SMALL.rules.codes() if code != secret][:count]
    tab.type(*(guess + Keys.ENTER for guess in guesses))
    return guesses


def test_the_score_goes_to_the_own_guess_after_any_detour(tab):
    tab.open(SMALL, "123:0A0B")
    tab.type("o", "987", Keys.ENTER)
    more = {
        "open a round and cancel": lambda tab: (tab.tap("#history button"), tab.tap("#keep")),
        "open the form and cancel": lambda tab: tab.type("o", "5", Keys.ESCAPE),
        "score and undo": lambda tab: tab.type("10u"),
        "score and back": lambda tab: (tab.type("10"), tab.back()),
        "copy the address": lambda tab: tab.reopen(tab.fragment),
    }
    for name, detour in (DETOURS | more).items():
        detour(tab)
        assert (tab.guess, tab.fragment) == ("987", "123:0A0B&guess=987"), name
    tab.tap("#history button")
    tab.score("0A1B")
    tab.score("1A0B")
    assert tab.fragment == "123:0A1B-987:1A0B"


def test_open_forms_and_their_text_last_through_any_detour(tab):
    tab.open(SMALL, "123:0A0B")
    tab.tap("#history button")
    tab.type("o", "78")
    for name, detour in DETOURS.items():
        detour(tab)
        assert (tab.text("#round"), typed(tab, "#own-form")) == ("Change round 1", "78"), name
    tab.reload()
    tab.type("9", Keys.ENTER)
    assert tab.fragment == "789:0A0B"


def test_the_tiles_keep_their_marks(tab):
    tab.open(MARKS)
    tab.type("g..")
    guess = tab.guess
    for place in (1, 3, 3):
        tab.tap(f".tiles > :nth-child({place})")
    more = {
        "open a round and cancel": lambda tab: (tab.tap("#history button"), tab.tap("#keep")),
        "rounds left": lambda tab: (tab.choose("#rounds-left", 2), tab.advice),
    }
    for name, detour in (DETOURS | more).items():
        detour(tab)
        assert tab.guess == guess and "yellow, grey, green" in tab.labels("#enter")[0], name


def test_the_guess_that_was_advised_stays_when_a_reload_finds_another(tab):
    tab.open(SMALL, "123:0A0B")
    tab.path.write_text(html(plain_table(GAMES["baseball"], seed=1)), encoding="utf-8")
    tab.reload()
    assert tab.advice["guess"] != "456" and tab.guess == "456" and not tab.text("#proof")
    tab.tap("#advised")
    assert tab.guess == tab.advice["guess"]


@pytest.mark.parametrize("take_back", ["back", "undo"])
def test_a_form_or_an_own_guess_is_taken_back_alone(tab, take_back):
    back = tab.back if take_back == "back" else lambda: tab.tap("#undo")
    tab.open(SMALL)
    tab.score("0A0B")
    for keys in (["o"], ["o", "98"], ["o", "987", Keys.ENTER]):
        tab.type(*keys)
        back()
        assert (tab.fragment, tab.guess, tab.texts("#own-form")) == ("123:0A0B", "456", [])
    tab.type("o", "987", Keys.ENTER, "o")
    back()
    assert tab.guess == "987"
    tab.tap("#history button")
    tab.back() if take_back == "back" else tab.type("u")
    assert (tab.text("#round"), tab.guess) == ("Guess 2", "987")
    for fragment in ("123:0A0B", ""):
        back()
        assert tab.fragment == fragment


def test_the_settings_belong_to_their_game(tab):
    def shown():
        limits = (tab.find(each).get_property("value") for each in ("#rounds-left", "#seconds"))
        return tab.fragment, *limits

    tab.open(SMALL, seconds=60)
    tab.score("0A0B")
    tab.choose("#rounds-left", 3)
    tab.choose("#seconds", 20)
    chosen = ("123:0A0B&rounds=4&seconds=20", "3", "20")
    for name, detour in DETOURS.items():
        detour(tab)
        assert shown() == chosen, name
    for take_back in (tab.back, lambda: tab.tap("#undo")):
        tab.reopen()
        tab.score("0A0B")
        tab.choose("#rounds-left", 8)
        take_back()
        assert shown() == ("rounds=9", "9", "60")
    tab.go_to("123:0A3B")
    assert shown() == ("123:0A3B", "", "60")
    tab.reopen(chosen[0])
    assert shown() == chosen and tab.text("#round") == "Guess 2 of 4"


def test_a_limit_that_runs_out_is_said(tab):
    tab.open(SMALL, "123:0A0B&guess=456&rounds=2")
    assert not tab.texts("#note")
    tab.score("0A1B")
    assert tab.text("#note").startswith("No rounds are left: round 2 was the last")
    assert tab.advice["total"] == SMALL.lookup("123 0A0B 456 0A1B").total
    tab.choose("#rounds-left", "")
    assert (tab.fragment, tab.texts("#note")) == ("123:0A0B-456:0A1B", [])
    tab.go_to("123:0A0B-456:3A0B&rounds=2")
    assert not tab.texts("#note")


def test_a_hosted_game_lasts_and_never_goes_back(tab):
    tab.open(SMALL)
    tab.score("0A0B")
    guesses, secret = host(tab, 2), tab.secret
    tab.tap("#host-form .hint")
    tab.type("98")
    assert tab.fragment == "123:0A0B&play=yes"
    for name, detour in {
        "back and advise": lambda: (tab.back(), tab.tap("#to-advise")),
        "back and reload": lambda: (tab.back(), tab.reload()),
        "undo": lambda: (tab.tap("#to-advise"), tab.tap("#undo")),
        "close": tab.reopen,
        "another game": lambda: tab.reopen("123:0A3B"),
    }.items():
        detour()
        tab.tap("#to-play")
        found = tab.secret, tab.texts("#board .code"), typed(tab, "#host-form")
        assert found == (secret, guesses, "98") and "left" in tab.text("#hint"), name
    tab.tap("#give-up")
    for detour in (tab.back, tab.reopen):
        detour()
        tab.tap("#to-play")
        assert (tab.text("#revealed"), tab.texts("#host-form")) == (secret, [])
    tab.tap("#new-game")
    tab.back()
    tab.forward()
    assert (tab.text("#host-title"), typed(tab, "#host-form")) == ("Round 1 of 10", "")


def test_a_second_tab_follows_the_hosted_game_and_does_not_undo_it(tab):
    tab.open(SMALL, "play=yes")
    first = tab.driver.current_window_handle
    tab.driver.switch_to.new_window("tab")
    tab.reopen()
    guesses = host(tab, 2)
    tab.driver.close()
    tab.driver.switch_to.window(first)
    tab.wait_for("document.getElementById('board').children.length === 2")
    tab.tap("#to-advise")
    tab.score("0A0B")
    tab.reopen("play=yes")
    assert tab.texts("#board .code") == guesses


def test_a_browser_that_stores_nothing_keeps_the_game_in_its_tab(tab):
    refusal = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
    tab.open_html(html(SMALL).replace("<head>", f"<head><script>{refusal}</script>"))
    guesses = host(tab, 2)
    tab.back()
    tab.reload()
    tab.tap("#to-play")
    assert tab.texts("#board .code") == guesses


def test_games_of_other_rules_are_saved_apart(tab):
    tab.open(SMALL, "123:0A0B")
    tab.open(plain_table(Rules.of(3, "012345678")))
    assert not tab.texts("#resume")
    tab.score("0A1B")
    tab.open(SMALL)
    tab.tap("#resume")
    assert tab.fragment == "123:0A0B"


def test_a_saved_game_of_version_1_opens(tab):
    [(key, form)] = SAVED.items()
    tab.open(SMALL)
    tab.run("localStorage.setItem(...arguments)", key, json.dumps(form))
    tab.reopen()
    tab.tap("#resume")
    assert tab.fragment == "123:0A1B-245:1A0B&guess=987&rounds=7&seconds=20&search=yes"
    assert (tab.text("#round"), typed(tab, "#own-form")) == ("Change round 2", "24")
    tab.tap("#to-play")
    assert tab.texts("#board .given") == ["0S0B", "1S2B"] and typed(tab, "#host-form") == "7"
    assert ["with a hint" in facts for facts in tab.texts("#board .facts")] == [False, True]
    tab.type("65", Keys.ENTER)
    assert tab.text("#host-title") == "You found it in 3 rounds"


def test_what_is_no_saved_game_is_passed_over(tab):
    [(key, form)] = SAVED.items()
    text = json.dumps(form)
    tab.open(SMALL)
    for damaged in (text[:99], "[]", text.replace("765", "776"), text.replace("245", "2450")):
        tab.run("localStorage.setItem(...arguments)", key, damaged)
        tab.reopen()
        assert (tab.guess, tab.texts("#resume")) == ("123", [])
