"""What a seat's nukes allow, when it gains them, and the radiation that it suffers for them.

The expert imagines with these too.
"""

from engine.kernel.codes import EventKind, Radiation
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.piles import draw, in_hand, playable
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
