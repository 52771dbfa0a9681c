"""What a launch costs, and when nukes are built. The expert imagines with these too."""

from engine.kernel.codes import Radiation
from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.state import Arsenal, GameState, Seats


@inline
def can_launch(arsenal: Arsenal) -> bool:
    return arsenal.nukes + arsenal.free_strikes > 0


@inline
def spare_nukes(game: GameState, seat: int, arsenal: Arsenal) -> int:
    """Those that it could launch without adding to its dose."""
    to_keep = 0 if game.rules.radiation == Radiation.OFF else game.players[seat].safe_level
    return max(0, arsenal.nukes - to_keep)


@inline
def spare_launches(game: GameState, seat: int, arsenal: Arsenal) -> int:
    return spare_nukes(game, seat, arsenal) + arsenal.free_strikes


@inline
def has_a_launch_to_spare(game: GameState, seat: int) -> bool:
    return spare_launches(game, seat, game.seats[seat].arsenal) > 0


@inline
def use_up(game: GameState, seat: int, arsenal: Arsenal) -> None:
    """A free strike if the seat has one, else a nuke."""
    if arsenal.free_strikes:
        arsenal.free_strikes -= 1
    else:
        arsenal.nukes -= 1
        arsenal.launches_below_safe += arsenal.nukes < game.players[seat].safe_level
        arsenal.launches_below_usual += arsenal.nukes < game.rules.radiation_below


@inline
def turns_until_built(game: GameState, seat: int) -> int:
    """From this turn until the next one after which the seat gains a nuke."""
    every = game.players[seat].nuke_every
    return every - game.tally.turns % every


@inline
def wars_until_built(game: GameState, seat: int, wars_won: int) -> int:
    """That it must still win for its next nuke, or 0 if it gains none that way."""
    every = game.players[seat].nuke_wars
    return every - wars_won % every if every else 0


@inline
def earns_a_nuke(game: GameState, seat: int, wars_won: int) -> bool:
    """With the war that has brought it to that many."""
    every = game.players[seat].nuke_wars
    return every > 0 and wars_won % every == 0


@inline
def builders(game: GameState) -> Seats:
    """The seats that gain a nuke after this turn, whoever wins it."""
    seats = 0
    for seat in each(game.building_seats & game.at_table):
        seats |= (game.tally.turns % game.players[seat].nuke_every == 0) << seat
    return seats
