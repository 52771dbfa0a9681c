"""Compiled code and NumPy must agree on where each field is, and on what it holds."""

from typing import Annotated

import numba
import numpy as np
import pytest

from engine.kernel.compiler.intrinsics import memmove, slice_from
from engine.kernel.compiler.structs import Byte, Constant, Float32, Int16, Int32, Struct, UInt64
from tests.engine.compiler.tiny import compiled


class Numbers(Struct):
    byte: Byte  # small ones before large, so that there is padding
    whole: int
    flag: bool
    short: Int16
    single: Float32
    middling: Int32
    double: float
    unsigned: UInt64


class Pile(Struct):
    size: Int16
    cards: Annotated[list[Byte], 3]


class Nest(Struct):
    first: Byte
    spare: Pile
    piles: Annotated[list[Pile], 2]
    grid: Annotated[list[Annotated[list[Int32], 3]], 2]


def test_a_field_of_each_kind_is_read_and_written():
    @compiled
    def step(source: Numbers, target: Numbers) -> None:
        target.unsigned = source.unsigned // np.uint64(2)
        target.double = source.double / 3
        target.middling = source.middling // 2
        target.single = source.single / 2
        target.short = source.short // 2
        target.flag = not source.flag
        target.whole = source.whole // 2
        target.byte = source.byte // 2

    source = (254, -(2**62), False, -(2**15), 0.75, -(2**31), 0.1, 2**64 - 1)
    records = np.array([source, (0,) * 8], Numbers.dtype())
    step(records[:1], records[1:])
    expected = (127, -(2**61), True, -(2**14), 0.375, -(2**30), 0.1 / 3, 2**63 - 1)
    assert records.tolist() == [source, expected]


def test_arithmetic_is_wide_and_a_write_is_cut_to_its_own_field():
    @compiled
    def add(pile: Pile) -> tuple[int, int]:
        total = pile.cards[0] + pile.cards[1]
        pile.cards[1] = total
        return total, pile.cards[1]

    piles = np.array([(0, [200, 100, 7])], Pile.dtype())
    assert add(piles) == (300, 44)
    assert piles["cards"].tolist() == [[200, 44, 7]]


def test_nested_structs_and_lists_are_reached_in_place():
    @compiled
    def fill(nest: Nest) -> tuple[int, int, int]:
        pile = nest.piles[1]
        pile.cards[2], nest.spare.size, nest.grid[1][0] = 9, -3, 70_000
        return len(nest.piles), len(nest.grid[0]), nest.piles[1].cards[2]

    nest, expected = np.zeros(1, Nest.dtype()), np.zeros(1, Nest.dtype())
    expected["piles"]["cards"][0, 1, 2], expected["spare"]["size"] = 9, -3
    expected["grid"][0, 1, 0] = 70_000
    assert fill(nest) == (2, 3, 9)
    assert nest.tobytes() == expected.tobytes()


def test_assigning_a_struct_copies_it_whole():
    @compiled
    def pass_on(nest: Nest) -> int:
        before = nest.piles[0].size  # which the compiler mustn't go on believing
        nest.piles[0] = nest.spare
        nest.spare = nest.piles[1]
        nest.piles[1].size = 0
        return nest.piles[0].size - before

    nest = np.zeros(1, Nest.dtype())
    nest["spare"], nest["piles"][0, 1] = (3, [1, 2, 3]), (2, [4, 5, 6])
    assert pass_on(nest) == 3
    assert (nest["spare"]["size"][0], nest["spare"]["cards"].tolist()) == (2, [[4, 5, 6]])
    assert nest["piles"]["size"].tolist() == [[3, 0]]
    assert nest["piles"]["cards"].tolist() == [[[1, 2, 3], [4, 5, 6]]]


def reading(items: list[int], index: int) -> int:
    return items[index]


def writing(items: list[int], index: int) -> None:
    items[index] = 1


def slicing(items: list[int], index: int) -> int:
    return len(slice_from(items, index))


def reading_a_slice(items: list[int], index: int) -> int:
    return slice_from(items, 1)[index - 1]


def moving_to(items: list[int], index: int) -> None:
    memmove(slice_from(items, 1), items, index)


def moving_from(items: list[int], index: int) -> None:
    memmove(items, slice_from(items, 1), index)


@pytest.mark.parametrize(
    "access", [reading, writing, slicing, reading_a_slice, moving_to, moving_from]
)
def test_the_bounds_check_allows_the_last_item_and_none_outside(monkeypatch, access):
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)
    checked, items = compiled(access), np.zeros(9, np.int64)[3:6]  # room for a check that fails
    checked(items, 2)
    for outside in (3, -1):
        with pytest.raises(IndexError, match="outside a kernel list"):
            checked(items, outside)


class Limits(Constant):
    most: int


def test_a_constant_is_read_anew_in_each_call_and_never_written():
    @compiled
    def read(limits: Limits) -> int:
        return limits.most

    @compiled
    def write(limits: Limits, most: int) -> None:
        limits.most = most

    limits = np.zeros(1, Limits.dtype())
    for most in (3, 4):
        limits["most"] = most
        assert read(limits) == most
    with pytest.raises(TypeError, match="most is constant"):
        write(limits, 5)
