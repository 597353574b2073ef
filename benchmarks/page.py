"""The page with all games, opened from a file: its size, and how soon its advice shows.

`python -m benchmarks.page [chromium] [firefox] [webkit] [OTHER.html]`; without a name, Chromium.
Other pages of the game, such as an earlier release's, are timed in turns with this one.
"""

import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import strategy
from benchmarks.browsers import BROWSERS
from benchmarks.lookups import HISTORIES, off_tree_histories
from benchmarks.measure import heading, row
from strategy import page
from strategy.advice.adviser import Adviser
from strategy.tables.catalog import shelf

OPENINGS = 41  # times that the page is opened with no history
# It notes when the final advice has been drawn, counting from the start of the navigation.
_STOPWATCH = """<head><script>
window.advised = new Promise((done) => new MutationObserver(() => {
  const advice = document.getElementById("advice")?.dataset;
  const note = () => done({ ...advice, ms: performance.now() });
  if (advice?.total) requestAnimationFrame(() => setTimeout(note));
}).observe(document, { attributeFilter: ["data-total"], subtree: true }));
</script>"""


def advice_after(driver: Any, path: Path, words: list[str]) -> dict[str, Any]:
    rounds = map(":".join, zip(words[::2], words[1::2], strict=True))
    driver.get("about:blank")
    driver.get(f"{path.as_uri()}#{'-'.join(rounds)}")
    return dict(driver.execute_async_script("advised.then(arguments[0])"))


def main(names: list[str], others: list[Path]) -> None:
    table = strategy.load()
    adviser = Adviser(table.rules, shelf(table.rules, every=False).for_advice(False))
    histories = list(islice(off_tree_histories(seed=1), HISTORIES))
    totals = [table.lookup(" ".join(words), time_limit=600).total or 0 for words in histories]
    pages = {"this": page.write_with_all_games(adviser)}
    pages |= {path.name: path.read_text("utf-8") for path in others}
    heading("Browser", "Page", "Bytes", "Opening", "As by `lookup`", "Proven", "Median", "Slowest")
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{at}.html") for at in range(len(pages))]
        for path, text in zip(paths, pages.values(), strict=True):
            path.write_text(text.replace("<head>", _STOPWATCH, 1), encoding="utf-8")
        for name in names:
            with BROWSERS[name]() as driver:
                asked: list[list[str]] = [[]] * OPENINGS + histories
                turns = [[advice_after(driver, path, words) for path in paths] for words in asked]
            for (label, text), found in zip(pages.items(), zip(*turns, strict=True), strict=True):
                row(name, label, f"{len(text.encode()):,}", *_figures(found, totals))


def _figures(found: Sequence[dict[str, Any]], totals: list[int]) -> list[str]:
    openings, searched = found[:OPENINGS], found[OPENINGS:]
    same = sum(int(each["total"]) == total for each, total in zip(searched, totals, strict=True))
    proven = sum(each["optimal"] == "true" for each in searched)
    opening, later = ([each["ms"] for each in some] for some in (openings, searched))
    first, *times = (f"{ms / 1000:.3f} s" for ms in (median(opening), median(later), max(later)))
    return [first, str(same), str(proven), *times]


if __name__ == "__main__":
    files = [Path(word).absolute() for word in sys.argv[1:] if word not in BROWSERS]
    main([word for word in sys.argv[1:] if word in BROWSERS] or ["chromium"], files)
