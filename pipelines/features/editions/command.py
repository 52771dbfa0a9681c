"""`design`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.batch import checked
from pipelines.features import options
from pipelines.features.editions import result
from pipelines.features.editions.result import MOST_EDITIONS, USUAL, DesignResult
from pipelines.features.options import count_option
from pipelines.files import checked_destination


def read_points(typed: str | float) -> float:
    try:
        return float(str(typed).strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise typer.BadParameter(f"“{typed}” isn't a number, such as 3 or 55.") from None


def points(help: str) -> Any:
    return typer.Option(help=help, parser=read_points, metavar="N")


def design(
    rules: options.OneRules,
    minutes: Annotated[
        str, typer.Option(metavar="A..B", help="A typical game's range.")
    ] = "15..25",
    players: Annotated[
        str | None,
        typer.Option(metavar="N,N", help="Up to three sizes of table. By default, its own."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the edition's rules file.")] = None,
    edition: Annotated[int, count_option("Which of the editions to show and write.")] = 1,
    explain: options.Explain = False,
    locks: options.Locks = None,
    within: Annotated[float, points("Points from even, for a country at two players.")] = 2,
    crowd_within: Annotated[float, points("The same, at three or four.")] = 3,
    seats_within: Annotated[float, points("Points from even, for a seat.")] = 3,
    expert_wins: Annotated[float, points("The expert's % against the best habit or style.")] = 55,
    powers_win: Annotated[float, points("Each country's % against no country.")] = 53,
    most_changes: Annotated[int, count_option("At any one table.")] = USUAL.most_changes,
    quick: Annotated[bool, typer.Option("--quick", help="Play an eighth of the games.")] = False,
    settings: options.Assignments = None,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    as_json: options.Json = False,
) -> None:
    """Search for editions of a game that meet your goals. Ctrl-C keeps the best so far.

    Example: warlab design mad --minutes 15..25 --players 2,3,4 --out second-edition.toml

    Example: warlab design 20xx --minutes 8..12 --players 2 --lock small_wars
    """
    checked("--edition", edition, 1, MOST_EDITIONS)
    out, drafts = out and checked_destination(out), list[DesignResult]()

    def tell(draft: DesignResult) -> None:
        drafts.append(draft)
        print(draft.choose(len(draft.variants)).headline, file=sys.stderr)

    def hand_over(found: DesignResult, explain: bool = False) -> None:
        if out:
            found.save(out)
        options.show(found, as_json, out, found.explain(workers) if explain else None)

    shares = {
        "countries_within": within / 100,
        "countries_within_a_crowd": crowd_within / 100,
        "seats_within": seats_within / 100,
        "expert_wins": expert_wins / 100,
        "powers_win": powers_win / 100,
    }
    try:
        found = options.passed_to(
            result.design, locals(), **shares, locks=locks or (), on_draft=tell
        )
    except KeyboardInterrupt:
        for last in drafts[-1:]:
            hand_over(last)
        raise
    hand_over(found.choose(edition), explain)
