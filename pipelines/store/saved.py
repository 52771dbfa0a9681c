"""Variants that a user saved, as ordinary rules files in the store."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine import InputError, Variant
from engine.reading.rules_file import refuse_if_cut_short
from engine.reading.text_files import read_text
from pipelines.files import write_whole
from pipelines.store.locks import writing_to

OWN_FILE = re.compile(r".*-[0-9a-f]{6}\.toml")  # as `path_of` names them
PATIENCE = 10  # seconds


def file_stem(name: str) -> str:
    """Safe on every system."""
    return re.sub(r"[\W_]+", "-", name.replace(".", "").casefold()).strip("-")[:40] or "rules"


def path_of(home: Path, name: str) -> Path:
    # The digest keeps apart names that have the same stem.
    digest = hashlib.sha256(name.encode()).hexdigest()[:6]
    return home / "rules" / f"{file_stem(name)}-{digest}.toml"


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


def namesake(home: Path, variant: Variant) -> Path | None:
    """The file in which other rules are saved under its name."""
    same_name = {path: each for path, each in saved(home).items() if each.name == variant.name}
    return next((path for path, each in same_name.items() if not each.plays_as(variant)), None)


def free_name(home: Path, variant: Variant) -> str:
    """Its own, with a number if other rules have that."""
    taken = {each.name: each for each in saved(home).values()}
    name, number = variant.name, 1
    while not taken.get(name, variant).plays_as(variant):
        number += 1
        name = f"{variant.name[:290]} ({number})"
    return name


def save(home: Path, variant: Variant, replacing: Path | None = None) -> Variant:
    """As it was saved. Unless they are being replaced, other rules of that name stay."""
    named = variant if replacing else variant.called(free_name(home, variant))
    try:
        (home / "rules").mkdir(parents=True, exist_ok=True)
        write_whole(replacing or path_of(home, named.name), named.to_toml().encode())
    except OSError as error:
        raise InputError(f"Can't save in {home}: {error.strerror}.") from None
    return named


def forget(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Can't remove {path}: {error.strerror}.") from None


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
