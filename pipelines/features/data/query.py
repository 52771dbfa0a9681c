"""Users' SQL: read-only, confined to the store, in a process that can be stopped."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from engine import InputError, progress, threads
from engine.batch import checked
from pipelines.features.data.catalogue import catalogues
from pipelines.features.data.measured import NOT_MEASURED
from pipelines.files import reason
from pipelines.store.scans import warn_of_unknown, without_wildcards
from pipelines.store.store import Store

SECONDS = 20
MEGABYTES = 1000
FEWEST_MEGABYTES, MOST_MEGABYTES = 200, 10**7
SPILL = 5  # times the memory: the most that a query may put aside on disk
MEGABYTES_A_THREAD = 250  # with less, DuckDB runs out of memory before it can spill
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
    warning: str = ""


def query(
    store: Store,
    sql: str,
    *,
    rows: int = ROWS,
    seconds: float = SECONDS,
    megabytes: int = MEGABYTES,
) -> Answer:
    rows = checked("limit", rows, 1, MOST_ROWS)
    megabytes = checked("memory", megabytes, FEWEST_MEGABYTES, MOST_MEGABYTES)
    if not sql.strip(" \t\r\n;") or len(sql) > LONGEST_QUERY or "\0" in sql:
        raise InputError(f"A query must be text of 1 to {LONGEST_QUERY:,} characters.")
    runs = store.runs()
    for views in catalogues(runs, sql):
        request = request_for(store, views, sql) | {"rows": rows + 1}
        reply = reply_to(request, seconds, megabytes)
        if NOT_MEASURED not in reply.get("error", ""):
            break
    if "error" in reply:
        raise InputError(reply["error"])
    is_cut = len(reply["rows"]) > rows
    return Answer(reply["columns"], reply["rows"][:rows], is_cut, warn_of_unknown(runs, sql))


def request_for(store: Store, views: list[str], sql: str) -> dict[str, Any]:
    folders = [str(store.folder), without_wildcards(str(store.folder))]
    return {"sql": sql, "views": views, "folders": folders, "asker": os.getpid()}


def reply_to(request: dict[str, Any], seconds: float, megabytes: int) -> dict[str, Any]:
    try:
        with (
            tempfile.TemporaryDirectory(prefix="warlab-query-") as spill,
            tempfile.TemporaryFile() as asked,
            tempfile.TemporaryFile() as answered,
        ):
            asked.write(json.dumps(request | {"limits": limits(megabytes, spill)}).encode())
            asked.seek(0)
            supervise(asked, answered, seconds, megabytes)
            answered.seek(0)
            return dict(json.load(answered))
    except OSError as error:
        raise InputError(f"The query needs room for temporary files: {reason(error)}.") from None


def limits(megabytes: int, spill: str) -> dict[str, Any]:
    """As DuckDB's settings. Half of the memory is left for what it doesn't count."""
    return {
        "memory_limit": f"{megabytes // 2}MB",
        "threads": min(threads.allowed(), max(1, megabytes // MEGABYTES_A_THREAD)),
        "temp_directory": spill,
        "max_temp_directory_size": f"{SPILL * megabytes}MB",
    }


def supervise(asked: IO[bytes], answered: IO[bytes], seconds: float, megabytes: int) -> None:
    """DuckDB's own memory limit is soft, and it has no time limit."""
    command, start = [sys.executable, "-P", str(SANDBOX)], time.monotonic()
    # In a session of its own, it outlives a closed terminal for long enough to clean up.
    process = psutil.Popen(
        command, stdin=asked, stdout=answered, stderr=subprocess.DEVNULL, start_new_session=True
    )
    try:
        while process.poll() is None:
            if (spent := time.monotonic() - start) > seconds:
                raise InputError(f"The query was stopped at the time limit of {seconds:g} seconds.")
            if memory_of(family(process)) > megabytes * 10**6:
                raise InputError(
                    f"The query was stopped at the memory limit of {megabytes:,} MB. "
                    "Ask for less, or raise it with warlab sql --memory."
                )
            progress.report(spent, seconds)
            time.sleep(GLANCE)
        if process.returncode:
            raise InputError(
                "The query failed, most likely for want of memory or disk space. Ask for less."
            )
    finally:
        end(family(process))
        process.wait()


def family(process: psutil.Process) -> list[psutil.Process]:
    """In a virtual environment on Windows, `python` is a launcher whose child does the work."""
    with suppress(psutil.NoSuchProcess):
        return [*process.children(recursive=True), process]
    return []


def memory_of(processes: list[psutil.Process]) -> int:
    used = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # either, as it exits
            used += process.memory_info().rss
    return used


def end(processes: list[psutil.Process]) -> None:
    """Waits for each, since Windows can't remove the files that one still has open."""
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
            process.wait(timeout=1)


EXAMPLES = {
    "Each run's length": """\
SELECT label, games, value AS typical_turns, low, high
FROM measures JOIN runs USING (run)
WHERE measure = 'typical_turns'
ORDER BY games DESC, label""",
    "Minutes at a child's pace": """\
SELECT label, round(avg(minutes), 1) AS mean_minutes, round(max(minutes)) AS most_minutes
FROM games_at('child') JOIN runs USING (run)
GROUP BY label
ORDER BY mean_minutes, label""",
    "The longest chains": """\
SELECT label, seed, game, longest_chain
FROM games JOIN runs USING (run)
ORDER BY length(longest_chain) DESC, run, game
LIMIT 10""",
    "Wins by aces dealt": """\
SELECT top_cards_1 AS aces, count(*) AS games, avg(coalesce(winner = 1, false)::INT) AS wins
FROM games JOIN runs USING (run)
WHERE name = 'Classic War'
GROUP BY aces
ORDER BY aces""",
    "The commonest combos": """\
SELECT chain, sum(times) AS times
FROM chains
WHERE length(chain) > 1
GROUP BY chain
ORDER BY times DESC
LIMIT 10""",
}
