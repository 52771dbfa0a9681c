"""Filling a run's folder. The caller holds the run's lock."""

import logging
import re
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import polars as pl

from engine.words import count
from pipelines.files import UNFINISHED, remove_draft, write_whole
from pipelines.store.executor import Executor, PlayedShard
from pipelines.store.manifest import (
    LATER,
    MANIFEST,
    PARTS,
    Checksum,
    DamagedError,
    LaterFile,
    Manifest,
    Shard,
    Subfolder,
    read_manifest,
)
from pipelines.store.run import Run
from pipelines.store.shards import MOST_GAMES, plan_shards
from pipelines.store.workers import in_order

log = logging.getLogger("warlab")


def opened_or_begun(folder: Path, blank: Manifest) -> tuple[Manifest, int]:
    """Also how many games were lost with a manifest: without its checksums none can be trusted."""
    with suppress(DamagedError):
        if manifest := read_manifest(folder):
            return manifest, 0
    if lost := games_on_disk(folder):
        log.warning(
            "%s is damaged or missing, so that run's %s can't be checked and will be played again.",
            folder / MANIFEST,
            count(lost, "game"),
        )
    folder.mkdir(parents=True, exist_ok=True)
    blank.write(folder)
    return blank, lost


def games_on_disk(folder: Path) -> int:
    names = (path.stem for path in (folder / "games").glob("*.parquet"))
    matches = (re.fullmatch(r"[0-9]{10}-([0-9]{10})", name) for name in names)
    return min(max((int(match[1]) for match in matches if match), default=0), MOST_GAMES)


def complete(folder: Path, manifest: Manifest, games: int, executor: Executor) -> None:
    """Rebuilds what is damaged among the first `games` games, and plays what is missing."""
    remove_leftovers(folder, manifest)
    shards = damaged_shards(folder, manifest, games) + plan_shards(
        range(manifest.games, games), executor.size
    )
    work = partial(executor.play, manifest.variant().rules, manifest.seed)
    with closing(in_order(work, shards, executor.size, executor.size_now)) as results:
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
    checksums = {part: Checksum.of(played.files[part]) for part in PARTS}
    games, later = played.games, later_file(played)
    shard = Shard(start=games.start, stop=games.stop, files=checksums, later=later)
    write_shard(folder, manifest, shard, played.files)


def later_file(played: PlayedShard) -> LaterFile | None:
    if not played.later_columns:
        return None
    return LaterFile(columns=played.later_columns, file=Checksum.of(played.files[LATER]))


def write_shard(
    folder: Path, manifest: Manifest, shard: Shard, files: dict[Subfolder, bytes]
) -> None:
    """The files come first: readers see a shard only once the manifest lists it."""
    for part, data in files.items():
        (folder / part).mkdir(exist_ok=True)
        write_whole(shard.path(folder, part), data)
    manifest.add(shard)
    manifest.write(folder)


def remove_leftovers(folder: Path, manifest: Manifest) -> None:
    """What an interrupted writer left would otherwise count twice for those who read by glob."""
    listed = {shard.path(folder, part) for shard in manifest.shards for part in shard.checksums()}
    shard_files = {path for part in (*PARTS, LATER) for path in (folder / part).glob("*-*.parquet")}
    for path in shard_files - listed:
        path.unlink(missing_ok=True)
    for path in folder.glob(f"*/.*{UNFINISHED}"):  # only the lock's holder writes shards
        remove_draft(path)


def upgrade(run: Run, executor: Executor) -> None:
    """Only adds files beside the games, which stay as they were written."""
    older = {range(shard.start, shard.stop): shard for shard in run.shards() if run.lacking(shard)}
    work = partial(executor.play, run.variant.rules, run.seed)
    with closing(in_order(work, [*older], executor.size, executor.size_now)) as results:
        for played in results:
            shard = older[played.games]
            path = shard.path(run.folder, "games")
            if not same_rows(path.read_bytes(), played.files["games"]):
                raise DamagedError(f"The games of {path} came out differently when played again.")
            upgraded = shard.model_copy(update={"later": later_file(played)})
            write_shard(run.folder, run.manifest, upgraded, {LATER: played.files[LATER]})


def same_rows(stored: bytes, played: bytes) -> bool:
    """Another version of PyArrow writes the same rows as other bytes."""
    return stored == played or pl.read_parquet(stored).equals(pl.read_parquet(played))
