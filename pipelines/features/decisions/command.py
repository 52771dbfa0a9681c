"""`warlab decisions`."""

from typing import Annotated

from pipelines.features import options
from pipelines.features.decisions import result
from pipelines.stats.decisions import EDGE_GAMES


def decisions(
    rules: options.OneRules,
    settings: options.Assignments = None,
    games: Annotated[int, options.count_option("Games for each match.")] = EDGE_GAMES,
    seed: options.Seed = 1,
    as_json: options.Json = False,
) -> None:
    """Whether held cards, optional rules and nukes add skill, or only an obvious move.

    Example: warlab decisions classic --set choose_from=5
    """
    options.show(options.passed_to(result.decisions, locals()), as_json)
