import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from engine import InputError, Variant, progress
from pipelines import simulate
from pipelines.stats import measuring
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import PACES
from pipelines.store import cache, memos
from pipelines.store.columns import FIRST_COLUMNS
from pipelines.store.locks import lock_of, writing_to
from pipelines.store.manifest import run_id
from pipelines.store.shards import plan_shards
from pipelines.store.store import Store, StoreError
from pipelines.store.views import views_of

SMALL = Variant.preset("20xx", lowest="10")
FAMILY, SCHOOL = (Variant(name, "20xx", SMALL.rules) for name in ("Family", "School"))


def rows(run):
    stored = pl.concat(pl.read_parquet(path.read_bytes()) for path in run.files("games"))
    return stored.drop("run").head(run.games)


def written_at(run):
    return {path: path.stat().st_mtime_ns for path in run.files("games")}


def test_asking_again_reuses_a_run_and_asking_for_more_extends_it(store):
    first = store.run(SMALL, 7001)
    stamps = written_at(first)
    assert written_at(store.run(SMALL, 7001)) == stamps
    longer = store.run(SMALL, 23_000, workers=1)
    assert longer.id == first.id
    assert stamps.items() < written_at(longer).items()
    assert_frame_equal(rows(longer), simulate(SMALL.rules, 23_000).select(FIRST_COLUMNS))


def test_a_run_is_known_by_its_rules_and_seed_alone(store):
    run = store.run(SMALL, 10).id
    assert store.run(Variant("Ours", "classic", SMALL.rules.change(nukes=9)), 10).id == run
    assert store.run(SMALL, 10, seed=2).id != run
    assert store.run(SMALL.change(war_down=1), 10).id != run


@pytest.mark.parametrize("games", [1, 4999, 5000, 7300])
def test_the_start_of_a_long_run_sums_up_like_a_short_one(store, tmp_path, games):
    store.run(SMALL, 6000)
    store.run(SMALL, 12_000)
    part, whole = (summarise(s.run(SMALL, games), SMALL) for s in (store, Store(tmp_path / "b")))
    assert part.chains == whole.chains
    assert part.minutes.mean() == whole.minutes.mean()


@pytest.mark.parametrize("part", ["games", "chains"])
@pytest.mark.parametrize("damage", ["cut", "flipped", "gone"])
def test_a_damaged_shard_is_named_and_rebuilt(store, caplog, part, damage):
    run = store.run(SMALL, 10_000, workers=2)
    path = run.files(part)[0]
    whole = path.read_bytes()
    path.unlink()
    if damage != "gone":
        path.write_bytes(
            whole[:99] if damage == "cut" else whole[:99] + bytes([whole[99] ^ 1]) + whole[100:]
        )
    (listed,) = store.runs()
    assert listed.games == 10_000
    assert path.name in caplog.text
    assert path.read_bytes() == whole


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 1}', "fewer games"])
def test_a_damaged_manifest_is_skipped_and_then_played_again(store, caplog, text):
    manifest = store.run(SMALL, 10_000).folder / "manifest.json"
    fewer = json.dumps(json.loads(manifest.read_text()) | {"games": 17})
    manifest.write_text(fewer if text == "fewer games" else text)
    assert store.runs() == []
    assert "manifest.json is damaged" in caplog.text
    assert store.run(SMALL, 10).manifest.games == 10_000


def test_a_newer_format_is_refused_and_left_alone(store):
    manifest = store.run(SMALL, 10).folder / "manifest.json"
    manifest.write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer Warlab"):
        store.run(SMALL, 10, kept=True)
    assert manifest.read_text() == '{"format": 2}'
    (found,) = store.unreadable()
    assert "Upgrade Warlab" in found.problem


def test_the_cache_drops_its_oldest_runs_and_never_a_kept_one(store):
    folders = [store.run(SMALL, 2000, seed, kept=seed == 0).folder for seed in range(4)]
    for age, folder in enumerate(folders):
        os.utime(folder / "manifest.json", (age, age))
    cache.trim(store.folder, int(1.5 * cache.size_on_disk(folders[-1])))
    assert {run.seed for run in store.runs()} == {0, 3}


def test_the_cap_is_applied_as_runs_are_made(store, monkeypatch):
    os.utime(store.run(SMALL, 10).folder / "manifest.json", (0, 0))
    monkeypatch.setenv("WARLAB_CACHE_MB", "0")
    Store().run(SMALL, 10, seed=2)
    assert [run.seed for run in store.runs()] == [2]


