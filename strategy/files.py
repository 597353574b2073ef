"""Where files live, and how they are replaced without ever being half written."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from strategy.errors import InputError, StrategyError

APP = "bulls-and-cows-strategy"
StrPath = str | os.PathLike[str]
_HELD_OPEN = (5, 32)  # Windows' errors for replacing a file that a program has open
_READER_SECONDS = 5.0  # how long to wait for that program


def _user_folder(xdg: str, unix: str, mac: str) -> str:
    base = os.environ.get(xdg)
    if not base and sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA")
    return os.path.join(base or os.path.expanduser(mac if sys.platform == "darwin" else unix), APP)


def shipped_folder() -> str:
    """Return the folder of the shipped tables: inside the package, or beside it in a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    inside = os.path.join(package, "data")
    return inside if os.path.isdir(inside) else os.path.join(os.path.dirname(package), "data")


def data_folder() -> str:
    """Return the folder of the tables that the user has built."""
    chosen = os.environ.get("STRATEGY_DATA_DIR")
    on_mac = "~/Library/Application Support"
    return chosen or _user_folder("XDG_DATA_HOME", "~/.local/share", on_mac)


def cache_folder() -> str:
    """Return the folder of the pages that `page` opens."""
    chosen = os.environ.get("STRATEGY_CACHE_DIR")
    return chosen or _user_folder("XDG_CACHE_HOME", "~/.cache", "~/Library/Caches")


def failure(deed: str, path: StrPath, error: OSError) -> str:
    """Return "cannot read FILE: why", or whatever the deed was."""
    return f"cannot {deed} {path}: {error.strerror or error}"


@contextmanager
def attempting(deed: str, path: StrPath, kind: type[StrategyError] = InputError) -> Iterator[None]:
    """Turn a failure of the system into an error that names the deed and the file."""
    try:
        yield
    except OSError as error:
        raise kind(failure(deed, path, error)) from None


def is_closed_pipe(error: OSError) -> bool:
    """Return whether a write failed because its reader, `head` perhaps, has seen enough."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError | ConnectionResetError)


def is_special(path: StrPath) -> bool:
    """Return whether the path names a device or a pipe, which is written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def check_writable(path: StrPath) -> None:
    """Raise OSError now if `write_atomically` would later, or if the file is read-only."""
    if os.path.isdir(path):
        raise OSError(errno.EISDIR, "it is a folder")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    if not is_special(path):
        with _partial_file(os.path.realpath(path)) as trial, open(trial, "xb") as file:
            file.write(b"\0")


def write_atomically(path: StrPath, content: bytes) -> None:
    """Replace the file in one step. On any error, the old file stays as it was."""
    if is_special(path):
        _write_to_device(path, content)
        return
    target = os.path.realpath(path)
    with _partial_file(target) as partial:
        with open(partial, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace_after_readers(partial, target)


def _write_to_device(path: StrPath, content: bytes) -> None:
    try:
        with open(path, "wb") as device:
            device.write(content)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


@contextmanager
def _partial_file(target: str) -> Iterator[str]:
    """Yield a new name beside the target, and leave no file of that name behind."""
    partial = f"{target}.{os.urandom(4).hex()}.partial"
    try:
        yield partial
    finally:
        with suppress(OSError):
            os.remove(partial)


def _replace_after_readers(partial: str, target: str) -> None:
    deadline = time.monotonic() + _READER_SECONDS
    while True:
        try:
            return os.replace(partial, target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN or os.path.isdir(target):
                raise
            if time.monotonic() > deadline:
                raise OSError(errno.EACCES, "it is open in another program, or protected") from None
        time.sleep(0.02)
