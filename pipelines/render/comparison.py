"""The tables of a comparison."""

from dataclasses import replace

from pipelines.render.table import Entry, Table, labels
from pipelines.stats.combos import Combo, commonest_and_rarest, how_often
from pipelines.stats.comparison import Cell, Comparison
from pipelines.stats.figures import number
from pipelines.stats.summary import Summary
from pipelines.stats.units import SHARE

BASELINE = "baseline"


def comparison_table(comparison: Comparison, unit: str = "minutes", topic: str = "") -> Table:
    """Of every measure, or of a topic's few."""
    several = len(comparison.summaries) > 1
    header = [
        Entry(run.name, BASELINE if several and place == comparison.baseline else "", colour=c)
        for place, (c, run) in enumerate(comparison.coloured)
    ]
    rows = [
        [Entry(row.label, hint=row.measure.meaning), *map(entry, row.cells)]
        for row in comparison.rows(unit, topic)
    ]
    caption = "Beside each figure is its 95% interval."
    if several:
        caption += " A difference from the baseline is shown only when it is beyond noise."
    return Table(topic.capitalize() or "Side by side", caption, [Entry("Measure"), *header], rows)


def entry(cell: Cell) -> Entry:
    plain, gap = Entry.rounded(cell.estimate, cell.rounding), cell.difference
    hint = ""
    if cell.baseline and gap.is_finite:
        interval = cell.rounding.gap_interval(cell.estimate, cell.baseline, cell.correlation)
        hint = f"Difference: {interval}"
    text = f"{cell.note} {plain.text}".strip()
    return replace(
        plain, text=text, change=cell.change, strong=cell.differs, hint=hint, gap=number(gap.value)
    )


def combo_table(run: Summary, colour: int) -> Table:
    commonest, rarest = commonest_and_rarest(run)
    rows = [combo_row(combo) for combo in commonest]
    rows += [labels("Rarest seen"), *map(combo_row, reversed(rarest))] if rarest else []
    header = [Entry(run.name, colour=colour), *labels("Turns up in")]
    rows = rows or [labels("No two wars came in a row.", "")]
    return Table(f"Combos of {run.name}", "", header, rows, short_title="Combos")


def combo_row(combo: Combo) -> list[Entry]:
    return [Entry(combo.name), Entry(*how_often(combo.per_game), figure=(combo.per_game, SHARE))]
