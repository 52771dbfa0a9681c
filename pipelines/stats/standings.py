"""The ranking and the matchups. Win rates are shares of the games that someone won."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, permutations
from typing import Any

from engine import Rules, Variant, progress
from engine.batch import Batch, play_batch
from engine.learning import Weights
from engine.rules.countries import COUNTRIES, COUNTRY, NO_COUNTRY
from engine.rules.seats import countries_of
from engine.words import series
from pipelines.lineups import (
    Lineup,
    Score,
    at_a_table_of,
    every_lineup,
    games_a_lineup,
    play_lineup,
)
from pipelines.stats import intervals
from pipelines.stats.figures import estimate_data, number
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Sample
from pipelines.stats.units import SHARE
from pipelines.store.shards import cut
from pipelines.store.workers import each_of

# Balanced is every country this close to even on average, and every pairing of two players.
AVERAGE_WITHIN, AVERAGE_WITHIN_A_CROWD, PAIRING_WITHIN = 0.02, 0.03, 0.06
GAMES_A_PAIRING, FEWEST_GAMES = 10_000, 20  # the first is for ±1 point
AT_A_TIME = 500  # games between reports of progress


def balanced_means(players: int) -> str:
    if players > 2:
        within = f"{100 * AVERAGE_WITHIN_A_CROWD:.0f}"
        return f"every country within {within} points of even at a table of {players}"
    return (
        f"every country within {100 * AVERAGE_WITHIN:.0f} points of even, and no pairing beyond "
        f"{0.5 + PAIRING_WITHIN:.0%}"
    )


@dataclass(frozen=True, eq=False)
class Standings:
    scores: Mapping[Lineup, Score]

    @property
    def players(self) -> int:
        return len(next(iter(self.scores)))

    @cached_property
    def countries(self) -> list[str]:
        """In the rules' order."""
        return [c for c in dict.fromkeys(chain(*self.scores)) if c != NO_COUNTRY]

    @property
    def games(self) -> int:
        return sum(score.games for score in self.scores.values())

    def tables_with(self, *countries: str) -> dict[Lineup, Score]:
        return {at: score for at, score in self.scores.items() if set(countries) <= set(at)}

    def win_rate(self, *countries: str) -> Estimate:
        """Of several, their average. Its interval errs wide, as one's win is another's loss."""
        seats = [(s, at.index(c)) for at, s in self.scores.items() for c in countries if c in at]
        wins = sum(score.wins[seat] for score, seat in seats)
        return intervals.share(wins, sum(sum(score.wins) for score, _ in seats))

    @property
    def sides(self) -> dict[str, Estimate]:
        """Allies and Axis. A user's own country is on neither."""
        side_of = {key: country.side for key, country in COUNTRIES.items() if country.side}
        return {
            side: self.win_rate(*(country for country in side_of if side_of[country] == side))
            for side in dict.fromkeys(side_of.values())
        }

    def on_sides(self) -> str:
        known = {side: rate for side, rate in self.sides.items() if rate.is_finite}
        averages = series(f"{SHARE.with_interval(known[side])} for the {side}" for side in known)
        return f"The average is {averages}." if known else ""

    @cached_property
    def win_rates(self) -> dict[str, Estimate]:
        """The strongest first, and last any whose games nobody won."""
        rates = {country: self.win_rate(country) for country in self.countries}
        known = {country: rate for country, rate in rates.items() if rate.is_finite}
        return dict(sorted(known.items(), key=lambda each: -each[1].value)) | rates

    @property
    def ranked(self) -> list[str]:
        """The countries that have a win rate, the strongest first."""
        return [country for country, rate in self.win_rates.items() if rate.is_finite]

    @cached_property
    def wins_against(self) -> Counter[tuple[str, str]]:
        wins: Counter[tuple[str, str]] = Counter()
        for lineup, score in self.scores.items():
            for seat, other in permutations(range(len(lineup)), 2):
                wins[lineup[seat], lineup[other]] += score.wins[seat]
        return wins

    def matchup(self, country: str, enemy: str) -> Estimate:
        """Of the games that one of the two won."""
        won = self.wins_against[country, enemy]
        return intervals.share(won, won + self.wins_against[enemy, country])

    def draws(self, *countries: str) -> Estimate:
        scores = self.tables_with(*countries).values()
        return intervals.share(sum(s.draws for s in scores), sum(s.games for s in scores))

    def without_an_end(self) -> Estimate:
        ended = sum(score.draws + sum(score.wins) for score in self.scores.values())
        return intervals.share(self.games - ended, self.games)

    def beats(self, country: str, other: str) -> bool:
        """In the ranking, beyond noise."""
        ours, theirs = self.win_rates[country], self.win_rates[other]
        return ours.value > theirs.value and ours.differs_from(theirs)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """A country shares the rank of the best one that doesn't clearly beat it, from the top."""
        ranks: dict[str, int] = {}
        leader = next(iter(self.win_rates))
        for place, country in enumerate(self.ranked, start=1):
            leader = country if self.beats(leader, country) else leader
            ranks[country] = ranks.get(leader, place)
        return ranks

    def rank(self, country: str) -> int | None:
        return self.ranks.get(country)

    def tied_with(self, country: str) -> list[str]:
        return [c for c, rank in self.ranks.items() if c != country and rank == self.rank(country)]

    @property
    def strongest(self) -> list[str]:
        return [country for country in self.ranked if self.rank(country) == 1]

    @property
    def weakest(self) -> list[str]:
        countries = reversed(self.ranked)
        return [c for c in countries if not any(self.beats(c, other) for other in self.countries)]

    @property
    def undecided(self) -> list[tuple[str, str]]:
        """The pairings in which neither side won a game."""
        return [
            pair for pair in combinations(self.countries, 2) if not self.matchup(*pair).is_finite
        ]

    @property
    def pairings(self) -> list[tuple[str, str]]:
        """Each that has a result, both ways round, from the greatest share of the wins down."""
        decided = [
            pair for pair in permutations(self.countries, 2) if self.matchup(*pair).is_finite
        ]
        return sorted(decided, key=lambda pair: -self.matchup(*pair).value)

    @property
    def worst_pairing(self) -> tuple[str, str]:
        """The stronger side first. Its matchup is unknown only if nobody won any game."""
        return (self.pairings or self.undecided)[0]

    @property
    def worst_matchup(self) -> Estimate:
        return self.matchup(*self.worst_pairing)

    @property
    def is_balanced(self) -> bool:
        """A pairing without a winner isn't known to be even."""
        even, is_a_crowd = 1 / self.players, self.players > 2
        within = AVERAGE_WITHIN_A_CROWD if is_a_crowd else AVERAGE_WITHIN
        averages_fit = all(abs(r.value - even) <= within for r in self.win_rates.values())
        pairings_fit = is_a_crowd or self.worst_matchup.value <= 0.5 + PAIRING_WITHIN
        return averages_fit and pairings_fit and not self.undecided

    def matchup_rows(self) -> list[tuple[str, str, Estimate]]:
        pairs = permutations(self.win_rates, 2)
        return [
            (COUNTRY.say(one), COUNTRY.say(other), self.matchup(one, other)) for one, other in pairs
        ]

    def data(self) -> dict[str, Any]:
        rates = self.win_rates
        matchups = {c: {e: self.matchup(c, e) for e in self.countries if e != c} for c in rates}

        def shares(form: Callable[[Estimate], Any]) -> dict[str, Any]:
            rows = {c: {e: form(each) for e, each in row.items()} for c, row in matchups.items()}
            return {
                "win_rate": {c: form(rate) for c, rate in rates.items()},
                "sides": {side: form(rate) for side, rate in self.sides.items()},
                "matchups": rows,
            }

        return {
            "players": self.players,
            "balanced": self.is_balanced,
            **shares(lambda share: number(share.value)),
            "rank": {country: self.rank(country) for country in rates},
            "draw_rate": {country: self.draws(country).value for country in rates},
            "intervals": shares(estimate_data),
        }


