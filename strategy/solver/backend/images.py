"""An image is a line of its entries' names and offsets, and then code that runs at any page."""

import ctypes
import mmap
import os
import sys
from collections.abc import Callable

from strategy.solver.backend.pages import zeroed_pages

ENTRY_PREFIX = "strategy_"
_mapped: list[mmap.mmap] = []  # Code stays for the life of the process.


def pack_image(entries: dict[str, int], code: bytes) -> bytes:
    return " ".join(f"{name} {offset}" for name, offset in entries.items()).encode() + b"\n" + code


def map_image(image: bytes) -> Callable[[str], int]:
    """Put the code where it can run, and return what gives the address of an entry."""
    line, _, code = image.partition(b"\n")
    words = line.decode().split()
    offsets = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    start = _pages_for_code(len(code))
    ctypes.memmove(start, code, len(code))
    _make_executable(start, len(code))
    return lambda name: start + offsets[name]


def address_of(buffer: object) -> int:
    """Return the address of a writable buffer, which is valid while that keeps its size."""
    return ctypes.addressof((ctypes.c_char * 0).from_buffer(buffer))  # type: ignore[arg-type]


def _pages_for_code(size: int) -> int:
    """Return the address of writable pages that last as long as the process."""
    if sys.platform == "win32":  # There, a mapping can never gain a right that it was made without.
        allocate = ctypes.WinDLL("kernel32").VirtualAlloc
        allocate.restype, reserve_and_commit, read_and_write = ctypes.c_void_p, 0x3000, 0x04
        address = allocate(None, ctypes.c_size_t(size), reserve_and_commit, read_and_write)
        if not address:
            raise MemoryError
        return int(address)
    _mapped.append(zeroed_pages(size))
    return address_of(_mapped[-1])


def _make_executable(address: int, size: int) -> None:
    """Change pages from writable to executable. Some systems never allow both at once."""
    pages = ctypes.c_void_p(address), ctypes.c_size_t(size)
    if sys.platform == "win32":
        system, execute_and_read = ctypes.WinDLL("kernel32", use_last_error=True), 0x20
        if not system.VirtualProtect(*pages, execute_and_read, ctypes.byref(ctypes.c_ulong())):
            raise ctypes.WinError(ctypes.get_last_error())
        system.FlushInstructionCache(ctypes.c_void_p(-1), *pages)  # -1 is this process.
    else:
        system = ctypes.CDLL(None, use_errno=True)
        if system.mprotect(*pages, mmap.PROT_READ | mmap.PROT_EXEC):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        if sys.platform == "darwin":  # Linux does this as it makes the pages executable.
            system.sys_icache_invalidate(*pages)
