"""How each style decides. A seat is asked only about what the rules let it do."""

from engine.kernel.codes import NOBODY, Moment, Style
from engine.kernel.compiling import helper, inlined
from engine.kernel.piles import playable
from engine.kernel.seats import after, among
from engine.kernel.state import Game, Seats


@inlined
def may_interrupt_battles(game: Game, seat: int) -> bool:
    arsenal = game.seats[seat].arsenal
    is_armed = arsenal.nukes + arsenal.free_strikes + arsenal.kamikazes > 0
    return game.players[seat].style == Style.HAWK and is_armed


@inlined
def wants_to_launch(game: Game, seat: int, moment: Moment) -> bool:
    style = game.players[seat].style
    return style == (Style.DOOMSDAY if moment == Moment.WAR_DECLARED else Style.HAWK)


@helper
def wants_to_negate(game: Game, seat: int, launcher: int, moment: Moment) -> bool:
    return game.players[seat].style != Style.DOVE


@helper
def choose_victim(game: Game, winner: int, enemies: Seats) -> int:
    """The enemy who gets the table and loses a nuke, or NOBODY to keep the table."""
    if game.players[winner].style == Style.DOVE or playable(game, winner) == 0:
        return NOBODY
    for steps in range(1, game.rules.players):
        enemy = after(game, winner, steps)
        if among(enemies, enemy) and playable(game, enemy) > 0:
            return enemy
    return NOBODY


@helper
def wants_kamikaze(game: Game, seat: int, target: int, has_lost: bool) -> bool:
    is_hawk = game.players[seat].style == Style.HAWK
    return is_hawk and has_lost and playable(game, seat) > game.rules.war_down


@helper
def name_wild(game: Game, seat: int) -> int:
    return game.rules.top_rank
