"""A stored mix: its file, and what the replay finds wrong with it."""

from fractions import Fraction

import msgpack
import pytest
from trees import ROOT, average_rounds, plain_table, resealed

from strategy import Rules, StrategyError
from strategy.tables import storage
from strategy.tables.comparing import with_proofs_of
from strategy.tables.verify import refutes, verify

FIXTURE = ROOT / "tests" / "fixtures" / "version-3-mix.msgpack"  # Never write it again.
TABLE = storage.read(FIXTURE)


def changed(**change):
    return TABLE._replace(mix=TABLE.mix._replace(**change))


def test_the_fixture_opens_whole(cli):
    assert storage.encode(TABLE) == FIXTURE.read_bytes()
    assert max(average_rounds(TABLE).values()) == Fraction(219, 68)
    mix = msgpack.unpackb(FIXTURE.read_bytes())["mix"]
    assert (len(mix["shares"]), len(mix["weights"])) == (len(mix["more_trees"]) + 1, 64)
    assert mix["value_low"] == mix["value_high"] == [219, 68]
    verdict = cli("verify --json", FIXTURE).json
    assert verdict["ok"] and (verdict["value"], verdict["value_high"]) == ("219/68", 219 / 68)
    assert "no secret takes more than 3.22059 rounds" in cli("verify", FIXTURE).out


def test_every_tree_gets_other_symbols():
    assert verify(TABLE.renamed(Rules.of(3, "wxyz", repeats=True))).ok


@pytest.mark.parametrize(
    "change",
    [
        {"shares": [1]},
        {"shares": [1, 0, 1]},
        {"weights": [0] * 64},
        {"weights": [1.5] * 64},
        {"value_low": [1, 0]},
        {"value_high": "3"},
        {"more_trees": [1, 2]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_nonsense_is_refused(change):
    content = resealed(FIXTURE.read_bytes(), lambda fields: fields["mix"].update(change))
    with pytest.raises(StrategyError, match="is damaged"):
        storage.decode(content, "file")


def test_the_replay_finds_false_claims():
    *sound, last = TABLE.trees
    broken = last._replace(guesses=last.guesses[:-3] + last.guesses[:3])
    for table, problem in [
        (changed(trees=(*sound, broken)), "tree 3 of the mix"),
        (changed(shares=(1, 1, 1)), "but the replay gives"),
        (changed(weights=(1,) + (0,) * 63), "but beats it"),
        (changed(value_low=(13, 4)), "but beats it"),
        (changed(value_low=(3, 1)), "claims to be optimal"),
    ]:
        assert problem in verify(table).problems[0]
    uneven = changed(shares=(1, 1, 1))
    assert verify(uneven).mix.bounds[1] == max(average_rounds(uneven).values())


def test_only_a_tree_that_beats_the_makers_mix_refutes_it():
    rival = plain_table(TABLE.rules)
    assert not refutes(rival, TABLE) and refutes(rival, changed(value_low=(5, 1)))


def test_two_builds_that_each_have_one_side_prove_the_value():
    weak = changed(weights=(1,) * 64, value_low=(3, 1))
    weak = weak._replace(claims=weak.claims._replace(optimal=False))
    assert with_proofs_of(weak, changed(value_high=(4, 1))) == TABLE
