"""Playing a run's older shards again, for columns that they lack. The caller holds its lock."""

from contextlib import closing
from functools import partial

import polars as pl

from pipelines.runs.executor import Executor
from pipelines.runs.manifest import LATER, DamagedError
from pipelines.runs.run import Run
from pipelines.runs.workers import Progress, in_order
from pipelines.runs.writing import later_file, write_shard


def upgrade(run: Run, executor: Executor, progress: Progress) -> None:
    """Only adds files beside the games, which stay as they were written."""
    older = {range(shard.start, shard.stop): shard for shard in run.shards() if run.lacking(shard)}
    work = partial(executor.play, run.variant.rules, run.seed)
    with closing(in_order(work, [*older], executor.size, progress, executor.size_now)) as results:
        for played in results:
            shard = older[played.games]
            path = shard.path(run.folder, "games")
            if not same_rows(path.read_bytes(), played.files["games"]):
                raise DamagedError(f"The games of {path} came out differently when played again.")
            upgraded = shard.model_copy(update={"later": later_file(played)})
            write_shard(run.folder, run.manifest, upgraded, {LATER: played.files[LATER]})


def same_rows(stored: bytes, played: bytes) -> bool:
    """Another version of PyArrow writes the same rows as other bytes."""
    return stored == played or pl.read_parquet(stored).equals(pl.read_parquet(played))
