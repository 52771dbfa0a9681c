"""What an edition was measured to do at one size of table, on deals that no search has seen."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from engine import Rules, progress, threads
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.seats import countries_of
from pipelines.lineups import every_lineup, ring_of, seated
from pipelines.stats import intervals
from pipelines.stats.decisions import EDGE_GAMES, Edge, experts_edge, has_decisions, head_to_head
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import EXPERTS_EDGE, MEASURES
from pipelines.stats.pace import Pace
from pipelines.stats.standings import play_tables
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.workers import each_of

GAMES = {2: 105_000, 3: 42_000, 4: 28_000}  # for about ±0.6 points on each country
WORTH_GAMES = 2400


@dataclass(frozen=True)
class Figures:
    players: int
    games: int
    typical: Estimate
    long: Estimate
    comebacks: Estimate
    seats: list[Estimate]  # each one's share of the wins
    countries: dict[str, Estimate] = field(default_factory=dict)  # by name
    worth: dict[str, Estimate] = field(default_factory=dict)  # against each seat with no country
    worst_pairing: tuple[str, str, Estimate] | None = None
    edge: Edge | None = None
    without_countries: Estimate | None = None  # a typical game
    race_comebacks: Estimate | None = None
    wins: list[Estimate] = field(default_factory=list)  # by seat, of all games

    def measures(self, rules: Rules) -> dict[str, Estimate]:
        """By the keys of `COMPARED`, and meaning what they do there."""
        comebacks = {"comebacks": self.comebacks, "race_comebacks": self.race_comebacks}
        if rules.wars_to_win and self.race_comebacks is None:  # stored before it was kept apart
            comebacks = {"race_comebacks": self.comebacks}
        found = {
            "typical_minutes": self.typical,
            "long_minutes": self.long,
            **comebacks,
            **{f"wins_{seat}": share for seat, share in enumerate(self.wins, start=1)},
            EXPERTS_EDGE.key: self.edge.share if self.edge else None,
        }
        return {key: estimate for key, estimate in found.items() if estimate}


def measure(rules: Rules, effort: float, seed: int, pace: Pace) -> Figures:
    """With countries, at every lineup of them."""
    countries, as_compared = countries_of(rules), math.ceil(effort * DEFAULT_GAMES)
    games = math.ceil(effort * GAMES[rules.players]) if rules.mad else as_compared
    with progress.step(0.7):
        played = play_tables(every_lineup(rules), games, seed, pace, threads.allowed())
    sample = played.sample
    plain = Figures(
        rules.players,
        sample.games,
        MEASURES["typical_minutes"].of(sample),
        MEASURES["long_minutes"].of(sample),
        MEASURES["comebacks"].of(sample),
        played.seats,
        race_comebacks=sample.race_comebacks() if rules.wars_to_win else None,
        wins=[sample.wins(seat + 1) for seat in range(rules.players)],
    )
    if not rules.mad:
        return replace(plain, edge=experts_edge([rules], seed)) if has_decisions(rules) else plain

    def side_game(country: str) -> Any:
        """A country's worth, or for none, the expert's edge. They share the threads."""
        if country == NO_COUNTRY:
            return experts_edge(ring_of(rules), seed, math.ceil(effort * EDGE_GAMES))
        return worth_of(rules, country, math.ceil(effort * WORTH_GAMES), seed, pace)

    edge, *worth = each_of([NO_COUNTRY, *countries], side_game, threads.allowed())
    standings = played.standings
    strong, weak = standings.worst_pairing
    bare = play_tables([rules], as_compared, seed, pace, threads.allowed())
    return replace(
        plain,
        countries={COUNTRY.say(country): standings.win_rates[country] for country in countries},
        worth=dict(zip(map(COUNTRY.say, countries), worth, strict=True)),
        worst_pairing=(COUNTRY.say(strong), COUNTRY.say(weak), standings.worst_matchup),
        edge=edge,
        without_countries=MEASURES["typical_minutes"].of(bare.sample),
    )


def worth_of(rules: Rules, country: str, games: int, seed: int, pace: Pace) -> Estimate:
    seats = range(rules.players)
    alone = [
        seated(rules, tuple(country if n == at else NO_COUNTRY for n in seats)) for at in seats
    ]
    scores = play_tables(alone, games, seed, pace, 1).scores
    won = sum(score.wins[at] for at, score in enumerate(scores))
    return head_to_head(intervals.share(won, sum(sum(s.wins) for s in scores)), rules.players)
