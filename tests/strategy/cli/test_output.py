"""Files on standard output, errors as JSON, and text that a terminal must not obey."""

import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from trees import plain_table

from build_tables import cli as build_cli
from strategy import GAMES, Rules
from strategy.cli import main as strategy_cli
from strategy.tables import storage
from strategy.tables.stored import Recipe

MINI = "--game mastermind-mini"
WRITERS = [
    f"build_tables {MINI} -o",
    f"build_tables {MINI} --json -o {os.devnull} --certificate",
    "strategy import table -o",
    f"strategy export {MINI} --format paths -o",
    f"strategy page {MINI} -o",
]
HOSTILE = "\x1b]0;title\x07\x1b[31m\x9b2J\r\x08\u202e\nOK: forged"
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    storage.write(plain_table(GAMES["mastermind-mini"]), "table")


def in_process(line):
    program, *words = line.split()
    return (build_cli if program == "build_tables" else strategy_cli).main(words)


def on_a_terminal(line):
    """Return the exit code, and all that a terminal is sent."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", *line.format(terminal=os.ttyname(theirs)).split()]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    colour = {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(command, env=os.environ | colour, **streams) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                shown += chunk
    return process.returncode, shown.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
@pytest.mark.parametrize("line", WRITERS)
def test_a_file_is_alone_on_standard_output(line, name, capfdbinary):
    assert in_process(f"{line} file") == 0
    capfdbinary.readouterr()
    assert in_process(f"{line} {name}") == 0
    assert capfdbinary.readouterr().out == Path("file").read_bytes()
    assert not Path("-").exists()


def test_a_table_goes_through_a_pipe_and_its_report_to_standard_error():
    command = [sys.executable, "-m", *f"{WRITERS[0]} /dev/stdout --json".split()]
    done = subprocess.run(command, capture_output=True, check=True)
    total = storage.decode(done.stdout, "it").claims.figures.total
    assert total == json.loads(done.stderr)["total"] == 72


def test_an_input_is_not_changed_through_standard_output():
    command = [sys.executable, "-m", "strategy", "export", "--table", "table", "--format", "json"]
    with open("table", "ab") as table:
        assert subprocess.run(command, stdout=table, stderr=subprocess.DEVNULL).returncode == 2
    assert storage.read("table") == plain_table(GAMES["mastermind-mini"])


def test_a_table_and_its_certificate_do_not_share_standard_output(capfd):
    assert in_process(f"{WRITERS[0]} - --certificate /dev/stdout") == 2
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("line", [f"{WRITERS[1]} -", f"{WRITERS[2]} {{terminal}} --replace"])
def test_binary_data_is_not_sent_to_a_terminal(line):
    code, shown = on_a_terminal(line)
    assert code == 2 and "is binary" in shown


@pytest.mark.parametrize(
    "line",
    [
        "strategy lookup 12 --json",
        "strategy lookup --json --top x",
        "strategy --json lookup --no-such-option",
        "strategy lookpu --json",
        "strategy verify absent --json",
        "strategy import table --json",
        "strategy tables --json",
        "build_tables --json --method best",
        "build_tables --json --length 11",
        "build_tables --json -o table",
    ],
)
def test_with_json_an_error_is_an_object_too(line, capsys, user_data):
    user_data.mkdir()
    (user_data / "baseball.beam.msgpack").write_text("damaged")
    assert in_process(line) == 2
    out, err = capsys.readouterr()
    assert len(error := json.loads(out)["error"]) > 10 and error in err


@pytest.mark.parametrize("line", ["verify", "tables"])
def test_a_stored_method_stays_one_line_of_text(cli, user_data, line):
    rules = Rules.of(2, "abc")
    user_data.mkdir()
    table = plain_table(rules)._replace(recipe=Recipe(HOSTILE))
    storage.write(table, user_data / "2-of-3.mine.msgpack")
    shown = cli(f"{line} --length 2 --symbols abc").out
    assert r"\x1b[31m" in shown and not CONTROLS.search(shown) and "\nOK: forged" not in shown


def test_a_files_name_stays_text_in_results_and_in_errors(cli):
    for outcome in (cli("page --table table -o", HOSTILE), cli("verify", HOSTILE + "?")):
        shown = outcome.out + outcome.err
        assert r"\x1b[31m" in shown and not CONTROLS.search(shown)


@pytest.mark.parametrize("line", ["lookup", "export --format paths"])
def test_a_terminal_gets_our_colours_and_none_from_a_tree(line):
    table = storage.read("table")
    tree = table.tree._replace(guesses="\x1b[m" + table.tree.guesses[3:])
    storage.write(table._replace(tree=tree), "table")
    _, shown = on_a_terminal(f"strategy {line} --table table")
    assert r"\x1b[m" in shown and "\x1b[m" not in shown
    assert ("\x1b[1m" in shown) == (line == "lookup")
