"""A view between two turns, as numbers of about 0 to 1 for the network to judge."""

from math import sqrt
from typing import Annotated

from engine.kernel.codes import Pickup, Radiation, ShortWar, WonCards
from engine.kernel.compiler.dense import weighted_adder
from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import allocator, each, popcount, slice_from
from engine.kernel.compiler.structs import Struct
from engine.kernel.expert.profiles import dose_a_turn, towards_one, traits_of
from engine.kernel.expert.view import View
from engine.kernel.seats import only, several
from engine.kernel.state import OF_A_SEAT, Features, GameState, Seats
from engine.kernel.war_length import usual_war
from engine.kernel.weapons import turns_until_built
from engine.limits import MOST_MAD_SEATS

LONGEST_WAIT = 40  # turns; any longer is all the same


class Staminas(Struct):
    by_seat: Annotated[list[float], MOST_MAD_SEATS]


new_staminas = allocator(Staminas)
add_traits = weighted_adder(OF_A_SEAT)


@inline
def signed(lead: float, half_way: float) -> float:
    """From -1 to 1."""
    return lead / (abs(lead) + half_way)


@inline
def describe(game: GameState, view: View, enemies: Seats, features: Features) -> None:
    """Enemies are averaged, each by its staying power, so that any number of them fits."""
    staminas, my_stamina = new_staminas().by_seat, stamina(game, view, view.me)
    their_stamina = longest = 0.0
    for enemy in each(enemies):
        staminas[enemy] = stamina(game, view, enemy)
        their_stamina, longest = their_stamina + staminas[enemy], max(longest, staminas[enemy])
    table = slice_from(features, 2 * OF_A_SEAT)
    table[0] = 2 * towards_one(my_stamina, their_stamina) - 1
    describe_table(game, view, enemies, slice_from(table, 1))
    describe_close_finish(game, view, enemies, slice_from(table, 7))
    table[10] = signed(my_stamina - longest, 3)
    describe_rules(game, view.me, slice_from(table, 11))
    add_seat(game, view, view.me, enemies, 1.0, features)
    for enemy in each(enemies):
        weight = staminas[enemy] / their_stamina if several(enemies) else 1.0
        add_seat(game, view, enemy, only(view.me), weight, slice_from(features, OF_A_SEAT))


@inline
def stamina(game: GameState, view: View, seat: int) -> float:
    return view.seats[seat].playable / (dose_a_turn(game, view, seat) + 0.25)


@inline
def add_seat(
    game: GameState, view: View, seat: int, enemies: Seats, weight: float, features: Features
) -> None:
    add_traits(features, weight, traits_of(game, view, seat, enemies))
    if game.players[seat].nuke_every:
        features[14] += weight * towards_one(8, wait_for_a_nuke(game, seat))


@inline
def wait_for_a_nuke(game: GameState, seat: int) -> int:
    return min(turns_until_built(game, seat), LONGEST_WAIT)


@inline
def describe_table(game: GameState, view: View, enemies: Seats, features: Features) -> None:
    mine, theirs, most = view.seats[view.me], 0, 0
    for enemy in each(enemies):
        theirs += view.seats[enemy].playable
        most = max(most, view.seats[enemy].held)
    features[0] = 2 * towards_one(mine.playable, theirs) - 1
    features[1] = towards_one(mine.playable + theirs, 50)
    features[2] = popcount(enemies) > 1
    features[3] = popcount(enemies) > 2
    if counts_cards(game):
        turns_left = turns_until_cards_are_counted(game, min(mine.playable, theirs))
        features[4] = towards_one(20, turns_left)
        features[5] = signed(mine.held - most, 2 * sqrt(turns_left))


@inline
def describe_close_finish(game: GameState, view: View, enemies: Seats, features: Features) -> None:
    """When both sides are losing cards fast, a single card decides who runs out first."""
    mine, richest = view.seats[view.me].playable, 0
    for enemy in each(enemies):
        richest = max(richest, view.seats[enemy].playable)
    a_war = usual_war(game) + 1
    features[0] = signed(mine - richest, 1.5)
    features[1] = signed(mine - richest, 8)
    features[2] = signed(int(mine / a_war) - int(richest / a_war), 1)


@inline
def counts_cards(game: GameState) -> bool:
    """Whether the most cards can win the game."""
    return game.rules.turn_limit > 0 or game.rules.won_cards == WonCards.ASIDE


@inline
def turns_until_cards_are_counted(game: GameState, shortest_hand: int) -> int:
    by_limit = max(0, game.rules.turn_limit - game.tally.turns)
    if game.rules.won_cards != WonCards.ASIDE:
        return by_limit
    return min(by_limit, shortest_hand) if by_limit else shortest_hand


@inline
def describe_rules(game: GameState, me: int, features: Features) -> None:
    rules = game.rules
    features[0] = rules.radiation == Radiation.DEFICIT
    features[1] = rules.radiation == Radiation.LAUNCHES
    features[2] = rules.dose_rate
    features[3] = rules.returns_last_only
    features[4] = (usual_war(game) - 1) * 0.25
    features[5] = towards_one(3 if rules.small_wars else 1, 0.2 * (rules.highest_rank + 1))
    features[6] = rules.short_war == ShortWar.LOSE
    features[7] = rules.won_cards == WonCards.ASIDE
    features[8] = game.players[me].pickup == Pickup.RANDOM
