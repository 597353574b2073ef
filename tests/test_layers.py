"""Imports run one way. Late imports and those for type checking count like any other."""

from graphlib import TopologicalSorter

import pytest
from import_graph import IMPORTS, SOURCES, reached_from, within

# Each may import only itself and those before it.
LAYERS = [
    "strategy.errors",
    "strategy.files",
    "strategy.messages",
    "strategy.solver.backend",
    "strategy.solver.kernels",
    "strategy.game",
    "strategy.command_lines",
    "strategy.parsing",
    "strategy.tables",
    "strategy.proofs",
    "strategy.certified",
    "strategy.saving",
    "strategy.solver",
    "strategy.advice",
    "strategy.formats",
    "strategy.page",
    "strategy.api",
    "strategy",
    "strategy.cli",
    "strategy.cli.commands",
    "strategy.cli.main",
    "strategy.__main__",
    "build_tables.pools",
    "build_tables.scheduling",
    "build_tables.methods",
    "build_tables",
    "benchmarks",
]


def layer(name):
    return LAYERS.index(max((each for each in LAYERS if within(name, each)), key=len))


def test_every_folder_and_loose_module_of_strategy_has_its_layer():
    tops = {".".join(name.split(".")[:2]) for name in SOURCES if within(name, "strategy")}
    assert tops <= set(LAYERS)


def test_no_module_imports_from_a_later_layer():
    upward = [
        (name, other)
        for name, others in IMPORTS.items()
        for other in others & SOURCES.keys()
        if layer(other) > layer(name)
    ]
    assert upward == []


def test_there_is_no_cycle_within_a_layer():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= SOURCES.keys()


def test_no_command_imports_another():
    commands = {name for name in SOURCES if within(name, "strategy.cli.commands")}
    assert len(commands) > 9 and not any(IMPORTS[name] & commands for name in commands)


@pytest.mark.parametrize(
    ("package", "banned"),
    [
        ("strategy.tables", ["numpy"]),
        ("strategy.proofs", ["strategy.solver", "build_tables", "numba", "llvmlite"]),
        ("strategy.solver.engine", ["numba", "numpy"]),
        ("build_tables.pools", ["strategy.game"]),
        ("build_tables", ["numba"]),
    ],
)
def test_what_a_package_must_never_need(package, banned):
    assert [name for name in reached_from(package) if within(name, *banned)] == []
