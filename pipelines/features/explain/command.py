"""`explain`."""

from typing import Annotated

import typer

from pipelines.features import options
from pipelines.features.explain import result
from pipelines.store.shards import DEFAULT_GAMES


def explain(
    old: Annotated[str, typer.Argument(metavar="OLD", help=options.RULES_HELP)],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Likewise. --set changes only these.")],
    measure: options.Leading = None,
    countries: options.Countries = False,
    decisions: options.Decisions = False,
    settings: options.Assignments = None,
    games: options.Games = DEFAULT_GAMES,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    as_json: options.Json = False,
) -> None:
    """Say what each change from one variant to another did.

    Example: warlab explain classic 20xx --measure comebacks
    """
    options.show(options.passed_to(result.explain, locals()), as_json)
