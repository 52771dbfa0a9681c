"""What the cache spares, and what a failed or killed writer may leave."""

import errno
import os
import shutil
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from engine import InputError, Variant, progress
from pipelines import files
from pipelines.features.editions import storage
from pipelines.features.editions.question import Goals, question_for
from pipelines.files import process_tag
from pipelines.store import cache
from pipelines.store.manifest import Manifest
from pipelines.store.store import Store, StoreError

FIXTURES = Path(__file__).parents[2] / "fixtures"
SMALL = Variant.preset("classic", lowest="Q")
QUESTION = question_for(Variant.preset("classic"), [2], Goals((4, 6)), effort="quick")

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def ended():
    """The id of a process that has."""
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as process:
        return process.pid


def refusing(code):
    def refuse(*arguments, **options):
        raise OSError(code, os.strerror(code))

    return refuse


def test_a_run_that_cannot_be_played_again_is_never_evicted(store, home, monkeypatch, warlab):
    shutil.copytree(FIXTURES / "first-expert", home)
    (old,) = store.folder.iterdir()
    (old / "kept.json").unlink()
    store.run(SMALL, 10)
    monkeypatch.setattr(cache, "GRACE", -1)
    cache.trim(store.folder, 0)
    assert list(store.folder.iterdir()) == [old]
    assert "never" in warlab("runs").out


def test_a_run_too_large_for_the_cache_evicts_nothing_and_goes_first(store, monkeypatch):
    monkeypatch.setattr(cache, "GRACE", -1)
    limit = sum(cache.size_on_disk(store.run(SMALL, 10, seed).folder) for seed in (1, 2))
    large = store.run(SMALL, 20_000, seed=3)
    assert large.size > limit
    cache.trim(store.folder, limit)
    assert {run.seed for run in store.runs()} == {1, 2, 3}
    del large
    cache.trim(store.folder, limit)
    assert {run.seed for run in store.runs()} == {1, 2}


@pytest.mark.parametrize("whole_files", [0, 1, 2, 3, 4])
def test_a_full_disk_leaves_no_empty_run(store, monkeypatch, whole_files):
    writers = iter([Path.write_bytes] * whole_files)
    full = refusing(errno.ENOSPC)
    monkeypatch.setattr(Path, "write_bytes", lambda *given: next(writers, full)(*given))
    with pytest.raises(StoreError, match=os.strerror(errno.ENOSPC)):
        store.run(SMALL, 10, kept=True)
    assert not list(store.folder.iterdir())


def test_what_killed_writers_left_in_the_store_is_cleared(store, home, ended):
    run = store.run(SMALL, 10, kept=True)
    (home / "designs").mkdir()
    for folder in (run.folder, run.folder / "games", home / "designs"):
        (folder / f".{process_tag(ended)}-{'0' * 12}.part").mkdir()
    (store.folder / ("0" * 16)).mkdir()
    (begun := store.folder / (blank := Manifest.begin(SMALL, 9)).run).mkdir()
    blank.write(begun)
    other = Store().run(SMALL, 10, seed=2)
    assert set(store.folder.iterdir()) == {run.folder, other.folder}
    assert not list(home.rglob("*.part"))


def test_only_warlabs_own_abandoned_drafts_are_cleared(tmp_path, ended):
    staying = [f".{process_tag()}-{'0' * 12}.part", f".00000000-{ended}-{'0' * 12}.part"]
    old = [".film.part", f".{'a' * 32}.part"]
    for name in (*staying, *old, f".{process_tag(ended)}-{'0' * 12}.part"):
        (tmp_path / name).touch()
    for name in old:
        os.utime(tmp_path / name, (0, 0))
    files.export(tmp_path / "out", b"")
    assert {path.name for path in tmp_path.iterdir()} == {*staying, ".film.part", "out"}


@on_posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("name", ["a.csv", "a.duckdb", "a.md"])
def test_a_file_that_is_written_over_keeps_its_mode(warlab, tmp_path, name, mode):
    (path := tmp_path / name).touch()
    path.chmod(mode)
    command = ("rules",) if name == "a.md" else ("report", "--games", 10)
    assert warlab(*command, "classic", "--out", name).code == 0
    assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_size > 0) == (mode, True)


@on_posix
def test_nobody_else_can_reach_the_draft_of_a_private_file(tmp_path):
    (path := tmp_path / "private").touch(0o600)
    with files.exporting(path) as draft:
        draft.write_bytes(b"secret")
        assert stat.S_IMODE(draft.parent.stat().st_mode) == 0o700


def test_duckdbs_words_for_a_full_disk_are_the_systems(tmp_path):
    full = os.strerror(errno.ENOSPC)
    with pytest.raises(InputError) as refusal, files.exporting(tmp_path / "a.csv") as draft:
        raise OSError(f'IO Error: Could not write file "{draft}": {full}')
    assert str(refusal.value) == f"Can't write {tmp_path / 'a.csv'}: {full}."


def test_a_design_on_a_read_only_store_is_refused_in_words(warlab, monkeypatch):
    for writer in ("unlink", "mkdir"):
        monkeypatch.setattr(Path, writer, refusing(errno.EROFS))
    refusal = warlab("design", "classic", "--minutes", "4..6", "--players", 2)
    assert refusal.code == 2
    assert os.strerror(errno.EROFS) in refusal.err


def test_a_killed_search_is_not_running_already(home, ended):
    path = storage.path_for(home, QUESTION)
    assert storage.save(path, storage.Design(QUESTION)).is_searching
    killed = storage.save(path, storage.Design(QUESTION), ended)
    assert not storage.opened(path).is_searching
    assert replace(killed, searcher=f"00000000-{ended}").is_searching  # on another machine


@pytest.mark.slow
def test_a_search_outlasts_a_disk_that_fills_up(home, monkeypatch, caplog):
    def fill_the_disk(share):
        monkeypatch.setattr(storage, "write_whole", refusing(errno.ENOSPC))

    with progress.watched(fill_the_disk):
        assert storage.design_for(home, QUESTION).editions
    assert caplog.text.count("This design isn't stored") == 1
