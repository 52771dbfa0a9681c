"""A ridgeline of histograms, as a Plotly figure."""

from collections.abc import Sequence
from itertools import pairwise

from pipelines.render.charts.model import NEUTRAL, RIDGE, Ridges, Series, colour, translucent
from pipelines.render.charts.template import (
    FIXED,
    GRID,
    HEIGHT,
    PAST,
    RULED,
    Figure,
    axis,
    layout,
    plain,
)

LEAST_ROW = 40  # pixels, for its label to be clear of the bars


def ridges(chart: Ridges) -> Figure:
    x = axis(chart.x, chart.edges[-1] - chart.edges[0]) | RULED | FIXED
    x |= {"showgrid": True, "gridcolor": GRID}
    y = FIXED | {"visible": False, "range": [0.98 - len(chart.rows), 1]}
    present = [each for each in chart.series if not each.is_past]
    traces = [ridge(chart, each) for each in chart.series]
    traces += [bar_tops(chart, present), medians(chart, present), row_labels(chart, present)]
    room = {"l": 12, "r": 12, "t": 0, "b": 46}
    frame = layout(HEIGHT, x, y) | {"hovermode": "closest", "hoverdistance": 40, "margin": room}
    least = room["b"] + LEAST_ROW * len(chart.rows)
    return {"data": traces, "layout": frame | {"meta": {"least_height": least}}}


def ridge(chart: Ridges, series: Series) -> Figure:
    x, y = chart.outline(series)
    shade = colour(series.colour)
    return {
        "type": "scatter",
        "mode": "lines",
        "name": plain(series.name),
        "x": x,
        "y": y,
        "line": {"color": shade, "width": 1.5, "simplify": False}
        | (PAST if series.is_past else {}),
        "fill": "none" if series.is_past else "toself",
        "fillcolor": translucent(shade, 0.35),
        "hoverinfo": "skip",
    }


def bar_tops(chart: Ridges, present: Sequence[Series]) -> Figure:
    """Unseen, for the pointer. Each tells its colour, and where its bar starts and ends."""
    bars = [
        (series, start, end, share)
        for series in present
        for (start, end), share in zip(pairwise(chart.edges), series.y, strict=True)
        if share.value
    ]
    return {
        "type": "scatter",
        "mode": "markers",
        "showlegend": False,
        "x": [(start + end) / 2 for _, start, end, _ in bars],
        "y": [chart.floor(series) + RIDGE / 3 for series, *_ in bars],
        "marker": {"size": 0.1, "opacity": 0},
        "customdata": [[series.colour, start, end] for series, start, end, _ in bars],
        "hovertext": [
            f"Over {start:g} and up to {end:g}{chart.x.unit.suffix}:<br>"
            f"{chart.y.unit.with_interval(share)} of games"
            for _, start, end, share in bars
        ],
        "hoverinfo": "text",
    }


def medians(chart: Ridges, present: Sequence[Series]) -> Figure:
    placed = [(each.value, chart.floor(s)) for each, s in zip(chart.medians, present, strict=False)]
    return {
        "type": "scatter",
        "mode": "lines",
        "showlegend": False,
        "x": [x for median, _ in placed for x in (median, median, None)],
        "y": [y for _, floor in placed for y in (floor, floor + RIDGE + 0.04, None)],
        "line": {"color": NEUTRAL, "width": 2},
        "hoverinfo": "skip",
    }


def row_labels(chart: Ridges, present: Sequence[Series]) -> Figure:
    return {
        "type": "scatter",
        "mode": "text",
        "showlegend": False,
        # A hair inside, or rounding may put them off the axis, where they aren't drawn.
        "x": [chart.edges[0] + 1e-6 * (chart.edges[1] - chart.edges[0])] * len(present),
        "y": [chart.floor(series) + (1 + RIDGE) / 2 for series in present],
        "text": [f"<b>{plain(series.name)}</b> · {chart.typically(series)}" for series in present],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