def test_threads_that_ask_for_one_run_get_the_same_games(store):
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda n: store.run(SMALL, 4000 * n), range(1, 7)))
    expected = simulate(SMALL.rules, 24_000)
    for run in runs:
        assert_frame_equal(rows(run), expected.head(run.games).select(FIRST_COLUMNS))


def test_progress_can_stop_a_run_and_what_was_stored_stays(store):
    def stop_part_way(share):
        if store.runs():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.watched(stop_part_way):
        store.run(SMALL, 50_000_000)
    (run,) = store.runs()
    assert 0 < run.games < 50_000_000


def test_a_large_run_is_scanned_once_for_each_question(store, monkeypatch):
    scans, fetch = [], memos.fetch
    monkeypatch.setattr(memos, "WORTH_KEEPING", 100)
    monkeypatch.setattr(measuring, "FEW_GAMES", 99)
    monkeypatch.setattr(memos, "fetch", lambda db, query: scans.append(query) or fetch(db, query))
    run = store.run(SMALL, 500)
    first, again = (summarise(run, SMALL).minutes.mean() for _ in range(2))
    assert (again, len(scans)) == (first, 1)
    next(run.folder.glob("memo-*")).write_bytes(b"PK damaged")
    assert summarise(run, SMALL).minutes.mean() == first
    assert summarise(run, SMALL, PACES["child"]).minutes.mean() != first
    assert summarise(store.run(SMALL, 400), SMALL).minutes.counted <= 400


def test_no_flipped_bit_of_a_memo_changes_an_answer(store, monkeypatch):
    monkeypatch.setattr(memos, "WORTH_KEEPING", 1)
    run, query = store.run(SMALL, 10), "SELECT count(*) AS games FROM games"
    bare = run.size
    with views_of(run) as db:
        memos.answer(db, run, query)
        (memo,) = run.folder.glob("memo-*")
        whole = memo.read_bytes()
        assert run.size == bare + len(whole)
        for bit in range(8 * len(whole)):
            memo.write_bytes((int.from_bytes(whole) ^ 1 << bit).to_bytes(len(whole)))
            assert memos.recalled(memo) is None
        np.savez_compressed(memo, games=[99.0])  # as they were before they had a checksum
        assert memos.answer(db, run, query)["games"] == [10]
        assert memos.recalled(memo)["games"] == [10]


@pytest.mark.parametrize(
    ("first", "then", "name"),
    [
        (FAMILY, SMALL, "Family"),
        (FAMILY, SCHOOL, "Family"),
        (SMALL, FAMILY, "Family"),
        (SMALL.change(nukes=9), FAMILY, "Family"),
        (SMALL, SMALL.change(nukes=9), SMALL.name),
    ],
)
@pytest.mark.parametrize("games", [10, 20])
def test_keeping_never_replaces_a_chosen_name(store, first, then, name, games):
    store.run(SMALL, 10)
    store.run(first, 10, kept=True)
    assert store.run(then, games, kept=True).variant.name == name


def test_a_run_is_renamed_on_request_unless_it_has_gone(store):
    store.keep(run := store.run(FAMILY, 10, kept=True), SCHOOL)
    assert [each.variant.name for each in store.runs()] == ["School"]
    store.delete(run)
    with pytest.raises(StoreError, match="no longer"):
        store.keep(run, FAMILY)
    assert not run.folder.exists()


def test_a_comparison_larger_than_the_cache_stays_while_it_is_held(store, monkeypatch):
    monkeypatch.setenv("WARLAB_CACHE_MB", "0")
    monkeypatch.setattr(cache, "GRACE", -1)
    held = [Store().run(SMALL, 10, seed) for seed in (1, 2)]
    Store().run(SMALL, 10, seed=1)  # another reader, which lets go at once
    Store().run(SMALL, 10, seed=3)
    assert {run.seed for run in store.runs()} == {1, 2, 3}
    del held[0]
    cache.trim(store.folder, 0)
    assert {run.seed for run in store.runs()} == {2}


