"""Makes a WebAssembly module of LLVM's object, with no linker.

An object that calls nothing outside itself is a valid module already, with its constants from
address 0. It imports its memory, its stack pointer and its signal. An entry takes an address as 32
bits and a number as 64; in a record, an address is the low half of its word.
"""

import re
from collections.abc import Iterator

from strategy.solver.backend.intrinsics import HOST_SIGNAL
from strategy.solver.backend.targets import ENTRY_PREFIX

FEATURES = "+simd128,+bulk-memory,+sign-ext,+mutable-globals"
CONSTANT_BYTES = 1 << 16  # at the start of the memory
_HEADER_BYTES = 8
_CUSTOM, _IMPORTS, _DATA = 0, 2, 11  # kinds of section
_SUPPLIED = {"__linear_memory", "__stack_pointer", HOST_SIGNAL}
_IMPORTED_FROM = b"\3env"
# It takes address 0, where the text of an error would pass for no error.
_FIRST_CONSTANT = f"@{ENTRY_PREFIX}null = constant i64 0\n"


def with_exports(text: str) -> str:
    """Return LLVM code whose entries are exported, under their own names."""
    entry = rf"(define ptr @{ENTRY_PREFIX}(\w+)\(.*\)) \{{"
    text = text.replace("\n@", f"\n{_FIRST_CONSTANT}@", 1)
    return re.sub(entry, r'\1 "wasm-export-name"="\2" {', text)


def module_of(code: bytes) -> bytes:
    """Return an object without the sections that only a linker reads."""
    module = code[:_HEADER_BYTES]
    for kind, section in _sections(code):
        if kind == _IMPORTS:
            for imported in section.split(_IMPORTED_FROM)[1:]:
                if (name := imported[1 : 1 + imported[0]].decode()) not in _SUPPLIED:
                    raise ValueError(f"the kernels need {name}, which is outside them")
        if kind == _DATA and len(section) > CONSTANT_BYTES // 2:  # The rest is for their padding.
            raise ValueError("the kernels have more constants than a page makes room for")
        if kind != _CUSTOM:
            module += section
    return module


def _sections(code: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the kind and all the bytes of each: its kind, its size in LEB128, and its content."""
    start = _HEADER_BYTES
    while start < len(code):
        last = next(at for at in range(start + 1, len(code)) if code[at] < 0x80)
        size = sum((byte & 0x7F) << 7 * at for at, byte in enumerate(code[start + 1 : last + 1]))
        yield code[start], code[start : last + 1 + size]
        start = last + 1 + size
