"""One turn, from the opening cards until the table is cleared."""

from engine.kernel.codes import NOBODY, EventKind, Moment, War, When
from engine.kernel.comparing import compare, is_plain
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.effects import fire_effects
from engine.kernel.events import note
from engine.kernel.held import lay_chosen
from engine.kernel.nukes import first_to_launch, launches, steal, with_nukes
from engine.kernel.scoring import win_war
from engine.kernel.seats import first, only, queue, seat_at, without
from engine.kernel.state import GameState, Seats
from engine.kernel.styles import choose_victim, wants_kamikaze
from engine.kernel.table import bury_table, lay, pick_up, pick_up_battle
from engine.kernel.wars import fight, with_cards


@inline
def play_turn(game: GameState, everyone: Seats, seats_in: Seats) -> None:
    open_turn(game, everyone, seats_in)
    war = game.opening_war = compare(game, seats_in)
    game.first_contestants = game.contestants
    if game.rules.mad and a_leader_strikes_first(game):
        return
    if war != War.NONE:
        settle_wars(game, war)
    elif game.contestants:
        settle_battle(game, seats_in, first(game.contestants))
    else:
        bury_table(game, NOBODY, 0)


@inline
def open_turn(game: GameState, everyone: Seats, seats_in: Seats) -> None:
    game.tally.turns += 1
    game.at_table = game.contestants = seats_in
    game.chain_length = 0
    game.nuked = game.drawn = False
    if game.rules.effect_count:
        set_the_order(game)
    for seat in each(everyone):
        game.seats[seat].laid = 0
    if game.rules.choose_from > 1:
        lay_chosen(game, seats_in, game.rules.refills_each_turn)
    else:
        lay(game, seats_in)
    if game.rules.cards_up > 1:
        lay_further_cards(game, seats_in)


@inline
def set_the_order(game: GameState) -> None:
    is_reversed = game.so_far.reversed_turns > 0
    game.lowest_wins = game.rules.lowest_wins != is_reversed
    if is_reversed:
        game.so_far.reversed_turns -= 1
        note(game, EventKind.REVERSED, NOBODY, 0)


@inline
def lay_further_cards(game: GameState, seats: Seats) -> None:
    for _ in range(1, game.rules.cards_up):
        able = with_cards(game, seats)
        if able == seats:  # so that the usual case unrolls
            lay(game, seats)
        else:
            lay(game, able)
        game.tally.staked += able != 0


@inline
def settle_battle(game: GameState, seats: Seats, winner: int) -> None:
    note(game, EventKind.WIN, winner, 0)
    if not (game.rules.mad and a_loser_strikes_back(game, winner)):
        let_the_win_stand(game, seats, winner)
        pick_up_battle(game, winner, seats)


@noinline
def settle_wars(game: GameState, war: War) -> None:
    if is_plain(game):  # the same code, with fewer branches
        fight_and_settle(game, war)
    else:
        fight_and_settle(game, war)


@inline
def fight_and_settle(game: GameState, war: War) -> None:
    winner = fight(game, war)
    if winner == NOBODY:
        bury_table(game, NOBODY, 0)
        return
    note(game, EventKind.WIN, winner, 0)
    losers = without(game.at_table, winner)
    launcher = first_to_launch(game, losers, winner, Moment.WAR_LOST) if game.rules.mad else NOBODY
    if launcher != NOBODY:
        hand_table_to(game, launcher)
        return
    let_the_win_stand(game, game.at_table, winner)
    receiver = decide_spoils(game, winner) if game.rules.mad else winner
    win_war(game, winner, game.all_seats)
    pick_up(game, receiver)


@inline
def let_the_win_stand(game: GameState, at_table: Seats, winner: int) -> None:
    """Nobody has launched."""
    game.last_winner = winner
    fire_effects(game, When.WON, only(winner))
    fire_effects(game, When.LOST, without(at_table, winner))


@helper
def decide_spoils(game: GameState, winner: int) -> int:
    """Who gets the table: an enemy robbed of a nuke, or the winner."""
    enemies = with_nukes(game, without(game.first_contestants, winner))
    victim = choose_victim(game, winner, enemies) if enemies else NOBODY
    if victim == NOBODY:
        return winner
    steal(game, winner, victim)
    return victim


@helper
def hand_table_to(game: GameState, launcher: int) -> None:
    """All that is left of it is the launcher's own."""
    bury_table(game, launcher, 1 if game.rules.returns_last_only else game.seats[launcher].laid)
    pick_up(game, launcher)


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
        game.last_winner = winner
        note(game, EventKind.WIN, winner, 0)
        win_war(game, winner, game.all_seats)
        loser = target if winner == attacker else attacker
        if game.seats[loser].arsenal.nukes:
            steal(game, winner, loser)
    bury_table(game, NOBODY, 0)
