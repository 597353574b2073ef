"""How both commands print, read and end, alike on every system: streams and exit codes."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from typing import Any, TextIO, cast

from strategy.errors import NegativeAnswer, NoStrategyFound, StrategyError
from strategy.files import attempting, failure, is_closed_pipe
from strategy.messages import printable

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130
_INPUT = "standard input"
_MAX_BYTES = 2**20  # of it
_ANSI_MODE = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


class Printer:
    """Standard output while a command runs. Text is made printable; `buffer` takes bytes."""

    def __init__(self, stream: TextIO, text_to: TextIO | None = None) -> None:
        self._stream, self._text_to = stream, text_to or stream

    def write(self, text: str) -> int:
        self._text_to.write(printable(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream if name == "buffer" else self._text_to, name)


def note(*remarks: str) -> None:
    """Print remarks that are not part of the result, a line each."""
    for remark in remarks:
        print(printable(remark), file=sys.stderr, flush=True)


class Notes(list[str]):
    """Keeps each remark for the JSON, and prints it unless it is to be `silent`."""

    silent = False

    def add(self, *remarks: str) -> None:
        self.extend(remarks)
        note(*(() if self.silent else remarks))


def print_json(value: object) -> None:
    import json  # Most lookups do without it.

    print(json.dumps(value), flush=True)


def guarded(program: str, command: Callable[[list[str]], int], argv: list[str]) -> int:
    """Run a command and return its exit code. An error becomes one line, never a traceback."""
    _prepare_streams()
    with redirect_stdout(Printer(sys.stdout)):
        try:
            try:
                return command(argv)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt as interrupt:
            note(f"\n{program}: interrupted" + "".join(f"; {hint}" for hint in interrupt.args))
            return INTERRUPTED
        except NegativeAnswer as answer:
            note(f"{program}: {answer}")
            return UNDECIDED if isinstance(answer, NoStrategyFound) and not answer.proven else NO
        except Exception as error:
            cause = _cause(error)
            note(f"{program}: {cause}")
            if "--json" in argv:
                with suppress(StrategyError):  # Standard output may be full.
                    print_json({"error": cause})
            return BAD_INPUT


def _cause(error: Exception) -> str:
    if isinstance(error, StrategyError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        return failure("use", error.filename or "the system", error)
    if os.environ.get("STRATEGY_DEBUG"):
        raise error
    return f"internal error: {error!r}; STRATEGY_DEBUG=1 shows where"


class _RedirectedOutput(io.FileIO):
    """Once a write fails, it discards the rest, and the work goes on."""

    failed = False

    def write(self, content: Any, /) -> int:
        if not self.failed:
            try:
                return super().write(content)
            except OSError as error:
                self.failed = True
                if self.name == 1 and not is_closed_pipe(error):  # A full disk loses a result.
                    raise StrategyError(failure("write", "standard output", error)) from None
        return len(content)

    def isatty(self) -> bool:
        return False


def _prepare_streams() -> None:
    """Keep closed streams and odd symbols from ending the command. Redirected output is UTF-8."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.stdout is sys.__stdout__:
        sys.stdout = _prepared(sys.stdout)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _prepared(sys.stderr)


def _prepared(stream: Any) -> TextIO:
    if terminal_size(stream):
        _allow_colour(stream)
        return stream  # type: ignore[no-any-return]
    return io.TextIOWrapper(
        io.BufferedWriter(_RedirectedOutput(stream.fileno(), "w", closefd=False)),
        stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8",
        "backslashreplace",
        line_buffering=stream.line_buffering or stream.write_through,
    )


def _allow_colour(terminal: TextIO) -> None:
    """Have a Windows console obey ANSI codes. One that cannot counts as a dumb terminal."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno()))
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        if not kernel.SetConsoleMode(console, mode.value | _ANSI_MODE):
            os.environ["TERM"] = "dumb"


def terminal_size(output: TextIO) -> tuple[int, int] | None:
    """Return the columns and lines of a terminal, or None. Windows' NUL only claims to be one."""
    try:
        columns, lines = os.get_terminal_size(output.fileno())
    except (OSError, ValueError):
        return None
    return (columns or 80, lines or 24) if output.isatty() else None


def reader_has_gone() -> bool:
    """Return whether what is printed now goes nowhere."""
    output = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return isinstance(output, _RedirectedOutput) and output.failed


def input_begins_within(seconds: float) -> bool:
    """Return whether standard input has something to read, or has ended, in that time."""
    try:
        if sys.platform == "win32":
            from _winapi import PeekNamedPipe
            from msvcrt import get_osfhandle

            deadline = time.monotonic() + seconds
            while not PeekNamedPipe(get_osfhandle(sys.stdin.fileno()))[0]:
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.005)
            return True
        from select import select

        return bool(select([sys.stdin], [], [], seconds)[0])
    except OSError:  # It is no pipe, or a closed one: reading will not wait.
        return True


def input_lines() -> Iterator[str]:
    """Yield each line of redirected input as soon as it has come."""
    content, yielded, has_ended = b"", 0, False
    while not has_ended:
        with attempting("read", _INPUT):
            more = cast(io.BufferedReader, sys.stdin.buffer).read1(_MAX_BYTES)
        content, has_ended = content + more, not more
        if len(content) > _MAX_BYTES:
            raise StrategyError(f"{_INPUT} is past the limit of {_MAX_BYTES:,} bytes")
        if content and (has_ended or content.endswith((b"\n", b"\n\0"))):  # Characters are whole.
            from strategy.parsing.text import decode  # A lookup with no input does without it.

            lines = decode(content, _INPUT).splitlines()  # Only its start says that it is UTF-16.
            yield from lines[yielded:]
            yielded = len(lines)
