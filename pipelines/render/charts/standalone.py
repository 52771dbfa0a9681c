"""Charts as Plotly's own figures, which carry the title and legend that a page would set above."""

import math
import textwrap

import plotly.graph_objects as go

from pipelines.render.charts import screen, template
from pipelines.render.charts.model import NEUTRAL, Chart, Heatmap, Series, legend_of

WIDTH = 900  # pixels, of a picture
CAPTION_WIDTH, NOTE_WIDTH = 90, 130  # characters
TITLE, LINE, TICKS = 48, 17, 28  # pixels above the plot: the title, a line of caption, an axis
UNDER = 56  # pixels for the axis below the plot
TALLER = 60  # than on a page, where charts stand two to a row
LEFT_TO_THE_TEMPLATE = {"paper_bgcolor", "plot_bgcolor", "dragmode"}
FREE_AXIS = {"automargin": True, "fixedrange": False}
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}


def plotly_figure(chart: Chart, made: str = "", drawn: template.Figure | None = None) -> go.Figure:
    """It has a background of its own, to be legible in a dark notebook. A template restyles it.

    `made` is a note for its foot, and `drawn` a richer drawing of the chart than the usual one.
    """
    drawn = drawn or screen.figure(chart)
    layout = {key: to for key, to in drawn["layout"].items() if key not in LEFT_TO_THE_TEMPLATE}
    figure = go.Figure(drawn["data"], layout | {"template": "plotly_white"})
    figure.update_layout(xaxis=FREE_AXIS, yaxis=FREE_AXIS)
    if isinstance(chart, Heatmap):  # its columns are labelled at the top
        between = TICKS * (2 if chart.across else 1)
    else:
        between = add_legend(figure, legend_of(chart))
    below = add_note(figure, made, 0 if isinstance(chart, Heatmap) else UNDER)
    add_title(figure, chart, between, below)
    return figure


def wrapped(text: str, width: int) -> list[str]:
    return [template.escaped(line) for line in textwrap.wrap(text, width)]


def add_title(figure: go.Figure, chart: Chart, between: int, below: int) -> None:
    """Last, since its place is a share of the whole height."""
    lines = wrapped(chart.caption, CAPTION_WIDTH)
    above = TITLE + LINE * len(lines) + 10 + between
    height = figure.layout.height + above + TALLER + max(0, below - UNDER)
    title = {"text": template.escaped(chart.title), "x": 0, "xref": "container", "pad": {"l": 16}}
    title |= {"y": 1 - 30 / height, "yref": "container", "yanchor": "bottom"}
    title["subtitle"] = {"text": "<br>".join(lines), "font": {"size": 12, "color": NEUTRAL}}
    figure.update_layout(title=title, height=height, margin={"t": above, "r": 24, "b": below})


def add_legend(figure: go.Figure, series: list[Series]) -> int:
    """Returns the room that it takes. Bands have no name, and come in the order of their lines."""
    if not series:
        return 0
    named = [trace for trace in figure.data if trace.name]
    for group, (trace, each) in enumerate(zip(named, series, strict=False)):
        name = template.escaped(textwrap.shorten(each.name, CAPTION_WIDTH, placeholder="…"))
        trace.update(name=name, legendgroup=str(group))
    for group, band in enumerate(trace for trace in figure.data if not trace.name):
        band.update(legendgroup=str(group), showlegend=False)
    figure.update_layout(showlegend=True, legend=LEGEND)
    in_a_row = max(1, CAPTION_WIDTH // (8 + max(len(each.name) for each in series)))
    return TICKS * math.ceil(len(series) / in_a_row)


def add_note(figure: go.Figure, made: str, under: int) -> int:
    """Returns the room that the foot of the figure takes."""
    if not (lines := wrapped(made, NOTE_WIDTH)):
        return max(under, 24)
    place = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "yshift": -under - 8}
    look = {"xanchor": "right", "yanchor": "top", "align": "right", "showarrow": False}
    figure.add_annotation(
        text="<br>".join(lines), font={"size": 11, "color": NEUTRAL}, **place, **look
    )
    return under + 20 + LINE * len(lines)
