"""`compare`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from engine import Variant
from engine.batch import checked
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
from pipelines.features.compare.precision import DEFAULT_MEASURE, Precision
from pipelines.features.result import MEASURED, Result, frame
from pipelines.progress import steps
from pipelines.render.charts.model import Chart
from pipelines.render.charts.palette import PALETTE
from pipelines.render.comparison import comparison_table
from pipelines.render.document import Block, lead, notes
from pipelines.render.progress_bars import Progress, watching
from pipelines.stats.comparison import Comparison
from pipelines.stats.measures import COMPARED
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.pairing import paired
from pipelines.stats.side_games import side_games
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary
from pipelines.store.cluster import cluster_executor
from pipelines.store.simulate import DEFAULT_GAMES
from pipelines.store.store import Store

DIFFERENCE = {"difference": float, "difference_low": float, "difference_high": float}

Compared = RulesLike | Iterable[RulesLike] | Mapping[str, RulesLike]


@dataclass(frozen=True, repr=False, eq=False)
class CompareResult(Result):
    """Variants side by side.

    `table` has a row for each `variant` and `measure`. Its `difference` is from the first variant,
    and `is_real` if that is beyond noise. `runs` has each variant's id in the store.
    """

    comparison: Comparison
    unit: str = "minutes"

    @property
    def runs(self) -> dict[str, str]:
        """Each variant's run, by its name, for `query`."""
        return {run.name: run.run for run in self.comparison.summaries}

    def blocks(self) -> list[Block]:
        comparison, unit = self.comparison, self.unit
        stored = (
            f"{run.name}: {count(run.games, 'game')}, seed {run.seed}, stored as run {run.run}."
            for run in comparison.summaries
        )
        return [
            *lead(verdict.headline(comparison, unit), *verdict.concerns(comparison, unit)),
            comparison_table(comparison, unit),
            *notes(f"Minutes assume {comparison.describe_pace()}.", *stored),
        ]

    def _table(self) -> pl.DataFrame:
        runs = self.comparison.summaries
        rows = (
            [run.name, key, cell.estimate, cell.difference, cell.differs if cell.baseline else None]
            for key, measure in COMPARED.items()
            if any(map(measure.matters, runs))
            for run, cell in zip(runs, self.comparison.row(measure).cells, strict=True)
        )
        return frame({"variant": str, **MEASURED, **DIFFERENCE, "is_real": bool}, rows)

    def _charts(self) -> Iterator[Chart]:
        from pipelines.features.compare.sections import chart_sections

        for chapter in chart_sections(self.comparison, self.unit):
            yield from (block for block in chapter.flattened() if isinstance(block, Chart))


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
        watching(progress, f"Playing {doing}"),
    ):

        def measured(variant: Variant, games: int) -> Summary:
            run = store.run(variant, games, seed, kept=True, workers=executor)
            summary = replace(summarise(run, variant, pace), comeback_threshold=threshold)
            return paired(run, summary) if len(variants) > 1 else summary

        if precision:
            runs = [precision.reach(partial(measured, each), games) for each in steps(variants)]
        else:
            runs = [measured(each, games) for each in steps(variants)]
        return [side_games(run).added_to(run) for run in runs]
