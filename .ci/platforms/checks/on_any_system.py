"""The shipped kernels run here as they are, and give the shipped tables."""

import json
import os
from importlib.util import find_spec
from pathlib import Path

from installed import BUILD, DATA, STRATEGY, Check

from strategy.solver.backend import loader, targets

TABLES = {
    "mastermind.exact": "--game mastermind",
    "mastermind.exact.average": "--game mastermind --objective average",
    "mastermind.minimax": "--game mastermind --method minimax",
    "one-to-nine.exact": "--game one-to-nine --jobs 2",
    "bulls-and-cows.exact": "--game bulls-and-cows --jobs 2",
}


class ShippedKernels(Check):
    def test_no_compiler_is_installed(self):
        self.assertEqual([name for name in ("numba", "llvmlite", "ziglang") if find_spec(name)], [])

    def test_a_lookup_off_the_tree_at_every_level_that_runs_here(self):
        line = "lookup 1234 0A1B 5678 1A1B --json --time-limit 500"
        best, levels = loader.chosen_target().level, list(targets.X86_LEVELS)
        for level in levels[levels.index(best) :] if best in levels else [best]:
            with self.subTest(level):
                settings = os.environ | {loader.SETTING: level}
                advice = json.loads(self.finished([*STRATEGY, *line.split()], env=settings).stdout)
                self.assertEqual(
                    [advice[key] for key in ("source", "optimal", "candidates", "total")],
                    ["search", True, 288, 1042],
                )

    def test_the_page_is_written(self):
        self.finished([*STRATEGY, "page", "-o", "page.html"])
        self.assertGreater(os.path.getsize("page.html"), 100_000)

    def test_built_tables_have_the_shipped_bytes(self):
        for name, options in TABLES.items():
            with self.subTest(name):
                self.finished([*BUILD, *options.split()])
                built, shipped = (folder / f"{name}.msgpack" for folder in (Path("tables"), DATA))
                self.assertEqual(built.read_bytes(), shipped.read_bytes())

    def test_the_shipped_table_passes_its_replay(self):
        verdict = self.finished([*STRATEGY, "verify", "--max-rounds", "7", "--json"]).stdout
        self.assertEqual(json.loads(verdict)["total"], 26_274)
