"""Which of the cards on show wins, or goes to a war of how many cards."""

from engine.kernel.codes import Class, War
from engine.kernel.compiler.functions import helper, inline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.seats import among, first, several
from engine.kernel.state import NO_TIE, NOT_ASKED, GameState, Seats

LOWEST_RANK = 0
A_CLASS = 2**24  # of strength: more than any two values are apart


@inline
def judge(game: GameState, seats: Seats) -> tuple[War, Seats]:
    """Of those contestants: the war and who starts it, or no war and the winner."""
    best, on_show = weigh_cards(game, seats)
    if game.is_war_called or on_show & game.rules.war_ranks:
        game.tied_rank = NO_TIE
        return War.BIG, seats
    return by_strength(game, seats, best)


@inline
def by_strength(game: GameState, seats: Seats, best: int) -> tuple[War, Seats]:
    leaders = within_one = 0
    for seat in each(seats):
        leaders |= (game.seats[seat].strength == best) << seat
        within_one |= (game.seats[seat].strength >= best - 1) << seat
    if several(leaders):
        game.tied_rank = game.seats[first(leaders)].shown
        return War.BIG, leaders
    if game.rules.small_wars and several(within_one):
        return War.SMALL, within_one
    return War.NONE, leaders


@inline
def weigh_cards(game: GameState, seats: Seats) -> tuple[int, int]:
    """Sets each contestant's strength. Returns the greatest, and the ranks on show."""
    best, on_show = -A_CLASS, 0
    for seat in each(seats):
        state = game.seats[seat]
        state.strength = strength_shown(game, seat)
        best, on_show = max(best, state.strength), on_show | 1 << state.shown
    if on_show & game.rules.odd_ranks:
        best = raise_upsets(game, best, on_show)
    return best, on_show


@inline
def strength_shown(game: GameState, seat: int) -> int:
    """Its card's class and value together, before any upset."""
    state = game.seats[seat]
    return A_CLASS * state.card_class + (1 - 2 * game.lowest_wins) * state.value


@helper
def raise_upsets(game: GameState, best: int, on_show: int) -> int:
    """Of the best rank on show, whatever the values."""
    rules, best_rank = game.rules, 0
    for rank in each(on_show):
        best_rank = rank
    raised = rules.upset_by[best_rank] | (rules.underdog and among(on_show, rules.top_rank))
    for seat in each(game.contestants):
        state = game.seats[seat]
        if among(raised, state.shown) and state.card_class == Class.PLAIN:
            state.strength += A_CLASS * (Class.UPSETTING - Class.PLAIN)
            best = max(best, state.strength)
    return best


@inline
def play_as(game: GameState, seat: int, rank: int) -> None:
    game.seats[seat].shown, game.seats[seat].value = rank, rank + game.rules.lowest_value


@inline
def usual_wild(game: GameState, seat: int) -> int:
    """The best rank for a seat that may name it, and the worst for any other."""
    is_top = game.players[seat].names_wilds != game.lowest_wins
    return game.rules.top_rank if is_top else LOWEST_RANK


@inline
def cards_for(game: GameState, war: int) -> int:
    """That each contestant lays in the war that the latest verdict started."""
    if war == War.BIG and game.stake != NOT_ASKED:
        return game.stake + game.rules.cards_up
    return game.rules.war_lengths[war][game.tied_rank]


@inline
def usual_war(game: GameState) -> int:
    """The cards of a Big War that no tie started, or of a Kamikaze War."""
    return game.rules.war_lengths[War.BIG][NO_TIE]
