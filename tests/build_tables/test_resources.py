"""The memory and the cores that a build may count on, in a container and outside one."""

import builtins
import io
import math
import os
import subprocess
import sys

import psutil
import pytest

from build_tables import Recipe, Settings, build, resources
from build_tables.builder import searching_seconds
from strategy import GAMES, Rules
from strategy.errors import LimitError

MB, NO_LIMIT = resources.MB, 2**63 - 4096
V1, V2 = "memory.limit_in_bytes", "memory.max"


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        ("0::/", {V2: 300 * MB}, 300),
        ("4:memory:/\n1:cpu,cpuacct:/", {f"memory/{V1}": 300 * MB}, 300),
        ("4:memory:/docker/out-of-sight", {f"memory/{V1}": 300 * MB}, 300),
        ("4:memory:/a:b\n0::/", {f"memory/{V1}": NO_LIMIT, f"memory/a:b/{V1}": 200 * MB}, 200),
        ("0::/job/step", {f"job/{V2}": 100 * MB, f"job/step/{V2}": "max"}, 100),
        ("0::/job", {f"job/{V2}": "max", f"other/{V2}": MB}, None),
        ("4:memory:/", {f"memory/{V1}": NO_LIMIT}, None),
        (None, {}, None),
    ],
)
def test_the_lowest_memory_limit_above_the_process_counts(
    own, files, expected, tmp_path, monkeypatch
):
    for name, limit in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{limit}\n")
    if own:
        (tmp_path / "own").write_text(f"{own}\n")
    monkeypatch.setattr(resources, "_OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(resources, "_CGROUPS", tmp_path)
    assert resources.machine_bytes() == (
        expected * MB if expected else psutil.virtual_memory().total
    )


@pytest.mark.parametrize(
    ("files", "memory", "jobs"),
    [
        ({"cpu.max": "max 100000"}, 2**40, 16),
        ({"cpu.max": "250000 100000"}, 2**40, 3),
        ({"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2**40, 2),
        ({"cpu.max": "max 100000"}, 300 * MB, 4),
    ],
)
def test_the_jobs_keep_to_the_quota_and_the_memory(files, memory, jobs, monkeypatch):
    files = {f"/sys/fs/cgroup/{name}": text for name, text in files.items()}

    def exists(path, real=os.path.exists):
        return path in files if str(path).startswith("/sys/") else real(path)

    def opened(path, *more, real=open, **options):
        return io.StringIO(files[path]) if path in files else real(path, *more, **options)

    monkeypatch.setattr(os.path, "exists", exists)
    monkeypatch.setattr(builtins, "open", opened)
    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)), raising=False)
    monkeypatch.setattr(resources, "machine_bytes", lambda: memory)
    assert resources.usable_jobs(GAMES["mastermind"], MB) == jobs


def test_a_container_too_small_for_even_a_small_build_refuses_it(monkeypatch):
    monkeypatch.setattr(resources, "_cgroup_limits", lambda: [64 * MB])
    with pytest.raises(LimitError, match="the machine has 64 for it"):
        build(GAMES["mastermind-mini"], Recipe())


def test_a_small_build_imports_nothing_heavy():
    script = (
        "import os, sys; from build_tables.cli import main; "
        "assert main(['--game', 'mastermind-mini', '-o', os.devnull]) == 0; "
        "assert not {'numpy', 'tqdm', 'distributed', 'psutil', 'loky'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_a_short_time_limit_shrinks_only_the_default_memo():
    rules = GAMES["super-mastermind"]
    brief, longer, endless = (
        resources.memo_bytes(rules, Recipe(), None, seconds) for seconds in (0, 5, math.inf)
    )
    assert 0 < brief < longer < endless == resources.memo_bytes(rules, Recipe(), None)
    assert resources.memo_bytes(rules, Recipe(), 500 * MB, 0) == 500 * MB


def test_the_search_leaves_time_for_what_came_before_it_and_for_the_replay():
    rules, notes = Rules.of(6, "0123456789", repeats=True), []

    def searching(limit, spent=0):
        return searching_seconds(rules, Settings(time_limit=limit, notify=notes.append), spent)

    assert searching(None) is None
    assert 60 < searching(100, spent=7) == pytest.approx(searching(100) - 7)
    assert searching(100) < 90 and not notes
    assert 0 < searching(2) < 2  # so that each run of the same command gets further
    assert notes == ["Replaying the tree takes about 19 s, past the time limit."]
