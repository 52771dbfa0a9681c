"""SQL that reads shards of any age as one table of games, with every column."""

import logging
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from engine.words import count, series
from pipelines.store.columns import FIRST_COLUMNS, NULL, formulas, may_read
from pipelines.store.frames import GAME_COLUMNS, type_of
from pipelines.store.manifest import LATER, Shard
from pipelines.store.run import Run

log = logging.getLogger("warlab")

MOST_NAMED = 3
SQL_TYPES = {"String": "VARCHAR", "Int64": "BIGINT", "Float64": "DOUBLE"}


class ShardLayout(NamedTuple):
    """Shards with the same one are read in one scan."""

    stored: tuple[str, ...]
    formulas: tuple[tuple[str, str], ...]

    def select(self, column: str) -> str:
        is_stored = column in self.stored
        return typed(
            f"later.{column}" if is_stored else dict(self.formulas).get(column, NULL), column
        )


def select_games(
    runs: Sequence[Run], columns: Iterable[str] = GAME_COLUMNS, *, run: str = "", where: str = ""
) -> str:
    """Format 1's columns, and those of `columns` that are later. One run's games come in order.

    `run` is SQL to take that column from.
    """
    shards = [(layout_of(each, s), each.folder, s) for each in runs for s in each.shards()]
    if len(runs) > 1:  # so that a thousand runs take a few scans
        shards.sort(key=lambda each: each[0])
    first = f"g.* REPLACE ({run} AS run)" if run else "g.*"
    later = [name for name in columns if name not in FIRST_COLUMNS]
    return " UNION ALL ".join(
        f"SELECT {', '.join([first, *map(layout.select, later)])} "
        f"FROM {files_of([each[1:] for each in alike], layout)} {where}"
        for layout, alike in groupby(shards, lambda each: each[0])
    )


def select_first(runs: Sequence[Run], columns: Iterable[str] = GAME_COLUMNS) -> str:
    """Just the games that were asked for, of runs of one size."""
    return select_games(runs, columns, where=f"WHERE g.game < {runs[0].games}")


def layout_of(run: Run, shard: Shard) -> ShardLayout:
    known = formulas(run.manifest.played_rules).items()
    return ShardLayout(shard.later_columns, tuple((name, sql) for name, sql in known if sql))


def files_of(shards: Sequence[tuple[Path, Shard]], layout: ShardLayout) -> str:
    games = f"{parquet_files([shard.path(folder, 'games') for folder, shard in shards])} AS g"
    if not layout.stored:
        return games
    later = parquet_files([shard.path(folder, LATER) for folder, shard in shards])
    # By position, which streams, where a join on `game` would fill memory.
    return f"{games} POSITIONAL JOIN {later} AS later"


def typed(sql: str, column: str) -> str:
    return f'({sql})::{SQL_TYPES[str(type_of(column))]} AS "{column}"'


def parquet_files(paths: Sequence[Path]) -> str:
    listed = ", ".join(literal(without_wildcards(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"


def without_wildcards(path: str) -> str:
    """DuckDB takes every path as a pattern."""
    return "".join(f"[{letter}]" if letter in "[*?" else letter for letter in path)


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def warn_of_unknown(runs: Sequence[Run], query: str = "FROM games") -> str:
    """Gives the warning too, which is empty unless the query may read what isn't known."""
    unknown = {run.id: run.unknown_columns() for run in runs}
    read = sorted(name for name in set().union(*unknown.values()) if may_read(query, name))
    ids = [run for run, columns in unknown.items() if columns.intersection(read)]
    if not ids:
        return ""
    named = ", ".join(ids[:MOST_NAMED]) + (", …" if len(ids) > MOST_NAMED else "")
    warning = (
        f"Not known, and so null, in games of {count(len(ids), 'run')} that an earlier Warlab "
        f"stored ({named}): {series(read)}. Asking for a run's rules and seed again fills them "
        "in, if the store can be written to and the rules version is the same."
    )
    log.warning(warning)
    return warning
