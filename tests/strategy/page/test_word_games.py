"""Hard mode, and a list that lacks the secret, as a player sees them."""

from selenium.webdriver import Keys

import strategy
from build_tables import Recipe, build
from strategy import Rules


def test_no_word_is_called_the_secret_while_another_legal_one_fits(tab):
    rules = Rules.of_words(["piano", "crane"], feedback="marks", guess_words=["piani", "pians"])
    tab.open(build(rules, Recipe()), "crane:..gg.")
    assert tab.advice["guess"] == "piano" and "secret" not in tab.text("#outlook")
    assert "Outside the list: piani, pians" in tab.text("#remark")
    advice = tab.go_to("crane:..gg.-piano:gggg.")
    assert (advice["guess"], advice["candidates"]) == ("piani", 2)
    assert "No listed word fits" in tab.text("#remark")
    tab.go_to("crane:..gg.-piano:gggg.-pians:ggggg")
    assert tab.text("#round") == "Solved in 3 rounds"


def test_wordle_in_hard_mode_notes_a_breach_and_refuses_it_when_it_hosts(tab):
    tab.open(strategy.load("wordle", hard_mode=True), "crane:.g.gg&guess=stone")
    assert "stone breaks hard mode: place 2 must be r. Its score counts" in tab.text("#remark")
    tab.reopen("play=yes")
    secret = tab.secret
    words = strategy.GAMES["wordle"].words
    near = next(word for word in words if word[0] == secret[0] and word != secret)
    tab.type(near, Keys.ENTER, "aback" if secret[0] != "a" else "fuzzy", Keys.ENTER)
    assert f"place 1 must be {secret[0]}. That costs no round" in tab.text("#host-form .fault")
    assert tab.text("#host-title") == "Round 2 of 6"
