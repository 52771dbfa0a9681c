"""Format 1's runs under a Warlab with more columns, which are made up here."""

import json
import shutil
from itertools import product

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from engine import RULES_VERSION, Rules, Variant, columns, progress
from engine.rules.settings import SETTINGS
from pipelines import query, simulate
from pipelines.features.data import query as sandboxed
from pipelines.features.data.tables import answer_table
from pipelines.features.report.rows import write_rows
from pipelines.store import memos
from pipelines.store.columns import (
    FIRST_COLUMNS,
    FIRST_SETTINGS,
    FORMULAS,
    field_and_seat,
    formulas,
    may_read,
    to_store,
)
from pipelines.store.frames import GAME_COLUMNS, SEATS
from pipelines.store.manifest import Checksum, run_id
from pipelines.store.views import views_of, views_of_several
from tests.pipelines.store.test_formats import FIXTURE, TABLE

MODERN = Variant.preset("20xx")
OLD = "a860248896f0b76d"
# Each made-up field: the real one that it copies, and its formula.
MADE_UP = {
    "spoils": ("wars_won", lambda rules: "wars_won_{seat}" if rules.players == 2 else None),
    "fallen": ("graveyard", lambda rules: "graveyard" if rules.mad else "NULL"),
    "rounds": ("turns", None),
}


@pytest.fixture
def grow(monkeypatch, home):
    read = columns.Columns.__getitem__

    def read_copy(self, name):
        field = field_and_seat(name)[0]
        return read(self, name.replace(field, MADE_UP[field][0]) if field in MADE_UP else name)

    def add(field):
        original, formula = MADE_UP[field]
        kind = "PER_SEAT" if original in columns.PER_SEAT else "SINGLE"
        monkeypatch.setattr(columns, kind, [*getattr(columns, kind), field])
        for name in [f"{field}_{seat}" for seat in SEATS] if kind == "PER_SEAT" else [field]:
            monkeypatch.setitem(GAME_COLUMNS, name, "")
        if formula:
            monkeypatch.setitem(FORMULAS, field, formula)
        formulas.cache_clear()

    monkeypatch.setattr(columns.Columns, "__getitem__", read_copy)
    shutil.copytree(FIXTURE, home)
    add("spoils")
    add("fallen")
    yield add
    formulas.cache_clear()


def assert_as_simulated(frame, run):
    assert_same(frame, simulate(run.variant, run.games, run.seed))


def assert_same(frame, expected):
    """Views for measuring leave out seats that aren't played."""
    unplayed = [c.name for c in expected if c.name not in frame and c.is_null().all()]
    assert_frame_equal(frame.drop("run"), expected.drop(unplayed))


def viewed(run):
    with views_of(run) as db:
        return db.sql("FROM games").pl()


def old_run(store):
    return next(run for run in store.runs() if run.id == OLD)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.parquet")}


@pytest.mark.parametrize(
    ("preset", "players"), [*product(["classic", "20xx", "mad"], [2, 3, 4]), ("classic", SEATS[-1])]
)
def test_every_real_formula_agrees_with_the_games(store, preset, players):
    run = store.run(Variant.preset(preset, players=players, deal="shuffled"), 40)
    assert_as_simulated(viewed(run), run)


def test_format_1_is_what_its_fixtures_hold():
    stored = pl.read_parquet_schema(next(FIXTURE.glob("runs/*/games/*")))
    assert list(stored) == ["run", *FIRST_COLUMNS] == ["run", *GAME_COLUMNS][: len(stored)]
    manifest = json.loads((FIXTURE / "runs" / OLD / "manifest.json").read_bytes())
    assert set(manifest["rules"]) == set(FIRST_SETTINGS)


def test_what_a_formula_gives_is_neither_stored_nor_played_again(grow, store, caplog):
    old, new = store.run(MODERN, 50), store.run(MODERN, 50, seed=2)
    for run in (old, new):
        assert_as_simulated(viewed(run), run)
        assert "later" not in (run.folder / "manifest.json").read_text("utf-8")
    assert viewed(old)["fallen"].null_count() == 50
    assert not caplog.text


def test_asking_for_a_run_fills_in_its_columns_once_each(grow, store, caplog):
    games = files_in(store.folder)
    run = store.run(TABLE, 100, 7)
    assert_as_simulated(viewed(run), run)
    assert games.items() < files_in(store.folder).items()
    assert run.size == sum(map(len, files_in(run.folder).values()))
    grow("rounds")
    run = store.run(TABLE, 100, 7)
    assert_as_simulated(viewed(run), run)
    with progress.watched(lambda share: pytest.fail("played again")):
        store.run(TABLE, 100, 7)
    assert not caplog.text


def test_sql_plays_nothing_and_warns_of_what_it_lacks(grow, store, caplog):
    games = files_in(store.folder)
    assert query("SELECT count(*), count(fallen), count(spoils_4) FROM games").row(0) == (
        150,
        100,
        0,
    )
    assert not caplog.text
    assert query("SELECT count(spoils_1) FROM games").item() == 50
    assert OLD in caplog.text
    assert "spoils_3" in answer_table(sandboxed.query(store, "FROM games"), 1).caption
    assert files_in(store.folder) == games


