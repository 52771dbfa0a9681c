"""How each style decides, unless it has orders. A seat is asked only what the rules let it do."""

from engine.kernel.arsenal import can_launch, has_a_launch_to_spare
from engine.kernel.codes import NOBODY, Decision, Moment, Style
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.expert import decisions, thrift
from engine.kernel.orders import NO_OR_YES, ordered
from engine.kernel.piles import playable
from engine.kernel.seats import after, among, only
from engine.kernel.state import NOT_ASKED, GameState, Seats
from engine.kernel.verdict import usual_war, usual_wild


@inline
def turns_at_peace(game: GameState, seat: int, calm: int) -> int:
    """How many plain battles the seat is sure to let pass. An expert needs the `calm_turns`."""
    style, arsenal = game.players[seat].style, game.seats[seat].arsenal
    if style == Style.EXPERT:
        return thrift.turns_at_peace(game, seat, calm)
    is_armed = can_launch(arsenal) or arsenal.kamikazes > 0
    return 0 if style == Style.HAWK and is_armed else game.give_up_after


@inline
def wants_to_launch(game: GameState, seat: int, moment: Moment) -> bool:
    style, order = game.players[seat].style, ordered(game, seat, moment, NO_OR_YES)
    if order != NOT_ASKED:
        return order > 0
    if style == Style.EXPERT:
        return decisions.launches(game, seat, moment)
    if style == Style.THRIFTY:
        return moment == Moment.WAR_LOST and has_a_launch_to_spare(game, seat)
    return style == (Style.DOOMSDAY if moment == Moment.WAR_DECLARED else Style.HAWK)


@helper
def wants_to_negate(game: GameState, seat: int, launcher: int, moment: Moment) -> bool:
    order = ordered(game, seat, Decision.NEGATE, NO_OR_YES)
    if order != NOT_ASKED:
        return order > 0
    if game.players[seat].style == Style.EXPERT:
        return decisions.negates(game, seat, launcher, moment)
    return game.players[seat].style != Style.DOVE


@helper
def choose_victim(game: GameState, winner: int, enemies: Seats) -> int:
    """The enemy who gets the table and loses a nuke, or NOBODY to keep the table."""
    order = ordered(game, winner, Decision.STEAL, enemies << 1 | 1)
    if order != NOT_ASKED:
        return order - 1
    if game.players[winner].style == Style.EXPERT:
        return decisions.victim_among(game, winner, enemies)
    if game.players[winner].style == Style.DOVE or playable(game, winner) == 0:
        return NOBODY
    for steps in range(1, game.rules.players):
        enemy = after(game, winner, steps)
        if among(enemies, enemy) and playable(game, enemy) > 0:
            return enemy
    return NOBODY


@helper
def wants_kamikaze(game: GameState, seat: int, target: int, has_lost: bool) -> bool:
    question = Decision.KAMIKAZE_HAVING_LOST if has_lost else Decision.KAMIKAZE_UNBEATEN
    order = ordered(game, seat, question, only(target) << 1 | 1)
    if order != NOT_ASKED:
        return order > 0
    if game.players[seat].style == Style.EXPERT:
        return decisions.declares_kamikaze(game, seat, target, has_lost)
    is_hawk = game.players[seat].style == Style.HAWK
    return is_hawk and has_lost and playable(game, seat) >= usual_war(game)


@helper
def name_wild(game: GameState, seat: int) -> int:
    order = ordered(game, seat, Decision.NAME_A_LOWER_RANK, (4 << game.rules.top_rank) - 2)
    if order != NOT_ASKED:
        return order - 1 if order else usual_wild(game, seat)
    is_expert = game.players[seat].style == Style.EXPERT
    return decisions.rank_for_wild(game, seat) if is_expert else usual_wild(game, seat)
