"""`compare`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import polars as pl

from engine import Variant
from engine.batch import checked
from engine.progress import steps
from engine.rules.variant import named_apart
from engine.words import count
from pipelines.features.arguments import (
    Changes,
    RulesLike,
    as_typed,
    one_or_more,
    pace_from,
    unit_from,
    variant_of,
    warn_of_idle,
)
from pipelines.features.compare import verdict
from pipelines.features.compare.effects import firings_tables
from pipelines.features.compare.precision import DEFAULT_MEASURE, Precision
from pipelines.features.decisions.result import DecisionsResult
from pipelines.features.result import MEASURED, Result, frame
from pipelines.render.charts.data import how_made
from pipelines.render.charts.model import PALETTE, Chart, Heatmap, Lines
from pipelines.render.comparison import charts_of, combo_table, comparison_table
from pipelines.render.document import Block, Pair, Text, notes, with_charts, with_headings
from pipelines.render.progress_bars import Progress, running
from pipelines.render.table import Table
from pipelines.stats.comparison import TOPICS, Comparison
from pipelines.stats.decisions import EDGE_GAMES
from pipelines.stats.figures import compared_data
from pipelines.stats.firings import firings
from pipelines.stats.intervals import UNKNOWN
from pipelines.stats.measures import COMPARED
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.pairing import paired
from pipelines.stats.side_games import with_side_games
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary
from pipelines.store.cluster import cluster_executor
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import Store

DIFFERENCE = {"difference": float, "difference_low": float, "difference_high": float}
TITLES = {"length": "Length", "fun": "Is it fun?", "comebacks": "Comebacks", "chains": "Chains"}

Compared = RulesLike | Iterable[RulesLike] | Mapping[str, RulesLike]


@dataclass(frozen=True, repr=False, eq=False)
class CompareResult(Result):
    """Variants side by side.

    `table` has a row for each `variant` and `measure`. Its `difference` is from the first variant,
    and `is_real` if that is beyond noise. `runs` has each variant's id in the store. The measure
    `fired_1` is the times a game that invented rule 1 fires, and `games_fired_1` the share of
    games in which it does.
    """

    comparison: Comparison
    unit: str = "minutes"

    @property
    def runs(self) -> dict[str, str]:
        """Each variant's run, by its name, for `query`."""
        return {run.name: run.run for run in self.comparison.summaries}

    def answer(self) -> list[str]:
        return [verdict.headline(self.comparison, self.unit), *self.concerns()]

    def concerns(self) -> list[str]:
        """Internal: what never ends, runs too long or is unfair."""
        return verdict.concerns(self.comparison, self.unit)

    def without_an_end(self) -> list[str]:
        """Internal: the concerns about games that don't end."""
        return [said for run in self.comparison.summaries for said in verdict.without_an_end(run)]

    def conclusions(self) -> list[str]:
        """Internal: each variant against the baseline, and then the concerns."""
        differences = verdict.differences(self.comparison, self.unit)
        return [*differences, *(self.concerns() or [verdict.NO_CONCERNS])]

    def details(self) -> Iterator[Block]:
        yield self.side_by_side()
        yield from self.on_decisions("the decisions command")
        yield from self.firings()
        yield from notes(*verdict.on_other_goals(self.comparison), self.on_the_pace())
        for run in self.comparison.summaries:
            played = f"{count(run.games, 'game')}, seed {run.seed}"
            yield from notes(f"{run.name}: {played}, stored as run {run.run}.")
        for topic in TOPICS:
            yield from (draw() for draw in charts_of(self.comparison, topic, self.unit))

    def sections(self) -> Iterator[Block]:
        """Internal: every figure and then every topic, for a report."""
        yield from (Text("Side by side", "section"), self.side_by_side())
        yield from with_headings(self.firings())
        for topic, title in TITLES.items():
            yield from (Text(title, "section"), *self.notes_on(topic))
            if topic == "fun":
                yield self.side_by_side(topic)
            yield Pair([self.main_chart(topic), *self.more_on(topic)])
        for found in self._decisions:
            yield Text(f"Do decisions matter in {found.variant.name}?", "section")
            yield from map(Text, found.answer())
            yield Pair([found.ladder()])
            yield from with_headings(with_charts(found.under_the_ladder()))

    @cached_property
    def _decisions(self) -> list[DecisionsResult]:
        return [
            DecisionsResult.of(run.variant, run.seed, min(run.games, EDGE_GAMES), colour)
            for colour, run in self.comparison.coloured
            if run.edge
        ]

    def on_decisions(self, where: str) -> list[Block]:
        """Internal: of held cards and optional rules, unless they are among the concerns."""
        runs = [run for run in self.comparison.summaries if run.edge and run.edge.habit]
        concerns = " ".join(self.concerns()) if runs else ""
        said = [each for each in map(verdict.on_decisions, runs) if each not in concerns]
        return notes(*said, f"See {where} for what the expert does.") if runs else []

    def side_by_side(self, topic: str = "") -> Table:
        """Internal: every figure, or a topic's few."""
        return comparison_table(self.comparison, self.unit, topic)

    def firings(self) -> list[Table]:
        """Internal: how often invented rules fire, if there are any."""
        return firings_tables(self.comparison)

    def main_chart(self, topic: str) -> Chart:
        """Internal."""
        return charts_of(self.comparison, topic, self.unit)[0]()

    def more_on(self, topic: str) -> list[Chart | Table]:
        """Internal: what follows a topic's main chart."""
        if topic == "chains":
            return [combo_table(run, colour) for colour, run in self.comparison.coloured]
        return [draw() for draw in charts_of(self.comparison, topic, self.unit)[1:]]

    def notes_on(self, topic: str) -> list[Block]:
        """Internal: how to read a topic's figures."""
        return notes(*verdict.on_topic(self.comparison, topic))

    def on_the_pace(self) -> str:
        """Internal."""
        return f"Minutes assume {self.comparison.describe_pace()}."

    def last_move(self, topic: str) -> str:
        """Internal: what the last change to a variant did, if the comparison has one."""
        return verdict.last_move(self.comparison, self.unit, topic)

    def made(self, chart: Chart) -> str:
        """Internal: how one of its charts was made, for a download."""
        assert not isinstance(chart, Heatmap)
        runs = self.comparison.summaries
        games = (isinstance(chart, Lines) and chart.games) or runs[0].games
        pace = runs[0].pace if chart.x.unit.length == "minutes" else None
        played = count(games, "game") + (" of each" if len(runs) > 1 else "")
        return how_made(played, runs[0].seed, (run.variant for run in runs), pace)

    def data(self) -> list[dict[str, Any]]:
        places = range(len(self.comparison.summaries))
        return [compared_data(self.comparison, place) for place in places]

    def _table(self) -> pl.DataFrame:
        runs = self.comparison.summaries
        rows = (
            [run.name, key, cell.estimate, cell.difference, cell.differs if cell.baseline else None]
            for key, measure in COMPARED.items()
            if any(map(measure.matters, runs))
            for run, cell in zip(runs, self.comparison.row(measure).cells, strict=True)
        )
        fired = (
            [run.name, key, figure, UNKNOWN, None]
            for run in runs
            for each in firings(run)
            for key, figure in each.figures.items()
        )
        return frame({"variant": str, **MEASURED, **DIFFERENCE, "is_real": bool}, [*rows, *fired])


