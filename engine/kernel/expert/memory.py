"""What the expert has worked out so far in a batch, with two seats left.

Those positions come up again and again. With more seats, looking one up costs more than it saves.
Places go by the expert's own cards, since the next position is then often in the processor's cache.
"""

from engine.kernel.arsenal import builders, radiation_strikes, wars_until_built
from engine.kernel.codes import Pickup, Radiation
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each, popcount, wide_product
from engine.kernel.compiler.structs import UInt64
from engine.kernel.expert.attention import restlessness
from engine.kernel.expert.features import counts_cards, wait_for_a_nuke
from engine.kernel.expert.view import View
from engine.kernel.rng import STEP, TWIST, unsigned
from engine.kernel.seats import among, first, only, without
from engine.kernel.state import GameState, Judgement, Player, Precedents

PLACES_A_GAME = 64
SPLITS = 32  # in one `Precedents`


@helper
def clear_memory(game: GameState, games: int) -> None:
    """A small batch uses little of it, so that it is quick to clear."""
    size = 1
    while size < min(len(game.judgements), PLACES_A_GAME * games):
        size *= 2
    game.memory_mask = size - 1
    for place in range(size):
        game.judgements[place].position = 0
    for place in range(min(size, len(game.precedents))):
        game.precedents[place].question = 0
    for seat in each(game.all_seats):
        while not are_alike(game.players[game.twins[seat]], game.players[seat]):
            game.twins[seat] += 1


@helper
def are_alike(one: Player, other: Player) -> bool:
    """In all that the expert reads of a player."""
    return (
        one.safe_level == other.safe_level
        and one.nuke_every == other.nuke_every
        and one.nuke_wars == other.nuke_wars
        and one.wilds == other.wilds
        and (one.pickup == Pickup.RANDOM) == (other.pickup == Pickup.RANDOM)
    )


@inline
def digest_of_position(game: GameState, view: View, enemy: int) -> UInt64:
    """64 bits that stand for all that `describe` reads and that can change in a batch."""
    mine, theirs = view.seats[view.me], view.seats[enemy]
    counts = mine.playable + theirs.playable
    if counts_cards(game):
        turn = game.tally.turns if game.rules.turn_limit else 0
        counts |= mine.owned << 24 | theirs.owned << 32 | turn << 40
    return digest_of_pair(game, view, enemy, counts) + unsigned(mine.playable)


@inline
def digest_of_pair(game: GameState, view: View, enemy: int, counts: int) -> UInt64:
    """Of the counts, which leave bits 8 to 23 free, and of the two seats except their cards."""
    for seat in each(game.building_seats & (only(view.me) | only(enemy))):
        wait = wait_for_a_nuke(game, seat) | among(builders(game), seat) << 7
        counts |= wait << (8 if seat == view.me else 16)
    digest = absorb_seat(game, view, view.me, enemy, absorb(STEP, counts))
    return absorb_seat(game, view, enemy, view.me, digest)


@inline
def absorb_seat(game: GameState, view: View, seat: int, enemy: int, digest: UInt64) -> UInt64:
    """No count in `large` can grow much past the longest game's million turns."""
    arsenal, wars_won = view.seats[seat].arsenal, view.seats[seat].wars_won
    small = arsenal.free_strikes | arsenal.kamikazes << 8 | arsenal.negations[enemy] << 16
    large = arsenal.nukes
    if game.rules.radiation == Radiation.LAUNCHES:
        large |= arsenal.launches_below_safe << 22
    large |= (wars_won if game.rules.wars_to_win else wars_until_built(game, seat, wars_won)) << 43
    return absorb(absorb(digest, small | game.twins[seat] << 24), large)


@inline
def absorb(digest: UInt64, counts: int) -> UInt64:
    high, low = wide_product(digest ^ unsigned(counts), TWIST)
    return high ^ low


@inline
def judgement_of(game: GameState, position: UInt64) -> Judgement:
    return game.judgements[position & game.memory_mask]


@inline
def follows_precedent(game: GameState) -> bool:
    """Whether the same question about the same view has the same answer, whatever the turn."""
    rules = game.rules
    is_timeless = not (counts_cards(game) or (rules.can_loop and restlessness(game) > 0))
    return game.takes_fast_paths and popcount(game.seats_in) == 2 and is_timeless


@inline
def precedents_for(game: GameState, view: View, question: int, war_cards: int) -> Precedents:
    """With none known, if they are new."""
    enemy = first(without(game.seats_in, view.me))
    mine, theirs = view.seats[view.me], view.seats[enemy]
    counts = mine.playable + theirs.playable | mine.laid << 24 | theirs.laid << 32
    counts |= war_cards << 40 | question << 48 | radiation_strikes(game) << 56
    digest = digest_of_pair(game, view, enemy, counts) + unsigned(mine.playable // SPLITS)
    precedents = game.precedents[digest & game.memory_mask & len(game.precedents) - 1]
    if precedents.question != digest:
        precedents.question, precedents.known, precedents.yes = digest, 0, 0
    return precedents


@inline
def split_of(view: View) -> int:
    return view.seats[view.me].playable % SPLITS
