"""The examples and figures in the README and the docs are what the product does."""

import doctest
import re
import runpy
from pathlib import Path

import pytest
from trees import ROOT

from build_tables import cli as build_cli
from strategy.tables import catalog, storage


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


EXAMPLES = re.findall(r"\$ strategy (.*)\n([^`$]*)", page("README.md") + page("docs/playing.md"))


@pytest.mark.parametrize(("line", "shown"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_commands(cli, line, shown):
    patient = not line.startswith(("verify", "score"))
    assert cli(line + " --time-limit 600" * patient).out == shown


@pytest.mark.parametrize("line", re.findall(r"\| `([^`]+ [^`]+)` \|", page("README.md")))
def test_the_commands_that_the_readme_lists(cli, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setattr("strategy.cli.commands.page.pages_folder", lambda: tmp_path)
    program, *words = line.split()
    code = cli("", *words).code if program == "strategy" else build_cli.main(words)
    assert code == ("--max-rounds" in words)


@pytest.mark.parametrize("name", ["README.md", "docs/library.md"])
def test_library(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_building_from_python(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(
        re.search(r"```python\n(.*?)```", page("docs/library.md"), re.S)[1]
    )
    runpy.run_path("example.py", run_name="__main__")
    assert storage.read("three.msgpack").claims.figures.total == 451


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
