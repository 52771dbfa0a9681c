"""What a game reports, worked out afterwards from its whole history."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from tests.reference.cards import JOKER, rank_name


@dataclass(frozen=True)
class Result:
    outcome: str
    ending: str
    winner: int | None
    turns: int
    flips: int
    staked: int
    reshuffles: int
    small_wars: int
    big_wars: int
    kamikaze_wars: int
    longest_chain: str
    last_chain: str
    chains: dict
    biggest_pot: int
    lead_changes: int
    lowest_share: float | None
    race_lead_changes: int
    race_deficit: int | None
    graveyard: int
    cards: tuple
    wars_won: tuple
    top_cards: tuple
    nukes: tuple
    launches: tuple
    steals: tuple
    irradiated: tuple
    power_uses: tuple
    sat_out: tuple
    points: tuple
    fired: tuple
    choices: int


@dataclass(frozen=True)
class End:
    outcome: str
    ending: str
    winner: int | None = None


@dataclass
class History:
    """The hands as dealt, and each seat's scores after the deal and after every turn."""

    hands: list
    cards: list = field(default_factory=list)
    race: list = field(default_factory=list)  # in wars won, or towards a goal other than cards

    def read(self, game):
        self.cards.append([seat.cards for seat in game.seats])
        wars_won = [seat.wars_won for seat in game.seats]
        self.race.append(wars_won if game.rules.goal == "cards" else progress(game))


def progress(game):
    """Of each seat, towards the goal."""
    if game.rules.goal == "points":
        return [seat.points for seat in game.seats]
    return [seat.cards if game.rules.goal == "cards" else -seat.cards for seat in game.seats]


def sole_leader(scores):
    """The number of the seat with the highest score, or None for a tie."""
    best = max(scores)
    return scores.index(best) + 1 if scores.count(best) == 1 else None


def lead_changes(readings):
    leaders = [leader for scores in readings if (leader := sole_leader(scores))]
    return sum(before != after for before, after in pairwise(leaders))


def lowest_share(readings, winner):
    return min(cards[winner - 1] / sum(cards) for cards in readings if any(cards))


def largest_deficit(readings, winner):
    return max(max(scores) - scores[winner - 1] for scores in readings)


def report(game, history, end):
    chains = [turn.chain for turn in game.turns if turn.chain]
    wars = "".join(chains)
    top_cards = (game.rules.highest, JOKER)
    mad_seats = game.seats if game.rules.mad else []
    return Result(
        outcome=end.outcome,
        ending=end.ending,
        winner=end.winner,
        turns=len(game.turns),
        flips=sum(turn.flips for turn in game.turns),
        staked=sum(turn.staked for turn in game.turns),
        reshuffles=game.reshuffles,
        small_wars=wars.count("S"),
        big_wars=wars.count("B"),
        kamikaze_wars=wars.count("K"),
        longest_chain=max(chains, key=len, default=""),
        last_chain=game.turn.chain if game.turns else "",
        chains=dict(Counter(chains)),
        biggest_pot=max((turn.pot for turn in game.turns), default=0),
        lead_changes=lead_changes(history.cards),
        lowest_share=lowest_share(history.cards, end.winner) if end.winner else None,
        race_lead_changes=lead_changes(history.race),
        race_deficit=largest_deficit(history.race, end.winner) if end.winner else None,
        graveyard=len(game.graveyard),
        cards=tuple(seat.cards for seat in game.seats),
        wars_won=tuple(seat.wars_won for seat in game.seats),
        top_cards=tuple(sum(rank_name(c) in top_cards for c in hand) for hand in history.hands),
        nukes=tuple(seat.nukes for seat in mad_seats),
        launches=tuple(seat.launches for seat in mad_seats),
        steals=tuple(seat.steals for seat in mad_seats),
        irradiated=tuple(seat.irradiated for seat in mad_seats),
        power_uses=tuple(seat.power_uses for seat in mad_seats),
        sat_out=tuple(sum(seat not in turn.seats for turn in game.turns) for seat in game.seats),
        points=tuple(seat.points for seat in game.seats),
        fired=tuple(sum(s.uses[i] for s in game.seats) for i in range(len(game.rules.effects))),
        choices=sum(turn.choices for turn in game.turns),
    )
