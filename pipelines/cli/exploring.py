"""`sweep` and `combo`."""

from pathlib import Path
from typing import Annotated

import typer

import pipelines
from engine import InputError
from engine.reading.chains import read_chain
from pipelines.cli.options import (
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
    variant_from,
)
from pipelines.cli.printing import print_blocks, print_json, say
from pipelines.explore.hunt import LIMIT, hunt
from pipelines.explore.sweep import GAMES_A_CELL
from pipelines.files import checked_destination, export
from pipelines.progress_bar import progress_bar
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.tables.explore import (
    sweep_csv,
)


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
    found = pipelines.sweep(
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


def combo(
    rules: OneRules,
    chain: Annotated[list[str], typer.Argument(metavar="CHAIN", help="BBBB, or 'Quad Big War'.")],
    settings: Assignments = None,
    games: Annotated[
        int | None, count_option("Play this many, and no more without --limit.")
    ] = None,
    limit: Annotated[
        int | None, count_option("Stop hunting a rare chain here. [default: 2M]")
    ] = None,
    seed: Seed = 1,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """How often a chain of wars turns up, and a game that has it.

    Example: warlab combo 20xx "Quad Big War"
    """
    variant, wanted = variant_from(rules, settings), read_chain(" ".join(chain))
    limit = next(each for each in (limit, games, LIMIT) if each is not None)
    games = min(DEFAULT_GAMES, limit) if games is None else games
    with progress_bar("Hunting") as progress:
        found = hunt(variant.rules, wanted, seed, games, limit, workers=workers, progress=progress)
    if as_json:
        print_json(found.data())
        return
    say(*filter(None, [found.headline(), found.on_exact()]))
    if found.example is not None:
        replay = f'warlab replay "{variant.to_line()}" --seed {seed} --game {found.example}'
        say(f"Seen in {found.found:,} of {found.games:,} games. To watch the first: {replay}")
