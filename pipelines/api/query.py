"""`query`."""

import duckdb
import polars as pl

from pipelines.runs.catalogue import catalogue
from pipelines.runs.store import Store
from pipelines.runs.unknown import warn_of_unknown
from pipelines.runs.views import OFFLINE


def query(sql: str) -> pl.DataFrame:
    """Runs your own SQL over the store's views: `runs`, `games` and `chains`.

    >>> query("SELECT run, avg(minutes) FROM games_at('child') GROUP BY run")

    `games_at(pace)` is `games` with each game's `minutes` at that pace.

    Unlike `warlab sql`, it runs in this process, without limits. Don't give it others' queries.
    """
    runs = Store().runs()
    warn_of_unknown(runs, sql)
    with duckdb.connect(config=OFFLINE) as db:
        for statement in catalogue(runs, sql):
            db.execute(statement)
        # DuckDB's sums of integers have 128 bits, and would arrive as decimals.
        return pl.DataFrame(db.sql(sql)).cast({pl.Decimal(38, 0): pl.Int64})
