"""The chart and table of a game in progress."""

import numpy as np

from engine import Rules
from pipelines.render.charts.comparison import POINTS, reach
from pipelines.render.charts.model import Axis, Lines, Series
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import seat_name
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.summary import Sample
from pipelines.stats.units import MINUTES, SHARE


def time_left(found: Sample, colour: int) -> Lines:
    # A little beyond, so that the line is seen to rise even if every game takes as long.
    minutes = np.linspace(0, 1.1 * reach([found.minutes]), POINTS).round(2).tolist()
    series = Series("Over by then", colour, minutes, list(map(found.minutes.share_up_to, minutes)))
    axes = Axis("Minutes from now", MINUTES), Axis("Games over", SHARE, (0, 1.02))
    return Lines("Chance that it is over in time", "", *axes, [series])


def forecast_table(rules: Rules, found: Sample) -> Table:
    seats = range(1, rules.players + 1)
    shares = {f"{seat_name(rules, seat)} wins": found.wins(seat) for seat in seats}
    shares |= {"A draw": found.rate("draw"), "No end": found.rate("endless", "unfinished")}
    rows = [[Entry(label), Entry.of(share, SHARE)] for label, share in shares.items()]
    rows += [
        [Entry(label), Entry.of(found.minutes.quantile(fraction), MINUTES)]
        for label, fraction in (("Typical time left", TYPICAL), ("If it runs long", LONG))
    ]
    caption = f"From {found.minutes.total:,} games played on from here, with 95% intervals."
    return Table("From here", caption, labels("From here", "Estimate"), rows)
