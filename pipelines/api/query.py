"""`query`."""

import duckdb
import polars as pl

from engine import InputError
from engine.words import quoted
from pipelines.runs.catalogue import catalogues
from pipelines.runs.measured import NOT_MEASURED
from pipelines.runs.store import Store
from pipelines.runs.unknown import warn_of_unknown
from pipelines.runs.views import OFFLINE


def query(sql: str) -> pl.DataFrame:
    """Runs your own SQL over the store's views: `runs`, `measures`, `games` and `chains`.

    >>> query("SELECT label, value FROM measures JOIN runs USING (run) WHERE measure = 'wars'")
    >>> query("SELECT run, avg(minutes) FROM games_at('child') GROUP BY run")

    `measures` has Compare's figures. `games_at(pace)` is `games` with each game's `minutes` at that
    pace. A query that fails raises `InputError`.

    Unlike `warlab sql`, it runs in this process, without limits. Don't give it others' queries.
    """
    if not isinstance(sql, str) or not sql.strip(" \t\r\n;"):
        raise InputError(f'That needs a query, such as "FROM runs", not {quoted(sql)}.')
    runs = Store().runs()
    warn_of_unknown(runs, sql)
    for views in catalogues(runs, sql):
        try:
            return answer(views, sql)
        except duckdb.Error as error:
            if NOT_MEASURED not in (problem := str(error)):
                break
        except pl.exceptions.PolarsError as error:
            raise InputError(f"Polars can't hold that answer, so cast it in SQL: {error}") from None
    raise InputError(problem)


def answer(views: list[str], sql: str) -> pl.DataFrame:
    with duckdb.connect(config=OFFLINE) as db:
        for statement in views:
            db.execute(statement)
        rows = db.sql(sql)
        if rows is None:  # such as COPY
            return pl.DataFrame()
        # DuckDB's sums of integers have 128 bits, and would arrive as decimals.
        return pl.DataFrame(rows.pl()).cast({pl.Decimal(38, 0): pl.Int64})
