"""A file that is no certificate gets one line, and the exit code 2."""

import zlib
from random import Random

import msgpack
import pytest
from proofs import tight_certificate
from trees import SHIPPED

from strategy import Rules
from strategy.proofs import certificate, checker

SOUND = tight_certificate(Rules.of(2, "01234", repeats=True))
CONTENT = certificate.encode(SOUND)
VERSION_2_RULES = SOUND.rules._replace(feedback="x" * 10_000)._asdict()


def sealed(covered):
    return covered + zlib.crc32(covered).to_bytes(4, "little")


def rewritten(**changes):
    """Return the file with other values and the right checksum. `...` removes a key."""
    fields = msgpack.unpackb(CONTENT) | changes
    checksum = fields.pop("checksum")
    kept = {key: value for key, value in fields.items() if value is not ...}
    return sealed(msgpack.packb(kept | {"checksum": checksum})[:-4])


@pytest.fixture
def outcome(cli, tmp_path):
    def run(content):
        (tmp_path / "proof").write_bytes(content)
        return cli("check", tmp_path / "proof")

    return run


@pytest.fixture
def refusal(outcome):
    def run(content):
        code, out, err = outcome(content)
        assert (code, out, err.count("\n")) == (2, "", 1) and len(err) < 400
        return err

    return run


def test_a_file_gives_back_what_was_stored(tmp_path, outcome):
    for stored in (SOUND, tight_certificate(Rules.of_words(["ab", "ba"], feedback="marks"), "ba")):
        assert outcome(certificate.encode(stored)).code == 0
        assert certificate.read(tmp_path / "proof") == stored
    assert outcome(rewritten(remark="a key of a later release")).code == 0


def test_a_file_cut_anywhere(refusal):
    assert "is empty" in refusal(b"")
    for size in range(1, len(CONTENT), 7):
        assert ("is cut short" if size >= 29 else "not a certificate") in refusal(CONTENT[:size])


def test_foreign_files(refusal, cli, tmp_path):
    assert "is a table" in refusal(SHIPPED[0].read_bytes())
    for content in (b"1234 1A2B\n", Random(0).randbytes(5000), msgpack.packb({"format": "other"})):
        assert "is not a certificate" in refusal(content)
    for path in (tmp_path, tmp_path / "missing", ""):
        code, _, err = cli("check", path)
        assert code == 2 and "cannot read" in err


def test_oversized_files(refusal, cli, tmp_path, monkeypatch):
    with open(tmp_path / "huge", "wb") as file:
        file.write(CONTENT)
        file.truncate(2**30)
    assert "past the limit of 16 MiB" in cli("check", tmp_path / "huge").err
    rules = msgpack.unpackb(CONTENT)["rules"]
    for length in (7, 14, 2**62):
        assert "past the limit" in refusal(rewritten(rules=rules | {"length": length}))
    monkeypatch.setattr(checker, "MAX_MEMBERS", 5)
    assert "past the limit" in refusal(CONTENT)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"version": "1"}, "version"),
        ({"rules_version": 9}, "version 9"),
        ({"rules_version": "1" * 10_000}, "rules_version is not a whole number"),
        ({"rules": None}, "rules"),
        ({"rules_version": 2, "rules": VERSION_2_RULES}, "does not know the feedback 'xxx"),
        *(({key: ...}, key) for key in certificate.Certificate._fields),
        ({"first_guess": "07"}, "first_guess"),
        ({"first_guess": 12}, "first_guess"),
        ({"consistent": 1}, "consistent"),
        ({"least_rounds": 0}, "least_rounds"),
        ({"least_total": 1.5}, "least_total"),
        ({"within": True}, "within"),
        ({"least_rounds": None, "least_total": None}, "least_rounds or least_total"),
        *(
            ({"total_proof": [row]}, "total_proof")
            for row in (
                7,
                [0, 0, 0, 1],
                [0, True, 0, 1, []],
                [0, 0, 0, float("nan"), []],
                [0, 0, 0, 1, [[b"\0\1"]]],
                [0, 0, 0, 1, [[[0, 1], [0, 1, 2, 3, 4]]]],
            )
        ),
    ],
)
def test_a_sealed_file_of_the_wrong_shape(refusal, changes, cause):
    assert cause in refusal(rewritten(**changes))


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        (msgpack.packb("within") + b"\x09", "a key twice: 'within'"),
        (msgpack.packb("note") + b"\x82\xa1a\x01\xa1a\x02", "a key twice: 'a'"),
        (msgpack.packb("note") + b"\x91" * 5000 + b"\x01", "well-formed MessagePack"),
        (msgpack.packb("note") + b"\xc1", "well-formed MessagePack"),
        (msgpack.packb("note") + b"\x01\xa1a\x01", "well-formed MessagePack"),
        (b"", "incomplete"),
    ],
    ids=["twice", "twice within", "deep", "no type", "more after it", "a pair too few"],
)
def test_a_sealed_file_that_is_no_plain_map(refusal, pair, cause):
    head, key, tail = CONTENT[1:-4].rpartition(msgpack.packb("checksum"))
    assert cause in refusal(sealed(bytes([CONTENT[0] + 1]) + head + pair + key + tail))


def test_an_opening_that_consistent_play_rules_out(refusal):
    wider = Rules.of(2, "012", guess_repeats=True)
    assert "first_guess" in refusal(
        certificate.encode(SOUND._replace(rules=wider, first_guess="00", consistent=True))
    )


def test_huge_numbers_prove_nothing(outcome):
    for key in ("least_rounds", "least_total"):
        assert outcome(rewritten(**{key: 2**64 - 1})).code == 1
    claims = [[0, 0, 0, 2**64 - 1, []]]
    assert outcome(rewritten(least_total=2**64 - 1, within=2**64 - 1, total_proof=claims)).code == 1


def test_any_changed_byte_gets_a_verdict_or_one_line(outcome, refusal):
    chance = Random(0)
    for _ in range(150):
        changed = bytearray(CONTENT)
        changed[chance.randrange(29, len(changed) - 4)] ^= 1 << chance.randrange(8)
        assert "damaged" in refusal(changed)
        code, out, err = outcome(sealed(changed[:-4]))
        assert ("OK", "FAILED", "")[code] in out and err.count("\n") == (code == 2)
