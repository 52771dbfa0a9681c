"""The cards on the table: laying them, and clearing them away."""

from engine.kernel.codes import NOBODY, EventKind, Pickup
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each, memmove, popcount, select, slice_from
from engine.kernel.events import note
from engine.kernel.piles import (
    check_reserves,
    copy_cards,
    draw,
    hand_of,
    receive_packet,
    room_for_won_cards,
)
from engine.kernel.rng import shuffle
from engine.kernel.seats import after, only, place_among
from engine.kernel.state import BLOCK, RANK_BITS, Cards, GameState, Seats


@inline
def lay(game: GameState, seats: Seats) -> None:
    """Each of the seats lays a card."""
    for seat in each(seats):
        put_down(game, seat, draw(game, seat))


@inline
def put_down(game: GameState, seat: int, card: int) -> None:
    state = game.seats[seat]
    state.stack[state.laid] = card
    state.laid += 1
    state.newest = card
    note(game, EventKind.LAY, seat, card)


@inline
def lay_at_once(game: GameState, seats: Seats, count: int) -> None:
    """The same as laying that many times, if no hand runs out and nobody is watching."""
    for seat in each(seats):
        state = game.seats[seat]
        copy_cards(slice_from(state.stack, state.laid), hand_of(state.piles), count, BLOCK)
        state.piles.top += count
        state.laid += count
        state.newest = state.piles.hand[state.piles.top - 1]


@inline
def pot(game: GameState) -> int:
    """How many cards are on the table."""
    cards = 0
    for seat in each(game.at_table):
        cards += game.seats[seat].laid
    return cards


@noinline
def pick_up(game: GameState, receiver: int) -> None:
    pick_up_stacks(game, receiver, game.all_seats)


@inline
def pick_up_battle(game: GameState, receiver: int, seats: Seats) -> None:
    """The same as `pick_up` after no war. Small, even stacks go more quickly card by card."""
    cards, is_uneven = game.rules.cards_up, False
    for seat in each(seats):
        is_uneven |= game.seats[seat].laid != cards
    if is_uneven or cards > 2:
        pick_up(game, receiver)
    elif cards == 1:  # as constants, so that the loops unroll
        pick_up_even_stacks(game, receiver, seats, 1)
    else:
        pick_up_even_stacks(game, receiver, seats, 2)


@inline
def pick_up_even_stacks(game: GameState, receiver: int, seats: Seats, cards: int) -> None:
    stacks, pickup = popcount(seats), game.players[receiver].pickup
    packet = room_for_won_cards(game, receiver, stacks * cards)
    uppermost = first_stack(pickup, place_among(seats, receiver), stacks)
    for seat in each(seats):
        place = place_among(seats, seat) - uppermost
        for card in range(cards):
            packet[cards * (place + stacks * (place < 0)) + card] = game.seats[seat].stack[card]
    arrange(game, pickup, packet, stacks * cards)
    measure_pot(game, stacks * cards)
    note(game, EventKind.PICK_UP, receiver, stacks * cards)
    check_reserves(game)


@noinline
def pick_up_own_stack(game: GameState, seat: int) -> None:
    measure_pot(game, pot(game))
    pick_up_stacks(game, seat, only(seat))
    game.seats[seat].laid = 0


@inline
def pick_up_stacks(game: GameState, receiver: int, stacks: Seats) -> None:
    count = gather(game, receiver, stacks)
    if count:
        measure_pot(game, count)
        arrange(game, game.players[receiver].pickup, game.packet, count)
        note(game, EventKind.PICK_UP, receiver, count)
        receive_packet(game, receiver, count)


@inline
def measure_pot(game: GameState, cards: int) -> None:
    game.tally.biggest_pot = max(game.tally.biggest_pot, cards)


@inline
def gather(game: GameState, receiver: int, stacks: Seats) -> int:
    """Makes a packet of every seat's stack, or of the receiver's alone. Returns its size."""
    pickup, seats = game.players[receiver].pickup, popcount(stacks)
    if pickup == Pickup.NEWEST_FIRST:
        return gather_by_war(game, receiver, seats)
    count, start = 0, first_stack(pickup, receiver, seats) if seats > 1 else receiver
    for steps in range(seats):
        state = game.seats[after(game, start, steps)]
        copy_cards(slice_from(game.packet, count), state.stack, state.laid, BLOCK)
        count += state.laid
    return count


@inline
def first_stack(pickup: int, receiver: int, stacks: int) -> int:
    if pickup == Pickup.WINNER_FIRST or pickup == Pickup.NEWEST_FIRST:
        return receiver
    return select(receiver + 1 < stacks, receiver + 1, 0) if pickup == Pickup.LOSER_FIRST else 0


@noinline
def gather_by_war(game: GameState, receiver: int, seats: int) -> int:
    count = 0
    for wars_ago in range(game.chain_length + 1):
        war = game.chain_length - wars_ago  # the opening cards are war 0
        for steps in range(seats):
            state = game.seats[after(game, receiver, steps)]
            start = state.laid_before[war - 1] if war else 0
            stop = min(state.laid_before[war], state.laid) if wars_ago else state.laid
            copy_cards(
                slice_from(game.packet, count), slice_from(state.stack, start), stop - start, BLOCK
            )
            count += max(0, stop - start)
    return count


@inline
def arrange(game: GameState, pickup: int, packet: Cards, count: int) -> None:
    if pickup == Pickup.RANDOM:
        shuffle(game, packet, count)
    elif pickup == Pickup.HIGH_FIRST or pickup == Pickup.LOW_FIRST:
        sort_cards(packet, count, pickup == Pickup.HIGH_FIRST)


@noinline
def sort_cards(cards: Cards, count: int, high_first: bool) -> None:
    """By rank. By insertion, since most packets are small and equals must keep their order."""
    flip = RANK_BITS * high_first
    for end in range(1, count):
        card, place, key = cards[end], end, (cards[end] ^ flip) & RANK_BITS
        while place > 0 and (cards[place - 1] ^ flip) & RANK_BITS > key:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card


@helper
def bury_table(game: GameState, spared_seat: int, spared: int) -> None:
    """Sends the table to the graveyard, all but that seat's last `spared` cards."""
    cards = pot(game)
    measure_pot(game, cards)
    game.tally.graveyard += cards - spared
    if cards:
        note(game, EventKind.BURY, NOBODY, cards - spared)
    for seat in each(game.at_table):
        state, keeps = game.seats[seat], spared if seat == spared_seat else 0
        if keeps:
            memmove(state.stack, slice_from(state.stack, state.laid - keeps), keeps)
        state.laid = keeps


@helper
def burn_stack(game: GameState, seat: int) -> None:
    state = game.seats[seat]
    if state.laid:
        measure_pot(game, pot(game))
        note(game, EventKind.BURN, seat, state.laid)
        game.tally.graveyard += state.laid
        state.laid = 0
