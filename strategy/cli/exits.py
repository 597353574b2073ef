"""How both commands print and end: the exit codes, and the guard that turns errors into them."""

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import Any, TextIO

from strategy.cli import streams
from strategy.errors import NegativeAnswer, NoStrategyFound, StrategyError
from strategy.files import failure
from strategy.messages import printable

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130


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


def guarded(program: str, command: Callable[[list[str]], int], argv: list[str]) -> int:
    """Run a command and return its exit code. An error becomes one line, never a traceback."""
    streams.prepare()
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
                import json

                with suppress(StrategyError):  # Standard output may be full.
                    print(json.dumps({"error": cause}), flush=True)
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
