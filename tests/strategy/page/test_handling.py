"""What taps, keys and addresses do, and what is in view."""

import re
from itertools import product
from unicodedata import normalize

import pytest
from selenium.webdriver import Keys
from tabs import address
from trees import plain_table

import strategy
from strategy import GAMES, Rules

TABLE = strategy.load()
SMALL = plain_table(GAMES["baseball"])  # It finds 456 by 123 0A0B, 456.
GAME = "123:0A1B-245:0A1B"
MARKS = plain_table(Rules.of(3, "abcd", repeats=True, feedback="marks"))
COLOURS = plain_table(Rules.of_colours("red,light blue,black,brown", length=3))
WORDS = ["round", "gypsy", "worry", "crane", "yours", "grown"]
WORD_GAME = plain_table(Rules.of_words(WORDS, feedback="marks"))


def test_a_damaged_address_stops_at_the_damage_with_a_note(tab):
    tab.open(TABLE)
    for damage, reason in {
        "1456:0A2-1457:3A0B": "no score of this game",
        "1456:3A1B": "no score of this game",
        "145:0A1B-1456:0A1B": "4 digits, not 3",
        "14x5:0A1B": "“x” is not one of the digits",
        "%E0%:0A1B": "“%” is not one",
        "1456:": "no score",
        "0A1B": "a guess, a colon and a score",
    }.items():
        assert tab.go_to(f"0123:0A2B-{damage}")["candidates"] == 1260
        assert "damaged at round 2" in tab.text("#note") and reason in tab.text("#note")
        assert tab.fragment == f"0123:0A2B-{damage}"
    for damage in ("rounds=0", "rounds=two", "seconds=", "guess=12", "id=7"):
        assert tab.go_to(f"0123:0A2B&{damage}&search=yes")["candidates"] == 1260
        assert tab.text("#note") == f"The address is damaged at “{damage}”. That is left out."
    tab.score("0A1B")
    assert tab.fragment.endswith(":0A1B&search=yes") and not tab.texts("#note")


@pytest.mark.parametrize(
    ("table", "fragments"),
    [(SMALL, [GAME, f"{GAME}&rounds=9", f"{GAME}&guess=98_"]), (MARKS, ["abc:y..", "abc:..g"])],
    ids=["pairs", "marks"],
)
def test_punctuation_after_an_address_is_no_part_of_it(tab, table, fragments):
    tab.open(table)
    for fragment, after in product(fragments, (" ", ".", ").", '">', "。")):
        tab.go_to(fragment + after)
        assert (tab.fragment, tab.texts("#note")) == (fragment, [])


def test_a_correction_keeps_the_later_rounds(tab):
    tab.open(SMALL, GAME)
    tab.tap("#history button")
    assert (tab.text("#round"), tab.text('#pad [aria-current="true"] b')) == (
        "Change round 1",
        "0S1B",
    )
    tab.score("1A0B")
    assert tab.fragment == "123:1A0B-245:0A1B"
    tab.tap("#history button")
    tab.type("o", "189", Keys.ENTER)
    assert tab.fragment == "189:1A0B-245:0A1B"
    tab.tap("#history button")
    tab.tap("#remove")
    assert tab.fragment == "245:0A1B"
    tab.type("uuu")
    assert tab.fragment == GAME


def test_a_greyed_score_leads_to_the_rounds_that_could_be_wrong(tab):
    history = [("123", "0A1B"), ("456", "0A1B"), ("789", "0A2B")]
    with pytest.raises(strategy.NoSecretFits) as raised:
        SMALL.lookup(history)
    suspects = raised.value.diagnosis.suspects
    tab.open(SMALL, address(history[:2]))
    tab.type("o", "789", Keys.ENTER)
    tab.tap('.impossible[data-score="0A2B"]')
    assert tab.text("#round") == "No secret fits" and "round 1, 2, or 3" in tab.text("#suspects h3")
    for at, (_, corrections) in enumerate(suspects, 1):
        offered = tab.texts(f"#suspects li:nth-child({at}) .score")
        assert set(offered) == {f"{b}S{c}B{left} left" for (b, c), left in corrections.items()}
    tab.tap("#suspects .score")
    assert tab.fragment == address([("123", "0A0B"), *history[1:]])
    assert tab.advice["candidates"] == suspects[0].corrections[strategy.score("123", "456")]


