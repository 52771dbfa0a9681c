"""Who is ahead, in cards and in wars won."""

from engine.kernel.codes import NOBODY
from engine.kernel.compiling import helper, inlined
from engine.kernel.piles import held
from engine.kernel.state import Game


@inlined
def most_cards(game: Game) -> int:
    """The sole holder of the most cards, or NOBODY."""
    leader, most = NOBODY, -1
    for seat in range(game.rules.players):
        cards = held(game, seat)
        leader = seat if cards > most else NOBODY if cards == most else leader
        most = max(most, cards)
    return leader


@inlined
def read_the_score(game: Game) -> None:
    leader = most_cards(game)
    if leader != NOBODY:
        game.tally.lead_changes += game.leader != NOBODY and leader != game.leader
        game.leader = leader
    total = 0
    for seat in range(game.rules.players):
        total += held(game, seat)
    for seat in range(game.rules.players):
        state = game.seats[seat]
        if held(game, seat) * state.lowest_total < state.lowest_cards * total:
            state.lowest_cards, state.lowest_total = held(game, seat), total


@helper
def win_war(game: Game, winner: int) -> None:
    """Only the winner's count moves, so only the winner can take the lead in the race."""
    game.tally.seats[winner].wars_won += 1
    wars, leads = game.tally.seats[winner].wars_won, True
    for seat in range(game.rules.players):
        behind = wars - game.tally.seats[seat].wars_won
        game.seats[seat].race_deficit = max(game.seats[seat].race_deficit, behind)
        leads &= seat == winner or behind > 0
    if leads:
        game.tally.race_lead_changes += game.race_leader != NOBODY and winner != game.race_leader
        game.race_leader = winner
