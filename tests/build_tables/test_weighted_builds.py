"""A weighted build gives one table, by any route, and every method and objective stores its own."""

import pytest
from distributed import LocalCluster

from build_tables import Recipe, Settings, build
from build_tables.scheduling.checkpoint import Checkpoint
from strategy import Rules
from strategy.tables import storage
from strategy.tables.stored import GREEDY_METHODS

PLAIN, AVERAGE = Rules.of(4, "12345678"), Recipe(objective="average")
RULES = PLAIN.with_weights([1 + 3 * ("1" in code) for code in PLAIN.codes()], 0.5)


@pytest.fixture(autouse=True)
def short_units(monkeypatch):
    monkeypatch.setattr("build_tables.scheduling.driver.MIN_SLICE", 0.002)


@pytest.fixture(scope="module")
def alone():
    return storage.encode(build(RULES, AVERAGE))


def test_two_jobs_give_the_same_bytes(alone):
    assert storage.encode(build(RULES, AVERAGE, settings=Settings(jobs=2))) == alone


def test_a_cluster_gives_the_same_bytes(alone, tmp_path):
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    options = {"memory_limit": 0, "local_directory": tmp_path, "silence_logs": 50, **loopback}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **options) as cluster:
        settings = Settings(scheduler=cluster.scheduler_address)
        assert storage.encode(build(RULES, AVERAGE, settings=settings)) == alone


def test_a_checkpoint_resumes_its_own_weights_only(alone, tmp_path, monkeypatch):
    record, recorded, notes = Checkpoint.record, [], []

    def record_two(checkpoint, unit, report):
        record(checkpoint, unit, report)
        recorded.append(unit)
        if len(recorded) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "record", record_two)
    target, settings = tmp_path / "table", Settings(notify=notes.append, replace=True)
    with pytest.raises(KeyboardInterrupt):
        build(RULES, AVERAGE, target)
    build(PLAIN, AVERAGE, target, settings)
    assert not notes
    build(RULES, AVERAGE, target, settings)
    assert "Resuming from 2 finished units" in notes[0] and target.read_bytes() == alone


@pytest.mark.parametrize(
    "recipe",
    [
        *map(Recipe, GREEDY_METHODS),
        *(Recipe(objective=name) for name in ("worst-case", "last-round", "race")),
        Recipe(objective="wins", within=2),
        Recipe("beam", width=1),
    ],
    ids=lambda recipe: recipe.label,
)
def test_every_recipe_stores_its_weighted_figures(recipe, tmp_path):
    rules = Rules.of(3, "1234", repeats=True).with_weights([1 + n**2 % 7 for n in range(64)], 0.5)
    table = build(rules, recipe, tmp_path / "table")
    rounds = [len(table.solve(secret)) for secret in rules.codes()]
    assert table.weighted_total == sum(map(int.__mul__, rules.weights, rounds)) / 2
    assert storage.read(tmp_path / "table") == table


def test_a_bound_to_prove_is_in_the_unit_of_the_weights(alone):
    aim = storage.decode(alone, "alone").claims.figures.weighted_total // 2 - 2
    table = build(RULES, Recipe("beam", "average", width=1, prove_at_least=aim))
    assert 2 * aim <= table.claims.lower_bound <= 2 * aim + 5
    assert f"by weight is at least {table.claims.lower_bound / 2:,}" in table.proof
