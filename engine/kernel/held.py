"""Held cards: drawing up, and laying those that are chosen."""

from engine.kernel.codes import PICK, EventKind
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.orders import ordered
from engine.kernel.piles import draw, drawable, take_held
from engine.kernel.policy.picking import best_place
from engine.kernel.seats import among, only, round_from, seat_at, several
from engine.kernel.state import NOT_ASKED, GameState, Seats
from engine.kernel.table import put_down
from engine.limits import MOST_SEATS


@noinline
def lay_chosen(game: GameState, seats: Seats, refills: bool) -> None:
    """A seat that holds none draws up in any case."""
    deciders = 0
    for seat in each(seats):
        if refills or game.seats[seat].piles.held_count == 0:
            draw_up(game, seat)
        deciders += game.seats[seat].piles.held_count > 1
    game.tally.choices += deciders if game.rules.shows_in_turn else deciders > 0
    for place in each(order_of_choosing(game, seats)):
        seat = seat_at(place)
        card = take_held(game.seats[seat].piles, chosen_place(game, seat))
        note(game, EventKind.CHOOSE, seat, card)
        put_down(game, seat, card)
        game.seen |= only(seat) * game.rules.shows_in_turn
    game.seen = 0


@inline
def draw_up(game: GameState, seat: int) -> None:
    piles = game.seats[seat].piles
    while piles.held_count < game.rules.choose_from and drawable(game, seat):
        card = piles.held[piles.held_count] = draw(game, seat)
        piles.held_count += 1
        note(game, EventKind.DRAW_UP, seat, card)


@inline
def order_of_choosing(game: GameState, seats: Seats) -> int:
    """If all show at once, people go first, so that a rollout can't know what others chose."""
    if game.rules.shows_in_turn:
        return round_from(seats, first_to_choose(game))
    return seats & game.orders.people | (seats & ~game.orders.people) << MOST_SEATS


@inline
def first_to_choose(game: GameState) -> int:
    """The last winner, unless a seat has orders always to pick last."""
    for seat in each(game.orders.seats):
        if among(game.orders.always[seat], PICK):
            return seat + 1
    return game.last_winner


@inline
def chosen_place(game: GameState, seat: int) -> int:
    place = ordered_place(game, seat) if among(game.orders.people, seat) else NOT_ASKED
    return best_place(game, seat) if place == NOT_ASKED else place


@noinline
def ordered_place(game: GameState, seat: int) -> int:
    piles, cards = game.seats[seat].piles, 0
    for place in range(piles.held_count):
        cards |= 1 << piles.held[place]
    card = ordered(game, seat, PICK, cards) if several(cards) else piles.held[0]
    for place in range(piles.held_count):
        if piles.held[place] == card:
            return place
    return NOT_ASKED
