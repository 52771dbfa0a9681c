"""The tables of an edition."""

from engine.rules.choices import STYLE
from pipelines.analysis.intervals import UNKNOWN
from pipelines.analysis.measures import COMPARED, EXPERTS_EDGE
from pipelines.analysis.units import MINUTES, PER_GAME, SHARE
from pipelines.balancing.editions.brief import Brief
from pipelines.balancing.editions.edition import GOALS, Edition, Verdict, changed_dials, verdicts
from pipelines.balancing.editions.findings import aims, method
from pipelines.balancing.lineups import over_lineups
from pipelines.tables.model import Entry, Table, labels

MORE_FIGURES = ("long_minutes", "comebacks", "race_comebacks", EXPERTS_EDGE.key)


def sizes(edition: Edition) -> list[str]:
    return [f"{table.players} players" for table in edition.tables]


def goals_table(edition: Edition, brief: Brief) -> Table:
    found, wanted = verdicts(edition, brief), aims(brief)
    pooled = {"length": over_lineups(GOALS["length"])} if brief.variant.rules.mad else {}
    rows = [
        [Entry(label, wanted[goal]), *(verdict_entry(v) for v in found if v.goal == goal)]
        for goal, label in (GOALS | pooled).items()
    ]
    rows = [row for row in rows if row[1:]]
    return Table("The goals", method(edition, brief), labels("Goal", *sizes(edition)), rows)


def verdict_entry(verdict: Verdict) -> Entry:
    mark = "✗ missed" if verdict.miss else "✓"
    return Entry(verdict.figure, verdict.detail, mark, bool(verdict.miss), hint=verdict.miss)


def changes_table(edition: Edition, brief: Brief) -> Table:
    pairs = [(brief.as_written(t.players), edition.rules_for(t.players)) for t in edition.tables]
    changed = dict.fromkeys(dial for pair in pairs for dial in changed_dials(*pair))
    rows = []
    for dial in sorted(changed, key=lambda dial: dial.country):
        was, now = ([dial.say(dial.value_in(r)) for r in side] for side in zip(*pairs, strict=True))
        both = zip(was, now, strict=True)
        values = (Entry(new, strong=True) if new != old else Entry("", new) for old, new in both)
        before = was[0] if len(set(was)) == 1 else ", ".join(was)
        rows.append([Entry(dial.label, f"was {before}"), *values])
    rows = rows or [labels("Nothing", *[""] * len(pairs))]
    return Table("What changes", "", labels("Setting", *sizes(edition)), rows)


def more_figures_table(edition: Edition) -> Table:
    tables = edition.tables
    is_pooled, measured = edition.variant.rules.mad, list(map(edition.measures, tables))
    rows = [
        [
            Entry(
                over_lineups(measure.label) if is_pooled else measure.label, hint=measure.meaning
            ),
            *(Entry.of(each.get(measure.key, UNKNOWN), measure.unit) for each in measured),
        ]
        for measure in (COMPARED[key] for key in MORE_FIGURES)
        if any(measure.key in each for each in measured)
    ]
    if edges := [table.edge for table in tables if table.edge]:
        pairings = [table.worst_pairing for table in tables if table.worst_pairing]
        bare = [table.without_countries for table in tables if table.without_countries]
        rows += [
            labels("The best fixed style", *(STYLE.say(edge.style) for edge in edges)),
            [Entry("The expert's launches"), *(Entry.of(e.launches, PER_GAME) for e in edges)],
            [Entry("Typical game without countries"), *(Entry.of(each, MINUTES) for each in bare)],
            [
                Entry("Most lopsided pairing"),
                *(Entry(SHARE.with_interval(s), f"{a} against {b}") for a, b, s in pairings),
            ],
        ]
    return Table("More figures", "", labels("Measure", *sizes(edition)), rows)
