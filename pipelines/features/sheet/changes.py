"""What changed since an older version: the rules, and the figures at each size of table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from engine import Rules, Variant
from engine.rulebook.changes import changes_since
from engine.rules.choices import STYLE
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.words import series
from pipelines.features.sheet.revision import AllLineups, Revision
from pipelines.lineups import over_lineups, title_of
from pipelines.render.document import Block, Bullets, Terms, Text, with_headings
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.attribution import SPREAD
from pipelines.stats.comparison import OF_A_RACE, Cell
from pipelines.stats.intervals import UNKNOWN, Estimate, spread
from pipelines.stats.measures import COMPARED, EXPERTS_EDGE, MEASURES, Measure
from pipelines.stats.summary import with_names
from pipelines.stats.units import SHARE, Unit

OF_LINEUPS = ("typical_minutes", "long_minutes", "comebacks")
WHERE_THEY_APPLY = (*OF_LINEUPS, "lead_changes", *OF_A_RACE, "routs", EXPERTS_EDGE.key)
IF_CHANGED = ("launches", "watching", "draws", "endless", "unfinished")
MOST_SIZES = 4  # that fit across a page

Row = tuple[str, Callable[[int], Sequence[Cell]]]  # a label, and old and new at a size of table


def what_changed(old: Variant, new: Variant, revision: Revision) -> list[Block]:
    rules = [Text(c.text, only=c.only) for c in changes_since(old, new, list(revision.after))]
    return [
        Text(f"What changed since {old.name}", "section"),
        Bullets(rules or ["Nothing: the rules are the same."]),
        *with_headings(revision_tables(revision)),
        *each_change(revision),
        Text(" ".join(method(revision)), "note"),
        Terms(meanings(revision), small_print=True),
    ]


def each_change(revision: Revision) -> list[Block]:
    if not (found := revision.each_change):
        return []
    title = f"What each change did, with {found.found.changes.new.rules.players} players"
    return [Text(title, "heading"), Text(" ".join(found.answer())), found.parts_table()]


def compared(revision: Revision, measure: Measure, size: int) -> Sequence[Cell]:
    """Compare's own cells, old and new."""
    *old, new = revision.comparison(size).row(measure).cells
    return old[0] if old else Cell(new.rounding, UNKNOWN, None), new


def measures(revision: Revision) -> list[Measure]:
    def applies(measure: Measure) -> bool:
        return any(measure.matters(version.run) for version in revision.after.values())

    def has_changed(measure: Measure) -> bool:
        return any(compared(revision, measure, size)[1].differs for size in revision.after)

    seat_wins = (measure for measure in MEASURES.values() if measure.seat)
    return [
        *filter(applies, (COMPARED[key] for key in WHERE_THEY_APPLY)),
        *filter(has_changed, (*(MEASURES[key] for key in IF_CHANGED), *seat_wins)),
    ]


def lineups_of(revision: Revision) -> list[AllLineups]:
    return [version.lineups for version in revision.after.values() if version.lineups]


def revision_tables(revision: Revision) -> list[Table]:
    sizes = list(revision.after)
    largest = revision.after[max(sizes)].run.rules
    rows: list[Row] = [
        (with_names(largest, each.label), partial(compared, revision, each))
        for each in measures(revision)
    ]
    parts = (sizes[first : first + MOST_SIZES] for first in range(0, len(sizes), MOST_SIZES))
    tables = [table("The figures", rows, part) for part in parts]
    if lineups := lineups_of(revision):
        wins = (win_rate(revision, country) for country in lineups[0].rates)
        tables.append(table("When everyone has a country", pooled(revision), sizes))
        tables.append(table("Each country's share of the wins", wins, sizes))
    return tables


def table(title: str, rows: Iterable[Row], sizes: Sequence[int]) -> Table:
    header = labels("Old → new", *(f"{size} players" for size in sizes))
    body = [[Entry(label), *(entry(*cells(size)) for size in sizes)] for label, cells in rows]
    return Table(title, "", header, body)


def of_lineups(
    revision: Revision, label: str, unit: Unit, of: Callable[[AllLineups], Estimate]
) -> Row:
    def cells(size: int) -> Sequence[Cell]:
        versions = (each.get(size) for each in (revision.before, revision.after))
        was, now = (of(each.lineups) if each and each.lineups else UNKNOWN for each in versions)
        rounding = unit.fit(was, now, baseline=was)
        return Cell(rounding, was, None), Cell(rounding, now, was)

    return label, cells


def pooled(revision: Revision) -> Iterator[Row]:
    def row(measure: Measure) -> Row:
        label = over_lineups(measure.label)
        return of_lineups(revision, label, measure.unit, lambda at: measure.of(at.played.sample))

    yield from (row(MEASURES[key]) for key in OF_LINEUPS)
    yield of_lineups(revision, over_lineups(EXPERTS_EDGE.label), SHARE, lambda at: at.edge.share)
    yield of_lineups(revision, SPREAD.label, SPREAD.unit, lambda at: spread([*at.rates.values()]))


def win_rate(revision: Revision, country: str) -> Row:
    return of_lineups(
        revision, COUNTRY.say(country), SHARE, lambda at: at.rates.get(country, UNKNOWN)
    )


def entry(was: Cell, now: Cell) -> Entry:
    both = [Entry.rounded(cell.estimate, cell.rounding) for cell in (was, now)]
    if not any(each.figure for each in both):
        return both[0]
    has_intervals = any(each.detail for each in both)
    intervals = " → ".join(each.detail or "–" for each in both) if has_intervals else ""
    return Entry(" → ".join(each.text for each in both), intervals, now.change, now.differs)


def method(revision: Revision) -> Iterator[str]:
    versions = [*revision.before.values(), *revision.after.values()]
    tables = [version.run.rules for version in versions]
    yield (
        f"The figures are Compare's, from {versions[0].run.games:,} simulated games of each "
        f"version at each table, from seed {revision.seed}."
    )
    yield f"Minutes assume {revision.pace.describe(*tables)}."
    yield "Intervals are 95%, and a difference is given only when it is beyond noise."
    if with_nukes := [rules for rules in tables if rules.mad]:
        styles = dict.fromkeys(chain(*(rules.styles for rules in with_nukes)))
        yield f"Players decide as {series(map(STYLE.say, styles))}."
        yield on_seating(with_nukes)
    if lineups := lineups_of(revision):
        games = (f"{at.played.sample.games:,} for {at.played.sample.players}" for at in lineups)
        yield (
            "In the other tables, all lineups of different countries are played equally often, in "
            f"seat 1's style ({series(games)} players)."
        )
    if (found := revision.each_change) and found.found.asked.countries:
        more = found.found.asked.games_a_pairing
        yield f"At the smallest table, the countries' shares are from {more:,} games a pairing."
    for remark in dict.fromkeys(version.remark for version in versions if version.remark):
        yield f"Some tables have no figures for the countries. {remark}"
    if unseated := revision.after.keys() - revision.before.keys():
        yield f"The old rules can't be played by {series(sorted(unseated), 'or')}."


def on_seating(tables: Sequence[Rules]) -> str:
    if all(set(rules.countries) == {NO_COUNTRY} for rules in tables):
        return "In “The figures”, nobody has a country."
    seated = dict.fromkeys(title_of(rules.countries) for rules in tables)
    return f"In “The figures”, the seats are as the rules give them: {'; '.join(seated)}."


def meanings(revision: Revision) -> list[tuple[str, str]]:
    shown = [*measures(revision), *([SPREAD] if lineups_of(revision) else [])]
    return [(each.label, each.meaning) for each in shown if not each.seat]
