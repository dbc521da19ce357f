"""Short vectors for compiled kernels. numba would not make vector instructions of loops this short.

`floats`, `doubles`, `integers`, `words` and `octets` each load a vector from a flat place in a contiguous
array of any type, and `store` puts one back. Nothing checks bounds. Operators work lane by lane, and the
right side may be a number. A comparison gives an integer with a bit for each lane.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, models, overload, register_model

LINE_BYTES = 64
LANES = 16  # of `floats`, `doubles` and `integers`
WORDS, OCTETS = 8, 32
trailing_zeros: Any = numbers.trailing_zeros  # of a comparison, the first lane in which it holds


def aligned(size: int, dtype: type) -> np.ndarray:
    """Zeros that start on a cache line."""
    raw = np.zeros(size * np.dtype(dtype).itemsize + LINE_BYTES, np.uint8)
    skip = -raw.ctypes.data % LINE_BYTES
    return raw[skip : skip - LINE_BYTES].view(dtype)


class Vector(types.Type):
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes, self.is_real = element, lanes, isinstance(element, types.Float)
        super().__init__(f"{lanes} x {element}")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _place(context: Any, builder: Any, array_type: Any, arguments: Any, lanes: int) -> tuple[Any, Any]:
    """A pointer to some lanes, and their type. The arguments open with an array and a flat place in it."""
    array, at = arguments[:2]
    assert array_type.layout == "C"
    stored = ir.VectorType(context.get_data_type(array_type.dtype), lanes)
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), stored.as_pointer()), stored


def _converted(context: Any, builder: Any, value: Any, source: Any, target: Any) -> Any:
    if source.bitwidth == target.bitwidth and isinstance(source, types.Float) == isinstance(
        target, types.Float
    ):
        return value
    grows = target.bitwidth > source.bitwidth
    if isinstance(source, types.Float):
        convert = builder.fpext if grows else builder.fptrunc
    elif isinstance(target, types.Float):
        convert = builder.sitofp
    else:
        convert = builder.trunc if not grows else builder.sext if source.signed else builder.zext
    return convert(value, ir.VectorType(context.get_data_type(target), value.type.count))


def _in_every_lane(builder: Any, number: Any, lanes: int) -> Any:
    empty, index = ir.VectorType(number.type, lanes)(None), ir.IntType(32)
    first = builder.insert_element(empty, number, index(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(index, lanes)(None))


def _call(builder: Any, name: str, result: Any, *arguments: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments, **options)


def _loader(vector: Vector) -> Any:
    def load(_: Any, array: Any, at: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pointer, stored = _place(context, builder, array, arguments, vector.lanes)
            loaded = builder.load(pointer, align=1, typ=stored)
            return _converted(context, builder, loaded, array.dtype, vector.element)

        return vector(array, types.int64), generate

    return cast(Any, intrinsic)(load)


_DOUBLES = Vector(types.float64, LANES)
floats, doubles = _loader(Vector(types.float32, LANES)), _loader(_DOUBLES)
integers, words = _loader(Vector(types.int32, LANES)), _loader(Vector(types.int64, WORDS))
octets = _loader(Vector(types.uint8, OCTETS))


@cast(Any, intrinsic)
def first_doubles(_: Any, array: Any, at: Any, count: Any) -> Any:
    """Only `count` lanes are read, and the others are 0."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, stored = _place(context, builder, array, arguments, LANES)
        limit = _in_every_lane(builder, arguments[2], LANES)
        wanted = builder.icmp_signed("<", limit.type(list(range(LANES))), limit)
        name = f"llvm.masked.load.v{LANES}f{array.dtype.bitwidth}.p0"
        loaded = _call(builder, name, stored, pointer, ir.IntType(32)(1), wanted, stored(None))
        return _converted(context, builder, loaded, array.dtype, types.float64)

    return _DOUBLES(array, types.int64, types.int32), generate


@cast(Any, intrinsic)
def all_lanes(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _in_every_lane(builder, arguments[0], LANES)

    return Vector(number, LANES)(number), generate


@cast(Any, intrinsic)
def where_above(_: Any, vector: Any, limit: Any, choices: Any) -> Any:
    """The first of two vectors in the lanes that are above a limit, and the second in the others."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        is_above = builder.fcmp_ordered(
            ">", arguments[0], _in_every_lane(builder, arguments[1], vector.lanes)
        )
        return builder.select(is_above, *cgutils.unpack_tuple(builder, arguments[2]))

    return vector(vector, vector.element, choices), generate


@cast(Any, intrinsic)
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, _ = _place(context, builder, array, arguments, vector.lanes)
        builder.store(
            _converted(context, builder, arguments[2], vector.element, array.dtype), pointer, align=1
        )

    return types.void(array, types.int64, vector), generate


@cast(Any, intrinsic)
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start bringing a flat place into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        to_read_and_keep_data = map(ir.IntType(32), (0, 3, 1))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, *to_read_and_keep_data)

    return types.void(array, types.int64), generate


def _reduction(name: str, *starts: float) -> Any:
    def reduce(_: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            element = arguments[0].type.element
            function = (
                f"llvm.vector.reduce.{name}.v{vector.lanes}{'if'[vector.is_real]}{vector.element.bitwidth}"
            )
            flags = ["nnan", "reassoc"] * vector.is_real
            return _call(builder, function, element, *map(element, starts), *arguments, fastmath=flags)

        return vector.element(vector), generate

    return cast(Any, intrinsic)(reduce)


total_of, highest_of, bits_of = _reduction("fadd", -0.0), _reduction("fmax"), _reduction("or")


def _lane_by_lane(function: Any, work: Callable[[Any, Vector, Any, Any], Any], result: Any = None) -> None:
    @cast(Any, intrinsic)
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            other = arguments[1]
            if right != left:
                other = _in_every_lane(builder, context.cast(builder, other, right, left.element), left.lanes)
            return work(builder, left, arguments[0], other)

        return (result or left)(left, right), generate

    @overload(function)
    def of_vectors(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return apply(left, right)

        return implementation if isinstance(left, Vector) else None


def _instruction(name: str) -> Callable[[Any, Vector, Any, Any], Any]:
    def work(builder: Any, vector: Vector, *operands: Any) -> Any:
        if vector.is_real:
            return getattr(builder, f"f{name}")(*operands, flags=["contract"])
        return getattr(builder, name)(*operands)

    return work


def _comparison(sign: str) -> Callable[[Any, Vector, Any, Any], Any]:
    def work(builder: Any, vector: Vector, *operands: Any) -> Any:
        bits = builder.bitcast(builder.icmp_unsigned(sign, *operands), ir.IntType(vector.lanes))
        return builder.zext(bits, ir.IntType(64))

    return work


def _higher(builder: Any, _: Vector, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def at_least(left: Any, right: Any) -> Any:
    raise NotImplementedError("only a kernel has vectors")


_lane_by_lane(at_least, _higher)
_lane_by_lane(operator.eq, _comparison("=="), types.int64)
_lane_by_lane(operator.lt, _comparison("<"), types.int64)
for _name in ("add", "sub", "mul", "and_", "xor"):
    _lane_by_lane(getattr(operator, _name), _instruction(_name))
_lane_by_lane(operator.rshift, _instruction("ashr"))
