"""Hands and won piles: how cards leave them and join them."""

from engine.kernel.chance import shuffle
from engine.kernel.codes import NOBODY, Happening, WonCards
from engine.kernel.compiling import helper, inlined
from engine.kernel.events import note
from engine.kernel.seats import among
from engine.kernel.state import RING, Game, Piles

WRAP = RING - 1


@inlined
def in_hand(piles: Piles) -> int:
    return piles.end - piles.top


@inlined
def held(game: Game, seat: int) -> int:
    piles = game.seats[seat].piles
    return in_hand(piles) + piles.won_count


@inlined
def playable(game: Game, seat: int) -> int:
    piles = game.seats[seat].piles
    return in_hand(piles) + (0 if game.rules.won_cards == WonCards.ASIDE else piles.won_count)


@inlined
def put_under_hand(piles: Piles, card: int) -> None:
    piles.hand[piles.end & WRAP] = card
    piles.end += 1


@inlined
def draw(game: Game, seat: int) -> int:
    """Takes the top card of a seat that has a playable one."""
    piles = game.seats[seat].piles
    if in_hand(piles) == 0:
        reshuffle(game, seat)
    card = piles.hand[piles.top & WRAP]
    piles.top += 1
    if game.rules.won_cards == WonCards.RESERVE:
        check_reserves(game)
    return card


@inlined
def receive_packet(game: Game, seat: int) -> None:
    piles, count = game.seats[seat].piles, game.packet_count
    note(game, Happening.PICK_UP, seat, count)
    if game.rules.won_cards == WonCards.UNDER:
        for place in range(count):
            put_under_hand(piles, game.packet[place])
        return
    piles.won_count += count
    for place in range(count):
        piles.won[(place - piles.won_count) & WRAP] = game.packet[place]
    if game.rules.won_cards == WonCards.RESERVE:
        check_reserves(game)


@helper
def put_won_pile_under_hand(piles: Piles) -> None:
    for place in range(RING - piles.won_count, RING):
        put_under_hand(piles, piles.won[place])
    piles.won_count = 0


@helper
def reshuffle(game: Game, seat: int) -> None:
    piles = game.seats[seat].piles
    piles.top = piles.end = 0
    put_won_pile_under_hand(piles)
    shuffle(game, piles.hand, piles.end)
    game.tally.reshuffles += 1
    note(game, Happening.RESHUFFLE, seat, 0)


@inlined
def check_reserves(game: Game) -> None:
    for seat in range(game.rules.players):
        if among(game.seats_in, seat) and in_hand(game.seats[seat].piles) == 0:
            call_up_reserves(game)
            return


@helper
def call_up_reserves(game: Game) -> None:
    """One empty hand brings everyone's won pile back into play."""
    called_up = 0
    for seat in range(game.rules.players):
        called_up += game.seats[seat].piles.won_count
        put_won_pile_under_hand(game.seats[seat].piles)
    if called_up:
        note(game, Happening.CALL_UP_RESERVES, NOBODY, 0)
