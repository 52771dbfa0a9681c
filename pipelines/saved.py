"""Variants that a user saved, as ordinary rules files in the store."""

import hashlib
import logging
import re
from pathlib import Path

from engine import InputError, Variant
from pipelines.files import write_whole

log = logging.getLogger("warlab")


def file_stem(name: str) -> str:
    """Safe on every system."""
    return re.sub(r"[\W_]+", "-", name.replace(".", "").casefold()).strip("-")[:40] or "rules"


def path_of(home: Path, name: str) -> Path:
    # The digest keeps apart names that have the same stem.
    digest = hashlib.sha256(name.encode()).hexdigest()[:6]
    return home / "rules" / f"{file_stem(name)}-{digest}.toml"


def save(home: Path, variant: Variant) -> Variant:
    """Other rules that were saved under the same name stay, and these get a number."""
    taken = {each.name: each.rules for each in saved(home).values()}
    name, number = variant.name, 1
    while taken.get(name, variant.rules) != variant.rules:
        number += 1
        name = f"{variant.name[:290]} ({number})"
    named = Variant(name, variant.base, variant.rules)
    try:
        (home / "rules").mkdir(parents=True, exist_ok=True)
        write_whole(path_of(home, name), named.to_toml().encode())
    except OSError as error:
        raise InputError(f"Can't save in {home}: {error.strerror}.") from None
    return named


def saved(home: Path) -> dict[Path, Variant]:
    variants = {}
    for path in sorted((home / "rules").glob("*.toml")):
        try:
            variants[path] = Variant.load(path)
        except InputError as error:
            log.warning("A saved variant is left out: %s", error)
    return variants
