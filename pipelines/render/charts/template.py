"""What every Plotly figure shares: its layout, its axes, and text that stays text."""

import html
import math
import textwrap
from typing import Any

from pipelines.render.charts.model import NEUTRAL, Axis, shortened, translucent

Figure = dict[str, Any]
HEIGHT = 290
GRID = translucent(NEUTRAL, 0.18)
MARK = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
MARK_LINE = {"color": NEUTRAL, "width": 1, "dash": "dot"}
AXIS = {"automargin": True, "fixedrange": True, "zeroline": False, "ticks": ""}
SPIKE = {"spikecolor": NEUTRAL, "spikethickness": -2}  # at any other, it has a white outline
FIXED = {"automargin": False}  # fitting the margins would draw each chart twice
RULED = {"showline": True, "linecolor": GRID, "ticks": "outside", "tickcolor": GRID}
PAST = {"width": 1.5, "dash": "dot"}


def plain(text: str) -> str:
    return escaped(shortened(text))


def escaped(text: str) -> str:
    """Plotly reads tags, entities and `%{…}` in labels."""
    return html.escape(text, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def wrapped(label: str) -> str:
    """Broken so that it leaves room for the chart on a phone."""
    return "<br>".join(map(escaped, textwrap.wrap(label, 23)))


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
