"""The table file: what is written, what is refused, and that the docs define it."""

import os
import zlib

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import ROOT, SHIPPED, plain_table, resealed, shipped

from strategy import GAMES, Rules
from strategy.errors import TableError
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import Figures
from strategy.tables import storage
from strategy.tables.stored import Claims, Recipe
from strategy.tables.verify import verify

VERSION_1 = ROOT / "tests" / "fixtures" / "version-1.msgpack"  # Never write it again.
VERSION_2 = VERSION_1.with_stem("version-2")  # Nor this one.
VERSION_3 = VERSION_1.with_stem("version-3")  # Nor this one.
TABLE = plain_table(GAMES["mastermind-mini"])
CONTENT = storage.encode(TABLE)
VERSION_2_RULES = [
    *(Rules.of(3, "abc", repeats=True, feedback=name) for name in list(FEEDBACKS)[1:]),
    Rules.of(6, "ab", repeats=True, feedback="marks"),
    Rules.of(3, "0123", guess_repeats=True),
    Rules.of(3, "0123", leading_zero=False, guess_leading_zero=True),
    Rules.of_words(["an", "at", "to"], guess_words=["ox"]),
]
WEIGHTED = Rules.of(2, "abc").with_weights([5, 0, 1, 70_000, 300, 1], 0.25)
VERSION_3_RULES = [
    WEIGHTED,
    Rules.of(2, "abc").with_weights([3] * 6),
    Rules.of_words(["an", "at", "to"], guess_words=["ox"]).with_weights([2, 4, 6]),
    Rules.of(2, "abc", feedback="marks")._replace(hard_mode=True),
]


def refusal(content):
    with pytest.raises(TableError) as caught:
        storage.decode(content, "some.msgpack")
    message = str(caught.value)
    assert message.startswith("some.msgpack ") and "\n" not in message
    return message


@pytest.mark.parametrize(
    "rules",
    [
        Rules.of(2, "0123", leading_zero=False),
        Rules.of(2, "🐂🐄é"),
        Rules.of_words(["où", "ne"]),
        *VERSION_2_RULES,
        *VERSION_3_RULES,
    ],
    ids=str,
)
def test_every_field_survives(rules, tmp_path):
    table = plain_table(rules)
    table = table._replace(
        recipe=Recipe("beam", "last-round", 9, table.tree.root.guess, True, 30),
        claims=Claims(table.claims.figures, True, True, 1, True),
    )
    storage.write(table, tmp_path / "table")
    assert storage.read(tmp_path / "table") == table
    assert os.listdir(tmp_path) == ["table"]


def test_every_cut_is_refused():
    assert "is empty" in refusal(b"")
    for size in range(1, len(CONTENT)):
        assert ("cut short" if size > 22 else "not a strategy table") in refusal(CONTENT[:size])


def test_every_flipped_bit_is_refused():
    for bit in range(8 * len(CONTENT)):
        flipped = bytearray(CONTENT)
        flipped[bit // 8] ^= 1 << bit % 8
        message = refusal(bytes(flipped))
        assert "damaged" in message or "not a strategy table" in message


@given(st.binary(max_size=60))
def test_anything_after_the_signature_is_refused(tail):
    assert "damaged" in refusal(CONTENT[:23] + tail)


@pytest.mark.parametrize(
    "content", [b"0123,4567\n", b"\x89PNG\r\n", msgpack.packb({"format": "other", "version": 1})]
)
def test_foreign_files_are_refused(content):
    assert "is not a strategy table" in refusal(content)


def test_a_newer_file_asks_for_an_upgrade():
    message = refusal(resealed(CONTENT, lambda fields: fields.update(version=4, tree="anything")))
    assert "version 4" in message and "upgrade" in message and "damaged" not in message


def test_unknown_keys_are_ignored():
    def extend(fields):
        fields["note"] = fields["claims"]["seconds"] = 3

    assert storage.decode(resealed(CONTENT, extend), "extended") == TABLE


@pytest.mark.parametrize(
    ("section", "key", "value", "reason"),
    [
        ("rules", "length", "3", "rules.length is missing or of the wrong type"),
        ("rules", "symbols", "0012", "given twice"),
        ("rules", "words", [1], "other than words"),
        ("rules", "words", ["abc"], "contradict"),
        ("recipe", "objective", "luck", "from a newer release"),
        ("claims", "by_round", [], "does not count secrets"),
        ("tree", "guesses", "012", "differ in length"),
        ("tree", "rounds", bytes([1] * 24), "do not form a tree"),
        ("tree", "wins", bytes([2] + [1] * 23), "other than 0 and 1"),
    ],
)
def test_nonsense_under_a_right_checksum_is_refused(section, key, value, reason):
    assert reason in refusal(resealed(CONTENT, lambda fields: fields[section].update({key: value})))


@pytest.mark.parametrize(
    ("section", "key", "value", "reason"),
    [
        ("rules", "hard_mode", True, "needs --feedback marks"),
        ("rules", "weights", [1, 2], "each of the 6 secrets"),
        ("rules", "weights", [1, 2, 3, 4, 5, -6], "0 or more"),
        ("rules", "weights", [1, 2, 3, 4, 5, 6.5], "other than weights"),
        ("rules", "weights", [2, 2, 4, 4, 6, 6], "contradict"),
        ("rules", "weight_unit", float("nan"), "other than weights"),
        ("rules", "weight_unit", 0, "contradict"),
        ("claims", "weighted", [1], "weight of each round"),
    ],
)
def test_nonsense_in_the_rules_of_version_3_is_refused(section, key, value, reason):
    content = storage.encode(plain_table(WEIGHTED))
    assert reason in refusal(resealed(content, lambda fields: fields[section].update({key: value})))


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 100)
    assert "past the limit" in refusal(CONTENT)


