"""Radiation poisoning."""

from engine.kernel.codes import Happening, Radiation
from engine.kernel.compiling import helper, inlined
from engine.kernel.events import note
from engine.kernel.piles import draw, playable
from engine.kernel.seats import among
from engine.kernel.state import Game


@inlined
def radiation_strikes(game: Game) -> bool:
    """Before the coming turn."""
    every = game.rules.radiation_every
    is_due = every == 1 or (game.tally.turns + 1) % every == 0
    return game.rules.radiation != Radiation.OFF and is_due


@inlined
def dose(game: Game, seat: int) -> int:
    arsenal = game.seats[seat].arsenal
    if game.rules.radiation == Radiation.LAUNCHES:
        return arsenal.launches_below_safe
    return max(0, game.players[seat].safe_level - arsenal.nukes)


@inlined
def usual_dose(game: Game, seat: int) -> int:
    """What the seat would suffer without Italy's power."""
    arsenal = game.seats[seat].arsenal
    if game.rules.radiation == Radiation.LAUNCHES:
        return arsenal.launches_below_usual
    return max(0, game.rules.radiation_below - arsenal.nukes)


@helper
def irradiate(game: Game) -> None:
    for seat in range(game.rules.players):
        if among(game.seats_in, seat):
            game.tally.seats[seat].power_uses += dose(game, seat) < usual_dose(game, seat)
            suffer_radiation(game, seat)


@inlined
def suffer_radiation(game: Game, seat: int) -> None:
    for _ in range(min(dose(game, seat), playable(game, seat))):
        note(game, Happening.RADIATION, seat, draw(game, seat))
        game.tally.graveyard += 1
        game.tally.seats[seat].irradiated += 1
