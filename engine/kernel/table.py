"""The cards on the table: laying them, and clearing them away."""

from engine.kernel.chance import shuffle
from engine.kernel.codes import NOBODY, Happening, Pickup
from engine.kernel.compiling import helper, inlined
from engine.kernel.events import note
from engine.kernel.piles import WRAP, draw, receive_packet
from engine.kernel.seats import after, among
from engine.kernel.state import Game, Seats

NOT_YET_COMPARED = -1


@inlined
def lay(game: Game, seats: Seats) -> None:
    """Each of the seats lays a card."""
    for seat in range(game.rules.players):
        if among(seats, seat):
            state, card = game.seats[seat], draw(game, seat)
            state.stack[state.laid & WRAP] = card
            state.stack_wars[state.laid & WRAP] = game.chain_length
            state.laid += 1
            state.shown = NOT_YET_COMPARED
            note(game, Happening.LAY, seat, card)


@inlined
def latest_card(game: Game, seat: int) -> int:
    return game.seats[seat].stack[(game.seats[seat].laid - 1) & WRAP]


@inlined
def pot(game: Game) -> int:
    """How many cards are on the table."""
    cards = 0
    for seat in range(game.rules.players):
        cards += game.seats[seat].laid
    return cards


@inlined
def pick_up(game: Game, receiver: int) -> None:
    pickup = game.rules.pickup
    game.packet_count = 0
    if pickup == Pickup.NEWEST_FIRST:
        gather_by_war(game, receiver)
    else:
        gather_stacks(game, first_stack(game, receiver))
    if pickup == Pickup.RANDOM:
        shuffle(game, game.packet, game.packet_count)
    elif pickup == Pickup.HIGH_FIRST or pickup == Pickup.LOW_FIRST:
        sort_packet(game, -1 if pickup == Pickup.HIGH_FIRST else 1)
    game.tally.biggest_pot = max(game.tally.biggest_pot, game.packet_count)
    receive_packet(game, receiver)


@inlined
def first_stack(game: Game, receiver: int) -> int:
    if game.rules.pickup == Pickup.WINNER_FIRST:
        return receiver
    return after(game, receiver, 1) if game.rules.pickup == Pickup.LOSER_FIRST else 0


@inlined
def gather_stacks(game: Game, start: int) -> None:
    for steps in range(game.rules.players):
        state = game.seats[after(game, start, steps)]
        for place in range(state.laid):
            add_to_packet(game, state.stack[place])


@helper
def gather_by_war(game: Game, receiver: int) -> None:
    for war in range(game.chain_length, -1, -1):
        for steps in range(game.rules.players):
            state = game.seats[after(game, receiver, steps)]
            for place in range(state.laid):
                if state.stack_wars[place] == war:
                    add_to_packet(game, state.stack[place])


@inlined
def add_to_packet(game: Game, card: int) -> None:
    game.packet[game.packet_count & WRAP] = card
    game.packet_count += 1


@helper
def sort_packet(game: Game, direction: int) -> None:
    """By insertion, since most packets are two cards."""
    packet = game.packet
    for end in range(1, game.packet_count):
        card, place = packet[end], end
        while place > 0 and direction * packet[place - 1] > direction * card:
            packet[place] = packet[place - 1]
            place -= 1
        packet[place] = card


@helper
def bury_table(game: Game, spared_seat: int, spared: int) -> None:
    """Sends the table to the graveyard, all but that seat's last `spared` cards."""
    cards = pot(game)
    game.tally.biggest_pot = max(game.tally.biggest_pot, cards)
    game.tally.graveyard += cards - spared
    note(game, Happening.BURY, NOBODY, cards - spared)
    for seat in range(game.rules.players):
        state, keeps = game.seats[seat], spared if seat == spared_seat else 0
        for place in range(keeps):
            state.stack[place] = state.stack[state.laid - keeps + place]
            state.stack_wars[place] = state.stack_wars[state.laid - keeps + place]
        state.laid = keeps
