"""The whole store as views: `runs`, `measures`, `games` and `chains`."""

from collections.abc import Iterator, Sequence

from pipelines.features.data.measured import MEASURE_COLUMNS, measures_views
from pipelines.features.data.minutes import games_at
from pipelines.store.frames import CHAIN_COLUMNS, GAME_COLUMNS
from pipelines.store.manifest import PARTS, Part
from pipelines.store.run import Run
from pipelines.store.run_table import RUN_COLUMNS, run_rows, select_runs
from pipelines.store.scans import parquet_files, select_games, typed

OF_ITS_RUN = {"run": "the run that it belongs to"}
COLUMNS = {
    "runs": {name: meaning for name, (_, meaning) in RUN_COLUMNS.items()},
    "measures": OF_ITS_RUN | MEASURE_COLUMNS,
    "games": OF_ITS_RUN | GAME_COLUMNS,
    "chains": OF_ITS_RUN | CHAIN_COLUMNS,
}


def files_view(runs: Sequence[Run], part: Part) -> str:
    """`run` is taken from each file's path, so that a filter on it skips other runs' files."""
    run = "parse_path(g.filename)[-3]"
    if not runs:
        return f"SELECT {', '.join(typed('NULL', name) for name in COLUMNS[part])} LIMIT 0"
    if part == "games":
        return select_games(runs, run=run)
    files = parquet_files([path for each in runs for path in each.files(part)])
    return f"SELECT {run} AS run, * EXCLUDE (run) FROM {files} AS g"


def catalogues(runs: Sequence[Run], query: str) -> Iterator[list[str]]:
    """The statements that make the views, and `games_at` if the query needs it.

    The next lot is for a query that failed with `NOT_MEASURED`.
    """
    table = f"CREATE TABLE runs AS {select_runs(run_rows(runs))}"
    views = [f"CREATE VIEW {part} AS {files_view(runs, part)}" for part in PARTS]
    for measures in measures_views(runs, query):
        yield [table, measures, *views, *games_at(runs, query)]
