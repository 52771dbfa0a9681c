"""`explain`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest
from typing import Any

import polars as pl

from engine import InputError, Variant
from engine.reading.spelling import fold, spellings
from engine.rules.changes import Changes
from pipelines.features import arguments
from pipelines.features.arguments import RulesLike, pace_from, unit_from, variant_of
from pipelines.features.explain import findings
from pipelines.features.result import MEASURED, Result, frame
from pipelines.lineups import require_countries
from pipelines.render.charts.data import how_made
from pipelines.render.charts.model import Axis, Bar, Series, Waterfall
from pipelines.render.document import Block, notes
from pipelines.render.progress_bars import Progress, running
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.attribution import SPREAD, Asked, Attribution, attribute
from pipelines.stats.figures import estimate_data
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import EXPERTS_EDGE, Measure, measure_named
from pipelines.stats.shapley import MOST_EXACT
from pipelines.store.shards import DEFAULT_GAMES

BESIDE = ("typical_{}", "long_{}", "comebacks", "wins_1", SPREAD.key, EXPERTS_EDGE.key)


@dataclass(frozen=True, repr=False, eq=False)
class ExplainResult(Result):
    """What each change did.

    `table` has a row for each `change` and `measure`, with the change's `setting`. A measure's
    rows add up to the difference that `compare` finds. `about(measure)` leads with another one.
    """

    found: Attribution
    unit: str = "minutes"
    chosen: str = ""  # a measure's key
    colours: tuple[int, int] = (0, 1)

    @property
    def measure(self) -> Measure:
        """Internal: the one that the sentences and the chart are about."""
        return self.found.measures[self.chosen or findings.most_telling(self.found, self.unit)]

    def about(self, measure: str) -> "ExplainResult":
        """The same games, with the sentences and the chart about that measure."""
        key = spellings(self.found.measures).get(fold(measure)) or measure_named(measure).key
        if key not in self.found.parts:
            raise InputError(
                f"{key} can't be split: the two variants, or the rules between them, have no "
                f"figures for it that can be compared. Choose from {', '.join(self.found.parts)}."
            )
        return replace(self, chosen=key)

    def answer(self) -> list[str]:
        found, key = self.found, self.measure.key
        headline = findings.headline(found, key, self.waterfall())
        return [headline, *findings.pairs(found, key), *findings.could_be_dropped(found)]

    def details(self) -> Iterator[Block]:
        if self.found.changes:
            yield from (self.waterfall(), self.parts_table())
            yield from notes(*findings.method(self.found, self.measure.key))

    def waterfall(self) -> Waterfall:
        """Internal."""
        return self._waterfall(self.measure.key, findings.by_size(self.found, self.measure.key))

    def parts_table(self) -> Table:
        """Internal: each change's part in the main measures, but for those that none touches."""
        found, main = self.found, self.measure.key
        beside = (key.format(self.unit) for key in BESIDE)
        moved = (key for key in beside if any(part.value for part in found.parts.get(key, ())))
        keys, places = dict.fromkeys([main, *moved]), findings.by_size(found, main)
        names = labels(*(bar.label for bar in self.waterfall().bars))
        rows = list(zip(names, *(self._column(key, places) for key in keys), strict=True))
        header = labels("Change", *(found.measures[key].label for key in keys))
        return Table("Each change's part", "Beside each figure is its 95% interval.", header, rows)

    def weightiest(self, most: int) -> list[int]:
        """Internal: the places of the changes that players would feel most."""
        return nlargest(most, self.found.changes.every, partial(findings.weight, self.found))

    def made(self) -> str:
        """Internal: how the chart was made, for a download."""
        asked, changes = self.found.asked, self.found.changes
        played = f"{asked.games:,} games" + (" of each mix of rules" if changes else "")
        variants = (run.variant for run in self.found.comparison.summaries)
        return how_made(played, asked.seed, variants, asked.pace)

    def data(self) -> dict[str, Any]:
        found, changes = self.found, self.found.changes
        return {
            "old": changes.old.name,
            "new": changes.new.name,
            "games": found.asked.games,
            "seed": found.asked.seed,
            "exact": len(changes) <= MOST_EXACT,
            "answer": self.answer(),
            "changes": [
                {"setting": change.setting, "label": change.label, "detail": change.detail}
                | {"effects": {key: estimate_data(of[place]) for key, of in found.parts.items()}}
                for place, change in enumerate(changes.each)
            ],
            "before": {key: estimate_data(found.ends(key)[0]) for key in found.measures},
            "after": {key: estimate_data(found.ends(key)[1]) for key in found.measures},
            "difference": {key: estimate_data(found.whole(key)) for key in found.parts},
        }

    def _waterfall(self, key: str, places: list[int]) -> Waterfall:
        changes, measure = self.found.changes, self.found.measures[key]
        (old, new), parts = self.found.ends(key), self.found.parts[key]
        names = [changes.old.name, *(changes.each[n].label for n in places), changes.new.name]
        steps = Series(measure.label, 0, names, [old, *(parts[n] for n in places), new])
        caption = "From the old rules to the new, the greatest part first. Lines are 95% intervals."
        axis = Axis(measure.title, measure.unit)
        return Waterfall("What each change did", caption, axis, [steps], colours=self.colours)

    def _column(self, key: str, places: list[int]) -> list[Entry]:
        chart = self._waterfall(key, places)
        rounding, (old, *parts, new) = chart.rounding, chart.series[0].y

        def entry(bar: Bar, part: Estimate) -> Entry:
            ends = " to ".join(map(rounding.number, (part.low, part.high))) if part.margin else ""
            return Entry(bar.figure, ends, strong=part.excludes(0), figure=(part, rounding.unit))

        steps = map(entry, chart.bars[1:], parts)
        return [Entry.rounded(old, rounding), *steps, Entry.rounded(new, rounding)]

    def _table(self) -> pl.DataFrame:
        rows = (
            [change.label, change.setting, key, parts[place]]
            for place, change in enumerate(self.found.changes.each)
            for key, parts in self.found.parts.items()
        )
        return frame({"change": str, "setting": str, **MEASURED}, rows)


