"""Radiation poisoning."""

from engine.kernel.codes import EventKind, Radiation
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.piles import draw, in_hand, playable
from engine.kernel.state import Arsenal, GameState


@inline
def radiation_strikes(game: GameState) -> bool:
    """Before the coming turn."""
    every = game.rules.radiation_every
    is_due = every == 1 or (game.tally.turns + 1) % every == 0
    return game.rules.radiation != Radiation.OFF and is_due


@inline
def dose(game: GameState, seat: int) -> int:
    return dose_of(game, seat, game.seats[seat].arsenal)


@inline
def dose_of(game: GameState, seat: int, arsenal: Arsenal) -> int:
    if game.rules.radiation == Radiation.OFF:
        return 0
    if game.rules.radiation == Radiation.LAUNCHES:
        return arsenal.launches_below_safe
    return max(0, game.players[seat].safe_level - arsenal.nukes)


@inline
def usual_dose(game: GameState, seat: int) -> int:
    """What the seat would suffer without a safe level of its own."""
    arsenal = game.seats[seat].arsenal
    if game.rules.radiation == Radiation.LAUNCHES:
        return arsenal.launches_below_usual
    return max(0, game.rules.radiation_below - arsenal.nukes)


@inline
def is_spared(game: GameState, seat: int) -> bool:
    return dose(game, seat) < usual_dose(game, seat)


@inline
def irradiate(game: GameState) -> None:
    for seat in each(game.seats_in):
        game.tally.armed[seat].power_uses += is_spared(game, seat)
        suffer_radiation(game, seat)


@inline
def suffer_radiation(game: GameState, seat: int) -> None:
    cards = min(dose(game, seat), playable(game, seat))
    game.tally.graveyard += cards
    game.tally.armed[seat].irradiated += cards
    if game.takes_fast_paths and cards < in_hand(game.seats[seat].piles):
        game.seats[seat].piles.top += cards
    else:
        lose_one_by_one(game, seat, cards)


@noinline
def lose_one_by_one(game: GameState, seat: int, cards: int) -> None:
    for _ in range(cards):
        note(game, EventKind.RADIATION, seat, draw(game, seat))
