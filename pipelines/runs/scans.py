"""SQL that reads shards of any age as one table of games, with every column."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pipelines.runs.format_1 import FIRST_COLUMNS
from pipelines.runs.frames import GAME_COLUMNS, type_of
from pipelines.runs.later import NULL, formulas
from pipelines.runs.manifest import LATER, Shard
from pipelines.runs.run import Run

SQL_TYPES = {"String": "VARCHAR", "Int64": "BIGINT", "Float64": "DOUBLE"}


class ShardLayout(NamedTuple):
    """Shards with the same one are read in one scan."""

    stored: tuple[str, ...]
    formulas: tuple[tuple[str, str], ...]


def select_games(runs: Sequence[Run], run: str = "g.run") -> str:
    """One run's games come in order. `run` is the SQL for that column."""
    shards = [(layout_of(each, s), each.folder, s) for each in runs for s in each.shards()]
    if len(runs) > 1:  # so that a thousand runs take a few scans
        shards.sort(key=lambda each: each[0])
    return " UNION ALL ".join(
        scan(layout, [(folder, shard) for _, folder, shard in alike], run)
        for layout, alike in groupby(shards, lambda each: each[0])
    )


def layout_of(run: Run, shard: Shard) -> ShardLayout:
    known = formulas(run.variant.rules).items()
    return ShardLayout(shard.later_columns, tuple((name, sql) for name, sql in known if sql))


def scan(layout: ShardLayout, shards: Sequence[tuple[Path, Shard]], run: str) -> str:
    source = f"{parquet_files([s.path(folder, 'games') for folder, s in shards])} AS g"
    if layout.stored:  # by position, which streams, where a join on `game` would fill memory
        files = parquet_files([s.path(folder, LATER) for folder, s in shards])
        source += f" POSITIONAL JOIN {files} AS later"
    known = dict(layout.formulas) | {name: f"later.{name}" for name in layout.stored}
    later = (
        typed(known.get(name, NULL), name) for name in GAME_COLUMNS if name not in FIRST_COLUMNS
    )
    return f"SELECT {', '.join([f'{run} AS run', 'g.* EXCLUDE (run)', *later])} FROM {source}"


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
