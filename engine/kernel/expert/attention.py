"""When the expert thinks about a plain battle.

One card more or less seldom changes its mind, so having let a battle pass it rests for a few turns.
It wakes as soon as a war or a nuke changes things, and never rests when a seat could soon be out.
"""

from engine.kernel.arsenal import dose
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.expert.features import counts_cards
from engine.kernel.piles import playable
from engine.kernel.state import GameState, Rest

LONGEST_REST = 12
PATIENCE = 40  # turns for each card still held


@inline
def is_resting(game: GameState, rest: Rest) -> bool:
    return rest.since < game.tally.turns < rest.until


@helper
def take_a_rest(game: GameState, rest: Rest) -> None:
    turns = LONGEST_REST
    for seat in each(game.seats_in):
        turns = min(turns, int(playable(game, seat) / (dose(game, seat) + 1)) - 1)
    if game.rules.turn_limit:
        turns = min(turns, game.rules.turn_limit - game.tally.turns)
    if counts_cards(game):
        turns >>= 2  # every launch then needs a lost battle before time runs out
    rest.since, rest.until = game.tally.turns, game.tally.turns + turns


@inline
def wake_everyone(game: GameState) -> None:
    for seat in each(game.expert_seats):
        game.seats[seat].after_losing.until = game.seats[seat].after_winning.until = 0


@inline
def restlessness(game: GameState) -> float:
    """How much of its chance it would give up to break what may be an endless loop."""
    if not game.rules.can_loop:
        return 0.0
    cards = 0
    for seat in each(game.seats_in):
        cards += playable(game, seat)
    return max(0.0, game.tally.turns / (PATIENCE * max(cards, 1)) - 1)


@inline
def turns_of_patience(game: GameState) -> int:
    """Plain battles in which it is sure not to grow restless."""
    if not game.rules.can_loop:
        return game.give_up_after
    cards = doses = 0
    for seat in each(game.seats_in):
        cards, doses = cards + playable(game, seat), doses + dose(game, seat)
    return (PATIENCE * cards - game.tally.turns) // (1 + PATIENCE * doses) - 1
