"""`balance`."""

from pathlib import Path
from typing import Annotated

import typer

from engine import InputError, Variant
from engine.batch import checked
from pipelines.balancing import findings
from pipelines.balancing.lab import FEWEST_GAMES, GAMES_A_PAIRING, Lab, play_lab
from pipelines.balancing.patch.findings import (
    patch_headline,
)
from pipelines.balancing.patch.levers import locked_by
from pipelines.balancing.patch.steps import Patch, find_patch, patch_data
from pipelines.balancing.sureness import Alternative, how_sure
from pipelines.cli.options import (
    Assignments,
    Json,
    OneRules,
    PaceName,
    Seed,
    Think,
    Workers,
    count_option,
    pace_from,
    variant_from,
)
from pipelines.cli.printing import print_json, print_list, print_table, progress_bar, say
from pipelines.expert.tips import tips as expert_tips
from pipelines.files import checked_destination, export
from pipelines.runs.shards import MOST_GAMES, checked_workers
from pipelines.runs.store import Store
from pipelines.tables.balance import (
    before_and_after,
    endings_table,
    flips_table,
    frontier_table,
    habits_table,
    matchup_table,
    ranking_table,
)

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
    variant, table_pace = variant_from(rules, settings, every_country=True), pace_from(pace, think)
    if (out or locks or changes is not None) and not patch:
        raise InputError("--out, --lock and --changes are for a patch: add --patch.")
    if patch:
        games = checked("games", games, FEWEST_GAMES, MOST_GAMES)
        out = out and checked_destination(out)
        report_patch(
            patch_for(variant, locks, seed, workers, games).choosing(changes), out, as_json
        )
        return
    played = (variant, Store(), games, seed, table_pace)
    with progress_bar("Playing every pairing") as progress:
        lab = play_lab(*played, kept=True, workers=workers, progress=progress)
        executor = checked_workers(workers)
        others = how_sure(variant, lab.standings, seed, executor, progress) if readings else []
    advice = (
        [f"{tip.topic}: {tip.text}" for tip in expert_tips(variant.rules, seed)] if tips else []
    )
    if as_json:
        flips = {o.label: findings.standings_data(o.standings) | {"flips": o.flips} for o in others}
        asked_for = {key: data for key, data in {"readings": flips, "tips": advice}.items() if data}
        print_json(findings.lab_data(lab) | asked_for)
    else:
        print_lab(lab, others)
        print_list("Tips", advice)


def patch_for(
    variant: Variant,
    locks: list[str] | None,
    seed: int,
    workers: int | None,
    games: int = GAMES_A_PAIRING,
) -> Patch:
    locked = locked_by(locks or (), variant.rules)
    with progress_bar("Searching for a patch") as progress:
        return find_patch(variant, locked, seed, games, workers=workers, progress=progress)


def report_patch(patch: Patch, out: Path | None, as_json: bool) -> None:
    if out:
        export(out, patch.chosen.variant.to_toml().encode())
    if as_json:
        print_json(patch_data(patch))
        return
    say(patch_headline(patch))
    print_list("Patch notes", patch.chosen.notes)
    print_table(before_and_after(patch.steps[0].standings, patch.chosen.standings))
    print_table(frontier_table(patch))
    say(*[f"Wrote {out}"] * bool(out))


def print_lab(lab: Lab, others: list[Alternative]) -> None:
    say(findings.headline(lab.standings), findings.on_pairings(lab.standings), lab.edge.verdict())
    print_table(ranking_table(lab))
    print_table(matchup_table(lab.standings))
    print_table(habits_table(lab))
    print_table(endings_table(lab))
    if others:
        say("", findings.on_sureness(others))
        print_table(flips_table(others))
    say(findings.method(lab))
