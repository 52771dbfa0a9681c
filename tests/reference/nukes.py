"""M.A.D. Wars: gaining, stealing, launching and negating nukes, and radiation."""

from tests.reference.powers import power, powers
from tests.reference.styles import STYLES


def arm(rules, seat, script):
    seat.country = rules.countries[seat.number - 1]
    seat.style = (STYLES | {"expert": script})[rules.styles[seat.number - 1]]
    seat.nukes = rules.nukes + power(rules, seat.country, "extra_nukes")
    seat.safe_level = powers(rules, seat.country).get("safe_level", rules.radiation_below)
    seat.free_strikes = power(rules, seat.country, "strikes")
    seat.kamikazes = power(rules, seat.country, "kamikazes")


def build_nukes(game):
    for seat in game.turn.seats:
        every = power(game.rules, seat.country, "nuke_every")
        if every and len(game.turns) % every == 0:
            seat.nukes += 1
            seat.power_uses += 1
    winner = game.turn.war_winner
    wars = winner and power(game.rules, winner.country, "nuke_wars")
    if wars and winner.wars_won % wars == 0:
        winner.nukes += 1
        winner.power_uses += 1


def steal(thief, victim):
    victim.nukes -= 1
    thief.nukes += 1
    thief.steals += 1


def offer_launch(game, seat, moment):
    """Asks the seat, if it has anything to launch. Returns whether a launch went through."""
    if not (seat.free_strikes or seat.nukes) or not seat.style.launches(game, seat, moment):
        return False
    spend(seat)
    game.turn.nuked = not negate(game, seat)
    return game.turn.nuked


def spend(seat):
    seat.launches += 1
    if seat.free_strikes:
        seat.free_strikes -= 1
        seat.power_uses += 1
    else:
        seat.nukes -= 1
        seat.left_after_launches.append(seat.nukes)


def negate(game, launcher):
    for seat in game.in_asking_order(game.seats_in(), launcher):
        if (
            seat is not launcher
            and seat.negated[launcher] < power(game.rules, seat.country, "negations")
            and seat.style.negates(game, seat, launcher)
        ):
            seat.negated[launcher] += 1
            seat.power_uses += 1
            return True
    return False


def irradiate(game):
    """Radiation before the coming turn. Returns whether it took a card."""
    rules = game.rules
    if not rules.mad or rules.radiation == "off" or (len(game.turns) + 1) % rules.radiation_every:
        return False
    buried_before = len(game.graveyard)
    for seat in game.seats_in():
        usual_dose = dose(rules, seat, rules.radiation_below)
        own_dose = dose(rules, seat, seat.safe_level)
        if own_dose < usual_dose:
            seat.power_uses += 1
        for _ in range(min(own_dose, game.playable(seat))):
            game.graveyard.append(game.draw(seat))
            seat.irradiated += 1
    return len(game.graveyard) > buried_before


def dose(rules, seat, safe_level):
    if rules.radiation == "deficit":
        return max(0, safe_level - seat.nukes)
    return sum(left < safe_level for left in seat.left_after_launches)
