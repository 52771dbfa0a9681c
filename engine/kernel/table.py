"""The cards on the table: laying them, and clearing them away."""

from engine.kernel.codes import NOBODY, EventKind, Pickup
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each, memmove, select, slice_from
from engine.kernel.events import note
from engine.kernel.piles import copy_cards, draw, hand_of, receive_packet
from engine.kernel.rng import shuffle
from engine.kernel.seats import after
from engine.kernel.state import BLOCK, Cards, GameState, Seats

NOT_YET_COMPARED = -1


@inline
def lay(game: GameState, seats: Seats) -> None:
    """Each of the seats lays a card."""
    for seat in each(seats):
        state, card = game.seats[seat], draw(game, seat)
        state.stack[state.laid] = card
        state.laid += 1
        state.shown = NOT_YET_COMPARED
        note(game, EventKind.LAY, seat, card)


@inline
def lay_at_once(game: GameState, seats: Seats, count: int) -> None:
    """The same as laying that many times, if no hand runs out and nobody is watching."""
    for seat in each(seats):
        state = game.seats[seat]
        copy_cards(slice_from(state.stack, state.laid), hand_of(state.piles), count, BLOCK)
        state.piles.top += count
        state.laid += count
        state.shown = NOT_YET_COMPARED


@inline
def latest_card(game: GameState, seat: int) -> int:
    return game.seats[seat].stack[game.seats[seat].laid - 1]


@inline
def pot(game: GameState) -> int:
    """How many cards are on the table."""
    cards = 0
    for seat in each(game.at_table):
        cards += game.seats[seat].laid
    return cards


@helper
def pick_up(game: GameState, receiver: int) -> None:
    count = gather(game, receiver)
    arrange(game, game.players[receiver].pickup, game.packet, count)
    receive_packet(game, receiver, count)


@inline
def gather(game: GameState, receiver: int) -> int:
    """Makes a packet of the table. Returns its size."""
    pickup = game.players[receiver].pickup
    if pickup == Pickup.NEWEST_FIRST:
        return gather_by_war(game, receiver)
    count, start = 0, first_stack(pickup, receiver, game.rules.players)
    for steps in each(game.all_seats):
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
def gather_by_war(game: GameState, receiver: int) -> int:
    count = 0
    for wars_ago in range(game.chain_length + 1):
        war = game.chain_length - wars_ago  # the opening cards are war 0
        for steps in each(game.all_seats):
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
        sort_cards(packet, count, -1 if pickup == Pickup.HIGH_FIRST else 1)


@noinline
def sort_cards(cards: Cards, count: int, direction: int) -> None:
    """By insertion, since most packets are small."""
    for end in range(1, count):
        card, place = cards[end], end
        while place > 0 and direction * cards[place - 1] > direction * card:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card


@helper
def bury_table(game: GameState, spared_seat: int, spared: int) -> None:
    """Sends the table to the graveyard, all but that seat's last `spared` cards."""
    cards = pot(game)
    game.tally.biggest_pot = max(game.tally.biggest_pot, cards)
    game.tally.graveyard += cards - spared
    note(game, EventKind.BURY, NOBODY, cards - spared)
    for seat in each(game.at_table):
        state, keeps = game.seats[seat], spared if seat == spared_seat else 0
        if keeps:
            memmove(state.stack, slice_from(state.stack, state.laid - keeps), keeps)
        state.laid = keeps
