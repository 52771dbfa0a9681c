"""The charts and tables of editions."""

from collections.abc import Sequence

from pipelines.features.editions.edition import (
    GOALS,
    Edition,
    Verdict,
    changed_parameters,
    verdicts,
)
from pipelines.features.editions.findings import aims, method
from pipelines.features.editions.question import Question
from pipelines.lineups import over_lineups
from pipelines.render.charts.model import Axis, Ranking, Series
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import COMPARED, EXPERTS_EDGE
from pipelines.stats.units import MINUTES, PER_GAME, SHARE, Unit

POINTS = Unit("points from even", " pts", " pts", scale=100)


def evenness(edition: Edition) -> Ranking:
    """Every size of table on one scale."""
    series = []
    for colour, table in enumerate(edition.tables):
        even = 1 / table.players
        gaps = [
            Estimate(s.value - even, s.low - even, s.high - even) for s in table.countries.values()
        ]
        series.append(Series(f"{table.players} players", colour, list(table.countries), gaps))
    caption = "Each country's share of the wins less an even one, with its 95% interval."
    return Ranking("How even the countries are", caption, Axis("From even", POINTS), series, 0)


def typical_lengths(editions: Sequence[Edition], question: Question) -> Ranking:
    titles = [edition.title for edition in editions]
    series = [
        Series(f"{alike[0].players} players", colour, titles, [table.typical for table in alike])
        for colour, alike in enumerate(zip(*(edition.tables for edition in editions), strict=True))
    ]
    caption = f"With its 95% interval. The goal is {aims(question)['length']}."
    return Ranking("A typical game of each edition", caption, Axis("Minutes", MINUTES), series)


MORE_FIGURES = ("long_minutes", "comebacks", "race_comebacks", EXPERTS_EDGE.key)


def sizes(edition: Edition) -> list[str]:
    return [f"{table.players} players" for table in edition.tables]


def goals_table(edition: Edition, question: Question) -> Table:
    found, wanted = verdicts(edition, question), aims(question)
    pooled = {"length": over_lineups(GOALS["length"])} if question.variant.rules.mad else {}
    rows = [
        [Entry(label, wanted[goal]), *(verdict_entry(v) for v in found if v.goal == goal)]
        for goal, label in (GOALS | pooled).items()
    ]
    rows = [row for row in rows if row[1:]]
    return Table("The goals", method(edition, question), labels("Goal", *sizes(edition)), rows)


def verdict_entry(verdict: Verdict) -> Entry:
    mark = "✗ missed" if verdict.miss else "✓"
    return Entry(verdict.figure, verdict.detail, mark, bool(verdict.miss), hint=verdict.miss)


def changes_table(edition: Edition, question: Question) -> Table:
    pairs = [(question.as_written(t.players), edition.rules_for(t.players)) for t in edition.tables]
    changed = dict.fromkeys(parameter for pair in pairs for parameter in changed_parameters(*pair))
    rows = []
    for parameter in sorted(changed, key=lambda parameter: parameter.country):
        was, now = (
            [parameter.say(parameter.value_in(r)) for r in side]
            for side in zip(*pairs, strict=True)
        )
        both = zip(was, now, strict=True)
        values = (Entry(new, strong=True) if new != old else Entry("", new) for old, new in both)
        before = was[0] if len(set(was)) == 1 else ", ".join(was)
        rows.append([Entry(parameter.label, f"was {before}"), *values])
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
        rival = "habit" if edges[0].habit else "fixed style"
        rows.append(labels(f"The best {rival}", *(edge.rival.label for edge in edges)))
    if pairings := [table.worst_pairing for table in tables if table.worst_pairing]:
        bare = [table.without_countries for table in tables if table.without_countries]
        rows += [
            [Entry("The expert's launches"), *(Entry.of(e.launches, PER_GAME) for e in edges)],
            [Entry("Typical game without countries"), *(Entry.of(each, MINUTES) for each in bare)],
            [
                Entry("Most lopsided pairing"),
                *(Entry(SHARE.with_interval(s), f"{a} against {b}") for a, b, s in pairings),
            ],
        ]
    return Table("More figures", "", labels("Measure", *sizes(edition)), rows, folded=True)
