"""The start of a game."""

from engine.kernel.chance import seed_chance, shuffle
from engine.kernel.codes import NOBODY, Country, Happening
from engine.kernel.compiling import helper
from engine.kernel.events import note
from engine.kernel.piles import put_under_hand
from engine.kernel.state import MOST_SEATS, Game


@helper
def start_game(game: Game, number: int) -> None:
    game.number = number
    game.tally = game.blank_tally
    game.seats_in = (1 << game.rules.players) - 1
    game.leader = game.race_leader = NOBODY
    game.chain_length = game.longest_chain_length = game.next_landmark = 0
    seed_chance(game)
    deal(game)
    for seat in range(game.rules.players):
        take_seat(game, seat)


@helper
def deal(game: Game) -> None:
    stock = game.packet
    for place in range(game.stock_count):
        stock[place] = game.stock[place]
    shuffle(game, stock, game.stock_count)
    dealt = 0
    for seat in range(game.rules.players):
        player, piles = game.players[seat], game.seats[seat].piles
        piles.top = piles.end = piles.won_count = 0
        for place in range(dealt, dealt + player.from_stock):
            put_under_hand(piles, stock[place])
        dealt += player.from_stock
        for place in range(player.promised_count):
            put_under_hand(piles, player.promised[place])
        if player.promised_count and not game.deal_in_order:
            shuffle(game, piles.hand, piles.end)


@helper
def take_seat(game: Game, seat: int) -> None:
    state, piles = game.seats[seat], game.seats[seat].piles
    state.lowest_cards = state.lowest_total = 1
    state.race_deficit = 0
    top_cards = 0
    for place in range(piles.end):
        top_cards += game.rules.highest_rank <= piles.hand[place] < game.rules.wild
        note(game, Happening.DEALT, seat, piles.hand[place])
    game.tally.seats[seat].top_cards = top_cards
    if game.rules.mad:
        arm(game, seat)


@helper
def arm(game: Game, seat: int) -> None:
    player, arsenal = game.players[seat], game.seats[seat].arsenal
    arsenal.nukes = player.nukes
    arsenal.free_strikes = player.free_strikes
    arsenal.kamikazes = player.kamikazes
    arsenal.launches_below_safe = arsenal.launches_below_usual = 0
    for enemy in range(MOST_SEATS):
        negates = player.country == Country.USSR and enemy != seat
        arsenal.negations[enemy] = game.rules.ussr_negations if negates else 0
