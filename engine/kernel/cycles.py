"""Proving a game endless, by Brent's method.

A landmark position is kept, and replaced whenever the game has become twice as long. Once landmarks
are further apart than the cycle is long, play comes back to one.
"""

from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.piles import copy_cards, hand_of, in_hand, won_pile
from engine.kernel.state import BLOCK, Cards, GameState

PATIENCE = 8  # turns for each card dealt; most games are over by then, and need no watching


@helper
def plan_first_landmark(game: GameState, cards_dealt: int) -> None:
    """Soon enough to prove any cycle that closes within a third of `give_up_after`."""
    game.has_landmark = False
    wait = min(PATIENCE * cards_dealt, game.give_up_after // 3)
    game.next_landmark = game.tally.turns + max(1, wait)


@inline
def has_come_full_circle(game: GameState) -> bool:
    if is_at_landmark(game):
        return True
    if game.tally.turns == game.next_landmark:
        set_landmark(game)
    return False


@noinline
def set_landmark(game: GameState) -> None:
    game.has_landmark, game.next_landmark = True, 2 * game.tally.turns
    for seat in each(game.all_seats):
        piles, landmark = game.seats[seat].piles, game.seats[seat].landmark
        landmark.in_hand, landmark.won_count = in_hand(piles), piles.won_count
        landmark.wars_won = game.tally.seats[seat].wars_won
        copy_cards(landmark.hand, hand_of(piles), in_hand(piles), BLOCK)
        copy_cards(landmark.won, won_pile(piles), piles.won_count, BLOCK)


@inline
def is_at_landmark(game: GameState) -> bool:
    if not game.has_landmark:
        return False
    for seat in each(game.all_seats):
        state = game.seats[seat]
        if in_hand(state.piles) != state.landmark.in_hand or not is_as_it_was(game, seat):
            return False
    return True


@noinline
def is_as_it_was(game: GameState, seat: int) -> bool:
    """Of a seat whose hand is the size that it was."""
    piles, landmark = game.seats[seat].piles, game.seats[seat].landmark
    return (
        same_cards(hand_of(piles), landmark.hand, landmark.in_hand)
        and piles.won_count == landmark.won_count
        and same_cards(won_pile(piles), landmark.won, landmark.won_count)
        and (game.rules.wars_to_win == 0 or game.tally.seats[seat].wars_won == landmark.wars_won)
    )


@inline
def same_cards(these: Cards, those: Cards, count: int) -> bool:
    place = 0
    while place < count and these[place] == those[place]:
        place += 1
    return place == count