def test_playing_on_doubts_the_rounds_so_far_and_no_later_one(tab):
    history = [("123", "0A1B"), ("456", "0A1B"), ("789", "0A2B")]
    expected = SMALL.lookup(history, wrong_scores=1, time_limit=600)
    tab.open(SMALL, address(history))
    tab.tap("#suspects .play-on")
    assert (tab.advice["guess"], tab.advice["total"]) == (expected.guess, expected.total)
    assert tab.fragment == f"{address(history)}&wrong-scores=1" and "1 to 3" in tab.text("#note")
    score, part = next(iter(strategy.split(expected.guess, history, SMALL, wrong_scores=1).items()))
    tab.score(score)
    fragment = f"{address([*history, (expected.guess, score)])}&wrong-scores=1&wrong-among=3"
    assert tab.fragment == fragment and tab.advice["candidates"] == len(part)
    tab.reopen(fragment)
    assert tab.advice["candidates"] == len(part)
    tab.reopen()
    tab.tap("#resume")
    assert tab.fragment == fragment
    tab.tap("#restart")
    assert tab.fragment == ""


def test_a_double_tap_is_one_round(tab):
    tab.open(TABLE)
    tab.tap('[data-score="0A1B"]', times=2)
    assert tab.fragment == "0123:0A1B"
    tab.score("0A1B")
    assert len(tab.texts("#history li")) == 2


def test_a_double_tap_on_undo_never_lands_on_restart(tab):
    tab.open(SMALL, GAME)
    tab.tap("#restart")
    tab.tap("#undo", times=2)
    assert tab.fragment == "123:0A1B"


def test_a_score_that_is_typed_after_the_rounds_left_is_a_score(tab):
    tab.open(SMALL)
    tab.find("#seconds").send_keys("300")
    tab.find("#rounds-left").send_keys("8")
    tab.type(Keys.DOWN)
    guess = tab.advice["guess"]
    tab.type("10")
    assert tab.fragment == f"{guess}:1A0B&rounds=9&seconds=300"


def test_a_blank_matches_nothing(tab):
    tab.open(SMALL)
    tab.type("o", "12_", Keys.ENTER)
    assert tab.guess == "12_" and "has a blank" in tab.text("#remark")
    tab.score("0A0B")
    tab.reload()
    assert (tab.fragment, tab.advice["candidates"]) == ("12_:0A0B", 7 * 6 * 5)
    assert tab.text("#outlook").startswith("210 secrets") and tab.text("#proof") == "proven best"
    assert tab.go_to("1_2_3:0A0B")["candidates"] == 6 * 5 * 4
    tab.open(COLOURS)
    tab.type("o", "light blue blank ")
    tab.tap('#own-form [aria-label="A blank"]')
    tab.type(Keys.ENTER)
    assert tab.labels("#guess .code") == ["light blue blank blank"]
    tab.score("1A0B")
    assert (tab.fragment, tab.advice["candidates"]) == ("2__:1A0B", 4 * 4)


def test_exploring_leaves_the_game_alone_and_undo_or_back_restores_it(tab):
    tab.open(SMALL, GAME)
    tab.find("#secret").send_keys("456", Keys.ENTER)
    assert (tab.texts("#played-out .code"), tab.fragment) == (["123", "456"], GAME)
    tab.type("12ur", Keys.BACKSPACE)
    assert (tab.find("#secret").get_attribute("value"), tab.fragment) == ("12u", GAME)
    for control, reached in {"#tree ul .jump": "123:0A0B", "#restart": ""}.items():
        for restore in (lambda: tab.tap("#undo"), tab.back):
            tab.tap(control)
            assert tab.fragment == reached
            restore()
            assert (tab.fragment, tab.texts("#history .code")) == (GAME, ["123", "245"])
    tab.tap("#restart")
    tab.reload()
    tab.type("u")
    assert tab.fragment == GAME
    tab.type("u")
    assert tab.fragment == "123:0A1B"


def test_a_secret_that_is_refused_gets_its_reason(tab):
    tab.open(TABLE)
    for typed, reason in {
        "1123": "1123 repeats 1, and a secret has no digit twice.",
        "12": "A code has 4 digits, not 2.",
        "abcd": "“a” is not one of the digits 0123456789.",
        Keys.BACKSPACE: "Enter 4 digits first.",
        "５９ 31": "",
    }.items():
        tab.find("#secret").send_keys(typed, Keys.ENTER)
        assert tab.text("#find-error") == reason


def test_keys(tab):
    tab.open(SMALL)
    tab.type("21")
    assert tab.fragment == "" and "2A1B is no score" in tab.text("#keys")
    tab.type("1", Keys.ESCAPE, "00")
    assert tab.guess == "456"
    tab.type("o", "11", Keys.ENTER)
    assert tab.text("#own-form .fault") == "A code has 3 digits, not 2."
    tab.type("4", Keys.ENTER)
    assert tab.guess == "114" and "repeats 1" in tab.text("#remark")
    tab.type(Keys.ESCAPE, "w")
    assert tab.text("#round") == "Solved in 2 rounds"


