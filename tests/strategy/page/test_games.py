"""One page for every game: the picker, own rules, and what the commands can do besides advice."""

import re
from functools import cache

from selenium.webdriver import Keys
from tabs import PATIENCE, address

import strategy
from strategy import GAMES, Rules, page
from strategy.advice.adviser import Adviser
from strategy.tables import catalog

WORDS = ["abide", "speed", "erase", "steed", "crepe", "geese", "elder", "label", "allay", "belle"]


@cache
def whole_page():
    rules = GAMES["bulls-and-cows"]
    sources = catalog.shelf(rules, every=False).for_advice(False)
    return page.write_with_all_games(Adviser(rules, sources, PATIENCE))


def assert_as_by_lookup(tab, rules, history=(), **options):
    advice, expected = tab.advice, strategy.lookup(history, rules, time_limit=600, **options)
    assert (advice["guess"], advice["candidates"]) == (expected.guess, expected.candidates)
    assert (advice["total"], advice["optimal"]) == (expected.total, str(expected.optimal).lower())


def pick(tab, game):
    tab.tap("#pick")
    with tab.loading():
        tab.tap(f'[data-game="{game}"]')


def state_rules(tab, **fields):
    script = """for (const [name, value] of Object.entries(arguments[0])) {
        const control = document.querySelector(`#own-rules [name="${name.replace("_", "-")}"]`);
        control[typeof value === "boolean" ? "checked" : "value"] = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    document.getElementById("own-game").open = true;
    document.querySelector("#own-rules .primary").scrollIntoView();"""
    tab.run(script, fields)
    tab.tap("#own-rules .primary")


def test_the_single_file_is_small_and_quick_to_read():
    assert len(whole_page()) < 700_000 and whole_page().isascii()


def test_a_picked_game_is_in_the_address_and_is_remembered_with_its_rounds(tab):
    tab.open_html(whole_page(), "0123:0A1B")
    pick(tab, "mastermind")
    history = [(tab.advice["guess"], "1A1B")]
    tab.score("1A1B")
    assert tab.fragment == f"{address(history)}&game=mastermind"
    assert_as_by_lookup(tab, GAMES["mastermind"], history)
    tab.reopen()
    tab.tap("#resume")
    assert tab.fragment == f"{address(history)}&game=mastermind"
    pick(tab, "bulls-and-cows")
    tab.tap("#resume")
    assert (tab.fragment, tab.advice["candidates"]) == ("0123:0A1B", 1440)
    assert tab.run("return performance.getEntriesByType('resource').length") == 0


def test_own_rules_match_lookup_and_are_refused_past_the_limits(tab):
    tab.open_html(whole_page())
    tab.tap("#pick")
    for fields, reason in [
        ({"length": 8, "repeats": True}, "100,000,000 codes, and the page's limit is 2,200,000"),
        ({"length": 4, "repeats": False, "symbols": "abc"}, "4 places need as many symbols"),
        ({"symbols": "1-10"}, "“1-10” is no range"),
        ({"symbols": "abcdA"}, "“A” is given twice"),
        ({"kind": "words", "words": "abide, tree"}, "“abide” and “tree”"),
        ({"words": " "}, "nothing that could be the secret"),
    ]:
        state_rules(tab, **fields)
        assert reason in tab.text("#refusal")
    with tab.loading():
        state_rules(tab, kind="symbols", symbols="0-4&", length=3, leading_zero=False)
    rules = Rules.of(3, "01234&", leading_zero=False)
    assert_as_by_lookup(tab, rules)
    tab.type("o", "4&0", Keys.ENTER, "02")
    tab.reload()
    assert_as_by_lookup(tab, rules, [("4&0", "0A2B")])


def test_own_rules_of_a_standard_shape_use_its_table(tab):
    tab.open_html(whole_page(), "symbols=S-X&repeats=yes&length=4")
    assert_as_by_lookup(tab, Rules.of(4, "STUVWX", repeats=True))
    assert tab.texts("#tree")


def test_an_address_with_impossible_rules_says_why(tab):
    tab.open_html(whole_page(), "123:0A1B&game=chess")
    assert "does not know “chess”" in tab.text("#note") and tab.advice["candidates"] == 5040


