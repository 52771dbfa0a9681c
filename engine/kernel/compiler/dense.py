"""The network's arithmetic, in vector instructions.

Every sum has a fixed order and every step one rounding, so all machines play the same games.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from engine.kernel.compiler.intrinsics import YES
from engine.kernel.compiler.pointers import WORD

FLOAT, LANE = ir.FloatType(), ir.IntType(32)
SUMS = 4  # inputs go to each in turn, so that a step needn't wait for the last

Layer = Callable[[list[float], list[list[float]], list[float], list[float]], None]


def hidden_layer(inputs: int, outputs: int) -> Layer:
    """Rectified. It skips the inputs that are zero, as most are. There may be up to 64."""
    vector = ir.VectorType(FLOAT, outputs)

    def build(builder: Any, given: Any, weights: Any, biases: Any) -> Any:
        def add_input(total: Any, index: Any) -> Any:
            factor = spread(builder, load(builder, given, FLOAT, index), vector)
            row = load(builder, weights, vector, builder.mul(index, WORD(outputs)))
            return vector_call(builder, "fma", factor, row, total)

        live, zero = nonzero(builder, given, inputs), vector(None)
        sums = [load(builder, biases, vector), *[zero] * (SUMS - 1)]
        for turn in range(SUMS):
            its_own = WORD(sum(1 << index for index in range(turn, inputs, SUMS)))
            sums[turn] = fold_bits(builder, builder.and_(live, its_own), add_input, sums[turn])
        total = reduce(builder.fadd, sums)
        return builder.select(builder.fcmp_ordered(">", total, zero), total, zero)

    return as_layer(build)


def output_layer(inputs: int) -> Layer:
    """One output, from a multiple of `SUMS` inputs."""
    vector = ir.VectorType(FLOAT, SUMS)

    def build(builder: Any, given: Any, weights: Any, biases: Any) -> Any:
        sums = builder.insert_element(vector(None), load(builder, biases, FLOAT), LANE(0))
        for index in range(0, inputs, SUMS):
            factors = (load(builder, each, vector, WORD(index)) for each in (given, weights))
            sums = vector_call(builder, "fma", *factors, sums)
        return reduce(builder.fadd, (builder.extract_element(sums, LANE(n)) for n in range(SUMS)))

    return as_layer(build)


def as_layer(outputs_of: Callable[[Any, Any, Any, Any], Any]) -> Layer:
    """Called with the inputs, each input's weights, the biases, and where the outputs go."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given, weights, biases, results = (builder.extract_value(each, 0) for each in values)
        store(builder, outputs_of(builder, given, weights, biases), results)
        return context.get_dummy_value()

    def typed_layer(context: Any, given: Any, weights: Any, biases: Any, results: Any) -> Any:
        return types.none(given, weights, biases, results), build

    compiled: Layer = intrinsic(typed_layer)
    return compiled


def typed_add_softsigns(context: Any, results: Any, weight: Any, pairs: Any) -> Any:
    vector = ir.VectorType(FLOAT, len(pairs))

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def column(side: int) -> Any:
            lanes = vector(None)
            for lane, pair in enumerate(pairs):
                number = builder.extract_value(values[2], [lane, side])
                single = context.cast(builder, number, pair[side], types.float32)
                lanes = builder.insert_element(lanes, single, LANE(lane))
            return lanes

        amounts, address = column(0), builder.extract_value(values[0], 0)
        sizes = builder.fadd(vector_call(builder, "fabs", amounts), column(1))
        softsigns, weights = builder.fdiv(amounts, sizes), spread(builder, values[1], vector)
        so_far = load(builder, address, vector)
        store(builder, vector_call(builder, "fma", weights, softsigns, so_far), address)
        return context.get_dummy_value()

    return types.none(results, types.float32, pairs), build


# For the nth pair of an amount and a half-way point, adds to the nth result:
# weight * amount / (|amount| + half_way)
add_softsigns: Callable[[list[float], float, tuple[tuple[float, float], ...]], None] = intrinsic(
    typed_add_softsigns
)


def nonzero(builder: Any, address: Any, count: int) -> Any:
    """A bit for each of that many floats."""
    vector = ir.VectorType(FLOAT, count)
    lanes = builder.fcmp_unordered("!=", load(builder, address, vector), vector(None))
    return builder.zext(builder.bitcast(lanes, ir.IntType(count)), WORD)


def fold_bits(builder: Any, bits: Any, step: Callable[[Any, Any], Any], start: Any) -> Any:
    """`reduce` over the places of the bits that are set, lowest first."""
    left, total = (cgutils.alloca_once_value(builder, each) for each in (bits, start))
    test, body, end = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    with builder.goto_block(test):
        bits = builder.load(left)
        builder.cbranch(builder.icmp_unsigned("!=", bits, WORD(0)), body, end)
    with builder.goto_block(body):
        builder.store(step(builder.load(total), builder.cttz(bits, YES)), total)
        builder.store(builder.and_(bits, builder.sub(bits, WORD(1))), left)
        builder.branch(test)
    builder.position_at_end(end)
    return builder.load(total)


def vector_call(builder: Any, operation: str, *vectors: Any) -> Any:
    vector = vectors[0].type
    kind = ir.FunctionType(vector, [vector] * len(vectors))
    name = f"llvm.{operation}.v{vector.count}f32"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), vectors)


def load(builder: Any, address: Any, kind: Any, index: Any = None) -> Any:
    """`index` counts floats, since LLVM would pad a step of one vector to a power of two."""
    first = builder.bitcast(address, FLOAT.as_pointer())
    place = builder.gep(first, [index or WORD(0)], inbounds=True)
    return builder.load(builder.bitcast(place, kind.as_pointer()), align=4)


def store(builder: Any, value: Any, address: Any) -> None:
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=4)


def spread(builder: Any, value: Any, vector: Any) -> Any:
    """The value in every lane."""
    first_lane = builder.insert_element(vector(None), value, LANE(0))
    return builder.shuffle_vector(first_lane, first_lane, ir.VectorType(LANE, vector.count)(None))
