"""Teaches Numba the types of `records`, and compiles functions by their annotations.

Kernels pass bare addresses rather than arrays. A call then costs what it costs in C, nothing is
reference-counted, and the machine code runs without Numba. An exception is a line of text.
"""

import ctypes
import operator
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from llvmlite import ir
from numba import njit, types
from numba.core import callconv, cgutils
from numba.core.typing import templates
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from strategy.solver.backend.intrinsics import READ_SIGNAL
from strategy.solver.backend.records import (
    LANES,
    Atomic,
    Bytes,
    F,
    Record,
    Signal,
    Span,
    fields,
    is_span,
    item_bytes,
    remembered,
    structure,
)
from strategy.solver.backend.sources import CHECKED_SETTING

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Span[Any])
CHECKED = bool(os.environ.get(CHECKED_SETTING))  # Then every index is checked.
FAST = not CHECKED  # `assert FAST or ...` states an invariant, at no cost to the fast build.
BYTE, WORD = ir.IntType(8), ir.IntType(64)
ADDRESS, VECTOR = BYTE.as_pointer(), ir.VectorType(BYTE, LANES)
_SPAN = ir.LiteralStructType([ADDRESS] * 3) if CHECKED else ADDRESS
KERNELS: list[Any] = []
ENTRIES: dict[str, Any] = {}  # the kernels that Python may call


class _Declared(types.Type):  # type: ignore[misc]
    """The Numba type of values that are annotated with a given class."""

    stored: Any

    def __init__(self, declared: type) -> None:
        self.declared = declared
        super().__init__(declared.__name__)


class _SpanType(_Declared):
    stored = _SPAN


class _RecordType(_Declared):
    stored = ADDRESS


class _VectorType(_Declared):
    stored = VECTOR


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Declared) -> None:
        super().__init__(manager, kind, kind.stored)


for _kind in _Declared.__subclasses__():
    register_model(_kind)(_Model)


@remembered
def numba_type(annotation: Any) -> Any:
    """Return the Numba type that an annotation stands for, with its operators defined."""
    plain = {bool: types.boolean, type(None): types.none}
    plain |= dict.fromkeys((int, Atomic, Signal), types.int64)
    if annotation in plain:
        return plain[annotation]
    if get_origin(annotation) is tuple:
        return types.Tuple([numba_type(member) for member in get_args(annotation)])
    if is_span(annotation):
        return _span_type(annotation)
    if not issubclass(annotation, Record):
        return _VectorType(annotation)
    record = _RecordType(annotation)
    for kind in fields(annotation).values():  # Define their operators before a kernel needs them.
        if kind is not annotation:
            numba_type(kind)
    _define(bool, types.boolean(record), lambda b, at: b.icmp_unsigned("!=", at, ADDRESS(None)))
    is_null = types.boolean(record)
    _define(operator.not_, is_null, lambda b, at: b.icmp_unsigned("==", at, ADDRESS(None)))
    return record


def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = map(numba_type, get_type_hints(function).values())
    return result(*arguments)


def kernel(function: F) -> F:
    """Compile a function for its annotated types. It may call itself and earlier kernels."""
    compiled = njit(
        _nrt=False, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True
    )(function)
    if function.__name__ in function.__code__.co_names:  # It calls itself.
        function.__globals__[function.__name__] = compiled
    KERNELS.append(compiled)
    compiled.compile(_signature(function))
    compiled.disable_compile()
    return cast(F, compiled)


def entry(function: F) -> F:
    """Compile a kernel that Python may call as well. It takes numbers and records only."""
    ENTRIES[function.__name__] = kernel(function)
    return cast(F, ENTRIES[function.__name__])


