"""The charts and tables of sweeps and combos."""

import math

from engine import Rules
from engine.cards import card_name
from engine.chains import WAR_NAMES, chain_name
from engine.words import capital
from pipelines.analysis import comparison
from pipelines.analysis.figures import number
from pipelines.analysis.intervals import UNKNOWN, Estimate
from pipelines.analysis.measures import MEASURES, Measure
from pipelines.analysis.summary import Summary
from pipelines.analysis.units import COUNT, ROUGH_SHARE, SHARE
from pipelines.charts.model import Axis, Chart, Heatmap, Lines, Ranking, Series, Tile
from pipelines.charts.tables import entry
from pipelines.explore.claims import Claim
from pipelines.explore.following import what_follows
from pipelines.explore.influence import Influence
from pipelines.explore.sweep import Cell, Sweep
from pipelines.tables import Entry, Table, csv_bytes, labels

MOST_ROWS = 8


def estimate_in(cell: Cell, measure: Measure) -> Estimate:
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


def tile(sweep: Sweep, cell: Cell, measure: Measure) -> Tile:
    estimate, where = estimate_in(cell, measure), capital(sweep.describe(cell))
    if not cell.run:
        return Tile(None, "×", f"{where}: can't be played")
    rounding = measure.unit.fit(estimate)
    text, detail = rounding.number(estimate.value), f"{where}: {rounding.with_interval(estimate)}"
    return Tile(number(estimate.value), text, detail)


def impossible_cells(sweep: Sweep) -> list[str]:
    """Each reason once."""
    reasons: dict[str, list[Cell]] = {}
    for cell in sweep.cells:
        if not cell.run:
            reasons.setdefault(cell.problem, []).append(cell)
    return [
        f"{capital(sweep.describe(first))}{f' (and {len(more)} more)' if more else ''}: {reason}"
        for reason, (first, *more) in reasons.items()
    ]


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


def csv_row(sweep: Sweep, cell: Cell) -> list[object]:
    pairs = list(zip(sweep.varied, cell.values, strict=True))
    row: list[object] = [varied.write(value) for varied, value in pairs]
    row += [cell.run.run, cell.run.games, ""] if cell.run else ["", "", cell.problem]
    for measure in MEASURES.values():
        estimate = estimate_in(cell, measure)
        row += map(number, (estimate.value, estimate.low, estimate.high))
    return row + [value for varied, value in pairs if varied.sizes]


def greatest_changes(influence: Influence, measure: Measure) -> dict[str, comparison.Cell]:
    """Each against the rules as they are, and all rounded alike."""
    before, ranked = measure.of(influence.usual), influence.ranked(measure)[:MOST_ROWS]
    after = {label: measure.of(influence.changed[label]) for label, _ in ranked}
    rounding = measure.unit.fit(*after.values(), baseline=before)
    return {label: comparison.Cell(rounding, now, before) for label, now in after.items()}


def influence_headline(influence: Influence, measure: Measure) -> str:
    changes, tried = greatest_changes(influence, measure), len(influence.changed)
    if not changes:
        return f"None of {tried} single changes moves “{measure.label}” by a measurable amount."
    (label, cell), *_ = changes.items()
    return (
        f"Of {tried} single changes, “{label}” moves “{measure.label}” most: "
        f"{cell.change}, from {cell.rounding.say(measure.of(influence.usual).value)}."
    )


def influence_chart(influence: Influence, measure: Measure, colour: int) -> Ranking:
    changes = greatest_changes(influence, measure)
    series = Series(measure.label, colour, [*changes], [c.estimate for c in changes.values()])
    caption = "After each change alone. The dotted line is the rules as they are."
    axis = Axis(measure.title, measure.unit)
    return Ranking(measure.title, caption, axis, [series], measure.of(influence.usual).value)


def influence_table(influence: Influence, measure: Measure) -> Table:
    changes = greatest_changes(influence, measure)
    rows = [[Entry(label), entry(cell)] for label, cell in changes.items()]
    return Table("Single changes", "", labels("Change", measure.label), rows)


def top_cards_name(rules: Rules) -> str:
    return f"{card_name(rules.highest)}s" + " and jokers" * bool(rules.jokers)


def deal_headline(rules: Rules, chances: dict[int, Estimate]) -> str:
    if len(chances) < 2:
        return f"Player 1 always gets as many {top_cards_name(rules)}, so only the shuffle matters."
    fewest, most = min(chances), max(chances)
    return (
        f"Player 1 wins {ROUGH_SHARE.say(chances[fewest].value)} of games with {fewest} of the "
        f"{top_cards_name(rules)}, and {ROUGH_SHARE.say(chances[most].value)} with {most}."
    )


def deal_chart(rules: Rules, chances: dict[int, Estimate], colour: int) -> Lines:
    return Lines(
        "Win chance by top cards dealt",
        "The steeper the line, the more is decided before a card is turned.",
        Axis(f"{capital(top_cards_name(rules))} dealt to Player 1", COUNT, whole=True),
        Axis("Player 1 wins", SHARE, (0, 1.02)),
        [Series("Player 1 wins", colour, list(chances), list(chances.values()))],
        dots=True,
    )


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
