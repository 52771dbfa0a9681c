"""Fighting a war, and having too few cards for one."""

from engine.kernel.codes import NOBODY, EventKind, Moment, ShortWar, War, When
from engine.kernel.comparing import compare, is_plain
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.effects import fire_effects
from engine.kernel.events import note
from engine.kernel.expert.attention import wake_everyone
from engine.kernel.held import lay_chosen
from engine.kernel.nukes import first_to_launch
from engine.kernel.piles import playable, shortest_hand
from engine.kernel.seats import TWO_SEATS, first, several
from engine.kernel.state import CARD_ROOM, NOT_ASKED, GameState, Seats
from engine.kernel.table import lay, lay_at_once
from engine.kernel.verdict import cards_for


@helper
def fight(game: GameState, war: War) -> int:
    """Fights a war and all that chain on from it. Returns the winner, or NOBODY."""
    while war != War.NONE:
        declare(game, war)
        fire_effects(game, When.WAR, game.contestants)
        if not several(game.contestants):
            break
        if game.rules.mad and a_contestant_launches(game):
            return NOBODY
        if game.all_seats == TWO_SEATS:  # the same code, with its loops unrolled
            war = lay_and_compare(game, war, True)
        elif is_plain(game):  # or with fewer branches
            war = lay_and_compare(game, war, False)
        else:
            war = lay_and_compare(game, war, False)
    return first(game.contestants)


@inline
def lay_and_compare(game: GameState, war: War, is_a_pair: bool) -> War:
    """Returns the war that follows, if any."""
    steps = lay_war(game, TWO_SEATS if is_a_pair else game.contestants, cards_for(game, war))
    if not several(game.contestants):
        game.tally.staked += steps
        return War.NONE
    game.tally.staked += steps - 1
    return compare(game, TWO_SEATS if is_a_pair else game.contestants)


@helper
def a_contestant_launches(game: GameState) -> bool:
    return first_to_launch(game, game.contestants, NOBODY, Moment.WAR_DECLARED) != NOBODY


@inline
def declare(game: GameState, war: War) -> None:
    if game.by_war_seats:
        for seat in each(game.all_seats):
            game.seats[seat].laid_before[game.chain_length] = game.seats[seat].laid
    game.chain[game.chain_length] = war
    game.chain_length += 1
    wake_everyone(game)
    note(game, EventKind.SMALL_WAR + war, NOBODY, game.contestants)
    if war == War.BIG and game.stake != NOT_ASKED:
        note(game, EventKind.STAKE, NOBODY, game.stake)


@inline
def lay_war(game: GameState, seats: Seats, cards: int) -> int:
    """Each contestant lays that many cards, or is short of them. Returns the steps of laying."""
    if game.takes_fast_paths and game.rules.choose_from == 1 and shortest_hand(game, seats) > cards:
        lay_at_once(game, seats, cards)
        return cards
    return lay_war_step_by_step(game, cards)


@noinline
def lay_war_step_by_step(game: GameState, cards: int) -> int:
    short_war = game.rules.short_war
    if short_war == ShortWar.LOSE:
        return lay_until_one_is_left(game, cards)
    poorest, richest = range_of_cards(game)
    if poorest < cards:
        if short_war == ShortWar.DRAW:
            game.drawn, game.contestants = True, 0
            return 0
        if short_war == ShortWar.FEWER or richest == 0:
            drop_the_empty_handed(game)
            cards = min(cards, range_of_cards(game)[0]) if several(game.contestants) else 0
    steps = min(cards, richest)
    for step in range(steps):
        lay_a_step(game, with_cards(game, game.contestants), step == cards - 1)
    return steps


@helper
def lay_until_one_is_left(game: GameState, cards: int) -> int:
    for step in range(cards):
        drop_the_empty_handed(game)
        if not several(game.contestants):
            return step
        lay_a_step(game, game.contestants, step == cards - 1)
    return cards


@inline
def lay_a_step(game: GameState, seats: Seats, is_the_last: bool) -> None:
    if is_the_last and game.rules.choose_from > 1:
        lay_chosen(game, seats, False)
    else:
        lay(game, seats)


@helper
def range_of_cards(game: GameState) -> tuple[int, int]:
    """The fewest and the most playable cards that a contestant has."""
    poorest, richest = CARD_ROOM, 0
    for seat in each(game.contestants):
        poorest = min(poorest, playable(game, seat))
        richest = max(richest, playable(game, seat))
    return poorest, richest


@inline
def with_cards(game: GameState, seats: Seats) -> Seats:
    able = 0
    for seat in each(seats):
        able |= (playable(game, seat) > 0) << seat
    return able


@helper
def drop_the_empty_handed(game: GameState) -> None:
    dropped = game.contestants & ~with_cards(game, game.contestants)
    game.contestants &= ~dropped
    for seat in each(dropped):
        note(game, EventKind.DROP_OUT, seat, 0)
