"""Whether a seat takes an optional effect."""

from engine.kernel.codes import OFFER, OfferFeature
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.orders import NO_OR_YES, ordered
from engine.kernel.piles import strength_of
from engine.kernel.policy.standing import ONE, by_chance, centred, fraction, lateness, lead
from engine.kernel.seats import without
from engine.kernel.state import NOT_ASKED, GameState
from engine.kernel.verdict import A_CLASS, strength_shown

A_WIDE_GAP = 8  # between two values


@noinline
def accepts(game: GameState, seat: int, index: int) -> bool:
    game.tally.choices += 1
    order = ordered(game, seat, OFFER + index, NO_OR_YES)
    return appeal(game, seat, index) >= 0 if order == NOT_ASKED else order > 0


@inline
def appeal(game: GameState, seat: int, index: int) -> int:
    weights, gap = game.players[seat].policy.offers[index], gap_to_the_best(game, seat)
    strength = centred(strength_of(game, seat, game.seats[seat].card), game.rules.top_rank)
    return (
        weights[OfferFeature.ALWAYS] * ONE
        + weights[OfferFeature.IS_BEATEN] * ONE * (gap < 0)
        + weights[OfferFeature.IS_TIED] * ONE * (gap == 0)
        + weights[OfferFeature.GAP] * fraction(abs(gap), A_WIDE_GAP)
        + weights[OfferFeature.STRENGTH] * strength
        + weights[OfferFeature.IN_WAR] * ONE * (game.chain_length > 0)
        + weights[OfferFeature.LEAD] * lead(game, seat)
        + weights[OfferFeature.LATENESS] * lateness(game)
        + by_chance(game, weights[OfferFeature.CHANCE])
    )


@inline
def gap_to_the_best(game: GameState, seat: int) -> int:
    """Of the others in the latest comparison."""
    best = -A_CLASS
    for other in each(without(game.compared, seat)):
        best = max(best, strength_shown(game, other))
    return strength_shown(game, seat) - best
