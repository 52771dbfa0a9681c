"""Filling a run's folder. The caller holds the run's lock."""

import logging
import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import polars as pl

from pipelines.files import UNFINISHED, write_whole
from pipelines.runs.crew import Crew, PlayedShard
from pipelines.runs.manifest import PARTS, Checksum, Manifest, Part, Shard
from pipelines.runs.shards import plan_shards
from pipelines.runs.workers import Progress, in_order

log = logging.getLogger("warlab")


def complete(folder: Path, manifest: Manifest, games: int, crew: Crew, progress: Progress) -> None:
    """Rebuilds what is damaged among the first `games` games, and plays what is missing."""
    for part in PARTS:
        (folder / part).mkdir(parents=True, exist_ok=True)
    manifest.write(folder)
    remove_leftovers(folder, manifest)
    shards = damaged_shards(folder, manifest, games) + plan_shards(
        range(manifest.games, games), crew.size
    )
    work = partial(crew.play, manifest.variant().rules, manifest.seed)
    with closing(in_order(work, shards, crew.size, progress)) as results:
        for played in results:
            commit(folder, manifest, played)


def damaged_shards(folder: Path, manifest: Manifest, games: int) -> list[range]:
    damaged = []
    for shard in manifest.shards:
        if shard.start < games and (files := shard.damaged_files(folder)):
            log.warning("%s is damaged or missing, so its games are being played again.", files[0])
            damaged.append(range(shard.start, shard.stop))
    return damaged


def commit(folder: Path, manifest: Manifest, played: PlayedShard) -> None:
    """The files come first: readers see a shard only once the manifest lists it."""
    checksums = {part: Checksum.of(data) for part, data in played.files.items()}
    shard = Shard(start=played.games.start, stop=played.games.stop, files=checksums)
    for part, data in played.files.items():
        write_whole(shard.path(folder, part), data)
    manifest.add(shard)
    manifest.write(folder)


def remove_leftovers(folder: Path, manifest: Manifest) -> None:
    """What an interrupted writer left would otherwise count twice for those who read by glob."""
    listed = {shard.path(folder, part) for shard in manifest.shards for part in PARTS}
    shard_files = {path for part in PARTS for path in (folder / part).glob("*-*.parquet")}
    for path in (shard_files - listed) | set(folder.rglob(f".*{UNFINISHED}")):
        path.unlink(missing_ok=True)


def salvage_shards(folder: Path, manifest: Manifest) -> None:
    """Lists again the shards of a run whose manifest was lost. Gaps will be played again."""
    for games in stored_ranges(folder):
        for gap in plan_shards(range(manifest.games, games.start), workers=1):
            manifest.add(Shard(start=gap.start, stop=gap.stop, files={}))
        if games.start == manifest.games:
            shard = Shard(start=games.start, stop=games.stop, files={})
            manifest.add(shard.model_copy(update={"files": readable_files(folder, shard)}))


def stored_ranges(folder: Path) -> Sequence[range]:
    names = sorted(path.stem for path in (folder / "games").glob("*.parquet"))
    matches = (re.fullmatch(r"([0-9]{10})-([0-9]{10})", name) for name in names)
    return [range(int(match[1]), int(match[2])) for match in matches if match]


def readable_files(folder: Path, shard: Shard) -> dict[Part, Checksum]:
    try:
        files = {part: shard.path(folder, part).read_bytes() for part in PARTS}
        numbers = pl.read_parquet(files["games"])["game"].to_list()
        pl.read_parquet(files["chains"])
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return {}
    is_whole = numbers == list(range(shard.start, shard.stop))
    return {part: Checksum.of(data) for part, data in files.items()} if is_whole else {}
