"""Logs that a user saved, as TOML files in the store, and drafts too long for a link."""

import hashlib
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import tomli_w

from engine import InputError, Variant
from engine.reading.spelling import fold
from engine.rules.variant import LONGEST_NAME, clean_name
from pipelines.features.playtests.log import ANSWER_KEYS
from pipelines.files import read_whole, write_whole
from pipelines.stats.pace import Pace
from pipelines.store.saved import file_stem

FOLDER, PACE = "playtests", "pace.txt"
MOST_DRAFTS = 100


@dataclass(frozen=True)
class SavedLog:
    """The text as it was typed, with the rules that it was of and how to read it."""

    name: str
    variant: Variant
    answers: Mapping[str, str]
    text: str

    def to_toml(self) -> str:
        # The table goes last, so that a file that is cut short lacks it and is noticed.
        fields = {"name": self.name, "rules": self.variant.to_stored_line(), "log": self.text}
        return tomli_w.dumps(fields | {"answers": dict(self.answers)}, multiline_strings=True)


def digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())
    except OSError as error:
        raise InputError(f"Can't save in {path.parent}: {error.strerror}.") from None


def opened(path: Path) -> SavedLog | InputError:
    try:
        fields = tomllib.loads(read_whole(path).decode("utf-8-sig"))
        answers = {key: str(to) for key, to in fields["answers"].items() if key in ANSWER_KEYS}
        variant = Variant.from_stored_line(str(fields["rules"]))
        return SavedLog(str(fields["name"]), variant, answers, str(fields["log"]))
    except KeyError as error:
        return InputError(f"{path} is damaged: it has no {error}.")
    except (OSError, ValueError, AttributeError) as error:
        return InputError(f"{path} is damaged: {error}")


def saved_files(home: Path) -> dict[Path, SavedLog | InputError]:
    """Every file, with its log or the reason why it can't be opened."""
    return {path: opened(path) for path in sorted((home / FOLDER).glob("*.toml"))}


def saved_logs(home: Path) -> dict[Path, SavedLog]:
    return {path: each for path, each in saved_files(home).items() if isinstance(each, SavedLog)}


def find(home: Path, name: str) -> SavedLog | InputError | None:
    """By its exact name if any has it, and else however that was typed."""
    files = saved_files(home)
    logs = (each for each in files.values() if isinstance(each, SavedLog))
    alike = [each for each in logs if fold(each.name) == fold(name)]
    damaged = (
        error
        for path, error in files.items()
        if isinstance(error, InputError) and path.stem.rpartition("-")[0] == file_stem(name)
    )
    exact = next((each for each in alike if each.name == name), files.get(path_of(home, name)))
    return exact or next(iter(alike), None) or next(damaged, None)


def namesake(home: Path, log: SavedLog) -> Path | None:
    """The file in which another log is saved under its name."""
    others = (path for path, each in saved_logs(home).items() if each.name == log.name)
    return next((path for path in others if opened(path) != log), None)


def path_of(home: Path, name: str) -> Path:
    return home / FOLDER / f"{file_stem(name)}-{digest(name, 6)}.toml"


def save(home: Path, log: SavedLog, replacing: Path | None = None) -> SavedLog:
    """As it was saved. Unless it is being replaced, another log of that name stays."""
    if not (name := clean_name(log.name)):
        raise InputError("Give the log a name to save it under.")
    log, numbers = replace(log, name=name), count(2)
    while not replacing and is_taken(home, log):
        log = replace(log, name=f"{name[: LONGEST_NAME - 10]} ({next(numbers)})")
    write(replacing or path_of(home, log.name), log.to_toml())
    return log


def keep(home: Path, log: SavedLog) -> SavedLog:
    """Saves it, unless it is saved already under some name."""
    same = (each for each in saved_logs(home).values() if replace(each, name=log.name) == log)
    return next(same, None) or save(home, log)


def is_taken(home: Path, log: SavedLog) -> bool:
    """A damaged file isn't written over either."""
    path = path_of(home, log.name)
    return bool(namesake(home, log)) or (path.exists() and opened(path) != log)


def keep_draft(home: Path, text: str) -> str:
    """Returns the key that `draft` takes. Only the drafts that were used last are kept."""
    key, folder = digest(text, 16), home / FOLDER / "drafts"
    if not (path := folder / f"{key}.txt").exists():
        write(path, text)
    with suppress(OSError):  # the store is read-only, or another tab is pruning too
        path.touch()
        for old in sorted(folder.glob("*.txt"), key=lambda p: -p.stat().st_mtime_ns)[MOST_DRAFTS:]:
            old.unlink()
    return key


def draft(home: Path, key: str) -> str:
    path = home / FOLDER / "drafts" / f"{key}.txt"
    if not (re.fullmatch("[0-9a-f]{16}", key) and path.is_file()):
        raise InputError(
            f"That log was too long for a link, and isn't among the last {MOST_DRAFTS} such logs "
            "on this computer."
        )
    return read_whole(path).decode(errors="replace")


def keep_pace(home: Path, pace: Pace | None) -> None:
    write(home / FOLDER / PACE, pace.name if pace else "")


def kept_pace(home: Path) -> Pace | None:
    """The one that was last taken from a log, if it can be read."""
    with suppress(OSError, ValueError):
        return Pace.read(read_whole(home / FOLDER / PACE).decode())
    return None
