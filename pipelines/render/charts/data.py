"""A chart's numbers as CSV, and the line that says how a chart was made."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version

from engine import Variant
from engine.rules.choices import PRESET
from pipelines.render.charts.model import INTERVAL, Axis, Chart, Heatmap, Lines, Ridges
from pipelines.render.table import csv_bytes
from pipelines.stats.figures import number
from pipelines.stats.intervals import Estimate
from pipelines.stats.pace import Pace

Row = list[object]


@cache
def maker() -> str:
    return f"Warlab {version('warlab')}"


def how_made(played: str, seed: int, variants: Iterable[Variant], pace: Pace | None = None) -> str:
    """`played` is such as `20,000 games of each`."""
    variants = list(variants)
    paced = f", at {pace.describe(*(each.rules for each in variants))}" if pace else ""
    made = f"Made with {maker()} from {played}, seed {seed}{paced}."
    return " ".join([made, "Rules:", *map(rules_of, variants)])


def rules_of(variant: Variant) -> str:
    own = variant.in_brief()
    return own if variant.name == PRESET.say(variant.base) else f"{variant.name} is {own}"


def chart_csv(chart: Chart, made: str) -> bytes:
    """One table, so that any program can read it. Its words are at the end of the first row."""
    header, *rows = rows_of(chart)
    first, *others = rows or [[None] * len(header)]
    return csv_bytes(
        [*map(str, header), "Chart", "Caption", "How it was made"],
        [[*first, chart.title, chart.caption, made], *([*row, None, None, None] for row in others)],
    )


def rows_of(chart: Chart) -> Iterator[Row]:
    """The header first."""
    if isinstance(chart, Heatmap):
        yield [chart.down or "Row", chart.across or "Column", chart.value, "Shown as", "Detail"]
        for name, tiles in zip(chart.rows, chart.tiles, strict=True):
            for column, tile in zip(chart.columns, tiles, strict=True):
                yield [name, column, tile.value, tile.text, tile.detail.replace("\n", "; ")]
    elif isinstance(chart, Ridges):
        length = chart.x.unit.name.capitalize()
        yield ["Series", f"{length}, over", f"{length}, up to", *figure_titles(chart.y)]
        for series in chart.series:
            for start, end, share in zip(chart.edges, series.x, series.y, strict=False):
                yield [series.name, start, end, *figure(share)]
    else:
        if isinstance(chart, Lines):
            header = ["Series", title_of(chart.x), *figure_titles(chart.y, chart.band)]
        else:
            header = ["Series", "Name", *figure_titles(chart.x)]
        yield header
        for series in chart.series:
            for x, y in zip(series.x, series.y, strict=True):
                yield [series.name, x, *figure(y)][: len(header)]


def title_of(axis: Axis) -> str:
    return axis.title + (" (1 is 100%)" if axis.unit.scale == 100 else "")


def figure_titles(axis: Axis, band: str = INTERVAL) -> Row:
    return [title_of(axis), *((f"{band} from", f"{band} to") if band else ())]


def figure(estimate: Estimate) -> Row:
    return [number(each) for each in (estimate.value, estimate.low, estimate.high)]
