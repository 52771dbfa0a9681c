"""Giving cards to players who have run out."""

from engine.kernel.codes import EventKind
from engine.kernel.compiler.functions import helper, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.piles import draw, playable, put_under_hand
from engine.kernel.seats import first
from engine.kernel.state import GameState


@noinline
def rescue_the_empty_handed(game: GameState) -> None:
    for seat in each(game.seats_in):
        if playable(game, seat) == 0:
            rescue(game, seat, richest(game))


@helper
def richest(game: GameState) -> int:
    """The first of them."""
    found = first(game.seats_in)
    for seat in each(game.seats_in):
        if playable(game, seat) > playable(game, found):
            found = seat
    return found


@helper
def rescue(game: GameState, taker: int, giver: int) -> None:
    cards = min(game.rules.rescue, playable(game, giver) >> 1)
    for place in range(cards):
        game.packet[place] = draw(game, giver)
    if cards:
        put_under_hand(game.seats[taker].piles, game.packet, cards)
        note(game, EventKind.GIVE, giver, cards)
        note(game, EventKind.RESCUED, taker, cards)
