"""The store, for Python programs."""

import polars as pl


def query(sql: str) -> pl.DataFrame:
    """Runs your own SQL over the store's views: `runs`, `games` and `chains`.

    Unlike `warlab sql`, it runs in this process, without limits. Don't give it others' queries.
    """
    # Imported here, so that programs that only simulate don't wait for DuckDB.
    import duckdb

    from pipelines.runs.catalogue import catalogue
    from pipelines.runs.store import Store
    from pipelines.runs.unknown import warn_of_unknown
    from pipelines.runs.views import OFFLINE

    runs = Store().runs()
    warn_of_unknown(runs, sql)
    with duckdb.connect(config=OFFLINE) as db:
        for statement in catalogue(runs):
            db.execute(statement)
        # DuckDB's sums of integers have 128 bits, and would arrive as decimals.
        return pl.DataFrame(db.sql(sql)).cast({pl.Decimal(38, 0): pl.Int64})
