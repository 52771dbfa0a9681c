"""A run's identity, and the manifest that lists its files."""

import hashlib
import json
import zlib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Final, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from engine import InputError, Rules, Variant, learnt
from engine.batch import rules_version
from engine.rules.countries import NO_COUNTRY
from engine.rules.earlier import UNSAID
from engine.rules.idle import departures
from engine.rules.new_countries import renamed
from engine.rules.settings import SETTINGS
from pipelines.files import read_whole, write_whole
from pipelines.store.columns import FIRST_SETTINGS

FORMAT = 1
MANIFEST = "manifest.json"
Part = Literal["games", "chains"]
PARTS: tuple[Part, ...] = ("games", "chains")
LATER: Final = "later"
Subfolder = Part | Literal["later"]


class DamagedError(Exception):
    """A stored file isn't what was written."""


class NewerFormatError(InputError):
    """A run was stored by a later version."""


def stated(rules: Rules) -> dict[str, Any]:
    """The effective settings that differ from what a stored run means by leaving them out."""
    settings = {key: value for key, value in departures(rules).items() if key not in UNSAID}
    changed = (key for key, was in UNSAID.items() if rules.mad and getattr(rules, key) != was)
    return settings | {key: getattr(rules, key) for key in changed}


@lru_cache(maxsize=256)
def run_id(rules: Rules, seed: int, version: int | None = None) -> str:
    """Defaults are left out, so that a new house rule doesn't rename every stored run."""
    settings = {key: SETTINGS[key].write(value) for key, value in stated(rules).items()}
    if rules.mad:  # ids have always had these
        always = ("styles", "countries") if rules.players > 2 else ("styles",)
        settings |= {key: SETTINGS[key].write(getattr(rules, key)) for key in always}
    version = rules_version(rules) if version is None else version
    identity = json.dumps([settings, seed, version], sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def settings_to_store(rules: Rules) -> dict[str, Any]:
    """A later setting only if it matters, since a Warlab without it takes the run for damaged."""
    keys = {*FIRST_SETTINGS, *stated(rules)}
    if (new := rules.new_countries) and "new_countries" not in keys:  # nor may any setting name one
        rules = Rules(**renamed(dict(rules), lambda name: NO_COUNTRY if name in new else name))
    return rules.model_dump(mode="json", include=keys)


@lru_cache(maxsize=256)  # a manifest is read whenever its run is asked for
def rules_in(stored: str) -> Rules:
    return Rules(**json.loads(stored))


class Checksum(BaseModel):
    model_config = ConfigDict(frozen=True)

    size: int
    crc32: int

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(size=len(data), crc32=zlib.crc32(data))

    def matches(self, path: Path) -> bool:
        try:
            stat = path.stat()
            # On Windows, st_ctime is when the file was made. Elsewhere, it can't be set back.
            version = (stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns)
            return stat.st_size == self.size and crc32(path, version) == self.crc32
        except OSError:
            return False


@lru_cache(maxsize=8192)
def crc32(path: Path, version: tuple[int, ...]) -> int:
    """`version` is only there to expire the cached answer."""
    return zlib.crc32(path.read_bytes())


class LaterFile(BaseModel):
    """Columns that format 1 lacks, in a row for each game."""

    model_config = ConfigDict(frozen=True)

    columns: tuple[str, ...]
    file: Checksum


class Shard(BaseModel):
    """Games `start` up to `stop`, in a file of games, a file of chains and perhaps a later one."""

    model_config = ConfigDict(frozen=True)

    start: int
    stop: int
    files: dict[Part, Checksum]
    later: LaterFile | None = None  # not among `files`, where the first release would refuse it

    @property
    def later_columns(self) -> tuple[str, ...]:
        return self.later.columns if self.later else ()

    def checksums(self) -> dict[Subfolder, Checksum | None]:
        first: dict[Subfolder, Checksum | None] = {part: self.files.get(part) for part in PARTS}
        return {**first, LATER: self.later.file} if self.later else first

    def path(self, folder: Path, part: Subfolder) -> Path:
        return folder / part / f"{self.start:010}-{self.stop:010}.parquet"

    def damaged_files(self, folder: Path) -> list[Path]:
        files = {self.path(folder, part): each for part, each in self.checksums().items()}
        return [path for path, each in files.items() if not (each and each.matches(path))]


class Manifest(BaseModel):
    format: int
    run: str
    rules_version: int
    seed: int
    name: str
    base: str
    rules: dict[str, Any]
    games: int
    shards: list[Shard]
    expert: str | None = None  # what it learnt, if it has cards or effects to choose

    @classmethod
    def begin(cls, variant: Variant, seed: int) -> Self:
        return cls(
            format=FORMAT,
            run=run_id(variant.rules, seed),
            rules_version=rules_version(variant.rules),
            seed=seed,
            name=variant.name,
            base=variant.base,
            rules=settings_to_store(variant.rules),
            games=0,
            shards=[],
            expert=learnt.as_text(variant.rules),
        )

    @model_validator(mode="after")
    def is_consistent(self) -> Self:
        ends = [0, *(shard.stop for shard in self.shards)]
        if [*(shard.start for shard in self.shards), self.games] != ends:
            raise ValueError("its shards don't add up to its games")
        if run_id(self.variant().rules, self.seed, self.rules_version) != self.run:
            raise ValueError("its rules and seed aren't this run's")
        return self

    @cached_property
    def played_rules(self) -> Rules:
        return rules_in(json.dumps((UNSAID if self.rules.get("mad") else {}) | self.rules))

    def variant(self) -> Variant:
        return Variant(self.name, self.base, self.played_rules)

    def add(self, shard: Shard) -> None:
        """A new last shard, or one that was rebuilt."""
        others = [each for each in self.shards if each.start != shard.start]
        self.shards = sorted([*others, shard], key=lambda each: each.start)
        self.games = self.shards[-1].stop

    def write(self, folder: Path) -> None:
        write_whole(folder / MANIFEST, self.model_dump_json(indent=1, exclude_none=True).encode())


def read_manifest(folder: Path) -> Manifest | None:
    path = folder / MANIFEST
    try:
        stored = json.loads(read_whole(path))
        if stored["format"] > FORMAT:
            raise NewerFormatError(
                f"{path} is in format {stored['format']}, from a newer Warlab. This one reads "
                f"format {FORMAT}: upgrade Warlab, or set WARLAB_HOME to another folder."
            )
        manifest = Manifest.model_validate(stored)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError, ValidationError):
        raise DamagedError(f"{path} is damaged") from None
    if manifest.run != folder.name:
        raise DamagedError(f"{path} belongs to another run")
    return manifest
