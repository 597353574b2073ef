"""The kernels for the page. Its own tests run them."""

import pytest

from strategy.solver.backend import webassembly

HEADER = b"\0asm\1\0\0\0"


def test_what_only_a_linker_reads_is_dropped():
    code, for_the_linker = b"\x0a\x81\x01" + bytes(129), b"\0\x84\x80\0\3abc"
    assert webassembly.module_of(HEADER + for_the_linker + code) == HEADER + code


def test_a_call_of_the_c_library_is_refused():
    with pytest.raises(ValueError, match="need memset"):
        webassembly.module_of(HEADER + b"\2\x0e\1\3env\6memset\0\0")
