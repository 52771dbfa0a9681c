"""`sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from pipelines.features.options import (
    Assignments,
    Json,
    OneRules,
    PaceName,
    Seed,
    Think,
    Workers,
    assignment,
    changes_in,
    count_option,
)
from pipelines.features.sweep import result
from pipelines.features.sweep.exhibits import sweep_csv
from pipelines.features.sweep.sweep import GAMES_A_CELL
from pipelines.files import checked_destination, export
from pipelines.render.terminal import print_blocks, print_json


def sweep(
    rules: OneRules,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=A,B,C", help="Once or twice: a setting, or deck. jokers=0..8:2 is a range."
        ),
    ],
    measure: Annotated[str, typer.Option(help="The measure to lead with.")] = "typical_minutes",
    out: Annotated[Path | None, typer.Option(help="Write every measure as CSV.")] = None,
    settings: Assignments = None,
    games: Annotated[int, count_option("Games for each cell.")] = GAMES_A_CELL,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    as_json: Json = False,
) -> None:
    """Vary one or two settings, and measure every combination.

    Example: warlab sweep classic --vary deck=20,36,52 --vary jokers=0,2
    """
    if out and checked_destination(out).suffix.lower() != ".csv":
        raise InputError("A sweep's table is written as CSV, so --out must end in .csv.")
    found = result.sweep(
        rules,
        [assignment(each, "--vary") for each in vary],
        measure=measure,
        settings=changes_in(settings),
        games=games,
        seed=seed,
        workers=workers,
        pace=pace,
        think=think,
    )
    if out:
        export(out, sweep_csv(found.grid))
    if as_json:
        print_json(found.grid.data())
    else:
        print_blocks(found.blocks())
