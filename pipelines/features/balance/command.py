"""`balance`, which also finds a patch."""

from pathlib import Path
from typing import Annotated, Any

import typer

from engine import InputError
from pipelines.features.arguments import pace_from
from pipelines.features.balance import findings
from pipelines.features.balance import result as lab
from pipelines.features.balance.lab import GAMES_A_PAIRING
from pipelines.features.balance.result import BalanceResult
from pipelines.features.options import (
    Assignments,
    Json,
    OneRules,
    PaceName,
    Seed,
    Think,
    Workers,
    changes_in,
    count_option,
)
from pipelines.features.patch import result
from pipelines.features.patch.result import PatchResult
from pipelines.features.patch.steps import patch_data
from pipelines.files import checked_destination
from pipelines.render.terminal import print_blocks, print_json, say

Locks = Annotated[
    list[str] | None,
    typer.Option("--lock", metavar="NAME", help="A setting or country that a patch must leave."),
]


CHANGES = "Take the best patch with this many changes, and not the recommended one."


def balance(
    rules: OneRules,
    settings: Assignments = None,
    games: Annotated[int, count_option("Games for each pairing.")] = GAMES_A_PAIRING,
    patch: Annotated[bool, typer.Option("--patch", help="Search for a balancing patch.")] = False,
    locks: Locks = None,
    out: Annotated[Path | None, typer.Option(help="Write the patched rules file.")] = None,
    readings: Annotated[
        bool, typer.Option("--readings", help="Rank again under each other reading and style.")
    ] = False,
    tips: Annotated[bool, typer.Option("--tips", help="Say how the expert plays.")] = False,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    as_json: Json = False,
    changes: Annotated[int | None, count_option(CHANGES)] = None,
) -> None:
    """Rank M.A.D. Wars' countries against each other, or find the patch that evens them.

    Example: warlab balance mad --set extra_cards=germany:14
    """
    if (out or locks or changes is not None) and not patch:
        raise InputError("--out, --lock and --changes are for a patch: add --patch.")
    typed = changes_in(settings)
    if patch:
        pace_from(pace, think)  # a patch has no use for it, but a slip is still refused
        out = out and checked_destination(out)
        patched = result.patch(
            rules, locks=locks or (), settings=typed, games=games, seed=seed, workers=workers
        )
        report_patch(patched.choose(changes), out, as_json)
        return
    found = lab.balance(
        rules,
        readings=readings,
        tips=tips,
        settings=typed,
        games=games,
        seed=seed,
        workers=workers,
        pace=pace,
        think=think,
    )
    if as_json:
        print_json(balance_data(found))
    else:
        print_blocks(found.blocks())


def balance_data(found: BalanceResult) -> dict[str, Any]:
    flips = {
        each.label: findings.standings_data(each.standings) | {"flips": each.flips}
        for each in found.alternatives
    }
    asked_for = {key: data for key, data in {"readings": flips, "tips": found.tips}.items() if data}
    return findings.lab_data(found.lab) | asked_for


def report_patch(found: PatchResult, out: Path | None, as_json: bool) -> None:
    if out:
        found.save(out)
    if as_json:
        print_json(patch_data(found.patch))
        return
    print_blocks(found.blocks())
    if out:
        say(f"Wrote {out}")
