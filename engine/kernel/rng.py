"""Random numbers, by wyrand. Each game has its own stream, whoever plays it, and whenever."""

from collections.abc import Callable
from typing import cast

import numpy as np

from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import wide_product
from engine.kernel.compiler.structs import UInt64
from engine.kernel.state import Cards, GameState

# Typed, because Numba makes a float of a signed and an unsigned integer.
unsigned = cast(Callable[[int], int], np.uint64)
STEP, TWIST = unsigned(0xA0761D6478BD642F), unsigned(0xE7037ED1A0B428DB)
GOLDEN = unsigned(0x9E3779B97F4A7C15)
FIRST_MIXER, SECOND_MIXER = unsigned(0xBF58476D1CE4E5B9), unsigned(0x94D049BB133111EB)

FEW_CARDS = 12  # they have under 2**32 orders, so one draw of 64 bits picks one fairly


@inline
def mix(bits: UInt64) -> UInt64:
    """SplitMix64's, which starts the streams of neighbouring games far apart."""
    bits = (bits ^ bits >> 30) * FIRST_MIXER
    bits = (bits ^ bits >> 27) * SECOND_MIXER
    return bits ^ bits >> 31


@inline
def seed_rng(game: GameState, number: int) -> None:
    game.rng = mix(mix(game.seed) + unsigned(number) * GOLDEN)


@inline
def bits_of(rng: UInt64) -> UInt64:
    """What the stream gives in that state. The next state is a `STEP` further on."""
    high, low = wide_product(rng, rng ^ TWIST)
    return high ^ low


@inline
def toss(rng: UInt64) -> int:
    """0 if a shuffle of two cards would swap them, else 1."""
    return bits_of(rng) >> 63


@inline
def roll(game: GameState, sides: int) -> int:
    """From 0."""
    game.rng += STEP
    return wide_product(bits_of(game.rng), sides)[0]


@inline
def shuffle(game: GameState, cards: Cards, count: int) -> None:
    rng = game.rng + STEP
    bits = bits_of(rng)
    for place in range(1, min(count, FEW_CARDS)):
        bits = swap_back(cards, place, bits)
    for place in range(FEW_CARDS, count):
        rng += STEP
        swap_back(cards, place, bits_of(rng))
    game.rng = rng


@inline
def swap_back(cards: Cards, place: int, bits: UInt64) -> UInt64:
    """Swaps a card with any up to and including itself. Returns the bits left over."""
    other, left_over = wide_product(bits, place + 1)
    cards[place], cards[other] = cards[other], cards[place]
    return left_over
