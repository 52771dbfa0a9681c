"""Which of its held cards a seat picks."""

from engine.kernel.codes import Action, CardFeature, Class, Target, War, When
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import allocator, each, popcount, select
from engine.kernel.compiler.structs import Struct
from engine.kernel.conditions import those_that_pass
from engine.kernel.effects import change_the_comparison
from engine.kernel.piles import rank_played, strength_of
from engine.kernel.policy.standing import BITS, ONE, by_chance, centred, fraction, lateness, lead
from engine.kernel.seats import among, only
from engine.kernel.state import ANY_CARD, CardWeights, GameState
from engine.kernel.verdict import judge, play_as, strength_shown

A_BIG_BOOST = 8  # in value


class Hand(Struct):
    """What is the same for each of the held cards. Strengths are a bit each, from -1."""

    strengths: int
    stronger: int  # than all that are on show
    slope: int  # the weight of strength, as the game stands


new_hand = allocator(Hand)


@inline
def best_place(game: GameState, seat: int) -> int:
    """Of equally good cards, the oldest."""
    piles, hand = game.seats[seat].piles, new_hand()
    weights = game.players[seat].policy.cards[game.chain_length > 0][game.seen != 0]
    look_over(game, seat, weights, hand)
    chosen, best, tried = 0, -(2**62), 0
    for place in range(piles.held_count):
        card = piles.held[place]
        if not among(tried, card):
            appeal = appeal_by_rank(game, strength_of(game, seat, card), weights, hand)
            if game.seen or game.rules.has_special_cards:
                appeal += appeal_by_the_rules(game, seat, card, weights)
            chosen, best = select(appeal > best, place, chosen), max(appeal, best)
            tried |= (weights[CardFeature.CHANCE] <= 0) << card
    return chosen


@inline
def look_over(game: GameState, seat: int, weights: CardWeights, hand: Hand) -> None:
    piles = game.seats[seat].piles
    for place in range(piles.held_count):
        hand.strengths |= bit_of(strength_of(game, seat, piles.held[place]))
    hand.stronger = -1 if game.seen else 0
    for other in each(game.seen):
        hand.stronger &= -2 * bit_of(strength_of(game, other, game.seats[other].newest))
    by_lead = weights[CardFeature.STRENGTH_BY_LEAD] * lead(game, seat)
    by_lateness = weights[CardFeature.STRENGTH_BY_LATENESS] * lateness(game)
    hand.slope = weights[CardFeature.STRENGTH] + (by_lead + by_lateness >> BITS)


@inline
def bit_of(strength: int) -> int:
    """While the lowest wins, a joker that the deck lacks has a strength of -1."""
    return 1 << strength + 1


@inline
def appeal_by_rank(game: GameState, strength: int, weights: CardWeights, hand: Hand) -> int:
    own, weaker = centred(strength, game.rules.top_rank), hand.strengths & bit_of(strength) - 1
    place = centred(popcount(weaker), popcount(hand.strengths) - 1)
    return (
        hand.slope * own
        + weights[CardFeature.STRENGTH_SQUARED] * (own * own >> BITS)
        + weights[CardFeature.PLACE] * place
        + weights[CardFeature.PLACE_SQUARED] * (place * place >> BITS)
        + weights[CardFeature.IS_STRONGER] * ONE * (hand.stronger & bit_of(strength) != 0)
        + by_chance(game, weights[CardFeature.CHANCE])
    )


@noinline
def appeal_by_the_rules(game: GameState, seat: int, card: int, weights: CardWeights) -> int:
    """It compares the card with those on show, unrecorded. The real comparison starts afresh."""
    contestants, events = game.contestants, game.event_count
    game.contestants = game.compared = game.seen | only(seat)
    game.is_war_called = False
    for other in each(game.compared):
        imagine(game, other, card if other == seat else game.seats[other].newest)
    plain, appeal = strength_shown(game, seat), 0
    for index in each(game.rules.effects_at[When.SHOWN]):
        imagine_firing(game, index)
    war, leaders = judge(game, game.compared)
    for index in each(game.rules.effects_by_card[card]):
        appeal += weights[CardFeature.FIRES + index] * ONE * may_fire(game, index, seat, leaders)
    game.contestants, game.event_count = contestants, events
    upsets = among(game.rules.upsetting_ranks, rank_played(game, seat, card))
    return appeal + (
        weights[CardFeature.WINS] * ONE * (war == War.NONE and among(leaders, seat))
        + weights[CardFeature.STARTS_A_WAR] * ONE * (war != War.NONE and among(leaders, seat))
        + weights[CardFeature.BOOST] * fraction(strength_shown(game, seat) - plain, A_BIG_BOOST)
        + weights[CardFeature.UPSETS] * ONE * upsets
    )


@inline
def imagine(game: GameState, seat: int, card: int) -> None:
    game.seats[seat].card, game.seats[seat].card_class = card, Class.PLAIN
    play_as(game, seat, rank_played(game, seat, card))


@inline
def imagine_firing(game: GameState, index: int) -> None:
    """Of an effect that changes its owner's card, in a way that can be foreseen."""
    effect = game.rules.effects[index]
    if effect.target == Target.ME and effect.action <= Action.WAR and effect.action != Action.DRAW:
        for owner in each(game.compared):
            if would_pass(game, index, owner):
                change_the_comparison(game, effect.action, owner, effect.amount)


@inline
def would_pass(game: GameState, index: int, seat: int) -> bool:
    """Not if it depends on a stake, which is face down."""
    effect = game.rules.effects[index]
    is_spent = effect.is_limited and game.so_far.uses_left[index][seat] == 0
    return (
        effect.staked == ANY_CARD and not is_spent and those_that_pass(game, index, only(seat)) != 0
    )


@inline
def may_fire(game: GameState, index: int, seat: int, leaders: int) -> bool:
    """With no other card to see, the seat's own is all that there is to go by."""
    if not game.seen:
        return among(game.rules.effects[index].seats, seat)
    is_ruled_out = among(
        game.rules.effects_at[When.LOST if leaders == only(seat) else When.WON], index
    )
    return not is_ruled_out and would_pass(game, index, seat)
