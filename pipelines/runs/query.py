"""Users' SQL: read-only, confined to the store, in a process that can be stopped."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from engine import InputError
from engine.batch import checked
from pipelines.runs.catalogue import catalogue
from pipelines.runs.store import Store
from pipelines.runs.views import without_wildcards
from pipelines.runs.workers import Progress, unwatched

SECONDS = 20
MEGABYTES = 1000
ROWS = 100_000
MOST_ROWS = 1_000_000
LONGEST_QUERY = 20_000
SANDBOX = Path(__file__).with_name("sandbox.py")
GLANCE = 0.02  # seconds between looks at the process


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: list[list[Any]]
    is_cut: bool  # there were more rows than the limit


def query(
    store: Store,
    sql: str,
    *,
    rows: int = ROWS,
    seconds: float = SECONDS,
    progress: Progress = unwatched,
) -> Answer:
    rows = checked("limit", rows, 1, MOST_ROWS)
    if not sql.strip(" \t\r\n;") or len(sql) > LONGEST_QUERY or "\0" in sql:
        raise InputError(f"A query must be text of 1 to {LONGEST_QUERY:,} characters.")
    request = request_for(store) | {"sql": sql, "rows": rows + 1}
    with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as answered:
        asked.write(json.dumps(request).encode())
        asked.seek(0)
        supervise(asked, answered, seconds, progress)
        answered.seek(0)
        reply = json.load(answered)
    if "error" in reply:
        raise InputError(reply["error"])
    return Answer(reply["columns"], reply["rows"][:rows], len(reply["rows"]) > rows)


def request_for(store: Store) -> dict[str, Any]:
    folders = [str(store.folder), without_wildcards(str(store.folder))]
    return {"views": catalogue(store.runs()), "folders": folders, "megabytes": MEGABYTES // 2}


def supervise(asked: IO[bytes], answered: IO[bytes], seconds: float, progress: Progress) -> None:
    """DuckDB's own memory limit is soft, and it has no time limit."""
    command, start = [sys.executable, "-P", str(SANDBOX)], time.monotonic()
    process = psutil.Popen(command, stdin=asked, stdout=answered, stderr=subprocess.DEVNULL)
    try:
        while process.poll() is None:
            if (spent := time.monotonic() - start) > seconds:
                raise InputError(f"The query was stopped at the time limit of {seconds:g} seconds.")
            with suppress(psutil.NoSuchProcess):
                if process.memory_info().rss > MEGABYTES * 10**6:
                    raise InputError(
                        f"The query was stopped at the memory limit of {MEGABYTES} MB."
                    )
            progress(int(10 * spent), int(10 * seconds))
            time.sleep(GLANCE)
        if process.returncode:
            raise InputError("The query failed, most likely for want of memory. Ask for less.")
    finally:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()
