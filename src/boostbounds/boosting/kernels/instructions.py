"""Instructions that numba does not offer, written in LLVM's portable form. None checks an index.

`Lanes` is a vector of eight floats. Each lane is rounded as a single float is, so the results are
the same on every processor, however wide its registers.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 8
_instruction: Any = intrinsic
_INT32 = ir.IntType(32)
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, target: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), target.as_pointer())


def _repeated(builder: Any, value: Any, count: int) -> Any:
    empty = ir.VectorType(value.type, count)(None)
    first = builder.insert_element(empty, value, _INT32(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(_INT32, count)(None))


@_instruction
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. An index out of range is harmless."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values[0], values[1], ir.IntType(8))
        to_read, keep_close, is_data = (_INT32(flag) for flag in (0, 3, 1))
        hint = [address, to_read, keep_close, is_data]
        shape = ir.FunctionType(ir.VoidType(), [value.type for value in hint])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape), hint)

    return types.void(array, types.int64), emit


@_instruction
def count_bits(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, _, values: builder.ctpop(*values)


@_instruction
def lowest_bit(typing: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word, or 64 if it has none."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.uint64(types.uint64), emit


@_instruction
def bits_above(typing: Any, array: Any, first: Any, threshold: Any) -> Any:
    """A word whose bit k says whether `array[first + k] > threshold`. Integers are unsigned."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wide = ir.VectorType(values[2].type, 64)
        loaded = builder.load(
            _address(context, builder, array, values[0], values[1], wide), align=1
        )
        compare = builder.fcmp_ordered if array.dtype == types.float64 else builder.icmp_unsigned
        above = compare(">", loaded, _repeated(builder, values[2], 64))
        return builder.bitcast(above, ir.IntType(64))

    return types.uint64(array, types.int64, array.dtype), emit


@_instruction
def load(typing: Any, array: Any, first: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(
            _address(context, builder, array, values[0], values[1], _VECTOR), align=8
        )

    return Lanes()(array, types.int64), emit


@_instruction
def store(typing: Any, array: Any, first: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values[0], values[1], _VECTOR)
        builder.store(values[2], address, align=8)

    return types.void(array, types.int64, lanes), emit


@_instruction
def repeat(typing: Any, value: Any) -> Any:
    """The value in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _repeated(builder, values[0], LANES)

    return Lanes()(types.float64), emit


@_instruction
def lane(typing: Any, lanes: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return types.float64(lanes, types.int64), emit


@_instruction
def where(typing: Any, byte: Any, if_set: Any, if_clear: Any) -> Any:
    """Lane k of `if_set` where bit k of the byte is set, and of `if_clear` elsewhere."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = ir.VectorType(ir.IntType(64), LANES)
        bits = builder.and_(
            _repeated(builder, values[0], LANES), words([1 << k for k in range(LANES)])
        )
        return builder.select(builder.icmp_unsigned("!=", bits, words(None)), *values[1:])

    return if_set(types.uint64, if_set, if_clear), emit


def _define_lanewise(symbol: Any, name: str) -> None:
    @_instruction
    def apply(typing: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda context, builder, _, pair: getattr(builder, name)(*pair)

    @overload(symbol)
    def choose(left, right):  # type: ignore[no-untyped-def]
        if isinstance(left, Lanes) and isinstance(right, Lanes):
            return lambda left, right: apply(left, right)
        return None


_define_lanewise(operator.add, "fadd")
_define_lanewise(operator.mul, "fmul")
