"""Memory for the kernels, straight from the system."""

import mmap
import sys
from contextlib import suppress

from strategy.errors import LimitError


def zeroed_pages(size: int) -> mmap.mmap:
    """Return memory of this process alone, which takes no room until it is touched."""
    try:
        if sys.platform == "win32":
            return mmap.mmap(-1, size)
        pages = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    except OSError:
        raise LimitError(f"the system refuses the search {size >> 20:,} MB of memory") from None
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):  # Large pages are quicker to get and to find, where they exist.
            pages.madvise(mmap.MADV_HUGEPAGE)
    return pages
