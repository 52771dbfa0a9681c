import re
from enum import IntEnum

from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.structs import Byte
from tests.engine.compiler.tiny import compiled


class Suit(IntEnum):
    CLUBS = 0
    SPADES = 3


@inline
def melted(number: int) -> int:
    return number * number + 1


@noinline
def standing(number: int) -> int:
    return melted(number) * 3


@helper
def scaled(number: Byte, share: float) -> float:
    return number * share


def test_inline_leaves_no_function_and_noinline_leaves_one():
    @compiled
    def both(number: int) -> int:
        return melted(number) + standing(number) + standing(number + 1)

    assert both(2) == 5 + 15 + 30
    (code,) = both.inspect_llvm().values()
    assert re.findall(r"^define .*(melted|standing)", code, re.MULTILINE) == ["standing"]


def test_arguments_take_the_wide_types_of_their_annotations():
    @compiled
    def weigh(number: int, suit: Suit) -> float:
        return scaled(number, 2) if suit == Suit.SPADES else -1.0

    assert (weigh(257, 3), weigh(257, 0)) == (514.0, -1.0)
