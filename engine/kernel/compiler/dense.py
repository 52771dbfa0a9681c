"""A layer of the network, in vector instructions.

Every sum has a fixed order and every step one rounding, so all machines play the same games.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from engine.kernel.compiler.pointers import WORD

FLOAT, LANE = ir.FloatType(), ir.IntType(32)
SUMS = 4  # kept side by side, so that each step needn't wait for the last

Layer = Callable[[list[float], list[list[float]], list[float], list[float]], None]


def layer(inputs: int, outputs: int, rectified: bool) -> Layer:
    """Called with the inputs, each input's weights, the biases, and where the outputs go."""
    vector = ir.VectorType(FLOAT, outputs)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given, weights, biases, results = (builder.extract_value(each, 0) for each in values)
        fma = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fma.v{outputs}f32"
        )
        sums = [load(builder, biases, vector, 0), *[vector(None)] * (SUMS - 1)]
        for index in range(inputs):
            factor = spread(builder, load(builder, given, FLOAT, index), vector)
            row = load(builder, weights, vector, index * outputs)
            sums[index % SUMS] = builder.call(fma, [factor, row, sums[index % SUMS]])
        total, zero = reduce(builder.fadd, sums), vector(None)
        if rectified:
            total = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
        builder.store(total, builder.bitcast(results, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    def typed_layer(context: Any, given: Any, weights: Any, biases: Any, results: Any) -> Any:
        return types.none(given, weights, biases, results), build

    compiled: Layer = intrinsic(typed_layer)
    return compiled


def load(builder: Any, address: Any, kind: Any, index: int) -> Any:
    """`index` counts floats, since LLVM would pad a step of one vector to a power of two."""
    first = builder.bitcast(address, FLOAT.as_pointer())
    place = builder.gep(first, [WORD(index)], inbounds=True)
    return builder.load(builder.bitcast(place, kind.as_pointer()), align=4)


def spread(builder: Any, value: Any, vector: Any) -> Any:
    """The value in every lane."""
    first_lane = builder.insert_element(vector(None), value, LANE(0))
    return builder.shuffle_vector(first_lane, first_lane, ir.VectorType(LANE, vector.count)(None))
