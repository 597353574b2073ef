"""The browser is Chromium, unless BROWSER_UNDER_TEST names another of `benchmarks.browsers`."""

import os
from contextlib import ExitStack

import pytest
from tabs import Tab

from benchmarks.browsers import BROWSERS, Missing

NAME = os.environ.get("BROWSER_UNDER_TEST", "chromium")


@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        try:
            driver = stack.enter_context(BROWSERS[NAME]())
        except Missing as error:
            is_needed = os.environ.get("CI") or os.environ.get("BROWSER_UNDER_TEST")
            (pytest.fail if is_needed else pytest.skip)(str(error))
        yield driver


@pytest.fixture
def tab(browser, tmp_path):
    tab = Tab(browser, tmp_path / "page.html")
    if NAME == "chromium":
        tab.resize(390, 760)
    yield tab
    tab.forget()
    assert NAME != "chromium" or browser.get_log("browser") == []  # No error, and nothing refused.
