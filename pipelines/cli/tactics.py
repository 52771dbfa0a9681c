"""`tactics`."""

from typing import Annotated

from pipelines.cli.options import (
    Assignments,
    Json,
    OneRules,
    Seed,
    Workers,
    count_option,
    variant_from,
)
from pipelines.cli.printing import print_json, print_table, progress_bar, say
from pipelines.explore import tactics as habits
from pipelines.explore.tactics_findings import (
    how_it_was_played,
    tactics_data,
    tactics_headline,
    tactics_remarks,
)
from pipelines.tables.tactics import matrix_table, tactics_table


def tactics(
    rules: OneRules,
    settings: Assignments = None,
    games: Annotated[int, count_option("Games for each matchup.")] = habits.GAMES_A_MATCHUP,
    seed: Seed = 1,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Whether the way you pick up won cards matters: every habit against every other.

    Example: warlab tactics 20xx
    """
    variant = variant_from(rules, settings)
    with progress_bar("Playing every matchup") as progress:
        found = habits.tactics(variant, games, seed, workers, progress=progress)
    if as_json:
        print_json(tactics_data(found))
        return
    say(tactics_headline(found), *tactics_remarks(found))
    if found.matchups:
        print_table(matrix_table(found))
        say(*how_it_was_played(found))
        print_table(tactics_table(found))
