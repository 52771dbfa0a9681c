"""The charts of editions."""

from collections.abc import Sequence

from pipelines.analysis.intervals import Estimate
from pipelines.analysis.units import MINUTES, Unit
from pipelines.balancing.editions.brief import Brief
from pipelines.balancing.editions.edition import Edition
from pipelines.balancing.editions.findings import aims
from pipelines.charts.model import Axis, Ranking, Series

POINTS = Unit("points from even", " pts", " pts", scale=100)


def evenness(edition: Edition) -> Ranking:
    """Every size of table on one scale."""
    series = []
    for colour, table in enumerate(edition.tables):
        even = 1 / table.players
        gaps = [
            Estimate(s.value - even, s.low - even, s.high - even) for s in table.countries.values()
        ]
        series.append(Series(f"{table.players} players", colour, list(table.countries), gaps))
    caption = "Each country's share of the wins less an even one, with its 95% interval."
    return Ranking("How even the countries are", caption, Axis("From even", POINTS), series, 0)


def typical_lengths(editions: Sequence[Edition], brief: Brief) -> Ranking:
    titles = [edition.title for edition in editions]
    series = [
        Series(f"{alike[0].players} players", colour, titles, [table.typical for table in alike])
        for colour, alike in enumerate(zip(*(edition.tables for edition in editions), strict=True))
    ]
    caption = f"With its 95% interval. The goal is {aims(brief)['length']}."
    return Ranking("A typical game of each edition", caption, Axis("Minutes", MINUTES), series)
