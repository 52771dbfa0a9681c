"""`rules`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from pipelines.features import options
from pipelines.features.arguments import pace_from, read_tables, variant_of
from pipelines.features.sheet.changes import what_changed
from pipelines.features.sheet.result import rule_sheet
from pipelines.features.sheet.revision import try_revision
from pipelines.files import checked_destination, export, extension_of
from pipelines.render.document import Block, Document
from pipelines.render.markdown import write_markdown
from pipelines.render.pdf import write_pdf
from pipelines.render.progress_bars import running
from pipelines.render.terminal import say
from pipelines.store.shards import DEFAULT_GAMES

WRITERS: dict[str, Callable[[Document], bytes]] = {
    ".pdf": write_pdf,
    ".md": write_markdown,
    ".markdown": write_markdown,
}


def rules(
    rules: options.OneRules,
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
    settings: options.Assignments = None,
    games: Annotated[
        int, options.count_option("For --since: games at each table.")
    ] = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
) -> None:
    """Write a rule sheet to play from, with what changed since an older version.

    Example: warlab rules mad --set nukes=4 --since mad --out rules.pdf
    """
    write = WRITERS[extension_of(out, WRITERS) if out else ".md"]
    path = checked_destination(out) if out else None
    variant = options.variant_from(rules, settings, every_country=True)
    table_pace = pace_from(pace, think)
    only = read_tables(players) if players else ()
    changes: list[Block] = []
    if since is not None:
        old = variant_of(since)
        with running("Playing both versions", workers=workers):
            revision = try_revision(old, variant, games, seed, table_pace, only=only)
        changes = what_changed(old, variant, revision)
    sheet = write(rule_sheet(variant, changes, only))
    if path:
        export(path, sheet)
        say(f"Wrote {path}")
    else:
        sys.stdout.write(sheet.decode())
