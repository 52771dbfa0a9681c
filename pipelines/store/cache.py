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
from pipelines.files import clear_abandoned_drafts, patiently
from pipelines.store.locks import clear_abandoned_locks, writing_to
from pipelines.store.manifest import LATER, MANIFEST, PARTS, DamagedError, read_manifest
from pipelines.store.run import Run, is_kept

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
    """Runs stay as far as they fit: those in use, then the latest used.

    One that doesn't fit takes no room from the rest, even while it is in use and so can't go.
    """
    in_use, cached = folders_in_use(), []
    for folder in runs.iterdir():
        with suppress(OSError):  # another process may be trimming too
            if not is_kept(folder):
                used = (folder / MANIFEST).stat().st_mtime
                worth = (folder in in_use, used)
                cached.append((worth, size_on_disk(folder), folder))
    room, places = limit, MOST_RUNS
    for _, size, folder in sorted(cached, reverse=True):
        if size <= room and places:
            room, places = room - size, places - 1
        elif folder not in in_use:
            evict(folder)


def tidy(runs: Path) -> None:
    """Clears what killed writers left: drafts, runs without a game, and locks."""
    for folder in (runs.parent, *runs.parent.glob("*/")):
        clear_abandoned_drafts(folder)
    for folder in runs.glob("[0-9a-f]" * 16):
        for each in (folder, *(folder / part for part in (*PARTS, LATER))):
            clear_abandoned_drafts(each)
        if not has_games(folder):
            with suppress(OSError), writing_to(folder) as locked:
                if locked:
                    remove_if_empty(folder)
    clear_abandoned_locks(runs)


def has_games(folder: Path) -> bool:
    return any((folder / "games").glob("*.parquet"))


def remove_if_empty(folder: Path) -> None:
    """The caller holds its lock. A run that has lost its games isn't empty, since it is mended."""
    with suppress(OSError, DamagedError, InputError):
        if not (manifest := read_manifest(folder)):
            folder.rmdir()
        elif not manifest.games:
            remove(folder)


def size_on_disk(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # a draft comes and goes
                size += Path(parent, name).stat().st_size
    return size


def evict(folder: Path) -> None:
    """Only what could be played again. What can't be read may be a newer version's."""
    with suppress(OSError, DamagedError, InputError), writing_to(folder) as locked:
        is_idle = time.time() - (folder / MANIFEST).stat().st_mtime > GRACE
        manifest = read_manifest(folder) if locked and is_idle and not is_kept(folder) else None
        if manifest and Run(folder, manifest, manifest.games).can_be_replayed:
            remove(folder)


def remove(folder: Path) -> None:
    """The manifest goes first, so that an interruption leaves no run with games missing."""
    patiently(lambda: (folder / MANIFEST).unlink(missing_ok=True))
    patiently(lambda: shutil.rmtree(folder))
