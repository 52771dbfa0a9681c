"""Step 3 of a turn: the contestants' latest cards, their values, and what follows from a tie."""

import numpy as np

from engine.kernel.codes import NOBODY, Class, EventKind, Goal, Maths, Ties, War, WarSize, When
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.effects import effects_of_card, fire_effects
from engine.kernel.events import note
from engine.kernel.rng import roll
from engine.kernel.seats import first, several
from engine.kernel.state import (
    FACES,
    NO_CARD,
    NO_TIE,
    NOT_ASKED,
    RANK_BITS,
    WHOLE,
    GameState,
    Seats,
    SeatState,
)
from engine.kernel.styles import name_wild
from engine.kernel.table import pick_up_own_stack, sort_cards
from engine.kernel.verdict import LOWEST_RANK, by_strength, judge, play_as, usual_war, usual_wild
from engine.limits import MOST_STAKED

ONE_OVER = WHOLE // np.arange(FACES).clip(1)  # by the worth. Dividing would be slower.


@inline
def is_plain(game: GameState) -> bool:
    """Code that is written again under this test is compiled without these rules' branches."""
    rules = game.rules
    has_more_cards = rules.choose_from != 1 or rules.cards_up != 1 or rules.maths != Maths.OFF
    has_another_aim = game.lowest_wins or rules.goal != Goal.CARDS or rules.to_win != 0
    is_invented = has_more_cards or has_another_aim or rules.has_odd_ties or rules.effect_count != 0
    return not (is_invented or game.rules.recording)


@inline
def compare(game: GameState, seats: Seats) -> War:
    """Narrows those contestants to those who fight the war, or to the winner, or to nobody."""
    game.tally.flips += 1
    game.compared, game.is_war_called, game.stake = seats, False, NOT_ASKED
    if game.rules.maths != Maths.OFF:
        note(game, EventKind.COMPARE, NOBODY, seats)
        work_out_answers(game, seats)
    else:
        show_cards(game, seats)
        note(game, EventKind.COMPARE, NOBODY, seats)
        fire_effects(game, When.SHOWN, seats)
    war, fighters = judge(game, seats)
    if game.rules.has_odd_ties and is_a_tie(game, war):
        war, fighters = settle_tie(game, fighters)
    if not (game.rules.everyone_joins and several(fighters)):
        game.contestants = fighters
    return war


@inline
def show_cards(game: GameState, seats: Seats) -> None:
    """A wild that stands from an earlier comparison keeps the rank that it was given."""
    wilds = 0
    for seat in each(seats):
        state = game.seats[seat]
        if state.newest != NO_CARD:
            state.card, state.newest = state.newest, NO_CARD
            state.shown = state.card & RANK_BITS
            wilds |= (state.card == game.rules.wild) << seat
        state.value, state.card_class = state.shown + game.rules.lowest_value, Class.PLAIN
    if wilds:
        name_wilds(game, wilds)


@noinline
def name_wilds(game: GameState, wilds: Seats) -> None:
    """A seat with the power names its own last, having seen every other card."""
    for seat in each(wilds):
        play_as(game, seat, usual_wild(game, seat))
    for seat in each(wilds):
        if game.players[seat].names_wilds:
            play_as(game, seat, name_wild(game, seat))
            game.tally.armed[seat].power_uses += 1
        note(game, EventKind.NAME_WILD, seat, game.seats[seat].shown)


@inline
def work_out_answers(game: GameState, seats: Seats) -> None:
    for seat in each(seats):
        state = game.seats[seat]
        cards = min(state.laid, game.rules.cards_up)
        state.value = answer_of(game, state, cards) if cards > 1 else 0
        state.card, state.shown = state.stack[state.laid - 1], LOWEST_RANK  # no rank matters
        is_short = game.lowest_wins and cards < game.rules.cards_up
        state.card_class = Class.LOSES if is_short else Class.PLAIN
        if game.rules.effect_count:
            count_firings(game, seat, cards)


@inline
def answer_of(game: GameState, state: SeatState, cards: int) -> int:
    """From the last so many of its stack."""
    maths, worths, last = game.rules.maths, game.rules.worths_in_answers, state.laid - 1
    if maths == Maths.DIGITS:
        return best_number(game, state, cards)
    one, other = worths[state.stack[last]], worths[state.stack[last - 1]]
    if maths == Maths.DIFFERENCE:
        return abs(one - other)
    if maths == Maths.FRACTION:
        return min(one, other) * int(ONE_OVER[max(one, other)])
    total, product = one + other, one * other
    for back in range(2, cards):
        worth = worths[state.stack[last - back]]
        total, product = total + worth, product * worth
    return total if maths == Maths.SUM else product


@noinline
def best_number(game: GameState, state: SeatState, cards: int) -> int:
    digits, number = game.packet, 0
    for back in range(cards):
        digits[back] = game.rules.worths_in_answers[state.stack[state.laid - 1 - back]]
    sort_cards(digits, cards, not game.lowest_wins)
    for place in range(cards):
        number = 10 * number + digits[place]
    return number


@noinline
def count_firings(game: GameState, seat: int, cards: int) -> None:
    """Of the effects that `worths_in_answers` already allows for."""
    state = game.seats[seat]
    for place in range(state.laid - cards, state.laid):
        for index in each(effects_of_card(game, When.SHOWN, state.stack[place])):
            game.so_far.tally.fired[index] += 1
            note(game, EventKind.FIRE, seat, index)


@inline
def is_a_tie(game: GameState, war: War) -> bool:
    return war == War.BIG and game.tied_rank != NO_TIE


@noinline
def settle_tie(game: GameState, tied: Seats) -> tuple[War, Seats]:
    """As `judge`, for ties that start no war, or one whose stake isn't known beforehand."""
    if game.rules.ties == Ties.WAR:
        game.stake = roll(game, 6) + 1 if game.rules.war_size == WarSize.DIE else grown_stake(game)
        return War.BIG, tied
    note(game, EventKind.TIE, NOBODY, tied)
    while game.rules.ties == Ties.CANCEL and game.contestants != tied:
        game.contestants &= ~tied
        war, tied = by_strength(game, game.contestants, greatest_strength(game))
        if not is_a_tie(game, war):
            return war, tied
        note(game, EventKind.TIE, NOBODY, tied)
    for seat in each(game.at_table if game.rules.ties == Ties.KEEP else 0):
        pick_up_own_stack(game, seat)
    return War.NONE, 0


@helper
def greatest_strength(game: GameState) -> int:
    best = game.seats[first(game.contestants)].strength
    for seat in each(game.contestants):
        best = max(best, game.seats[seat].strength)
    return best


@helper
def grown_stake(game: GameState) -> int:
    earlier = game.rules.earlier_big_wars + game.tally.big_wars
    for place in range(game.chain_length):
        earlier += game.chain[place] == War.BIG
    return min(usual_war(game) - 1 + earlier, MOST_STAKED)
