"""What `build` refuses before it works, and how it says no."""

import pickle

import numpy as np
import pytest

import strategy
from build_tables import NoStrategyFound, Recipe, Settings, build, resources
from strategy import GAMES, Rules
from strategy.errors import InputError
from strategy.tables import storage

MINI = GAMES["mastermind-mini"]
COUNTS = [-1, 0, 1.5, "2", True, 10**20, float("nan")]
AMOUNTS = [-1, "1", True, float("nan"), [1]]
BAD = {
    "jobs": COUNTS,
    "time_limit": AMOUNTS,
    "memory": AMOUNTS,
    "scheduler": [8786, "", True],
    "fresh": ["no"],
    "notify": [None, "print"],
    "replace": ["no"],
    "method": ["imported", None, []],
    "objective": ["best", None, []],
    "max_rounds": COUNTS,
    "first_guess": [123, ["0", "1", "2"], b"012"],
    "consistent": ["no", 2],
    "width": COUNTS,
    "prove_up_to": COUNTS,
    "prove_at_least": COUNTS,
    "prove_worst_case": ["no", 2],
    "within": COUNTS,
    "opponent": [3, (1, -1, 24), [], (1.0, 23.0)],
}


@pytest.mark.parametrize("field", Settings._fields + Recipe._fields)
def test_a_bad_value_of_any_field_is_refused_by_name(field):
    for value in BAD[field]:
        recipe, settings = (
            base._replace(**{field: value}) if field in base._fields else base
            for base in (Recipe("beam", "race"), Settings())
        )
        with pytest.raises(InputError, match=f"^{field} must be"):
            build(MINI, recipe, None, settings)


@pytest.mark.parametrize(
    "arguments",
    [
        ("mastermind", Recipe()),
        (MINI, "exact"),
        (MINI, Recipe(), 1),
        (MINI, Recipe(), ""),
        (MINI, Recipe(), "a\0b"),
        (MINI, Recipe(), None, {}),
        (MINI, Recipe(max_rounds=10**5000)),
    ],
)
def test_a_bad_argument_is_refused(arguments):
    with pytest.raises(InputError, match="must be"):
        build(*arguments)


def test_numbers_of_other_types_work_and_give_a_table_that_opens(tmp_path):
    recipe = Recipe("beam", max_rounds=np.int64(9), consistent=1, width=np.int8(2))
    table = build(MINI, recipe, tmp_path / "table", Settings(np.int32(2), 10**400, 4e6))
    assert storage.read(tmp_path / "table") == table
    assert table.recipe == Recipe("beam", max_rounds=9, consistent=True, width=2)


def test_a_port_that_cannot_be_is_refused_before_any_connection(monkeypatch):
    monkeypatch.setattr("distributed.Client", lambda *_, **__: pytest.fail("it connected"))
    with pytest.raises(InputError, match="past 65535"):
        build(MINI, Recipe(), None, Settings(scheduler=f"tcp://127.0.0.1:{'9' * 20}"))


@pytest.mark.parametrize(("method", "proven"), [("exact", True), ("entropy", False)])
def test_the_error_of_a_no_is_public_and_says_whether_it_is_proven(method, proven):
    with pytest.raises(strategy.NegativeAnswer) as caught:
        build(MINI, Recipe(method, max_rounds=2))
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is NoStrategyFound is strategy.NoStrategyFound
    assert (error.proven, str(error)) == (proven, str(caught.value))


def test_more_guesses_get_a_larger_memo():
    plain, wider = (Rules.of(4, "0123456789", guess_repeats=more) for more in (False, True))
    assert resources.memo_bytes(wider, Recipe(), None) > resources.memo_bytes(plain, Recipe(), None)
