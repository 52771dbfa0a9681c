"""Variants that a user saved, as ordinary rules files in the store, and their versions.

Beside each rules file is a list of its versions. Rules that the list doesn't end with, as in a file
from an earlier Warlab or one edited by hand, are one more version.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from engine import InputError, Variant
from engine.reading.rules_file import refuse_if_cut_short
from engine.reading.spelling import fold, one_line
from engine.reading.text_files import read_text
from engine.rules.variant import clean_name
from engine.words import count, quoted
from pipelines.files import read_whole, write_whole
from pipelines.store.locks import writing_to

OWN_FILE = re.compile(r".*-[0-9a-f]{6}\.toml")  # as `path_of` names them
OF_A_VERSION = re.compile(r"(?P<name>.+?) ?@v?(?P<number>[0-9]{1,6})")  # `Ours@2`
PATIENCE = 10  # seconds


class Stored(BaseModel):
    saved: datetime
    note: str
    rules: str  # a whole rules file


LIST = TypeAdapter(list[Stored])


@dataclass(frozen=True)
class Version:
    variant: Variant
    saved: datetime
    note: str = ""


@dataclass(frozen=True)
class History:
    path: Path
    name: str
    versions: Sequence[Version]  # the first is version 1

    @property
    def numbers(self) -> range:
        return range(1, len(self.versions) + 1)

    def numbers_of(self, variant: Variant) -> list[int]:
        """The versions that have its rules."""
        return [n for n, each in enumerate(self.versions, 1) if each.variant.plays_as(variant)]

    def number_of(self, variant: Variant) -> int | None:
        """Of the versions that have its rules, the one that its name says, or else the latest."""
        same = self.numbers_of(variant)
        called = [number for number in same if self.variant(number).name == variant.name]
        return max(called or same, default=None)

    def variant(self, number: int) -> Variant:
        """Called by the name that finds it."""
        if number not in self.numbers:
            has = count(len(self.versions), "version")
            raise InputError(f"There is no version {number} of {quoted(self.name)}. It has {has}.")
        return self.versions[number - 1].variant.called(f"{self.name[:290]}@{number}")


def file_stem(name: str) -> str:
    """Safe on every system."""
    return re.sub(r"[\W_]+", "-", name.replace(".", "").casefold()).strip("-")[:40] or "rules"


def path_of(home: Path, name: str) -> Path:
    # The digest keeps apart names that have the same stem.
    digest = hashlib.sha256(name.encode()).hexdigest()[:6]
    return home / "rules" / f"{file_stem(name)}-{digest}.toml"


def list_beside(path: Path) -> Path:
    return path.with_suffix(".versions.json")


def saved(home: Path) -> dict[Path, Variant]:
    return {path: each for path, each in saved_files(home).items() if isinstance(each, Variant)}


def saved_files(home: Path) -> dict[Path, Variant | InputError]:
    """Every file, with its variant or the reason why it can't be opened."""
    return {path: opened(path) for path in sorted((home / "rules").glob("*.toml"))}


def opened(path: Path) -> Variant | InputError:
    try:
        if OWN_FILE.fullmatch(path.name):
            refuse_if_cut_short(read_text(path), "Save the variant again.")
        return Variant.load(path)
    except InputError as error:
        return error


def history_in(path: Path) -> History:
    versions, latest = listed_versions(list_beside(path)), opened(path)
    if isinstance(latest, InputError):
        return History(path, versions[-1].variant.name if versions else path.stem, versions)
    if not (versions and versions[-1].variant.plays_as(latest)):
        versions.append(Version(latest, datetime.fromtimestamp(path.stat().st_mtime).astimezone()))
    return History(path, latest.name, versions)


def listed_versions(path: Path) -> list[Version]:
    try:
        stored = LIST.validate_json(read_whole(path))
        return [Version(Variant.from_bytes(v.rules.encode()), v.saved, v.note) for v in stored]
    except FileNotFoundError:
        return []
    except (OSError, ValueError):
        raise InputError(
            f"The versions in {path} can't be read. Move that file away to begin a new history."
        ) from None


def every_version(home: Path) -> Iterator[Variant]:
    """Each saved variant by its own name, and by those of its versions."""
    for path, latest in saved(home).items():
        yield latest
        with suppress(InputError):  # which its history explains
            history = history_in(path)
            yield from map(history.variant, history.numbers)


