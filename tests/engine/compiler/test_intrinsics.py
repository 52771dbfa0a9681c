"""Each against the plain Python that it stands for."""

from itertools import product
from typing import Annotated

import numpy as np

from engine.kernel.compiler.intrinsics import (
    allocator,
    copy_of,
    each,
    memmove,
    popcount,
    select,
    slice_from,
    wide_product,
)
from engine.kernel.compiler.structs import Byte, Int16, Struct, UInt64
from tests.engine.compiler.tiny import compiled

WORDS = [0, 1, 0b101100, 2**32, 2**63, 2**64 - 1, 0x9E3779B97F4A7C15]


class Odd(Struct):
    """Not a whole number of words."""

    cards: Annotated[list[Byte], 11]


new_odd = allocator(Odd)


def test_select():
    @compiled
    def larger(this: int, that: int) -> int:
        return select(this > that, this, that)

    for pair in product([-(2**63), -1, 0, 2**63 - 1], repeat=2):
        assert larger(*pair) == max(pair)


def test_popcount_and_each():
    @compiled
    def bits_of(word: int, places: list[int]) -> tuple[int, int]:
        found = 0
        for place in each(word):
            places[found] = place
            found += 1
        return found, popcount(word)

    for word in WORDS:
        places, expected = np.zeros(64, np.int64), [bit for bit in range(64) if word >> bit & 1]
        assert bits_of(np.uint64(word).view(np.int64), places) == (len(expected),) * 2
        assert places[: len(expected)].tolist() == expected


def test_each_starts_afresh_inside_another_loop():
    @compiled
    def products(word: int) -> int:
        total = 0
        for outer in each(word):
            for inner in each(word):
                total += outer * inner
        return total

    assert products(0b101100) == (2 + 3 + 5) ** 2


def test_wide_product():
    @compiled
    def multiply(this: UInt64, that: UInt64) -> tuple[UInt64, UInt64]:
        return wide_product(this, that)

    for this, that in product(WORDS, repeat=2):
        assert multiply(np.uint64(this), np.uint64(that)) == divmod(this * that, 2**64)


def test_slice_from_shares_its_items():
    @compiled
    def mark(items: list[Int16], start: int) -> tuple[int, int]:
        rest = slice_from(items, start)
        rest[1] = -rest[0]
        return len(rest), items[start + 1]

    items = np.arange(5, dtype=np.int16)
    assert mark(items, 2) == (3, -2)
    assert items.tolist() == [0, 1, 2, -2, 4]


def test_memmove_with_every_overlap():
    @compiled
    def move(items: list[Int16], target: int, source: int, count: int) -> None:
        memmove(slice_from(items, target), slice_from(items, source), count)

    for target, source, count in product(range(4), range(4), (0, 1, 5, 70)):
        items, expected = np.arange(300, 380, dtype=np.int16), list(range(300, 380))
        expected[target : target + count] = expected[source : source + count]
        move(items, target, source, count)
        assert items.tolist() == expected


def test_copy_of_is_whole_and_apart():
    @compiled
    def change_both(original: Odd) -> tuple[int, int]:
        copy = copy_of(original)
        original.cards[10], copy.cards[0] = 0, 99
        return copy.cards[0], copy.cards[10]

    original = np.array([(range(1, 12),)], Odd.dtype())
    assert change_both(original) == (99, 11)
    assert original["cards"].tolist() == [[*range(1, 11), 0]]


def test_an_allocator_makes_separate_records_that_are_zeroed_each_time():
    @compiled
    def leftovers(place: int) -> tuple[int, int]:
        left = written = 0
        for _ in range(3):
            this, that = new_odd(), new_odd()
            left += this.cards[place]
            this.cards[place] = 7
            left, written = left + that.cards[place], written + this.cards[place]
        return left, written

    assert {leftovers(place) for place in range(11)} == {(0, 21)}
