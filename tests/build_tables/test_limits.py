"""The memory and the cores that a build may count on, in a container and outside one."""

import builtins
import io
import os

import psutil
import pytest

from build_tables import Recipe, limits
from strategy import GAMES

MB, NO_LIMIT = limits.MB, 2**63 - 4096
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
    monkeypatch.setattr(limits, "_OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(limits, "_CGROUPS", tmp_path)
    assert limits.machine_bytes() == (expected * MB if expected else psutil.virtual_memory().total)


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
    monkeypatch.setattr(limits, "machine_bytes", lambda: memory)
    assert limits.usable_jobs(GAMES["mastermind"], Recipe(), MB) == jobs
