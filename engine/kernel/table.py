"""The cards on the table: laying them, and clearing them away."""

from engine.kernel.chance import shuffle
from engine.kernel.codes import NOBODY, Happening, Pickup
from engine.kernel.compiling import apart, helper, inlined
from engine.kernel.events import note
from engine.kernel.machine import each, either, move, onward
from engine.kernel.piles import copy_cards, draw, hand_of, receive_packet
from engine.kernel.seats import after
from engine.kernel.state import BLOCK, Cards, Game, Seats

NOT_YET_COMPARED = -1


@inlined
def lay(game: Game, seats: Seats) -> None:
    """Each of the seats lays a card."""
    for seat in each(seats):
        state, card = game.seats[seat], draw(game, seat)
        state.stack[state.laid] = card
        state.laid += 1
        state.shown = NOT_YET_COMPARED
        note(game, Happening.LAY, seat, card)


@inlined
def lay_at_once(game: Game, seats: Seats, count: int) -> None:
    """The same as laying that many times, if no hand runs out and nobody is watching."""
    for seat in each(seats):
        state = game.seats[seat]
        copy_cards(onward(state.stack, state.laid), hand_of(state.piles), count, BLOCK)
        state.piles.top += count
        state.laid += count
        state.shown = NOT_YET_COMPARED


@inlined
def latest_card(game: Game, seat: int) -> int:
    return game.seats[seat].stack[game.seats[seat].laid - 1]


@inlined
def pot(game: Game) -> int:
    """How many cards are on the table."""
    cards = 0
    for seat in each(game.at_table):
        cards += game.seats[seat].laid
    return cards


@helper
def pick_up(game: Game, receiver: int) -> None:
    count = gather(game, receiver)
    arrange(game, game.players[receiver].pickup, game.packet, count)
    receive_packet(game, receiver, count)


@inlined
def gather(game: Game, receiver: int) -> int:
    """Makes a packet of the table. Returns its size."""
    pickup = game.players[receiver].pickup
    if pickup == Pickup.NEWEST_FIRST:
        return gather_by_war(game, receiver)
    count, start = 0, first_stack(pickup, receiver, game.rules.players)
    for steps in each(game.all_seats):
        state = game.seats[after(game, start, steps)]
        copy_cards(onward(game.packet, count), state.stack, state.laid, BLOCK)
        count += state.laid
    return count


@inlined
def first_stack(pickup: int, receiver: int, stacks: int) -> int:
    if pickup == Pickup.WINNER_FIRST or pickup == Pickup.NEWEST_FIRST:
        return receiver
    return either(receiver + 1 < stacks, receiver + 1, 0) if pickup == Pickup.LOSER_FIRST else 0


@apart
def gather_by_war(game: Game, receiver: int) -> int:
    count = 0
    for wars_ago in range(game.chain_length + 1):
        war = game.chain_length - wars_ago  # the opening cards are war 0
        for steps in each(game.all_seats):
            state = game.seats[after(game, receiver, steps)]
            start = state.laid_before[war - 1] if war else 0
            stop = min(state.laid_before[war], state.laid) if wars_ago else state.laid
            copy_cards(onward(game.packet, count), onward(state.stack, start), stop - start, BLOCK)
            count += max(0, stop - start)
    return count


@inlined
def arrange(game: Game, pickup: int, packet: Cards, count: int) -> None:
    if pickup == Pickup.RANDOM:
        shuffle(game, packet, count)
    elif pickup == Pickup.HIGH_FIRST or pickup == Pickup.LOW_FIRST:
        sort_cards(packet, count, -1 if pickup == Pickup.HIGH_FIRST else 1)


@apart
def sort_cards(cards: Cards, count: int, direction: int) -> None:
    """By insertion, since most packets are small."""
    for end in range(1, count):
        card, place = cards[end], end
        while place > 0 and direction * cards[place - 1] > direction * card:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = card


@helper
def bury_table(game: Game, spared_seat: int, spared: int) -> None:
    """Sends the table to the graveyard, all but that seat's last `spared` cards."""
    cards = pot(game)
    game.tally.biggest_pot = max(game.tally.biggest_pot, cards)
    game.tally.graveyard += cards - spared
    note(game, Happening.BURY, NOBODY, cards - spared)
    for seat in each(game.at_table):
        state, keeps = game.seats[seat], spared if seat == spared_seat else 0
        if keeps:
            move(state.stack, onward(state.stack, state.laid - keeps), keeps)
        state.laid = keeps
