"""Which of the ranks on show wins, or goes to a war of how many cards."""

from engine.kernel.codes import War
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.seats import among, first, several
from engine.kernel.state import NO_TIE, GameState, Seats

LOWEST_RANK = 0


@inline
def judge(game: GameState) -> tuple[War, Seats]:
    """The war and who starts it, or no war and the winner."""
    best, on_show = weigh_cards(game)
    if on_show & game.rules.war_ranks:
        game.tied_rank = NO_TIE
        return War.BIG, game.contestants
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
def weigh_cards(game: GameState) -> tuple[int, int]:
    """Sets each contestant's strength. Returns the greatest, and the ranks on show."""
    best = on_show = 0
    for seat in each(game.contestants):
        state = game.seats[seat]
        state.strength = answer_of(game, seat) if game.rules.has_sums else state.shown
        best, on_show = max(best, state.strength), on_show | 1 << state.shown
    if on_show & game.rules.odd_ranks:
        best = raise_upsets(game, best, on_show)
    return best, on_show


@inline
def answer_of(game: GameState, seat: int) -> int:
    """From the last two cards of its stack."""
    stack, laid = game.seats[seat].stack, game.seats[seat].laid
    return game.rules.answers[stack[laid - 1]][stack[laid - 2]] if laid > 1 else 0


@helper
def raise_upsets(game: GameState, best: int, on_show: int) -> int:
    """Above every other card, too far for a Small War."""
    rules = game.rules
    raised = rules.upset_by[best] | (rules.underdog and among(on_show, rules.top_rank))
    for seat in each(game.contestants):
        if among(raised, game.seats[seat].shown):
            game.seats[seat].strength += rules.top_rank + 2
            best = max(best, game.seats[seat].strength)
    return best


@inline
def cards_for(game: GameState, war: int) -> int:
    """That each contestant lays in the war that the latest verdict started."""
    return game.rules.war_lengths[war][game.tied_rank]


@inline
def usual_war(game: GameState) -> int:
    """The cards of a Big War that no tie started, or of a Kamikaze War."""
    return game.rules.war_lengths[War.BIG][NO_TIE]
