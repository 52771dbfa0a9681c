"""`combo`."""

from typing import Annotated

import typer

from engine.reading.chains import read_chain
from pipelines.features.combos.hunt import LIMIT, hunt
from pipelines.features.options import (
    Assignments,
    Json,
    OneRules,
    Seed,
    Workers,
    count_option,
    variant_from,
)
from pipelines.render.progress_bars import progress_bar
from pipelines.render.terminal import print_json, say
from pipelines.store.simulate import DEFAULT_GAMES


def combo(
    rules: OneRules,
    chain: Annotated[list[str], typer.Argument(metavar="CHAIN", help="BBBB, or 'Quad Big War'.")],
    settings: Assignments = None,
    games: Annotated[
        int | None, count_option("Play this many, and no more without --limit.")
    ] = None,
    limit: Annotated[
        int | None, count_option("Stop hunting a rare chain here. [default: 2M]")
    ] = None,
    seed: Seed = 1,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """How often a chain of wars turns up, and a game that has it.

    Example: warlab combo 20xx "Quad Big War"
    """
    variant, wanted = variant_from(rules, settings), read_chain(" ".join(chain))
    limit = next(each for each in (limit, games, LIMIT) if each is not None)
    games = min(DEFAULT_GAMES, limit) if games is None else games
    with progress_bar("Hunting"):
        found = hunt(variant.rules, wanted, seed, games, limit, workers=workers)
    if as_json:
        print_json(found.data())
        return
    say(*filter(None, [found.headline(), found.on_exact()]))
    if found.example is not None:
        replay = f'warlab replay "{variant.to_line()}" --seed {seed} --game {found.example}'
        say(f"Seen in {found.found:,} of {found.games:,} games. To watch the first: {replay}")
