"""Whoever turns a shard's game numbers into its files: this machine's threads, or a cluster."""

import io
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from engine import Rules
from engine.batch import Watch
from pipelines.runs.frames import chains_frame, games_frame
from pipelines.runs.manifest import Part, run_id
from pipelines.runs.shards import play_shard


@dataclass(frozen=True)
class PlayedShard:
    games: range
    files: dict[Part, bytes]


def play_to_parquet(rules: Rules, seed: int, games: range, watch: Watch | None) -> PlayedShard:
    batches, run = play_shard(rules, seed, games, watch), run_id(rules, seed)
    files: dict[Part, bytes] = {
        "games": parquet(games_frame(batches), run),
        "chains": parquet(chains_frame(batches), run),
    }
    return PlayedShard(games, files)


def parquet(frame: pl.DataFrame, run: str) -> bytes:
    file = io.BytesIO()
    labelled = frame.select(pl.lit(run).alias("run"), pl.all())
    labelled.write_parquet(file, compression="zstd", compression_level=1, statistics=False)
    return file.getvalue()


@dataclass(frozen=True)
class Crew:
    size: int  # shards in play at once
    play: Callable[[Rules, int, range, Watch], PlayedShard] = play_to_parquet
