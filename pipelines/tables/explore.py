"""The tables of sweeps and combos."""

from engine.reading.chains import WAR_NAMES, chain_name
from pipelines.analysis.figures import number
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measures import MEASURES, Measure
from pipelines.analysis.summary import Summary
from pipelines.analysis.units import SHARE
from pipelines.explore.claims import Claim
from pipelines.explore.findings import (
    MOST_ROWS,
    estimate_in,
    greatest_changes,
)
from pipelines.explore.following import what_follows
from pipelines.explore.influence import Influence
from pipelines.explore.sweep import GridPoint, Sweep
from pipelines.tables.comparison import entry
from pipelines.tables.model import Entry, Table, csv_bytes, labels


def sweep_table(sweep: Sweep, measures: list[Measure]) -> Table:
    rows = [
        labels(*sweep.said(cell))
        + [Entry.of(m.of(cell.run), m.unit) if cell.run else Entry("×") for m in measures]
        for cell in sweep.cells
    ]
    header = labels(*(each.title for each in sweep.varied), *(each.label for each in measures))
    return Table("Every cell", "", header, rows)


def sweep_csv(sweep: Sweep) -> bytes:
    """A deck's size is under `deck`. Its lowest card comes last, for programs that read that."""
    figures = [f"{key}{end}" for key in MEASURES for end in ("", "_low", "_high")]
    lowest = [each.dial.key for each in sweep.varied if each.sizes]
    header = [*(each.key for each in sweep.varied), "run", "games", "problem", *figures, *lowest]
    return csv_bytes(header, [csv_row(sweep, cell) for cell in sweep.cells])


def csv_row(sweep: Sweep, cell: GridPoint) -> list[object]:
    pairs = list(zip(sweep.varied, cell.values, strict=True))
    row: list[object] = [varied.write(value) for varied, value in pairs]
    row += [cell.run.run, cell.run.games, ""] if cell.run else ["", "", cell.problem]
    for measure in MEASURES.values():
        estimate = estimate_in(cell, measure)
        row += map(number, (estimate.value, estimate.low, estimate.high))
    return row + [value for varied, value in pairs if varied.sizes]


def influence_table(influence: Influence, measure: Measure) -> Table:
    changes = greatest_changes(influence, measure)
    rows = [[Entry(label), entry(cell)] for label, cell in changes.items()]
    return Table("Single changes", "", labels("Change", measure.label), rows)


def follows_table(run: Summary) -> Table:
    following = what_follows(run)
    kinds = next(iter(following.values()), {})
    rows = [
        [Entry(WAR_NAMES[war]), *(Entry.of(chance, SHARE) for chance in chances.values())]
        for war, chances in following.items()
    ]
    header = labels("After a", *(WAR_NAMES.get(kind, "Chain ends") for kind in kinds))
    return Table("What follows what", "", header, rows or [labels("No game had a war.")])


def last_chains_table(shares: dict[str, Estimate]) -> Table:
    rows = [
        [Entry(chain_name(chain) or "No war"), Entry.of(share, SHARE)]
        for chain, share in list(shares.items())[:MOST_ROWS]
    ]
    return Table("What the last turn holds", "", labels("Chain", "Share of games"), rows)


def claims_table(found: list[Claim]) -> Table:
    rows = []
    for game in dict.fromkeys(claim.game for claim in found):
        rows += [labels(game), *(labels(c.said, c.found) for c in found if c.game == game)]
    return Table(
        "The authors' claims", "", labels("The author says", "Play shows"), rows, prose=True
    )
