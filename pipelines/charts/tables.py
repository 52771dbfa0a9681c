"""The tables of a comparison."""

from dataclasses import replace

from pipelines.analysis.combos import Combo, commonest_and_rarest, how_often, how_often_interval
from pipelines.analysis.comparison import Cell, Comparison
from pipelines.analysis.figures import number
from pipelines.analysis.summary import Summary
from pipelines.analysis.units import SHARE
from pipelines.tables import Entry, Table, labels


def comparison_table(comparison: Comparison, unit: str = "minutes") -> Table:
    several = len(comparison.summaries) > 1
    header = [
        Entry(run.name, "baseline" if several and place == comparison.baseline else "", colour=c)
        for place, (c, run) in enumerate(comparison.coloured)
    ]
    rows = [
        [Entry(row.measure.label, hint=row.measure.meaning), *map(entry, row.cells)]
        for row in comparison.rows(unit)
    ]
    caption = "Beside each figure is its 95% interval."
    if several:
        caption += " A difference from the baseline is shown only when it is beyond noise."
    return Table("Side by side", caption, [Entry("Measure"), *header], rows)


def entry(cell: Cell) -> Entry:
    plain = Entry.of(cell.estimate, cell.unit, cell.differs)
    gap = cell.difference
    hint = f"Difference: {cell.unit.gap(gap.low)} to {cell.unit.gap(gap.high)}" * gap.is_finite
    text = f"{cell.note} {plain.text}".strip()
    return replace(plain, text=text, change=cell.change, hint=hint, gap=number(gap.value))


def combo_table(run: Summary, colour: int) -> Table:
    commonest, rarest = commonest_and_rarest(run)
    rows = [combo_row(combo) for combo in commonest]
    rows += [labels("Rarest seen"), *map(combo_row, reversed(rarest))] if rarest else []
    header = [Entry(run.name, colour=colour), *labels("Turns up in")]
    return Table(
        f"Combos of {run.name}", "", header, rows or [labels("No two wars came in a row.", "")]
    )


def combo_row(combo: Combo) -> list[Entry]:
    chance = combo.per_game
    often = Entry(how_often(chance), how_often_interval(chance), figure=(chance, SHARE))
    return [Entry(combo.name), often]
