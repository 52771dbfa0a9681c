"""The tables of a sweep."""

from pipelines.features.sweep.findings import estimate_in, greatest_changes
from pipelines.features.sweep.influence import Influence
from pipelines.features.sweep.sweep import GridPoint, Sweep
from pipelines.render.comparison import entry
from pipelines.render.table import Entry, Table, csv_bytes, labels
from pipelines.stats.figures import number
from pipelines.stats.measures import MEASURES, Measure


def sweep_table(sweep: Sweep, measures: list[Measure]) -> Table:
    rows = [
        labels(*sweep.said(cell))
        + [Entry.of(m.of(cell.run), m.unit) if cell.run else Entry("×") for m in measures]
        for cell in sweep.cells
    ]
    header = labels(*(each.title for each in sweep.varied), *(each.label for each in measures))
    return Table("Every cell", "", header, rows)


def sweep_csv(sweep: Sweep) -> bytes:
    figures = [f"{key}{end}" for key in MEASURES for end in ("", "_low", "_high")]
    header = [*(each.key for each in sweep.varied), "run", "games", "problem", *figures]
    return csv_bytes(header, [csv_row(sweep, cell) for cell in sweep.cells])


def csv_row(sweep: Sweep, cell: GridPoint) -> list[object]:
    pairs = zip(sweep.varied, cell.values, strict=True)
    row: list[object] = [varied.write(value) for varied, value in pairs]
    row += [cell.run.run, cell.run.games, ""] if cell.run else ["", "", cell.problem]
    for measure in MEASURES.values():
        estimate = estimate_in(cell, measure)
        row += map(number, (estimate.value, estimate.low, estimate.high))
    return row


def influence_table(influence: Influence, measure: Measure) -> Table:
    changes = greatest_changes(influence, measure)
    rows = [[Entry(label), entry(cell)] for label, cell in changes.items()]
    return Table("Single changes", "", labels("Change", measure.label), rows)
