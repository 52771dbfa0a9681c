"""`balance`, which also finds a patch."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError
from pipelines.features import options
from pipelines.features.arguments import pace_from
from pipelines.features.balance import result
from pipelines.features.options import count_option
from pipelines.features.patch import result as patches
from pipelines.files import checked_destination
from pipelines.stats.standings import GAMES_A_PAIRING


def balance(
    rules: options.OneRules,
    settings: options.Assignments = None,
    games: Annotated[int, count_option("Games for each pairing.")] = GAMES_A_PAIRING,
    patch: Annotated[bool, typer.Option("--patch", help="Search for a balancing patch.")] = False,
    locks: options.Locks = None,
    out: Annotated[Path | None, typer.Option(help="Write the patched rules file.")] = None,
    explain: options.Explain = False,
    readings: Annotated[
        bool, typer.Option("--readings", help="Rank again under each other reading and style.")
    ] = False,
    tips: Annotated[bool, typer.Option("--tips", help="Say how the expert plays.")] = False,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    as_json: options.Json = False,
    changes: Annotated[int | None, count_option(options.CHANGES)] = None,
) -> None:
    """Rank M.A.D. Wars' countries against each other, or find the patch that evens them.

    Example: warlab balance mad --set extra_cards=germany:14
    """
    if (out or locks or explain or changes is not None) and not patch:
        raise InputError("--out, --lock, --explain and --changes are for a patch: add --patch.")
    if patch:
        pace_from(pace, think)  # a patch has no use for it, but a slip is still refused
        out = out and checked_destination(out)
        patched = options.passed_to(patches.patch, locals(), locks=locks or ()).choose(changes)
        if out:
            patched.save(out)
        options.show(patched, as_json, out, patched.explain(workers) if explain else None)
    else:
        options.show(options.passed_to(result.balance, locals()), as_json)
