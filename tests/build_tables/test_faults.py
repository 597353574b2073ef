"""Builds that are killed, interrupted and starved, with real processes."""

import errno
import os
import resource
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from processes import (
    BUILD,
    SECONDS_OF_WORK,
    is_gone,
    run_build,
    running,
    saved_units,
    wait_until,
    workers_of,
)

from build_tables import builder, cli, resources
from build_tables.pools import processes
from build_tables.pools.pool import HERE
from build_tables.pools.processes import ProcessPool
from build_tables.scheduling import checkpoint
from strategy.errors import SolverError
from strategy.tables import loading, storage


def start(target, *more):
    return running(*BUILD, *SECONDS_OF_WORK, "--jobs", 2, "-o", target, *more)


def killed_after(target, units):
    """Kill a build once it has saved some units, and return all that it saved."""
    with start(target) as build:
        wait_until(lambda: len(saved_units(target.parent)) >= units)
        family = psutil.Process(build.pid).children(recursive=True)
        build.kill()
        assert build.wait() == -signal.SIGKILL
        assert len(family) >= 2
        wait_until(lambda: all(map(is_gone, family)))
    return saved_units(target.parent)


@pytest.fixture
def target(tmp_path):
    return tmp_path / "table.msgpack"


@pytest.mark.parametrize("jobs", [2, 3])
def test_the_bytes_are_the_same_for_any_jobs(target, undisturbed, jobs):
    assert run_build(*SECONDS_OF_WORK, "--jobs", jobs, "-o", target).stderr == ""
    assert target.read_bytes() == undisturbed
    assert list(target.parent.iterdir()) == [target]


def test_a_killed_worker_is_replaced(target, undisturbed):
    with start(target) as build:
        wait_until(lambda: len(saved_units(target.parent)) >= 2)
        first = workers_of(build)
        for worker in first:
            worker.kill()
        wait_until(lambda: set(workers_of(build)) - set(first))
        assert build.wait() == 0
    assert target.read_bytes() == undisturbed


def test_a_unit_that_keeps_killing_workers_ends_the_build():
    with closing(ProcessPool(os._exit, 2)) as pool, pytest.raises(SolverError, match="3 workers"):
        pool.submit(9, HERE)
        wait_until(lambda: pool.collect(1))


@pytest.mark.parametrize("units", [1, 3, 8])
def test_a_killed_build_resumes_without_redoing_a_unit(
    target, undisturbed, units, monkeypatch, capsys
):
    saved, redone, run_unit = killed_after(target, units), [], resources.run_unit
    assert not target.exists()

    def spy(engine, unit):
        redone.append(unit)
        return run_unit(engine, unit)

    monkeypatch.setattr(resources, "run_unit", spy)
    assert cli.main([*SECONDS_OF_WORK, "--jobs", "1", "-o", str(target)]) == 0
    assert f"Resuming from {len(saved)} finished units" in capsys.readouterr().err
    assert redone
    assert not {unit[:4] for unit in redone} & {unit[:4] for unit, _ in saved}
    assert target.read_bytes() == undisturbed
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.parametrize(
    "tear", [lambda old: old[:-3], lambda old: old[:-1] + bytes([old[-1] ^ 1])]
)
def test_a_torn_checkpoint_loses_only_its_tail(target, undisturbed, tear):
    saved = killed_after(target, 3)
    [path] = target.parent.glob("*.checkpoint")
    path.write_bytes(tear(path.read_bytes()))
    done = run_build(*SECONDS_OF_WORK, "-o", target)
    assert f"Resuming from {len(saved) - 1} finished units" in done.stderr
    assert target.read_bytes() == undisturbed


def test_another_builds_checkpoint_is_never_mixed_in(target, undisturbed, monkeypatch, capsys):
    saved = killed_after(target, 2)
    for other in (["--game", "mastermind"], [*SECONDS_OF_WORK, "--consistent"]):
        assert cli.main([*other, "--replace", "-o", str(target)]) == 0
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "search_version", lambda: "other code")
        assert cli.main([*SECONDS_OF_WORK, "--jobs", "1", "--replace", "-o", str(target)]) == 0
    assert saved_units(target.parent) == saved
    assert cli.main([*SECONDS_OF_WORK, "--fresh", "--jobs", "1", "-o", str(target)]) == 0
    assert "Resuming" not in capsys.readouterr().err
    assert (target.read_bytes(), saved_units(target.parent)) == (undisturbed, [])