def test_the_tree_the_chart_and_the_candidates(tab):
    tab.open(SMALL)
    children = list(SMALL.tree.root.children().values())
    assert tab.texts("#chart .value") == list(map(str, SMALL.claims.figures.by_round))
    assert tab.texts("#tree .code") == ["123", *(child.guess for child in children)]
    tab.find("#tree .toggle").send_keys(Keys.DOWN, Keys.RIGHT)
    below = list(children[0].children().values())
    assert tab.texts("#tree ul ul .count") == [str(child.figures().secrets) for child in below]
    tab.tap("#tree ul ul .jump")
    assert (tab.guess, tab.texts("#history .code")) == (below[0].guess, ["123", "456"])
    tab.go_to("123:0A3B")
    tab.tap("#left summary")
    tab.wait_for("document.querySelector('#candidates button')")
    assert tab.texts("#candidates .code") == ["231", "312"]


@pytest.mark.parametrize(
    ("game", "width", "height", "text"),
    [
        ("bulls-and-cows", 195, 422, "100%"),
        ("bulls-and-cows", 390, 700, "150%"),
        ("mastermind", 195, 422, "100%"),
        ("super-mastermind", 320, 568, "100%"),
    ],
)
def test_the_guess_and_every_score_are_in_view(tab, game, width, height, text):
    tab.resize(width, height)
    tab.open(strategy.load(game))
    tab.run("document.documentElement.style.fontSize = arguments[0]", text)
    assert tab.out_of_view("#welcome, #guess, #pad .score, #ask .legend") == []
    for control in ('[data-score="0A1B"]', '[data-score="1A1B"]', "#history button", "#keep"):
        tab.run("scrollTo(0, 9999)")
        tab.tap(control)
        assert tab.out_of_view("#guess, #pad .score") == []
    assert tab.run("return document.documentElement.scrollWidth") <= width


def test_colours_have_names_to_read_and_to_type(tab):
    tab.open(strategy.load("mastermind"))
    assert tab.texts("#guess small") == ["red", "red", "green", "blue"]
    assert tab.labels("#guess .code") == ["red red green blue"]
    assert "1 black, 2 white: 84 left" in tab.labels("#pad .score")
    assert "Black peg" in tab.text(".legend") and "bull" not in tab.find("body").text.lower()
    tab.open(COLOURS)
    tab.type("o", "red b", Keys.ENTER)
    assert tab.text("#own-form .fault") == "“b” could be black or brown."
    tab.type("r Light Blue", Keys.ENTER)
    assert tab.texts("#guess .peg") == ["R", "Br", "L"]
    tab.score("1A1B")
    assert tab.fragment == "142:1A1B" and "red brown light blue" in tab.labels("#history button")[0]


@pytest.mark.parametrize(
    "rules",
    [Rules.of_words(["</script>", "<!--<img>", "&amp;$a\"'", "<s:%2D#-1"]), Rules.of(3, '<&"-🐂')],
    ids=["words", "symbols"],
)
def test_symbols_stay_text(tab, rules):
    table = plain_table(rules)
    rounds = table.solve(list(rules.codes())[-1])
    tab.open(table)
    for played in rounds:
        tab.type(f"{played.score.bulls}{played.score.cows}")
    tab.reload()
    assert tab.texts("#history .code") == [played.guess for played in rounds]
    tab.find("#secret").send_keys("<img>", Keys.ENTER)
    assert tab.text("#find-error") and not tab.run("return document.images.length")
    assert rules.words or tab.text("#rules").startswith(f"3 symbols from {' '.join(rules.symbols)}")


@pytest.mark.parametrize(
    "rules",
    [
        Rules.of(10, "ab", repeats=True, feedback="bulls"),
        Rules.of(3, "abcd", feedback="matches"),
        Rules.of(6, "abc", repeats=True, feedback="marks"),
    ],
    ids=str,
)
def test_other_scores_are_tapped_and_typed(tab, rules):
    table = plain_table(rules, seed=1)
    rounds = next(game for game in map(table.solve, rules.codes()) if len(game) == 3)
    first, second = (played.score for played in rounds[:2])
    tab.open(table)
    if rules.feedback == "marks":
        for place, mark in enumerate(first, 1):
            for _ in range(".yg".index(mark)):
                tab.find(f".tiles > :nth-child({place})").click()
        tab.tap("#enter")
    else:
        tab.score(first)
    tab.type(str(second).zfill(len(str(rules.length))), "w")
    assert tab.fragment == address(rounds)
    assert tab.go_to(address(rounds[:2]))["guess"] == rounds[2].guess


