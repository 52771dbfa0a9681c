"""The expert's chance of winning after each way that the turn could go on.

It takes an enemy to choose whatever is worst for it, and a war to be anyone's who can finish it.
"""

from engine.kernel.arsenal import can_launch, use_up
from engine.kernel.codes import NOBODY, Moment, ShortWar, War
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import copy_of, each, popcount
from engine.kernel.expert.judging import chance_of_winning, share_of_a_draw
from engine.kernel.expert.view import (
    View,
    credit_war,
    first_negator,
    give,
    on_the_table,
    rob,
    stake,
)
from engine.kernel.seats import among, first, only, queue, seat_at, without
from engine.kernel.state import GameState, Seats
from engine.kernel.verdict import cards_for

# Alpha-beta: outside its window, a chance need only be known to be above or below it.
Window = tuple[float, float]
ANY_CHANCE = (0.0, 1.0)
SLACK = 1e-9  # far more than rounding can move a chance


@inline
def around(chance: float) -> Window:
    """Enough to compare another chance with this one."""
    return chance - SLACK, chance + SLACK


@inline
def within(window: Window, chance: float) -> float:
    return min(max(chance, window[0]), window[1])


@inline
def chosen(view: View, chooser: int, this: float, that: float) -> float:
    return max(this, that) if chooser == view.me else min(this, that)


@inline
def given_a_choice(view: View, chooser: int, window: Window, option: float) -> Window:
    """What becomes of any chance in the window, if the chooser may have that one instead."""
    return chosen(view, chooser, window[0], option), chosen(view, chooser, window[1], option)


@inline
def if_table_goes_to(game: GameState, view: View, seat: int) -> float:
    after = copy_of(view)
    give(game, after.seats[seat], on_the_table(game, view))
    return chance_of_winning(game, after)


@noinline
def if_war_is_won(game: GameState, view: View, winner: int, victim: int) -> float:
    """And the winner robs the victim, or NOBODY."""
    after = copy_of(view)
    credit_war(game, after, winner)
    if victim != NOBODY:
        rob(after, winner, victim)
    give(game, after.seats[winner if victim == NOBODY else victim], on_the_table(game, view))
    return chance_of_winning(game, after)


@noinline
def if_winner_prevails(
    game: GameState, view: View, winner: int, moment: int, window: Window
) -> float:
    """Having won the opening cards or the wars, with no launch getting through."""
    floor, ceiling = window
    if floor == ceiling:
        return floor
    if moment == Moment.OPENING_LOST:
        return within(window, if_table_goes_to(game, view, winner))
    chance = within(window, if_war_is_won(game, view, winner, NOBODY))
    for victim in each(without(view.first_contestants, winner)):
        if view.seats[victim].arsenal.nukes > 0 and chance != chosen(view, winner, floor, ceiling):
            robbed = within(window, if_war_is_won(game, view, winner, victim))
            chance = chosen(view, winner, chance, robbed)
    return chance


@inline
def if_launch_lands(game: GameState, view: View, launcher: int, moment: int) -> float:
    after = copy_of(view)
    if moment != Moment.WAR_DECLARED:
        standing = after.seats[launcher]
        give(game, standing, 1 if game.rules.returns_last_only else standing.laid)
    return chance_of_winning(game, after)


@noinline
def if_loser_launches(
    game: GameState, view: View, launcher: int, winner: int, moment: int
) -> float:
    after, negator = copy_of(view), first_negator(game, view, launcher)
    use_up(game, launcher, after.seats[launcher].arsenal)
    chance = if_launch_lands(game, after, launcher, moment)
    if negator == NOBODY:
        return chance
    after.seats[negator].arsenal.negations[launcher] -= 1
    window = given_a_choice(view, negator, ANY_CHANCE, chance)
    return if_winner_prevails(game, after, winner, moment, window)


@noinline
def if_cards_favour(
    game: GameState, view: View, winner: int, losers: Seats, moment: int, window: Window
) -> float:
    """The losers may still launch."""
    left = ANY_CHANCE
    for place in each(queue(game, losers, winner)):
        loser = seat_at(place)
        if can_launch(view.seats[loser].arsenal):
            launched = if_loser_launches(game, view, loser, winner, moment)
            left = given_a_choice(view, loser, left, launched)
    left = within(window, left[0]), within(window, left[1])
    return if_winner_prevails(game, view, winner, moment, left)


@noinline
def if_kamikaze_is_won(game: GameState, view: View, winner: int, loser: int) -> float:
    after = copy_of(view)
    credit_war(game, after, winner)
    if after.seats[loser].arsenal.nukes > 0:
        rob(after, winner, loser)
    return chance_of_winning(game, after)


