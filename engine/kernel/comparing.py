"""What the contestants' latest cards decide."""

from engine.kernel.codes import NOBODY, EventKind, War
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.seats import several
from engine.kernel.state import GameState
from engine.kernel.styles import name_wild
from engine.kernel.table import NOT_YET_COMPARED, latest_card
from engine.kernel.verdict import LOWEST_RANK, judge


@inline
def compare(game: GameState) -> War:
    """Narrows the contestants to those who fight the war, or to the winner."""
    game.tally.flips += 1
    show_cards(game)
    note(game, EventKind.COMPARE, NOBODY, game.contestants)
    war, fighters = judge(game)
    if not (game.rules.everyone_joins and several(fighters)):
        game.contestants = fighters
    return war


@inline
def show_cards(game: GameState) -> None:
    any_wilds = False
    for seat in each(game.contestants):
        if game.seats[seat].shown == NOT_YET_COMPARED:
            game.seats[seat].shown = latest_card(game, seat)
            any_wilds |= game.seats[seat].shown == game.rules.wild
    if any_wilds:
        name_wilds(game)


@noinline
def name_wilds(game: GameState) -> None:
    """A seat with the power names its own last, having seen every other card."""
    unnamed = 0
    for seat in each(game.contestants):
        state = game.seats[seat]
        if state.shown == game.rules.wild:
            state.shown = game.rules.top_rank if game.players[seat].names_wilds else LOWEST_RANK
            unnamed |= 1 << seat
    for seat in each(unnamed):
        if game.players[seat].names_wilds:
            game.seats[seat].shown = name_wild(game, seat)
            game.tally.armed[seat].power_uses += 1
        note(game, EventKind.NAME_WILD, seat, game.seats[seat].shown)
