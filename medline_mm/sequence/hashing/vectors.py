"""Operations on one cache line at a time. numba would not make vector instructions of loops this short."""

from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LINE_BYTES = 64
LANES = LINE_BYTES // 4  # the weights in a line
BUCKET = LINE_BYTES // 8  # a hash table's slots in a line


def aligned(size: int, dtype: type) -> np.ndarray:
    """Zeros that start on a cache line."""
    raw = np.zeros(size * np.dtype(dtype).itemsize + LINE_BYTES, np.uint8)
    skip = -raw.ctypes.data % LINE_BYTES
    return raw[skip : skip - LINE_BYTES].view(dtype)


def _line(context: Any, builder: Any, array_type: Any, array: Any, at: Any, vector: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), vector.as_pointer())


@cast(Any, intrinsic)
def add_lanes(_: Any, target: Any, target_at: Any, source: Any, source_at: Any) -> Any:
    """Add `LANES` weights from one flat place to another."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), LANES)
        lines = [
            _line(context, builder, signature.args[at], arguments[at], arguments[at + 1], vector)
            for at in (0, 2)
        ]
        total = builder.fadd(*(builder.load(line, align=4, typ=vector) for line in lines))
        builder.store(total, lines[0], align=4)

    return types.void(target, types.int64, source, types.int64), generate


@cast(Any, intrinsic)
def slot_with_key(_: Any, slots: Any, at: Any, key: Any) -> Any:
    """Of `BUCKET` slots, the one whose low half is the key, or 0. No branch, so none is mispredicted."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, index = ir.IntType(64), ir.IntType(32)
        vector = ir.VectorType(word, BUCKET)
        line = _line(context, builder, signature.args[0], arguments[0], arguments[1], vector)
        entries, zeros = builder.load(line, align=8, typ=vector), vector([0] * BUCKET)
        in_first_lane = builder.insert_element(zeros, arguments[2], index(0))
        wanted = builder.shuffle_vector(in_first_lane, zeros, ir.VectorType(index, BUCKET)([0] * BUCKET))
        keys = builder.and_(entries, vector([0xFFFFFFFF] * BUCKET))
        matching = builder.select(builder.icmp_unsigned("==", keys, wanted), entries, zeros)
        name, kind = f"llvm.vector.reduce.or.v{BUCKET}i64", ir.FunctionType(word, [vector])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [matching])

    return types.int64(slots, types.int64, types.int64), generate


@cast(Any, intrinsic)
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start bringing a flat place into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        line = _line(context, builder, signature.args[0], arguments[0], arguments[1], ir.IntType(8))
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [line.type, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [line, number(0), number(3), number(1)])  # to read, to keep, data

    return types.void(array, types.int64), generate
