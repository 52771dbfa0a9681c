"""The launches that the expert turns down without weighing them.

A launch does most when it saves a stack lost in a war. Keeping it for that is quicker than asking
the network, and surer too, since in a long game one card moves a chance by less than its error.
"""

from engine.kernel.arsenal import can_launch, dose, has_a_launch_to_spare, spare_launches
from engine.kernel.codes import Moment, War
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each, popcount
from engine.kernel.expert.attention import restlessness, turns_of_patience
from engine.kernel.expert.features import TURNS_A_WAR, counts_cards
from engine.kernel.expert.training import is_exploring
from engine.kernel.piles import playable
from engine.kernel.seats import first, without
from engine.kernel.state import GameState
from engine.kernel.verdict import usual_war

LAST_TURNS = 2  # a seat that could be out within these may be saved, or finished, by one card


@inline
def lets_a_card_go(game: GameState, loser: int) -> bool:
    """Rather than poison itself."""
    return not has_a_launch_to_spare(game, loser) and not could_one_card_matter(game, loser)


@inline
def can_wait(game: GameState, seat: int, moment: int) -> bool:
    if moment == Moment.WAR_DECLARED:
        return can_wait_to_lose(game, seat)
    if moment == Moment.WAR_LOST:
        return game.seats[seat].laid == 1 and lets_a_card_go(game, seat)
    return not could_one_card_matter(game, seat) and has_wars_to_come(game, seat)


@inline
def can_wait_to_lose(game: GameState, seat: int) -> bool:
    """A war just declared. Launching now may instead draw out a negation."""
    if game.chain[0] == War.KAMIKAZE or playable(game, seat) <= usual_war(game):
        return False
    negations = 0
    for enemy in each(game.seats_in):
        negations += game.seats[enemy].arsenal.negations[seat]
    return negations == 0 or not has_a_launch_to_spare(game, seat) or has_wars_to_come(game, seat)


@inline
def could_one_card_matter(game: GameState, loser: int) -> bool:
    if not is_routine(game) or restlessness(game) > 0:
        return True
    return is_nearly_out(game, loser) or is_nearly_out(game, first(game.contestants))


@inline
def is_routine(game: GameState) -> bool:
    """Whether only the last seat with cards can win, and the expert isn't trying things out."""
    rules = game.rules
    ends_early = counts_cards(game) or rules.wars_to_win > 0 or rules.stop_at_first_out
    return not (ends_early or is_exploring(game))


@inline
def is_nearly_out(game: GameState, seat: int) -> bool:
    return playable(game, seat) < LAST_TURNS * (dose(game, seat) + 1)


@inline
def calm_turns(game: GameState) -> int:
    """Plain battles in which one card is sure not to matter."""
    if not game.expert_seats or not is_routine(game):
        return 0
    turns = turns_of_patience(game)
    for seat in each(game.seats_in):
        turns = min(turns, int(playable(game, seat) / (dose(game, seat) + 1)) - LAST_TURNS)
    return turns


@inline
def turns_at_peace(game: GameState, seat: int, calm: int) -> int:
    """How many plain battles it is sure to let pass, given the `calm_turns`."""
    state, next_turn = game.seats[seat], game.tally.turns + 1
    if state.arsenal.kamikazes:
        return min(state.after_losing.until, state.after_winning.until) - next_turn
    if not can_launch(state.arsenal):
        return game.give_up_after
    resting = state.after_losing.until - next_turn
    return resting if has_a_launch_to_spare(game, seat) else max(resting, calm)


@helper
def has_wars_to_come(game: GameState, seat: int) -> bool:
    """Whether it can expect to lose more wars than it has launches to spare."""
    enemies, longest = without(game.seats_in, seat), 0.0
    for enemy in each(enemies):
        longest = max(longest, turns_to_live(game, enemy))
    wars = min(longest, turns_to_live(game, seat)) * popcount(enemies) / TURNS_A_WAR
    return wars > spare_launches(game, seat, game.seats[seat].arsenal) + 1


@inline
def turns_to_live(game: GameState, seat: int) -> float:
    """Roughly. Luck takes time as the square of the cards, and a dose in proportion to them."""
    cards, variance = playable(game, seat), 1 + 2 * usual_war(game) ** 2 / TURNS_A_WAR
    return cards * cards / (variance + cards * dose(game, seat) * game.rules.dose_rate)
