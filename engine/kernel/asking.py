"""The order in which seats get their chance to launch, negate or declare a Kamikaze War."""

from engine.kernel.codes import NOBODY
from engine.kernel.compiler.functions import inline
from engine.kernel.state import GameState, Seats
from engine.limits import MOST_SEATS


@inline
def queue(game: GameState, seats: Seats, behind: int) -> int:
    """A bit for each seat's place. `behind` is the winner or the launcher, or NOBODY."""
    if not game.rules.asks_round:
        return seats
    start = (game.tally.turns - 1) % game.rules.players if behind == NOBODY else behind + 1
    next_lap = seats & ((1 << start) - 1)
    return (seats ^ next_lap) | (next_lap << MOST_SEATS)


@inline
def seat_at(place: int) -> int:
    return place % MOST_SEATS
