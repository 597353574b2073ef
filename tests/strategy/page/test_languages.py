"""Every language has every text, and the page speaks the player's."""

import re
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from trees import plain_table

from strategy import GAMES, Rules, page
from strategy.game.symbols import USUAL_COLOURS

TEXTS = page.texts()
FOLDER = Path(page.__file__).parent
DIGITS = plain_table(Rules.of(3, "1234567"))


def strings(text):
    """Return every string that a text may come to. A choice always has an "other"."""
    if isinstance(text, str):
        return [text]
    assert "other" in text
    return [each for choice in text.values() for each in strings(choice)]


def blanks(texts):
    return {key: set(re.findall(r"{(\w+)}", "".join(strings(text)))) for key, text in texts.items()}


def test_every_language_has_the_keys_and_blanks_of_english():
    assert set(TEXTS) == {path.stem for path in FOLDER.glob("texts/*.json")}
    for tag, texts in TEXTS.items():
        assert blanks(texts) == blanks(TEXTS["en"]), tag


def test_every_usual_colour_has_a_name_of_its_own():
    for tag, texts in TEXTS.items():
        assert len({texts[f"colour.{name}"] for name in USUAL_COLOURS}) == len(USUAL_COLOURS), tag


def test_the_page_asks_for_the_texts_that_there_are():
    paths = [FOLDER / "page.html", *FOLDER.glob("scripts/**/*.js")]
    source = "".join(path.read_text("utf-8") for path in paths)
    asked = re.findall(r'(?:\bsay\(|data-(?:text|label|placeholder)=)"([\w.]+)"', source)
    assert len(asked) > 100 and set(asked) - set(TEXTS["en"]) == set()
    families = tuple(re.findall(r"`([\w.]+\.)\$\{", source))  # such as `mark.${name}`
    unused = [key for key in TEXTS["en"] if f'"{key}"' not in source]
    assert [key for key in unused if not key.startswith(families)] == ["noscript"]


def shown_language(tab):
    return tab.run("return document.documentElement.lang")


@pytest.mark.parametrize(
    ("asked", "tag", "score", "outlook"),
    [
        ("zh-TW", "zh-Hant", "0A1B", "還剩 72 個答案"),
        ("zh_cn", "zh-Hans", "0A1B", "还剩 72 个答案"),
        ("ja", "ja", "0H1B", "候補は残り72通り"),
        ("ko", "ko", "0S1B", "남은 후보 72개"),
        ("ru", "ru", "0Б1К", "Осталось 72 варианта"),
        ("es-MX", "es", "0F1P", "Quedan 72 secretos"),
        ("<b>", "en", "0A1B", "72 secrets left"),
    ],
)
def test_the_address_picks_a_language_with_its_terms_and_plurals(tab, asked, tag, score, outlook):
    tab.open(DIGITS, "123:0A1B", language=asked)
    assert (shown_language(tab), tab.text("#history .given")) == (tag, score)
    assert tab.text("#outlook").startswith(outlook) and tab.fragment == "123:0A1B"
    assert not re.search("undefined|[{}]", tab.find("body").text)


def test_the_browser_picks_until_the_player_does_and_the_game_stays(tab):
    speak = "Object.defineProperty(navigator, 'languages', { value: ['fr', 'ko-KR', 'en'] })"
    added = tab.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": speak})
    tab.open(DIGITS, "123:0A1B")
    tab.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)
    assert shown_language(tab) == "ko"
    tab.type("o", "45")
    with tab.loading():
        tab.choose("#language", "ru")
    assert (shown_language(tab), tab.find("#own-form input").get_attribute("value")) == ("ru", "45")
    tab.reopen("123:0A1B")
    assert shown_language(tab) == "ru" and re.search(r"\d,\d{3}$", tab.text("#chart-scope"))


def test_colours_are_typed_in_the_language_or_in_english_and_own_names_stay(tab):
    tab.open(plain_table(GAMES["mastermind-mini"]), language="zh-Hant")
    length = GAMES["mastermind-mini"].length
    tab.type("o", "、".join(["紅綠", "blue", "黃"][: length - 1]), Keys.ENTER)
    assert tab.texts("#guess small") == list("紅綠藍黃"[:length])
    tab.open(plain_table(Rules.of_colours("red,mint,black", length=2)), language="ja")
    assert set(tab.texts("#guess small")) <= {"red", "mint", "black"}


def test_an_input_method_another_alphabet_and_wide_digits_all_type(tab):
    def send(command, **given):
        tab.driver.execute_cdp_cmd(f"Input.{command}", given)

    tab.open(DIGITS, "１２３:０Ｓ１Ｂ", language="ja")
    send("dispatchKeyEvent", type="keyDown", key="щ", code="KeyO")
    for text in ("４", "４５", "４５６"):
        send("imeSetComposition", text=text, selectionStart=len(text), selectionEnd=len(text))
    send("dispatchKeyEvent", type="keyDown", key="Escape", code="Escape")  # It is the method's.
    send("insertText", text="４５６")
    tab.type(Keys.ENTER, "０")
    send("dispatchKeyEvent", type="keyDown", key="Process", code="Digit2")
    assert tab.fragment == "123:0A1B-456:0A2B"


def test_own_rules_are_read_in_full_width_and_in_the_language(tab):
    tab.open(DIGITS, "length=３&symbols=１〜５", language="ja")
    assert tab.advice["candidates"] == 5 * 4 * 3
    tab.reopen("length=２&colours=赤、黒、水色", "ja")
    tab.type("o", "cyan 黒", Keys.ENTER)
    assert (tab.texts("#guess small"), tab.texts("#guess .peg")) == (["水色", "黒"], ["水", "黒"])
