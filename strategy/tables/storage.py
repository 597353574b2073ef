"""The table file: one msgpack map that ends in a checksum. docs/table-format.md defines it."""

from zlib import crc32

import msgpack

from strategy.errors import StrategyError, TableError
from strategy.files import StrPath, attempting, write_atomically
from strategy.tables import schema
from strategy.tables.stored import StoredTable

FORMAT = "strategy-table"
SUFFIX = ".msgpack"
MAX_BYTES = 256 * 2**20
_SIGNATURE: bytes = msgpack.packb("format") + msgpack.packb(FORMAT)


class NewerTable(TableError):
    """The file is sound, and only a later release reads it."""


class DamagedTable(TableError):
    """The file is cut short or has changed, so that no release reads it."""


def encode(table: StoredTable) -> bytes:
    """Return the bytes of a table file. Equal tables give equal bytes."""
    return sealed({"format": FORMAT, **schema.table_fields(table)})


def sealed(fields: dict[str, object]) -> bytes:
    """Return a map in msgpack, with the checksum as its last key."""
    covered: bytes = msgpack.packb(fields | {"checksum": bytes(4)})[:-4]
    return covered + _checksum(covered)


def is_intact(content: bytes) -> bool:
    return content[-4:] == _checksum(content[:-4])


def is_table(content: bytes) -> bool:
    """Return whether the bytes start as a table file does."""
    return content.startswith(_SIGNATURE, 1)


def decode(content: bytes, name: str) -> StoredTable:
    """Return the table in the bytes, or raise a TableError that starts with `name`."""
    if not is_table(content):
        reason = "is not a strategy table" if content else "is empty"
        raise TableError(f"{name} {reason}")
    if len(content) > MAX_BYTES:
        raise TableError(f"{name} is past the limit of {MAX_BYTES >> 20} MiB for a table")
    try:
        fields = msgpack.unpackb(content, use_list=False)
        version = fields["version"]
    except (ValueError, TypeError, KeyError, msgpack.UnpackException):
        raise DamagedTable(f"{name} is cut short or damaged; build or copy it again") from None
    intact = is_intact(content)
    if isinstance(version, int) and version > schema.NEWEST_VERSION:
        raise (NewerTable if intact else TableError)(
            f"{name} has format version {version}, newer than the {schema.NEWEST_VERSION} that "
            f"this release reads{'' if intact else ' (or it is damaged)'}; upgrade to open it"
        )
    if not intact:
        raise DamagedTable(f"{name} is damaged: its checksum is wrong; build or copy it again")
    try:
        return schema.table_of(fields)
    except schema.UnknownName as name_in_file:
        raise NewerTable(
            f"{name} has {name_in_file}, from a newer release; upgrade to open it"
        ) from None
    except (StrategyError, ValueError) as error:
        raise TableError(f"{name} is damaged: {error}") from None


def read(path: StrPath) -> StoredTable:
    """Return the table stored in a file."""
    with attempting("read", path, TableError), open(path, "rb") as file:
        content = file.read(len(_SIGNATURE) + 1)
        if is_table(content):
            content += file.read(MAX_BYTES)
    return decode(content, str(path))


def write(table: StoredTable, path: StrPath) -> None:
    """Store a table. If that fails, a table already at the path stays whole."""
    with attempting("write", path, TableError):
        write_atomically(path, encode(table))


def _checksum(covered: bytes) -> bytes:
    return crc32(covered).to_bytes(4, "little")
