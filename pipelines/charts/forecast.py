"""The chart and table of a game in progress."""

import numpy as np

from pipelines.analysis.summary import Sample
from pipelines.analysis.units import MINUTES, SHARE
from pipelines.charts.comparison import POINTS, reach
from pipelines.charts.model import Axis, Lines, Series


def time_left(found: Sample, colour: int) -> Lines:
    # A little beyond, so that the line is seen to rise even if every game takes as long.
    minutes = np.linspace(0, 1.1 * reach([found.minutes]), POINTS).round(2).tolist()
    series = Series("Over by then", colour, minutes, list(map(found.minutes.share_up_to, minutes)))
    axes = Axis("Minutes from now", MINUTES), Axis("Games over", SHARE, (0, 1.02))
    return Lines("Chance that it is over in time", "", *axes, [series])
