"""`warlab tactics`."""

from typing import Annotated

from pipelines.features import options
from pipelines.features.tactics import result
from pipelines.features.tactics.matchups import GAMES_A_MATCHUP


def tactics(
    rules: options.OneRules,
    settings: options.Assignments = None,
    games: Annotated[int, options.count_option("Games for each matchup.")] = GAMES_A_MATCHUP,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Whether the way you pick up won cards matters: every habit against every other.

    Example: warlab tactics 20xx
    """
    options.show(options.passed_to(result.tactics, locals()), as_json)
