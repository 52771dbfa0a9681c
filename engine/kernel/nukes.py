"""Gaining, launching, negating and stealing nukes."""

from engine.kernel.arsenal import builders, can_launch, use_up
from engine.kernel.codes import NOBODY, EventKind, Moment
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.expert.attention import wake_everyone
from engine.kernel.seats import queue, seat_at
from engine.kernel.state import GameState, Seats
from engine.kernel.styles import wants_to_launch, wants_to_negate


@inline
def build_nukes(game: GameState) -> None:
    for seat in each(builders(game)):
        build_nuke(game, seat)
    for seat in each(game.earners):
        build_nuke(game, seat)
    game.earners = 0


@helper
def build_nuke(game: GameState, seat: int) -> None:
    game.seats[seat].arsenal.nukes += 1
    game.tally.armed[seat].power_uses += 1
    note(game, EventKind.BUILD_NUKE, seat, 0)
    wake_everyone(game)


@inline
def first_to_launch(game: GameState, asked: Seats, winner: int, moment: Moment) -> int:
    """Asks each seat in turn. Returns the one whose launch goes through, or NOBODY."""
    for place in each(queue(game, asked & game.launching_seats, winner)):
        if launches(game, seat_at(place), moment):
            return seat_at(place)
    return NOBODY


@noinline
def launches(game: GameState, seat: int, moment: Moment) -> bool:
    """Whether the seat can launch, chooses to, and isn't negated."""
    arsenal = game.seats[seat].arsenal
    if not can_launch(arsenal) or not wants_to_launch(game, seat, moment):
        return False
    spend(game, seat)
    game.nuked = not is_negated(game, seat, moment)
    return game.nuked


@helper
def spend(game: GameState, seat: int) -> None:
    arsenal, tally = game.seats[seat].arsenal, game.tally.armed[seat]
    tally.launches += 1
    tally.power_uses += arsenal.free_strikes > 0
    note(game, EventKind.FREE_STRIKE if arsenal.free_strikes else EventKind.LAUNCH, seat, 0)
    use_up(game, seat, arsenal)
    wake_everyone(game)


@helper
def is_negated(game: GameState, launcher: int, moment: Moment) -> bool:
    for place in each(queue(game, game.seats_in, launcher)):
        seat = seat_at(place)
        negations = game.seats[seat].arsenal.negations
        if negations[launcher] > 0 and wants_to_negate(game, seat, launcher, moment):
            negations[launcher] -= 1
            game.tally.armed[seat].power_uses += 1
            note(game, EventKind.NEGATE, seat, launcher)
            return True
    return False


@helper
def with_nukes(game: GameState, seats: Seats) -> Seats:
    armed = 0
    for seat in each(seats):
        armed |= (game.seats[seat].arsenal.nukes > 0) << seat
    return armed


@helper
def steal(game: GameState, thief: int, victim: int) -> None:
    game.seats[victim].arsenal.nukes -= 1
    game.seats[thief].arsenal.nukes += 1
    game.tally.armed[thief].steals += 1
    note(game, EventKind.STEAL, thief, victim)
