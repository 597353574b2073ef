"""The page of Bulls and Cows, opened from a file: its size, its memory, and its searches' times.

`python -m benchmarks.page [chromium] [firefox] [webkit]`; without a name, Chromium.
"""

import sys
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

# The time runs from the start of the navigation: it includes loading the page and the kernels.
_FINAL_ADVICE = """
const [done, advice] = [arguments[0], document.getElementById("advice")];
const check = () => advice.dataset.total && done({ ...advice.dataset, ms: performance.now() });
new MutationObserver(check).observe(advice, { attributes: true });
check();"""


def advice_after(driver: Any, path: Path, words: list[str]) -> dict[str, Any]:
    rounds = map(":".join, zip(words[::2], words[1::2], strict=True))
    driver.get("about:blank")
    driver.get(f"{path.as_uri()}#{'-'.join(rounds)}")
    return dict(driver.execute_async_script(_FINAL_ADVICE))


def main(names: list[str]) -> None:
    table = strategy.load()
    histories = list(islice(off_tree_histories(seed=1), HISTORIES))
    totals = [table.lookup(" ".join(words), time_limit=600).total for words in histories]
    with TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        path.write_text(page.write(table), encoding="utf-8")
        print(f"{path.stat().st_size:,} bytes.")
        heading("Browser", "Histories", "Totals as by `lookup`", "Proven", "Median", "Slowest")
        for name in names:
            with BROWSERS[name]() as driver:
                found = [advice_after(driver, path, words) for words in histories]
            same = sum(
                int(each["total"]) == total for each, total in zip(found, totals, strict=True)
            )
            proven = sum(each["optimal"] == "true" for each in found)
            seconds = [each["ms"] / 1000 for each in found]
            times = [f"{value:.2f} s" for value in (median(seconds), max(seconds))]
            row(name, str(len(found)), str(same), str(proven), *times)


if __name__ == "__main__":
    main(sys.argv[1:] or ["chromium"])
