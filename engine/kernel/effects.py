"""Firing effects: for whom, on whom, and what each action does."""

from engine.kernel.codes import NOBODY, Action, Class, EventKind, Target, When
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import copy_of, each
from engine.kernel.conditions import those_that_pass
from engine.kernel.events import note
from engine.kernel.expert.attention import wake_everyone
from engine.kernel.piles import draw_packet, owned, playable, rank_played, receive_packet
from engine.kernel.policy.accepting import accepts
from engine.kernel.seats import after, among, first, only, several, without
from engine.kernel.state import (
    NOT_ASKED,
    EncodedEffect,
    GameState,
    Seats,
    SeatState,
)
from engine.kernel.table import burn_stack, lay, pick_up_own_stack

MOST_NUKES = 2**30  # so that no count of them overflows


@inline
def fire_effects(game: GameState, moment: When, owners: Seats) -> None:
    if game.rules.effect_count and game.rules.effects_at[moment]:
        matched = 0
        for seat in each(owners):
            matched |= effects_of_card(game, moment, game.seats[seat].card)
        for index in each(matched):
            passed = those_that_pass(game, index, owners)
            if passed:
                fire(game, moment, index, passed)


@inline
def effects_of_card(game: GameState, moment: When, card: int) -> int:
    """Those of that moment whose `card` it matches, a bit each."""
    return game.rules.effects_at[moment] & game.rules.effects_by_card[card]


@inline
def fire(game: GameState, moment: When, index: int, passed: Seats) -> None:
    effect = game.rules.effects[index]
    for owner in each(passed):
        has_retreated = moment == When.WAR and not among(game.contestants, owner)
        if not has_retreated and takes_a_use(game, index, owner):
            game.so_far.tally.fired[index] += 1
            note(game, EventKind.FIRE, owner, index)
            if effect.target == Target.ME:
                act(game, moment, effect, owner, owner)
            else:
                act_on_others(game, moment, effect, owner)
            if effect.action == Action.SWAP:
                break


@inline
def takes_a_use(game: GameState, index: int, owner: int) -> bool:
    """If it has one left, and accepts."""
    effect, uses_left = game.rules.effects[index], game.so_far.uses_left[index]
    if effect.is_limited and uses_left[owner] == 0:
        return False
    if effect.is_optional and not accepts(game, owner, index):
        note(game, EventKind.DECLINE, owner, index)
        return False
    uses_left[owner] -= effect.is_limited
    return True


@noinline
def act_on_others(game: GameState, moment: When, effect: EncodedEffect, owner: int) -> None:
    for target in each(targets(game, moment, effect, owner)):
        act(game, moment, effect, owner, target)


@inline
def targets(game: GameState, moment: When, effect: EncodedEffect, owner: int) -> Seats:
    is_fighting = moment == When.SHOWN or moment == When.WAR
    others = without(game.contestants if is_fighting else game.seats_in, owner)
    if effect.target == Target.OTHERS or not several(others):
        return others
    return only(first(game.contestants) if moment == When.LOST else richest(game, others, owner))


@noinline
def richest(game: GameState, seats: Seats, owner: int) -> int:
    """The first of them after the owner."""
    found = NOBODY
    for steps in range(1, game.rules.players):
        seat = after(game, owner, steps)
        if among(seats, seat) and (found == NOBODY or owned(game, seat) > owned(game, found)):
            found = seat
    return found


@inline
def act(game: GameState, moment: When, effect: EncodedEffect, owner: int, target: int) -> None:
    action, amount = effect.action, effect.amount
    if moment == When.SHOWN and action <= Action.WAR:
        change_the_comparison(game, action, target, amount)
    elif action <= Action.BURN:
        move_cards(game, action, owner, target, amount)
    elif action == Action.POINTS:
        score(game, target, worth_of_table(game) if effect.scores_the_table else amount)
    elif action == Action.NUKES:
        gain_nukes(game, target, amount)
    elif moment == When.WAR and action == Action.RETREAT:
        retreat(game, target)
    else:
        game.so_far.reversed_turns = amount


