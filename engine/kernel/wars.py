"""Fighting a war, and having too few cards for one."""

from engine.kernel.codes import NOBODY, Happening, Moment, ShortWar, War
from engine.kernel.comparing import compare
from engine.kernel.compiling import helper
from engine.kernel.events import note
from engine.kernel.nukes import first_to_launch
from engine.kernel.piles import playable
from engine.kernel.seats import among, first, several
from engine.kernel.state import RING, Game, Seats
from engine.kernel.table import lay


@helper
def fight(game: Game, war: War) -> int:
    """Fights a war and all that chain on from it. Returns the winner, or NOBODY."""
    while war != War.NONE:
        declare(game, war)
        if game.rules.mad and a_contestant_launches(game):
            return NOBODY
        steps = lay_war(game, 1 if war == War.SMALL else game.rules.war_down + 1)
        if not several(game.contestants):
            game.tally.staked += steps
            break
        game.tally.staked += steps - 1
        war = compare(game)
    return first(game.contestants)


@helper
def a_contestant_launches(game: Game) -> bool:
    return first_to_launch(game, game.contestants, Moment.WAR_DECLARED) != NOBODY


@helper
def declare(game: Game, war: War) -> None:
    game.chain[game.chain_length] = war.value
    game.chain_length += 1
    if war == War.SMALL:
        game.tally.small_wars += 1
        note(game, Happening.SMALL_WAR, NOBODY, game.contestants)
    elif war == War.BIG:
        game.tally.big_wars += 1
        note(game, Happening.BIG_WAR, NOBODY, game.contestants)
    else:
        game.tally.kamikaze_wars += 1
        note(game, Happening.KAMIKAZE_WAR, NOBODY, game.contestants)


@helper
def lay_war(game: Game, cards: int) -> int:
    """Each contestant lays that many cards, or is short of them. Returns the steps of laying."""
    short_war = game.rules.short_war
    poorest, richest = range_of_cards(game)
    if poorest < cards:
        if short_war == ShortWar.LOSE:
            return lay_until_one_is_left(game, cards)
        if short_war == ShortWar.DRAW:
            game.drawn, game.contestants = True, 0
            return 0
        if short_war == ShortWar.FEWER or richest == 0:
            drop_the_empty_handed(game)
            cards = min(cards, range_of_cards(game)[0]) if several(game.contestants) else 0
    steps = min(cards, richest)
    for _ in range(steps):
        lay(game, contestants_with_cards(game))
    return steps


@helper
def lay_until_one_is_left(game: Game, cards: int) -> int:
    for step in range(cards):
        drop_the_empty_handed(game)
        if not several(game.contestants):
            return step
        lay(game, game.contestants)
    return cards


@helper
def range_of_cards(game: Game) -> tuple[int, int]:
    """The fewest and the most playable cards that a contestant has."""
    poorest, richest = RING, 0
    for seat in range(game.rules.players):
        if among(game.contestants, seat):
            poorest = min(poorest, playable(game, seat))
            richest = max(richest, playable(game, seat))
    return poorest, richest


@helper
def contestants_with_cards(game: Game) -> Seats:
    with_cards = 0
    for seat in range(game.rules.players):
        with_cards |= (playable(game, seat) > 0) << seat
    return game.contestants & with_cards


@helper
def drop_the_empty_handed(game: Game) -> None:
    dropped = game.contestants & ~contestants_with_cards(game)
    game.contestants &= ~dropped
    for seat in range(game.rules.players):
        if among(dropped, seat):
            note(game, Happening.DROP_OUT, seat, 0)
