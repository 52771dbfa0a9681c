"""Each of the expert's decisions: it does whatever leaves it likeliest to win."""

from engine.kernel.codes import NOBODY, Decision, Moment, War
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.expert.attention import is_resting, restlessness, take_a_rest
from engine.kernel.expert.foresight import (
    ANY_CHANCE,
    around,
    if_cards_favour,
    if_it_launches,
    if_kamikaze_is_declared,
    if_launch_lands,
    if_nobody_launches,
    if_verdict_is,
    if_war_is_won,
)
from engine.kernel.expert.memory import follows_precedent, precedents_for, split_of
from engine.kernel.expert.thrift import can_wait, lets_a_card_go
from engine.kernel.expert.training import count_answer, exploration
from engine.kernel.expert.view import View, look, new_view
from engine.kernel.seats import among, only, several
from engine.kernel.state import GameState, Seats
from engine.kernel.verdict import cards_for, judge, play_as, usual_wild

# One is on offer every turn, so without a margin the first flattering estimate would spend it.
KAMIKAZE_MARGIN = 0.03


@helper
def answer(game: GameState, seat: int, question: int, if_yes: float, if_no: float) -> bool:
    is_yes = if_yes + exploration(game) > if_no
    count_answer(game, seat, question, is_yes)
    return is_yes


@inline
def launches(game: GameState, seat: int, moment: int) -> bool:
    rest = game.seats[seat].after_losing
    if moment == Moment.OPENING_LOST:
        if lets_a_card_go(game, seat) or is_resting(game, rest):
            return False
        take_a_rest(game, rest)
    if can_wait(game, seat, moment):
        count_answer(game, seat, moment, False)
        return False
    return decide(game, seat, moment, NOBODY)


@noinline
def decide(game: GameState, seat: int, question: int, target: int) -> bool:
    """About a launch, or a Kamikaze War on the target: as it did before, if it remembers."""
    view = new_view()
    look(game, seat, view)
    if follows_precedent(game):
        precedents = precedents_for(game, view, question, war_in_question(game, question))
        split = split_of(view)
        if not among(precedents.known, split):
            precedents.known |= 1 << split
            precedents.yes |= think_over(game, view, question, target) << split
        is_yes = among(precedents.yes, split)
    else:
        is_yes = think_over(game, view, question, target)
    count_answer(game, seat, question, is_yes)
    return is_yes


@inline
def war_in_question(game: GameState, question: int) -> int:
    """Its cards, doubled, and one more if it is a Kamikaze War. 0 if there is none to fight."""
    if question == Decision.LAUNCH_AT_WAR:
        return 2 * cards_for(game, game.chain[game.chain_length - 1]) + (
            game.chain[0] == War.KAMIKAZE
        )
    if question == Decision.KAMIKAZE_UNBEATEN and game.opening_war != War.NONE:
        return 2 * cards_for(game, game.opening_war)
    return 0


@inline
def think_over(game: GameState, view: View, question: int, target: int) -> bool:
    if target == NOBODY:
        return is_launch_better(game, view, question)
    return is_kamikaze_better(game, view, target, question == Decision.KAMIKAZE_HAVING_LOST)


@noinline
def is_launch_better(game: GameState, view: View, moment: int) -> bool:
    if_yes = if_it_launches(game, view, moment) + restlessness(game) + exploration(game)
    return if_yes > if_nobody_launches(game, view, moment, around(if_yes))


@noinline
def negates(game: GameState, seat: int, launcher: int, moment: int) -> bool:
    view = new_view()
    look(game, seat, view)
    if_no = if_launch_lands(game, view, launcher, moment)
    view.seats[seat].arsenal.negations[launcher] -= 1
    if_yes = if_nobody_launches(game, view, moment, ANY_CHANCE)
    return answer(game, seat, Decision.NEGATE, if_yes, if_no)


@noinline
def victim_among(game: GameState, winner: int, enemies: Seats) -> int:
    view, victim, best = new_view(), NOBODY, -1.0
    look(game, winner, view)
    for enemy in each(enemies):
        chance = if_war_is_won(game, view, winner, enemy)
        if chance > best:
            victim, best = enemy, chance
    if_no = if_war_is_won(game, view, winner, NOBODY)
    return victim if answer(game, winner, Decision.STEAL, best, if_no) else NOBODY


@inline
def declares_kamikaze(game: GameState, seat: int, target: int, has_lost: bool) -> bool:
    rest = game.seats[seat].after_losing if has_lost else game.seats[seat].after_winning
    if not several(game.contestants):
        if is_resting(game, rest):
            return False
        take_a_rest(game, rest)
    question = Decision.KAMIKAZE_HAVING_LOST if has_lost else Decision.KAMIKAZE_UNBEATEN
    return decide(game, seat, question, target)


@noinline
def is_kamikaze_better(game: GameState, view: View, target: int, has_lost: bool) -> bool:
    if has_lost:
        if_no = if_cards_favour(game, view, target, only(view.me), Moment.OPENING_LOST, ANY_CHANCE)
    else:
        if_no = if_verdict_is(game, view, game.opening_war, game.contestants)
    margin = KAMIKAZE_MARGIN * 4 * if_no * (1 - if_no)  # less when the game is all but settled
    whim = exploration(game)
    if_yes = if_kamikaze_is_declared(game, view, target, around(if_no + margin - whim))
    return if_yes - margin + whim > if_no


@noinline
def rank_for_wild(game: GameState, seat: int) -> int:
    """The best rank, unless another gives a verdict that it likes better."""
    view, usual = new_view(), usual_wild(game, seat)
    if game.chain_length > 0 and judge(game, game.contestants)[1] == only(seat):
        count_answer(game, seat, Decision.NAME_A_LOWER_RANK, False)
        return usual  # it wins the war
    look(game, seat, view)
    by_default = if_named(game, view, usual)
    rank, best, tried = usual, -1.0, 1 << verdict_code(game, seat, usual)
    for steps in range(1, game.rules.top_rank + 1):
        worse = abs(usual - steps)
        verdict = verdict_code(game, seat, worse)
        if not among(tried, verdict):
            tried, chance = tried | 1 << verdict, if_named(game, view, worse)
            if chance > best:
                rank, best = worse, chance
    return rank if answer(game, seat, Decision.NAME_A_LOWER_RANK, best, by_default) else usual


@helper
def verdict_code(game: GameState, seat: int, rank: int) -> int:
    """Under 64, and the same for ranks that give the same verdict."""
    play_as(game, seat, rank)
    war, fighters = judge(game, game.contestants)
    return 16 * war + fighters


@helper
def if_named(game: GameState, view: View, rank: int) -> float:
    play_as(game, view.me, rank)
    war, fighters = judge(game, game.contestants)
    if game.rules.everyone_joins and several(fighters):
        fighters = game.contestants
    return if_verdict_is(game, view, war, fighters)
