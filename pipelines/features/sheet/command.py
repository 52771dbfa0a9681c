"""`rules`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pipelines.features.arguments import pace_from, read_tables, variant_of
from pipelines.features.options import (
    Assignments,
    OneRules,
    PaceName,
    Seed,
    Think,
    Workers,
    count_option,
    variant_from,
)
from pipelines.features.sheet.contents import rule_sheet, what_changed
from pipelines.features.sheet.formats import write_markdown, writer_for
from pipelines.features.sheet.revision import try_revision
from pipelines.files import checked_destination, export
from pipelines.render.progress_bars import progress_bar
from pipelines.render.terminal import say
from pipelines.store.simulate import DEFAULT_GAMES


def rules(
    rules: OneRules,
    since: Annotated[
        str | None,
        typer.Option(metavar="OLD", help="List what changed since these rules. --set spares them."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A .pdf or .md file. Without one, Markdown is printed.")
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="N,N", help="Only these sizes of table, such as 2,3 or 2..4."),
    ] = None,
    settings: Assignments = None,
    games: Annotated[int, count_option("For --since: games at each table.")] = DEFAULT_GAMES,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
) -> None:
    """Write a rule sheet to play from, with what changed since an older version.

    Example: warlab rules mad --set nukes=4 --since mad --out rules.pdf
    """
    write = writer_for(out) if out else write_markdown
    path = checked_destination(out) if out else None
    variant, table_pace = variant_from(rules, settings, every_country=True), pace_from(pace, think)
    changes, only = None, read_tables(players) if players else ()
    if since is not None:
        old = variant_of(since)
        with progress_bar("Playing both versions"):
            revision = try_revision(
                old, variant, games, seed, table_pace, only=only, workers=workers
            )
        changes = what_changed(old, variant, revision)
    sheet = write(rule_sheet(variant, changes, only))
    if path:
        export(path, sheet)
        say(f"Wrote {path}")
    else:
        sys.stdout.write(sheet.decode())