def _define(name: Any, signature: Any, emit: Callable[..., Any]) -> None:
    """Make calls of `name` with this signature compile to `emit(builder, *arguments)`."""
    template = type("Template", (templates.ConcreteTemplate,), {"key": name, "cases": [signature]})
    templates.infer_global(name, types.Function(template))

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        result = emit(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    lower_builtin(name, *signature.args)(lower)


def primitive(emit: Callable[..., Any], spelled: Any = None) -> Callable[[F], F]:
    """Give a declared function, or the operator `spelled`, the LLVM code that `emit` writes."""

    def declare(function: F) -> F:
        _define(spelled or function, _signature(function), emit)
        return function

    return declare


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Emit a call of one of LLVM's own intrinsics, or of a function that each target defines."""
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


def _set_error(builder: Any, kind: type, reason: str) -> None:
    """Emit the text of an exception, in the place where Numba would leave a pickle of it."""
    line = f"{kind.__name__}: {reason}, in {KERNELS[-1].py_func.__name__}\0".encode()
    name = builder.module.get_unique_name("error")
    text = cgutils.global_constant(builder.module, name, cgutils.make_bytearray(line))
    slot = builder.bitcast(builder.function.args[1], ADDRESS.as_pointer())
    builder.store(builder.bitcast(text, ADDRESS), slot)


def _set_raised(
    _: Any, builder: Any, kind: type, exc_args: Any = None, loc: Any = None, func_name: Any = None
) -> None:
    _set_error(builder, kind, exc_args[0] if exc_args else f"line {loc.line if loc else '?'}")


callconv.CPUCallConv.set_static_user_exc = _set_raised


def reach_into(builder: Any, span: Any, offset: Any, size: int) -> Any:
    """Emit the address of `size` bytes at an offset in a span."""
    if FAST:
        return builder.gep(span, [offset], inbounds=True)
    address, first, end = (builder.extract_value(span, word) for word in range(3))
    address = builder.gep(address, [offset])
    before = builder.icmp_unsigned("<", address, first)
    beyond = builder.icmp_unsigned(">", builder.gep(address, [WORD(size)]), end)
    with builder.if_then(builder.or_(before, beyond), likely=False):
        _set_error(builder, IndexError, "an index is outside its array")
        builder.ret(callconv.RETCODE_USEREXC)
    return address


def _advanced(builder: Any, span: Any, offset: Any) -> Any:
    if FAST:
        return builder.gep(span, [offset], inbounds=True)
    return builder.insert_value(span, builder.gep(builder.extract_value(span, 0), [offset]), 0)


def _span_type(span: type[Span[Any]]) -> Any:
    kind, size = _SpanType(span), item_bytes(span, CHECKED)

    def item(builder: Any, start: Any, index: Any) -> Any:
        return reach_into(builder, start, builder.mul(index, WORD(size), flags=["nsw"]), size)

    def number(builder: Any, start: Any, index: Any) -> Any:
        return builder.bitcast(item(builder, start, index), ir.IntType(8 * size).as_pointer())

    def read(builder: Any, start: Any, index: Any) -> Any:
        return builder.zext(builder.load(number(builder, start, index)), WORD)

    def write(builder: Any, start: Any, index: Any, value: Any) -> None:
        builder.store(builder.trunc(value, ir.IntType(8 * size)), number(builder, start, index))

    def step(builder: Any, start: Any, count: Any) -> Any:
        return _advanced(builder, start, builder.mul(count, WORD(size)))

    _define(operator.add, kind(kind, types.int64), step)
    if isinstance(span.item, int):
        _define(operator.getitem, types.int64(kind, types.int64), read)
        _define(operator.setitem, types.none(kind, types.int64, types.int64), write)
    else:
        _define(operator.getitem, numba_type(span.item)(kind, types.int64), item)
    return kind


def _declared(signature: Any, emit: Callable[..., Any]) -> Any:
    def name() -> None: ...

    _define(name, signature, emit)
    return name


def span_view(span: type[S]) -> tuple[Callable[[Bytes, int], S], int]:
    """Return a primitive that takes bytes for an array of so many items, and the size of one."""
    size = item_bytes(span, CHECKED)

    def view(builder: Any, start: Any, count: Any) -> Any:
        if FAST:
            return start
        extent = builder.mul(count, WORD(size))
        first, end = (reach_into(builder, start, offset, 0) for offset in (WORD(0), extent))
        return cgutils.make_anonymous_struct(builder, [first, first, end])

    return _declared(numba_type(span)(numba_type(Bytes), types.int64), view), size


def record_view(record: type[R]) -> tuple[Callable[[Bytes], R], int]:
    """Return a primitive that takes bytes for a record, and the record's size."""
    size = ctypes.sizeof(structure(record, CHECKED))
    signature = numba_type(record)(numba_type(Bytes))
    return _declared(signature, lambda b, start: reach_into(b, start, WORD(0), size)), size


def null(record: type[R]) -> Callable[[], R]:
    """Return a primitive that gives the address of no record."""
    return cast(Callable[[], R], _declared(numba_type(record)(), lambda _: ADDRESS(None)))


@infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _RecordType

    def generic_resolve(self, record: _RecordType, name: str) -> Any:
        return numba_type(fields(record.declared)[name])


def _field(context: Any, builder: Any, record: _RecordType, address: Any, name: str) -> Any:
    """Emit the address of a field."""
    stored = context.get_value_type(numba_type(fields(record.declared)[name]))
    offset = WORD(getattr(structure(record.declared, CHECKED), name).offset)
    return builder.bitcast(builder.gep(address, [offset], inbounds=True), stored.as_pointer())


def _read_field(context: Any, builder: Any, record: _RecordType, address: Any, name: str) -> Any:
    kind, field = fields(record.declared)[name], _field(context, builder, record, address, name)
    if kind is Signal:
        return call(builder, READ_SIGNAL, WORD, field)
    if kind is Atomic:
        return builder.load_atomic(field, "monotonic", 8)
    return builder.load(field)


def _write_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (record, given), (address, value) = signature.args, arguments
    kind, field = fields(record.declared)[name], _field(context, builder, record, address, name)
    value = context.cast(builder, value, given, numba_type(kind))
    if kind is Atomic:
        builder.store_atomic(value, field, "monotonic", 8)
    else:
        builder.store(value, field)


lower_getattr_generic(_RecordType)(_read_field)
lower_setattr_generic(_RecordType)(_write_field)
