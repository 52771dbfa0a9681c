"""`history`."""

from typing import Annotated

import typer

from pipelines.features import options
from pipelines.features.history import result
from pipelines.store.shards import DEFAULT_GAMES


def history(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved variant.")],
    measure: options.Leading = None,
    games: options.Games = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    as_json: options.Json = False,
) -> None:
    """Show a saved variant's versions, what each step did, and their playtests.

    Other commands take a version as NAME@2.
    """
    options.show(options.passed_to(result.history, locals()), as_json)
