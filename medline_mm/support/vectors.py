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
_FLOATS, _INDEX = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)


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
        lines = [
            _line(context, builder, signature.args[at], arguments[at], arguments[at + 1], _FLOATS)
            for at in (0, 2)
        ]
        total = builder.fadd(*(builder.load(line, align=4, typ=_FLOATS) for line in lines))
        builder.store(total, lines[0], align=4)

    return types.void(target, types.int64, source, types.int64), generate


@cast(Any, intrinsic)
def gather_lanes(_: Any, target: Any, target_at: Any, source: Any, lane: Any, rows: Any, span: Any) -> Any:
    """Add `LANES` columns of some rows of a float32 or int8 matrix to a flat place, summing in a register.

    The rows' numbers are in `rows`, at the flat places that `span` gives as a first, a count and a stride.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kinds, is_bytes = signature.args, source.dtype == types.int8
        stored = ir.VectorType(ir.IntType(8), LANES) if is_bytes else _FLOATS
        first, count, stride = cgutils.unpack_tuple(builder, arguments[5])
        _, width = cgutils.unpack_tuple(
            builder, context.make_array(kinds[2])(context, builder, arguments[2]).shape
        )
        line = _line(context, builder, kinds[0], arguments[0], arguments[1], _FLOATS)
        total = cgutils.alloca_once_value(builder, builder.load(line, align=4, typ=_FLOATS))
        with cgutils.for_range(builder, count) as entry:
            at = builder.add(first, builder.mul(entry.index, stride))
            row = builder.load(_line(context, builder, kinds[4], arguments[4], at, _INDEX), typ=_INDEX)
            at = builder.add(builder.mul(builder.zext(row, width.type), width), arguments[3])
            added = builder.load(
                _line(context, builder, kinds[2], arguments[2], at, stored), align=1, typ=stored
            )
            added = builder.sitofp(added, _FLOATS) if is_bytes else added
            builder.store(builder.fadd(builder.load(total), added), total)
        builder.store(builder.load(total), line, align=4)

    assert rows.dtype == types.int32
    return types.void(
        target, types.int64, source, types.int64, rows, types.UniTuple(types.int64, 3)
    ), generate


@cast(Any, intrinsic)
def highest_lane(_: Any, array: Any, at: Any) -> Any:
    """The highest of `LANES` weights from a flat place."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        line = _line(context, builder, signature.args[0], arguments[0], arguments[1], _FLOATS)
        name, kind = f"llvm.vector.reduce.fmax.v{LANES}f32", ir.FunctionType(ir.FloatType(), [_FLOATS])
        reduce = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(reduce, [builder.load(line, align=4, typ=_FLOATS)], fastmath=["nnan"])

    return types.float32(array, types.int64), generate


@cast(Any, intrinsic)
def mix_rows(
    _: Any, target: Any, target_at: Any, shares: Any, shares_at: Any, matrix: Any, column: Any
) -> Any:
    """Store `LANES` columns of a vector's product with a matrix. All are float64, and the places are flat."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector, index = ir.VectorType(ir.DoubleType(), LANES), ir.IntType(32)
        zeros = vector([0.0] * LANES)

        def place(argument: int, offset: Any, kind: Any) -> Any:
            at = builder.add(arguments[argument + 1], offset)
            return _line(context, builder, signature.args[argument], arguments[argument], at, kind)

        shape = context.make_array(signature.args[4])(context, builder, arguments[4]).shape
        height, width = cgutils.unpack_tuple(builder, shape)
        total = cgutils.alloca_once_value(builder, zeros)
        with cgutils.for_range(builder, height) as row:
            share = builder.load(place(2, row.index, ir.DoubleType()), typ=ir.DoubleType())
            spread = builder.shuffle_vector(
                builder.insert_element(zeros, share, index(0)),
                zeros,
                ir.VectorType(index, LANES)([0] * LANES),
            )
            entries = builder.load(place(4, builder.mul(row.index, width), vector), align=8, typ=vector)
            builder.store(builder.fadd(builder.load(total), builder.fmul(spread, entries)), total)
        builder.store(builder.load(total), place(0, height.type(0), vector), align=8)

    return types.void(target, types.int64, shares, types.int64, matrix, types.int64), generate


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
