"""Every game's row, streamed from the store into one Parquet, CSV or DuckDB file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from pipelines.render.table import as_text
from pipelines.store.run import Run
from pipelines.store.run_table import run_row, select_runs
from pipelines.store.scans import literal, select_first, warn_of_unknown
from pipelines.store.views import OFFLINE

# One thread keeps the rows in order without holding any back in memory.
STREAMING: dict[str, Any] = {
    "threads": 1,
    "memory_limit": "400MB",
    "enable_external_file_cache": False,
}
ROWS = (".parquet", ".csv", ".duckdb")
COPY_OPTIONS = {".parquet": "FORMAT parquet, COMPRESSION zstd", ".csv": "FORMAT csv, HEADER"}
# Excel reads a CSV as UTF-8 only after this mark. DuckDB can't write one, except in a heading.
BYTE_ORDER_MARK = "\ufeff"


def write_rows(runs: Sequence[tuple[str, Run]], extension: str, path: Path) -> None:
    """Each run comes with its variant's name."""
    warn_of_unknown([run for _, run in runs])
    names = [str(as_text(name)) if extension == ".csv" else name for name, _ in runs]
    heading = f'"{BYTE_ORDER_MARK}variant"' if extension == ".csv" else "variant"
    games = " UNION ALL ".join(
        f"SELECT {literal(name)} AS {heading}, * FROM ({select_first([run])})"
        for name, (_, run) in zip(names, runs, strict=True)
    )
    try:
        with duckdb.connect(config={**OFFLINE, **STREAMING, "temp_directory": ""}) as db:
            db.execute("SET enable_progress_bar = false")
            if extension in COPY_OPTIONS:
                options = f"{COPY_OPTIONS[extension]}, USE_TMP_FILE false"
                db.execute(f"COPY ({games}) TO {literal(str(path))} ({options})")
            else:
                write_database(db, runs, games, path)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise OSError(str(error)) from error
    finally:
        path.with_name(f"{path.name}.wal").unlink(missing_ok=True)


def write_database(
    db: duckdb.DuckDBPyConnection, runs: Sequence[tuple[str, Run]], games: str, path: Path
) -> None:
    # Variants with the same rules share a run, which is listed once so that joins don't double.
    about = {run.id: run_row(run) | {"name": name} for name, run in reversed(runs)}
    db.execute(f"ATTACH {literal(str(path))} AS export (TYPE duckdb)")
    db.execute(f"CREATE TABLE export.runs AS {select_runs([*about.values()])}")
    db.execute(f"CREATE TABLE export.games AS {games}")
    db.execute("DETACH export")
