"""`design`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from engine import InputError
from engine.batch import checked
from pipelines.balancing.editions import findings
from pipelines.balancing.editions.brief import Goals, brief_for, read_range, read_tables
from pipelines.balancing.editions.studio import Design, design_for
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
from pipelines.files import checked_destination, export
from pipelines.runs.store import Store
from pipelines.tables.editions import changes_table, goals_table, more_figures_table

USUAL = Goals()


def read_points(typed: str | float) -> float:
    try:
        return float(str(typed).strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise typer.BadParameter(f"“{typed}” isn't a number, such as 3 or 55.") from None


def points(help: str) -> Any:
    return typer.Option(help=help, parser=read_points, metavar="N")


def design(
    rules: OneRules,
    minutes: Annotated[
        str, typer.Option(metavar="A..B", help="A typical game's range.")
    ] = "15..25",
    players: Annotated[
        str | None,
        typer.Option(metavar="N,N", help="Up to three sizes of table. By default, its own."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the edition's rules file.")] = None,
    edition: Annotated[int, count_option("Which of the editions to show and write.")] = 1,
    locks: Annotated[
        list[str] | None,
        typer.Option("--lock", metavar="NAME", help="A setting or country that must stay."),
    ] = None,
    within: Annotated[float, points("Points from even, for a country at two players.")] = 2,
    crowd_within: Annotated[float, points("The same, at three or four.")] = 3,
    seats_within: Annotated[float, points("Points from even, for a seat.")] = 3,
    expert_wins: Annotated[float, points("The expert's % against the best fixed style.")] = 55,
    powers_win: Annotated[float, points("Each country's % against no country.")] = 53,
    most_changes: Annotated[int, count_option("At any one table.")] = USUAL.most_changes,
    quick: Annotated[bool, typer.Option("--quick", help="Play an eighth of the games.")] = False,
    settings: Assignments = None,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    as_json: Json = False,
) -> None:
    """Search for editions of a game that meet your goals. Ctrl-C keeps the best so far.

    Example: warlab design mad --minutes 15..25 --players 2,3,4 --out second-edition.toml

    Example: warlab design 20xx --minutes 8..12 --players 2 --lock small_wars
    """
    variant = variant_from(rules, settings, every_country=True)
    shares = (n / 100 for n in (within, crowd_within, seats_within, expert_wins, powers_win))
    goals = Goals(
        read_range(minutes),
        **dict(zip(findings.OPTIONS, shares, strict=True)),
        most_changes=most_changes,
    )
    tables = [variant.rules.players] if players is None else read_tables(players)
    effort, place = "quick" if quick else "full", checked("--edition", edition, 1, 3) - 1
    brief = brief_for(variant, tables, goals, locks or (), pace_from(pace, think), seed, effort)
    out, drafts = out and checked_destination(out), list[Design]()

    def tell(so_far: Design) -> None:
        drafts.append(so_far)
        print(findings.headline(so_far.editions[-1], brief), file=sys.stderr)

    try:
        with progress_bar("Designing") as progress:
            found = design_for(Store().home, brief, workers, progress, tell)
    except KeyboardInterrupt:
        for last in drafts[-1:]:
            hand_over(last, 0, out, as_json=as_json)
        raise
    hand_over(found, place, out, as_json=as_json)


def hand_over(found: Design, place: int, out: Path | None, *, as_json: bool) -> None:
    if place >= len(found.editions):
        raise InputError(f"There is no edition {place + 1}: the search has {len(found.editions)}.")
    chosen, brief = found.editions[place], found.brief
    if out:
        export(out, chosen.rules_file.encode())
    if as_json:
        print_json(findings.design_data(found))
        return
    unfinished = ["The search was stopped, and this is the best so far."] * (not found.is_finished)
    say(*unfinished, findings.headline(chosen, brief), *findings.misses(chosen, brief))
    print_table(goals_table(chosen, brief))
    print_table(changes_table(chosen, brief))
    print_table(more_figures_table(chosen))
    others = [
        " ".join(
            [f"--edition {n}: {findings.headline(each, brief)}", *findings.misses(each, brief)]
        )
        for n, each in enumerate(found.editions, start=1)
        if each is not chosen
    ]
    print_list("The other editions", others)
    say(*[f"Wrote {out}"] * bool(out))