@pytest.mark.parametrize(
    ("sql", "reads"),
    [
        ('SELECT "SPOILS_1" FROM games', True),
        ("SELECT g.* FROM games g", True),
        ("SELECT max(COLUMNS('spo')) FROM games", True),
        ("SUMMARIZE games", True),
        ("SELECT count(*), 2 * sum(spoils_2) FROM games", False),
        ("SELECT * FROM runs", False),
    ],
)
def test_which_queries_may_read_a_column(sql, reads):
    assert may_read(sql, "spoils_1") == reads


def test_shards_of_three_ages_are_read_together(grow, store, tmp_path, caplog):
    store.run(TABLE, 40, 7)
    grow("rounds")
    store.run(TABLE, 130, 7, upgrading=False)
    run, game = old_run(store), pl.col("game")
    expected = (
        simulate(TABLE, 130, 7)
        .with_columns(pl.when(~game.is_between(40, 99)).then(pl.col(to_store(TABLE.rules))))
        .with_columns(pl.when(game >= 100).then("rounds"))
    )
    write_rows([("Ours", run)], ".parquet", tmp_path / "rows.parquet")
    assert "rounds" in caplog.text
    with views_of_several([store.run(MODERN, 130), run]) as db:
        sql = f"FROM games WHERE run = '{OLD}' ORDER BY game"
        assert_same(db.sql(sql).pl(), expected)
    assert_same(viewed(run), expected)
    for frame in (query(sql), pl.read_parquet(tmp_path / "rows.parquet").drop("variant")):
        assert_frame_equal(frame.drop("run"), expected)


def test_one_glob_reads_old_runs_and_new(grow, store, tmp_path):
    ids = sorted(store.run(TABLE, 10, seed).id for seed in range(12))
    assert ids[0] < OLD < ids[-1]
    files = str(shutil.copytree(store.folder, tmp_path / "runs") / "*/games/*.parquet")
    by_duckdb = duckdb.sql("FROM read_parquet(?)", params=[files]).pl()
    assert_frame_equal(by_duckdb, pl.scan_parquet(files).collect(), check_row_order=False)
    assert by_duckdb.columns == ["run", *FIRST_COLUMNS]


def test_a_read_only_store_opens_with_nulls_and_keeps_no_answer_from_them(
    grow, store, monkeypatch, caplog
):
    def refuse(*_):
        raise PermissionError

    def known():
        with views_of(run := store.run(TABLE, 100, 7)) as db:
            return memos.answer(db, run, "SELECT count(spoils_3) AS n FROM games")["n"]

    monkeypatch.setattr(memos, "WORTH_KEEPING", 1)
    with monkeypatch.context() as patch:
        patch.setattr("pipelines.store.locks.FileLock.acquire", refuse)
        assert known() == [0]
    assert "spoils_3" in caplog.text
    assert known() == [100]


def test_a_run_of_another_rules_version_opens_with_nulls(grow, store, caplog):
    run, version = old_run(store), RULES_VERSION - 1
    other = {"rules_version": version, "run": run_id(TABLE.rules, 7, version)}
    run.manifest.model_copy(update=other).write(run.folder.rename(store.folder / other["run"]))
    store.run(TABLE, 100, 7)
    sql = "SELECT count(*), count(spoils_3), count(fallen) FROM games"
    assert query(sql).row(0) == (250, 100, 200)
    assert other["run"] in caplog.text


@pytest.mark.parametrize("change", [0, 1])
def test_games_played_again_must_match_in_rows_if_not_in_bytes(grow, store, caplog, change):
    run = old_run(store)
    shard, path = run.shards()[0], run.files("games")[0]
    altered = pl.read_parquet(path.read_bytes()).with_columns(pl.col("turns") + change)
    with path.open("wb") as file:
        altered.write_parquet(file)
    shard.files["games"] = Checksum.of(path.read_bytes())
    run.manifest.write(run.folder)
    assert viewed(store.run(TABLE, 100, 7))["spoils_1"].null_count() == 100 * change
    assert ("came out differently" in caplog.text) == bool(change)


def test_listing_mends_a_damaged_later_file_and_upgrades_nothing_else(grow, store, caplog):
    (path,) = store.run(TABLE, 40, 7).folder.glob("later/*")
    path.write_bytes(b"damaged")
    assert viewed(old_run(store))["spoils_1"].null_count() == 60
    assert path.name in caplog.text


def test_a_manifest_names_a_later_setting_only_if_it_matters(store, monkeypatch):
    monkeypatch.setattr(
        "pipelines.store.manifest.FIRST_SETTINGS", set(FIRST_SETTINGS) - {"war_down"}
    )
    plain, changed = (store.run(Variant("", "classic", r), 5) for r in (Rules(), Rules(war_down=1)))
    assert "war_down" not in plain.manifest.rules
    assert changed.manifest.rules["war_down"] == 1
    assert {run.variant.rules for run in store.runs()} == {Rules(), Rules(war_down=1)}


def test_a_manifest_that_lacks_a_setting_has_its_default_and_the_same_id(store, home):
    shutil.copytree(FIXTURE, home)
    path = store.folder / OLD / "manifest.json"
    manifest = json.loads(path.read_bytes())
    lacking = {key for key, value in TABLE.rules if SETTINGS.is_default(key, value)}
    manifest["rules"] = {k: value for k, value in manifest["rules"].items() if k not in lacking}
    path.write_text(json.dumps(manifest))
    assert "pickup" in lacking
    assert old_run(store).variant == TABLE
