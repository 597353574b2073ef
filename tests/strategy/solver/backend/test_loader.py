"""Which library is loaded, and which never is."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from processes import run_build
from trees import ROOT

from strategy.errors import SolverError
from strategy.solver.backend import loader, processor, sources, targets, toolchain

on_x86_linux = pytest.mark.skipif(
    targets.this_platform() != (targets.LINUX, targets.X86), reason="not Linux on x86-64"
)
OFF_THE_TREE = "strategy.lookup('1234 0A1B 5678 0A2B', time_limit=600).total"


def python(script, **settings):
    inherited = {name: value for name, value in os.environ.items() if name != loader.SETTING}
    command = [sys.executable, "-P", "-c", f"import os, sys, strategy\n{script}"]
    environment = inherited | {name: str(value) for name, value in settings.items()}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def levels_by_linux():
    with open("/proc/cpuinfo") as file:
        flags = re.search(r"^flags.*", file.read(), re.MULTILINE)[0].split()
    needs = {"avx512": "avx512bw", "avx2": "avx2", "sse4": "sse4_2", "sse2": "sse2"}
    return [level for level, flag in needs.items() if flag in flags]


def test_a_search_imports_nothing_heavy_and_writes_nothing(tmp_path):
    script = f"print({OFF_THE_TREE}, {{'numba', 'llvmlite', 'numpy'}} & set(sys.modules))"
    done = python(script, HOME=tmp_path, STRATEGY_CACHE_DIR=tmp_path)
    assert (done.stdout, done.stderr, os.listdir(tmp_path)) == ("1962 set()\n", "", [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this rule")
def test_a_search_works_where_memory_may_not_be_made_executable():
    done = python(
        "import ctypes\n"
        "PR_SET_MDWE, REFUSE_EXEC_GAIN = 65, 1\n"
        "if ctypes.CDLL(None).prctl(PR_SET_MDWE, REFUSE_EXEC_GAIN, 0, 0, 0):\n"
        "    sys.exit(77)\n"
        f"print({OFF_THE_TREE})"
    )
    if done.returncode == 77:
        pytest.skip("this Linux is older than 6.3")
    assert done.stdout == "1962\n"


@on_x86_linux
@pytest.mark.parametrize("level", ["avx2", "sse4", "sse2"])
def test_the_library_for_an_older_processor_builds_the_same_table(level):
    if level not in levels_by_linux():
        pytest.skip("this processor is older still")
    toolchain.make([loader.chosen_target()._replace(level=level, checked=False)])
    done = python(
        "from strategy.solver.backend import loader\n"
        "from build_tables import Recipe, build\n"
        "table = build(strategy.GAMES['mastermind'], Recipe())\n"
        "print(loader.load().target.level, table == strategy.load('mastermind'))",
        STRATEGY_KERNELS=level,
    )
    assert done.stdout == f"{level} True\n"


@on_x86_linux
def test_the_probe_and_linux_agree_on_this_processor(monkeypatch):
    monkeypatch.delenv(loader.SETTING, raising=False)
    assert loader.chosen_target().level == levels_by_linux()[0]


@pytest.mark.parametrize(
    ("missing", "saved", "level"),
    [
        (None, 0b1110_0111, "avx512"),
        ((7, 32 + 30), 0b1110_0111, "avx2"),  # AVX-512 for bytes
        (None, 0b111, "avx2"),
        ((7, 32 + 5), 0b111, "sse4"),  # AVX2
        ((7, 32 + 8), 0b111, "sse4"),  # BMI2, which the same code uses
        (None, 0b011, "sse4"),  # a system that does not save the wide registers
        ((1, 27), None, "sse4"),  # To ask what it saves would crash here.
        ((1, 23), 0b111, "sse2"),  # POPCNT
    ],
)
def test_a_level_needs_every_one_of_its_features(missing, saved, level):
    def cpuid(leaf):
        return ~(1 << missing[1]) if missing and leaf == missing[0] else -1

    assert processor.levels(cpuid, lambda: saved)[0] == level


@pytest.mark.parametrize(
    ("system", "described", "expected"),
    [
        ("win32", ".cp312-win_amd64.pyd", (targets.WINDOWS, "x86_64")),
        ("win32", ".cp313t-win_arm64.pyd", (targets.WINDOWS, "aarch64")),
        ("win32", ".cp311-mingw_x86_64_ucrt.pyd", (targets.WINDOWS, "x86_64")),
        ("darwin", "arm64", (targets.MACOS, "aarch64")),
        ("darwin", "x86_64", (targets.MACOS, "x86_64")),
        ("linux", "aarch64", (targets.LINUX, "aarch64")),
        ("linux", "riscv64", (targets.LINUX, "riscv64")),
    ],
)
def test_the_platform_is_the_one_that_python_was_built_for(
    monkeypatch, system, described, expected
):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(targets, "EXTENSION_SUFFIXES", [described])
        patch.setattr(os, "uname", lambda: os.uname_result([described] * 5), raising=False)
        found = targets.this_platform()
    assert found == expected


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:999], lambda old: old + b"x"])
def test_damaged_code_is_never_loaded(tmp_path, monkeypatch, damage):
    target = loader.chosen_target()
    monkeypatch.setattr(sources, "COMPILED", shutil.copytree(sources.COMPILED, tmp_path / "copy"))
    assert loader.web_module().startswith(b"\0asm")
    for file in (tmp_path / "copy").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    for load in (lambda: loader.Kernels(target), loader.web_module):
        with pytest.raises(SolverError, match=r"damaged.*install the package again"):
            load()


def test_a_library_that_the_system_refuses_is_named(tmp_path, monkeypatch):
    target = loader.chosen_target()
    monkeypatch.setattr(sources, "COMPILED", str(tmp_path))
    sources.keep(target.name, target.system.suffix, sources.kernel_version(), b"no library")
    with pytest.raises(SolverError, match=f"would not load .*{target.name}"):
        loader.Kernels(target)


def test_a_missing_checked_library_names_its_own_command(monkeypatch, tmp_path):
    monkeypatch.setenv(loader.SETTING, "checked")
    target = loader.chosen_target()
    monkeypatch.setattr(sources, "COMPILED", str(tmp_path / "none"))
    with pytest.raises(SolverError, match="run `STRATEGY_KERNELS=checked make install`"):
        loader.Kernels(target)


def test_an_unknown_kind_of_kernels_is_refused(monkeypatch):
    monkeypatch.setenv(loader.SETTING, "fast")
    assert "STRATEGY_KERNELS is 'fast'" in run_build("--game", "mastermind-mini").stderr


def test_an_edited_kernel_is_refused_until_it_is_compiled_and_its_failure_reaches_python(tmp_path):
    shutil.copytree(ROOT / "strategy", tmp_path / "strategy")
    search = tmp_path / "strategy" / "solver" / "kernels" / "search.py"
    line = "    top = s.arena.top\n"
    search.write_text(search.read_text().replace(line, f"    assert position.size != 24\n{line}"))
    lookup = "strategy.lookup('', strategy.Rules.of(3, 'abcd'))"
    assert "run `make install`" in python(lookup, PYTHONPATH=tmp_path).stderr
    compiled = python(
        "from strategy.solver.backend import toolchain\ntoolchain.make_for_this_processor()",
        PYTHONPATH=tmp_path,
        PYTHONOPTIMIZE=1,
    )
    assert (compiled.returncode, compiled.stderr) == (0, "")
    failed = python(lookup, PYTHONPATH=tmp_path)
    assert "SolverError: the search failed a check of its own: AssertionError" in failed.stderr
    assert failed.stderr.endswith(", in solve\n")
    assert len(list(tmp_path.glob("strategy/solver/compiled/*.wasm"))) == 1


def test_the_checked_build_catches_an_index_outside_its_array():
    toolchain.make([loader.chosen_target()._replace(checked=True)])
    done = python(
        "from array import array\n"
        "from strategy.solver.engine import Engine\n"
        "engine = Engine(strategy.GAMES['mastermind-mini'], bytearray(999))\n"
        "print(engine.split(engine.position(codes=array('i', [23])), 23).part_count)\n"
        "engine.split(engine.position(codes=array('i', [24])), 23)",
        STRATEGY_KERNELS="checked",
    )
    assert done.stdout == "0\n"
    assert "IndexError: an index is outside its array, in _count_by_masks" in done.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize(
    "busy_in", ["strategy.solver.backend.loader.Kernels", "strategy.solver.searcher"]
)
def test_a_child_that_is_forked_while_the_kernels_load_can_search(busy_in):
    done = python(f"""
import signal, threading, time
busy = threading.Event()
def linger(frame, event, _):
    name = frame.f_globals['__name__'] + '.' + frame.f_code.co_qualname
    if name in ('{busy_in}.__init__', '{busy_in}.<module>') and not busy.is_set():
        busy.set()
        time.sleep(0.3)
threading.setprofile(linger)
threading.Thread(target=lambda: {OFF_THE_TREE}).start()
assert busy.wait(60)
if os.fork() == 0:
    signal.alarm(60)
    print({OFF_THE_TREE}, flush=True)
    os._exit(0)
os.wait()""")
    assert done.stdout == "1962\n"
