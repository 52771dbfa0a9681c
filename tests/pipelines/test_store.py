import json
import os
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from engine import InputError, Variant
from pipelines import simulate
from pipelines.analysis.pace import PACES
from pipelines.analysis.summary import summarise
from pipelines.runs import cache, memos
from pipelines.runs.store import Store

SMALL = Variant.preset("20xx", lowest="10")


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
    assert_frame_equal(rows(longer), simulate(SMALL.rules, 23_000))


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
def test_a_damaged_manifest_is_skipped_and_then_rebuilt_from_its_shards(store, caplog, text):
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


def test_the_cache_drops_its_oldest_runs_and_never_a_kept_one(store):
    runs = [store.run(SMALL, 2000, seed, kept=seed == 0) for seed in range(4)]
    for age, run in enumerate(runs):
        os.utime(run.folder / "manifest.json", (age, age))
    cache.trim(store.folder, int(1.5 * cache.size_on_disk(runs[-1].folder)))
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
        assert_frame_equal(rows(run), expected.head(run.games))


def test_progress_can_stop_a_run_and_what_was_stored_stays(store):
    def stop_part_way(done, total):
        if store.runs():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.run(SMALL, 50_000_000, progress=stop_part_way)
    (run,) = store.runs()
    assert 0 < run.games < 50_000_000


def test_a_large_run_is_scanned_once_for_each_question(store, monkeypatch):
    scans, fetch = [], memos.fetch
    monkeypatch.setattr(memos, "WORTH_KEEPING", 100)
    monkeypatch.setattr(memos, "fetch", lambda db, query: scans.append(query) or fetch(db, query))
    run = store.run(SMALL, 500)
    first, again = (summarise(run, SMALL).minutes.mean() for _ in range(2))
    assert (again, len(scans)) == (first, 1)
    next(run.folder.glob("memo-*")).write_bytes(b"PK damaged")
    assert summarise(run, SMALL).minutes.mean() == first
    assert summarise(run, SMALL, PACES["child"]).minutes.mean() != first
    assert summarise(store.run(SMALL, 400), SMALL).minutes.counted <= 400
