"""Step 3 of a turn: what the contestants' latest cards decide."""

from dataclasses import dataclass

from tests.reference.cards import LOWEST_RANK, WILD, rank, top_rank


@dataclass
class Verdict:
    war: str  # "B", "S", or "" when there is a winner
    contestants: list  # who fights the war, or the winner alone
    strengths: dict  # by seat


def compare(game, contestants):
    game.turn.flips += 1
    strengths = strengths_of(game, contestants)
    best = max(strengths.values())
    leaders = [seat for seat in contestants if strengths[seat] == best]
    within_one = [seat for seat in contestants if strengths[seat] >= best - 1]
    if len(leaders) > 1:
        war, fighters = "B", leaders
    elif game.rules.small_wars and len(within_one) > 1:
        war, fighters = "S", within_one
    else:
        return Verdict("", leaders, strengths)
    return Verdict(war, contestants if game.rules.war_joins == "everyone" else fighters, strengths)


def strengths_of(game, contestants):
    showing = [game.turn.stack(seat)[-1] for seat in contestants]
    for laid in showing:
        if laid.rank is None:
            laid.rank = rank_as_laid(game, laid, showing)
    ranks = {laid.seat: laid.rank for laid in showing}
    top = top_rank(game.rules)
    if game.rules.underdog and top in ranks.values():
        return {seat: top + 2 if value == LOWEST_RANK else value for seat, value in ranks.items()}
    return ranks


def rank_as_laid(game, laid, showing):
    if laid.card != WILD:
        return rank(game.rules, laid.card)
    if laid.seat.country != "france":
        return LOWEST_RANK
    laid.seat.power_uses += 1
    others = [other for other in showing if other is not laid]
    return laid.seat.style.name_wild(game, laid.seat, others)
