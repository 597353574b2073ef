"""Running the installed commands, each check in a folder of its own."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DATA = Path("data").resolve()
STRATEGY, BUILD = ([sys.executable, "-m", package] for package in ("strategy", "build_tables"))
if sys.platform == "win32":  # the launchers that pip made
    STRATEGY, BUILD = ["strategy"], ["build-tables"]
PATIENCE = 600  # seconds


class Check(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder)
        os.environ["STRATEGY_CACHE_DIR"] = os.path.abspath("cache")
        os.environ["STRATEGY_DATA_DIR"] = os.path.abspath("tables")

    def finished(self, command, code=0, **options):
        """Run a command to its end, and check its exit code."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if "input" not in options:
            streams["stdin"] = subprocess.DEVNULL
        done = subprocess.run(command, **{"timeout": PATIENCE} | streams | options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done
