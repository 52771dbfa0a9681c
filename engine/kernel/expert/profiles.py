"""One seat's part of the features. Few differ, so they are remembered for the batch."""

from engine.kernel.chance import STEP, TWIST, unsigned
from engine.kernel.codes import Pickup, Radiation
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each, popcount, wide_product
from engine.kernel.compiler.structs import UInt64
from engine.kernel.expert.view import View
from engine.kernel.radiation import dose_of
from engine.kernel.state import OF_A_SEAT, GameState, Player, Seats, Traits
from engine.kernel.war_length import usual_war


@inline
def towards_one(amount: float, half_way: float) -> float:
    return amount / (amount + half_way)


@inline
def dose_a_turn(game: GameState, view: View, seat: int) -> float:
    return dose_of(game, seat, view.seats[seat].arsenal) * game.rules.dose_rate


@inline
def traits_of(game: GameState, view: View, seat: int, enemies: Seats) -> Traits:
    """They last until the next call."""
    digest = digest_of_seat(game, view, seat, enemies) + unsigned(view.seats[seat].playable)
    profile = game.profiles[digest & game.memory_mask & len(game.profiles) - 1]
    if profile.digest != digest or not game.takes_lanes:
        profile.digest = digest
        describe_seat(game, view, seat, enemies, profile.traits)
    return profile.traits


@noinline
def describe_seat(game: GameState, view: View, seat: int, enemies: Seats, traits: Traits) -> None:
    """All but its wait for a nuke, which changes every turn."""
    standing, player, rules = view.seats[seat], game.players[seat], game.rules
    cards, arsenal, dose = standing.playable, standing.arsenal, dose_a_turn(game, view, seat)
    spare = max(0, arsenal.nukes - (player.safe_level if rules.radiation != Radiation.OFF else 0))
    for place in range(OF_A_SEAT):
        traits[place] = 0.0
    traits[0] = towards_one(cards, 4)
    traits[1] = towards_one(cards, 30)
    traits[2] = cards <= usual_war(game)
    traits[3] = towards_one(dose, 1.5)
    traits[4] = towards_one(12 * dose, cards)
    traits[5] = arsenal.nukes > 0
    traits[6] = towards_one(arsenal.nukes, 3)
    traits[7] = spare > 0
    traits[8] = towards_one(spare, 2)
    if arsenal.free_strikes:
        traits[9] = towards_one(arsenal.free_strikes, 1.5)
    if arsenal.kamikazes:
        traits[10] = towards_one(arsenal.kamikazes, 1.5)
    if player.negates:
        traits[11] = towards_one(negations_for(view, seat, enemies) / popcount(enemies), 1.5)
    if player.wilds:
        traits[12] = towards_one(player.wilds, 4)
    if player.nuke_every:
        traits[13] = towards_one(20, player.nuke_every)
    if rules.wars_to_win:
        traits[15] = towards_one(2, rules.wars_to_win - standing.wars_won - 1)


@inline
def negations_for(view: View, seat: int, enemies: Seats) -> int:
    negations = 0
    for enemy in each(enemies):
        negations += view.seats[seat].arsenal.negations[enemy]
    return negations


@inline
def digest_of_seat(game: GameState, view: View, seat: int, enemies: Seats) -> UInt64:
    """64 bits that stand for all that `describe_seat` reads, except the seat's cards."""
    standing, arsenal = view.seats[seat], view.seats[seat].arsenal
    small = arsenal.free_strikes | arsenal.kamikazes << 8 | game.twins[seat] << 16
    if game.players[seat].negates:
        small |= popcount(enemies) << 24 | negations_for(view, seat, enemies) << 32
    large = arsenal.nukes  # none of these can grow much past the longest game's million turns
    if game.rules.radiation == Radiation.LAUNCHES:
        large |= arsenal.launches_below_safe << 22
    if game.rules.wars_to_win:
        large |= standing.wars_won << 43
    return absorb(absorb(STEP, small), large)


@inline
def absorb(digest: UInt64, counts: int) -> UInt64:
    high, low = wide_product(digest ^ unsigned(counts), TWIST)
    return high ^ low


@helper
def are_alike(one: Player, other: Player) -> bool:
    """In all that the expert reads of a player."""
    return (
        one.safe_level == other.safe_level
        and one.nuke_every == other.nuke_every
        and one.wilds == other.wilds
        and one.negates == other.negates
        and (one.pickup == Pickup.RANDOM) == (other.pickup == Pickup.RANDOM)
    )
