"""DuckDB views over stored runs. A database file couldn't be shared with a writer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import duckdb

from engine.columns import FIRED
from pipelines.store.columns import field_and_seat
from pipelines.store.frames import GAME_COLUMNS, chains_frame
from pipelines.store.run import Run
from pipelines.store.scans import parquet_files, select_first
from pipelines.store.shards import BATCH, play_shard

Connection = duckdb.DuckDBPyConnection
OFFLINE: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


@cache
def database() -> Connection:
    # DuckDB's own file cache would grow with every run that a slider makes.
    return duckdb.connect(config=OFFLINE | {"enable_external_file_cache": False})


@contextmanager
def views_of(run: Run) -> Iterator[Connection]:
    """A connection on which `games` and `chains` are exactly the games that were asked for."""
    with database().cursor() as db:
        games, chains = select_played([run]), select_chains(db, run)
        db.execute(f"CREATE TEMP VIEW games AS {games}; CREATE TEMP VIEW chains AS {chains}")
        yield db


@contextmanager
def views_of_several(runs: Sequence[Run]) -> Iterator[Connection]:
    """A connection on which `games` has the games of runs of one size, told apart by `run`."""
    with database().cursor() as db:
        db.execute(f"CREATE TEMP VIEW games AS {select_played(runs)}")
        yield db


def select_played(runs: Sequence[Run]) -> str:
    """Without later columns of seats, or effects, that none has: DuckDB would bind each anew."""
    rules = [run.manifest.played_rules for run in runs]
    seats, effects = max(each.players for each in rules), max(len(each.effects) for each in rules)

    def is_played(field: str, number: str) -> bool:
        return int(number or 0) <= (effects if field == FIRED else seats)

    return select_first(runs, [c for c in GAME_COLUMNS if is_played(*field_and_seat(c))])


def select_chains(db: Connection, run: Run) -> str:
    """For that connection only."""
    stored = f"FROM {parquet_files(run.files('chains'))} WHERE stop <= {run.games}"
    if not (tail := part_of_a_batch(run)):
        return stored
    db.register("tail", chains_frame(play_shard(run.variant.rules, run.seed, tail)))
    return f"{stored} UNION ALL BY NAME FROM tail"


def part_of_a_batch(run: Run) -> range:
    """Chains are stored by batch, so those of a batch's first few games must be counted anew."""
    shard_ends = (shard.stop for shard in run.manifest.shards if shard.stop <= run.games)
    return range(max([run.games // BATCH * BATCH, *shard_ends]), run.games)
