"""`simulate` and `compare`."""

from typing import Annotated, Any

import typer

from pipelines.features import options
from pipelines.features.compare import result
from pipelines.features.compare.precision import DEFAULT_MEASURE
from pipelines.render.terminal import print_blocks, print_json
from pipelines.stats.figures import summary_data
from pipelines.store.shards import DEFAULT_GAMES

Margin = Annotated[
    str | None,
    typer.Option(
        metavar="MARGIN",
        help="Play on until the measure's interval is within this, as in 0.1% or 0.05.",
    ),
]
MeasureName = Annotated[str, typer.Option("--measure", help="The measure for --precision.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


def compared(rules: Any, settings: Any, as_json: bool, **others: Any) -> result.CompareResult:
    """From either command's arguments. The others are the function's own."""
    return result.compare(rules, settings=options.changes_in(settings), **others)


def simulate(
    rules: options.OneRules,
    settings: options.Assignments = None,
    games: options.Games = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    precision: Margin = None,
    measure: MeasureName = DEFAULT_MEASURE,
    scheduler: Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Play and store games of one variant, and sum them up.

    Example: warlab simulate mad --set countries=usa,japan --games 50000
    """
    found = compared(**locals())
    if as_json:
        print_json(summary_data(found.comparison.summaries[0]))
    else:
        print_blocks(found.blocks())


def compare(
    rules: options.ManyRules,
    settings: options.Assignments = None,
    games: options.Games = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    precision: Margin = None,
    measure: MeasureName = DEFAULT_MEASURE,
    scheduler: Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Set variants side by side, with the first as the baseline. --set applies to each.

    Example: warlab compare classic 20xx mad --pace child
    """
    options.show(compared(**locals()), as_json)
