"""`history`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from engine import InputError
from engine.progress import step, steps
from engine.rulebook.changes import changes_since
from engine.rules.changes import setting_changed
from engine.words import count, quoted, series
from pipelines.features.arguments import pace_from, unit_from
from pipelines.features.compare.result import CompareResult
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.features.playtests.result import Logged, logged_under
from pipelines.features.result import MEASURED, Result, frame
from pipelines.render.charts.data import how_made
from pipelines.render.charts.model import Axis, Lines, Series
from pipelines.render.document import Block, Bullets, Text, notes
from pipelines.render.progress_bars import Progress, running
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.attribution import Asked, played
from pipelines.stats.comparison import Comparison
from pipelines.stats.figures import estimate_data
from pipelines.stats.measures import MEASURES, Measure, measure_named
from pipelines.stats.summary import Summary
from pipelines.store import saved
from pipelines.store.saved import History, Version
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import Store

BESIDE = ("typical_{}", "long_{}", "comebacks")


@dataclass(frozen=True, repr=False, eq=False)
class HistoryResult(Result):
    """A saved variant's versions.

    `table` has a row for each `version` and `measure`, with its date `saved` and its `note`.
    `steps[3]` is what `explain` finds from version 2 to version 3.
    """

    history: History
    comparison: Comparison  # of the versions, in order
    logs: Mapping[int, Sequence[Logged]]  # by version
    unit: str = "minutes"
    chosen: str = ""  # a measure's key
    steps: Mapping[int, ExplainResult] = field(default_factory=dict)

    @property
    def measure(self) -> Measure:
        """Internal: the one that the headline and the chart are about."""
        return MEASURES[self.chosen or f"typical_{self.unit}"]

    def answer(self) -> list[str]:
        numbers, row = self.history.numbers, self.comparison.row(self.measure)
        names = [f"v{number}" for number in numbers]
        chain = " → ".join(names if len(names) <= 4 else [*names[:2], "…", names[-1]])
        ends = {names[place]: row.cells[place] for place in (0, -1)}
        figures = (f"{c.rounding.with_interval(c.estimate)} in {v}" for v, c in ends.items())
        headline = f"{self.history.name}: {chain}. {row.label}: {series(figures)}."
        said = [headline, *CompareResult(self.comparison, self.unit).without_an_end()]
        return said if names[1:] else [*said, "Save over it to make version 2."]

    def details(self) -> Iterator[Block]:
        yield from self.over_versions()
        for number in reversed(self.history.numbers):
            yield from (*self.about(number), *self.what_it_did(number))

    def over_versions(self) -> Iterator[Block]:
        """Internal: the measures."""
        keys = dict.fromkeys([self.measure.key, *(key.format(self.unit) for key in BESIDE)])
        rows = [self.comparison.row(MEASURES[key]) for key in keys]
        names = [f"v{number}" for number in self.history.numbers]
        if names[1:]:
            line = Series(rows[0].label, 0, names, [cell.estimate for cell in rows[0].cells])
            axes = Axis("Version", self.measure.unit), Axis(self.measure.title, self.measure.unit)
            caption = f"{self.measure.meaning} The band is its 95% interval."
            yield Lines("Over the versions", caption, *axes, [line], dots=True)
        columns = ([Entry.rounded(c.estimate, c.rounding) for c in row.cells] for row in rows)
        header = labels("Version", *(row.label for row in rows))
        caption = f"With 95% intervals. Minutes assume {self.comparison.describe_pace()}."
        yield Table("Each version", caption, header, [*zip(labels(*names), *columns, strict=True)])

    def about(self, number: int) -> Iterator[Block]:
        """Internal: a version's date, notes, changes and playtests."""
        version = self.history.versions[number - 1]
        yield Text(f"Version {number}", "section")
        yield from notes(f"Saved on {version.saved.day} {version.saved:%B %Y at %H:%M}.")
        yield from (Text(f"“{note}”") for note in version.note.splitlines())
        yield Bullets(self.changes(number) or [version.variant.in_brief()])
        logs = "; ".join(map(str, self.logs[number]))
        yield from notes(f"Playtests: {logs}." if logs else "No playtests are logged under it.")

    def changes(self, number: int) -> list[str]:
        """Internal: since the version before, in words."""
        if number == 1:
            return []
        old, new = self.history.variant(number - 1), self.history.variant(number)
        clauses = (str(Text(each.text, only=each.only)) for each in changes_since(old, new))
        return [*filter(None, [setting_changed("players", old.rules, new.rules)]), *clauses]

    def what_it_did(self, number: int) -> Iterator[Block]:
        """Internal: the step that led to a version."""
        if not (found := self.steps.get(number)):
            return
        chosen = self.chosen if self.chosen in found.found.parts else ""
        found = replace(found, unit=self.unit, chosen=chosen)
        yield from map(Text, found.answer())
        if len(found.found.changes) > 1:
            yield replace(found.waterfall(), title=f"What each change did in v{number}")
            yield replace(found.parts_table(), folded=True)

    def made(self) -> str:
        """Internal: how its charts were made, for a download."""
        run, variants = (
            self.comparison.summaries[0],
            map(self.history.variant, self.history.numbers),
        )
        return how_made(f"{count(run.games, 'game')} of each", run.seed, variants, run.pace)

    def data(self) -> dict[str, Any]:
        measures = self._measures()
        versions = [
            {
                "version": number,
                "saved": version.saved.isoformat(timespec="seconds"),
                "note": version.note,
                "rules": run.variant.to_stored_line(),
                "changes": self.changes(number),
                "measures": {each.key: estimate_data(each.of(run)) for each in measures},
                "step": self.steps[number].data() if number in self.steps else None,
                "playtests": list(map(vars, self.logs[number])),
            }
            for number, version, run in self._each()
        ]
        return {"name": self.history.name, "versions": versions}

    def _each(self) -> Iterator[tuple[int, Version, Summary]]:
        return zip(
            self.history.numbers, self.history.versions, self.comparison.summaries, strict=True
        )

    def _measures(self) -> list[Measure]:
        return [m for m in MEASURES.values() if any(map(m.matters, self.comparison.summaries))]

    def _table(self) -> pl.DataFrame:
        rows = (
            [number, version.saved.date(), version.note, measure.key, measure.of(run)]
            for measure in self._measures()
            for number, version, run in self._each()
        )
        return frame({"version": int, "saved": pl.Date, "note": str, **MEASURED}, rows)


