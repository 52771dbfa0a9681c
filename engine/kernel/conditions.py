"""The seats for which an effect's conditions hold."""

from engine.kernel.codes import Standing
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.piles import owned
from engine.kernel.seats import TWO_SEATS, among, several, without
from engine.kernel.state import (
    ANY_CARD,
    NOT_ASKED,
    RANK_BITS,
    SUIT_BITS,
    EncodedEffect,
    GameState,
    Seats,
)


@inline
def those_that_pass(game: GameState, index: int, owners: Seats) -> Seats:
    effect, passed = game.rules.effects[index], 0
    for seat in each(owners):
        passed |= among(game.rules.effects_by_card[game.seats[seat].card], index) << seat
    passed &= effect.seats
    if not effect.asks_more:
        return passed
    return those_that_meet_the_rest(game, effect, passed) if is_the_time(game, effect) else 0


@inline
def is_the_time(game: GameState, effect: EncodedEffect) -> bool:
    is_due = effect.every == NOT_ASKED or game.tally.turns % effect.every == 0
    return is_due and (effect.in_war == NOT_ASKED or effect.in_war == (game.chain_length > 0))


@noinline
def those_that_meet_the_rest(game: GameState, effect: EncodedEffect, owners: Seats) -> Seats:
    if game.all_seats == TWO_SEATS:  # the same code, with its loops unrolled
        return owners & narrowed(game, effect, TWO_SEATS, TWO_SEATS, TWO_SEATS)
    return narrowed(game, effect, owners, game.all_seats, game.compared)


@inline
def narrowed(
    game: GameState, effect: EncodedEffect, owners: Seats, everyone: Seats, compared: Seats
) -> Seats:
    passed = owners
    if effect.against != ANY_CARD:
        passed &= those_against(game, effect, owners, compared)
    if effect.staked != ANY_CARD:
        passed &= those_that_staked(game, effect.staked, owners)
    if effect.standing != NOT_ASKED:
        passed &= those_standing(game, effect.standing, everyone)
    if effect.margin != NOT_ASKED:
        passed &= those_within(game, effect.margin, owners, compared)
    return passed


@inline
def those_against(game: GameState, effect: EncodedEffect, owners: Seats, compared: Seats) -> Seats:
    passed, highest = 0, game.rules.highest_rank
    for owner in each(owners):
        card, on_show = game.seats[owner].card, 0
        for other in each(without(compared, owner)):
            on_show |= 1 << game.seats[other].card
        its_suit = ((2 << highest) - 1 << (card & SUIT_BITS)) * (card & RANK_BITS <= highest)
        passed |= ((effect.against | its_suit * effect.same_suit) & on_show != 0) << owner
    return passed


@noinline
def those_that_staked(game: GameState, wanted: int, owners: Seats) -> Seats:
    passed = 0
    for owner in each(owners):
        state = game.seats[owner]
        for place in range(state.laid):
            passed |= among(wanted, state.stack[place]) << owner
    return passed


@inline
def those_standing(game: GameState, standing: int, everyone: Seats) -> Seats:
    most = behind = 0
    for seat in each(everyone):
        most = max(most, owned(game, seat))
    for seat in each(everyone):
        behind |= (owned(game, seat) < most) << seat
    leaders = everyone & ~behind
    return behind if standing == Standing.BEHIND else leaders * (not several(leaders))


@inline
def those_within(game: GameState, margin: int, owners: Seats, compared: Seats) -> Seats:
    passed = 0
    for owner in each(owners):
        for other in each(without(compared, owner)):
            passed |= (abs(game.seats[other].value - game.seats[owner].value) <= margin) << owner
    return passed
