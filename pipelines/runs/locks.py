"""One writer at a time for each run. The system frees the lock of a process that dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def writing_to(folder: Path, patience: float = 0) -> Iterator[bool]:
    """Gives whether the lock was had within `patience` seconds."""
    # Lock files can't safely be deleted, so runs share a bounded number of them.
    locks = folder.parent.parent / "locks"
    locks.mkdir(parents=True, exist_ok=True)
    lock = FileLock(locks / f"{folder.name[:3]}.lock")
    try:
        lock.acquire(patience)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
