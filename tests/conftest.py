import io
import json
import os
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from build_tables import build
from strategy.cli.main import main
from strategy.game.rules import Rules
from strategy.solver.backend import loader
from strategy.tables import storage
from strategy.tables.stored import Recipe

os.environ["STRATEGY_DEBUG"] = "1"  # A bug must not pass for a refusal.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as a shell leaves it for a background job
    signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_sessionstart():
    loader.load()  # Stale kernels end the run here, with the command that compiles them.


@pytest.fixture(scope="session")
def undisturbed():
    """The table of `processes.SECONDS_OF_WORK`, from one worker that nothing happened to."""
    rules = Rules.of(4, "12345678", repeats=True)
    return storage.encode(build(rules, Recipe(objective="average")))


@pytest.fixture(autouse=True)
def user_data(tmp_path, monkeypatch):
    """Keep the user's own tables out of every test."""
    folder = tmp_path / "user-data"
    monkeypatch.setenv("STRATEGY_DATA_DIR", str(folder))
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `strategy` in this process. The first argument is split at spaces; the rest are not."""

    def run(line="", *words, stdin=b""):
        piped = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped), encoding="utf-8"))
        code = main([*line.split(), *map(str, words)])
        return Outcome(code, *capsys.readouterr())

    return run
