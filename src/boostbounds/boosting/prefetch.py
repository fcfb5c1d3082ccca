"""The processor's prefetch hint, which numba does not offer."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. An index out of range is harmless."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        to_read, keep_close, is_data = (ir.IntType(32)(flag) for flag in (0, 3, 1))
        hint = [address, to_read, keep_close, is_data]
        shape = ir.FunctionType(ir.VoidType(), [value.type for value in hint])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape), hint)

    return types.void(array, index), emit


prefetch: Any = intrinsic(_prefetch)