@inline
def change_the_comparison(game: GameState, action: int, seat: int, amount: int) -> None:
    if action == Action.ADD:
        revalue(game, seat, game.seats[seat].value + amount)
    elif action == Action.COUNTS:
        revalue(game, seat, amount)
    elif action == Action.NEGATIVE:
        revalue(game, seat, -game.seats[seat].value)
    elif action == Action.DRAW:
        add_a_card(game, seat)
    elif action == Action.WINS:
        reclass(game, seat, Class.WINS, EventKind.TRUMP)
    elif action == Action.LOSES:
        reclass(game, seat, Class.LOSES, EventKind.DUD)
    else:
        call_war(game, amount)


@noinline
def move_cards(game: GameState, action: int, owner: int, target: int, amount: int) -> None:
    if action == Action.TAKE:
        hand_over(game, target, owner, amount)
    elif action == Action.GIVE:
        hand_over(game, owner, target, amount)
    elif action == Action.DISCARD:
        discard(game, target, draw_packet(game, target, amount))
    elif action == Action.FORFEIT:
        forfeit(game, target)
    elif action == Action.SWAP:
        swap(game, owner, target)
    elif action == Action.KEEP:
        pick_up_own_stack(game, target)
    else:
        burn_stack(game, target)


@inline
def revalue(game: GameState, seat: int, value: int) -> None:
    game.seats[seat].value = value
    note(game, EventKind.VALUE, seat, value)


@inline
def reclass(game: GameState, seat: int, card_class: Class, event_kind: EventKind) -> None:
    game.seats[seat].card_class = card_class
    note(game, event_kind, seat, 0)


@noinline
def add_a_card(game: GameState, seat: int) -> None:
    if playable(game, seat):
        lay(game, only(seat))
        rank = rank_played(game, seat, game.seats[seat].newest)
        revalue(game, seat, game.seats[seat].value + rank + game.rules.lowest_value)


@inline
def call_war(game: GameState, stake: int) -> None:
    game.is_war_called = True
    if stake != NOT_ASKED:
        game.stake = stake


@helper
def retreat(game: GameState, seat: int) -> None:
    if several(game.contestants):
        game.contestants = without(game.contestants, seat)
        note(game, EventKind.RETREAT, seat, 0)


@helper
def hand_over(game: GameState, giver: int, taker: int, most: int) -> None:
    cards = draw_packet(game, giver, most)
    if cards:
        note(game, EventKind.HAND_OVER, giver, cards)
        note(game, EventKind.RECEIVE, taker, cards)
        receive_packet(game, taker, cards)


@helper
def discard(game: GameState, seat: int, cards: int) -> None:
    game.tally.graveyard += cards
    if cards:
        note(game, EventKind.DISCARD, seat, cards)


@helper
def forfeit(game: GameState, seat: int) -> None:
    discard(game, seat, game.seats[seat].piles.won_count)
    game.seats[seat].piles.won_count = 0


@noinline
def swap(game: GameState, one: int, other: int) -> None:
    piles = copy_of(game.seats[one].piles)
    game.seats[one].piles = game.seats[other].piles
    game.seats[other].piles = piles
    note(game, EventKind.SWAP, one, other)


@inline
def score(game: GameState, seat: int, points: int) -> None:
    game.so_far.tally.points[seat] += points
    note(game, EventKind.POINTS, seat, points)


@inline
def worth_of_table(game: GameState) -> int:
    worth = 0
    for seat in each(game.at_table):
        state = game.seats[seat]
        if state.laid == 1:  # as it mostly is
            worth += game.rules.worths[state.stack[0]]
        else:
            worth += worth_of_stack(game, state)
    return worth


@noinline
def worth_of_stack(game: GameState, state: SeatState) -> int:
    worth = 0
    for place in range(state.laid):
        worth += game.rules.worths[state.stack[place]]
    return worth


@noinline
def gain_nukes(game: GameState, seat: int, amount: int) -> None:
    arsenal = game.seats[seat].arsenal
    gained = min(max(amount, -arsenal.nukes), MOST_NUKES - arsenal.nukes)
    arsenal.nukes += gained
    note(game, EventKind.NUKES, seat, gained)
    wake_everyone(game)
