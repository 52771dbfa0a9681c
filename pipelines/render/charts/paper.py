"""Charts as SVG for print. Dashes and marks tell the lines apart in greyscale."""

import io
import textwrap
import threading
import warnings
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from pipelines.render.charts.model import (
    DASHES,
    DIVERGING,
    INK,
    NEUTRAL,
    RIDGE,
    SEQUENTIAL,
    Axis,
    Chart,
    Heatmap,
    Lines,
    Ranking,
    Ridges,
    Series,
    Waterfall,
    colour,
    shortened,
)

SIZE = (3.3, 2.25)  # inches: half a page's width
FONT = 7
MARKERS = "oDs^xP"
WIDEST_LABEL, ACROSS = 17, 56  # characters: in a line of a label, and in a row of upright ones
ABOVE: dict[str, Any] = {"xytext": (0, 3.5), "textcoords": "offset points", "ha": "center"}
ABOVE |= {"size": FONT - 1, "color": INK}
# `$…$` isn't a formula, and letters are left for Typst to draw.
AS_TEXT = {"text.parse_math": False, "svg.fonttype": "none"}
DRAWING = threading.Lock()  # a style is the whole process's, and pages draw in threads


def svg(chart: Chart) -> str:
    with DRAWING, style.context(["default", AS_TEXT]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # Typst has more fonts
        return drawn(chart)


def label(name: object) -> str:
    """Short enough to leave room for the chart."""
    return textwrap.fill(printable(shortened(str(name))), WIDEST_LABEL)


def printable(text: str) -> str:
    """Without what SVG can't hold."""
    return "".join(filter(str.isprintable, text))


def drawn(chart: Chart) -> str:
    figure = Figure(figsize=SIZE, layout="constrained")
    axes = figure.add_subplot()
    axes.tick_params(labelsize=FONT, length=0, labelcolor=INK)
    axes.spines[:].set_visible(False)
    if isinstance(chart, Heatmap):
        heatmap(axes, chart)
    elif isinstance(chart, Ridges):
        ridges(axes, chart)
    elif isinstance(chart, Waterfall):
        row = 0.14 + 0.12 * max(len(bar.lines) for bar in chart.bars)
        figure.set_figheight(0.4 + row * len(chart.bars))
        waterfall(axes, chart)
    else:
        lines(axes, chart) if isinstance(chart, Lines) else ranking(axes, chart)
        dress(axes.xaxis, chart.x)
        if chart.mark is not None:
            axes.axvline(chart.mark, color=NEUTRAL, linewidth=0.7, linestyle=":")
    file = io.StringIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def dress(ruler: Any, axis: Axis) -> None:
    def tick(value: float, _: object) -> str:
        number = f"{value * axis.unit.scale:,.9f}".rstrip("0").rstrip(".")
        return number + ("%" if axis.unit.scale == 100 else "")

    ruler.set_label_text(axis.title, fontsize=FONT, color=INK)
    ruler.set_major_formatter(FuncFormatter(tick))
    ruler.set_minor_locator(NullLocator())
    if axis.ticks:
        ruler.set_ticks(axis.ticks)
    elif not axis.log:
        ruler.set_major_locator(MaxNLocator(6, integer=axis.whole, steps=[1, 2, 5, 10]))


def style_of(series: Series) -> Any:
    dashes = DASHES[series.colour % len(DASHES)]
    return (0, dashes) if dashes else "-"


def lines(axes: Axes, chart: Lines) -> None:
    for series in chart.series:
        shade, x = colour(series.colour), np.array(series.x)
        marker = MARKERS[series.colour % len(MARKERS)] if chart.dots else ""
        dashes, marker = ("none", "o") if series.dots else (style_of(series), marker)
        lows, highs = [each.low for each in series.y], [each.high for each in series.y]
        axes.fill_between(x, lows, highs, color=shade, alpha=chart.shading, linewidth=0)
        values = [each.value for each in series.y]
        axes.plot(x, values, color=shade, linewidth=1.3, linestyle=dashes, marker=marker, ms=3)
    if chart.y.log and any(series.y for series in chart.series):
        axes.set_yscale("log")
    else:
        axes.set_ylim(*chart.y.limits or (0, None))
    axes.grid(axis="y", color="#dddddd", linewidth=0.5)
    dress(axes.yaxis, chart.y)


def ridges(axes: Axes, chart: Ridges) -> None:
    """Names are left to the page's legend, since a row has room only for its figures."""
    axes.set_xscale("log" if chart.x.log else "linear")
    for series, median in zip(chart.series, chart.medians, strict=True):
        shade, floor = colour(series.colour), chart.floor(series)
        look = {"facecolor": (shade, 0.35), "edgecolor": shade, "linestyle": style_of(series)}
        axes.fill(*chart.outline(series), linewidth=1, **look)
        axes.vlines(median.value, floor, floor + RIDGE, color=INK, linewidth=0.8)
        place = (chart.edges[0], floor + (1 + RIDGE) / 2)
        axes.text(*place, chart.typically(series), size=FONT, color=INK, va="center")
    axes.set(xlim=chart.x.limits, ylim=(0.98 - len(chart.rows), 1), yticks=[])
    axes.grid(axis="x", color="#dddddd", linewidth=0.5)
    axes.set_axisbelow(True)
    dress(axes.xaxis, chart.x)


def ranking(axes: Axes, chart: Ranking) -> None:
    for series in chart.series:
        rows, shade = [chart.labels.index(str(x)) for x in series.x], colour(series.colour)
        axes.hlines(rows, [e.low for e in series.y], [e.high for e in series.y], color=shade)
        axes.plot([each.value for each in series.y], rows, "o", color=shade, markersize=4)
        for row, each in zip(rows, series.y, strict=True) if chart.has_a_dot_a_row else ():
            figure = chart.rounding.say(each.value)
            axes.annotate(figure, (each.value, row), **ABOVE)
    axes.set_yticks(range(len(chart.labels)), list(map(label, chart.labels)))
    axes.margins(x=0.1)
    axes.set_axisbelow(True)
    if chart.x.limits:
        axes.set_xlim(*chart.x.limits)
    # Set by hand, or a label without a figure would be left off.
    axes.set_ylim(len(chart.labels) - 0.5, -0.7)
    axes.grid(axis="x", color="#dddddd", linewidth=0.5)


def waterfall(axes: Axes, chart: Waterfall) -> None:
    low, high = chart.limits
    words: dict[str, Any] = {"size": FONT, "color": INK, "va": "bottom"}
    for row, bar in enumerate(chart.bars):
        axes.barh(row, bar.end - bar.start, 0.3, bar.start, color=bar.colour, alpha=0.7)
        axes.hlines(row, max(bar.low, low), min(bar.high, high), color=INK, linewidth=0.8)
        axes.text(low, row - 0.18, "\n".join(map(printable, bar.lines)), **words)
        axes.text(high, row - 0.18, bar.figure, ha="right", weight="bold", **words)
    axes.set(xlim=chart.limits, ylim=(len(chart.bars) - 0.7, -0.8), yticks=[])
    dress(axes.xaxis, chart.x)


def heatmap(axes: Axes, chart: Heatmap) -> None:
    values = np.array([[tile.value for tile in row] for row in chart.tiles], dtype=float)
    shades = LinearSegmentedColormap.from_list(
        "", SEQUENTIAL if chart.centre is None else DIVERGING
    )
    low, high = chart.limits
    axes.pcolormesh(values, cmap=shades, vmin=low, vmax=high, edgecolors="white", linewidth=1)
    for y, row in enumerate(chart.tiles):
        for x, tile in enumerate(row):
            axes.text(x + 0.5, y + 0.5, tile.text, ha="center", va="center", size=FONT, color=INK)
    columns, rows = list(map(label, chart.columns)), list(map(label, chart.rows))
    is_crowded = len(columns) * max(map(len, columns)) > ACROSS
    axes.xaxis.tick_top()
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.tick_params("x", labelsize=FONT - 1.5, labelrotation=90 if is_crowded else 0)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.invert_yaxis()
