"""Who is ahead, in cards and in wars won."""

import numpy as np

from engine.kernel.arsenal import earns_a_nuke
from engine.kernel.codes import NOBODY
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each, select
from engine.kernel.piles import held
from engine.kernel.state import CARD_ROOM, GameState, Seats, SeatState, TurnScore

# A share of the cards is one number, so that keeping the lowest is a single comparison. Its high
# bits are the fraction, finely enough to order any two. Its low bytes keep it exactly.
NO_SHARE_YET = 2**62
# By the total. A table, because dividing would be a tenth of a turn.
ONE_CARD = 2**36 // np.arange(CARD_ROOM, dtype=np.int64).clip(1) << 16 | 1 << 8


@inline
def note_share(state: SeatState, cards: int, total: int) -> None:
    share = cards * ONE_CARD[total] + total
    state.lowest_share = select(share < state.lowest_share, share, state.lowest_share)


@inline
def cards_and_total(share: int) -> tuple[int, int]:
    return share >> 8 & 0xFF, share & 0xFF


@inline
def most_cards(game: GameState) -> int:
    """The sole holder of the most cards, or NOBODY."""
    leader, most = NOBODY, -1
    for seat in each(game.all_seats):
        cards = held(game, seat)
        leader = select(cards > most, seat, select(cards == most, NOBODY, leader))
        most = max(most, cards)
    return leader


@inline
def read_the_score(game: GameState) -> None:
    note_leader(game, most_cards(game))
    total = 0
    for seat in each(game.all_seats):
        total += held(game, seat)
    for seat in each(game.all_seats if total else 0):
        note_share(game.seats[seat], held(game, seat), total)


@inline
def keep_the_score(game: GameState, scores: list[TurnScore]) -> None:
    """If there is room for it. Most batches have none."""
    if game.scores_kept < len(scores):
        add_score(game, scores)


@noinline
def add_score(game: GameState, scores: list[TurnScore]) -> None:
    score, tally = scores[game.scores_kept], game.tally
    game.scores_kept += 1
    for seat in each(game.all_seats):
        score.cards[seat] = held(game, seat)
    score.leader = game.race_leader if game.rules.wars_to_win else game.leader
    score.had_action = tally.turns > 0 and (game.chain_length > 0 or game.nuked)
    score.flips, score.staked, score.reshuffles = tally.flips, tally.staked, tally.reshuffles


@inline
def note_leader(game: GameState, leader: int) -> None:
    leader = select(leader == NOBODY, game.leader, leader)
    game.tally.lead_changes += (game.leader != NOBODY) & (leader != game.leader)
    game.leader = leader


@inline
def win_war(game: GameState, winner: int, seats: Seats) -> None:
    """Only the winner's count moves, so only the winner can take the lead in the race."""
    game.tally.seats[winner].wars_won += 1
    wars, level_or_ahead = game.tally.seats[winner].wars_won, 0
    game.earners = earns_a_nuke(game, winner, wars) << winner
    for seat in each(seats):
        behind = wars - game.tally.seats[seat].wars_won
        game.seats[seat].race_deficit = max(game.seats[seat].race_deficit, behind)
        level_or_ahead += behind <= 0
    leader = select(level_or_ahead == 1, winner, game.race_leader)
    game.tally.race_lead_changes += (game.race_leader != NOBODY) & (leader != game.race_leader)
    game.race_leader = leader
