"""Where files live, and how they are replaced without ever being half written."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from strategy.errors import InputError, StrategyError

APP = "bulls-and-cows-strategy"
STANDARD_STREAM = "-"  # as a file's name: standard output, or standard input for reading
StrPath = str | os.PathLike[str]
_HELD_OPEN = (5, 32)  # Windows' errors for replacing a file that a program has open
_READER_SECONDS = 5.0  # how long to wait for that program


def user_folder(xdg: str, unix: str, mac: str) -> str:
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
    return chosen or user_folder("XDG_DATA_HOME", "~/.local/share", on_mac)


def failure(action: str, path: StrPath, error: OSError) -> str:
    """Return a message such as "cannot read FILE: why"."""
    return f"cannot {action} {path}: {error.strerror or error}"


@contextmanager
def attempting(
    action: str, path: StrPath, kind: type[StrategyError] = InputError
) -> Iterator[None]:
    """Turn a failure of the system into an error that names the action and the file."""
    try:
        yield
    except OSError as error:
        raise kind(failure(action, path, error)) from None


def is_closed_pipe(error: OSError) -> bool:
    """Return whether a write failed because its reader, such as `head`, has closed the pipe."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError | ConnectionResetError)


def _identity(path: StrPath, stream: int) -> object:
    """Return a value that all names of one file share, links too. `-` names the given stream."""
    with suppress(OSError):
        status = os.stat(stream if path == STANDARD_STREAM else path)
        if status.st_ino:  # Devices and pipes have no number on Windows.
            return status.st_dev, status.st_ino
    return stream if path == STANDARD_STREAM else os.path.normcase(os.path.realpath(path))


def is_standard_output(path: StrPath) -> bool:
    """Return whether the path is `-`, or another name of what standard output goes to."""
    return is_same_output(path, STANDARD_STREAM)


def is_stream(path: StrPath) -> bool:
    """Return whether the path names a stream, a device or a pipe: written to, never replaced."""
    is_device = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return is_device or is_standard_output(path)


def is_terminal(path: StrPath) -> bool:
    """Return whether what is written to the path appears on a terminal."""
    with suppress(OSError, ValueError):  # Windows measures only the standard streams.
        if is_standard_output(path):
            return bool(os.get_terminal_size(1))
        if stat.S_ISCHR(os.stat(path).st_mode):
            with open(path, "wb") as device:
                return bool(os.get_terminal_size(device.fileno()))
    return False


def is_same_output(one: StrPath, other: StrPath) -> bool:
    """Return whether two outputs would end up in one place. Neither has to exist yet."""
    is_discarded = os.devnull in map(os.path.normcase, (one, other))
    return not is_discarded and _identity(one, 1) == _identity(other, 1)


def is_same_input(one: StrPath, other: StrPath) -> bool:
    return _identity(one, 0) == _identity(other, 0)


def overwrites(output: StrPath, source: StrPath) -> bool:
    """Return whether writing the output would change a file that is read, under any name."""
    is_stored = os.path.isfile(0 if source == STANDARD_STREAM else source)
    return is_stored and _identity(output, 1) == _identity(source, 0)


def check_writable(path: StrPath) -> None:
    """Raise OSError now if `write_atomically` would later, or if the file is read-only."""
    if is_standard_output(path):
        return
    if os.path.isdir(path):
        raise OSError(errno.EISDIR, "it is a folder")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    if not is_stream(path):
        with _partial_file(os.path.realpath(path)) as trial, open(trial, "xb") as file:
            file.write(b"\0")


def write_atomically(path: StrPath, content: bytes) -> None:
    """Replace the file in one step, and keep its mode. On any error, it stays as it was."""
    if is_standard_output(path):
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    if is_stream(path):
        _write_to_device(path, content)
        return
    target = os.path.realpath(path)
    with _partial_file(target) as partial:
        with open(partial, "xb") as file:
            with suppress(OSError):  # The file is new, or its disk keeps no modes.
                os.chmod(partial, stat.S_IMODE(os.stat(target).st_mode))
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
