"""Whether decisions matter: the expert's edge over the best of the fixed styles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine import Rules
from engine.batch import play_batch
from engine.rules.choices import DEFAULT_STYLE, STYLE
from engine.rules.comparing import has_odd_ties
from engine.rules.effects import in_force
from pipelines import progress
from pipelines.search.halving import Round, Search, private_seed
from pipelines.stats import intervals
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import Estimate
from pipelines.stats.units import PER_GAME, ROUGH_SHARE

FIXED_STYLES = [style for style in STYLE.labels if style != DEFAULT_STYLE]
EDGE_GAMES = 4000
SCREENING = ((0.04, 3), (0.3, 1))  # shares of the games, and the styles kept after each
ENOUGH = 0.55  # against each rival, for decisions to matter
AT_A_TIME = 500  # games between reports of progress


@dataclass(frozen=True)
class Edge:
    """Of one expert, at tables where everyone else plays one fixed style."""

    players: int
    style: str
    share: Estimate  # of the games that someone won
    launches: Estimate  # the expert's own, in a game

    @property
    def head_to_head(self) -> Estimate:
        return head_to_head(self.share, self.players)

    @property
    def is_beaten(self) -> bool:
        """Decisions then do matter, and it makes the wrong ones."""
        return self.head_to_head.high < 0.5

    @property
    def is_slight(self) -> bool:
        return self.head_to_head.high < ENOUGH

    @property
    def is_clear(self) -> bool:
        return self.head_to_head.low > ENOUGH

    def is_less_than(self, other: "Edge") -> bool:
        """Too little, where the other is enough, and by more than noise."""
        ours, theirs = self.head_to_head, other.head_to_head
        is_less = ours.value < ENOUGH <= theirs.value and ours.differs_from(theirs)
        return is_less and not self.is_beaten

    def verdict(self) -> str:
        if not self.share.is_finite:
            return "Too few games are won to tell whether decisions matter."
        if self.is_beaten:
            return f"The expert isn't the best player here: {self.describe('it')}."
        doubt = "Decisions may or may not matter"
        said = "Decisions matter" if self.is_clear else doubt
        return f"{'Decisions hardly matter' if self.is_slight else said}: {self.describe()}."

    def describe(self, who: str = "the expert") -> str:
        even = f", where {ROUGH_SHARE.say(1 / self.players)} is even" if self.players > 2 else ""
        return (
            f"{who} takes {ROUGH_SHARE.say(self.share.value)} of the wins against the best "
            f"fixed style, {STYLE.say(self.style)}{even}, and launches "
            f"{PER_GAME.say(self.launches.value)} times a game"
        )


def is_unlearnt(rules: Rules) -> bool:
    """Whether they have something that none of the expert's training games had."""
    has_another_aim = rules.lowest_wins or rules.goal != "cards" or rules.cards_to_win > 0
    return has_another_aim or has_odd_ties(rules) or bool(in_force(rules.effects))


def head_to_head(share: Estimate, players: int) -> Estimate:
    """One player's share of the wins, as its share of those that it or any one rival takes."""
    ends = (share.value, share.low, share.high)
    return Estimate(*(each / (each + (1 - each) / (players - 1)) for each in ends))


def expert_against(style: str, tables: Sequence[Rules], games: int, seed: int) -> Edge:
    """The expert takes each seat of each table equally often, on deals of its own."""
    players = tables[0].players
    sittings = [(rules, seat) for rules in tables for seat in range(players)]
    each, wins, decided, launches = math.ceil(games / len(sittings)), 0, 0, []
    for place, (rules, seat) in enumerate(progress.steps(sittings)):
        seated = rules.change(
            styles=[DEFAULT_STYLE if n == seat else style for n in range(players)]
        )
        for first in range(0, each, AT_A_TIME):
            numbers = range(place * each + first, place * each + min(each, first + AT_A_TIME))
            columns = play_batch(seated, seed, numbers).columns
            wins += int(np.count_nonzero(columns["winner"] == seat + 1))
            decided += int(np.count_nonzero(columns["winner"]))
            launches.append(columns[f"launches_{seat + 1}"])
            progress.report(first + len(numbers), each)
    launched = Distribution.of(np.concatenate(launches), each * len(sittings))
    return Edge(players, style, intervals.share(wins, decided), launched.mean())


def experts_edge(tables: Sequence[Rules], seed: int, games: int = EDGE_GAMES) -> Edge:
    """The best style is found on other deals than those that the edge is then measured on."""
    screening = private_seed(seed, "styles")
    search = Search[str, Edge](lambda style, n: expert_against(style, tables, n, screening), 1)
    rounds = [Round(math.ceil(share * games), kept) for share, kept in SCREENING]
    goal = [lambda edge: edge.share.value if edge.share.is_finite else 1]
    with progress.step(0.5):
        (best,) = search.halve(FIXED_STYLES, rounds, goal)
    return expert_against(best, tables, games, seed)
