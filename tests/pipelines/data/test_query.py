import sys
import tempfile

import psutil
import pytest

from engine import InputError, Variant, progress
from pipelines.features.data import query as querying
from pipelines.features.data.catalogue import COLUMNS
from pipelines.features.data.query import EXAMPLES, query
from pipelines.features.data.tables import documented
from pipelines.store.store import Store
from tests.pipelines.store.test_interruptions import has_ended

NAME = "x'); DROP TABLE runs; --"


@pytest.fixture
def filled(store):
    store.run(Variant.preset("classic"), 300)
    store.run(Variant(NAME, "20xx", Variant.preset("20xx").rules), 200, seed=2**64 - 1)
    return store


def test_games_join_their_runs(filled):
    sql = "FROM games JOIN runs USING (run) SELECT name, seed, jokers, count(*) GROUP BY ALL"
    assert sorted(query(filled, sql).rows) == [
        ["Classic War", 1, 0, 300],
        [NAME, 2**64 - 1, 2, 200],
    ]


@pytest.mark.parametrize("is_empty", [True, False])
def test_every_column_is_explained(request, is_empty):
    store = request.getfixturevalue("store" if is_empty else "filled")
    listed = query(store, "SELECT table_name, column_name FROM information_schema.columns").rows
    assert sorted(listed) == sorted([view, column] for view in COLUMNS for column in COLUMNS[view])


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_run(filled, example):
    assert query(filled, EXAMPLES[example]).rows


@pytest.mark.parametrize(
    "sql",
    [
        "COPY (SELECT 1) TO '{inside}'",
        "WITH x AS (COPY (SELECT 1) TO '{inside}') SELECT 1",
        "SELECT 1; COPY (SELECT 1) TO '{inside}'",
        "ATTACH '{inside}'",
        "FROM read_text('{outside}')",
        "FROM read_text('{folder}/../../outside.txt')",
        "LOAD json",
        "SET enable_external_access = true",
        "DROP TABLE runs",
    ],
)
def test_a_query_cannot_write_or_read_outside_the_store(tmp_path, sql):
    store = Store(tmp_path / "plain")
    store.run(Variant.preset("classic"), 10)
    (outside := tmp_path / "outside.txt").write_text("private")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(InputError, match=r"read-only|only the store"):
        query(
            store, sql.format(inside=store.folder / "new.csv", outside=outside, folder=store.folder)
        )
    assert sorted(tmp_path.rglob("*")) == before


def test_a_slow_query_is_stopped(store):
    with pytest.raises(InputError, match="time limit"):
        query(store, "SELECT sum(hash(range)) FROM range(1000000000000000)", seconds=0.5)


GREEDY = "SELECT repeat('x', 100000000) || range FROM range(8)"


def test_a_greedy_query_is_stopped(warlab):
    refusal = warlab("sql", GREEDY, "--memory", 200)
    assert refusal.code == 2
    assert "memory limit" in refusal.err


def test_a_large_query_spills_to_a_folder_that_is_capped_and_removed(store, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    sql = "SELECT count(DISTINCT range) FROM range(6000000)"
    assert query(store, sql, megabytes=200).rows == [[6_000_000]]
    monkeypatch.setattr(querying, "SPILL", 0.01)
    with pytest.raises(InputError, match="memory limit"):
        query(store, sql, megabytes=200)
    assert not list(tmp_path.iterdir())


def test_the_child_of_a_launcher_is_watched_and_ended(store, tmp_path, monkeypatch):
    """A virtual environment's Python on Windows is such a launcher."""
    work = "import time; held = b'x' * 250_000_000; time.sleep(30)"
    launcher = tmp_path / "launcher.py"
    launcher.write_text(f"import subprocess; subprocess.run({[sys.executable, '-c', work]!r})")
    monkeypatch.setattr(querying, "SANDBOX", launcher)
    before, seen = set(psutil.Process().children(recursive=True)), set()

    def look(share):
        seen.update(set(psutil.Process().children(recursive=True)) - before)

    with pytest.raises(InputError, match="memory limit of 200 MB"), progress.watched(look):
        query(store, "SELECT 1", megabytes=200)
    assert len(seen) >= 2
    assert all(map(has_ended, seen))


def test_a_long_answer_says_that_it_was_cut(filled):
    answer = query(filled, "FROM games", rows=499)
    assert (len(answer.rows), answer.is_cut) == (499, True)


def test_a_mistake_is_explained(store):
    with pytest.raises(InputError, match="turns"):
        query(store, "SELECT turnz FROM games")


def test_a_column_of_each_seat_or_rule_is_listed_once():
    listed = dict(documented("games"))
    assert listed["cards_1 … _8"] == "for each seat: cards held at the end"
    assert listed["fired_1 … _12"] == "for each invented rule: times that it fired"
    assert [name for name in listed if name[-1].isdigit() and "…" not in name] == []
