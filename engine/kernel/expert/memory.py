"""The network's judgements so far in a batch. Most positions come up again and again."""

from engine.kernel.chance import STEP, TWIST, unsigned
from engine.kernel.codes import Radiation
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each, wide_product
from engine.kernel.compiler.structs import UInt64
from engine.kernel.expert.features import counts_cards, wait_for_a_nuke
from engine.kernel.expert.view import Standing, View
from engine.kernel.seats import only
from engine.kernel.state import GameState, Judgement, Seats

JUDGEMENTS_A_GAME = 16


@helper
def clear_memory(game: GameState, games: int) -> None:
    """A small batch uses little of it, so that it is quick to clear."""
    game.memory_size = min(len(game.memory), JUDGEMENTS_A_GAME * games)
    for place in range(game.memory_size):
        game.memory[place].position = 0


@inline
def place_in_memory(game: GameState, position: UInt64) -> Judgement:
    return game.memory[wide_product(position, game.memory_size)[0]]


@inline
def digest_of(game: GameState, view: View, enemies: Seats) -> UInt64:
    """64 bits that stand for everything that `describe` reads and that can change in a batch."""
    turn = game.tally.turns if game.rules.turn_limit else 0
    waits = 0
    for seat in each(game.building_seats):
        waits = waits << 6 | wait_for_a_nuke(game, seat)
    digest = absorb(STEP, view.me | enemies << 2 | waits << 8 | turn << 32)
    for seat in each(enemies | only(view.me)):
        standing = view.seats[seat]
        digest = absorb(absorb(digest, small_counts(game, standing)), large_counts(game, standing))
    return digest


@inline
def small_counts(game: GameState, standing: Standing) -> int:
    """A byte each."""
    arsenal = standing.arsenal
    counts = standing.playable | (standing.held if counts_cards(game) else 0) << 8
    counts |= arsenal.free_strikes << 16 | arsenal.kamikazes << 24
    for enemy in range(len(arsenal.negations)):
        counts |= arsenal.negations[enemy] << 32 + 8 * enemy
    return counts


@inline
def large_counts(game: GameState, standing: Standing) -> int:
    """None can grow much past the million turns of the longest game."""
    wars_won = standing.wars_won if game.rules.wars_to_win else 0
    launches = (
        standing.arsenal.launches_below_safe if game.rules.radiation == Radiation.LAUNCHES else 0
    )
    return standing.arsenal.nukes | launches << 22 | wars_won << 43


@inline
def absorb(digest: UInt64, counts: int) -> UInt64:
    high, low = wide_product(digest ^ unsigned(counts), TWIST)
    return high ^ low