def explained(
    old: Variant, new: Variant, asked: Asked, workers: int | None = None, progress: Progress = False
) -> ExplainResult:
    """For pages and other features."""
    if old.name == new.name:
        old = old.with_rules(old.rules, "before")
    with running("Playing each change", progress, workers):
        return ExplainResult(attribute(Changes.between(old, new), asked))


def explain(
    old: RulesLike,
    new: RulesLike,
    *,
    measure: str | None = None,
    countries: bool = False,
    decisions: bool = False,
    settings: arguments.Changes | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    unit: str = "minutes",
    progress: Progress = True,
) -> ExplainResult:
    """Splits the difference between two variants among the changes that make one of the other.

    >>> found = explain("classic", "ours.toml")
    >>> found.table.filter(measure="typical_minutes")
    >>> found.about("comebacks").figure()

    Args:
        old: A preset or a named game, a rules file, `Rules` or a `Variant`.
        new: Likewise.
        measure: For the sentences and the chart. By default, the length if a change to it is felt.
        countries: Also how even the countries are, over all lineups.
        decisions: Also whether decisions matter.
        settings: Changes to `new` alone.
        games: For each mix of the two sets of rules. None is stored.

    The other arguments are as in `compare`.
    """
    before, after = variant_of(old), variant_of(new, settings)
    if measure and fold(measure).startswith("countr"):
        countries = True
    elif measure and fold(measure) == fold(EXPERTS_EDGE.key):
        decisions = True
    elif measure:
        measure_named(measure)  # a slip is refused before the games
    if countries:
        require_countries(after)
    asked = Asked(games, seed, pace_from(pace, think), countries=countries, decisions=decisions)
    unit = unit_from(unit)
    found = replace(explained(before, after, asked, workers, progress), unit=unit)
    return found.about(measure) if measure else found
