# mypy: disable-error-code="empty-body"
"""Vectors of 64 unsigned bytes, one for each guess of a block, and a few scalar instructions.

LLVM maps these to whatever the processor has. Only `intrinsics` names instructions itself.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from llvmlite import ir

from strategy.solver.backend.dialect import BYTE, VECTOR, WORD, call, primitive, reach_into
from strategy.solver.backend.intrinsics import LANE_BITS, SHUFFLE, pick
from strategy.solver.backend.records import LANES, Bytes


class Lanes:
    """Arithmetic wraps around, lane by lane."""

    if TYPE_CHECKING:

        def __add__(self, other: "Lanes") -> "Lanes": ...
        def __sub__(self, other: "Lanes") -> "Lanes": ...
        def __and__(self, other: "Lanes") -> "Lanes": ...
        def __or__(self, other: "Lanes") -> "Lanes": ...
        def __xor__(self, other: "Lanes") -> "Lanes": ...


def _binary(left: Lanes, right: Lanes) -> Lanes: ...


for _name in ("add", "sub", "and_", "or_", "xor"):
    for _spelled in (_name, f"i{_name.rstrip('_')}"):
        primitive(getattr(ir.IRBuilder, _name), getattr(operator, _spelled))(_binary)


def _splat(builder: Any, value: Any) -> Any:
    first = builder.insert_element(VECTOR(None), builder.trunc(value, BYTE), ir.IntType(32)(0))
    return pick(builder, first, first, [0] * LANES)


def _vector_at(builder: Any, span: Any) -> Any:
    return builder.bitcast(reach_into(builder, span, WORD(0), LANES), VECTOR.as_pointer())


def _prefetch(builder: Any, span: Any) -> None:
    for_reading, to_keep, of_data = map(ir.IntType(32), (0, 3, 1))
    address = reach_into(builder, span, WORD(0), LANES)
    call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, to_keep, of_data)


def _lanewise(name: str) -> Callable[..., Any]:
    return lambda builder, *operands: call(builder, f"llvm.{name}.v64i8", VECTOR, *operands)


def _compare(relation: str) -> Callable[..., Any]:
    return lambda builder, *pair: builder.sext(builder.icmp_signed(relation, *pair), VECTOR)


def _lane_sum(builder: Any, value: Any) -> Any:
    wide = builder.zext(value, ir.VectorType(ir.IntType(32), LANES))
    return builder.zext(call(builder, "llvm.vector.reduce.add.v64i32", ir.IntType(32), wide), WORD)


def byte_table(entry: Callable[[int], int]) -> Callable[[], Lanes]:
    """Return a primitive that gives the 16-entry table of a function, for `look_up`."""

    @primitive(lambda _: VECTOR([entry(lane % 16) for lane in range(LANES)]))
    def constant() -> Lanes: ...

    return constant


@primitive(lambda b, address: b.load(_vector_at(b, address), align=1))
def load(address: Bytes) -> Lanes:
    """Return the 64 bytes at an address."""


@primitive(lambda b, address, value: b.store(value, _vector_at(b, address), 1))
def store(address: Bytes, value: Lanes) -> None:
    """Write 64 bytes to an address."""


@primitive(_prefetch)
def prefetch(address: Bytes) -> None:
    """Start to fetch the 64 bytes at an address into the cache."""


@primitive(_splat)
def splat(value: int) -> Lanes:
    """Return the low byte of a number, in every lane."""


@primitive(lambda b, entries, indices: call(b, SHUFFLE, VECTOR, entries, indices))
def look_up(entries: Lanes, indices: Lanes) -> Lanes:
    """Return the entry for the low four bits of each index, or 0 where its top bit is set."""


@primitive(lambda b, value: b.lshr(value, VECTOR([4] * LANES)))
def high_nibble(value: Lanes) -> Lanes:
    """Return each lane divided by 16."""


@primitive(_compare("=="))
def equal(left: Lanes, right: Lanes) -> Lanes:
    """Return -1 in the lanes that are equal, and 0 elsewhere."""


@primitive(_compare(">"))
def greater(left: Lanes, right: Lanes) -> Lanes:
    """Return -1 where left is greater, and 0 elsewhere. Both must be below 128."""


@primitive(_lanewise("uadd.sat"))
def capped_sum(left: Lanes, right: Lanes) -> Lanes:
    """Return the sums, but no more than 255."""


@primitive(_lanewise("usub.sat"))
def excess(left: Lanes, right: Lanes) -> Lanes:
    """Return the differences, but no less than 0."""


@primitive(_lanewise("umax"))
def larger(left: Lanes, right: Lanes) -> Lanes:
    """Return the larger of each pair."""


@primitive(_lanewise("umin"))
def smaller(left: Lanes, right: Lanes) -> Lanes:
    """Return the smaller of each pair."""


@primitive(lambda b, value: b.zext(call(b, "llvm.vector.reduce.umax.v64i8", BYTE, value), WORD))
def largest_lane(value: Lanes) -> int:
    """Return the largest of the 64."""


@primitive(_lane_sum)
def lane_sum(value: Lanes) -> int:
    """Return the sum of the 64."""


@primitive(lambda b, left, right: call(b, LANE_BITS, WORD, b.icmp_unsigned("<=", left, right)))
def at_most(left: Lanes, right: Lanes) -> int:
    """Return a word with a bit set for each lane where left is at most right."""


@primitive(lambda b, word: b.ctpop(word))
def bit_count(word: int) -> int:
    """Return the number of bits set."""


@primitive(lambda b, word: b.cttz(word, ir.IntType(1)(0)))
def lowest_bit(word: int) -> int:
    """Return the place of the lowest bit set."""


@primitive(lambda b, word: b.and_(word, b.sub(word, WORD(1))))
def without_lowest_bit(word: int) -> int:
    """Return the word with its lowest set bit cleared."""


@primitive(lambda b, word, bits: b.lshr(word, bits))
def shifted_down(word: int, bits: int) -> int:
    """Return the word shifted right, with zeros coming in."""


@primitive(lambda b, left, right: b.add(left, right))
def wrapping_sum(left: int, right: int) -> int:
    """Return the sum modulo 2**64. Numba's own `+` may assume that it does not overflow."""


@primitive(lambda b, left, right: b.mul(left, right))
def wrapping_product(left: int, right: int) -> int:
    """Return the product modulo 2**64."""
