"""Proving a game endless, by Brent's method.

A landmark position is kept at turns 0, 1, 2, 4, 8… Once they are further apart than the cycle is
long, play comes back to one. That is within three times the turn of the first repeat.
"""

from engine.kernel.compiling import helper, inlined
from engine.kernel.piles import WRAP, in_hand
from engine.kernel.state import RING, Game, Piles


@inlined
def has_come_full_circle(game: Game) -> bool:
    if game.tally.turns > 0 and is_at_landmark(game):
        return True
    if game.tally.turns == game.next_landmark:
        set_landmark(game)
    return False


@helper
def set_landmark(game: Game) -> None:
    game.next_landmark = max(1, 2 * game.tally.turns)
    for seat in range(game.rules.players):
        game.seats[seat].landmark = game.seats[seat].piles
        game.seats[seat].landmark_wars_won = game.tally.seats[seat].wars_won


@inlined
def is_at_landmark(game: Game) -> bool:
    for seat in range(game.rules.players):
        state = game.seats[seat]
        if in_hand(state.piles) != in_hand(state.landmark):
            return False
        if not same_cards(state.piles, state.landmark):
            return False
        if game.rules.wars_to_win and game.tally.seats[seat].wars_won != state.landmark_wars_won:
            return False
    return True


@helper
def same_cards(now: Piles, then: Piles) -> bool:
    """Of two hands of one size, and their won piles."""
    for place in range(in_hand(now)):
        if now.hand[(now.top + place) & WRAP] != then.hand[(then.top + place) & WRAP]:
            return False
    for place in range(RING - now.won_count, RING):
        if now.won[place] != then.won[place]:
            return False
    return now.won_count == then.won_count
