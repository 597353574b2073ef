"""Builds on a real Dask scheduler and workers, all on loopback."""

import _thread
import os
import shutil
import sys
import threading
import weakref
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from subprocess import DEVNULL

import pytest
from distributed import Client, LocalCluster, Status, get_worker
from processes import BUILD, SECONDS_OF_WORK, free_port, run_build, running, saved_units, wait_until

import build_tables
from build_tables import Recipe, Settings, build, cli, resources
from build_tables.pools.cluster import DaskPool
from build_tables.scheduling.units import Unit
from strategy import GAMES
from strategy.errors import SolverError
from strategy.solver.goals import Goal

DASK = [sys.executable, "-m", "dask"]
MASTERMIND = GAMES["mastermind"]


@contextmanager
def cluster(folder, workers, **worker_options):
    """Yield the address of a scheduler, and its worker processes."""
    port, quiet = free_port(), {"stdout": DEVNULL, "stderr": DEVNULL, "cwd": folder}
    address = f"tcp://127.0.0.1:{port}"
    loopback = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    with ExitStack() as stack:
        stack.enter_context(running(*DASK, "scheduler", "--port", port, *loopback, **quiet))
        words = [*DASK, "worker", address, "--nthreads", 1, "--no-nanny", *loopback]
        words += ["--local-directory", folder]
        started = [
            stack.enter_context(running(*words, **quiet, **worker_options)) for _ in range(workers)
        ]
        with Client(address, timeout=120) as client:
            client.wait_for_workers(workers, timeout=120)
        yield address, started


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(tmp_path, undisturbed):
    target = tmp_path / "table.msgpack"
    with (
        cluster(tmp_path, 2) as (address, started),
        running(*BUILD, *SECONDS_OF_WORK, "--scheduler", address, "-o", target) as process,
    ):
        wait_until(lambda: len(saved_units(tmp_path)) >= 3)
        started[0].kill()
        assert not target.exists()
        _, errors = process.communicate(timeout=120)
        assert (process.returncode, errors) == (0, "")
    assert target.read_bytes() == undisturbed


@pytest.fixture
def local(monkeypatch, tmp_path):
    """A scheduler with one worker of two threads, in this process."""
    monkeypatch.setattr("build_tables.pools.cluster._ROLL_CALL_SECONDS", 0.02)
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    options = {"memory_limit": 0, "local_directory": tmp_path, "silence_logs": 50, **loopback}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **options) as started:
        yield started


@pytest.fixture
def impatient(monkeypatch):
    """Call it once the pool is connected, to make its patience short."""

    def shorten():
        monkeypatch.setattr("build_tables.pools.cluster._NOTICE_SECONDS", 0.2)
        monkeypatch.setattr("build_tables.pools.cluster.PATIENCE_SECONDS", 1)

    return shorten


def where(_):
    return get_worker().address


def pool_on(local, notes):
    return closing(DaskPool(lambda *_: where, local.scheduler_address, notes.append))


def only_worker(local):
    [worker] = local.workers.values()
    return worker


def resize(local, size):
    local.scale(size)
    local.sync(local._correct_state)


def pause(local):
    """Keep the worker from starting tasks, as Dask does when its memory runs short."""
    local.loop.add_callback(setattr, only_worker(local), "status", Status.paused)
    wait_until(lambda: only_worker(local).status == Status.paused)


def collect_until(pool, condition):
    wait_until(lambda: pool.collect(0.02) or condition())


@contextmanager
def frozen(local):
    thawed = threading.Event()
    local.loop.add_callback(thawed.wait)
    try:
        yield
    finally:
        thawed.set()


def test_the_task_of_the_only_worker_goes_to_its_replacement(local):
    notes = []
    with pool_on(local, notes) as pool:
        [first] = pool.idle()
        resize(local, 0)
        pool.submit("task", first)
        collect_until(pool, lambda: notes)
        assert "Waiting for a worker" in notes[0] and pool.idle() == {}
        resize(local, 1)
        second = only_worker(local).address
        assert wait_until(lambda: pool.collect(0.02)) == [("task", second)]
        assert pool.idle() == {second: 2}


def test_the_fourth_lost_worker_on_one_task_ends_the_build(local, monkeypatch):
    monkeypatch.setattr("distributed.Future.result", lambda _: threading.Event().wait(120))
    with pool_on(local, []) as pool:
        pool.submit("task that never ends", *pool.idle())
        for _ in range(3):
            resize(local, 0)
            collect_until(pool, lambda: pool.size == 0)
            resize(local, 1)
            collect_until(pool, lambda: pool.size == 2)
            assert list(pool.idle().values()) == [1]
        resize(local, 0)
        with pytest.raises(SolverError, match="4 workers in a row"):
            collect_until(pool, lambda: False)


@pytest.mark.parametrize("fault", ["paused", "silent"])
def test_a_worker_that_stays_but_starts_nothing_loses_its_task(local, impatient, fault):
    with pool_on(local, []) as pool:
        first = only_worker(local)
        if fault == "paused":
            pause(local)
        else:
            first.periodic_callbacks["heartbeat"].stop()
            first.stream_handlers["compute-task"] = lambda **_: None
            impatient()
        pool.submit("task", first.address)
        collect_until(pool, lambda: pool.size == 0)
        resize(local, 2)
        [(_, second)] = wait_until(lambda: pool.collect(0.02))
        assert second != first.address


