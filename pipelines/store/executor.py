"""Whoever turns a shard's game numbers into its files: this machine's threads, or a cluster."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from engine import Rules
from engine.batch import Batch, Watch
from engine.columns import MAD_SEATS, OF_THE_WINNER, PER_SEAT
from pipelines.store.columns import FIRST_COLUMNS, to_store
from pipelines.store.frames import SEATS, chains_frame, games_frame
from pipelines.store.manifest import LATER, Subfolder, run_id
from pipelines.store.shards import LARGEST_SHARD, play_shard

MAY_BE_NULL = set(OF_THE_WINNER) | {
    f"{name}_{seat}" for name in PER_SEAT for seat in SEATS if name in MAD_SEATS or seat > 2
}


@dataclass(frozen=True)
class PlayedShard:
    games: range
    files: dict[Subfolder, bytes]
    later_columns: tuple[str, ...]


def play_to_parquet(rules: Rules, seed: int, games: range, watch: Watch | None) -> PlayedShard:
    return as_parquet(rules, seed, games, play_shard(rules, seed, games, watch))


def as_parquet(rules: Rules, seed: int, games: range, batches: Sequence[Batch]) -> PlayedShard:
    run, later = run_id(rules, seed), to_store(rules)
    frame = games_frame(batches, (*FIRST_COLUMNS, *later))
    files: dict[Subfolder, bytes] = {
        "games": parquet(frame.drop(later) if later else frame, run),
        "chains": parquet(chains_frame(batches), run),
    }
    if later:
        files[LATER] = parquet(frame.select("game", *later), run)
    return PlayedShard(games, files, later)


def parquet(frame: pl.DataFrame, run: str) -> bytes:
    """Dictionaries make these columns as small as compression would, and are quicker both ways."""
    labelled = frame.select(pl.lit(run).alias("run"), pl.all())
    table = labelled.to_arrow(compat_level=pl.CompatLevel.newest())
    # A column that is declared to have no nulls costs less to write and to read.
    fields = [f.with_nullable(f.name in MAY_BE_NULL) for f in table.schema]
    counted = {name: "DELTA_BINARY_PACKED" for name in table.column_names if name == "game"}
    file = io.BytesIO()
    pq.write_table(
        pa.Table.from_arrays(table.columns, schema=pa.schema(fields)),
        file,
        compression="none",
        use_dictionary=[name for name in table.column_names if name not in counted],
        column_encoding=counted,
        write_statistics=False,
        store_schema=False,
        write_batch_size=LARGEST_SHARD,
        max_rows_per_page=LARGEST_SHARD,
    )
    return file.getvalue()


@dataclass(frozen=True)
class Executor:
    size: int  # shards in play at once
    play: Callable[[Rules, int, range, Watch], PlayedShard] = play_to_parquet
    size_now: Callable[[], int] | None = None  # for a cluster that workers may join or leave