def most_moved(before: Standings, after: Standings) -> Lineup:
    """The pairing that moves most, its gainer first. Other seats go to those who move most."""

    def gain(pair: tuple[str, str]) -> float:
        change = after.matchup(*pair).value - before.matchup(*pair).value
        return 0 if math.isnan(change) else change

    def movement(country: str) -> float:
        return abs(sum(gain((country, enemy)) for enemy in before.countries if enemy != country))

    pair = max(permutations(before.countries, 2), key=gain)
    others = sorted((c for c in before.countries if c not in pair), key=movement, reverse=True)
    return (*pair, *others)[: before.players]


def play_standings(
    variant: Variant,
    games: int,
    seed: int,
    workers: int,
    play: Callable[[Rules, int, int], Score] = play_lineup,
) -> Standings:
    """Without storing anything. `games` is for each pairing."""
    tables = every_lineup(rules := at_a_table_of(variant, variant.rules.players).rules)
    each = games_a_lineup(games, rules.players, countries_of(rules))
    scores = each_of(tables, lambda table: play(table, seed, each), workers)
    return Standings({table.countries: score for table, score in zip(tables, scores, strict=True)})


@dataclass(frozen=True)
class Played:
    """Any measure of `sample` is of all the tables' games."""

    tables: Sequence[Rules]
    scores: list[Score]  # by table
    sample: Sample

    @cached_property
    def standings(self) -> Standings:
        lineups = (rules.countries for rules in self.tables)
        return Standings(dict(zip(lineups, self.scores, strict=True)))

    @property
    def seats(self) -> list[Estimate]:
        """Each one's share of the wins."""
        return [self.sample.share_of_wins(seat + 1) for seat in range(self.sample.players)]


def play_tables(
    tables: Sequence[Rules],
    games: int,
    seed: int,
    pace: Pace,
    workers: int = 1,
    expert: Weights | None = None,
) -> Played:
    """The games are shared out, and each table has deals of its own."""
    each = math.ceil(games / len(tables))

    def play(place: int) -> list[Batch]:
        batches = []
        for numbers in cut(range(place * each, (place + 1) * each), AT_A_TIME):
            batches.append(play_batch(tables[place], seed, numbers, expert=expert))
            progress.report(numbers.stop - place * each, each)
        return batches

    found = each_of(range(len(tables)), play, workers)
    scores = [score_of(sample_of(batches, pace)) for batches in found]
    return Played(tables, scores, sample_of(list(chain(*found)), pace))


def score_of(sample: Sample) -> Score:
    wins = (sample.winner.count_of(seat + 1) for seat in range(sample.players))
    return Score(sample.games, sample.count("draw"), tuple(wins))