def test_two_builds_of_one_table_do_not_harm_each_other(target, undisturbed):
    with start(target) as first:
        wait_until(lambda: saved_units(target.parent))
        os.kill(first.pid, signal.SIGSTOP)
        second = run_build(*SECONDS_OF_WORK, "-o", target)
        assert (second.returncode, target.read_bytes()) == (0, undisturbed)
        assert "Another build of this table is running" in second.stderr
        assert saved_units(target.parent)
        os.kill(first.pid, signal.SIGCONT)
        assert first.wait() == 0
    assert (target.read_bytes(), list(target.parent.iterdir())) == (undisturbed, [target])


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_long_build_and_says_how_to_resume(target, stop, jobs):
    options = ["--length", "5", "--symbols", "1234567", "--repeats", "--objective", "average"]
    with running(*BUILD, *options, "--jobs", jobs, "-o", target) as build:
        wait_until(lambda: saved_units(target.parent))
        family = psutil.Process(build.pid).children(recursive=True)
        os.killpg(build.pid, stop)
        _, errors = build.communicate(timeout=60)
        assert build.returncode == 130
        assert errors.endswith("interrupted; to resume, run the same command again\n")
        assert "Traceback" not in errors
        wait_until(lambda: all(map(is_gone, family)))
    assert saved_units(target.parent)


def run_with_files_up_to(size, *words):
    return run_build(
        *words,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )


def test_workers_do_without_a_shared_memo_that_is_too_large_for_a_file(target):
    done = run_with_files_up_to(10**6, "--game", "one-to-nine", "--jobs", 2, "-o", target)
    assert (done.returncode, "shared memo, a temporary file" in done.stderr) == (0, True)
    assert storage.read(target) == loading.load("one-to-nine")


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_workers_do_without_a_shared_memo_that_has_no_room(target, platform, monkeypatch, capsys):
    def no_room(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    one_megabyte = SimpleNamespace(f_bavail=256, f_frsize=4096)
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(os, "posix_fallocate", no_room, raising=False)
    monkeypatch.setattr(os, "fstatvfs", lambda _: one_megabyte)
    assert cli.main(["--game", "one-to-nine", "--jobs", "2", "-o", str(target)]) == 0
    err = capsys.readouterr().err
    assert "Each worker keeps its own memo" in err and "No space left" in err
    assert storage.read(target) == loading.load("one-to-nine")


def test_the_room_for_a_shared_memo_is_taken_before_it_is_written():
    memo = processes.shared_zeros(2**22)
    assert os.fstat(memo.fd).st_blocks * 512 >= 2**22


def test_workers_that_cannot_start_are_a_clear_error(target):
    done = run_build(
        *["--game", "one-to-nine", "--jobs", 9, "-o", target],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (18, 18)),
    )
    assert done.returncode == 2
    assert done.stderr.endswith("a worker (try fewer --jobs): Too many open files\n")


def test_each_task_comes_back_with_its_own_result():
    with closing(ProcessPool(abs, 3)) as pool:
        for task in (-1, -2, -3):
            pool.submit(task, HERE)
        ended = []
        wait_until(lambda: ended.extend(pool.collect(0.01)) or len(ended) == 3)
    assert sorted(ended) == [(-3, 3), (-2, 2), (-1, 1)]


@pytest.mark.parametrize("game", ["mastermind", "one-to-nine"], ids=["1 job", "2 jobs"])
def test_a_full_disk_keeps_the_old_table(target, game):
    assert cli.main(["--game", "mastermind-mini", "-o", str(target)]) == 0
    old = target.read_bytes()
    done = run_with_files_up_to(2000, "--game", game, "--jobs", 2, "--replace", "-o", target)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1] == f"build-tables: cannot write {target}: File too large"
    assert target.read_bytes() == old
    assert not list(target.parent.glob("*.partial"))


@pytest.mark.parametrize("name", ["missing/table.msgpack", "."])
def test_an_unwritable_target_is_noticed_before_the_search(tmp_path, name, monkeypatch, capsys):
    monkeypatch.setattr(builder, "search_table", lambda *_: pytest.fail("it searched"))
    assert cli.main(["--game", "mastermind", "-o", str(tmp_path / name)]) == 2
    assert "cannot write" in capsys.readouterr().err


def test_workers_that_die_before_they_read_a_long_word_list_end_the_build():
    script = (  # No worker can import a program that came from standard input.
        "from build_tables import Recipe, Settings, build\n"
        "from strategy import Rules\n"
        "rules = Rules.of_words(map(str, range(10_000, 40_000)))\n"
        "build(rules, Recipe('entropy'), settings=Settings(jobs=2))\n"
    )
    done = subprocess.run(
        [sys.executable, "-"], input=script, text=True, capture_output=True, timeout=120
    )
    assert "3 workers in a row died" in done.stderr
