"""One turn, from the opening cards until the table is cleared."""

from engine.kernel.codes import NOBODY, EventKind, Moment, War
from engine.kernel.comparing import compare
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.events import note
from engine.kernel.nukes import first_to_launch, launches, steal, with_nukes
from engine.kernel.scoring import win_war
from engine.kernel.seats import first, only, queue, seat_at, without
from engine.kernel.state import GameState
from engine.kernel.styles import choose_victim, wants_kamikaze
from engine.kernel.table import bury_table, lay, pick_up
from engine.kernel.wars import contestants_with_cards, fight


@inline
def play_turn(game: GameState) -> None:
    open_turn(game)
    war = game.opening_war = compare(game)
    game.first_contestants = game.contestants
    if game.rules.mad and a_leader_strikes_first(game):
        return
    if war == War.NONE:
        winner = first(game.contestants)
        note(game, EventKind.WIN, winner, 0)
        if not (game.rules.mad and a_loser_strikes_back(game, winner)):
            pick_up(game, winner)
    else:
        settle_wars(game, war)


@inline
def open_turn(game: GameState) -> None:
    game.tally.turns += 1
    game.at_table = game.contestants = game.seats_in
    game.chain_length = 0
    game.nuked = game.drawn = False
    for seat in each(game.all_seats):
        game.seats[seat].laid = 0
    lay(game, game.at_table)
    if game.rules.has_sums:
        lay_second_cards(game)


@helper
def lay_second_cards(game: GameState) -> None:
    able = contestants_with_cards(game)
    lay(game, able)
    game.tally.staked += able != 0


@helper
def settle_wars(game: GameState, war: War) -> None:
    winner = fight(game, war)
    if winner == NOBODY:
        bury_table(game, NOBODY, 0)
        return
    note(game, EventKind.WIN, winner, 0)
    receiver = decide_spoils(game, winner) if game.rules.mad else winner
    if not game.nuked:
        win_war(game, winner, game.all_seats)
    hand_table_to(game, receiver)


@helper
def decide_spoils(game: GameState, winner: int) -> int:
    """Who gets the table: a loser who launches, an enemy robbed of a nuke, or the winner."""
    launcher = first_to_launch(game, without(game.at_table, winner), winner, Moment.WAR_LOST)
    if launcher != NOBODY:
        return launcher
    enemies = with_nukes(game, without(game.first_contestants, winner))
    victim = choose_victim(game, winner, enemies) if enemies else NOBODY
    if victim == NOBODY:
        return winner
    steal(game, winner, victim)
    return victim


@helper
def hand_table_to(game: GameState, receiver: int) -> None:
    """After a launch, all that is left of the table is the launcher's own."""
    if game.nuked:
        bury_table(game, receiver, 1 if game.rules.returns_last_only else game.seats[receiver].laid)
    pick_up(game, receiver)


@helper
def a_loser_strikes_back(game: GameState, winner: int) -> bool:
    """Having lost the opening cards, with a Kamikaze War or a launch."""
    for place in each(queue(game, without(game.at_table, winner) & game.launching_seats, winner)):
        seat = seat_at(place)
        if game.seats[seat].arsenal.kamikazes and wants_kamikaze(game, seat, winner, True):
            fight_kamikaze_war(game, seat, winner)
            return True
        if launches(game, seat, Moment.OPENING_LOST):
            hand_table_to(game, seat)
            return True
    return False


@inline
def a_leader_strikes_first(game: GameState) -> bool:
    """Having won or tied the opening cards, before anyone is asked anything."""
    for place in each(queue(game, game.contestants & game.kamikaze_seats, NOBODY)):
        seat = seat_at(place)
        if game.seats[seat].arsenal.kamikazes:
            target = best_other_card(game, seat)
            if wants_kamikaze(game, seat, target, False):
                fight_kamikaze_war(game, seat, target)
                return True
    return False


@helper
def best_other_card(game: GameState, seat: int) -> int:
    """Its first holder."""
    holder = NOBODY
    for other in each(without(game.at_table, seat)):
        if holder == NOBODY or game.seats[other].strength > game.seats[holder].strength:
            holder = other
    return holder


@helper
def fight_kamikaze_war(game: GameState, attacker: int, target: int) -> None:
    game.seats[attacker].arsenal.kamikazes -= 1
    game.tally.armed[attacker].power_uses += 1
    note(game, EventKind.DECLARE_KAMIKAZE, attacker, target)
    game.contestants = only(attacker) | only(target)
    winner = fight(game, War.KAMIKAZE)
    if winner != NOBODY:
        note(game, EventKind.WIN, winner, 0)
        win_war(game, winner, game.all_seats)
        loser = target if winner == attacker else attacker
        if game.seats[loser].arsenal.nukes:
            steal(game, winner, loser)
    bury_table(game, NOBODY, 0)
