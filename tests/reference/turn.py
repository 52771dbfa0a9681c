"""Steps 2 to 5 of a turn: from the opening cards until the table is cleared.

Without `mad` no seat has a nuke or a Kamikaze War to use, so nobody is asked anything.
"""

from tests.reference.comparing import compare, strength
from tests.reference.effects import fire
from tests.reference.laying import lay_opening, lay_war
from tests.reference.nukes import offer_launch, steal
from tests.reference.pickup import pick_up
from tests.reference.state import Turn
from tests.reference.styles import Moment


def play_turn(game):
    seats = game.seats_in()
    game.turns.append(Turn(seats))
    game.lowest_wins = game.rules.lowest_wins != (len(game.turns) <= game.reversed_until)
    lay_opening(game, seats)
    opening = compare(game, seats)
    if duel := kamikaze_having_won_or_tied(game, opening):
        fight_kamikaze_war(game, *duel)
    elif opening.war:
        settle_wars(game, opening)
    elif opening.contestants:
        settle_battle(game, winner=opening.contestants[0])
    else:
        game.bury(game.turn.table)


def settle_battle(game, winner):
    game.turn.has_winner = True
    for seat in game.in_asking_order(others_at_table(game, winner), winner):
        if seat.kamikazes and seat.style.declares_having_lost(game, seat, winner):
            fight_kamikaze_war(game, seat, winner)
            return
        if offer_launch(game, seat, Moment.OPENING_LOST):
            clear_table_for_launcher(game, seat)
            return
    fire_for(game, winner)
    pick_up(game, winner, game.turn.table)


def fire_for(game, winner):
    game.turn.winner = game.shows_first = winner
    fire(game, "won")
    fire(game, "lost")


def settle_wars(game, opening):
    winner = fight(game, opening.war, opening.contestants, opening.cards)
    if winner is None:
        game.bury(game.turn.table)
        return
    for seat in game.in_asking_order(others_at_table(game, winner), winner):
        if offer_launch(game, seat, Moment.WAR_LOST):
            clear_table_for_launcher(game, seat)
            return
    winner.wars_won += 1
    game.turn.war_winner = winner
    fire_for(game, winner)
    take_spoils(game, winner, opening.contestants)


def fight(game, war, contestants, cards=None):
    """Fights a war and all that chain on from it. Returns the winner, if there is one."""
    while war:
        game.turn.chain += war
        game.turn.has_winner, game.turn.contestants = False, contestants
        fire(game, "war")
        if len(contestants := game.turn.contestants) < 2:
            break
        asked = game.in_asking_order(contestants)
        if any(offer_launch(game, seat, Moment.WAR_DECLARED) for seat in asked):
            return None
        contestants = lay_war(game, contestants, war, cards)
        if len(contestants) < 2:
            break
        verdict = compare(game, contestants)
        war, contestants, cards = verdict.war, verdict.contestants, verdict.cards
    game.turn.has_winner = bool(contestants)
    return contestants[0] if contestants else None


def take_spoils(game, winner, first_contestants):
    enemies = [
        seat for seat in game.seats_after(winner) if seat in first_contestants and seat.nukes
    ]
    victim = winner.style.victim(game, winner, enemies) if enemies else None
    if victim:
        steal(winner, victim)
    pick_up(game, victim or winner, game.turn.table)


def clear_table_for_launcher(game, launcher):
    stack = game.turn.stack(launcher)
    returned = stack if game.rules.nuke_returns == "all" else stack[-1:]
    game.bury(laid for laid in game.turn.table if laid not in returned)
    pick_up(game, launcher, returned)


def kamikaze_having_won_or_tied(game, opening):
    """Japan and its target, if it declares before anyone is asked anything."""
    for seat in game.in_asking_order(opening.contestants):
        if seat.kamikazes:
            target = max(others_at_table(game, seat), key=lambda other: strength(game, other))
            if seat.style.declares_having_won_or_tied(game, seat, target):
                return seat, target
    return None


def fight_kamikaze_war(game, japan, target):
    japan.kamikazes -= 1
    japan.power_uses += 1
    winner = fight(game, "K", [seat for seat in game.seats if seat in (japan, target)])
    if winner:
        winner.wars_won += 1
        game.turn.war_winner = game.shows_first = winner
        loser = target if winner is japan else japan
        if loser.nukes:
            steal(winner, loser)
    game.bury(game.turn.table)


def others_at_table(game, seat):
    return [other for other in game.turn.seats if other is not seat]
