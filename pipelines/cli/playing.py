"""`simulate` and `compare`."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from engine import Variant
from engine.batch import checked
from engine.rules.variant import named_apart
from engine.words import count
from pipelines.analysis import verdict
from pipelines.analysis.comparison import Comparison
from pipelines.analysis.figures import compared_data, summary_data
from pipelines.analysis.measuring import summarise
from pipelines.analysis.pace import Pace
from pipelines.analysis.pairing import paired
from pipelines.analysis.precision import DEFAULT_MEASURE, Precision
from pipelines.analysis.side_games import side_games
from pipelines.analysis.summary import COMEBACK_THRESHOLD, Summary
from pipelines.charts.palette import PALETTE
from pipelines.cli.options import (
    Assignments,
    Games,
    Json,
    ManyRules,
    OneRules,
    PaceName,
    Seed,
    Think,
    Workers,
    pace_from,
    variant_from,
)
from pipelines.cli.printing import print_json, print_table, progress_bar, say
from pipelines.runs.cluster import cluster_executor
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.runs.store import Store
from pipelines.runs.workers import part_of
from pipelines.tables.comparison import comparison_table

Margin = Annotated[
    str | None,
    typer.Option(
        "--precision",
        metavar="MARGIN",
        help="Play on until the measure's interval is within this, as in 0.1% or 0.05.",
    ),
]
MeasureName = Annotated[str, typer.Option("--measure", help="The measure for --precision.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


def simulate(
    rules: OneRules,
    settings: Assignments = None,
    games: Games = DEFAULT_GAMES,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    margin: Margin = None,
    measure: MeasureName = DEFAULT_MEASURE,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play and store games of one variant, and sum them up.

    Example: warlab simulate mad --set countries=usa,japan --games 50000
    """
    variant = variant_from(rules, settings)
    precision = Precision.read(margin, measure) if margin is not None else None
    (run,) = summaries(
        [variant], games, seed, pace_from(pace, think), workers, precision, scheduler
    )
    if as_json:
        print_json(summary_data(run))
    else:
        print_comparison(Comparison([run]))


def compare(
    rules: ManyRules,
    settings: Assignments = None,
    games: Games = DEFAULT_GAMES,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    margin: Margin = None,
    measure: MeasureName = DEFAULT_MEASURE,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Set variants side by side, with the first as the baseline. --set applies to each.

    Example: warlab compare classic 20xx mad --pace child
    """
    checked("The number of variants", len(rules), 1, len(PALETTE))
    variants = named_apart(variant_from(name, settings) for name in rules)
    precision = Precision.read(margin, measure) if margin is not None else None
    runs = summaries(variants, games, seed, pace_from(pace, think), workers, precision, scheduler)
    if as_json:
        print_json([compared_data(Comparison(runs), place) for place in range(len(runs))])
    else:
        print_comparison(Comparison(runs))


def summaries(
    variants: Sequence[Variant],
    games: int,
    seed: int,
    pace: Pace,
    workers: int | None,
    precision: Precision | None = None,
    scheduler: str | None = None,
    threshold: float = COMEBACK_THRESHOLD,
) -> list[Summary]:
    store = Store()
    doing = variants[0].name[:40] if len(variants) == 1 else count(len(variants), "variant")
    with (
        cluster_executor(scheduler) if scheduler is not None else nullcontext(workers) as executor,
        progress_bar(f"Playing {doing}") as progress,
    ):

        def measured(place: int, games: int) -> Summary:
            variant, watch = variants[place], part_of(progress, place, len(variants))
            run = store.run(variant, games, seed, kept=True, workers=executor, progress=watch)
            summary = replace(summarise(run, variant, pace), comeback_threshold=threshold)
            return paired(run, summary) if len(variants) > 1 else summary

        places = range(len(variants))
        if precision:
            runs = [precision.reach(partial(measured, place), games) for place in places]
        else:
            runs = [measured(place, games) for place in places]
        return [side_games(run, progress).added_to(run) for run in runs]


def print_comparison(comparison: Comparison) -> None:
    say(verdict.headline(comparison), *verdict.concerns(comparison))
    print_table(comparison_table(comparison))
    say(f"Minutes assume {comparison.describe_pace()}.")
    for run in comparison.summaries:
        say(f"{run.name}: {count(run.games, 'game')}, seed {run.seed}, stored as run {run.run}.")
