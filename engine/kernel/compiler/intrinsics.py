"""The few machine operations that Numba has no words for."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.extending import intrinsic, lower_builtin, models, register_model

from engine.kernel.compiler import pointers
from engine.kernel.compiler.pointers import ADDRESS, WORD, RecordAt
from engine.kernel.compiler.structs import Struct, dtype_of

Item = TypeVar("Item")
Kind = TypeVar("Kind", bound=Struct)
YES, TWO_WORDS = ir.IntType(1)(1), ir.IntType(128)


class Bits(types.SimpleIteratorType):
    """Its value is the address of the bits still to come."""


BITS = Bits("bits", types.int64)
register_model(Bits)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD.as_pointer()))


@lower_builtin("iternext", Bits)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def next_bit(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    bits = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", bits, WORD(0)))
    with builder.if_then(result.is_valid()):
        result.yield_(builder.cttz(bits, YES))
        builder.store(builder.and_(bits, builder.sub(bits, WORD(1))), values[0])


def typed_each(context: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    return BITS(types.int64), build


def typed_popcount(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


def typed_select(context: Any, condition: Any, this: Any, that: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        choice = builder.select(*values)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return types.int64(types.boolean, types.int64, types.int64), build


def typed_wide_product(context: Any, this: Any, that: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        product = builder.mul(*(builder.zext(value, TWO_WORDS) for value in values))
        halves = [builder.lshr(product, TWO_WORDS(64)), product]
        halves = [builder.trunc(half, WORD) for half in halves]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.uint64, 2)(types.uint64, types.uint64), build


def typed_slice(context: Any, items: Any, start: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers.check_index(context, builder, *values)
        length = builder.sub(builder.extract_value(values[0], 1), values[1])
        return pointers.list_at(builder, pointers.item_address(builder, items, *values), length)

    return items(items, types.int64), build


def typed_memmove(context: Any, target: Any, source: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        *lists, count = values
        with builder.if_then(builder.icmp_signed("!=", count, WORD(0))):
            for items in lists:
                pointers.check_index(context, builder, items, builder.sub(count, WORD(1)))
        memmove = builder.module.declare_intrinsic("llvm.memmove", [ADDRESS, ADDRESS, WORD])
        places = [builder.extract_value(items, 0) for items in lists]
        size = builder.mul(count, WORD(dtype_of(target.hint).itemsize))
        pointers.label(builder.call(memmove, [*places, size, cgutils.false_bit]), str(target))
        return context.get_dummy_value()

    return types.none(target, target, types.int64), build


def typed_copy(context: Any, record: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        copy = builder.bitcast(cgutils.alloca_once(builder, words_of(record.hint)), ADDRESS)
        cgutils.raw_memcpy(builder, copy, values[0], WORD(dtype_of(record.hint).itemsize), 1)
        return copy

    return record(record), build


def words_of(record: Any) -> Any:
    return ir.ArrayType(WORD, -(-dtype_of(record).itemsize // 8))


def allocator(record: type[Kind]) -> Callable[[], Kind]:
    """Makes zeroed records that last until their maker's caller returns, often in registers."""

    def typed_make(context: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            room = cgutils.alloca_once(builder, words_of(record))
            cgutils.memset(builder, room, WORD(dtype_of(record).itemsize), 0)
            return builder.bitcast(room, ADDRESS)

        return RecordAt(record)(), build

    return intrinsic(typed_make)  # type: ignore[no-any-return]


# The places of the bits that are set, lowest first.
each: Callable[[int], Iterator[int]] = intrinsic(typed_each)
# How many bits are set.
popcount: Callable[[int], int] = intrinsic(typed_popcount)
# `this if condition else that`, without a branch for the processor to guess wrong.
select: Callable[[bool, int, int], int] = intrinsic(typed_select)
# The high and the low 64 bits of a product.
wide_product: Callable[[int, int], tuple[int, int]] = intrinsic(typed_wide_product)
# The list from that place on: the same items, not a copy.
slice_from: Callable[[list[Item], int], list[Item]] = intrinsic(typed_slice)
# A copy of a record, which lasts until the function that asked for it returns.
copy_of: Callable[[Kind], Kind] = intrinsic(typed_copy)
# Copies that many items from the second list to the first. The two may overlap.
memmove: Callable[[list[Item], list[Item], int], None] = intrinsic(typed_memmove)
