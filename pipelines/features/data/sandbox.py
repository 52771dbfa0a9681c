"""Answers one query: a JSON request on stdin, a JSON reply on stdout.

Run as a script, and imports nothing of Warlab's, so that it starts at once.
"""

import errno
import json
import math
import os
import re
import shutil
import sys
import threading
import time
from decimal import Decimal
from typing import Any

import duckdb
import psutil

READ_ONLY = "Only one SELECT query can run here, because the store is read-only."


def locked_database(request: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    db = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            **request["limits"],
        }
    )
    for statement in request["views"]:
        db.execute(statement)
    db.execute("SET enable_progress_bar = false")
    db.execute("SET allowed_directories = ?", [request["folders"]])
    db.execute("SET enable_external_access = false; SET lock_configuration = true")
    return db


def end_with_the_asker(request: dict[str, Any]) -> None:
    """One that is killed can neither stop this process nor remove what it has spilled."""
    while psutil.pid_exists(request["asker"]):
        time.sleep(0.1)
    shutil.rmtree(request["limits"]["temp_directory"], ignore_errors=True)
    os._exit(1)


def answer(request: dict[str, Any]) -> dict[str, Any]:
    threading.Thread(target=end_with_the_asker, args=[request], daemon=True).start()
    db = locked_database(request)
    # query() takes nothing but a single SELECT. A check of the statement's type can be fooled.
    result = db.execute("FROM query(?) LIMIT ?", [request["sql"], request["rows"]])
    columns = [column[0] for column in result.description]
    return {"columns": columns, "rows": [list(map(cell, row)) for row in result.fetchall()]}


def cell(value: Any) -> Any:
    """A length that never comes stays infinite, so that it isn't shown as unknown."""
    return value if isinstance(value, float) and math.isinf(value) else plain(value)


def plain(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    return value if value is None or isinstance(value, int | str) else str(value)


def explained(error: Exception) -> str:
    text = re.sub(r"\s*LINE 1: FROM query.*", "", str(error), flags=re.DOTALL)
    if isinstance(error, duckdb.PermissionException):
        return "A query can read only the store: use the views runs, measures, games and chains."
    if isinstance(error, duckdb.OutOfMemoryException | MemoryError):
        advice = "Ask for less, or raise it with warlab sql --memory."
        return f"The query was stopped at the memory limit. {advice}"
    if isinstance(error, duckdb.IOException) and os.strerror(errno.ENOSPC) in text:
        return "The query needs room for temporary files, and their disk is full."
    return READ_ONLY if re.search("single SELECT|must be at the top level", text) else text


if __name__ == "__main__":
    try:
        reply = answer(json.load(sys.stdin))
    except Exception as error:  # whatever a query provokes is its author's to read
        reply = {"error": explained(error)}
    sys.stdout.write(json.dumps(reply))
