"""A page in a real browser, opened from a file, as its tests handle it."""

from contextlib import contextmanager
from functools import cache
from itertools import product
from time import time

from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from strategy import page
from strategy.advice.adviser import Adviser
from strategy.tables.catalog import Sources

PATIENCE = 120  # seconds, for a machine that is busy; no test waits that long when it passes
_WAIT = """
const [condition, done] = [() => %s, arguments[0]];
(function check() { condition() ? done(condition()) : setTimeout(check, 5); })();"""

_STARTED = "document.querySelector('footer:not([hidden])') !== null"
_SPOT = """
const target = document.querySelector(arguments[0]);
target.scrollIntoViewIfNeeded();
const { left, top, width, height } = target.getBoundingClientRect();
const [x, y] = [left + width / 2, top + height / 2];
if (!target.contains(document.elementFromPoint(x, y))) throw new Error("It is hidden or covered.");
return { x, y };"""
_PAUSE = """
if (!window.paused) addEventListener("click", (event) =>
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + window.paused }), true);
window.paused = (window.paused ?? 0) + 1000;"""


@cache
def html(table, seconds=PATIENCE):
    return page.write_for(Adviser(table.rules, Sources.of(table), seconds))


def address(history):
    return "-".join(f"{guess}:{score}" for guess, score, *_ in history)


class Tab:
    def __init__(self, driver, path):
        self.driver, self.path = driver, path

    def open(self, table, fragment="", seconds=PATIENCE, language=""):
        self.open_html(html(table, seconds), fragment, language)

    def open_html(self, text, fragment="", language=""):
        self.path.write_text(text, encoding="utf-8")
        self.reopen(fragment, language)

    def resize(self, width, height):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait_for(self, condition):
        return self.driver.execute_async_script(_WAIT % condition)

    def go_to(self, fragment):
        """Change the address, as by editing it, and return the final advice."""
        script = """addEventListener("hashchange", () => arguments[1](), { once: true });
            location.hash = arguments[0];"""
        if fragment != self.fragment:
            self.driver.execute_async_script(script, fragment)
        return self.advice

    def back(self, steps=1):
        script = """addEventListener("popstate", () => arguments[1](), { once: true });
            history.go(arguments[0]);"""
        self.driver.execute_async_script(script, -steps)

    def forward(self):
        self.back(-1)

    def reload(self):
        self.driver.refresh()
        self.wait_for(_STARTED)

    @contextmanager
    def loading(self):
        """Wait, after the block, until the page has loaded itself anew."""
        self.run("window.isOld = true")
        yield
        wait = WebDriverWait(self.driver, PATIENCE, 0.02, [WebDriverException, RuntimeError])
        wait.until(lambda _: self.run(f"return !window.isOld && {_STARTED}"))

    def reopen(self, fragment="", language=""):
        """Come to the page anew, as after closing its tab: with no entry of its history."""
        self.driver.get("about:blank")
        query = f"?lang={language}" if language else ""
        self.driver.get(f"{self.path.as_uri()}{query}#{fragment}")
        self.wait_for(_STARTED)

    def forget(self):
        """Delete the saved games, and let the open page save no more."""
        self.run("try { localStorage.clear(); Storage.prototype.setItem = () => {}; } catch {}")

    def forget_failed_requests(self):
        """Take them out of Chromium's log, which must hold nothing else."""
        if hasattr(self.driver, "get_log"):
            assert {entry["source"] for entry in self.driver.get_log("browser")} <= {"network"}

    def host(self, secret, guesses=()):
        """Put a secret and some guesses into the hosted game."""
        script = """Object.assign(history.state.game.hosted, arguments[0]);
            history.replaceState(history.state, "");"""
        self.run(script, {"secret": secret, "guesses": list(guesses)})
        self.reload()

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        """Return the text of each match that is shown."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((each) => each.getClientRects().length).map((each) => each.textContent)"""
        return self.run(script, selector)

    def text(self, selector):
        return " ".join(self.texts(selector))

    def labels(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .map((each) => each.ariaLabel ?? each.title)"""
        return self.run(script, selector)

    def out_of_view(self, selector):
        """Return the matches that cannot be tapped whole without scrolling."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((each) => {
            const { left, top, right, bottom, width } = each.getBoundingClientRect();
            const { clientWidth, clientHeight } = document.documentElement;
            return left < 0 || top < 0 || right > clientWidth || bottom > clientHeight || width < 24
                || each.scrollWidth > each.clientWidth + 1;
        }).map((each) => each.textContent)"""
        assert self.texts(selector)
        return self.run(script, selector)

    def tap(self, selector, times=1):
        """Tap a second after the last tap, by the events' clock, and again each tenth of one."""
        self.run(_PAUSE)
        if self.driver.name != "chrome":
            self.find(selector).click()
            return
        # This is several times as quick as the driver's own click, and sets the clock.
        spot, now = self.run(_SPOT, selector), time()
        for count, kind in product(range(1, times + 1), ("mousePressed", "mouseReleased")):
            event = {"type": kind, "clickCount": count, "timestamp": now + count / 10, **spot}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event | {"button": "left"})

    def score(self, score):
        self.tap(f'[data-score="{score}"]')

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def choose(self, selector, value):
        script = (
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change'))"
        )
        self.run(script, self.find(selector), str(value))

    @property
    def advice(self):
        found = self.wait_for(
            "(({ dataset }) => dataset.total && { ...dataset })(document.getElementById('advice'))"
        )
        return found | {name: int(found[name]) for name in ("candidates", "total")}

    @property
    def fragment(self):
        return self.run("return location.hash.slice(1)")

    @property
    def secret(self):
        return self.run("return history.state.game.hosted.secret")

    @property
    def guess(self):
        return self.text("#guess .code")
