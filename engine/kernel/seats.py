"""Sets of seats, and the order in which they are asked."""

from engine.kernel.codes import NOBODY
from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import each, popcount, select
from engine.kernel.state import GameState, Seats
from engine.limits import MOST_SEATS

TWO_SEATS = 0b11


@inline
def only(seat: int) -> Seats:
    return 1 << seat


@inline
def among(seats: Seats, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


@inline
def without(seats: Seats, seat: int) -> Seats:
    return seats & ~(1 << seat)


@inline
def several(seats: Seats) -> bool:
    return seats & (seats - 1) != 0


@inline
def first(seats: Seats) -> int:
    """The lowest seat, or NOBODY if there is none."""
    for seat in each(seats):
        return seat
    return NOBODY


@inline
def place_among(seats: Seats, seat: int) -> int:
    """How many of them come before it."""
    return popcount(seats & only(seat) - 1)


@inline
def after(game: GameState, seat: int, steps: int) -> int:
    """The seat that many steps round the table, at most one lap."""
    ahead = seat + steps
    return select(ahead >= game.rules.players, ahead - game.rules.players, ahead)


@inline
def too_few_are_in(game: GameState, seats: Seats) -> bool:
    """For the game to go on."""
    return seats != game.all_seats if game.rules.stop_at_first_out else not several(seats)


@inline
def queue(game: GameState, seats: Seats, behind: int) -> int:
    """A bit for each seat's place. `behind` is the winner or the launcher, or NOBODY."""
    if not game.rules.asks_round:
        return seats
    start = (game.tally.turns - 1) % game.rules.players if behind == NOBODY else behind + 1
    return round_from(seats, start)


@inline
def round_from(seats: Seats, start: int) -> int:
    """A bit for each seat's place, going round the table."""
    next_lap = seats & ((1 << start) - 1)
    return (seats ^ next_lap) | (next_lap << MOST_SEATS)


@inline
def seat_at(place: int) -> int:
    return place % MOST_SEATS
