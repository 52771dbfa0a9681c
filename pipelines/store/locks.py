"""One writer at a time for each run. The system frees the lock of a process that dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


def lock_of(folder: Path) -> Path:
    return folder.parent.parent / "locks" / f"{folder.name}.lock"


@contextmanager
def writing_to(folder: Path, patience: float = 0) -> Iterator[bool]:
    """Gives whether the lock was had within `patience` seconds."""
    path = lock_of(folder)
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(patience)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        # Safe only while it is held: a waiter that then gets the unlinked file starts again.
        with suppress(OSError):  # Windows refuses, and there filelock removes it on release
            path.unlink()
        lock.release()


def is_being_written(folder: Path) -> bool:
    if lock_of(folder).exists():
        with suppress(OSError), writing_to(folder) as locked:  # nobody writes to a read-only store
            return not locked
    return False


def clear_abandoned_locks(runs: Path) -> None:
    """A killed process leaves its lock's file, which goes once the lock has been taken again."""
    for path in (runs.parent / "locks").glob("*.lock"):
        with suppress(OSError), writing_to(runs / path.stem):
            pass
