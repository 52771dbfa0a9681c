"""Sets of seats."""

from engine.kernel.codes import NOBODY
from engine.kernel.compiling import inlined
from engine.kernel.machine import each, either
from engine.kernel.state import Game, Seats


@inlined
def only(seat: int) -> Seats:
    return 1 << seat


@inlined
def among(seats: Seats, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


@inlined
def without(seats: Seats, seat: int) -> Seats:
    return seats & ~(1 << seat)


@inlined
def several(seats: Seats) -> bool:
    return seats & (seats - 1) != 0


@inlined
def first(seats: Seats) -> int:
    """The lowest seat, or NOBODY if there is none."""
    for seat in each(seats):
        return seat
    return NOBODY


@inlined
def after(game: Game, seat: int, steps: int) -> int:
    """The seat that many steps round the table, at most one lap."""
    ahead = seat + steps
    return either(ahead >= game.rules.players, ahead - game.rules.players, ahead)
