"""Finished units on disk, so that a build can go on where it stopped.

The file is a row of frames: a length, a CRC-32 and a msgpack value. The first value says what is
being built and by which code. Each other one is a unit with its report.
"""

import os
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any, BinaryIO
from zlib import crc32

import msgpack

from build_tables.scheduling.units import Report, Unit, search_version
from strategy.files import failure
from strategy.game.rules import Rules
from strategy.solver.goals import Goal
from strategy.tables.stored import Recipe

_FRAME = struct.Struct("<II")
_SYNC_SECONDS = 10


class Checkpoint:
    """The log of one build. With no target, or if the file cannot be kept, it keeps nothing."""

    def __init__(
        self,
        target: str | None,
        rules: Rules,
        recipe: Recipe,
        fresh: bool,
        notify: Callable[[str], None],
    ) -> None:
        identity = sha256(repr((rules, recipe, search_version())).encode()).hexdigest()
        self.path = f"{target}.{identity[:8]}.checkpoint"
        self.finished: list[tuple[Unit, Report]] = []  # by earlier runs
        self._notify, self._synced = notify, time.monotonic()
        self._file: BinaryIO | None = None
        self._has_work = False
        if target is not None:
            try:
                self._open(identity, fresh)
            except OSError as error:
                self._give_up(error)

    @property
    def kept(self) -> bool:
        return self._file is not None

    def record(self, unit: Unit, report: Report) -> None:
        try:
            self._append((unit, report))
            self._has_work = True
        except OSError as error:
            self._give_up(error)

    def close(self, is_done: bool = False) -> None:
        """Let go of the file. Remove it if the build is done, or if it holds no work."""
        if self._file is None:
            return
        with self._file as file:
            if is_done or not self._has_work:
                if sys.platform == "win32":  # Elsewhere the lock is held until it is gone.
                    file.close()
                with suppress(OSError):
                    os.remove(self.path)
        self._file = None

    def _open(self, identity: str, fresh: bool) -> None:
        self._file = file = open(self.path, "a+b", buffering=0)  # noqa: SIM115 - kept open
        if not _lock(file):
            self._notify("Another build of this table is running, so this one keeps no checkpoint.")
            self._has_work = True  # the other build's
            self.close()
            return
        file.seek(0)
        saved = [] if fresh else list(frames(file.read()))
        if not saved or saved[0][0] != identity:
            file.truncate(0)
            self._append(identity)
            return
        file.truncate(saved[-1][1])
        for ((goal, *unit), report), _ in saved[1:]:
            self.finished.append((Unit(Goal(*goal), *unit), Report(*report)))
        if self.finished:
            self._has_work = True
            self._notify(f"Resuming from {len(self.finished):,} finished units in {self.path}.")

    def _append(self, value: object) -> None:
        if self._file is None:
            return
        payload = msgpack.packb(value)
        frame = _FRAME.pack(len(payload), crc32(payload)) + payload
        while frame:
            frame = frame[self._file.write(frame) :]
        if time.monotonic() > self._synced + _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def _give_up(self, error: OSError) -> None:
        self._notify(f"Going on without saving: {failure('write', self.path, error)}.")
        self.close()


def _lock(file: BinaryIO) -> bool:
    """Lock the file until it is closed or the process dies. Return False if another has."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def frames(content: bytes) -> Iterator[tuple[Any, int]]:
    """Yield each value with the offset of its end, up to the first incomplete or damaged frame."""
    end = 0
    while end + _FRAME.size <= len(content):
        size, checksum = _FRAME.unpack_from(content, end)
        end += _FRAME.size + size
        payload = content[end - size : end]
        if not payload or len(payload) != size or crc32(payload) != checksum:
            return
        yield msgpack.unpackb(payload, use_list=False), end
