"""Step 3 of a turn: what the contestants' latest cards decide."""

from dataclasses import dataclass
from fractions import Fraction

from tests.reference.cards import LOWEST_RANK, WILD, card_of, rank, top_rank, worth
from tests.reference.powers import power

RAISED = 100  # added to the rank of a card that upsets the best
ANSWERS = {
    "sum": lambda smaller, larger: smaller + larger,
    "product": lambda smaller, larger: smaller * larger,
    "difference": lambda smaller, larger: larger - smaller,
    "fraction": Fraction,
}


@dataclass
class Verdict:
    war: str  # "B", "S", or "" when there is a winner
    contestants: list  # who fights the war, or the winner alone
    strengths: dict  # by seat
    tied_card: str | None = None


def compare(game, contestants):
    game.turn.flips += 1
    rules = game.rules
    if rules.maths != "off":
        return judge(rules, {seat: answer(rules, game.turn.stack(seat)) for seat in contestants})
    ranks = ranks_of(game, contestants)
    strengths = with_upsets(rules, ranks)
    if any(card_of(rules, value) in rules.war_cards for value in ranks.values()):
        return Verdict("B", contestants, strengths)
    verdict = judge(rules, strengths)
    if verdict.war == "B":
        verdict.tied_card = card_of(rules, max(strengths.values()) % RAISED)
    return verdict


def judge(rules, strengths):
    best = max(strengths.values())
    leaders = [seat for seat in strengths if strengths[seat] == best]
    within_one = [seat for seat in strengths if strengths[seat] >= best - 1]
    if len(leaders) > 1:
        war, fighters = "B", leaders
    elif rules.small_wars and len(within_one) > 1:
        war, fighters = "S", within_one
    else:
        return Verdict("", leaders, strengths)
    return Verdict(war, list(strengths) if rules.war_joins == "everyone" else fighters, strengths)


def answer(rules, stack):
    if len(stack) < 2:
        return 0
    return ANSWERS[rules.maths](*sorted(worth(rules, laid.card) for laid in stack[-2:]))


def ranks_of(game, contestants):
    showing = [game.turn.stack(seat)[-1] for seat in contestants]
    for laid in showing:
        if laid.rank is None:
            laid.rank = rank_as_laid(game, laid, showing)
    return {laid.seat: laid.rank for laid in showing}


def with_upsets(rules, ranks):
    upsets = {tuple(rank(rules, card) for card in upset.split(">")) for upset in rules.upsets}
    if rules.underdog:
        upsets.add((LOWEST_RANK, top_rank(rules)))
    best = max(ranks.values())
    return {seat: value + RAISED * ((value, best) in upsets) for seat, value in ranks.items()}


def rank_as_laid(game, laid, showing):
    if laid.card != WILD:
        return rank(game.rules, laid.card)
    if laid.seat.country != "france" and not power(game.rules, laid.seat.country, "wilds"):
        return LOWEST_RANK
    laid.seat.power_uses += 1
    others = [other for other in showing if other is not laid]
    return laid.seat.style.name_wild(game, laid.seat, others)
