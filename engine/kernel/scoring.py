"""Who is ahead, in cards, and in the race: for wars won, or for a goal other than cards."""

import numpy as np

from engine.kernel.arsenal import earns_a_nuke
from engine.kernel.codes import NOBODY, Goal
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each, select
from engine.kernel.piles import owned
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
def most_cards(game: GameState, everyone: Seats) -> int:
    """The sole holder of the most cards, or NOBODY."""
    leader, most = NOBODY, -1
    for seat in each(everyone):
        cards = owned(game, seat)
        leader = select(cards > most, seat, select(cards == most, NOBODY, leader))
        most = max(most, cards)
    return leader


@inline
def read_the_score(game: GameState, everyone: Seats) -> None:
    note_leader(game, most_cards(game, everyone))
    total = 0
    for seat in each(everyone):
        total += owned(game, seat)
    if total:
        for seat in each(everyone):
            note_share(game.seats[seat], owned(game, seat), total)
    if game.rules.goal != Goal.CARDS:
        read_the_race(game, everyone)


@inline
def progress(game: GameState, seat: int) -> int:
    """Towards the goal."""
    if game.rules.goal == Goal.POINTS:
        return game.so_far.tally.points[seat]
    return owned(game, seat) if game.rules.goal == Goal.CARDS else -owned(game, seat)


@inline
def nearest_the_goal(game: GameState, everyone: Seats) -> tuple[int, int]:
    """The sole leader or NOBODY, and the greatest progress."""
    leader, most = NOBODY, -(2**62)
    for seat in each(everyone):
        own = progress(game, seat)
        leader = select(own > most, seat, select(own == most, NOBODY, leader))
        most = max(most, own)
    return leader, most


@inline
def read_the_race(game: GameState, everyone: Seats) -> None:
    leader, most = nearest_the_goal(game, everyone)
    for seat in each(everyone):
        state = game.seats[seat]
        state.race_deficit = max(state.race_deficit, most - progress(game, seat))
    note_race_leader(game, select(leader == NOBODY, game.race_leader, leader))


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
        score.cards[seat] = owned(game, seat)
    is_a_race = game.rules.wars_to_win > 0 or game.rules.goal != Goal.CARDS
    score.leader = game.race_leader if is_a_race else game.leader
    score.had_action = tally.turns > 0 and (game.chain_length > 0 or game.nuked)
    score.flips, score.staked, score.reshuffles = tally.flips, tally.staked, tally.reshuffles
    score.choices = tally.choices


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
    if game.rules.goal != Goal.CARDS:
        return
    for seat in each(seats):
        behind = wars - game.tally.seats[seat].wars_won
        game.seats[seat].race_deficit = max(game.seats[seat].race_deficit, behind)
        level_or_ahead += behind <= 0
    note_race_leader(game, select(level_or_ahead == 1, winner, game.race_leader))


@inline
def note_race_leader(game: GameState, leader: int) -> None:
    game.tally.race_lead_changes += (game.race_leader != NOBODY) & (leader != game.race_leader)
    game.race_leader = leader
