"""Charts as Plotly figures, for the dashboard and the HTML report.

Figures are plain dicts: Plotly's own classes would spend 20 ms validating each.
"""

import math
from typing import Any

from pydantic_core import to_json

from pipelines.render.charts.model import (
    DIVERGING,
    INK,
    INTERVAL,
    NEUTRAL,
    SEQUENTIAL,
    Chart,
    Heatmap,
    Lines,
    Ranking,
    Ridges,
    Series,
    Waterfall,
    colour,
    translucent,
)
from pipelines.render.charts.ridges import ridges
from pipelines.render.charts.template import (
    FIXED,
    GRID,
    HEIGHT,
    PAST,
    RULED,
    Figure,
    axis,
    escaped,
    layout,
    plain,
    titled,
    wrapped,
)

CONFIG = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x", "cross")


def figure(chart: Chart) -> Figure:
    if isinstance(chart, Heatmap):
        return heatmap(chart)
    if isinstance(chart, Ridges):
        return ridges(chart)
    if isinstance(chart, Waterfall):
        return waterfall(chart)
    return lines(chart) if isinstance(chart, Lines) else ranking(chart)


def as_json(figure: Figure) -> str:
    """JSON has no NaN or infinity, and Plotly leaves a gap for null."""
    return to_json(figure, inf_nan_mode="null", fallback=float).decode()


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


def on_the_axis(x: float | str) -> float | str:
    """A category is shown as a label, on the axis and under the pointer."""
    return escaped(x) if isinstance(x, str) else x


def band(chart: Lines, series: Series) -> Figure:
    """A few wide ones have edges, by which they can be told apart where they overlap."""
    has_an_edge = chart.band != INTERVAL and sum(not each.is_past for each in chart.series) <= 3
    known = [(x, y) for x, y in zip(series.x, series.y, strict=True) if math.isfinite(y.high)]
    return {
        "type": "scatter",
        "mode": "lines" if has_an_edge else "none",
        "line": {"color": translucent(colour(series.colour), 0.55), "width": 0.75},
        "x": [on_the_axis(x) for x, _ in known + known[::-1]],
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
        "x": list(map(on_the_axis, series.x)),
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


def ranking(chart: Ranking) -> Figure:
    labels = chart.labels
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
    series, is_alone = chart.series[place], chart.has_a_dot_a_row
    shift = 0 if is_alone else 0.3 * (place - (len(chart.series) - 1) / 2)
    rounding = chart.rounding
    whiskers = {
        "array": [each.high - each.value for each in series.y],
        "arrayminus": [each.value - each.low for each in series.y],
    }
    return {
        "type": "scatter",
        "name": plain(series.name),
        "mode": "markers+text",
        "text": [rounding.say(each.value) for each in series.y] if is_alone else [],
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


def waterfall(chart: Waterfall) -> Figure:
    """Each bar has its label and its figure above it, which leaves it a phone's whole width."""
    bars, (low, high) = chart.bars, chart.limits
    rows = list(range(len(bars)))
    whiskers = {
        "array": [bar.high - bar.end for bar in bars],
        "arrayminus": [bar.end - bar.low for bar in bars],
    }
    drawn = {
        "type": "bar",
        "orientation": "h",
        "y": rows,
        "base": [bar.start for bar in bars],
        "x": [bar.end - bar.start for bar in bars],
        "width": 0.3,
        "marker": {"color": [translucent(bar.colour, 0.7) for bar in bars]},
        "error_x": whiskers | {"color": NEUTRAL, "width": 3, "thickness": 1.5},
        "hovertext": [f"{wrapped(bar.label)}:<br>{bar.figure}" for bar in bars],
        "hoverinfo": "text",
    }
    labels = ["<br>".join(map(escaped, bar.lines)) for bar in bars]
    texts = ((low, "right", labels), (high, "left", [f"<b>{bar.figure}</b>" for bar in bars]))
    above: Figure = {"type": "scatter", "mode": "text", "y": [row - 0.16 for row in rows]}
    above |= {"cliponaxis": False, "hoverinfo": "skip"}
    words = [
        above | {"x": [x] * len(bars), "text": text, "textposition": f"top {side}"}
        for x, side, text in texts
    ]
    height = 60 + len(bars) * (28 + 16 * max(len(bar.lines) for bar in bars))
    hair = 1e-6 * (high - low)  # or rounding may put the words off the axis
    x = axis(chart.x) | RULED | FIXED | {"range": [low - hair, high + hair]}
    y = FIXED | {"tickvals": rows, "showticklabels": False, "range": [len(bars) - 0.7, -0.8]}
    frame = layout(height, x, y) | {"margin": {"l": 12, "r": 12, "t": 0, "b": 46}}
    return {"data": [drawn, *words], "layout": frame}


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
