"""Playing games into a table, without storing them."""

import polars as pl

from engine import Rules
from engine.batch import Watch
from pipelines.store.frames import games_frame
from pipelines.store.shards import checked_games, checked_workers, plan_shards, play_shard
from pipelines.store.workers import in_order

DEFAULT_GAMES = 20_000


def play_rows(rules: Rules, games: int, seed: int, workers: int | None) -> pl.DataFrame:
    def play(shard: range, watch: Watch) -> pl.DataFrame:
        return games_frame(play_shard(rules, seed, shard, watch))

    workers = checked_workers(workers)
    shards = plan_shards(range(checked_games(games)), workers)
    return pl.concat(list(in_order(play, shards, workers)), rechunk=False)
