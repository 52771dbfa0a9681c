"""What an edition was measured to do at one size of table, on deals that no search has seen."""

import math
from dataclasses import dataclass, field

from engine import Rules
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.seats import countries_of
from pipelines.analysis import intervals
from pipelines.analysis.decisions import EDGE_GAMES, Edge, experts_edge, head_to_head
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measures import LONG, TYPICAL
from pipelines.analysis.pace import Pace
from pipelines.balancing.editions.playing import play_tables
from pipelines.balancing.lineups import lineups, ring_of, seated
from pipelines.balancing.standings import Standings
from pipelines.runs.workers import Progress, each_of, stretch_of
from pipelines.search.routine import held

GAMES = {2: 105_000, 3: 42_000, 4: 28_000}  # for about ±0.6 points on each country
PLAIN_GAMES, WORTH_GAMES = 20_000, 2400


@dataclass(frozen=True)
class Figures:
    players: int
    games: int
    typical: Estimate
    long: Estimate
    comebacks: Estimate
    seats: list[Estimate]
    countries: dict[str, Estimate] = field(default_factory=dict)  # by name
    worth: dict[str, Estimate] = field(default_factory=dict)  # against each seat with no country
    worst_pairing: tuple[str, str, Estimate] | None = None
    edge: Edge | None = None
    without_countries: Estimate | None = None  # a typical game


def measure(
    rules: Rules, effort: float, seed: int, pace: Pace, workers: int, progress: Progress
) -> Figures:
    """With countries, at every lineup of them."""
    countries = countries_of(rules)
    tables = lineups(rules.players, countries) if rules.mad else []
    games = math.ceil(effort * (GAMES[rules.players] if rules.mad else PLAIN_GAMES))
    every = [seated(rules, lineup) for lineup in tables] or [rules]
    played = play_tables(every, games, seed, pace, workers, stretch_of(progress, 0, 0.7))
    typical, long = (played.minutes.quantile(each) for each in (TYPICAL, LONG))
    plain = (rules.players, played.minutes.total, typical, long, played.comebacks, played.seats)
    if not rules.mad:
        return Figures(*plain)

    def side_show(country: str, watch: Progress) -> Edge | Estimate:
        if country == NO_COUNTRY:
            return experts_edge(ring_of(rules), seed, math.ceil(effort * EDGE_GAMES), watch)
        return worth_of(rules, country, math.ceil(effort * WORTH_GAMES), seed, pace, watch)

    edge, *worth = each_of(
        [NO_COUNTRY, *countries], side_show, workers, stretch_of(progress, 0.7, 1)
    )
    standings = Standings(dict(zip(tables, played.scores, strict=True)))
    strong, weak = standings.worst_pairing
    bare = play_tables(
        [rules], math.ceil(effort * WORTH_GAMES), seed, pace, workers, held(progress)
    )
    return Figures(
        *plain,
        {COUNTRY.say(country): standings.win_rates[country] for country in countries},
        {
            COUNTRY.say(c): w
            for c, w in zip(countries, worth, strict=True)
            if isinstance(w, Estimate)
        },
        (COUNTRY.say(strong), COUNTRY.say(weak), standings.matchup(strong, weak)),
        edge if isinstance(edge, Edge) else None,
        bare.minutes.quantile(TYPICAL),
    )


def worth_of(
    rules: Rules, country: str, games: int, seed: int, pace: Pace, progress: Progress
) -> Estimate:
    seats = range(rules.players)
    alone = [
        seated(rules, tuple(country if n == at else NO_COUNTRY for n in seats)) for at in seats
    ]
    scores = play_tables(alone, games, seed, pace, 1, progress).scores
    won = sum(score.wins[at] for at, score in enumerate(scores))
    return head_to_head(intervals.share(won, sum(sum(s.wins) for s in scores)), rules.players)
