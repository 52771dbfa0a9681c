"""`report`."""

from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, progress
from engine.batch import checked
from engine.rules.variant import named_apart
from pipelines.features import options
from pipelines.features.arguments import pace_from, unit_from
from pipelines.features.compare.result import CompareResult, summaries
from pipelines.features.patch.result import find_patch
from pipelines.features.report.contents import DOCUMENTS
from pipelines.features.report.result import ReportResult, report_on
from pipelines.features.report.rows import ROWS, write_rows
from pipelines.features.report.study import Study, checked_locks, locks_for
from pipelines.files import checked_destination, exporting, extension_of
from pipelines.render.charts.model import PALETTE
from pipelines.render.cover import Cover
from pipelines.render.progress_bars import running
from pipelines.render.terminal import print_json, say
from pipelines.search.space import is_of_a_country
from pipelines.stats.comparison import Comparison
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import Store


def report(
    rules: options.ManyRules,
    out: Annotated[
        Path,
        typer.Option(help=f"A report ({' '.join(DOCUMENTS)}), or rows ({' '.join(ROWS)})."),
    ],
    title: options.Title = "",
    byline: options.Byline = "",
    notes: options.Notes = "",
    pack: Annotated[
        bool, typer.Option("--pack", help="Write a playtester pack instead, as a .pdf.")
    ] = False,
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
    """Write a report of what is wrong and what to change, a playtester pack, or every game's row.

    Example: warlab report classic 20xx mad --out report.pdf
    """
    extension = extension_of(out, [".pdf"] if pack else [*DOCUMENTS, *ROWS])
    path, store, cover = checked_destination(out), Store(), Cover(title, byline, notes)
    variants = named_apart(options.variant_from(name, settings) for name in rules)
    table_pace = pace_from(pace, think)
    if extension in ROWS:
        with running("Playing", workers=workers):
            play = partial(store.run, games=games, seed=seed, kept=True)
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
        found, locks = {}, checked_locks(locks or (), variants)
        for place, length in zip_longest(places, changes or ()):
            own = variants[place].rules
            of_countries = (lock for lock in locks_for(own, locks) if is_of_a_country(lock, own))
            with running("Searching for a patch", workers=workers):
                patch = find_patch(variants[place], of_countries, seed)
            found[place] = patch.choose(length)
        played = summaries(variants, games, seed, table_pace, workers, threshold=low_point)
        compared = CompareResult(Comparison(played, first), unit)
        study = Study(compared, cover, locks, found)
        if pack:
            with running("Playing the countries", workers=workers):
                ReportResult(study.ranked()).save_pack(path)
        else:
            with running("Trying remedies", workers=workers):
                report_on(study).save(path)
    print_json({"out": str(path)}) if as_json else say(f"Wrote {path}")
