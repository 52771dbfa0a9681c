"""The expert's chance of winning after a turn: by the rules if they say, else by its network.

`python -m pipelines.training.fit` refits that. It changes games: raise `EXPERT_VERSION` with it.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.kernel.arsenal import builders, dose_of, radiation_strikes
from engine.kernel.codes import WonCards
from engine.kernel.compiler.dense import hidden_layer, output_layer
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import allocator, each
from engine.kernel.compiler.structs import Struct
from engine.kernel.expert.features import describe
from engine.kernel.expert.memory import digest_of_position, judgement_of
from engine.kernel.expert.view import View
from engine.kernel.seats import among, first, only, several, too_few_are_in, without
from engine.kernel.state import (
    FEATURES,
    FIRST_NEURONS,
    SECOND_NEURONS,
    Features,
    FirstLayer,
    GameState,
    LogOdds,
    Network,
    Seats,
    SecondLayer,
)

UNDECIDED = -1.0


class Activations(Struct):
    features: Features
    first: FirstLayer
    second: SecondLayer
    log_odds: LogOdds


new_activations = allocator(Activations)
first_layer = hidden_layer(FEATURES, FIRST_NEURONS)
second_layer = hidden_layer(FIRST_NEURONS, SECOND_NEURONS)
last_layer = output_layer(SECOND_NEURONS)


@noinline
def chance_of_winning(game: GameState, view: View) -> float:
    """It uses the view up."""
    verdict, enemies = close_the_turn(game, view)
    if verdict != UNDECIDED:
        return verdict
    if several(enemies) or not game.takes_fast_paths:
        return judge_by_network(game, view, enemies)
    position = digest_of_position(game, view, first(enemies))
    judgement = judgement_of(game, position)
    if judgement.position != position:
        judgement.position, judgement.chance = position, judge_by_network(game, view, enemies)
    return judgement.chance


@noinline
def judge_by_network(game: GameState, view: View, enemies: Seats) -> float:
    activations = new_activations()
    describe(game, view, enemies, activations.features)
    return as_chance(log_odds(game.network, activations))


@inline
def log_odds(network: Network, activations: Activations) -> float:
    first_layer(
        activations.features, network.first_weights, network.first_biases, activations.first
    )
    second_layer(
        activations.first, network.second_weights, network.second_biases, activations.second
    )
    last_layer(activations.second, network.last_weights, network.last_biases, activations.log_odds)
    return activations.log_odds[0]


@inline
def as_chance(log_odds: float) -> float:
    """The logistic function. A library's `exp` could round differently on another machine."""
    odds = 1 + max(-60.0, min(60.0, log_odds)) / 64
    for _ in range(6):
        odds *= odds
    return odds / (1 + odds)


@inline
def close_the_turn(game: GameState, view: View) -> tuple[float, Seats]:
    """The expert's share of the win, if that is settled before another card. And its enemies."""
    with_cards = survivors = 0
    for seat in each(builders(game)):
        view.seats[seat].arsenal.nukes += 1
    for seat in each(game.seats_in):
        standing = view.seats[seat]
        standing.arsenal.nukes += among(game.earners, seat)
        dose = dose_of(game, seat, standing.arsenal) if radiation_strikes(game) else 0
        with_cards |= (standing.playable > 0) << seat
        survivors |= (standing.playable > dose) << seat
    return verdict_on(game, view, with_cards, survivors), without(survivors, view.me)


@inline
def verdict_on(game: GameState, view: View, with_cards: Seats, survivors: Seats) -> float:
    if too_few_are_in(game, with_cards):
        return with_last_seat(game, view, with_cards)
    for seat in each(game.seats_in if game.rules.wars_to_win else 0):
        if view.seats[seat].wars_won >= game.rules.wars_to_win:
            return share_of_win(game, view, only(seat))
    if game.tally.turns == game.rules.turn_limit:
        return by_most_cards(game, view)
    if too_few_are_in(game, survivors) or not among(survivors, view.me):
        return with_last_seat(game, view, survivors)
    return UNDECIDED


@noinline
def with_last_seat(game: GameState, view: View, left: Seats) -> float:
    if game.rules.won_cards == WonCards.ASIDE or game.rules.stop_at_first_out:
        return by_most_cards(game, view)
    return share_of_win(game, view, left)


@noinline
def by_most_cards(game: GameState, view: View) -> float:
    leaders, most = 0, -1
    for seat in each(game.all_seats):
        cards = view.seats[seat].owned
        leaders = only(seat) if cards > most else 0 if cards == most else leaders
        most = max(most, cards)
    return share_of_win(game, view, leaders)


@inline
def share_of_win(game: GameState, view: View, winners: Seats) -> float:
    return 1.0 * among(winners, view.me) if winners else share_of_a_draw(game)


@inline
def share_of_a_draw(game: GameState) -> float:
    return 1 / game.rules.players


WEIGHTS = Path(__file__).with_name("weights.npy")
NETWORK = Network.dtype()


@cache
def fitted_network() -> NDArray[Any]:
    """An array of one `Network`."""
    return np.load(WEIGHTS).astype(np.float32).view(NETWORK)  # type: ignore[no-any-return]


def save_network(network: NDArray[Any], path: Path) -> None:
    np.save(path, network.view(np.float32))
