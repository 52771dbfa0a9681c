"""Every pick-up habit against every other."""

from dataclasses import dataclass
from itertools import combinations, permutations

from engine import Rules, threads
from engine.rules.choices import PICKUP
from engine.rules.idle import why_outlasted
from pipelines.stats.habits import HabitMatchup, HabitPair, play_matchups

# Seat order is a whole table's custom: it means something else in each seat.
HABITS = tuple(order for order in PICKUP.labels if order != "seat_order")
GAMES_A_MATCHUP = 4000
Matchups = dict[HabitPair, HabitMatchup]  # by habit and the habit it is against


@dataclass(frozen=True)
class Tactics:
    rules: Rules
    seed: int
    matchups: Matchups
    idle: str = ""  # why the order can't matter, if it can't; nothing is played then

    @property
    def games(self) -> int:
        """In each matchup."""
        return next((each.games for each in self.matchups.values()), 0)

    def with_verdict(self, verdict: str) -> list[HabitMatchup]:
        """The widest gap first."""
        found = (each for each in self.matchups.values() if each.verdict == verdict)
        return sorted(found, key=lambda each: -abs(each.lead))


def every_matchup(rules: Rules, games: int, seed: int) -> Matchups:
    """`games` is for each."""
    is_a_duel = rules.players == 2
    pairs = list(combinations(HABITS, 2) if is_a_duel else permutations(HABITS, 2))
    found = play_matchups(rules, pairs, games, seed, threads.allowed())
    found += [each.mirrored() for each in found if is_a_duel]
    by_pair = {(each.habit, each.against): each for each in found}
    return {pair: by_pair[pair] for pair in permutations(HABITS, 2)}


def why_order_is_idle(rules: Rules) -> str:
    if rules.won_cards == "reshuffle":
        return "won cards are shuffled before they are played again"
    return why_outlasted(rules, "pickup")
