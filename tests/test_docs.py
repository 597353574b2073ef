"""The examples, figures, links and file names in the README and the docs are true."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
from trees import ROOT

from build_tables import cli as build_cli
from strategy.tables import catalog, storage

PAGES = ["README.md", "CHANGELOG.md", *sorted(f"docs/{p.name}" for p in ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


EXAMPLES = re.findall(r"\$ strategy (.*)\n([^`$]*)", page("README.md") + page("docs/playing.md"))
STARTS = dict(re.findall(r"## (.*)\n[^#]*?```sh\n([^`]*)", page("docs/start.md")))


@pytest.mark.parametrize(("line", "shown"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_commands(cli, line, shown):
    patient = not line.startswith("score")
    assert cli(line + " --time-limit 600" * patient).out == shown


@pytest.mark.parametrize("player", STARTS)
def test_the_quick_start_has_three_commands_that_work(cli, player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STRATEGY_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("STRATEGY_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    codes = []
    for line in STARTS[player].splitlines():
        program, *words = shlex.split(line, comments=True)
        hurry = ["--time-limit", "0.1"] * (words[0] in ("lookup", "review"))
        codes.append(
            cli("", *words, *hurry).code if program == "strategy" else build_cli.main(words)
        )
    assert codes == [0, 0, 0]


def test_library():
    path = str(ROOT / "docs/library.md")
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_building_from_python(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(
        re.search(r"```python\n(.*?)```", page("docs/library.md"), re.S)[1]
    )
    runpy.run_path("example.py", run_name="__main__")
    assert storage.read("three.msgpack").claims.figures.total == 451


@pytest.mark.parametrize(
    "line",
    [
        "lookup 1234 1A2B",
        "lookup 1234 1A2B 5678 0A2B 1356 2A1B",
        "review 1234 4A0B",
        "solve 5931",
        "secret",
        "games",
        "verify --game baseball",
        "tables --game baseball",
        "check --game mastermind",
    ],
)
def test_every_json_key_is_named(cli, line):
    def keys(value):
        if isinstance(value, dict):
            return set(value).union(*map(keys, value.values()))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    named = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", page("docs/scripting.md")))))
    printed = {key.removesuffix("_estimate") for key in keys(cli(line, "--json").json)}
    assert printed <= named


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(name)):
        target = (ROOT / name).parent / file if file else ROOT / name
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_map_names_files_that_exist():
    folders = ("strategy", "build_tables", "tests", "benchmarks")
    paths = [*ROOT.iterdir(), *(path for each in folders for path in (ROOT / each).rglob("*"))]
    known = [path.as_posix() + "/" * path.is_dir() for path in paths]
    named = re.findall(r"`([\w./-]+(?:/|\.(?:py|js|ts|html)))`", page("docs/architecture.md"))
    assert named
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in known)] == []


def test_the_results_page_has_every_shipped_table():
    rows = re.findall(r"\| ([\d,]+) \| (\d\.\d{4}) \| (\d) \| (yes|no)", page("docs/results.md"))
    tables = [storage.read(path) for path in catalog.paths()]
    values = re.findall(r"\| (\d+/\d+) = \d\.\d{5} \|", page("docs/results.md"))
    assert sorted(values) == sorted(table.results["value"] for table in tables if table.mix)
    shipped = [table.claims for table in tables if not table.mix]
    assert sorted(rows) == sorted(
        (f"{f.total:,}", f"{f.average:.4f}", str(f.worst_case), "yes" if optimal else "no")
        for f, optimal, *_ in shipped
    )
