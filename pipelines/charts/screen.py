"""Charts as Plotly figures, for the dashboard and the HTML report.

Figures are plain dicts: Plotly's own classes would spend 20 ms validating each.
"""

import html
import math
import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from pydantic_core import to_json

from pipelines.charts.model import (
    INTERVAL,
    RIDGE,
    Axis,
    Chart,
    Heatmap,
    Lines,
    Ranking,
    Ridges,
    Series,
    shortened,
)
from pipelines.charts.palette import DIVERGING, INK, NEUTRAL, SEQUENTIAL, colour, translucent

Figure = dict[str, Any]
CONFIG = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}
HEIGHT = 290
GRID = translucent(NEUTRAL, 0.18)
MARK = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
MARK_LINE = {"color": NEUTRAL, "width": 1, "dash": "dot"}
AXIS = {"automargin": True, "fixedrange": True, "zeroline": False, "ticks": ""}
SPIKE = {"spikecolor": NEUTRAL, "spikethickness": -2}  # at any other, it has a white outline
FIXED = {"automargin": False}  # fitting the margins would draw each chart twice
RULED = {"showline": True, "linecolor": GRID, "ticks": "outside", "tickcolor": GRID}
PAST = {"width": 1.5, "dash": "dot"}
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x", "cross")


def figure(chart: Chart) -> Figure:
    if isinstance(chart, Heatmap):
        return heatmap(chart)
    if isinstance(chart, Ridges):
        return ridges(chart)
    return lines(chart) if isinstance(chart, Lines) else ranking(chart)


def as_json(figure: Figure) -> str:
    """JSON has no NaN or infinity, and Plotly leaves a gap for null."""
    return to_json(figure, inf_nan_mode="null", fallback=float).decode()


def plain(text: str) -> str:
    return escaped(shortened(text))


def escaped(text: str) -> str:
    """Plotly reads tags, entities and `%{…}` in labels."""
    return html.escape(text, quote=False).replace("%{", "%\u200b{").replace("$", "&#36;")


def wrapped(label: str) -> str:
    """Broken so that it leaves room for the chart on a phone."""
    return "<br>".join(map(escaped, textwrap.wrap(label, 22)))


def layout(height: int, x: Figure, y: Figure, mark: float | None = None) -> Figure:
    """The one template. Text takes its colour from the page, so that it suits light and dark."""
    return {
        "height": height,
        "margin": {"l": 58, "r": 8, "t": 6, "b": 4},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "dragmode": False,  # so that a finger on a chart scrolls the page
        "xaxis": AXIS | SPIKE | {"showgrid": False} | x,
        "yaxis": AXIS | {"gridcolor": GRID, "ticklabelstandoff": 6} | y,
        "shapes": [] if mark is None else [MARK | {"x0": mark, "x1": mark, "line": MARK_LINE}],
    }


def titled(title: str) -> Figure:
    return {"title": {"text": escaped(title), "standoff": 16, "font": {"size": 12}}}


def axis(of: Axis, span: float = math.inf) -> Figure:
    is_share = of.unit.scale == 100
    spec = titled(of.title) | {"tickformat": ",.3~%" if is_share else ",~f"}
    if of.log:
        spec |= {"type": "log", "dtick": 1, "tickformat": ",.9~%" if is_share else ",.9~f"}
    if of.whole and span <= 12:
        spec |= {"dtick": 1}
    if of.ticks:
        spec |= {"tickmode": "array", "tickvals": list(of.ticks)}
    if of.limits:
        spec["range"] = [math.log10(each) if of.log else each for each in of.limits]
    return spec


def lines(chart: Lines) -> Figure:
    places = [x for series in chart.series for x in series.x]
    numbers = [x for x in places if not isinstance(x, str)]
    x = axis(chart.x, max(numbers, default=0) - min(numbers, default=0))
    x |= RULED
    x |= {"type": "category"} if len(numbers) < len(places) else FIXED
    y = axis(chart.y) | ({} if chart.y.log or chart.y.limits else {"rangemode": "tozero"})
    room = {"l": 72 if chart.y.log else 58, "r": 18, "t": 8, "b": 46}
    traces = [band(chart, series) for series in chart.series if not series.is_past]
    traces += [line(chart, series) for series in chart.series]
    frame = layout(HEIGHT, x, y | FIXED, chart.mark) | {"hovermode": "x unified", "margin": room}
    return {"data": traces, "layout": frame}


def band(chart: Lines, series: Series) -> Figure:
    """A wide one has an edge, by which it can be told from those that it overlaps."""
    known = [(x, y) for x, y in zip(series.x, series.y, strict=True) if math.isfinite(y.high)]
    return {
        "type": "scatter",
        "mode": "none" if chart.band == INTERVAL else "lines",
        "line": {"color": translucent(colour(series.colour), 0.55), "width": 0.75},
        "x": [x for x, _ in known + known[::-1]],
        "y": [y.high for _, y in known] + [y.low for _, y in known[::-1]],
        "fill": "toself",
        "fillcolor": translucent(colour(series.colour), chart.shading),
        "hoverinfo": "skip",
    }


