"""What each folder of the store holds: a run, or something that can't be read as one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pipelines.store.cache import size_on_disk
from pipelines.store.locks import is_being_written
from pipelines.store.manifest import MANIFEST, DamagedError, NewerFormatError, read_manifest
from pipelines.store.run import Run, kept_as

PLAY_AGAIN = "Ask for the same rules and seed to have it played again"


@dataclass(frozen=True)
class Unreadable:
    id: str
    folder: Path
    problem: str  # in whole sentences, with the way to mend it
    size: int


def inventory(runs: Path) -> list[Run | Unreadable]:
    found = (held_in(folder) for folder in sorted(runs.glob("*")) if is_a_runs_folder(folder))
    return [each for each in found if each]


def is_a_runs_folder(folder: Path) -> bool:
    """Whatever else a user or a file manager puts here is none of the store's business."""
    with suppress(OSError):
        is_named_as_one = re.fullmatch("[0-9a-f]{16}", folder.name) is not None
        return folder.is_dir() and (is_named_as_one or (folder / MANIFEST).exists())
    return False


def held_in(folder: Path) -> Run | Unreadable | None:
    """None for a run that has no games yet, or is half-way through being begun or removed."""
    found = run_or_problem(folder)
    if isinstance(found, str):
        if is_being_written(folder) or not folder.exists():
            return None
        found = run_or_problem(folder)  # its writer may have finished meanwhile
    if isinstance(found, Run):
        return found if found.games else None
    name = f"It was kept as “{kept[0]}”. " if (kept := kept_as(folder)) else ""
    return Unreadable(folder.name, folder, name + found, size_on_disk(folder))


def run_or_problem(folder: Path) -> Run | str:
    try:
        manifest = read_manifest(folder)
    except NewerFormatError:
        return "It was stored by a newer Warlab. Upgrade Warlab to read it."
    except DamagedError:
        return f"Its {MANIFEST} is damaged. {PLAY_AGAIN}."
    except OSError as error:
        return f"Its {MANIFEST} can't be opened: {error.strerror}. Check its permissions."
    if not manifest:
        return f"Its {MANIFEST} is missing. {PLAY_AGAIN}."
    run = Run(folder, manifest, manifest.games)
    if not run.can_be_replayed and not run.is_whole():
        return "Its games are damaged, and only the version of Warlab that played them can mend it."
    return run
