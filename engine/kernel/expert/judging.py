"""The expert's chance of winning after a turn: by the rules if they say, else by its network."""

from engine.kernel.codes import WonCards
from engine.kernel.compiling import apart, inlined
from engine.kernel.expert.features import describe
from engine.kernel.expert.layers import layer
from engine.kernel.expert.memory import digest_of, place_in_memory
from engine.kernel.expert.view import View
from engine.kernel.machine import each, maker
from engine.kernel.radiation import dose_of, radiation_strikes
from engine.kernel.records import Record
from engine.kernel.seats import among, only, several, without
from engine.kernel.state import (
    FEATURES,
    FIRST_NEURONS,
    SECOND_NEURONS,
    Features,
    FirstLayer,
    Game,
    LogOdds,
    Network,
    Seats,
    SecondLayer,
)
from engine.kernel.weapons import builders

UNDECIDED = -1.0


class Thought(Record):
    features: Features
    first: FirstLayer
    second: SecondLayer
    log_odds: LogOdds


new_thought = maker(Thought)
first_layer = layer(FEATURES, FIRST_NEURONS, rectified=True)
second_layer = layer(FIRST_NEURONS, SECOND_NEURONS, rectified=True)
last_layer = layer(SECOND_NEURONS, 1, rectified=False)


@apart
def chance_of_winning(game: Game, view: View) -> float:
    """It uses the view up."""
    verdict, enemies = close_the_turn(game, view)
    if verdict != UNDECIDED:
        return verdict
    position = digest_of(game, view, enemies)
    judgement = place_in_memory(game, position)
    if judgement.position != position or not game.takes_lanes:
        judgement.position, judgement.chance = position, judge_by_network(game, view, enemies)
    return judgement.chance


@apart
def judge_by_network(game: Game, view: View, enemies: Seats) -> float:
    thought = new_thought()
    describe(game, view, enemies, thought.features)
    return as_chance(log_odds(game.network, thought))


@inlined
def log_odds(network: Network, thought: Thought) -> float:
    first_layer(thought.features, network.first_weights, network.first_biases, thought.first)
    second_layer(thought.first, network.second_weights, network.second_biases, thought.second)
    last_layer(thought.second, network.last_weights, network.last_biases, thought.log_odds)
    return thought.log_odds[0]


@inlined
def as_chance(log_odds: float) -> float:
    """The logistic function. A library's `exp` could round differently on another machine."""
    odds = 1 + max(-60.0, min(60.0, log_odds)) / 64
    for _ in range(6):
        odds *= odds
    return odds / (1 + odds)


@inlined
def close_the_turn(game: Game, view: View) -> tuple[float, Seats]:
    """The expert's share of the win, if that is settled before another card. And its enemies."""
    with_cards = survivors = 0
    for seat in each(builders(game)):
        view.seats[seat].arsenal.nukes += 1
    for seat in each(game.seats_in):
        standing = view.seats[seat]
        dose = dose_of(game, seat, standing.arsenal) if radiation_strikes(game) else 0
        with_cards |= (standing.playable > 0) << seat
        survivors |= (standing.playable > dose) << seat
    return verdict_on(game, view, with_cards, survivors), without(survivors, view.me)


@inlined
def verdict_on(game: Game, view: View, with_cards: Seats, survivors: Seats) -> float:
    if not several(with_cards):
        return with_last_seat(game, view, with_cards)
    for seat in each(game.seats_in if game.rules.wars_to_win else 0):
        if view.seats[seat].wars_won >= game.rules.wars_to_win:
            return share_of_win(game, view, only(seat))
    if game.tally.turns == game.rules.turn_limit:
        return by_most_cards(game, view)
    if not several(survivors) or not among(survivors, view.me):
        return with_last_seat(game, view, survivors)
    return UNDECIDED


@apart
def with_last_seat(game: Game, view: View, left: Seats) -> float:
    if game.rules.won_cards == WonCards.ASIDE:
        return by_most_cards(game, view)
    return share_of_win(game, view, left)


@apart
def by_most_cards(game: Game, view: View) -> float:
    leaders, most = 0, -1
    for seat in each(game.all_seats):
        cards = view.seats[seat].held
        leaders = only(seat) if cards > most else 0 if cards == most else leaders
        most = max(most, cards)
    return share_of_win(game, view, leaders)


@inlined
def share_of_win(game: Game, view: View, winners: Seats) -> float:
    return 1.0 * among(winners, view.me) if winners else share_of_a_draw(game)


@inlined
def share_of_a_draw(game: Game) -> float:
    return 1 / game.rules.players