def line(chart: Lines, series: Series) -> Figure:
    return {
        "type": "scatter",
        "name": plain(series.name),
        # A click needs a marker.
        "mode": "lines+markers" if chart.dots else "lines",
        "x": list(series.x),
        "y": [y.value for y in series.y],
        "line": {"color": colour(series.colour), "width": 2.25} | (PAST if series.is_past else {}),
        "marker": {
            "size": 7 if chart.dots and not series.is_past else 0.1,
            "symbol": SYMBOLS[series.colour % len(SYMBOLS)],
        },
        "customdata": [series.colour] * len(series.x),
        "text": [chart.y.unit.with_interval(y) for y in series.y],
        "hovertemplate": "%{text}",
    } | ({"mode": "markers", "marker": {"size": 7}} if series.dots else {})


def ridges(chart: Ridges) -> Figure:
    x = axis(chart.x, chart.edges[-1] - chart.edges[0]) | RULED | FIXED
    x |= {"showgrid": True, "gridcolor": GRID}
    y = FIXED | {"visible": False, "range": [0.98 - len(chart.rows), 1]}
    present = [each for each in chart.series if not each.is_past]
    traces = [ridge(chart, each) for each in chart.series]
    traces += [bar_tops(chart, present), medians(chart, present), row_labels(chart, present)]
    room = {"l": 12, "r": 12, "t": 0, "b": 46}
    frame = layout(HEIGHT, x, y) | {"hovermode": "closest", "hoverdistance": 40, "margin": room}
    return {"data": traces, "layout": frame}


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
        "x": [chart.edges[0]] * len(present),
        "y": [chart.floor(series) + (1 + RIDGE) / 2 for series in present],
        "text": [f"<b>{plain(series.name)}</b> · {chart.typically(series)}" for series in present],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def ranking(chart: Ranking) -> Figure:
    labels = list(dict.fromkeys(str(label) for series in chart.series for label in series.x))
    traces = [dots(chart, place, labels) for place in range(len(chart.series))]
    x = axis(chart.x) | {"showgrid": True, "gridcolor": GRID}
    y = {
        "tickvals": list(range(len(labels))),
        "ticktext": list(map(wrapped, labels)),
        "showgrid": False,
    }
    y |= {"range": [len(labels) - 0.5, -0.5]}
    return {"data": traces, "layout": layout(70 + 38 * len(labels), x, y, chart.mark)}


def dots(chart: Ranking, place: int, labels: list[str]) -> Figure:
    series, shift = chart.series[place], 0.3 * (place - (len(chart.series) - 1) / 2)
    rounding = chart.x.unit.fit(*(y for each in chart.series for y in each.y))
    whiskers = {
        "array": [each.high - each.value for each in series.y],
        "arrayminus": [each.value - each.low for each in series.y],
    }
    return {
        "type": "scatter",
        "name": plain(series.name),
        "mode": "markers+text",
        "text": [rounding.say(each.value) for each in series.y] if len(chart.series) == 1 else [],
        "textposition": "top center",
        "cliponaxis": False,
        "x": [each.value for each in series.y],
        "y": [labels.index(str(label)) + shift for label in series.x],
        "marker": {"size": 8, "color": colour(series.colour), "symbol": SYMBOLS[place]},
        "error_x": whiskers | {"color": colour(series.colour), "width": 0, "thickness": 2},
        "hovertext": [
            f"{escaped(str(label))}: {rounding.with_interval(each)}"
            for label, each in zip(series.x, series.y, strict=True)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }


def heatmap(chart: Heatmap) -> Figure:
    low, high = chart.limits
    shades = SEQUENTIAL if chart.centre is None else DIVERGING
    tiles = {
        "type": "heatmap",
        "z": [[tile.value for tile in row] for row in chart.tiles],
        "zmin": low,
        "zmax": high,
        "colorscale": list(zip((0, 0.5, 1), shades, strict=True)),
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
    }
    x = titled(chart.across) | ticks(chart.columns) | {"side": "top"}
    y = titled(chart.down) | ticks(chart.rows) | {"showgrid": False}
    x |= {"range": [-0.5, len(chart.columns) - 0.5]}
    y |= {"range": [len(chart.rows) - 0.5, -0.5]}
    height = 96 + (40 if len(chart.rows) < 15 else 28) * len(chart.rows)
    frame = layout(height, x, y)
    frame["margin"]["b"] = 30  # where other charts have an axis, and pages a button
    return {"data": [tiles, tile_labels(chart)], "layout": frame}


def ticks(labels: Any) -> Figure:
    return {"tickvals": list(range(len(labels))), "ticktext": list(map(wrapped, labels))}


def tile_labels(chart: Heatmap) -> Figure:
    """A trace of their own, because a heatmap's empty tiles can't be hovered over or clicked."""
    placed = [(x, y, tile) for y, row in enumerate(chart.tiles) for x, tile in enumerate(row)]
    inks = [NEUTRAL if tile.value is None else INK for _, _, tile in placed]
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": [x for x, _, _ in placed],
        "y": [y for _, y, _ in placed],
        "text": [tile.text for _, _, tile in placed],
        "textfont": {"size": 12 if len(chart.columns) < 10 else 11, "color": inks},
        "marker": {"size": 28, "symbol": "square", "color": "rgba(0,0,0,0)"},
        "hovertext": [escaped(tile.detail).replace("\n", "<br>") for _, _, tile in placed],
        "hoverinfo": "text",
    }
