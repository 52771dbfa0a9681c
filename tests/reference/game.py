"""A whole game: the deal, steps 1 and 6 of each turn, and the ways it can end."""

from collections import deque

from tests.reference.chance import Chance
from tests.reference.dealing import deal
from tests.reference.effects import fire, switched_on
from tests.reference.habits import HABITS, choosing_of
from tests.reference.nukes import arm, build_nukes, irradiate
from tests.reference.pickup import habits
from tests.reference.result import End, History, progress, report, sole_leader
from tests.reference.script import Script
from tests.reference.state import Game, Seat
from tests.reference.turn import play_turn


def play(rules, seed=1, game=0, hands=None, events=()):
    """Plays that game of that seed, or the given hands. `rules` has each setting by name.

    Experts decide as they did in `events`.
    """
    chance = Chance(seed, game)
    if hands is None:
        hands = deal(rules, chance)
    seats = [Seat(number, deque(hand)) for number, hand in enumerate(hands, start=1)]
    script = Script(rules, events)
    for seat in seats:
        seat.chooser = HABITS.get(choosing_of(rules, seat), script)
        if rules.mad:
            arm(rules, seat, script)
    state, history = Game(rules, chance, seats), History(hands)
    end = play_to_the_end(state, history)
    return report(state, history, end)


def play_to_the_end(game, history):
    history.read(game)
    positions = {position(game)}
    while True:
        took_a_card = irradiate(game)
        game.check_who_is_in()
        if too_few_are_in(game):
            return last_seat_standing(game, "radiation" if took_a_card else "deal")

        play_turn(game)

        build_nukes(game)
        fire(game, "turn_ends")
        history.read(game)
        if game.rules.rescue and not game.turn.drawn:
            rescue(game)
        game.check_who_is_in()
        if end := end_by_the_rules(game):
            return end
        if repeats_are_proof(game.rules):
            if position(game) in positions:
                return End("endless", "cycle")
            positions.add(position(game))
        if len(game.turns) >= game.rules.give_up_after:
            return End("unfinished", "gave_up")


def rescue(game):
    for taker in game.seats_in():
        if not game.playable(taker):
            giver = max(game.seats, key=game.playable)
            count = min(game.rules.rescue, game.playable(giver) // 2)
            taker.pile.extend([game.draw(giver) for _ in range(count)])


def too_few_are_in(game):
    needs_everyone = game.rules.stop_at_first_out or game.rules.goal == "no_cards"
    return len(game.seats_in()) < (game.rules.players if needs_everyone else 2)


def end_by_the_rules(game):
    rules = game.rules
    if game.turn.drawn:
        return End("draw", "short_war")
    if too_few_are_in(game):
        return last_seat_standing(game, final_blow(game.turn))
    for seat in game.seats:
        if rules.wars_to_win and seat.wars_won >= rules.wars_to_win:
            return End("won", "wars_to_win", seat.number)
    if rules.goal == "points" and 0 < rules.points_to_win <= max(s.points for s in game.seats):
        return by_the_goal(game, "points_to_win")
    if 0 < rules.cards_to_win <= max(seat.cards for seat in game.seats):
        return by_the_goal(game, "cards_to_win")
    if rules.turn_limit and len(game.turns) >= rules.turn_limit:
        return by_the_goal(game, "turn_limit")
    return None


def final_blow(turn):
    if turn.nuked:
        return "nuke"
    if "K" in turn.chain:
        return "kamikaze"
    return "war" if turn.chain else "battle"


def last_seat_standing(game, ending):
    rules = game.rules
    if rules.won_cards == "aside" or rules.stop_at_first_out or rules.goal != "cards":
        return by_the_goal(game, ending)
    left = game.seats_in()
    return End("won", ending, left[0].number) if left else End("draw", ending)


def by_the_goal(game, ending):
    winner = sole_leader(progress(game))
    return End("won" if winner else "draw", ending, winner)


def repeats_are_proof(rules):
    """Whether the future depends on the position alone."""
    has_chance = "random" in habits(rules) or rules.won_cards not in ("under", "reserve")
    has_chance |= (rules.war_size, rules.ties) == ("die", "war")
    has_memory = switched_on(rules) or rules.war_size == "growing" or rules.choose_from > 1
    return not (has_chance or has_memory or rules.mad or rules.turn_limit)


def position(game):
    racing = game.rules.wars_to_win > 0
    return tuple(
        (tuple(seat.pile), tuple(seat.won), seat.wars_won if racing else None)
        for seat in game.seats
    )
