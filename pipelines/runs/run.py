"""A stored run, as a reader sees it."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from engine import Variant
from pipelines.files import write_whole
from pipelines.runs.manifest import MANIFEST, Manifest, Part

KEPT = "kept.json"


@dataclass(frozen=True)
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

    @cached_property
    def variant(self) -> Variant:
        """Under the name that it was kept by, if any."""
        first = self.manifest.variant()
        try:
            kept = json.loads((self.folder / KEPT).read_bytes())
            return Variant(kept["name"], kept["base"], first.rules)
        except (OSError, ValueError, KeyError, TypeError):
            return first

    @property
    def size(self) -> int:
        return sum(file.size for shard in self.manifest.shards for file in shard.files.values())

    @property
    def last_used(self) -> datetime:
        return datetime.fromtimestamp((self.folder / MANIFEST).stat().st_mtime, UTC)

    def files(self, part: Part) -> list[Path]:
        return [s.path(self.folder, part) for s in self.manifest.shards if s.start < self.games]

    def is_whole(self) -> bool:
        needed = (shard for shard in self.manifest.shards if shard.start < self.games)
        is_long_enough = self.manifest.games >= self.games
        return is_long_enough and not any(shard.damaged_files(self.folder) for shard in needed)


def is_kept(folder: Path) -> bool:
    return (folder / KEPT).exists()


def keep(folder: Path, variant: Variant) -> None:
    """A file of its own, so that a run can be kept while another process extends it."""
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / KEPT, json.dumps({"name": variant.name, "base": variant.base}).encode())