@pytest.fixture(params=[errno.EROFS, errno.EACCES])
def make_read_only(request, monkeypatch):
    """Permissions wouldn't stop root."""

    def refuse(*arguments, **options):
        raise OSError(request.param, os.strerror(request.param))

    def make():
        monkeypatch.setattr("pipelines.files.PAUSES", [])
        for writer in ("os.utime", "os.unlink", "pathlib.Path.write_bytes"):
            monkeypatch.setattr(writer, refuse)
        monkeypatch.setattr("pipelines.store.locks.FileLock.acquire", refuse)

    return make


def test_a_read_only_store_serves_what_it_holds_and_explains_the_rest(
    store, make_read_only, caplog
):
    store.run(SMALL, 10)
    make_read_only()
    run = store.run(FAMILY, 10, kept=True)
    assert (len(rows(run)), run.kept) == (10, False)
    assert "couldn't be marked as kept" in caplog.text
    with pytest.raises(StoreError, match="Can't delete from the store"):
        store.delete(run)
    with pytest.raises(StoreError, match="Can't write to the store"):
        store.run(SMALL, 11)
    assert [each.games for each in store.runs()] == [10]


def test_shards_that_have_lost_their_checksums_are_played_again(store, caplog):
    run = store.run(FAMILY, 10_000, kept=True, workers=2)
    shard = run.files("games")[0]
    altered = pl.read_parquet(shard.read_bytes()).with_columns(pl.col("turns") + 1)
    with shard.open("wb") as file:
        altered.write_parquet(file)
    (run.folder / "manifest.json").unlink()
    store.run(SMALL, 10)
    assert "10,000 games can't be checked" in caplog.text
    (mended,) = store.runs()
    assert mended.variant.name == "Family"
    assert_frame_equal(rows(mended), simulate(SMALL.rules, 10_000).select(FIRST_COLUMNS))


@pytest.mark.parametrize(
    ("text", "problem"), [(None, "is missing"), ("{", "is damaged"), ('{"format": 2}', "newer")]
)
def test_an_unreadable_run_is_listed_and_can_be_deleted(store, warlab, text, problem):
    run = store.run(FAMILY, 10, kept=True)
    manifest = run.folder / "manifest.json"
    manifest.unlink() if text is None else manifest.write_text(text)
    (store.folder / "my notes").mkdir()
    (found,) = store.unreadable()
    assert (found.id, found.folder) == (run.id, run.folder)
    assert found.size == sum(p.stat().st_size for p in run.folder.rglob("*") if p.is_file())
    table, listed = warlab("runs"), warlab("runs", "--json")
    assert (table.err, listed.json) == ("", [])
    for shown in (table.out, listed.err):
        assert all(words in shown for words in (run.id, "Family", problem, "--delete"))
    assert warlab("runs", "--delete", run.id).code == 0
    assert [path.name for path in store.folder.iterdir()] == ["my notes"]


def test_a_damaged_run_of_other_rules_is_unreadable(store):
    run = store.run(SMALL, 10)
    older = run.manifest.model_copy(update={"rules_version": 1, "run": run_id(SMALL.rules, 1, 1)})
    (folder := store.folder / older.run).mkdir()
    older.write(folder)
    assert [each.id for each in store.runs()] == [run.id]
    store.delete(*store.unreadable())
    assert not folder.exists()


def test_a_run_being_written_or_since_mended_is_not_unreadable(store):
    folder = store.run(SMALL, 10).folder
    (folder / "manifest.json").unlink()
    with writing_to(folder):
        assert store.unreadable() == []
    (found,) = store.unreadable()
    run = store.run(SMALL, 10)
    with pytest.raises(StoreError, match="mended meanwhile"):
        store.delete(found)
    assert run.is_whole()


def test_each_run_has_a_lock_of_its_own_and_leaves_no_file(store):
    one, alike = (store.folder / f"abc{digit * 13}" for digit in "01")
    with writing_to(one) as first, writing_to(alike) as other, writing_to(one) as second:
        assert (first, other, second) == (True, True, False)
    assert not list(lock_of(one).parent.iterdir())
    lock_of(one).touch()  # as a killed process leaves it
    store.run(SMALL, 10)
    assert not list(lock_of(one).parent.iterdir())


@pytest.mark.parametrize(
    ("games", "ends"),
    [(range(21_000), [10_000, 21_000]), (range(300), [300]), (range(500, 300), [])],
)
def test_shards_are_as_even_as_whole_batches_allow(games, ends):
    assert [shard.stop for shard in plan_shards(games, 2)] == ends
