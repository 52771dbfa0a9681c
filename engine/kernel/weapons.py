"""What a launch costs, and when the USA builds. The expert imagines with these too."""

from engine.kernel.codes import Radiation
from engine.kernel.compiling import inlined
from engine.kernel.state import Arsenal, Game, Seats


@inlined
def can_launch(arsenal: Arsenal) -> bool:
    return arsenal.nukes + arsenal.free_strikes > 0


@inlined
def has_a_launch_to_spare(game: Game, seat: int) -> bool:
    """One that wouldn't add to its dose."""
    arsenal = game.seats[seat].arsenal
    to_keep = 0 if game.rules.radiation == Radiation.OFF else game.players[seat].safe_level
    return arsenal.free_strikes > 0 or arsenal.nukes > to_keep


@inlined
def use_up(game: Game, seat: int, arsenal: Arsenal) -> None:
    """A free strike if the seat has one, else a nuke."""
    if arsenal.free_strikes:
        arsenal.free_strikes -= 1
    else:
        arsenal.nukes -= 1
        arsenal.launches_below_safe += arsenal.nukes < game.players[seat].safe_level
        arsenal.launches_below_usual += arsenal.nukes < game.rules.radiation_below


@inlined
def turns_until_built(game: Game) -> int:
    """From this turn until the next one after which the USA gains a nuke."""
    return game.rules.usa_every - game.tally.turns % game.rules.usa_every


@inlined
def builders(game: Game) -> Seats:
    """The seats that gain a nuke after this turn."""
    seats = game.usa_seats & game.at_table
    return seats if seats and game.tally.turns % game.rules.usa_every == 0 else 0
