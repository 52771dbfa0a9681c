"""`simulate`."""

import polars as pl

from engine import InputError
from pipelines.api.arguments import RulesLike, pace_from, rules_in
from pipelines.api.progress import watching
from pipelines.runs.minutes import with_minutes
from pipelines.runs.simulate import DEFAULT_GAMES, play_rows
from pipelines.runs.workers import Progress


def simulate(
    rules: RulesLike,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    workers: int | None = None,
    *,
    pace: str | float | None = None,
    think: str | float | None = None,
    progress: bool | Progress = False,
) -> pl.DataFrame:
    """Plays games into a Polars table with a row for each. It stores nothing.

    >>> simulate("20xx", games=10_000, pace="child")["minutes"].max()

    Args:
        rules: A preset or a named game, a rules file, `Rules` or a `Variant`.
        workers: Threads, by default one for each core. The rows don't depend on it.
        pace: Adds a last column, `minutes`, which is null for a game that didn't end. "fast",
            "casual", "child", or the seconds that a turn takes.
        think: Seconds for each sum of Maths War, if not the pace's own.
        progress: True for a bar, or a function to be told `(done, total)`.
    """
    if pace is None and think is not None:
        raise InputError('think is part of a pace: give one too, such as pace="child".')
    played, table_pace = rules_in(rules), None if pace is None else pace_from(pace, think)
    with watching(progress, "Playing") as watch:
        rows = play_rows(played, games, seed, workers, watch)
    return with_minutes(rows, played, table_pace) if table_pace else rows
