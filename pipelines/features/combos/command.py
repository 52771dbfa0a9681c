"""`combo`."""

from typing import Annotated

import typer

from engine.reading.chains import read_chain
from pipelines.features import options
from pipelines.features.combos.hunt import LIMIT, hunt
from pipelines.render.progress_bars import running
from pipelines.render.terminal import say
from pipelines.store.shards import DEFAULT_GAMES


def combo(
    rules: options.OneRules,
    chain: Annotated[list[str], typer.Argument(metavar="CHAIN", help="BBBB, or 'Quad Big War'.")],
    settings: options.Assignments = None,
    games: Annotated[
        int | None, options.count_option("Play this many, and no more without --limit.")
    ] = None,
    limit: Annotated[
        int | None, options.count_option("Stop hunting a rare chain here. [default: 2M]")
    ] = None,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """How often a chain of wars turns up, and a game that has it.

    Example: warlab combo 20xx "Quad Big War"
    """
    variant, wanted = options.variant_from(rules, settings), read_chain(" ".join(chain))
    limit = next(each for each in (limit, games, LIMIT) if each is not None)
    games = min(DEFAULT_GAMES, limit) if games is None else games
    with running("Hunting", workers=workers):
        found = hunt(variant.rules, wanted, seed, games, limit)
    options.show(found, as_json)
    if found.example is not None and not as_json:
        replay = f'warlab replay "{variant.to_line()}" --seed {seed} --game {found.example}'
        say(f"To watch the first: {replay}")
