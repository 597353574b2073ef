"""Each way in which Windows differs."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

from installed import BUILD, PATIENCE, STRATEGY, Check

from build_tables import resources
from build_tables.pools.pool import HERE
from build_tables.pools.processes import ProcessPool

CONSOLE = Path(__file__).resolve().with_name("console.py")
MINI = ["--game", "mastermind-mini"]
CYRILLIC = ["--symbols", "абвг", "--length", "3"]


@contextmanager
def pipe():
    reading, writing = os.pipe()
    with open(reading, "rb") as reader, open(writing, "wb") as writer:
        yield reader, writer


class Streams(Check):
    def test_nul_is_no_terminal(self):
        self.finished("build-tables --game mastermind-mini -o table >NUL 2>NUL", shell=True)
        self.assertTrue(os.path.isfile("table"))

    def test_a_table_may_go_to_nul(self):
        self.finished([*BUILD, *MINI, "-o", "NUL"])
        self.assertEqual(list(Path().glob("NUL*.*")), [])

    def test_an_open_silent_pipe_does_not_hang_lookup(self):
        with pipe() as (silent, _):
            done = self.finished([*STRATEGY, "lookup", "--json"], stdin=silent, timeout=60)
        self.assertEqual(json.loads(done.stdout)["candidates"], 5040)

    def test_a_history_comes_through_a_pipe_or_from_a_file(self):
        Path("history").write_text("1234 1A2B", encoding="utf-16")
        with open("history", "rb") as file:
            for source in ({"input": b"1234 1A2B"}, {"stdin": file}):
                done = self.finished([*STRATEGY, "lookup", "--json"], **source)
                self.assertEqual(json.loads(done.stdout)["candidates"], 216)

    def test_a_closed_pipe_changes_neither_the_work_nor_the_exit_code(self):
        with pipe() as (reader, closed):
            reader.close()
            streams = {"stdout": closed, "stderr": closed}
            self.finished([*STRATEGY, "verify", "--max-rounds", "6"], 1, **streams)
            self.finished([*STRATEGY, "export", "--format", "paths"], **streams)
            self.finished([*BUILD, *MINI, "-o", "table"], **streams)
        self.assertTrue(os.path.isfile("table"))

    def test_redirected_output_is_utf8(self):
        self.assertIn("王", self.finished([*BUILD, *CYRILLIC, "--out", "王"]).stdout.decode())
        self.assertIn("абв", self.finished([*STRATEGY, "solve", *CYRILLIC, "абв"]).stdout.decode())

    def test_assist_takes_a_byte_order_mark(self):
        for encoding in ("utf-8-sig", "utf-16"):
            typed = "абв 1A1B\r\n".encode(encoding)
            done = self.finished([*STRATEGY, "assist", *CYRILLIC], input=typed)
            self.assertIn("Round 2", done.stdout.decode())


class PrintedCommands(Check):
    def test_the_next_command_runs_in_cmd(self):
        for name in ("my table", "it's (a&b)^", "%OS% 50%"):
            with self.subTest(name):
                out = self.finished([*BUILD, *MINI, "-o", name]).stdout.decode()
                command = out.rpartition("Next: ")[2].strip()
                done = self.finished(f"{command} --json", shell=True)
                self.assertEqual(json.loads(done.stdout)["candidates"], 24)

    def test_the_command_for_a_missing_table_runs_in_cmd(self):
        for symbols in ("&|<>", 'ab"&c', "abc^!\\"):
            with self.subTest(symbols):
                lookup = [*STRATEGY, "lookup", "--length", "2", "--symbols", symbols, "--json"]
                note = self.finished([*lookup, "--time-limit", "0"]).stderr.decode()
                command = note[note.index("build-tables") :].splitlines()[0]
                self.assertIn(symbols, self.finished(command, shell=True).stdout.decode())
                self.assertEqual(json.loads(self.finished(lookup).stdout)["source"], "table")


class Builds(Check):
    def test_a_build_waits_for_a_reader_of_its_table(self):
        Path("table").touch()
        with open("table", "rb") as reader:
            build = subprocess.Popen([*BUILD, *MINI, "-o", "table"], stdout=subprocess.DEVNULL)
            while build.poll() is None and not self.is_about_to_replace():
                time.sleep(0.02)
            time.sleep(1)
            self.assertIsNone(build.poll())
            self.assertEqual(reader.read(), b"")
        self.assertEqual(build.wait(PATIENCE), 0)
        self.finished([*STRATEGY, "verify", "table"])

    @staticmethod
    def is_about_to_replace():
        with os.scandir() as files:  # The trial of the target, before the search, has one byte.
            return any(f.name.endswith(".partial") and f.stat().st_size > 1 for f in files)

    def test_a_reader_that_stays_is_named_as_the_cause(self):
        with open("table", "wb"):
            done = self.finished([*BUILD, *MINI, "-o", "table"], 2)
        self.assertIn(b"cannot write table: it is open in another program", done.stderr)

    def test_a_build_that_outgrows_the_machine_is_refused(self):
        self.assertTrue(2**29 < resources.machine_bytes() < 2**44)
        done = self.finished([*BUILD, "--length", "5", "--jobs", "1000000", "-o", "table"], 2)
        self.assertIn(b"lower --jobs or --memory", done.stderr)

    def test_seventy_workers(self):
        ended, deadline = [], time.monotonic() + PATIENCE
        with closing(ProcessPool(time.sleep, 70)) as pool:
            for _ in range(70):
                pool.submit(5, HERE)  # Only a pipe with nothing to read is waited for.
            while len(ended) < 70 and time.monotonic() < deadline:
                ended += pool.collect(0.25)
        self.assertEqual(ended, [(5, None)] * 70)


class Console(Check):
    def experiment(self, line):
        command = [sys.executable, CONSOLE, *line.split()]
        return json.loads(self.finished(command, creationflags=subprocess.CREATE_NO_WINDOW).stdout)

    def assert_ctrl_c_stops(self, line):
        without_a_table = "--length 5 --symbols 123456789 --repeats"
        seen = self.experiment(f"ctrl-c {line} {without_a_table}")
        self.assertEqual(seen["code"], 130, seen["notes"])
        self.assertLess(seen["seconds"], 10)
        self.assertNotIn("Traceback", seen["notes"])

    def test_ctrl_c_stops_a_search_off_the_tree(self):
        self.assert_ctrl_c_stops("strategy lookup --time-limit 500")

    def test_ctrl_c_stops_a_build_in_one_process(self):
        self.assert_ctrl_c_stops("build_tables --objective average --memory 16M --jobs 1")

    def test_ctrl_c_stops_a_build_with_workers(self):
        self.assert_ctrl_c_stops("build_tables --objective average --memory 16M --jobs 2")

    def test_ansi_mode_is_switched_on(self):
        self.assertEqual(
            self.experiment("ansi-mode strategy solve 5931"), {"code": 0, "ansi": True}
        )
