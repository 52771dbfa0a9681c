"""Face-down hands, won piles and held cards: how cards leave them and join them."""

from engine.kernel.codes import NOBODY, EventKind, WonCards
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each, memmove, select, slice_from
from engine.kernel.events import note
from engine.kernel.rng import shuffle
from engine.kernel.state import (
    BIG_BLOCK,
    BLOCK,
    CARD_ROOM,
    HAND_ROOM,
    HAND_START,
    RANK_BITS,
    WON_END,
    Cards,
    GameState,
    Piles,
    Seats,
)
from engine.kernel.verdict import usual_wild


@inline
def in_hand(piles: Piles) -> int:
    return piles.end - piles.top


@inline
def owned(game: GameState, seat: int) -> int:
    return in_piles(game, seat) + game.seats[seat].piles.held_count


@inline
def in_piles(game: GameState, seat: int) -> int:
    """All that it owns, on a fast path."""
    piles = game.seats[seat].piles
    return in_hand(piles) + piles.won_count


@inline
def playable(game: GameState, seat: int) -> int:
    return drawable(game, seat) + game.seats[seat].piles.held_count


@inline
def drawable(game: GameState, seat: int) -> int:
    piles = game.seats[seat].piles
    return in_hand(piles) + (0 if game.rules.won_cards == WonCards.ASIDE else piles.won_count)


@inline
def hand_of(piles: Piles) -> Cards:
    return slice_from(piles.hand, piles.top)


@inline
def won_pile(piles: Piles) -> Cards:
    return slice_from(piles.won, WON_END - piles.won_count)


@inline
def copy_cards(target: Cards, source: Cards, count: int, block: int) -> None:
    """Quicker than an exact copy, but it overwrites a whole block at least."""
    memmove(target, source, block)
    if count > block:
        memmove(target, source, count)


@inline
def room_under_hand(piles: Piles, count: int) -> Cards:
    """Lengthens the hand. Returns where its new cards go."""
    if piles.end + count > HAND_ROOM:
        rewind(piles)
    piles.end += count
    return slice_from(piles.hand, piles.end - count)


@inline
def room_on_won_pile(piles: Piles, count: int) -> Cards:
    piles.won_count += count
    return won_pile(piles)


@inline
def room_for_won_cards(game: GameState, seat: int, count: int) -> Cards:
    piles, is_under = game.seats[seat].piles, game.rules.won_cards == WonCards.UNDER
    return room_under_hand(piles, count) if is_under else room_on_won_pile(piles, count)


@noinline
def rewind(piles: Piles) -> None:
    """Moves the hand back to the start of its list."""
    memmove(slice_from(piles.hand, HAND_START), hand_of(piles), in_hand(piles))
    piles.top, piles.end = HAND_START, HAND_START + in_hand(piles)


@inline
def put_under_hand(piles: Piles, cards: Cards, count: int) -> None:
    copy_cards(room_under_hand(piles, count), cards, count, BIG_BLOCK)


@inline
def draw(game: GameState, seat: int) -> int:
    """Takes the top card of a seat that has a playable one."""
    piles = game.seats[seat].piles
    if in_hand(piles) == 0:
        if drawable(game, seat) == 0:
            return give_up_the_weakest(game, seat)
        reshuffle(game, seat)
    card = piles.hand[piles.top]
    piles.top += 1
    check_reserves(game)
    return card


@inline
def rank_played(game: GameState, seat: int, card: int) -> int:
    """If it is a wild, as a fixed style would play it."""
    return usual_wild(game, seat) if card == game.rules.wild else card & RANK_BITS


@inline
def strength_of(game: GameState, seat: int, card: int) -> int:
    """By rank alone."""
    rank = rank_played(game, seat, card)
    return select(game.lowest_wins, game.rules.top_rank - rank, rank)


@noinline
def give_up_the_weakest(game: GameState, seat: int) -> int:
    piles, weakest = game.seats[seat].piles, 0
    for place in range(1, piles.held_count):
        if strength_of(game, seat, piles.held[place]) < strength_of(
            game, seat, piles.held[weakest]
        ):
            weakest = place
    note(game, EventKind.GIVE_UP, seat, piles.held[weakest])
    return take_held(piles, weakest)


@inline
def take_held(piles: Piles, place: int) -> int:
    card = piles.held[place]
    piles.held_count -= 1
    for later in range(place, piles.held_count):
        piles.held[later] = piles.held[later + 1]
    return card


@helper
def draw_packet(game: GameState, seat: int, most: int) -> int:
    """Up to that many cards, in the order drawn. Returns how many."""
    count = min(most, playable(game, seat))
    for place in range(count):
        game.packet[place] = draw(game, seat)
    return count


@inline
def receive_packet(game: GameState, seat: int, count: int) -> None:
    piles = game.seats[seat].piles
    if game.rules.won_cards == WonCards.UNDER:
        copy_cards(room_under_hand(piles, count), game.packet, count, BLOCK)
    else:
        memmove(room_on_won_pile(piles, count), game.packet, count)
        check_reserves(game)


@inline
def put_won_pile_under_hand(piles: Piles) -> None:
    put_under_hand(piles, won_pile(piles), piles.won_count)
    piles.won_count = 0


@noinline
def reshuffle(game: GameState, seat: int) -> None:
    piles = game.seats[seat].piles
    shuffle(game, won_pile(piles), piles.won_count)
    put_won_pile_under_hand(piles)
    game.tally.reshuffles += 1
    note(game, EventKind.RESHUFFLE, seat, 0)


@inline
def check_reserves(game: GameState) -> None:
    if game.rules.won_cards == WonCards.RESERVE and shortest_hand(game, game.seats_in) == 0:
        call_up_reserves(game)


@inline
def shortest_hand(game: GameState, seats: Seats) -> int:
    fewest = CARD_ROOM
    for seat in each(seats):
        fewest = min(fewest, in_hand(game.seats[seat].piles))
    return fewest


@noinline
def call_up_reserves(game: GameState) -> None:
    """One empty hand brings everyone's won pile back into play."""
    called_up = 0
    for seat in each(game.seats_in):
        called_up += game.seats[seat].piles.won_count
        put_won_pile_under_hand(game.seats[seat].piles)
    if called_up:
        note(game, EventKind.CALL_UP_RESERVES, NOBODY, 0)