def test_unreadable_and_unwritable_paths_are_named(tmp_path):
    with pytest.raises(TableError, match=r"cannot read .*absent"):
        storage.read(tmp_path / "absent")
    with pytest.raises(TableError, match=r"cannot write .*absent"):
        storage.write(TABLE, tmp_path / "absent" / "table")


def test_a_full_disk_keeps_the_old_table(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    storage.write(TABLE, tmp_path / "table")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TableError, match="No space left"):
        storage.write(plain_table(GAMES["baseball"]), tmp_path / "table")
    assert os.listdir(tmp_path) == ["table"] and storage.read(tmp_path / "table") == TABLE


def test_a_version_1_file_opens_whole():
    table = storage.read(VERSION_1)
    assert table.rules == Rules(3, "0123")
    assert table.recipe == Recipe("exact", "worst-case", 4, "123", False, None)
    assert table.claims == Claims(Figures((1, 4, 13, 6)), True, True, None, False)
    assert verify(table).ok


def test_a_version_2_file_opens_whole():
    table = storage.read(VERSION_2)
    rules = table.rules
    assert (rules.feedback, rules.secrets, rules.words[0]) == ("marks", 16, "batter")
    assert rules.guess_words == ("attest", "lumbar", "rebels", "tables")
    assert table.claims == Claims(Figures((1, 2, 3, 4, 3, 2, 0, 1)))
    assert verify(table).ok


def test_a_version_3_file_opens_whole():
    table = storage.read(VERSION_3)
    rules = table.rules
    assert (rules.words[:2], rules.hard_mode, rules.weight_unit) == (("bill", "dill"), True, 0.5)
    assert rules.weights == (50, 1, 30, 60, 20, 40, 5, 8)
    assert table.claims.figures == table.tree.root.figures() == verify(table).figures
    assert verify(table).ok and storage.encode(table) == VERSION_3.read_bytes()


@pytest.mark.parametrize("path", [VERSION_1, VERSION_2], ids=lambda path: path.stem)
def test_an_old_table_is_stored_again_as_version_3(path):
    content = storage.encode(storage.read(path))
    assert msgpack.unpackb(content)["version"] == 3
    assert storage.decode(content, "again") == storage.read(path)


def number_by_the_docs(feedback, guess, secret):
    exact = [ours == theirs for ours, theirs in zip(guess, secret, strict=True)]
    bulls = sum(exact)
    matches = sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))
    spare, marks = [symbol for at, symbol in enumerate(secret) if not exact[at]], 0
    for symbol, is_exact in zip(guess, exact, strict=True):
        if is_elsewhere := not is_exact and symbol in spare:
            spare.remove(symbol)
        marks = 3 * marks + 2 * is_exact + is_elsewhere
    return {
        "bulls-and-cows": 16 * bulls + matches - bulls,
        "each-place-alone": 16 * bulls + sum(symbol in secret for symbol in guess) - bulls,
        "bulls": bulls,
        "matches": matches,
        "marks": marks,
    }[feedback]


def rounds_by_the_docs(content, secret):
    """Play a secret from a table file, knowing only docs/table-format.md."""
    assert content[1:23] == b"\xa6format\xaestrategy-table"
    assert zlib.crc32(content[:-4]) == int.from_bytes(content[-4:], "little")
    table = msgpack.unpackb(content)
    feedback = table["rules"]["feedback"] if table["version"] > 1 else "bulls-and-cows"
    length, tree, node = table["rules"]["length"], table["tree"], 0
    width = 2 if feedback == "marks" and length > 5 else 1
    column = tree["scores"]
    scores = [int.from_bytes(column[i : i + width], "little") for i in range(0, len(column), width)]
    while (guess := tree["guesses"][node * length : (node + 1) * length]) != secret:
        parent, wanted = tree["rounds"][node], number_by_the_docs(feedback, guess, secret)
        node += 1
        while (tree["rounds"][node], scores[node]) != (parent + 1, wanted):
            assert tree["rounds"][node] > parent
            node += 1
    assert tree["wins"][node] == 1
    return tree["rounds"][node]


@pytest.mark.parametrize(
    "source",
    [VERSION_1, VERSION_2, VERSION_3, Rules.of(3, "a🐂é", True), *VERSION_2_RULES],
    ids=lambda source: getattr(source, "stem", str(source)),
)
def test_a_reader_written_from_the_docs_plays_every_secret(source):
    is_file = not isinstance(source, Rules)
    content = source.read_bytes() if is_file else storage.encode(plain_table(source, seed=1))
    secrets = storage.decode(content, "table").rules.codes()
    rounds = [rounds_by_the_docs(content, secret) for secret in secrets]
    by_round = [rounds.count(last) for last in range(1, max(rounds) + 1)]
    assert by_round == msgpack.unpackb(content)["claims"]["by_round"]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_shipped_tables_are_written_back_byte_for_byte(path):
    assert storage.encode(shipped(path)) == path.read_bytes()
