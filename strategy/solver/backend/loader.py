"""Picks the machine code for this processor, and calls it. Neither needs Numba."""

import ctypes
import os
from collections.abc import Callable
from threading import RLock
from typing import Any, NamedTuple

from strategy.errors import InputError, LimitError, SolverError
from strategy.solver.backend import processor, sources
from strategy.solver.backend.images import ENTRY_PREFIX, address_of, map_image
from strategy.solver.backend.records import Record, structure
from strategy.solver.backend.targets import X86_TRIPLES, this_family, this_machine

SETTING = "STRATEGY_KERNELS"
LOCAL, CHECKED = "local", "checked"  # compiled on this machine; and so, with every check
Notify = Callable[[str], None]
loading = RLock()
_loaded: list["Kernels"] = []
# A forked child would inherit the lock, but not the thread that has it.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=loading.acquire, after_in_parent=loading.release, after_in_child=loading.release
    )


class MachineCode(NamedTuple):
    name: str  # of a shipped target, with its image; or LOCAL or CHECKED, with an object file
    content: bytes


class Kernels:
    """The entry kernels, by name. Each takes and returns 64-bit words, and releases the GIL."""

    def __init__(self, code: MachineCode) -> None:
        self.code, self.checked = code, code.name == CHECKED
        is_object = code.name in (LOCAL, CHECKED)
        self._address = (_map_object if is_object else map_image)(code.content)
        self._functions: dict[str, Any] = {}

    def call(self, name: str, *words: int) -> int:
        """Return a kernel's result, or raise its error."""
        if name not in self._functions:
            shape = ctypes.CFUNCTYPE(ctypes.c_char_p, *[ctypes.c_int64] * (1 + len(words)))
            self._functions[name] = shape(self._address(ENTRY_PREFIX + name))
        result = ctypes.c_int64()
        if error := self._functions[name](ctypes.addressof(result), *words):
            if error.startswith(b"MemoryError"):
                raise LimitError("the tree is too deep for the search's memory")
            raise SolverError(f"the search failed a check of its own: {error.decode()}")
        return result.value

    def layout(self, record: type[Record]) -> Any:
        """Return the ctypes class through which Python reads and writes a record."""
        return structure(record, self.checked)

    def span(self, buffer: Any) -> tuple[int, ...]:
        """Return what a record holds for an array. The caller keeps the buffer alive."""
        start = address_of(buffer)
        return (start, start, start + memoryview(buffer).nbytes) if self.checked else (start,)


def load(notify: Notify = lambda _: None, code: MachineCode | None = None) -> Kernels:
    """Return the kernels: `code` if given, else shipped ones, else ones compiled here."""
    with loading:
        if not _loaded:
            _loaded.append(Kernels(code or machine_code(notify)))
        return _loaded[0]


def web_module() -> bytes:
    """Return the kernels as WebAssembly."""
    from strategy.solver.backend import toolchain

    return toolchain.web_module(lambda _: None)


def machine_code(notify: Notify) -> MachineCode:
    wanted = os.environ.get(SETTING)
    if wanted not in (None, "", LOCAL, CHECKED):
        raise InputError(f"{SETTING} is {wanted!r}; it can be {LOCAL}, {CHECKED} or empty")
    described = "NUMBA_CPU_NAME" in os.environ or "NUMBA_CPU_FEATURES" in os.environ
    if not (wanted or described) and (shipped := _shipped_code()):
        return shipped
    from strategy.solver.backend.toolchain import local_code

    return MachineCode(wanted or LOCAL, local_code(wanted == CHECKED, notify))


def _shipped_code() -> MachineCode | None:
    """Return the best image that this processor can run, if it was made from today's sources."""
    version, name = sources.kernel_version(), this_family()

    def image(target: str) -> bytes | None:
        return sources.read_sealed(sources.shipped_path(sources.SHIPPED_FOLDER, version, target))

    if name in X86_TRIPLES:
        level = _level(image(f"{name}-probe"))
        name = level and f"{name}-{level}"
    return MachineCode(name, content) if name and (content := image(name)) else None


def _level(probe: bytes | None) -> str | None:
    if probe is None:
        return processor.level_by_llvm()
    address, shape = map_image(probe), ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_uint32)
    cpuid, saved = (shape(address(ENTRY_PREFIX + name)) for name in ("cpuid", "saved_registers"))
    return processor.level_by_probe(cpuid, saved)


def _map_object(code: bytes) -> Callable[[str], int]:
    """Have LLVM load an object file: it knows processors that `linker` does not."""
    import llvmlite.binding as llvm

    machine = this_machine().machine(in_process=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine.get_function_address  # type: ignore[no-any-return]
