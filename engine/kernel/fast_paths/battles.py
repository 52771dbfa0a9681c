"""What every pair of cards decides between two seats, worked out by the general code."""

from engine.kernel.codes import Pickup, War
from engine.kernel.comparing import compare
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import memmove
from engine.kernel.seats import first
from engine.kernel.state import FACES, Battle, GameState
from engine.kernel.table import arrange, gather
from engine.kernel.verdict import cards_for

SWAPPED, AS_GATHERED = 0, 1  # what a shuffle of two cards makes of each toss


@inline
def pair_of(one: int, two: int) -> int:
    """Their place in `game.battles`."""
    return one * FACES + two


@noinline
def tabulate_battles(game: GameState) -> None:
    for one in range(game.rules.wild + 1):
        for two in range(game.rules.wild + 1):
            show_alone(game, 0, one)
            show_alone(game, 1, two)
            tabulate(game, game.battles[pair_of(one, two)])


@helper
def show_alone(game: GameState, seat: int, card: int) -> None:
    state = game.seats[seat]
    state.stack[0], state.laid, state.newest = card, 1, card


@helper
def tabulate(game: GameState, battle: Battle) -> None:
    game.contestants, game.chain_length = game.all_seats, 0
    battle.war = compare(game, game.all_seats)
    if battle.war != War.NONE:
        battle.outcome = cards_for(game, battle.war)
        return
    winner = battle.outcome = first(game.contestants)
    battle.gains[winner] = gather(game, winner, game.all_seats)
    memmove(battle.packets[AS_GATHERED], game.packet, 2)
    pickup = game.players[winner].pickup
    if pickup == Pickup.RANDOM:
        battle.packets[SWAPPED][0], battle.packets[SWAPPED][1] = game.packet[1], game.packet[0]
    else:
        arrange(game, pickup, battle.packets[AS_GATHERED], 2)
        memmove(battle.packets[SWAPPED], battle.packets[AS_GATHERED], 2)
