"""Answers about large runs, kept beside them so that the games are scanned only once."""

import hashlib
import io
import zipfile
from contextlib import suppress
from typing import Any

import numpy as np

from pipelines.files import write_whole
from pipelines.runs.run import Run
from pipelines.runs.views import Connection

WORTH_KEEPING = 1_000_000  # games
Columns = dict[str, Any]


def answer(db: Connection, run: Run, query: str) -> Columns:
    """Of a query over the run's views, as columns of floats with NaN for null."""
    if run.games < WORTH_KEEPING:
        return fetch(db, query)
    digest = hashlib.sha256(f"{run.games} {query}".encode()).hexdigest()[:16]
    path = run.folder / f"memo-{digest}.npz"
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile):
        return dict(np.load(io.BytesIO(path.read_bytes())))
    columns, file = fetch(db, query), io.BytesIO()
    np.savez_compressed(file, **columns)
    with suppress(OSError):  # a store that can't be written to can still be read
        write_whole(path, file.getvalue())
    return columns


def fetch(db: Connection, query: str) -> Columns:
    found: Columns = db.sql(query).fetchnumpy()
    return {name: np.ma.filled(values.astype(np.float64), np.nan) for name, values in found.items()}
