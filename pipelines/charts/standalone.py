"""Charts as Plotly's own figures, which carry the title and legend that a page would set above."""

import textwrap

import plotly.graph_objects as go

from pipelines.charts import screen
from pipelines.charts.model import Chart, Heatmap, Lines, Ranking, Series
from pipelines.charts.palette import NEUTRAL

CAPTION_WIDTH = 90  # characters
TITLE, LINE, TICKS = 48, 17, 28  # pixels above the plot: the title, a line of caption, an axis
TALLER = 60  # than on a page, where charts stand two to a row
LEFT_TO_THE_TEMPLATE = {"paper_bgcolor", "plot_bgcolor", "dragmode"}
FREE_AXIS = {"automargin": True, "fixedrange": False}
LEGEND = {"orientation": "h", "x": 0, "yref": "container", "y": 0, "yanchor": "bottom"}


def plotly_figure(chart: Chart) -> go.Figure:
    """It has a background of its own, to be legible in a dark notebook. A template restyles it."""
    drawn = screen.figure(chart)
    layout = {key: to for key, to in drawn["layout"].items() if key not in LEFT_TO_THE_TEMPLATE}
    figure = go.Figure(drawn["data"], layout | {"template": "plotly_white"})
    figure.update_layout(xaxis=FREE_AXIS, yaxis=FREE_AXIS)
    add_title(figure, chart)
    if isinstance(chart, Lines | Ranking) and len(chart.series) > 1:
        add_legend(figure, list(chart.series))
    return figure


def add_title(figure: go.Figure, chart: Chart) -> None:
    lines = [screen.escaped(line) for line in textwrap.wrap(chart.caption, CAPTION_WIDTH)]
    room = TITLE + LINE * len(lines) + 10
    if isinstance(chart, Heatmap):  # its columns are labelled at the top
        room += TICKS * (2 if chart.across else 1)
    height = figure.layout.height + room + TALLER
    title = {"text": screen.escaped(chart.title), "x": 0, "xref": "container", "pad": {"l": 16}}
    title |= {"y": 1 - 30 / height, "yref": "container", "yanchor": "bottom"}
    title["subtitle"] = {"text": "<br>".join(lines), "font": {"size": 12, "color": NEUTRAL}}
    figure.update_layout(title=title, height=height, margin={"t": room, "r": 24, "b": 24})


def add_legend(figure: go.Figure, series: list[Series]) -> None:
    """A click on a name hides its band too. Bands have no name, and come in the same order."""
    named = [trace for trace in figure.data if trace.name]
    bands = [trace for trace in figure.data if not trace.name]
    for group, (trace, each) in enumerate(zip(named, series, strict=True)):
        trace.update(name=screen.escaped(each.name), legendgroup=str(group))
    for group, band in enumerate(bands):
        band.update(legendgroup=str(group), showlegend=False)
    figure.update_layout(showlegend=True, legend=LEGEND, height=figure.layout.height + TICKS)
