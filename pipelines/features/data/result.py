"""`simulate` and `query`."""

import duckdb
import polars as pl

from engine import InputError, Rules, threads
from engine.batch import Watch
from engine.words import quoted
from pipelines.experts import expert_of
from pipelines.features.arguments import RulesLike, pace_from, rules_in
from pipelines.features.data.catalogue import catalogues
from pipelines.features.data.measured import NOT_MEASURED
from pipelines.features.data.minutes import with_minutes
from pipelines.render.progress_bars import Progress, running
from pipelines.store.frames import games_frame
from pipelines.store.scans import warn_of_unknown
from pipelines.store.shards import (
    DEFAULT_GAMES,
    checked_games,
    plan_shards,
    play_shard,
)
from pipelines.store.store import Store
from pipelines.store.views import OFFLINE
from pipelines.store.workers import in_order


def simulate(
    rules: RulesLike,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    workers: int | None = None,
    *,
    pace: str | float | None = None,
    think: str | float | None = None,
    progress: Progress = False,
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
    with running("Playing", progress, workers):
        rows = play_rows(played, games, seed)
    return with_minutes(rows, played, table_pace) if table_pace else rows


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


def play_rows(rules: Rules, games: int, seed: int) -> pl.DataFrame:
    def play(shard: range, watch: Watch) -> pl.DataFrame:
        return games_frame(play_shard(rules, seed, shard, watch))

    shards = plan_shards(range(checked_games(games)), threads.allowed())
    expert_of(rules)  # now, while its progress can be seen
    return pl.concat(list(in_order(play, shards, threads.allowed())), rechunk=False)
