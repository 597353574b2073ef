"""The certificate file. docs/certificates.md defines it. Reading one proves nothing yet."""

from math import inf
from typing import Any, NamedTuple
from zlib import crc32

import msgpack

from strategy.errors import InputError, LimitError, StrategyError
from strategy.files import StrPath, attempting
from strategy.game.rules import Rules
from strategy.tables import schema, storage

FORMAT, VERSION = "strategy-certificate", 1
MAX_BYTES = 16 * 2**20
MAX_PAIRS = 2**30  # of a secret and a guess: the checker holds every score,
MAX_MEMBERS = 2**27  # and the sets of all the claims of a proof
_MAX_REASON = 160  # characters; it may quote the file
_SIGNATURE: bytes = msgpack.packb("format") + msgpack.packb(FORMAT)

Renaming = tuple[bytes, bytes]  # the old place of each new place; the new number of each symbol


class SetClaim(NamedTuple):
    """No tree for a set, within the rounds that are left, has a total below the bound.

    Claim 0 is about all the secrets. Any other is about a part of an earlier claim's set.
    """

    parent: int
    guess: int
    score: int
    bound: int | None  # None says that no tree fits in the rounds
    renamings: tuple[Renaming, ...]


class Proof(NamedTuple):
    """The claims for one stated bound: that no tree of so many rounds has a lower total."""

    name: str  # "rounds" or "total"
    rounds: float
    bound: float
    claims: tuple[SetClaim, ...]


class Certificate(NamedTuple):
    """Lower bounds for the trees that meet the conditions, each with the claims that prove it."""

    rules: Rules
    first_guess: str | None = None
    consistent: bool = False
    least_rounds: int | None = None
    least_total: int | None = None  # of a tree of at most `within` rounds
    within: int | None = None
    rounds_proof: tuple[SetClaim, ...] = ()
    total_proof: tuple[SetClaim, ...] = ()

    def proofs(self) -> list[Proof]:
        """Return the proof of each bound that is stated. Any other claims count for nothing."""
        proofs = []
        if self.least_rounds is not None:
            proofs.append(Proof("rounds", self.least_rounds - 1, inf, self.rounds_proof))
        if self.least_total is not None:
            proofs.append(Proof("total", self.within or inf, self.least_total, self.total_proof))
        return proofs


def check_provable(rules: Rules) -> None:
    """Raise LimitError if the game is too large for a certificate, or has a rule that it lacks."""
    if rules.weights or rules.hard_mode:
        lacked = "weights" if rules.weights else "hard mode"
        raise LimitError(f"a certificate cannot prove a game with {lacked}")
    if rules.secrets * rules.guesses > MAX_PAIRS:
        raise LimitError(
            f"{rules.secrets:,} secrets times {rules.guesses:,} guesses are past the limit of "
            f"{MAX_PAIRS:,} for a certificate"
        )


def encode(certificate: Certificate) -> bytes:
    """Return the bytes of the file. Equal certificates give equal bytes."""
    rules = certificate.rules.unweighted  # Equal weights change no proof.
    fields = {"format": FORMAT, "version": VERSION, "rules_version": schema.version_for(rules)}
    fields |= certificate._asdict() | {"rules": schema.rules_fields(rules), "checksum": bytes(4)}
    covered: bytes = msgpack.packb(fields)[:-4]
    return covered + crc32(covered).to_bytes(4, "little")


def is_certificate(content: bytes) -> bool:
    """Return whether the bytes start as a certificate does."""
    return content.startswith(_SIGNATURE, 1)


def read(path: StrPath) -> Certificate:
    """Return the certificate in a file, or raise an error that says why there is none."""
    with attempting("read", path), open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if storage.is_table(content):
        raise InputError(f"{path} is a table, not a certificate; `strategy verify` checks tables")
    if not is_certificate(content):
        raise InputError(f"{path} is {'not a certificate' if content else 'empty'}")
    if len(content) > MAX_BYTES:
        raise LimitError(f"{path} is past the limit of {MAX_BYTES >> 20} MiB for a certificate")
    if content[-4:] != crc32(content[:-4]).to_bytes(4, "little"):  # This only finds accidents.
        raise InputError(f"{path} is cut short or damaged; write or copy it again")
    try:
        return _certificate_of(msgpack.unpackb(content, use_list=False, object_pairs_hook=_map_of))
    except schema.UnknownName as name:
        reason = f"this release does not know {name}"
    except (msgpack.UnpackException, msgpack.ExtraData):
        reason = "it is not one well-formed MessagePack map"
    except (StrategyError, ValueError, TypeError) as error:
        reason = str(error)
    reason = reason if len(reason) <= _MAX_REASON else f"{reason[:_MAX_REASON]}..."
    raise InputError(f"{path} cannot be read as a certificate: {reason}")


def _map_of(pairs: Any) -> dict[Any, Any]:
    """Refuse a key that comes twice, since two checkers could each take another value."""
    fields = {}
    for key, value in pairs:
        _require(key not in fields, f"it has a key twice: {key!r}")
        fields[key] = value
    return fields


def _certificate_of(fields: Any) -> Certificate:
    for key in ("version", "rules_version"):
        is_number = isinstance(fields, dict) and type(fields.get(key)) is int
        _require(is_number, f"its {key} is not a whole number")
    version = fields["version"]
    _require(version == VERSION, f"it has version {version}, and this release reads {VERSION}")
    for key in Certificate._fields:
        _require(key in fields, f"it lacks the key {key}")
    values = {key: fields[key] for key in Certificate._fields}
    rules = schema.rules_of({"version": fields["rules_version"], "rules": values["rules"]})
    check_provable(rules)
    _require(type(values["consistent"]) is bool, "its consistent is neither true nor false")
    if (opening := values["first_guess"]) is not None:
        fault_of = rules.fault if values["consistent"] else rules.guess_fault
        fault = fault_of(opening) if type(opening) is str else "is not a string"
        _require(fault is None, f"its first_guess {fault}")
    for key in ("least_rounds", "least_total", "within"):
        is_count = type(values[key]) is int and values[key] > 0
        _require(is_count or values[key] is None, f"its {key} is not a whole number above 0")
    is_stated = values["least_rounds"] or values["least_total"]
    _require(is_stated, "it states no least_rounds or least_total, so there is nothing to prove")
    for key in ("rounds_proof", "total_proof"):
        _require(type(values[key]) is tuple, f"its {key} is not an array")
        for number, row in enumerate(values[key]):
            _require(_is_claim(row), f"claim {number} of its {key} has fields of the wrong types")
        values[key] = tuple(map(SetClaim._make, values[key]))
    return Certificate(**values)._replace(rules=rules)


def _is_claim(row: Any) -> bool:
    bounded = _has_types(row, int, int, int, int, tuple)
    if not bounded and not _has_types(row, int, int, int, type(None), tuple):
        return False
    return all(_has_types(renaming, bytes, bytes) for renaming in row[-1])


def _has_types(row: object, *types: type) -> bool:
    return type(row) is tuple and tuple(map(type, row)) == types


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise ValueError(reason)
