"""The charts and tables of a sweep."""

from engine import Rules
from engine.words import capital
from pipelines.features.sweep.findings import estimate_in, greatest_changes, top_cards_name
from pipelines.features.sweep.influence import Influence
from pipelines.features.sweep.sweep import GridPoint, Sweep
from pipelines.render.charts.model import Axis, Chart, Heatmap, Lines, Ranking, Series, Tile
from pipelines.render.comparison import entry
from pipelines.render.table import Entry, Table, csv_bytes, labels
from pipelines.stats.figures import number
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import MEASURES, Measure
from pipelines.stats.names import player_name
from pipelines.stats.units import COUNT, SHARE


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


def influence_chart(influence: Influence, measure: Measure, colour: int) -> Ranking:
    changes = greatest_changes(influence, measure)
    series = Series(measure.label, colour, [*changes], [c.estimate for c in changes.values()])
    caption = "After each change alone. The dotted line is the rules as they are."
    axis = Axis(measure.title, measure.unit)
    return Ranking(measure.title, caption, axis, [series], measure.of(influence.usual).value)


def deal_chart(rules: Rules, chances: dict[int, Estimate], colour: int) -> Lines:
    first = player_name(rules, 1)
    return Lines(
        "Win chance by top cards dealt",
        "The steeper the line, the more is decided before a card is turned.",
        Axis(f"{capital(top_cards_name(rules))} dealt to {first}", COUNT, whole=True),
        Axis(f"{first} wins", SHARE, (0, 1.02)),
        [Series(f"{first} wins", colour, list(chances), list(chances.values()))],
        dots=True,
    )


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
