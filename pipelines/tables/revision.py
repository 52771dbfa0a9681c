"""The tables of a revision: its figures before and after, at each size of table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from engine.rules.choices import STYLE
from engine.rules.countries import COUNTRY
from engine.words import series
from pipelines.analysis.comparison import Cell
from pipelines.analysis.intervals import UNKNOWN, Estimate, spread
from pipelines.analysis.measures import EXPERTS_EDGE, MEASURES, Measure
from pipelines.analysis.names import with_names
from pipelines.analysis.units import SHARE, Unit
from pipelines.explore.revision import Revision, Version
from pipelines.tables.model import Entry, Table, labels

ALWAYS = ("typical_minutes", "long_minutes", "comebacks", "lead_changes", "routs")
IF_CHANGED = ("race_comebacks", "launches", "watching", "draws", "endless", "unfinished")


@dataclass(frozen=True)
class Figure:
    label: str
    unit: Unit
    meaning: str
    of: Callable[[Version], Estimate]

    @classmethod
    def measuring(cls, measure: Measure) -> "Figure":
        return cls(measure.label, measure.unit, measure.meaning, lambda at: measure.of(at.sample))

    def cells(self, revision: Revision, size: int) -> tuple[Cell, Cell]:
        was = self.of(revision.before[size]) if size in revision.before else UNKNOWN
        now = self.of(revision.after[size])
        rounding = self.unit.fit(was, now, baseline=was)
        return Cell(rounding, was, None), Cell(rounding, now, was)


SPREAD = Figure(
    "Countries' spread",
    replace(SHARE, suffix=SHARE.gap_suffix),
    "The strongest country's share of the wins, less the weakest's.",
    lambda at: spread(list(at.standings.win_rates.values())) if at.standings else UNKNOWN,
)
EDGE = Figure(
    EXPERTS_EDGE.label,
    EXPERTS_EDGE.unit,
    EXPERTS_EDGE.meaning,
    lambda at: at.edge.share if at.edge else UNKNOWN,
)


def figures(revision: Revision) -> list[Figure]:
    seat_wins = [key for key, measure in MEASURES.items() if measure.seat]
    others = [Figure.measuring(MEASURES[key]) for key in (*IF_CHANGED, *seat_wins)]
    return [
        *(Figure.measuring(MEASURES[key]) for key in ALWAYS),
        *[SPREAD, EDGE] * has_countries(revision),
        *(f for f in others if any(f.cells(revision, size)[1].differs for size in revision.after)),
    ]


def has_countries(revision: Revision) -> bool:
    return any(version.standings for version in revision.after.values())


def revision_tables(revision: Revision) -> list[Table]:
    """Of up to four sizes each, which is what fits across a page."""
    sizes, shown = list(revision.after), figures(revision)
    parts = [sizes[first : first + 4] for first in range(0, len(sizes), 4)]
    tables = [before_and_after("The figures", revision, shown, part) for part in parts]
    if has_countries(revision):
        ranked = next(version.standings for version in revision.after.values() if version.standings)
        rates = [win_rate(country) for country in ranked.win_rates]
        tables.append(before_and_after("Each country's share of the wins", revision, rates, sizes))
    return tables


def win_rate(country: str) -> Figure:
    def of(version: Version) -> Estimate:
        return version.standings.win_rates.get(country, UNKNOWN) if version.standings else UNKNOWN

    return Figure(COUNTRY.say(country), SHARE, "", of)


def before_and_after(
    title: str, revision: Revision, shown: list[Figure], sizes: list[int]
) -> Table:
    largest = revision.after[max(sizes)].sample.rules
    rows = [
        [
            Entry(with_names(largest, figure.label)),
            *(entry(*figure.cells(revision, size)) for size in sizes),
        ]
        for figure in shown
    ]
    return Table(title, "", labels("Old → new", *(f"{size} players" for size in sizes)), rows)


def entry(was: Cell, now: Cell) -> Entry:
    both = [Entry.rounded(cell.estimate, cell.rounding) for cell in (was, now)]
    if not any(each.figure for each in both):
        return both[0]
    intervals = " → ".join(each.detail or "–" for each in both) * any(e.detail for e in both)
    return Entry(" → ".join(each.text for each in both), intervals, now.change, now.differs)


def method(revision: Revision) -> Iterator[str]:
    versions = [*revision.before.values(), *revision.after.values()]
    games = series(f"{at.sample.games:,} for {size}" for size, at in revision.after.items())
    pace = revision.pace.describe(*(version.sample.rules for version in versions))
    yield f"From simulated games of the new rules ({games} players), from seed {revision.seed}."
    yield f"Minutes assume {pace}."
    yield "Intervals are 95%, and a difference is given only when it is beyond noise."
    if styles := [t.sample.rules.styles[0] for t in versions if t.sample.rules.mad]:
        yield f"Everyone plays as {', then as '.join(map(STYLE.say, dict.fromkeys(styles)))}."
    if any(version.standings for version in versions):
        yield "Every lineup of different countries is played equally often, whoever is seated."
    for remark in dict.fromkeys(version.remark for version in versions if version.remark):
        yield f"Where the countries have no figures, the games were played without them. {remark}"
    if unseated := revision.after.keys() - revision.before.keys():
        yield f"The old rules can't be played by {series(sorted(unseated), 'or')}."


def meanings(revision: Revision) -> list[tuple[str, str]]:
    shown = (each for each in figures(revision) if not each.label.startswith("Player"))
    return [(each.label, each.meaning) for each in shown]