@inline
def if_wars_end(
    game: GameState, view: View, winner: int, contestants: Seats, kamikaze: bool, window: Window
) -> float:
    losers = without(contestants, winner)
    if kamikaze:
        return if_kamikaze_is_won(game, view, winner, first(losers))
    return if_cards_favour(game, view, winner, losers, Moment.WAR_LOST, window)


@noinline
def if_war_is_fought(
    game: GameState, view: View, contestants: Seats, war: int, kamikaze: bool, window: Window
) -> float:
    cards = cards_for(game, war)
    if game.rules.short_war == ShortWar.DRAW and poorest(view, contestants) < cards:
        return share_of_a_draw(game)
    after, (finishers, cards) = copy_of(view), who_finishes(game, view, contestants, cards)
    for seat in each(contestants):
        stake(after.seats[seat], cards)
    if finishers == 0:
        return chance_of_winning(game, after)
    if popcount(finishers) == 2 and among(finishers, view.me):
        won = if_wars_end(game, after, view.me, contestants, kamikaze, ANY_CHANCE)
        enemy, rest = first(without(finishers, view.me)), (2 * window[0] - won, 2 * window[1] - won)
        return (won + if_wars_end(game, after, enemy, contestants, kamikaze, rest)) / 2
    total = 0.0
    for winner in each(finishers):
        total += if_wars_end(game, after, winner, contestants, kamikaze, ANY_CHANCE)
    return total / popcount(finishers)


@noinline
def if_kamikaze_is_declared(game: GameState, view: View, target: int, window: Window) -> float:
    """The target may launch instead of fighting."""
    after = copy_of(view)
    after.seats[view.me].arsenal.kamikazes -= 1
    chance = if_war_is_fought(game, after, only(view.me) | only(target), War.KAMIKAZE, True, window)
    if chance < window[0] or not can_launch(after.seats[target].arsenal):
        return chance
    use_up(game, target, after.seats[target].arsenal)
    return min(chance, if_launch_lands(game, after, target, Moment.WAR_DECLARED))


@helper
def poorest(view: View, seats: Seats) -> int:
    fewest = view.seats[first(seats)].playable
    for seat in each(seats):
        fewest = min(fewest, view.seats[seat].playable)
    return fewest


@helper
def having(view: View, seats: Seats, cards: int) -> Seats:
    """Those of the seats with at least that many playable cards."""
    enough = 0
    for seat in each(seats):
        enough |= (view.seats[seat].playable >= cards) << seat
    return enough


@helper
def who_finishes(game: GameState, view: View, contestants: Seats, cards: int) -> tuple[Seats, int]:
    """Those who could win a war of that many cards, and how many it comes to."""
    with_cards = having(view, contestants, 1)
    if with_cards == 0 or poorest(view, contestants) >= cards:
        return with_cards, cards
    if game.rules.short_war == ShortWar.LAST_CARD:
        return contestants, cards
    if game.rules.short_war == ShortWar.FEWER:
        return with_cards, min(cards, poorest(view, with_cards)) * (popcount(with_cards) > 1)
    for laid in range(cards):
        finishers = having(view, contestants, laid + 1)
        if popcount(finishers) < 2:
            return finishers, laid
    return having(view, contestants, cards), cards


@inline
def if_nobody_launches(game: GameState, view: View, moment: int, window: Window) -> float:
    """At the moment that the game is really at."""
    if moment != Moment.WAR_DECLARED:
        return if_winner_prevails(game, view, first(game.contestants), moment, window)
    war, kamikaze = game.chain[game.chain_length - 1], game.chain[0] == War.KAMIKAZE
    return if_war_is_fought(game, view, game.contestants, war, kamikaze, window)


@noinline
def if_it_launches(game: GameState, view: View, moment: int) -> float:
    """At the moment that the game is really at."""
    after, negator = copy_of(view), first_negator(game, view, view.me)
    use_up(game, view.me, after.seats[view.me].arsenal)
    chance = if_launch_lands(game, after, view.me, moment)
    if negator == NOBODY:
        return chance
    after.seats[negator].arsenal.negations[view.me] -= 1
    return min(chance, if_nobody_launches(game, after, moment, (0.0, chance + SLACK)))


@noinline
def if_verdict_is(game: GameState, view: View, war: int, fighters: Seats) -> float:
    """Of the comparison that is being made, or has just been."""
    is_opening = game.chain_length == 0
    kamikaze = not is_opening and game.chain[0] == War.KAMIKAZE
    after = copy_of(view)
    if is_opening:
        after.first_contestants = fighters
    if war != War.NONE:
        return if_war_is_fought(game, after, fighters, war, kamikaze, ANY_CHANCE)
    if is_opening:
        return if_table_goes_to(game, after, first(fighters))
    return if_wars_end(game, after, first(fighters), game.contestants, kamikaze, ANY_CHANCE)
