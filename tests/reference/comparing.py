"""Step 3 of a turn: what the contestants' latest cards decide."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from math import prod

from tests.reference.cards import (
    LOWEST_RANK,
    WILD,
    card_of,
    matches,
    number,
    rank,
    top_rank,
    worth,
)
from tests.reference.effects import CLASSES, changed, fire, switched_on
from tests.reference.pickup import pick_up

ANSWERS = {
    "sum": sum,
    "product": prod,
    "difference": lambda worths: max(worths) - min(worths),
    "fraction": lambda worths: Fraction(min(worths), max(worths)),
}


@dataclass
class Verdict:
    war: str  # "B", "S", or "" when there is none
    contestants: list  # who fights the war, or the winner alone, or nobody
    cards: int | None = None  # that each lays in the war, unless it is the usual number


def compare(game, contestants):
    turn, rules = game.turn, game.rules
    turn.flips += 1
    turn.contestants, turn.compared, turn.calls = contestants, contestants, []
    if rules.maths != "off":
        for seat in contestants:
            work_out(game, seat)
        return judge(game, contestants, {})
    ranks = ranks_of(game, contestants)
    for seat in contestants:
        seat.card, seat.card_class = turn.stack(seat)[-1].card, CLASSES["plain"]
        seat.value = number(rules, ranks[seat])
    fire(game, "shown")
    mark_upsets(rules, ranks)
    if turn.calls or any(card_of(rules, each) in rules.war_cards for each in ranks.values()):
        stakes = [stake for stake in turn.calls if stake is not None]
        return Verdict("B", contestants, stakes[-1] + 1 if stakes else None)
    return judge(game, contestants, ranks)


def strength(game, seat):
    return seat.card_class, -seat.value if game.lowest_wins else seat.value


def judge(game, contestants, ranks):
    rules = game.rules
    best_class, best = max(strength(game, seat) for seat in contestants)
    gaps = {s: best - strength(game, s)[1] for s in contestants if s.card_class == best_class}
    leaders = [seat for seat, gap in gaps.items() if gap == 0]
    within_one = [seat for seat, gap in gaps.items() if gap <= 1]
    everyone = contestants if rules.war_joins == "everyone" else None
    if len(leaders) == 1:
        is_small_war = rules.small_wars and len(within_one) > 1
        return Verdict("S", everyone or within_one) if is_small_war else Verdict("", leaders)
    if rules.ties == "war":
        return Verdict("B", everyone or leaders, cards_after_a_tie(game, ranks.get(leaders[0])))
    if rules.ties == "cancel" and (rest := [seat for seat in contestants if seat not in leaders]):
        return judge(game, rest, ranks)
    for seat in game.turn.seats if rules.ties == "keep" else ():
        pick_up(game, seat, game.turn.take_stack(seat))
    return Verdict("", [])


def cards_after_a_tie(game, tied_rank):
    rules = game.rules
    if rules.war_size == "die":
        return game.chance.roll(6) + 2
    if rules.war_size == "growing":
        return min(15, rules.war_down + sum(turn.chain.count("B") for turn in game.turns)) + 1
    if rules.war_size != "fixed":
        return worth(rules, card_of(rules, tied_rank)) + (rules.war_size == "rank_down")
    return None


def work_out(game, seat):
    """Its answer, in Maths War."""
    rules = game.rules
    cards = [laid.card for laid in game.turn.stack(seat)[-rules.cards_up :]]
    worths = [worth_in_answer(game, seat, card) for card in cards]
    is_short = game.lowest_wins and len(cards) < rules.cards_up
    seat.card, seat.card_class = cards[-1], CLASSES["loses" if is_short else "plain"]
    if len(cards) == 1:
        seat.value = 0
    elif rules.maths == "digits":
        numbers = [int("".join(map(str, order))) for order in permutations(worths)]
        seat.value = min(numbers) if game.lowest_wins else max(numbers)
    else:
        seat.value = ANSWERS[rules.maths](worths)


def worth_in_answer(game, seat, card):
    found = worth(game.rules, card)
    for index, effect in switched_on(game.rules, "shown"):
        if not effect.card or matches(effect.card, card):
            seat.uses[index] += 1
            found = sorted((-20, changed(effect, found), 20))[1]
    return found


def ranks_of(game, contestants):
    showing = [game.turn.stack(seat)[-1] for seat in contestants]
    for laid in showing:
        if laid.rank is None:
            laid.rank = rank_as_laid(game, laid, showing)
    return {laid.seat: laid.rank for laid in showing}


def mark_upsets(rules, ranks):
    upsets = {tuple(rank(rules, card) for card in upset.split(">")) for upset in rules.upsets}
    if rules.underdog:
        upsets.add((LOWEST_RANK, top_rank(rules)))
    for seat, own in ranks.items():
        if (own, max(ranks.values())) in upsets and seat.card_class == CLASSES["plain"]:
            seat.card_class = CLASSES["upsetting"]


def rank_as_laid(game, laid, showing):
    if laid.card != WILD or not game.names_wilds(laid.seat):
        return game.unnamed_rank(laid.seat, laid.card)
    laid.seat.power_uses += 1
    others = [other for other in showing if other is not laid]
    return laid.seat.style.name_wild(game, laid.seat, others)
