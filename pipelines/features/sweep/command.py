"""`sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from pipelines.features import options
from pipelines.features.sweep import result
from pipelines.features.sweep.findings import sweep_csv
from pipelines.features.sweep.sweep import GAMES_A_CELL
from pipelines.files import checked_destination, export


def sweep(
    rules: options.OneRules,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=A,B,C", help="Once or twice: a setting, or deck. jokers=0..8:2 is a range."
        ),
    ],
    measure: Annotated[str, typer.Option(help="The measure to lead with.")] = "typical_minutes",
    out: Annotated[Path | None, typer.Option(help="Write every measure as CSV.")] = None,
    settings: options.Assignments = None,
    games: Annotated[int, options.count_option("Games for each cell.")] = GAMES_A_CELL,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    as_json: options.Json = False,
) -> None:
    """Vary one or two settings, and measure every combination.

    Example: warlab sweep classic --vary deck=20,36,52 --vary jokers=0,2
    """
    if out and checked_destination(out).suffix.lower() != ".csv":
        raise InputError("A sweep's table is written as CSV, so --out must end in .csv.")
    varied = [options.assignment(each, "--vary") for each in vary]
    found = options.passed_to(result.sweep, locals(), vary=varied)
    if out:
        export(out, sweep_csv(found.grid))
    options.show(found, as_json)
