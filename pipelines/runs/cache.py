"""Runs that nobody asked to keep are a cache, with a cap on its size."""

import os
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from engine import InputError
from engine.rules.kinds import Number
from pipelines.files import patiently
from pipelines.runs.locks import clear_abandoned_locks, writing_to
from pipelines.runs.manifest import MANIFEST, DamagedError, read_manifest
from pipelines.runs.run import AHEAD, Run, is_kept

DEFAULT_MEGABYTES = 500
MOST_RUNS = 1000  # however small, since listing the store reads each
GRACE = 30  # seconds after its last use in which a run may still have a reader

held: WeakSet[Run] = WeakSet()
held_lock = threading.Lock()


def cache_limit() -> int:
    typed = os.environ.get("WARLAB_CACHE_MB") or DEFAULT_MEGABYTES
    try:
        return Number(0, 10**9).read(typed) * 10**6
    except InputError as error:
        raise InputError(f"WARLAB_CACHE_MB {error}") from None


def mark_used(folder: Path) -> None:
    with suppress(OSError):  # a store on a read-only disk can still be read
        os.utime(folder / MANIFEST)


def hold(run: Run) -> None:
    """This process won't evict the run for as long as that object is alive."""
    with held_lock:
        held.add(run)


def folders_in_use() -> set[Path]:
    with held_lock:
        return {run.folder for run in held}


def trim(runs: Path, limit: int) -> None:
    """Until the rest fit, or are all in use: those never asked for, then the longest unused."""
    clear_abandoned_locks(runs)
    cached = []
    for folder in runs.iterdir():
        with suppress(OSError):  # another process may be trimming too
            if not is_kept(folder):
                worth = (not (folder / AHEAD).exists(), (folder / MANIFEST).stat().st_mtime)
                cached.append((worth, size_on_disk(folder), folder))
    excess = sum(size for _, size, _ in cached) - limit
    surplus = len(cached) - MOST_RUNS
    in_use = folders_in_use()
    for _, size, folder in sorted(cached):
        if (excess > 0 or surplus > 0) and folder not in in_use and evict(folder):
            excess, surplus = excess - size, surplus - 1


def size_on_disk(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # a draft comes and goes
                size += Path(parent, name).stat().st_size
    return size


def evict(folder: Path) -> bool:
    # What can't be read may be a newer version's, and isn't this one's to remove.
    with suppress(OSError, DamagedError, InputError), writing_to(folder) as locked:
        is_idle = time.time() - (folder / MANIFEST).stat().st_mtime > GRACE
        if locked and is_idle and not is_kept(folder) and read_manifest(folder):
            remove(folder)
            return True
    return False


def remove(folder: Path) -> None:
    """The manifest goes first, so that an interruption leaves no run with games missing."""
    patiently(lambda: (folder / MANIFEST).unlink(missing_ok=True))
    patiently(lambda: shutil.rmtree(folder))
