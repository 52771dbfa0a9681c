"""A view between two turns, as numbers from -1 to 1 for the network to judge.

Each is written as an amount, and the amount at which the number reaches a half.
"""

from math import sqrt

from engine.kernel.arsenal import (
    dose_of,
    spare_launches,
    spare_nukes,
    turns_until_built,
    wars_until_built,
)
from engine.kernel.codes import Pickup, Radiation, ShortWar, WonCards
from engine.kernel.compiler.dense import add_softsigns
from engine.kernel.compiler.functions import inline
from engine.kernel.compiler.intrinsics import each, popcount, slice_from
from engine.kernel.expert.view import View, negations_between
from engine.kernel.seats import only, several
from engine.kernel.state import Features, GameState, Seats
from engine.kernel.verdict import usual_war

THEIRS, RACE, TABLE = 20, 40, 48  # where those features start, after the expert's own
ANY = 1e-6  # a half-way point that makes a feature 0 or 1
LONGEST_WAIT = 40  # turns; any longer is all the same
TURNS_A_WAR = 26  # roughly, between two wars that one of two seats wins, or two that it loses


@inline
def describe(game: GameState, view: View, enemies: Seats, features: Features) -> None:
    """Enemies are averaged, each by its staying power, so that any number of them fits."""
    their_stamina, in_play = 0.0, view.seats[view.me].playable
    for enemy in each(enemies):
        their_stamina += stamina(game, view, enemy)
        in_play += view.seats[enemy].playable
    wars = in_play / usual_war(game)
    add_seat(game, view, view.me, enemies, wars, 1.0, features)
    for enemy in each(enemies):
        weight = stamina(game, view, enemy) / their_stamina if several(enemies) else 1.0
        add_seat(game, view, enemy, only(view.me), wars, weight, slice_from(features, THEIRS))
    add_race(game, view, enemies, wars, their_stamina, slice_from(features, RACE))
    add_table(game, view, enemies, in_play, slice_from(features, TABLE))


@inline
def add_seat(
    game: GameState,
    view: View,
    seat: int,
    enemies: Seats,
    wars: float,
    weight: float,
    features: Features,
) -> None:
    """`wars` is how many the cards in play would pay for.

    The more that is, the more a slow dose comes to, and the less one launch does.
    """
    standing, player, to_win = view.seats[seat], game.players[seat], game.rules.wars_to_win
    cards, arsenal, dose = standing.playable, standing.arsenal, dose_a_turn(game, view, seat)
    spare = spare_nukes(game, seat, arsenal)
    landing = spare_launches(game, seat, arsenal) - negations_between(view, enemies, only(seat))
    traits = (
        (cards, 4),
        (cards, 30),
        (cards <= usual_war(game), ANY),
        (dose, 0.1),
        (dose, 1.5),
        (12 * dose, cards),
        (dose * wars, 3),
        (arsenal.nukes, ANY),
        (arsenal.nukes, 4),
        (spare, ANY),
        (spare, 3),
        (3 * max(0, landing), wars),
        (arsenal.free_strikes, 2),
        (arsenal.kamikazes, 2),
        (negations_between(view, only(seat), enemies), 2 * popcount(enemies)),
        (player.wilds, 4),
        (nukes_a_turn(game, seat), 0.04),
        (8 * (player.nuke_every > 0), max(1, wait_for_a_nuke(game, seat))),
        (2 * (player.nuke_wars > 0), max(1, wars_until_built(game, seat, standing.wars_won))),
        (2 * (to_win > 0), max(ANY, to_win - standing.wars_won - 1)),
    )
    add_softsigns(features, weight, traits)


