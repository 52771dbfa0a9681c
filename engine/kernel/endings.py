"""Who is still in, and the ways a game ends."""

from engine.kernel.codes import NOBODY, Ending, EventKind, Goal, Outcome, War, WonCards
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.cycles import has_come_full_circle
from engine.kernel.events import note
from engine.kernel.piles import draw_packet, owned, playable, put_under_hand
from engine.kernel.scoring import cards_and_total, nearest_the_goal
from engine.kernel.seats import first, too_few_are_in, without
from engine.kernel.state import GameState, Seats


@inline
def check_who_is_in(game: GameState, seats_in: Seats) -> None:
    for seat in each(seats_in):
        if playable(game, seat) == 0:
            game.seats_in = without(game.seats_in, seat)
            game.tally.seats[seat].sat_out = game.tally.turns
            note(game, EventKind.OUT, seat, 0)


@inline
def end_if_over(game: GameState) -> None:
    """After a turn, the first of these that applies."""
    rules, turns = game.rules, game.tally.turns
    if game.drawn:
        end(game, NOBODY, Ending.SHORT_WAR)
    elif too_few_are_in(game, game.seats_in):
        end_with_last_seat(game, final_blow(game))
    elif rules.wars_to_win and has_won_the_race(game):
        end(game, game.race_leader, Ending.WARS_TO_WIN)
    elif rules.to_win and nearest_the_goal(game, game.all_seats)[1] >= rules.to_win:
        is_for_points = rules.goal == Goal.POINTS
        end_by_the_goal(game, Ending.POINTS_TO_WIN if is_for_points else Ending.CARDS_TO_WIN)
    elif turns == rules.turn_limit:
        end_by_the_goal(game, Ending.TURN_LIMIT)
    elif rules.can_repeat and has_come_full_circle(game):
        end(game, NOBODY, Ending.CYCLE)
    elif turns == game.give_up_after:
        end(game, NOBODY, Ending.GAVE_UP)


@inline
def turns_until_a_limit(game: GameState) -> int:
    """Until the count of turns alone gives `end_if_over` something to do."""
    last_turn = game.give_up_after
    if game.rules.turn_limit:
        last_turn = min(last_turn, game.rules.turn_limit)
    if game.rules.can_repeat:
        last_turn = min(last_turn, game.next_landmark)
    return last_turn - game.tally.turns


@inline
def has_won_the_race(game: GameState) -> bool:
    leader = game.race_leader
    return leader != NOBODY and game.tally.seats[leader].wars_won >= game.rules.wars_to_win


@helper
def final_blow(game: GameState) -> Ending:
    if game.nuked:
        return Ending.NUKE
    if game.chain_length == 0:
        return Ending.BATTLE
    return Ending.KAMIKAZE if game.chain[0] == War.KAMIKAZE else Ending.WAR


@helper
def end_with_last_seat(game: GameState, ending: Ending) -> None:
    rules = game.rules
    if rules.won_cards == WonCards.ASIDE or rules.stop_at_first_out or rules.goal != Goal.CARDS:
        end_by_the_goal(game, ending)
    else:
        end(game, first(game.seats_in), ending)


@helper
def end_by_the_goal(game: GameState, ending: Ending) -> None:
    end(game, nearest_the_goal(game, game.all_seats)[0], ending)


@helper
def end(game: GameState, winner: int, ending: Ending) -> None:
    tally = game.tally
    tally.outcome, tally.ending, tally.winner = outcome_of(winner, ending), ending, winner
    if winner != NOBODY:
        state = game.seats[winner]
        tally.lowest_cards, tally.lowest_total = cards_and_total(state.lowest_share)
        tally.race_deficit = min(state.race_deficit, 2**31 - 1)
    for seat in each(game.all_seats):
        tally.seats[seat].cards = owned(game, seat)
    for seat in each(game.all_seats & ~game.seats_in):
        tally.seats[seat].sat_out = tally.turns - tally.seats[seat].sat_out
    for seat in each(game.all_seats if game.rules.mad else 0):
        tally.armed[seat].nukes = game.seats[seat].arsenal.nukes


@helper
def outcome_of(winner: int, ending: Ending) -> Outcome:
    if ending == Ending.CYCLE:
        return Outcome.ENDLESS
    if ending == Ending.GAVE_UP:
        return Outcome.UNFINISHED
    return Outcome.DRAW if winner == NOBODY else Outcome.WON


@noinline
def rescue_the_empty_handed(game: GameState) -> None:
    for seat in each(game.seats_in):
        if playable(game, seat) == 0:
            rescue(game, seat, richest(game))


@helper
def richest(game: GameState) -> int:
    """The first of them."""
    found = first(game.seats_in)
    for seat in each(game.seats_in):
        if playable(game, seat) > playable(game, found):
            found = seat
    return found


@helper
def rescue(game: GameState, taker: int, giver: int) -> None:
    cards = draw_packet(game, giver, min(game.rules.rescue, playable(game, giver) >> 1))
    if cards:
        put_under_hand(game.seats[taker].piles, game.packet, cards)
        note(game, EventKind.GIVE, giver, cards)
        note(game, EventKind.RESCUED, taker, cards)
