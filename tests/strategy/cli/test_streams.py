"""Both commands as processes, with streams that are closed, full or in another encoding."""

import io
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from build_tables import Recipe, build
from strategy import GAMES

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TWO_TABLES = (
    "import sys; from build_tables import cli, recipes; "
    "recipes.STANDARD = recipes.STANDARD[-2:]; sys.exit(cli.main())"
)


def run(line, *words, env=None, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [sys.executable, *line.split(), *words]
    if "input" not in streams:
        streams.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(command, env=os.environ | (env or {}), timeout=120, **streams)


@contextmanager
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        yield pipe


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("strategy verify --game mastermind --max-rounds 4", 1),
        ("strategy lookup 1234 0A0B 1234 4A0B --json", 1),
        ("strategy lookup 12", 2),
        ("strategy export --format paths --game mastermind", 0),
        ("strategy export --format paths --game baseball -o /dev/stdout", 0),
        ("build_tables --game mastermind-mini --max-rounds 2 --json", 1),
        ("build_tables --help", 0),
    ],
)
def test_a_closed_pipe_does_not_change_the_exit_code(line, code, unbuffered):
    with closed_pipe() as pipe:
        done = run(f"-m {line}", stdout=pipe, stderr=pipe, env={"PYTHONUNBUFFERED": unbuffered})
    assert done.returncode == code


def test_a_closed_pipe_does_not_cut_a_set_of_tables_short(tmp_path):
    with closed_pipe() as pipe:
        done = run("-c", TWO_TABLES, "--out", tmp_path / "set", stdout=pipe)
    assert (done.returncode, done.stderr, len(os.listdir(tmp_path / "set"))) == (0, b"", 2)


def test_a_build_needs_no_streams_at_all(tmp_path):
    line = "-m build_tables --game mastermind-mini -o"
    done = run(line, tmp_path / "table", preexec_fn=lambda: os.closerange(0, 3))
    assert (done.returncode, (tmp_path / "table").exists()) == (0, True)


def test_a_dialogue_that_nobody_reads_ends_though_its_input_does_not():
    reading, writing = os.pipe()
    with closed_pipe() as pipe, open(reading) as silent, open(writing, "w"):
        assert run("-m strategy assist", stdin=silent, stdout=pipe).returncode == 0


def test_a_full_disk_is_an_error_for_a_result_and_not_for_a_note():
    with open("/dev/full", "wb") as full:
        lost = run("-m strategy lookup", stdout=full)
        noted = run("-m strategy export --format paths --game baseball -o /dev/null", stderr=full)
    assert (lost.returncode, noted.returncode) == (2, 0)
    assert lost.stderr == b"strategy: cannot write standard output: No space left on device\n"


def test_redirected_output_is_utf8_unless_python_is_told_otherwise():
    line = "-m strategy lookup -q --symbols абвг --length 3 абв 3A0B --json"
    assert (
        "абв" in run("-m strategy solve --symbols абвг --length 3 абв", env=ASCII).stdout.decode()
    )
    assert "я" in run(line, "я", "1A0B", env=ASCII).stderr.decode()
    told = run(
        "-m strategy solve --symbols абвг --length 3 абв", env={"PYTHONIOENCODING": "cp1251"}
    )
    assert "абв" in told.stdout.decode("cp1251")


def test_a_build_survives_a_name_that_its_output_cannot_spell(tmp_path):
    line = "-m build_tables --game mastermind-mini --out"
    done = run(line, tmp_path / "王", env={"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, len(os.listdir(tmp_path / "王"))) == (0, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dialogue_reads_a_file_as_any_editor_saves_it(encoding):
    typed = "абв 1A1B\r\nhelp\r\n".encode(encoding)
    done = run("-m strategy assist --symbols абвг --length 3", input=typed, env=ASCII)
    assert "> абв 1A1B\n" in done.stdout.decode()
    assert b"show this list" in done.stdout
    assert b"for help" not in done.stderr


def test_a_dialogue_answers_each_line_of_a_pipe_before_the_next_comes():
    command = [sys.executable, "-m", "strategy", "assist"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"0\n")
        process.stdin.flush()
        assert any(line.startswith(b"Round 2") for line in process.stdout)
        assert b"Solved in 2 rounds" in process.communicate(b"win")[0]


def test_a_history_too_long_to_read_whole_is_refused(cli):
    outcome = cli("lookup -", stdin="1234 1A2B" + " " * 2**20 + "5678 0A1B")
    assert (outcome.code, "past the limit" in outcome.err) == (2, True)


def test_a_device_that_claims_to_be_a_terminal_gets_no_bar(tmp_path, monkeypatch):
    class Nul(io.TextIOWrapper):
        def isatty(self):
            return True

    with Nul(open(tmp_path / "nul", "wb")) as nul:
        monkeypatch.setattr(sys, "stderr", nul)
        assert build(GAMES["mastermind-mini"], Recipe()).claims.optimal
    assert (tmp_path / "nul").read_bytes() == b""
