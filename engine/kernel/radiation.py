"""Radiation poisoning."""

from engine.kernel.codes import Happening, Radiation
from engine.kernel.compiling import apart, inlined
from engine.kernel.events import note
from engine.kernel.machine import each
from engine.kernel.piles import draw, in_hand, playable
from engine.kernel.state import Arsenal, Game


@inlined
def radiation_strikes(game: Game) -> bool:
    """Before the coming turn."""
    every = game.rules.radiation_every
    is_due = every == 1 or (game.tally.turns + 1) % every == 0
    return game.rules.radiation != Radiation.OFF and is_due


@inlined
def dose(game: Game, seat: int) -> int:
    return dose_of(game, seat, game.seats[seat].arsenal)


@inlined
def dose_of(game: Game, seat: int, arsenal: Arsenal) -> int:
    if game.rules.radiation == Radiation.OFF:
        return 0
    if game.rules.radiation == Radiation.LAUNCHES:
        return arsenal.launches_below_safe
    return max(0, game.players[seat].safe_level - arsenal.nukes)


@inlined
def usual_dose(game: Game, seat: int) -> int:
    """What the seat would suffer without a safe level of its own."""
    arsenal = game.seats[seat].arsenal
    if game.rules.radiation == Radiation.LAUNCHES:
        return arsenal.launches_below_usual
    return max(0, game.rules.radiation_below - arsenal.nukes)


@inlined
def is_spared(game: Game, seat: int) -> bool:
    return dose(game, seat) < usual_dose(game, seat)


@inlined
def irradiate(game: Game) -> None:
    for seat in each(game.seats_in):
        game.tally.seats[seat].power_uses += is_spared(game, seat)
        suffer_radiation(game, seat)


@inlined
def suffer_radiation(game: Game, seat: int) -> None:
    cards = min(dose(game, seat), playable(game, seat))
    game.tally.graveyard += cards
    game.tally.seats[seat].irradiated += cards
    if game.takes_lanes and cards < in_hand(game.seats[seat].piles):
        game.seats[seat].piles.top += cards
    else:
        lose_one_by_one(game, seat, cards)


@apart
def lose_one_by_one(game: Game, seat: int, cards: int) -> None:
    for _ in range(cards):
        note(game, Happening.RADIATION, seat, draw(game, seat))
