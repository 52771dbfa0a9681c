"""The start of a game."""

from engine.kernel.chance import seed_chance, shuffle
from engine.kernel.codes import NOBODY, Country, Happening
from engine.kernel.compiling import helper
from engine.kernel.cycles import plan_first_landmark
from engine.kernel.events import note
from engine.kernel.expert.attention import wake_everyone
from engine.kernel.machine import each, onward
from engine.kernel.piles import copy_cards, hand_of, in_hand, put_under_hand
from engine.kernel.shares import NO_SHARE_YET
from engine.kernel.state import BIG_BLOCK, HAND_START, MOST_SEATS, Game


@helper
def start_game(game: Game, number: int) -> None:
    game.number = number
    game.tally = game.blank_tally
    game.seats_in = game.all_seats
    game.leader = game.race_leader = NOBODY
    game.chain_length = game.longest_chain_length = 0
    wake_everyone(game)
    seed_chance(game)
    plan_first_landmark(game, deal(game))
    for seat in each(game.all_seats):
        take_seat(game, seat)


@helper
def deal(game: Game) -> int:
    """Returns how many cards were dealt."""
    stock, dealt = game.packet, 0
    if game.stock_count:
        copy_cards(stock, game.stock, game.stock_count, BIG_BLOCK)
        shuffle(game, stock, game.stock_count)
    for seat in each(game.all_seats):
        player, piles = game.players[seat], game.seats[seat].piles
        piles.top, piles.end, piles.won_count = HAND_START, HAND_START, 0
        put_under_hand(piles, stock, player.from_stock)
        stock = onward(stock, player.from_stock)
        if player.promised_count:
            put_under_hand(piles, player.promised, player.promised_count)
            if not game.deal_in_order:
                shuffle(game, hand_of(piles), in_hand(piles))
        dealt += in_hand(piles)
    return dealt


@helper
def take_seat(game: Game, seat: int) -> None:
    state, piles = game.seats[seat], game.seats[seat].piles
    state.lowest_share = NO_SHARE_YET
    state.race_deficit = 0
    top_cards, highest, wild = 0, game.rules.highest_rank, game.rules.wild
    for place in range(piles.top, piles.end):
        top_cards += (piles.hand[place] >= highest) & (piles.hand[place] < wild)
    game.tally.seats[seat].top_cards = top_cards
    for place in range(piles.top, piles.end if game.recording else 0):
        note(game, Happening.DEALT, seat, piles.hand[place])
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
