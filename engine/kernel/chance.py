"""SplitMix64. Each game has its own stream, so it is the same game whoever plays it, and when."""

from typing import Any

import numpy as np

from engine.kernel.compiling import inlined
from engine.kernel.records import UInt64
from engine.kernel.state import Cards, Game

# Typed, because Numba makes a float of a signed and an unsigned integer.
GOLDEN: Any = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIXER: Any = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIXER: Any = np.uint64(0x94D049BB133111EB)
unsigned: Any = np.uint64


@inlined
def mix(bits: UInt64) -> UInt64:
    bits = (bits ^ bits >> unsigned(30)) * FIRST_MIXER
    bits = (bits ^ bits >> unsigned(27)) * SECOND_MIXER
    return bits ^ bits >> unsigned(31)


@inlined
def seed_chance(game: Game) -> None:
    game.chance = mix(mix(game.seed) + unsigned(game.number) * GOLDEN)


@inlined
def below(chance: UInt64, bound: int) -> int:
    """A number from 0 up to `bound`, given the stream's next state."""
    return (mix(chance) >> unsigned(32)) * unsigned(bound) >> unsigned(32)


@inlined
def shuffle(game: Game, cards: Cards, count: int) -> None:
    chance = game.chance
    for place in range(1, count):
        chance += GOLDEN
        other = below(chance, place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    game.chance = chance