def history_named(name: str) -> History:
    if path := saved.file_named(home := Store().home, str(name)):
        return saved.history_in(path)
    names = series((quoted(each.name) for each in saved.saved(home).values()), "or")
    advice = f"Choose {names}." if names else "Save one on the dashboard first."
    raise InputError(f"No variant is saved as {quoted(name)}. {advice}")


def played_versions(of: History, asked: Asked) -> Comparison:
    return Comparison([played(of.variant(number), asked) for number in steps(of.numbers)])


def history(
    name: str,
    *,
    measure: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    unit: str = "minutes",
    progress: Progress = True,
) -> HistoryResult:
    """A saved variant's versions: their measures, what each step did, and their playtests.

    >>> history("Ours").table.filter(measure="typical_minutes")
    >>> compare("Ours@1", "Ours@3")

    `measure` is for the headline and the chart. The other arguments are as in `explain`.
    """
    of, asked = history_named(name), Asked(games, seed, pace_from(pace, think))
    unit, chosen = unit_from(unit), measure_named(measure).key if measure else ""
    with running("Playing each version", progress, workers):
        with step(0.2):
            comparison = played_versions(of, asked)
        found = {
            number: explained(of.variant(number - 1), of.variant(number), asked)
            for number in steps(of.numbers[1:])
        }
    return HistoryResult(of, comparison, logged_under(Store().home, of), unit, chosen, found)
