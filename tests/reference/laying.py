"""Steps 2 and 4 of a turn: laying cards, and having too few of them."""

from tests.reference.cards import worth
from tests.reference.state import Laid


def lay(game, seats):
    for seat in seats:
        game.turn.table.append(Laid(seat, game.draw(seat), war=len(game.turn.chain)))


def lay_opening(game, seats):
    lay(game, seats)
    if game.rules.maths != "off" and with_cards(game, seats):
        lay(game, with_cards(game, seats))
        game.turn.staked += 1


def cards_in_war(rules, war, tied_card):
    if war == "S":
        return 1
    if tied_card and rules.war_size != "fixed":
        return worth(rules, tied_card) + (rules.war_size == "rank_down")
    return rules.war_down + (1 if rules.maths == "off" else 2)


def lay_war(game, contestants, war, tied_card):
    """Returns the contestants that remain. If two or more do, a comparison comes next."""
    count = cards_in_war(game.rules, war, tied_card)
    remaining, steps = SHORT_WAR_RULES[game.rules.short_war](game, contestants, count)
    game.turn.staked += steps - 1 if len(remaining) > 1 else steps
    return remaining


def with_cards(game, seats):
    return [seat for seat in seats if game.playable(seat)]


# Each of these returns who remains and how many steps of laying there were.


def lose(game, contestants, count):
    for step in range(count):
        contestants = with_cards(game, contestants)
        if len(contestants) < 2:
            return contestants, step
        lay(game, contestants)
    return contestants, count


def last_card(game, contestants, count):
    steps = min(count, max(game.playable(seat) for seat in contestants))
    if steps == 0:
        return [], 0
    for _ in range(steps):
        lay(game, with_cards(game, contestants))
    return contestants, steps


def fewer(game, contestants, count):
    contestants = with_cards(game, contestants)
    if len(contestants) < 2:
        return contestants, 0
    steps = min(count, *(game.playable(seat) for seat in contestants))
    for _ in range(steps):
        lay(game, contestants)
    return contestants, steps


def draw(game, contestants, count):
    if any(game.playable(seat) < count for seat in contestants):
        game.turn.drawn = True
        return [], 0
    for _ in range(count):
        lay(game, contestants)
    return contestants, count


SHORT_WAR_RULES = {"lose": lose, "last_card": last_card, "fewer": fewer, "draw": draw}