def test_workers_that_all_stay_paused_end_the_build_with_the_cause(local, impatient):
    notes = []
    with pool_on(local, notes) as pool:
        pause(local)
        impatient()
        with pytest.raises(SolverError, match="lack of memory; give the workers a higher"):
            collect_until(pool, lambda: False)
    assert notes == ["Waiting: Dask has paused every worker for lack of memory."]


def test_a_frozen_scheduler_holds_up_no_call_and_ends_the_build_with_the_cause(local, impatient):
    notes = []
    with pool_on(local, notes) as pool, frozen(local):
        impatient()
        pool.submit("task", *pool.idle())
        with pytest.raises(SolverError, match="has not answered"):
            collect_until(pool, lambda: pool.size != 2)
    assert notes == [f"Waiting: the Dask scheduler at {local.scheduler_address} does not answer."]


def test_a_scheduler_that_ends_ends_the_build_with_the_cause(local):
    with pool_on(local, []) as pool, pytest.raises(SolverError, match=r"connection to .* was lost"):
        pause(local)
        pool.submit("task", *pool.idle())
        local.close()
        collect_until(pool, lambda: False)


class Unknown:
    def __reduce__(self):
        return __import__, ("a_module_of_another_release",)


def test_a_worker_that_lacks_the_package_is_refused_and_lives(local):
    with closing(DaskPool(lambda *_: Unknown(), local.scheduler_address, print)) as pool:
        pool.submit("task", *pool.idle())
        with pytest.raises(SolverError, match="a worker lacks this release"):
            collect_until(pool, lambda: False)
    assert only_worker(local).status == Status.running


def test_the_time_limit_holds_under_a_frozen_scheduler(local, monkeypatch):
    with ExitStack() as stack:
        monkeypatch.setattr(DaskPool, "submit", lambda *_: stack.enter_context(frozen(local)))
        settings = Settings(time_limit=0.5, scheduler=local.scheduler_address)
        assert build(MASTERMIND, Recipe(), None, settings).claims.cut_short


@pytest.fixture
def memos(monkeypatch):
    """The size of each memo that a worker makes, and a weak reference to it."""
    made, zeroed_pages = [], resources.zeroed_pages

    def spy(size):
        threading.Event().wait(0.05)  # Another thread has time to want one too.
        memo = zeroed_pages(size)
        made.append((size, weakref.ref(memo)))
        return memo

    monkeypatch.setattr(resources, "zeroed_pages", spy)
    return made


def test_the_threads_of_a_worker_make_one_memo_which_is_freed_at_the_end(local, memos):
    settings, ended = Settings(scheduler=local.scheduler_address), []
    with closing(resources.open_pool(MASTERMIND, Recipe(), settings)) as pool:
        for budget in (1, 2):
            pool.submit(Unit(Goal(), (), budget, (), 9, 0), only_worker(local).address)
        wait_until(lambda: ended.extend(pool.collect(0.02)) or len(ended) == 2)
        [(_, memo)] = memos
        assert memo() is not None
    wait_until(lambda: memo() is None)


def test_the_memo_keeps_within_the_memory_limit_of_its_worker(local, memos):
    notes, limit = [], 150 * resources.MB
    local.scheduler.workers[only_worker(local).address].memory_limit = limit
    settings = Settings(memory=limit, scheduler=local.scheduler_address, notify=notes.append)
    assert build(MASTERMIND, Recipe(), None, settings).claims.figures.total == 5626
    assert [size for size, _ in memos] == [15 * resources.MB]
    assert notes == ["A worker that is limited to 150 MB gets a memo of 15 MB, not 64."]


def test_a_worker_with_other_search_code_is_refused(tmp_path):
    copy = tmp_path / "other" / "build_tables"
    shutil.copytree(Path(build_tables.__file__).parent, copy)
    with open(copy / "scheduling" / "units.py", "a") as file:
        file.write("GREEDY_PAIRS = 1\n")
    with cluster(tmp_path, 1, env=os.environ | {"PYTHONPATH": str(copy.parent)}) as (address, _):
        done = run_build("--game", "mastermind", "--scheduler", address)
    assert done.returncode == 2
    assert "has other search code than this build, and is refused" in done.stderr


def test_an_address_where_nothing_listens_gets_one_clear_line(monkeypatch, capfd):
    monkeypatch.setattr("build_tables.pools.cluster.CONNECT_SECONDS", 1)
    address = f"tcp://127.0.0.1:{free_port()}"
    assert cli.main(["--game", "mastermind", "--scheduler", address]) == 2
    [line] = capfd.readouterr().err.splitlines()
    assert line.startswith(f"build-tables: no Dask scheduler answers at {address}")


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert cli.main(["--game", "mastermind", "--scheduler", "tcp://127.0.0.1:1"]) == 2
    assert 'pip install ".[cluster]"' in capsys.readouterr().err


def test_ctrl_c_need_not_wait_for_a_silent_scheduler(monkeypatch):
    released, gave_up = threading.Event(), threading.Event()

    def connect(*_, **__):
        # Like Ctrl-C on Windows, this wakes no thread that waits for a lock.
        threading.Timer(0.05, _thread.interrupt_main).start()
        released.wait(20)
        gave_up.set()

    monkeypatch.setattr("distributed.Client", connect)
    with pytest.raises(KeyboardInterrupt):
        DaskPool(abs, "tcp://127.0.0.1:8786", print)
    assert not gave_up.is_set()
    released.set()
