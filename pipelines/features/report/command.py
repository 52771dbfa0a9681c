"""`report`."""

from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from engine.batch import checked
from engine.rules.variant import named_apart
from engine.words import quoted, series
from pipelines import progress
from pipelines.features import options
from pipelines.features.arguments import pace_from, unit_from
from pipelines.features.balance.result import rank_countries
from pipelines.features.compare.result import CompareResult, summaries
from pipelines.features.patch.result import find_patch
from pipelines.features.report.contents import DOCUMENTS, report_on, write
from pipelines.features.report.rows import ROWS, write_rows
from pipelines.files import checked_destination, export, exporting
from pipelines.render.charts.model import PALETTE
from pipelines.render.progress_bars import progress_bar
from pipelines.render.terminal import print_json, say
from pipelines.stats.comparison import Comparison
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import Store


def report(
    rules: options.ManyRules,
    out: Annotated[
        Path,
        typer.Option(help="A report (.pdf .html .xlsx .json), or rows (.parquet .csv .duckdb)."),
    ],
    settings: options.Assignments = None,
    games: options.Games = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    baseline: Annotated[
        int, options.count_option("Which of the RULES the others are set against.")
    ] = 1,
    unit: Annotated[str, typer.Option(help="Lengths in minutes or turns.")] = "minutes",
    threshold: Annotated[
        int, options.count_option("A comeback's low point, in % of an even share.")
    ] = 50,
    patches: Annotated[
        list[int] | None,
        typer.Option("--patch", metavar="N", help="Add a patch for the Nth RULES."),
    ] = None,
    locks: options.Locks = None,
    as_json: options.Json = False,
    changes: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help=f"{options.CHANGES} Once for each --patch."),
    ] = None,
) -> None:
    """Write a balance report, or every game's row. The extension chooses the format.

    Example: warlab report classic 20xx mad --out report.pdf
    """
    extension, path, store = extension_of(out), checked_destination(out), Store()
    variants = named_apart(options.variant_from(name, settings) for name in rules)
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
        low_point = checked("--threshold", threshold, 0, 95) / 100
        unit = unit_from(unit, "--unit")
        if changes and len(changes) != len(places):
            raise InputError("Give --changes once for each --patch, in the same order.")
        found = {}
        for place, length in zip_longest(places, changes or ()):
            with progress_bar("Searching for a patch"):
                patch = find_patch(variants[place], locks or (), seed, workers=workers)
            found[place] = patch.choose(length)
        played = summaries(variants, games, seed, table_pace, workers, threshold=low_point)
        compared = CompareResult(Comparison(played, first), unit)
        with progress_bar("Playing the countries"):
            made = report_on(compared, found, partial(rank_countries, workers=workers))
        export(path, write(made, extension))
    print_json({"out": str(path)}) if as_json else say(f"Wrote {path}")


def extension_of(path: Path) -> str:
    extension = {".htm": ".html"}.get(path.suffix.lower(), path.suffix.lower())
    if extension not in (*DOCUMENTS, *ROWS):
        raise InputError(
            f"{quoted(path.name)} doesn't end in a known format. Use {series(DOCUMENTS, 'or')} for "
            f"a report, or {series(ROWS, 'or')} for every game's row."
        )
    return extension
