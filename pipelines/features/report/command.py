"""`report`."""

from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from engine.batch import checked
from engine.rules.variant import named_apart
from pipelines import progress
from pipelines.features.arguments import pace_from, unit_from
from pipelines.features.balance.command import CHANGES, Locks
from pipelines.features.balance.lab import play_lab_unstored
from pipelines.features.compare.result import summaries
from pipelines.features.options import (
    Assignments,
    Games,
    Json,
    ManyRules,
    PaceName,
    Seed,
    Think,
    Workers,
    count_option,
    variant_from,
)
from pipelines.features.patch.result import patch_for
from pipelines.features.report.contents import study
from pipelines.features.report.formats import ROWS, document, extension_of
from pipelines.features.report.rows import write_rows
from pipelines.files import checked_destination, export, exporting
from pipelines.render.charts.palette import PALETTE
from pipelines.render.progress_bars import progress_bar
from pipelines.render.terminal import print_json, say
from pipelines.stats.comparison import Comparison
from pipelines.store.simulate import DEFAULT_GAMES
from pipelines.store.store import Store


def report(
    rules: ManyRules,
    out: Annotated[
        Path,
        typer.Option(help="A report (.pdf .html .xlsx .json), or rows (.parquet .csv .duckdb)."),
    ],
    settings: Assignments = None,
    games: Games = DEFAULT_GAMES,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    baseline: Annotated[int, count_option("Which of the RULES the others are set against.")] = 1,
    unit: Annotated[str, typer.Option(help="Lengths in minutes or turns.")] = "minutes",
    threshold: Annotated[int, count_option("A comeback's low point, in % of an even share.")] = 50,
    patches: Annotated[
        list[int] | None,
        typer.Option("--patch", metavar="N", help="Add a patch for the Nth RULES."),
    ] = None,
    locks: Locks = None,
    as_json: Json = False,
    changes: Annotated[
        list[int] | None, typer.Option(metavar="N", help=f"{CHANGES} Once for each --patch.")
    ] = None,
) -> None:
    """Write a balance report, or every game's row. The extension chooses the format.

    Example: warlab report classic 20xx mad --out report.pdf
    """
    extension, path, store = extension_of(out), checked_destination(out), Store()
    variants = named_apart(variant_from(name, settings) for name in rules)
    table_pace = pace_from(pace, think)
    if extension in ROWS:
        with progress_bar("Playing"):
            play = partial(store.run, games=games, seed=seed, kept=True, workers=workers)
            runs = [(each.name, play(each)) for each in progress.steps(variants)]
        with exporting(path) as draft:
            write_rows(runs, extension, draft)
    else:
        checked("The number of variants", len(variants), 1, len(PALETTE))
        places = [checked("--patch", each, 1, len(variants)) - 1 for each in patches or ()]
        first = checked("--baseline", baseline, 1, len(variants)) - 1
        low_point, length_unit = (
            checked("--threshold", threshold, 0, 95) / 100,
            unit_from(unit, "--unit"),
        )
        if changes and len(changes) != len(places):
            raise InputError("Give --changes once for each --patch, in the same order.")
        found = {
            place: patch_for(variants[place], locks or (), seed, workers).choosing(length)
            for place, length in zip_longest(places, changes or ())
        }
        played = summaries(variants, games, seed, table_pace, workers, threshold=low_point)
        comparison = Comparison(played, first)
        with progress_bar("Playing the countries"):
            lab = partial(play_lab_unstored, workers=workers)
            studied = study(comparison, found, length_unit, lab)
        export(path, document(studied, extension))
    print_json({"out": str(path)}) if as_json else say(f"Wrote {path}")
