"""`publish`."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from engine.words import quoted
from pipelines.features import options
from pipelines.features.explain.result import explain
from pipelines.files import checked_destination, export
from pipelines.render.cover import Cover
from pipelines.render.progress_bars import running
from pipelines.render.terminal import say
from pipelines.store.shards import DEFAULT_GAMES


def publish(
    rules: Annotated[
        list[str],
        typer.Argument(metavar="[OLD] NEW", help=f"{options.RULES_HELP} --set changes only NEW."),
    ],
    out: Annotated[Path, typer.Option(help="The .html file to write.")],
    title: options.Title = "",
    byline: options.Byline = "",
    notes: options.Notes = "",
    measure: options.Leading = None,
    countries: options.Countries = False,
    decisions: options.Decisions = False,
    settings: options.Assignments = None,
    games: options.Games = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
) -> None:
    """Write one web page about a game, with a switch for each change since an older version.

    Example: warlab publish classic 20xx --out page.html
    """
    from pipelines.features.publish.result import page_of  # Jinja2 is slow to import

    if len(rules) > 2:
        raise InputError(f"A page is of one variant, or an old one and a new, not {len(rules)}.")
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{quoted(out.name)} isn't a name for a web page. End it in .html.")
    path, cover = checked_destination(out), Cover(title, byline, notes)
    new = options.variant_from(rules[-1], settings, every_country=True)
    found = options.passed_to(explain, locals(), old=rules[0] if rules[1:] else new, settings=None)
    with running("Making the page", workers=workers):
        export(path, page_of(found, cover))
    say(f"Wrote {path}")