@inline
def add_race(
    game: GameState,
    view: View,
    enemies: Seats,
    wars: float,
    their_stamina: float,
    features: Features,
) -> None:
    """The expert's leads. When both sides lose cards fast, one card decides who runs out first."""
    theirs = richest = spare = 0
    longest = dose = 0.0
    for enemy in each(enemies):
        standing = view.seats[enemy]
        theirs, richest = theirs + standing.playable, max(richest, standing.playable)
        longest = max(longest, stamina(game, view, enemy))
        spare += spare_nukes(game, enemy, standing.arsenal)
        dose += dose_a_turn(game, view, enemy)
    rivals, a_war = popcount(enemies), usual_war(game) + 1
    mine, my_stamina = view.seats[view.me].playable, stamina(game, view, view.me)
    my_spare = rivals * spare_nukes(game, view.me, view.seats[view.me].arsenal)
    leads = (
        (mine - theirs, 2 * min(mine, theirs)),
        (mine - richest, 1.5),
        (mine - richest, 8),
        (int(mine / a_war) - int(richest / a_war), 1),
        (my_stamina - their_stamina, 2 * min(my_stamina, their_stamina)),
        (my_stamina - longest, 3),
        (my_spare - spare, 2 * (min(my_spare, spare) + rivals)),
        ((dose - rivals * dose_a_turn(game, view, view.me)) * wars, 4 * rivals),
    )
    add_softsigns(features, 1.0, leads)


@inline
def add_table(
    game: GameState, view: View, enemies: Seats, in_play: int, features: Features
) -> None:
    rules, is_counted = game.rules, counts_cards(game)
    lead, turns_left = count_to_come(game, view, enemies) if is_counted else (0, 1)
    facts = (
        (in_play, 50),
        (popcount(enemies) > 1, ANY),
        (popcount(enemies) > 2, ANY),
        (20 * is_counted, turns_left),
        (lead, 2 * sqrt(turns_left) + ANY),
        (rules.radiation == Radiation.DEFICIT, ANY),
        (rules.radiation == Radiation.LAUNCHES, ANY),
        (rules.radiation_every - 1, 2),
        (rules.returns_last_only, ANY),
        (usual_war(game) - 1, 3),
        (15 if rules.small_wars else 5, rules.highest_rank + 1),
        (rules.short_war != ShortWar.LOSE, ANY),
        (rules.won_cards == WonCards.ASIDE, ANY),
        (game.players[view.me].pickup != Pickup.RANDOM, ANY),
        (rules.asks_round and several(enemies), ANY),
        (0 if rules.asks_round else popcount(enemies & only(view.me) - 1) * several(enemies), 2),
    )
    add_softsigns(features, 1.0, facts)


@inline
def dose_a_turn(game: GameState, view: View, seat: int) -> float:
    return dose_of(game, seat, view.seats[seat].arsenal) * game.rules.dose_rate


@inline
def stamina(game: GameState, view: View, seat: int) -> float:
    return view.seats[seat].playable / (dose_a_turn(game, view, seat) + 0.25)


@inline
def nukes_a_turn(game: GameState, seat: int) -> float:
    player = game.players[seat]
    by_turns = 1 / player.nuke_every if player.nuke_every else 0.0
    return by_turns + (1 / (TURNS_A_WAR * player.nuke_wars) if player.nuke_wars else 0.0)


@inline
def wait_for_a_nuke(game: GameState, seat: int) -> int:
    """In turns, or 0 if it gains none that way."""
    return min(turns_until_built(game, seat), LONGEST_WAIT) if game.players[seat].nuke_every else 0


@inline
def counts_cards(game: GameState) -> bool:
    """Whether the most cards can win the game."""
    return game.rules.turn_limit > 0 or game.rules.won_cards == WonCards.ASIDE


@inline
def count_to_come(game: GameState, view: View, enemies: Seats) -> tuple[int, int]:
    """The expert's lead if the cards were counted now, and the turns until they are."""
    mine, theirs, most = view.seats[view.me], 0, 0
    for enemy in each(enemies):
        theirs += view.seats[enemy].playable
        most = max(most, view.seats[enemy].owned)
    turns = max(0, game.rules.turn_limit - game.tally.turns)
    if game.rules.won_cards == WonCards.ASIDE:
        shortest_hand = min(mine.playable, theirs)
        turns = min(turns, shortest_hand) if turns else shortest_hand
    return mine.owned - most, turns
