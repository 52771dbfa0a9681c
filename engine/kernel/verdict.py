"""Which of the ranks on show wins, or goes to war."""

from engine.kernel.codes import War
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.seats import first, several
from engine.kernel.state import GameState, Seats

LOWEST_RANK = 0


@inline
def judge(game: GameState) -> tuple[War, Seats]:
    """The war and who starts it, or no war and the winner."""
    best = weigh_cards(game)
    leaders = within_one = 0
    for seat in each(game.contestants):
        leaders |= (game.seats[seat].strength == best) << seat
        within_one |= (game.seats[seat].strength >= best - 1) << seat
    if several(leaders):
        game.tied_rank = game.seats[first(leaders)].shown
        return War.BIG, leaders
    if game.rules.small_wars and several(within_one):
        return War.SMALL, within_one
    return War.NONE, leaders


@inline
def weigh_cards(game: GameState) -> int:
    """Sets each contestant's strength, and returns the greatest."""
    best = LOWEST_RANK
    for seat in each(game.contestants):
        game.seats[seat].strength = game.seats[seat].shown
        best = max(best, game.seats[seat].shown)
    return raise_underdogs(game, best) if game.rules.underdog else best


@helper
def raise_underdogs(game: GameState, best: int) -> int:
    """Against the top rank the lowest counts two above it, too far for a Small War."""
    top_is_up = False
    for seat in each(game.contestants):
        top_is_up |= game.seats[seat].shown == game.rules.top_rank
    for seat in each(game.contestants):
        if top_is_up and game.seats[seat].shown == LOWEST_RANK:
            best = game.seats[seat].strength = game.rules.top_rank + 2
    return best
