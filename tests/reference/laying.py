"""Steps 2 and 4 of a turn: laying cards, and having too few of them."""

from tests.reference.cards import LOWEST_RANK, WILD, rank, top_rank
from tests.reference.powers import power
from tests.reference.state import Laid


def lay(game, seats):
    for seat in seats:
        game.turn.table.append(Laid(seat, game.draw(seat), war=len(game.turn.chain)))
        game.turn.pot += 1


def names_wilds(game, seat):
    return seat.country == "france" or bool(power(game.rules, seat.country, "wilds"))


def unnamed_rank(game, laid):
    """What a card is played as, unless a style names another rank."""
    if laid.card != WILD:
        return rank(game.rules, laid.card)
    worst, best = sorted((LOWEST_RANK, top_rank(game.rules)), reverse=game.lowest_wins)
    return best if names_wilds(game, laid.seat) else worst


def cards_up(rules):
    return 1 if rules.maths == "off" else rules.cards_up


def lay_opening(game, seats):
    lay(game, seats)
    for _ in range(cards_up(game.rules) - 1):
        if with_cards(game, seats):
            lay(game, with_cards(game, seats))
            game.turn.staked += 1


def lay_war(game, contestants, war, cards):
    """Returns the contestants that remain. If two or more do, a comparison comes next."""
    count = 1 if war == "S" else cards or game.rules.war_down + cards_up(game.rules)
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
