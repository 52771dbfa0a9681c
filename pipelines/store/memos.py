"""Answers about runs, kept beside them so that the games are scanned only once."""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pipelines.files import read_whole, write_whole
from pipelines.store.run import MEMOS, Run
from pipelines.store.scans import warn_of_unknown
from pipelines.store.views import Connection

WORTH_KEEPING = 1_000_000  # games
SEAL = hashlib.sha256().digest_size
Floats = dict[str, Any]


def answer(db: Connection, run: Run, query: str) -> Floats:
    """Of a query over the run's views, as columns of floats with NaN for null."""
    # An answer from columns that aren't known yet would outlast their being filled in.
    if warn_of_unknown([run], query) or run.games < WORTH_KEEPING:
        return fetch(db, query)
    return remembered(run, query, lambda: fetch(db, query))


def remembered(run: Run, question: str, work_out: Callable[[], Floats]) -> Floats:
    digest = hashlib.sha256(f"{run.games} {question}".encode()).hexdigest()[:16]
    path = run.folder / MEMOS.replace("*", digest)
    if (columns := recalled(path)) is None:
        memorise(path, columns := work_out())
    return columns


def recalled(path: Path) -> Floats | None:
    """None unless it is what was written. A zip's own checksums leave out its headers."""
    with suppress(OSError):
        stored = read_whole(path)
        if stored == sealed(path, stored[:-SEAL]):
            return dict(np.load(io.BytesIO(stored[:-SEAL])))
    return None


def memorise(path: Path, columns: Floats) -> None:
    file = io.BytesIO()
    np.savez_compressed(file, **columns)
    with suppress(OSError):  # a store that can't be written to can still be read
        write_whole(path, sealed(path, file.getvalue()))


def sealed(path: Path, data: bytes) -> bytes:
    """With a checksum at its end, which also ties it to its run and its question."""
    return data + hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + data).digest()


def fetch(db: Connection, query: str) -> Floats:
    found: Floats = db.execute(query).fetchnumpy()
    return {name: np.ma.filled(values.astype(np.float64), np.nan) for name, values in found.items()}