def compare(
    *rules: Compared,
    settings: Changes | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    unit: str = "minutes",
    precision: str | float | None = None,
    measure: str = DEFAULT_MEASURE,
    scheduler: str | None = None,
    progress: Progress = True,
) -> CompareResult:
    """Sets up to six variants side by side, with the first as the baseline.

    >>> found = compare("classic", "20xx", "ours.toml", pace="child")
    >>> found.table.filter(measure="typical_minutes")
    >>> found.figure()

    Args:
        rules: Presets or named games, rules files, `Rules` or `Variant`s. A list of them will do,
            and a dict gives them your own names.
        settings: Changes to each of them, such as `{"jokers": 2}`.
        games: For each variant. They are stored, so asking again is quick.
        seed: The same seed gives the same games.
        workers: Threads, by default one for each core.
        pace: "fast", "casual", "child", or the seconds that a turn takes.
        think: Seconds for each sum of Maths War, if not the pace's own.
        unit: "minutes" or "turns", for its sentences and charts. The table has both.
        precision: Plays on until the interval of `measure` is within this, such as 0.001.
        scheduler: The address of a Dask cluster to play on.
        progress: False for no bar, or a function to be told `(done, total)`.
    """
    given = [each for argument in rules for each in with_their_names(argument)]
    checked("The number of variants", len(given), 1, len(PALETTE))
    variants = named_apart(warn_of_idle(called(name, each, settings)) for name, each in given)
    wanted = None if precision is None else Precision.read(as_typed(precision), measure)
    unit = unit_from(unit)
    played = (variants, games, seed, pace_from(pace, think), workers, wanted, scheduler)
    return CompareResult(Comparison(summaries(*played, progress=progress)), unit)


def with_their_names(given: Compared) -> list[tuple[str, RulesLike]]:
    if isinstance(given, Mapping):
        return [(str(name), rules) for name, rules in given.items()]
    return [("", rules) for rules in one_or_more(given)]


def called(name: str, rules: RulesLike, settings: Changes | None) -> Variant:
    variant = variant_of(rules, settings)
    return variant.called(name) if name else variant


def summaries(
    variants: Sequence[Variant],
    games: int,
    seed: int,
    pace: Pace,
    workers: int | None,
    precision: Precision | None = None,
    scheduler: str | None = None,
    threshold: float = COMEBACK_THRESHOLD,
    progress: Progress = True,
) -> list[Summary]:
    store = Store()
    doing = variants[0].name[:40] if len(variants) == 1 else count(len(variants), "variant")
    with (
        cluster_executor(scheduler) if scheduler is not None else nullcontext(workers) as executor,
        running(f"Playing {doing}", progress, workers),
    ):

        def measured(variant: Variant, games: int) -> Summary:
            run = store.run(variant, games, seed, kept=True, workers=executor)
            summary = replace(summarise(run, variant, pace), comeback_threshold=threshold)
            return paired(run, summary) if len(variants) > 1 else summary

        if precision:
            runs = [precision.reach(partial(measured, each), games) for each in steps(variants)]
        else:
            runs = [measured(each, games) for each in steps(variants)]
        return list(map(with_side_games, runs))