def test_wordle_in_hard_mode_matches_lookup(tab):
    rules = GAMES["wordle"].in_hard_mode()
    tab.open_html(whole_page(), "game=wordle-hard-mode")
    assert_as_by_lookup(tab, rules)
    for guesses in ([tab.guess], ["crane", "later"]):
        history = [(guess, rules.scorer.score(guess, "water")) for guess in guesses]
        tab.go_to(f"{address(history)}&game=wordle-hard-mode")
        assert_as_by_lookup(tab, rules, history)


def test_a_dropped_word_is_not_advised_until_undo(tab):
    rules = Rules.of_words(WORDS, feedback="marks")
    tab.open_html(whole_page(), f"words={','.join(WORDS)}&feedback=marks")
    first = tab.advice["guess"]
    tab.tap("#extras summary")
    with tab.loading():
        tab.tap("#drop-guess")
    assert_as_by_lookup(tab, rules.without([first]))
    with tab.loading():
        tab.tap("#undo")
    assert tab.advice["guess"] == first


def test_a_hosted_game_keeps_to_the_words_that_were_left_when_it_began(tab):
    rules = "words=abide,crepe,erase,speed&feedback=marks"
    tab.open_html(whole_page(), f"play=yes&{rules}")
    dropped = tab.secret
    tab.reopen(f"without={dropped}&{rules}")
    tab.tap("#to-play")
    left, secret = tab.texts("#host-words .code"), tab.secret
    assert len(left) == 3 and dropped not in left and secret in left
    tab.type(next(word for word in left if word != secret), Keys.ENTER)
    tab.reopen(f"without={secret}&{rules}")
    with tab.loading():
        tab.tap("#to-play")
    assert (tab.texts("#host-words .code"), tab.secret) == (left, secret)
    with tab.loading():
        tab.tap("#to-advise")
    assert tab.fragment == f"without={secret}&{rules}"


def test_the_footer_gives_the_lower_bound_of_an_unproven_table(tab):
    rules = GAMES["wordle"]
    bound = strategy.load("wordle").claims.lower_bound / rules.total_weight
    tab.open_html(whole_page(), "game=wordle")
    assert 0 <= bound - float(re.search(r"fewer than (\S+) rounds", tab.text("#about"))[1]) < 0.001
    tab.reopen("game=wordle&without=abbey")
    assert tab.text("#about").endswith("not proven optimal.")


def test_shuffled_play_and_a_secret_to_set(tab):
    tab.open_html(whole_page(), "game=mastermind")
    tab.tap("#extras summary")
    with tab.loading():
        tab.tap("#shuffle")
    seed = tab.run("return history.state.game.shuffle")
    assert tab.fragment == f"shuffle={seed}&game=mastermind"
    assert_as_by_lookup(tab, GAMES["mastermind"], shuffle=int(seed))
    tab.tap("#draw-secret")
    secret = tab.run("return history.state.game.secretToSet")
    assert (
        not GAMES["mastermind"].fault(secret)
        and "".join(tab.texts("#secret-to-set .peg")) == secret
    )
    tab.score("1A1B")
    with tab.loading():
        tab.tap("#restart")
    assert seed not in tab.fragment and "shuffle=" in tab.fragment


def test_a_game_played_elsewhere_is_reviewed(tab):
    tab.open_html(whole_page(), "game=baseball")
    tab.tap("#extras summary")
    tab.tap("#review-secret")
    tab.type("765", Keys.TAB, "123 124, 765", Keys.ENTER)
    assert tab.fragment == "123:0A0B-124:0A0B-765:3A0B&review=yes&game=baseball"
    assert "gave away" in tab.wait_for("document.getElementById('review-verdict').textContent")
    assert ["Gave away" in text for text in tab.texts("#graded .grade")] == [False, True, False]


def test_the_adversary_leaves_no_luck(tab):
    tab.open_html(whole_page(), "play=yes&game=baseball")
    tab.tap("#adversary")
    tab.type(tab.secret, Keys.ENTER)
    tab.wait_for("document.querySelector('#board .given') !== null")
    assert tab.texts("#board .given") == ["0S1B"]
