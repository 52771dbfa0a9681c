"""What a player at the table can see, and the changes that the expert imagines making to it.

A view counts cards and never names one, so nothing built on it can depend on a hidden card.
"""

from typing import Annotated

from engine.kernel.arsenal import earns_a_nuke
from engine.kernel.codes import NOBODY, WonCards
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import allocator, each
from engine.kernel.compiler.structs import Int32, Struct
from engine.kernel.piles import owned, playable
from engine.kernel.seats import queue, seat_at
from engine.kernel.state import Arsenal, GameState, Seats
from engine.limits import MOST_MAD_SEATS


class Standing(Struct):
    playable: Int32
    owned: Int32
    laid: Int32
    wars_won: Int32
    arsenal: Arsenal


class View(Struct):
    me: int
    seats: Annotated[list[Standing], MOST_MAD_SEATS]
    first_contestants: Seats  # those whom the winner of a war may rob


new_view = allocator(View)


@helper
def look(game: GameState, me: int, view: View) -> None:
    view.me, view.first_contestants = me, game.first_contestants
    for seat in each(game.all_seats):
        state, standing = game.seats[seat], view.seats[seat]
        standing.playable, standing.owned = playable(game, seat), owned(game, seat)
        standing.laid, standing.wars_won = state.laid, game.tally.seats[seat].wars_won
        standing.arsenal = state.arsenal


@inline
def on_the_table(game: GameState, view: View) -> int:
    cards = 0
    for seat in each(game.at_table):
        cards += view.seats[seat].laid
    return cards


@inline
def give(game: GameState, standing: Standing, cards: int) -> None:
    standing.owned += cards
    standing.playable += 0 if game.rules.won_cards == WonCards.ASIDE else cards


@inline
def stake(standing: Standing, cards: int) -> None:
    cards = min(cards, standing.playable)
    standing.playable -= cards
    standing.owned -= cards
    standing.laid += cards


@inline
def credit_war(game: GameState, view: View, winner: int) -> None:
    standing = view.seats[winner]
    standing.wars_won += 1
    standing.arsenal.nukes += earns_a_nuke(game, winner, standing.wars_won)


@inline
def rob(view: View, thief: int, victim: int) -> None:
    view.seats[victim].arsenal.nukes -= 1
    view.seats[thief].arsenal.nukes += 1


@inline
def negations_between(view: View, negators: Seats, launchers: Seats) -> int:
    negations = 0
    for negator in each(negators):
        for launcher in each(launchers):
            negations += view.seats[negator].arsenal.negations[launcher]
    return negations


@inline
def first_negator(game: GameState, view: View, launcher: int) -> int:
    for place in each(queue(game, game.seats_in, launcher)):
        if view.seats[seat_at(place)].arsenal.negations[launcher] > 0:
            return seat_at(place)
    return NOBODY
