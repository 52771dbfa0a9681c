"""Playing games into a table, without storing them."""

import polars as pl

from engine import Rules, Variant
from engine.batch import Watch
from engine.rules.variant import rules_of
from pipelines.runs.frames import games_frame
from pipelines.runs.shards import checked_games, checked_workers, plan_shards, play_shard
from pipelines.runs.workers import in_order

DEFAULT_GAMES = 20_000


def simulate(
    rules: Rules | Variant, games: int = DEFAULT_GAMES, seed: int = 1, workers: int | None = None
) -> pl.DataFrame:
    """A row for each game. The rows don't depend on `workers`, which defaults to all cores."""

    def play(shard: range, watch: Watch) -> pl.DataFrame:
        return games_frame(play_shard(played, seed, shard, watch))

    played, workers = rules_of(rules), checked_workers(workers)
    shards = plan_shards(range(checked_games(games)), workers)
    return pl.concat(list(in_order(play, shards, workers)), rechunk=False)
