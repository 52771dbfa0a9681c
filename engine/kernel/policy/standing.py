"""How a game stands for one seat, from the counts that everyone can see."""

import numpy as np

from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.piles import playable
from engine.kernel.rng import roll
from engine.kernel.scoring import progress
from engine.kernel.seats import without
from engine.kernel.state import FACES, GameState

BITS = 16
ONE = 1 << BITS  # of a feature
ONE_OVER = ONE // np.arange(FACES).clip(1)  # dividing would be slower
A_CLEAR_LEAD, A_WAR_IN_CARDS = 16, 8
LAST_TURNS = 8


@inline
def lead(game: GameState, seat: int) -> int:
    """Over the best of the others, towards the goal."""
    best = -(2**62)
    for other in each(without(game.all_seats, seat)):
        best = max(best, standing(game, other))
    return fraction(standing(game, seat) - best, A_CLEAR_LEAD)


@inline
def standing(game: GameState, seat: int) -> int:
    is_a_race = game.rules.wars_to_win > 0
    return A_WAR_IN_CARDS * game.tally.seats[seat].wars_won if is_a_race else progress(game, seat)


@inline
def lateness(game: GameState) -> int:
    """It rises from 0 in the last turns before the limit, or before anyone could run out."""
    left = game.rules.turn_limit - game.tally.turns if game.rules.turn_limit else LAST_TURNS
    for seat in each(game.seats_in):
        left = min(left, playable(game, seat))
    return ONE - fraction(left, LAST_TURNS)


@inline
def fraction(part: int, whole: int) -> int:
    return max(-whole, min(whole, part)) * (ONE // whole)


@inline
def centred(strength: int, greatest: int) -> int:
    """From -1 for 0 to 1 for the greatest."""
    return (2 * strength - greatest) * int(ONE_OVER[greatest])


@inline
def by_chance(game: GameState, weight: int) -> int:
    """A policy that leaves nothing to chance uses none of the game's luck."""
    return weight * (roll(game, 2 * ONE) - ONE) if weight > 0 else 0
