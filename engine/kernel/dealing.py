"""The start of a game."""

from engine.kernel.codes import NOBODY, EventKind
from engine.kernel.compiler.functions import helper, noinline
from engine.kernel.compiler.intrinsics import each, memmove, slice_from, wide_product
from engine.kernel.cycles import plan_first_landmark
from engine.kernel.events import note
from engine.kernel.expert.attention import wake_everyone
from engine.kernel.piles import copy_cards, hand_of, in_hand, put_under_hand, room_on_won_pile
from engine.kernel.rng import mix, seed_rng, shuffle, unsigned
from engine.kernel.scoring import NO_SHARE_YET
from engine.kernel.state import BIG_BLOCK, HAND_START, NOT_ASKED, RANK_BITS, GameState
from engine.limits import REPERTOIRE


@helper
def start_game(game: GameState, number: int) -> None:
    game.number = number
    game.tally = game.blank_tally
    game.seats_in = game.all_seats
    game.leader = game.race_leader = NOBODY
    game.chain_length = game.longest_chain_length = game.last_winner = game.asked = 0
    game.answer_to_try = NOT_ASKED
    if game.rules.effect_count:
        game.so_far = game.at_the_start
    wake_everyone(game)
    seed_rng(game, game.orders.game if game.orders.people else number)
    plan_first_landmark(game, deal(game))
    for seat in each(game.all_seats):
        take_seat(game, seat)
    for seat in each(game.learnt_seats):
        # Without a roll, so that an expert who plays as a habit would has the habit's very games.
        pick = wide_product(mix(game.rng + unsigned(seat)), REPERTOIRE)[0]
        game.players[seat].policy = game.repertoire[pick]


@helper
def deal(game: GameState) -> int:
    """Returns how many cards were dealt."""
    stock, dealt = game.packet, 0
    if game.stock_count:
        copy_cards(stock, game.stock, game.stock_count, BIG_BLOCK)
        shuffle(game, stock, game.stock_count)
    for seat in each(game.all_seats):
        player, piles = game.players[seat], game.seats[seat].piles
        piles.top = piles.end = HAND_START
        piles.won_count = piles.held_count = 0
        put_under_hand(piles, stock, player.from_stock)
        stock = slice_from(stock, player.from_stock)
        if player.promised_count:
            put_under_hand(piles, player.promised, player.promised_count)
            if not game.deal_in_order:
                # A won pile whose cards are known keeps them.
                known = 0 if player.from_stock else player.won_count
                shuffle(game, hand_of(piles), in_hand(piles) - known)
        dealt += in_hand(piles)
    return dealt


@helper
def take_seat(game: GameState, seat: int) -> None:
    state, piles = game.seats[seat], game.seats[seat].piles
    state.lowest_share = NO_SHARE_YET
    state.race_deficit = 0
    top_cards, highest, wild = 0, game.rules.highest_rank, game.rules.wild
    for place in range(piles.top, piles.end):
        rank = piles.hand[place] & RANK_BITS
        top_cards += (rank >= highest) & (rank < wild)
    game.tally.seats[seat].top_cards = top_cards
    for place in range(piles.top, piles.end if game.rules.recording else 0):
        note(game, EventKind.DEALT, seat, piles.hand[place])
    state.arsenal = game.players[seat].arsenal
    if game.players[seat].won_count:
        set_won_pile_apart(game, seat)


@noinline
def set_won_pile_apart(game: GameState, seat: int) -> None:
    piles, count = game.seats[seat].piles, game.players[seat].won_count
    piles.end -= count
    won = room_on_won_pile(piles, count)
    memmove(won, slice_from(piles.hand, piles.end), count)
    if not game.deal_in_order:
        shuffle(game, won, count)