def test_a_hosted_game_refuses_for_free_lasts_through_a_reload_and_ends_after_ten_rounds(tab):
    tab.open(SMALL, GAME)
    tab.tap("#to-play")
    secret = tab.secret
    wrong = [code for code in SMALL.rules.codes() if code != secret][:10]
    for guess, reason in [(wrong[0], ""), (wrong[0], "played already"), ("112", "costs no round")]:
        tab.type(*[Keys.BACKSPACE] * 3, guess, Keys.ENTER)
        assert (
            reason in tab.text("#host-form .fault") and tab.text("#host-title") == "Round 2 of 10"
        )
    tab.reload()
    tab.type(*[Keys.BACKSPACE] * 3, *(guess + Keys.ENTER for guess in wrong[1:]))
    assert (tab.texts("#board .row .code"), tab.text("#revealed")) == (wrong, secret)
    assert tab.text("#host-title").startswith("No rounds are left") and not tab.texts("#host-form")
    tab.tap("#to-advise")
    assert tab.texts("#history .code") == ["123", "245"]


def test_letters_spell_a_guess_and_run_no_command(tab):
    tab.open(WORD_GAME, "blimp:.....")
    for word in ("round", "gypsy", "Worry", "ｕｒｂａｎ"):
        tab.type(word, Keys.ENTER)
        assert tab.fragment == f"blimp:.....&guess={normalize('NFKC', word).lower()}"
        assert len(tab.texts(".tiles .absent")) == 5


def test_typed_marks_colour_the_tiles_and_enter_takes_them(tab):
    tab.open(WORD_GAME, "guess=crane")
    tab.type(Keys.ENTER, ".gg", Keys.BACKSPACE, "y")
    assert [tab.text(f".tiles .{mark} .tile") for mark in ("exact", "elsewhere")] == ["r", "a"]
    tab.find(".tiles > :last-child").click()
    tab.type(Keys.ENTER)
    assert (tab.fragment, tab.text("#round")) == ("crane:.gy.y", "No secret fits")
    assert tab.text("#suspects .score:first-child .code") == "crane"
    assert tab.labels("#history .code") == ["crane, grey, green, yellow, grey, yellow"]
    assert len(set(tab.labels("#suspects .score .code"))) == len(tab.texts("#suspects .score"))
    assert len(tab.texts("#suspects .score .exact")) == 5 + 1 + 1  # crane, round and grown


def test_a_word_that_the_list_lacks_can_win(tab):
    tab.open(WORD_GAME, "crane:.....-jiffy:ggggg")
    assert (tab.text("#round"), tab.guess) == ("Solved in 2 rounds", "jiffy")
    assert not tab.texts("#suspects *, #chances")


def test_a_hosted_game_shows_a_short_list_of_words(tab):
    tab.open(WORD_GAME, "play=yes")
    assert tab.texts("#host-words .code") == sorted(WORDS)
    tab.tap("#host-words button")
    tab.type(Keys.ENTER)
    assert tab.texts("#board .row .code") == ["crane"]


def test_the_review_minds_the_rounds_of_the_hosted_game(tab):
    table = strategy.load("baseball")
    idle = ["123", "132", "213", "231", "312", "321", "124", "142", "214"]
    tab.resize(320, 480)
    tab.open(table, "play=yes")
    tab.host("987", idle)
    tab.tap("#host-form .hint")
    assert tab.text("#host-title") == "Round 10 of 10" and not tab.out_of_view("#host-title")
    tab.wait_for("document.querySelector('#hint button') !== null")
    tab.tap("#hint button")
    tab.type(Keys.ENTER)
    tab.wait_for("document.getElementById('verdict').textContent")
    assert tab.text("#board li:last-child .grade b") == "Best."
    assert set(re.findall(r"past round (\d+)", tab.text("#board"))) <= {"10"}


def test_home_end_and_left_move_in_the_tree_and_a_secret_is_played_out_in_view(tab):
    tab.open(SMALL)
    rows = tab.labels("#tree .toggle")
    tab.find("#tree .toggle").send_keys(Keys.END)
    for keys, row in [("", -1), (Keys.LEFT, 0), (Keys.RIGHT, 1), (Keys.HOME, 0)]:
        tab.type(keys)
        assert tab.run("return document.activeElement.title") == rows[row]
    tab.run("document.getElementById('find').scrollIntoView(false)")
    tab.find("#secret").send_keys("987", Keys.ENTER)
    assert tab.out_of_view("#played-out li") == []


def test_a_guess_is_typed_whole_at_200_percent_on_a_small_phone(tab):
    tab.resize(160, 284)
    tab.open(TABLE)
    tab.type("o", "9876")
    assert tab.out_of_view("#own-form input") == []
    assert tab.run("return document.documentElement.scrollWidth") == 160
    lines = """const text = new Range(); text.selectNodeContents(arguments[0]);
        return text.getClientRects().length"""
    assert tab.run(lines, tab.find("#own-form .actions button")) == 1
