"""The folder of stored runs."""

import logging
import os
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from engine import RULES_VERSION, Variant
from engine.batch import LARGEST_SEED, checked
from pipelines.runs import cache
from pipelines.runs.crew import Crew
from pipelines.runs.locks import writing_to
from pipelines.runs.manifest import (
    MANIFEST,
    DamagedError,
    Manifest,
    NewerFormatError,
    read_manifest,
    run_id,
)
from pipelines.runs.run import Run, keep
from pipelines.runs.shards import checked_games, checked_workers
from pipelines.runs.workers import HEARTBEAT, Progress, unwatched
from pipelines.runs.writing import complete, salvage_shards

log = logging.getLogger("warlab")

TRIM_EVERY = 10  # seconds; measuring the cache after every move of a slider would be felt


class StoreError(Exception):
    """The store's folder can't be written to."""


class Store:
    """Any number of threads and processes may use one store at once."""

    def __init__(self, home: Path | None = None) -> None:
        chosen = (
            home or os.environ.get("WARLAB_HOME") or platformdirs.user_data_path("warlab", False)
        )
        self.home = Path(chosen).expanduser().absolute()
        self.folder = self.home / "runs"
        self.cache_limit = cache.cache_limit()
        self.next_trim = 0.0

    def run(
        self,
        variant: Variant,
        games: int,
        seed: int = 1,
        *,
        kept: bool = False,
        workers: int | Crew | None = None,
        progress: Progress = unwatched,
    ) -> Run:
        """The first `games` games, playing only those that aren't stored yet."""
        games = checked_games(games)
        crew = workers if isinstance(workers, Crew) else Crew(checked_workers(workers))
        seed = checked("seed", seed, 0, LARGEST_SEED)
        folder = self.folder / run_id(variant.rules, seed)
        try:
            if kept:
                with suppress(DamagedError):
                    read_manifest(folder)  # refuses to write into a newer version's run
                keep(folder, variant)
            cache.mark_used(folder)
            while not (run := stored(folder, games)):
                self.fill(folder, Manifest.begin(variant, seed), games, crew, progress)
        except OSError as error:
            raise StoreError(
                f"Can't write to the store in {self.home}: {error.strerror}. Games already stored "
                "are safe. Make room there, or set WARLAB_HOME to another folder."
            ) from error
        return run

    def fill(
        self, folder: Path, blank: Manifest, games: int, crew: Crew, progress: Progress
    ) -> None:
        """Or waits a moment, if someone else is filling it."""
        with writing_to(folder, patience=HEARTBEAT) as locked:
            if not locked:
                progress(0, games)
                return
            complete(folder, opened_or_begun(folder, blank), games, crew, progress)
        if time.monotonic() > self.next_trim:
            self.next_trim = time.monotonic() + TRIM_EVERY
            cache.trim(self.folder, self.cache_limit)

    def runs(self) -> list[Run]:
        """Every run with all its games, the latest used first. Damage is mended or warned of."""
        runs = []
        for path in self.folder.glob(f"*/{MANIFEST}"):
            try:
                if (manifest := read_manifest(path.parent)) and manifest.games:
                    run = self.mended(Run(path.parent, manifest, manifest.games))
                    runs.append((run.last_used, run))
            except (DamagedError, NewerFormatError, StoreError) as error:
                log.warning("%s. That run is left out.", str(error).rstrip("."))
            except FileNotFoundError:
                continue  # removed meanwhile
        return [run for _, run in sorted(runs, key=lambda each: each[0], reverse=True)]

    def keep(self, run: Run, variant: Variant) -> None:
        """Under that variant's name, and never to be removed unasked."""
        try:
            keep(run.folder, variant)
        except OSError as error:
            raise StoreError(
                f"Can't write to the store in {self.home}: {error.strerror}."
            ) from error

    def delete(self, run: Run) -> None:
        with writing_to(run.folder, patience=1) as locked:
            if not locked:
                raise StoreError("That run is being written to. Try again when it has finished.")
            with suppress(FileNotFoundError):
                cache.remove(run.folder)

    def mended(self, run: Run) -> Run:
        if run.is_whole():
            return run
        if run.manifest.rules_version != RULES_VERSION:
            raise DamagedError(f"{run.folder} is damaged, and was played under other rules")
        return self.run(run.variant, run.games, run.seed)


def stored(folder: Path, games: int) -> Run | None:
    """Needs no lock: a listed shard never changes."""
    with suppress(DamagedError):
        if (manifest := read_manifest(folder)) and (run := Run(folder, manifest, games)).is_whole():
            return run
    return None


def opened_or_begun(folder: Path, blank: Manifest) -> Manifest:
    try:
        if manifest := read_manifest(folder):
            return manifest
    except DamagedError as error:
        log.warning("%s, so it is being rebuilt from the run's files.", error)
    salvage_shards(folder, blank)
    return blank
