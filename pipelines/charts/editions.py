"""The chart of an edition."""

from pipelines.analysis.intervals import Estimate
from pipelines.analysis.units import Unit
from pipelines.balancing.editions.edition import Edition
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
