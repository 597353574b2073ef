"""Opens the library for this processor, and calls it. Nothing here compiles."""

import ctypes
import os
from functools import cache
from threading import RLock
from typing import Any

from strategy.errors import InputError, LimitError, SolverError
from strategy.solver.backend import processor, sources
from strategy.solver.backend.records import Record, structure
from strategy.solver.backend.targets import ENTRY_PREFIX, PROBE, WEB, X86, Target, this_platform

SETTING, CHECKED = "STRATEGY_KERNELS", "checked"  # It names that, or a level.
loading = RLock()
_loaded: list["Kernels"] = []
_version = cache(sources.kernel_version)
# A forked child would inherit the lock, but not the thread that has it.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=loading.acquire, after_in_parent=loading.release, after_in_child=loading.release
    )


class Kernels:
    """The entry kernels, by name. Each takes and returns 64-bit words, and releases the GIL."""

    def __init__(self, target: Target) -> None:
        self.target, self._library = target, _open(target)
        self._functions: dict[str, Any] = {}

    def call(self, name: str, *arguments: Any) -> int:
        """Return a kernel's result, or raise its error. It takes numbers, records and arrays."""
        words = [word for argument in arguments for word in self._words(argument)]
        if name not in self._functions:
            shape = ctypes.CFUNCTYPE(ctypes.c_char_p, *[ctypes.c_int64] * (1 + len(words)))
            self._functions[name] = shape((ENTRY_PREFIX + name, self._library))
        result = ctypes.c_int64()
        if error := self._functions[name](ctypes.addressof(result), *words):
            if error.startswith(b"MemoryError"):
                raise LimitError("the tree is too deep for the search's memory")
            raise SolverError(f"the search failed a check of its own: {error.decode()}")
        return result.value

    def layout(self, record: type[Record]) -> Any:
        """Return the ctypes class through which Python reads and writes a record."""
        return structure(record, self.target.checked)

    def filled(self, record: type[Record], *values: Any) -> Any:
        """Return a record of numbers and arrays, in the order of its fields."""
        words = (each if isinstance(each, int) else self._words(each) for each in values)
        return self.layout(record)(*words)

    def _words(self, argument: Any) -> tuple[int, ...]:
        """The checked build takes an array with its two ends. The caller keeps it alive."""
        if isinstance(argument, int):
            return (argument,)
        if isinstance(argument, ctypes.Structure):
            return (ctypes.addressof(argument),)
        start = ctypes.addressof((ctypes.c_char * 0).from_buffer(argument))
        end = start + memoryview(argument).nbytes
        return (start, start, end) if self.target.checked else (start,)


def load() -> Kernels:
    """Return the kernels, which are opened once in a process."""
    with loading:
        if not _loaded:
            _loaded.append(Kernels(chosen_target()))
        return _loaded[0]


def web_module() -> bytes:
    """Return the kernels as WebAssembly."""
    with open(_path(WEB), "rb") as file:
        return file.read()


def chosen_target() -> Target:
    """Return the best target that this processor can run, unless the setting names another."""
    plain = Target(*this_platform())
    levels = [plain.level]
    if plain.machine == X86:
        probe = _open(plain._replace(level=PROBE))
        probe.strategy_cpuid.restype = ctypes.c_uint64
        levels = processor.levels(probe.strategy_cpuid, probe.strategy_saved_registers)
    choices = {level: plain._replace(level=level) for level in levels}
    choices[CHECKED] = choices[levels[0]]._replace(checked=True)
    wanted = os.environ.get(SETTING) or levels[0]
    if wanted not in choices:
        raise InputError(f"{SETTING} is {wanted!r}; here it can be {', '.join(choices)} or empty")
    return choices[wanted]


def _path(target: Target) -> str:
    if path := sources.find(target.name, _version()):
        return path
    setting = f"{SETTING}={os.environ[SETTING]} " if os.environ.get(SETTING) else ""
    raise SolverError(
        f"the compiled search ({target.name}) is missing, damaged or older than its source. "
        f"In a checkout, run `{setting}make install`; otherwise install the package again"
    )


def _open(target: Target) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(_path(target))
    except OSError as error:
        raise SolverError(f"the system would not load the compiled search: {error}") from None
