"""A sweep's grid in words, as a chart, as a table and as CSV."""

import math
from collections.abc import Iterable

from engine.words import capital
from pipelines.features.sweep.sweep import GridPoint, Sweep
from pipelines.render.charts.model import Axis, Chart, Heatmap, Lines, Series, Tile
from pipelines.render.table import Entry, Table, csv_bytes, labels
from pipelines.stats.figures import number
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import COMPARED, MEASURES, Measure
from pipelines.stats.units import COUNT


def estimate_in(cell: GridPoint, measure: Measure) -> Estimate:
    return measure.of(cell.run) if cell.run else UNKNOWN


def sweep_headline(sweep: Sweep, measure: Measure) -> str:
    known = [cell for cell in sweep.cells if not math.isnan(estimate_in(cell, measure).value)]
    if not known:
        return f"None of these settings gives a figure for “{measure.label}”."
    least, *_, most = sorted(2 * known, key=lambda cell: estimate_in(cell, measure).value)
    low, high = estimate_in(least, measure), estimate_in(most, measure)
    if not low.differs_from(high):
        return f"{measure.label}: {measure.unit.say(low.value)}, with no difference beyond noise."
    say = measure.unit.fit(high, baseline=low).say
    return (
        f"{measure.label}: from {say(low.value)} with {sweep.describe(least)}, to "
        f"{say(high.value)} with {sweep.describe(most)}."
    )


def impossible_cells(sweep: Sweep) -> list[str]:
    """Each reason once."""
    reasons: dict[str, list[GridPoint]] = {}
    for cell in sweep.cells:
        if not cell.run:
            reasons.setdefault(cell.problem, []).append(cell)
    return [
        f"{capital(sweep.describe(first))}{f' (and {len(more)} more)' if more else ''}: {reason}"
        for reason, (first, *more) in reasons.items()
    ]


def sweep_chart(sweep: Sweep, measure: Measure, colour: int = 0) -> Chart:
    across = sweep.varied[0]
    columns = [across.say(value) for value in across.values]
    if len(sweep.varied) == 1:
        is_numeric = all(column.replace(",", "").isdigit() for column in columns)
        x = [float(column.replace(",", "")) for column in columns] if is_numeric else columns
        series = Series(measure.label, colour, x, [estimate_in(c, measure) for c in sweep.cells])
        axes = Axis(across.title, COUNT, whole=True), Axis(measure.title, measure.unit)
        return Lines(measure.title, measure.meaning, *axes, [series], dots=True)
    down = sweep.varied[1]
    rows = [down.say(value) for value in down.values]
    tiles = [
        [tile(sweep, c, measure) for c in sweep.cells[row :: len(rows)]] for row in range(len(rows))
    ]
    return Heatmap(measure.title, measure.meaning, across.title, down.title, columns, rows, tiles)


def tile(sweep: Sweep, cell: GridPoint, measure: Measure) -> Tile:
    estimate, where = estimate_in(cell, measure), capital(sweep.describe(cell))
    if not cell.run:
        return Tile(None, "×", f"{where}: can't be played")
    rounding = measure.unit.fit(estimate)
    text, detail = rounding.number(estimate.value), f"{where}: {rounding.with_interval(estimate)}"
    return Tile(number(estimate.value), text, detail)


def sweep_table(sweep: Sweep, measures: list[Measure]) -> Table:
    rows = [
        labels(*sweep.said(cell))
        + [Entry.of(m.of(cell.run), m.unit) if cell.run else Entry("×") for m in measures]
        for cell in sweep.cells
    ]
    header = labels(*(each.title for each in sweep.varied), *(each.label for each in measures))
    return Table("Every cell, with its interval", "", header, rows, folded=True)


def sweep_csv(sweep: Sweep) -> bytes:
    measures = COMPARED if any(cell.run and cell.run.edge for cell in sweep.cells) else MEASURES
    figures = [f"{key}{end}" for key in measures for end in ("", "_low", "_high")]
    header = [*(each.key for each in sweep.varied), "run", "games", "problem", *figures]
    return csv_bytes(header, [csv_row(sweep, cell, measures.values()) for cell in sweep.cells])


def csv_row(sweep: Sweep, cell: GridPoint, measures: Iterable[Measure]) -> list[object]:
    pairs = zip(sweep.varied, cell.values, strict=True)
    row: list[object] = [varied.write(value) for varied, value in pairs]
    row += [cell.run.run, cell.run.games, ""] if cell.run else ["", "", cell.problem]
    for measure in measures:
        estimate = estimate_in(cell, measure)
        row += map(number, (estimate.value, estimate.low, estimate.high))
    return row
