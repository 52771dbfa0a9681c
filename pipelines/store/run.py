"""A stored run, as a reader sees it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from engine import Variant
from engine.batch import rules_version
from pipelines.files import read_whole, write_whole
from pipelines.store.columns import to_store
from pipelines.store.manifest import MANIFEST, Manifest, Part, Shard

KEPT = "kept.json"
MEMOS = "memo-*.npz"


@dataclass(frozen=True, eq=False)  # the cache follows each object's life
class Run:
    """The first `games` games of a stored run, which may hold more."""

    folder: Path
    manifest: Manifest
    games: int

    @property
    def id(self) -> str:
        return self.manifest.run

    @property
    def seed(self) -> int:
        return self.manifest.seed

    @property
    def kept(self) -> bool:
        return is_kept(self.folder)

    @property
    def can_be_replayed(self) -> bool:
        """Whether its rules and seed still give its games."""
        return self.manifest.rules_version == rules_version(self.manifest.played_rules)

    @cached_property
    def variant(self) -> Variant:
        """Under the name that it was kept by, if any."""
        first = self.manifest.variant()
        with suppress(ValueError):
            if kept := kept_as(self.folder):
                return Variant(*kept, first.rules)
        return first

    @property
    def size(self) -> int:
        files = (file for shard in self.manifest.shards for file in shard.checksums().values())
        size = sum(file.size for file in files if file)
        with suppress(OSError):  # it may have been removed meanwhile
            size += sum(memo.stat().st_size for memo in self.folder.glob(MEMOS))
        return size

    @property
    def last_used(self) -> datetime:
        return datetime.fromtimestamp((self.folder / MANIFEST).stat().st_mtime, UTC)

    def shards(self) -> list[Shard]:
        return [shard for shard in self.manifest.shards if shard.start < self.games]

    def files(self, part: Part) -> list[Path]:
        return [shard.path(self.folder, part) for shard in self.shards()]

    def lacking(self, shard: Shard) -> set[str]:
        """The columns that the shard is too old to have, and that only playing it would tell."""
        return set(to_store(self.manifest.played_rules)).difference(shard.later_columns)

    def unknown_columns(self) -> set[str]:
        return {name for shard in self.shards() for name in self.lacking(shard)}

    def is_whole(self) -> bool:
        is_long_enough = self.manifest.games >= self.games
        return is_long_enough and not any(s.damaged_files(self.folder) for s in self.shards())


def is_kept(folder: Path) -> bool:
    return (folder / KEPT).exists()


def kept_as(folder: Path) -> tuple[str, str] | None:
    """The name and the base, if they can be read."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(read_whole(folder / KEPT))
        return str(kept["name"]), str(kept["base"])
    return None


def keep(folder: Path, variant: Variant) -> None:
    """A file of its own, so that a run can be kept while another process extends it."""
    write_whole(folder / KEPT, json.dumps({"name": variant.name, "base": variant.base}).encode())


def keep_without_renaming(folder: Path, manifest: Manifest, variant: Variant) -> None:
    """Only a name that nobody chose gives way, and only to one that somebody did."""
    if not is_kept(folder):
        # The stored rules may differ in idle settings, and their fitting name with them.
        name = variant.name if is_chosen(variant) else ""
        keep(folder, Variant(name, variant.base, manifest.variant().rules))
    elif is_chosen(variant) and not is_chosen(Run(folder, manifest, manifest.games).variant):
        keep(folder, variant)


def is_chosen(variant: Variant) -> bool:
    return variant.name != variant.fitting_name()
