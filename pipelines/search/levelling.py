"""Loadouts that make the countries equally strong: play some, fit their strengths, and choose."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine import Rules, RulesError, progress, threads
from engine.columns import Array
from engine.rules.countries import NO_COUNTRY
from pipelines.experts import Expert
from pipelines.lineups import Lineup, lineups, play_lineup
from pipelines.search.loadouts import Loadouts, Picks, changes_of
from pipelines.search.space import patched
from pipelines.search.strengths import NOBODY, Player, Strengths
from pipelines.store.workers import each_of

Table = tuple[Player, ...]
SURVEYED = 50  # loadouts of each country
SURVEY_WEIGHT = 0.4  # of its games, since a loadout met there fares otherwise among equals
LEVELS = 40  # common strengths to try
SETTLING = 3
SAFE = 0.62  # of the tolerance, which leaves room for the luck of the games that confirm it
DOUBT = 2  # how much a strength's variance counts, beside the square of its error
BEYOND_HELP = 40  # a misfit grows slowly from here, so that a locked country can't drag the rest
TOO_WEAK = 3  # the loss for each tolerance by which the countries are under the least level


@dataclass(frozen=True)
class Levelled:
    picks: Picks
    loss: float


class Leveller:
    """Of one set of rules. `within` is how far from even a country's share may be."""

    def __init__(
        self, loadouts: Sequence[Loadouts], within: float, seed: int, expert: Expert
    ) -> None:
        self.loadouts, self.rules, self.expert = loadouts, loadouts[0].rules, expert
        self.players = self.rules.players
        self.model, self.random = Strengths(loadouts), np.random.default_rng(seed)
        self.usable = [own.can_all_be_dealt for own in loadouts]
        even, others = 1 / self.players, (len(loadouts) - 1) / len(loadouts)
        self.tolerance = within * others / (even * (1 - even))  # in log odds
        self.strengths: list[Array] = []
        self.variances: list[Array] = []

    def survey(self, games: int, weight: float = SURVEY_WEIGHT) -> None:
        """At random, loadouts with fewer changes more often, and some with no country."""
        tables = []
        for _ in range(SURVEYED * (len(self.loadouts) + 1) // self.players):
            places = self.random.choice(len(self.loadouts) + 1, self.players, replace=False) - 1
            table = tuple(map(self.random_player, places.tolist()))
            tables += [table[turn:] + table[:turn] for turn in range(self.players)]
        self.play(tables, games, weight)

    def random_player(self, country: int) -> Player:
        if country < 0:
            return NOBODY
        lengths = self.loadouts[country].lengths
        weights = self.usable[country] * 0.8**lengths / np.bincount(lengths)[lengths]
        return country, int(self.random.choice(len(weights), p=weights / weights.sum()))

    def look_at(self, picks: Picks, games: int) -> None:
        players = {own.country: (at, picks[at]) for at, own in enumerate(self.loadouts)}
        tables = [
            tuple(map(players.__getitem__, each)) for each in lineups(self.players, list(players))
        ]
        self.play(tables, games, 1)

    def refine(self, costs: Sequence[Array], looks: Sequence[int]) -> None:
        """Each look plays that many games of what seems best, chosen with ever more caution."""
        for place, games in enumerate(progress.steps(looks)):
            self.look_at(self.best(costs, caution=(place / len(looks)) ** 2).picks, games)

    def play(self, tables: list[Table], games: int, weight: float) -> None:
        """On new deals each time, so that their luck averages away."""
        seed, each = int(self.random.integers(2**40)), math.ceil(games / len(tables))

        def wins_at(place: int) -> tuple[int, ...]:
            try:
                return play_lineup(self.seated(tables[place]), seed + place, each, self.expert).wins
            except RulesError:  # extra cards that the rules began with, and can't always deal
                return (0,) * self.players

        results = each_of(range(len(tables)), wins_at, threads.allowed())
        for table, wins in zip(tables, results, strict=True):
            self.model.learn(table, [weight * won for won in wins])
        self.strengths, self.variances = self.model.fit()

    def seated(self, table: Table) -> Rules:
        changes = sum((self.loadouts[at].changes(pick) for at, pick in table if at >= 0), ())
        lineup: Lineup = tuple(
            self.loadouts[at].country if at >= 0 else NO_COUNTRY for at, _ in table
        )
        return patched(self.rules, changes).change(countries=lineup)

    def with_picks(self, picks: Picks) -> Rules:
        return patched(self.rules, changes_of(self.loadouts, picks))

    def level_of(self, picks: Picks) -> float:
        return float(np.mean([own[pick] for own, pick in zip(self.strengths, picks, strict=True)]))

    def misfits(self, country: int, level: float, caution: float) -> Array:
        """By loadout. It is small well within the tolerance, and grows fast past it."""
        # All strengths share the doubt about no country's, which says nothing of their evenness.
        doubt = DOUBT * caution * (self.variances[country] - self.variances[country].min())
        squares = ((self.strengths[country] - level) ** 2 + doubt) / self.tolerance**2
        misfits = BEYOND_HELP * np.log1p((squares + (squares / SAFE**2) ** 3) / BEYOND_HELP)
        return np.where(self.usable[country], misfits, np.inf)

    def best(
        self, costs: Sequence[Array], least: float = -math.inf, caution: float = 1
    ) -> Levelled:
        """One loadout for each country. `costs` are by country and loadout.

        At a given level the countries can be chosen one by one, so it tries many levels. Full
        `caution` shuns little-known loadouts, so a search must start without it, or never try them.
        """
        weakest, strong = np.quantile(np.concatenate(self.strengths), [0, 0.8]).tolist()
        found = []
        for level in np.linspace(weakest, strong, LEVELS).tolist():
            for _ in range(1 + SETTLING):
                loadouts = self.nearest(level, costs, caution)
                level = self.level_of(loadouts.picks)
            weakness = max(0, least - level) / self.tolerance
            found.append(Levelled(loadouts.picks, loadouts.loss + TOO_WEAK * weakness))
        return min(found, key=lambda each: each.loss)

    def nearest(self, level: float, costs: Sequence[Array], caution: float) -> Levelled:
        losses = [self.misfits(at, level, caution) + cost for at, cost in enumerate(costs)]
        return Levelled(tuple(int(e.argmin()) for e in losses), sum(float(e.min()) for e in losses))
