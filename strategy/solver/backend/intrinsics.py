"""What each target does in its own way: a table lookup, a bit a lane, and reading a `Signal`.

The kernels call them by name, and they are defined last. So one translation serves all targets.
"""

from typing import Any

from llvmlite import ir

from strategy.solver.backend.records import LANES
from strategy.solver.backend.targets import ARM, WEB

SHUFFLE, LANE_BITS, READ_SIGNAL = "shuffle_bytes", "lane_bits", "read_signal"
HOST_SIGNAL = "is_signalled"  # what a WebAssembly module imports
_INDEX, _BYTE, _WORD = ir.IntType(32), ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, LANES)
_FROM_MEMORY = f"""
    define i64 @{READ_SIGNAL}(ptr %field) alwaysinline {{
        %value = load atomic i64, ptr %field monotonic, align 8
        ret i64 %value
    }}"""
# A page that is opened from a file cannot share memory between threads, so its host is asked.
_FROM_HOST = f"""
    declare i32 @{HOST_SIGNAL}() nounwind memory(inaccessiblemem: readwrite)
    define i64 @{READ_SIGNAL}(ptr %field) alwaysinline {{
        %answer = call i32 @{HOST_SIGNAL}()
        %value = zext i32 %answer to i64
        ret i64 %value
    }}"""


def pick(builder: Any, left: Any, right: Any, indices: range | list[int]) -> Any:
    """Emit a vector of some lanes of two others."""
    mask = ir.VectorType(_INDEX, len(indices))([_INDEX(index) for index in indices])
    return builder.shuffle_vector(left, right, mask)


def shuffle_for(machine: str, level: str) -> str:
    """Return the LLVM code of `lanes.look_up` for a target."""
    module = ir.Module()
    function = ir.Function(module, ir.FunctionType(_VECTOR, [_VECTOR] * 2), SHUFFLE)
    function.attributes.add("alwaysinline")
    builder, (table, indices) = ir.IRBuilder(function.append_basic_block()), function.args
    name, width = None, 16
    if level == "avx512":
        name, width = "llvm.x86.avx512.pshuf.b.512", 64
    elif level == "avx2":
        name, width = "llvm.x86.avx2.pshuf.b", 32
    elif level == "sse4":
        name = "llvm.x86.ssse3.pshuf.b.128"
    elif machine == ARM:  # Any index past the table gives 0.
        name = "llvm.aarch64.neon.tbl1.v16i8"
        indices = builder.and_(indices, _VECTOR([0x8F] * LANES))
    elif machine == WEB.machine:  # Likewise.
        name = "llvm.wasm.swizzle"
        indices = builder.and_(indices, _VECTOR([0x8F] * LANES))
    entries = pick(builder, table, table, range(width))
    pieces = [
        pick(builder, indices, indices, range(at, at + width)) for at in range(0, LANES, width)
    ]
    if name is None:
        pieces = [_lane_by_lane(builder, entries, piece) for piece in pieces]
    else:
        instruction = ir.Function(module, ir.FunctionType(entries.type, [entries.type] * 2), name)
        pieces = [builder.call(instruction, [entries, piece]) for piece in pieces]
    while len(pieces) > 1:
        both = range(2 * pieces[0].type.count)
        pieces = [
            pick(builder, left, right, both)
            for left, right in zip(pieces[::2], pieces[1::2], strict=True)
        ]
    builder.ret(pieces[0])
    return str(module)


def lane_bits_for(machine: str) -> str:
    """Return the LLVM code that makes a word of a comparison's 64 answers."""
    module = ir.Module()
    shape = ir.FunctionType(_WORD, [ir.VectorType(ir.IntType(1), LANES)])
    function = ir.Function(module, shape, LANE_BITS)
    function.attributes.add("alwaysinline")
    builder, [answers] = ir.IRBuilder(function.append_basic_block()), function.args
    if machine != WEB.machine:
        builder.ret(builder.bitcast(answers, _WORD))
        return str(module)
    # For WebAssembly, LLVM takes that cast lane by lane, and gets some comparisons wrong.
    shape = ir.FunctionType(_INDEX, [ir.VectorType(_BYTE, 16)])
    bitmask = ir.Function(module, shape, "llvm.wasm.bitmask.v16i8")
    lanes, word = builder.sext(answers, _VECTOR), _WORD(0)
    for at in range(0, LANES, 16):
        bits = builder.call(bitmask, [pick(builder, lanes, lanes, range(at, at + 16))])
        word = builder.or_(word, builder.shl(builder.zext(bits, _WORD), _WORD(at)))
    builder.ret(word)
    return str(module)


def _lane_by_lane(builder: Any, entries: Any, indices: Any) -> Any:
    found = low = builder.and_(indices, indices.type([15] * 16))
    for lane in map(_INDEX, range(16)):
        entry = builder.extract_element(entries, builder.extract_element(low, lane))
        found = builder.insert_element(found, entry, lane)
    zeros = indices.type(None)
    return builder.select(builder.icmp_signed("<", indices, zeros), zeros, found)


def signal_reader_for(machine: str) -> str:
    """Return the LLVM code that reads a signal on a machine."""
    return _FROM_HOST if machine == WEB.machine else _FROM_MEMORY
