"""Sets of seats."""

from engine.kernel.compiling import inlined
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
    lowest = seats & -seats
    return (lowest >> 1) - (lowest >> 3) - (lowest == 0)


@inlined
def after(game: Game, seat: int, steps: int) -> int:
    """The seat that many steps round the table, at most one lap."""
    ahead = seat + steps
    return ahead - game.rules.players if ahead >= game.rules.players else ahead
