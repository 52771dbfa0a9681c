"""`tactics`."""

from typing import Annotated

from pipelines.features.options import (
    Assignments,
    Json,
    OneRules,
    Seed,
    Workers,
    changes_in,
    count_option,
)
from pipelines.features.tactics import result
from pipelines.features.tactics.findings import tactics_data
from pipelines.features.tactics.matchups import GAMES_A_MATCHUP
from pipelines.render.terminal import print_blocks, print_json


def tactics(
    rules: OneRules,
    settings: Assignments = None,
    games: Annotated[int, count_option("Games for each matchup.")] = GAMES_A_MATCHUP,
    seed: Seed = 1,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Whether the way you pick up won cards matters: every habit against every other.

    Example: warlab tactics 20xx
    """
    found = result.tactics(rules, games, seed, workers, settings=changes_in(settings))
    if as_json:
        print_json(tactics_data(found))
    else:
        print_blocks(found.blocks())
