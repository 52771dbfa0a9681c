"""The folder of stored runs."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

import platformdirs

from engine import Rules, Variant, learnt, progress
from engine.batch import LARGEST_SEED, checked
from engine.progress import HEARTBEAT
from engine.words import series
from pipelines.store import cache
from pipelines.store.executor import Executor
from pipelines.store.inventory import Unreadable, inventory, run_or_problem
from pipelines.store.locks import writing_to
from pipelines.store.manifest import DamagedError, Manifest, read_manifest, run_id
from pipelines.store.run import Run, keep, keep_without_renaming
from pipelines.store.shards import checked_games, checked_workers
from pipelines.store.writing import complete, opened_or_begun, upgrade

log = logging.getLogger("warlab")

TRIM_EVERY = 10  # seconds; measuring the cache after every move of a slider would be felt
MAKE_ROOM = "Games already stored are safe. Make room there, or set WARLAB_HOME to another folder."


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
        workers: int | Executor | None = None,
        upgrading: bool = True,
    ) -> Run:
        """The first `games` games, playing only those that aren't stored yet or lack a column.

        The cache spares the run while the result is alive. `kept` never replaces a chosen name.
        """
        games = checked_games(games)
        executor = workers if isinstance(workers, Executor) else Executor(checked_workers(workers))
        seed = checked("seed", seed, 0, LARGEST_SEED)
        folder = self.folder / run_id(variant.rules, seed)
        keep_as, has_played = variant if kept else None, False
        cache.mark_used(folder)
        with self.failing_to("write to", MAKE_ROOM):
            self.recall_expert(variant.rules)
            while not (run := stored(folder, games)):
                blank = Manifest.begin(variant, seed)
                self.fill(folder, blank, games, keep_as, executor)
                has_played = True
            cache.hold(run)
            if kept:
                mark_kept(run, variant)
            if has_played:
                self.trim()
        return upgraded(run, executor) if upgrading else run

    def has_begun(self, rules: Rules, seed: int) -> bool:
        return (self.folder / run_id(rules, seed)).exists()

    def recall_expert(self, rules: Rules) -> None:
        """Spares it learning them again, if any stored run has what it learnt."""
        if learnt.must_learn(rules):
            for run in inventory(self.folder):
                if isinstance(run, Run) and run.can_be_replayed:
                    learnt.remember(run.manifest.played_rules, run.manifest.expert)

    def fill(
        self, folder: Path, blank: Manifest, games: int, keep_as: Variant | None, executor: Executor
    ) -> None:
        """Or waits a moment, if someone else is filling it."""
        with writing_to(folder, patience=HEARTBEAT) as locked:
            if not locked:
                progress.report(0, games)
                return
            is_new = not folder.exists()
            try:
                manifest, lost = opened_or_begun(folder, blank)
                if keep_as:  # first, so that an interrupted run is kept too
                    keep_without_renaming(folder, manifest, keep_as)
                complete(folder, manifest, max(games, lost), executor)
            except BaseException:
                if is_new:
                    cache.remove_if_empty(folder)
                raise

    def trim(self) -> None:
        if not self.next_trim:  # once is enough
            cache.tidy(self.folder)
        if time.monotonic() > self.next_trim:
            self.next_trim = time.monotonic() + TRIM_EVERY
            cache.trim(self.folder, self.cache_limit)

    def runs(self, *, warn: bool = True) -> list[Run]:
        """Every run with all its games, the latest used first. Damage is mended or warned of.

        A caller that shows `unreadable` itself can do without the warnings about those.
        """
        runs = []
        for found in inventory(self.folder):
            if isinstance(found, Unreadable):
                if warn:
                    warn_of(found)
                continue
            try:
                run = self.mended(found)
                runs.append((run.last_used, run))
            except StoreError as error:
                log.warning("Run %s is damaged, and is left out. %s", found.id, error)
            except FileNotFoundError:
                continue  # removed meanwhile
        return [run for _, run in sorted(runs, key=lambda each: each[0], reverse=True)]

    def unreadable(self) -> list[Unreadable]:
        """What `runs` must leave out, though it takes up room."""
        return [found for found in inventory(self.folder) if isinstance(found, Unreadable)]

    def keep(self, run: Run, variant: Variant) -> None:
        """Under that variant's name, whatever it had before, and never to be removed unasked."""
        if not run.folder.exists():
            raise StoreError("That run is no longer in the store.")
        with self.failing_to("write to", "The run is as it was."):
            keep(run.folder, variant)

    def rename(self, run: Run, name: str) -> str:
        """Keeps it under that name, with a number if another kept run has it. Gives the name."""
        others = (each for each in inventory(self.folder) if isinstance(each, Run))
        taken = {each.variant.name for each in others if each.kept and each.id != run.id}
        wanted = run.variant.called(name)
        numbered = (wanted.with_rules(wanted.rules, str(number)) for number in count(2))
        variant = next(each for each in chain([wanted], numbered) if each.name not in taken)
        self.keep(run, variant)
        return variant.name

    def delete(self, run: Run | Unreadable) -> None:
        advice = "Check that the folder can be written to."
        with self.failing_to("delete from", advice), writing_to(run.folder, patience=1) as locked:
            if not locked:
                raise StoreError("That run is being written to. Try again when it has finished.")
            if isinstance(run, Unreadable) and isinstance(run_or_problem(run.folder), Run):
                raise StoreError("That run has been mended meanwhile, so it wasn't deleted.")
            with suppress(FileNotFoundError):
                cache.remove(run.folder)

    def mended(self, run: Run) -> Run:
        if run.is_whole():
            return run
        return self.run(run.variant, run.games, run.seed, upgrading=False)

    @contextmanager
    def failing_to(self, act: str, advice: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = f"Can't {act} the store in {self.home}: {error.strerror or error}."
            raise StoreError(f"{problem} {advice}") from error


def upgraded(run: Run, executor: Executor) -> Run:
    """If that can't be done, the run still serves the columns that it has."""
    try:
        while run.unknown_columns():
            with writing_to(run.folder, patience=HEARTBEAT) as locked:
                if not locked:
                    progress.report(0, run.games)
                elif latest := stored(run.folder, run.games):  # another may have written meanwhile
                    cache.hold(run := latest)
                    upgrade(run, executor)
                    break
                else:
                    raise DamagedError("It has just been damaged or removed.")
    except (OSError, DamagedError) as error:
        lacking = series(sorted(run.unknown_columns()))
        log.warning(
            "Run %s lacks %s, so figures from them leave games out. %s", run.id, lacking, error
        )
    return run


def mark_kept(run: Run, variant: Variant) -> None:
    """A read-only store still serves what it holds."""
    try:
        keep_without_renaming(run.folder, run.manifest, variant)
    except OSError as error:
        log.warning(
            "Run %s couldn't be marked as kept under the name “%s”: %s.",
            run.id,
            variant.name,
            error.strerror,
        )


def warn_of(found: Unreadable) -> None:
    log.warning(
        "Run %s is left out. %s The Data page deletes it, and so does: warlab runs --delete %s",
        found.id,
        found.problem,
        found.id,
    )


def stored(folder: Path, games: int) -> Run | None:
    """Needs no lock: a listed shard never changes."""
    with suppress(DamagedError):
        if (manifest := read_manifest(folder)) and (run := Run(folder, manifest, games)).is_whole():
            return run
    return None
