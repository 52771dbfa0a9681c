"""`playtests`."""

import logging
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from engine import InputError, Variant
from engine.words import quoted
from pipelines.features import options
from pipelines.features.playtests import findings, storage
from pipelines.features.playtests.charts import first_rows
from pipelines.features.playtests.columns import ROLES
from pipelines.features.playtests.files import chosen_sheet, sheets_at, sheets_in
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.result import PlaytestResult, sample_log
from pipelines.render.progress_bars import running
from pipelines.render.terminal import print_table, printable, say
from pipelines.store import saved
from pipelines.store.store import Store

log = logging.getLogger("warlab")

LOG_HELP = "A CSV or xlsx file, a saved log's name, - for standard input, or sample."


def column(role: str) -> Any:
    none = ", or none" if role != "time" else ""
    hint = f"The column with {ROLES[role]}: its heading or letter{none}."
    return typer.Option(f"--{role}", metavar="COLUMN", help=hint)


def playtests(
    rules: options.OneRules,
    source: Annotated[str, typer.Argument(metavar="LOG", help=LOG_HELP)],
    settings: options.Assignments = None,
    time: Annotated[str | None, column("time")] = None,
    winner: Annotated[str | None, column("winner")] = None,
    turns: Annotated[str | None, column("turns")] = None,
    countries: Annotated[str | None, column("countries")] = None,
    players: Annotated[str | None, column("players")] = None,
    variant: Annotated[str | None, column("variant")] = None,
    unit: Annotated[
        str | None,
        typer.Option(
            help="Of 12, and of the 12 in 12:30: minutes, seconds, milliseconds, hours or days."
        ),
    ] = None,
    names: Annotated[
        str | None, typer.Option(help="The log's names for the seats, in order, as in Ann,Bo.")
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(
            metavar="VERSION", help="Of the log's versions, the one that RULES are, or all."
        ),
    ] = None,
    notes: Annotated[
        str | None,
        typer.Option(metavar="WHAT", help="For a note with words left over: count or skip."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet with the log.")] = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep the log, for here and the dashboard.")
    ] = None,
    seed: options.Seed = 1,
    as_json: options.Json = False,
) -> None:
    """Check the simulation against games really played, and find the pace that fits them.

    Example: warlab playtests classic sample
    """
    played, home = options.variant_from(rules, settings), Store().home
    is_sample = source == "sample" and not (Path(source).exists() or storage.find(home, source))
    text, answers = (sample_log(played), {}) if is_sample else read(source, sheet, played, home)
    given = dict(zip(ROLES, (time, winner, turns, countries, players, variant), strict=True))
    given |= {"unit": unit, "names": names, "only": only, "notes": notes}
    answers |= {key: to for key, to in given.items() if to}
    with running("Playing"):
        found = playtest(text, played, answers, list(saved.every_version(home)), seed)
    for warning in [*map(str, found.flaws), found.question and found.question.with_flags]:
        if warning:
            log.warning("%s", printable(warning))
    options.show(shown := PlaytestResult(found, is_sample), as_json)
    if not as_json:
        print_table(first_rows(found.log))
        if found.is_believable and not is_sample:
            say(f"\nFor other commands to use this pace, add --pace {findings.pace_shown(found):g}")
            if shown.choices:
                say(f"Or, for that time to choose, --pace {shown.choices.pace.name}")
    if save is not None:
        kept = storage.save(home, storage.SavedLog(save, played, answers, text))
        print(f"Saved as {quoted(kept.name)}.", file=sys.stderr)


def read(source: str, sheet: str | None, played: Variant, home: Path) -> tuple[str, dict[str, str]]:
    """Its text, and the answers that were saved with it."""
    if not Path(source).is_file() and (kept := storage.find(home, source)):
        if isinstance(kept, InputError):
            raise kept
        if kept.variant.rules != played.rules:
            raise InputError(
                f"{quoted(kept.name)} was played by {kept.variant.in_brief()} These rules are "
                f"{played.in_brief()} Its pace would be wrong, so give its own: warlab playtests "
                + shlex.join([kept.variant.to_line(), kept.name])
            )
        return kept.text, dict(kept.answers)
    sheets = sheets_in(sys.stdin.buffer) if source == "-" else sheets_at(Path(source))
    return chosen_sheet(sheets, sheet or ""), {}
