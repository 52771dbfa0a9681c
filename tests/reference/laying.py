"""Steps 2 and 4 of a turn: laying cards, and having too few of them."""

from tests.reference.state import Laid


def lay(game, seats):
    for seat in seats:
        put_down(game, seat, game.draw(seat))


def put_down(game, seat, card):
    game.turn.table.append(Laid(seat, card, war=len(game.turn.chain)))
    game.turn.pot += 1


def draw_up(game, seat):
    while len(seat.held) < game.rules.choose_from and game.has_others_to_play(seat):
        seat.held.append(game.draw(seat))


def lay_to_compare(game, seats, refills=False):
    """The opening cards, or the last that a war calls for."""
    if game.rules.choose_from == 1:
        lay(game, seats)
        return
    for seat in seats:
        if refills or not seat.held:
            draw_up(game, seat)
    deciding, is_in_turn = (
        sum(len(seat.held) > 1 for seat in seats),
        game.rules.showing == "in_turn",
    )
    game.turn.choices += deciding if is_in_turn else min(deciding, 1)
    first, seen = (is_in_turn and game.shows_first) or game.seats[0], []
    for seat in (first, *game.seats_after(first)):
        if seat in seats:
            card = seat.held.pop(seat.chooser.picks(game, seat, seen))
            put_down(game, seat, card)
            seen += [game.strength(seat, card)] if is_in_turn else []


def lay_a_step(game, seats, step, count):
    """Of a war that calls for `count` cards."""
    (lay_to_compare if step == count - 1 else lay)(game, seats)


def cards_up(rules):
    return 1 if rules.maths == "off" else rules.cards_up


def lay_opening(game, seats):
    lay_to_compare(game, seats, refills=game.rules.refill == "each_turn")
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
        lay_a_step(game, contestants, step, count)
    return contestants, count


def last_card(game, contestants, count):
    steps = min(count, max(game.playable(seat) for seat in contestants))
    if steps == 0:
        return [], 0
    for step in range(steps):
        lay_a_step(game, with_cards(game, contestants), step, count)
    return contestants, steps


def fewer(game, contestants, count):
    contestants = with_cards(game, contestants)
    if len(contestants) < 2:
        return contestants, 0
    steps = min(count, *(game.playable(seat) for seat in contestants))
    for step in range(steps):
        lay_a_step(game, contestants, step, steps)
    return contestants, steps


def draw(game, contestants, count):
    if any(game.playable(seat) < count for seat in contestants):
        game.turn.drawn = True
        return [], 0
    for step in range(count):
        lay_a_step(game, contestants, step, count)
    return contestants, count


SHORT_WAR_RULES = {"lose": lose, "last_card": last_card, "fewer": fewer, "draw": draw}