def file_named(home: Path, name: str) -> Path | None:
    """By its exact name or its path, or else however that was typed, if only one fits."""
    names = {path: each.name for path, each in saved(home).items()}
    exact = [path for path in names if names[path] == name or path == Path(name).absolute()]
    alike = [path for path in names if fold(names[path]) == fold(name)]
    return next(iter(exact), alike[0] if len(alike) == 1 else None)


def find(home: Path, name: str) -> Variant | None:
    """`Ours` is its latest version, and `Ours@2` its second."""
    if path := file_named(home, name):
        return Variant.load(path)
    if (tag := OF_A_VERSION.fullmatch(name)) and (path := file_named(home, tag["name"])):
        return history_in(path).variant(int(tag["number"]))
    return None


def namesake(home: Path, name: str) -> Path | None:
    """The file that rules of this name are saved in, which for `Ours@2` is that of `Ours`."""
    paths = {each.name: path for path, each in saved(home).items()}
    tag = OF_A_VERSION.fullmatch(name)
    return paths.get(name) or (paths.get(tag["name"]) if tag else None)


def free_name(home: Path, name: str) -> str:
    """With a number."""
    taken = {each.name for each in saved(home).values()}
    numbered = (f"{name[:290]} ({number})" for number in range(2, len(taken) + 3))
    return next(each for each in numbered if each not in taken)


def new_name(typed: str) -> str:
    if not (name := clean_name(typed)):
        raise InputError("Give the variant a name.")
    if OF_A_VERSION.fullmatch(name):
        raise InputError(f"{quoted(name)} would name a version. End it without @ and a number.")
    return name


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """One of the store's, for one writer at a time: each adds to what the last one saved."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with writing_to(folder / folder.name, PATIENCE) as is_ours:
            if not is_ours:
                raise InputError(f"Another Warlab is saving in {folder}. Try again.")
            yield
    except OSError as error:
        raise InputError(f"Can't save in {folder}: {error.strerror}.") from None


def save(home: Path, variant: Variant, note: str = "") -> History:
    """As the next version of its name. If the latest has these rules, that one gains the note."""
    with saving_in(home / "rules"):
        path = namesake(home, variant.name)
        was = history_in(path or path_of(home, new_name(variant.name)))
        name, versions, note = was.name if path else variant.name, [*was.versions], one_line(note)
        if not (versions and versions[-1].variant.plays_as(variant)):
            versions.append(Version(variant, datetime.now().astimezone(), note))
        elif note and note not in (notes := versions[-1].note.splitlines()):
            versions[-1] = replace(versions[-1], note="\n".join([*notes, note]))
        write_list(was)  # first, since the rules file may be all that has the latest
        return write(History(was.path, name, versions))


def take_back(home: Path, now: History, was: History) -> None:
    """The save that made `now` of `was`."""
    with saving_in(home / "rules"):
        if history_in(now.path) != now:
            raise InputError(f"{quoted(now.name)} has changed since, so its versions were kept.")
        write(was)


def rename(home: Path, path: Path, typed: str) -> History:
    with saving_in(home / "rules"):
        was, name = history_in(path), new_name(typed)
        if not was.versions:
            raise InputError("That variant is no longer saved.")
        if name == was.name:
            return was
        if namesake(home, name) or (path_of(home, name) != path and path_of(home, name).exists()):
            raise InputError(f"Another variant is saved as {quoted(name)}. Choose another name.")
        renamed = write(History(path_of(home, name), name, was.versions))
        if renamed.path != path:
            forget(path)
        return renamed


def write(history: History) -> History:
    write_whole(history.path, history.versions[-1].variant.called(history.name).to_toml().encode())
    write_list(history)
    return history


def write_list(history: History) -> None:
    stored = [
        Stored(saved=each.saved, note=each.note, rules=each.variant.called(history.name).to_toml())
        for each in history.versions
    ]
    write_whole(list_beside(history.path), LIST.dump_json(stored, indent=1))


def forget(path: Path) -> None:
    """With its versions."""
    try:
        path.unlink(missing_ok=True)
        list_beside(path).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Can't remove {path}: {error.strerror}.") from None
