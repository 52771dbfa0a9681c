"""The `measures` view has Compare's own figures, and `runs` tells namesakes apart."""

import math
import shutil
from pathlib import Path

import pytest

from engine import InputError, Variant
from pipelines import compare, query
from pipelines.features.data import measured
from pipelines.features.data.query import EXAMPLES
from pipelines.store.versions import run_labels

FIXTURES = Path(__file__).parents[2] / "fixtures"
FIRST_QUERY = next(iter(EXAMPLES.values()))
LOOPS = "classic?pickup=seat_order&lowest=9"
SMALL = Variant.preset("classic", lowest="Q")


def forbid(monkeypatch, step):
    monkeypatch.setattr(measured, step, lambda *_: pytest.fail(f"{step} wasn't needed"))


@pytest.mark.parametrize("line", [LOOPS, "20xx?wars_to_win=3", "mad?players=3&styles=raider"])
def test_it_has_every_figure_that_compare_has(line):
    table = compare(line, games=600, progress=False).table
    wanted = table.select("measure", "value", "low", "high").sort("measure").rows()
    for _ in ("worked out", "remembered"):
        assert query("SELECT * EXCLUDE run FROM measures ORDER BY measure").rows() == wanted


def test_the_first_query_counts_games_that_never_ended(warlab):
    figures = dict(compare(LOOPS, games=600, progress=False).table["measure", "value"].rows())
    (row,) = warlab("sql", FIRST_QUERY, "--json").json
    assert 0 < figures["endless"] < 0.5
    assert row["typical_turns"] == figures["typical_turns"]
    assert row["typical_turns"] > query("SELECT median(turns) FROM games WHERE winner > 0").item()


def test_a_length_that_never_comes_is_infinite_but_in_json(store, warlab):
    store.run(Variant.preset("classic", give_up_after=5), 50)
    assert query(FIRST_QUERY)["typical_turns"].item() == math.inf
    assert "inf" in warlab("sql", FIRST_QUERY).out
    assert warlab("sql", FIRST_QUERY, "--json").json[0]["typical_turns"] is None


def test_a_query_pays_only_for_what_it_reads(store, monkeypatch):
    store.run(SMALL, 50)
    forbid(monkeypatch, "with_side_games")
    assert query(FIRST_QUERY).height == 1
    assert query("FROM measures WHERE measure IN ('wars', 'draws') AND value >= 0").height == 2
    forbid(monkeypatch, "summary_of")
    assert query(FIRST_QUERY).height == 1
    store.run(SMALL, 60)
    assert query("SELECT count(*) FROM games").item() == 60


@pytest.mark.parametrize(
    "source",
    [
        "measures",
        "measures WHERE measure <> 'draws'",
        "measures WHERE measure = 'wars' OR value > 0",
        "measures WHERE value BETWEEN 0.01 AND 1 AND low IS NOT NULL",
        "measures WHERE try(high > 0)",
        "measures JOIN runs USING (run) WHERE run > ''",
        "query_table('mea' || 'sures')",
    ],
)
def test_no_query_misses_the_figures_that_take_games_of_their_own(store, warlab, source):
    store.run(SMALL, 50)
    assert {"measure": "settled"} in warlab("sql", f"SELECT measure FROM {source}", "--json").json


def test_a_figure_from_a_column_that_a_run_lacks_is_null(home):
    shutil.copytree(FIXTURES / "format-1", home)
    rows = query("SELECT measure, value FROM measures JOIN runs USING (run) WHERE mad").rows()
    assert [dict(rows)[key] for key in ("mean_turns", "left_watching")] == [13.75, None]


def test_an_earlier_experts_run_has_only_its_own_figures(home):
    shutil.copytree(FIXTURES / "first-expert", home)
    figures = dict(query("SELECT measure, value FROM measures").rows())
    assert figures["mean_turns"] == pytest.approx(query("SELECT avg(turns) FROM games").item())
    assert not figures.keys() & set(measured.ON_THE_SIDE)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT turnz FROM games",
        "SELEC 1",
        "SELECT if(range > 3000000, error('late'), 0) FROM range(4000000)",
        "SELECT INTERVAL 1 DAY",
        "",
        None,
    ],
)
def test_a_bad_query_raises_input_error(sql):
    with pytest.raises(InputError):
        query(sql)


def test_namesakes_are_told_apart_by_what_differs(store, warlab):
    for jokers in (0, 2):
        store.run(SMALL.change(jokers=jokers).called("Family"), 5, kept=True)
    for seed in (1, 2):
        store.run(SMALL.change(suits=2).called("School"), 5, seed, kept=True)
    store.run(SMALL.change(suits=3).called("Club"), 5, kept=True)
    labels = ["Club", "Family (Jokers: 0)", "Family (Jokers: 2)", "School (seed 1)"]
    labels.append("School (seed 2)")
    assert sorted(query(FIRST_QUERY)["label"]) == labels
    assert sorted(row["label"] for row in warlab("runs", "--json").json) == labels
    assert query("SELECT count(*) FROM runs WHERE name = 'Family'").item() == 2


def test_labels_differ_whatever_the_names(store):
    variants = [
        SMALL.called("Family"),
        SMALL.change(jokers=2).called("Family"),
        SMALL.change(suits=2).called("Family (Jokers: 2)"),
        *(Variant.preset(name).called("Ours") for name in ("classic", "20xx")),
    ]
    runs = [store.run(each, 5, kept=True) for each in variants]
    labels = run_labels(runs)
    assert len(set(labels.values())) == len(runs)
    assert labels[runs[-1].id] == f"Ours (run {runs[-1].id})"


def test_a_run_is_not_renamed_to_another_kept_runs_name(store):
    first, second, third = (store.run(SMALL, 5, seed) for seed in (1, 2, 3))
    given = [store.rename(run, " Family ") for run in (first, second, third, first)]
    assert given == ["Family", "Family (2)", "Family (3)", "Family"]
    assert sorted(run.variant.name for run in store.runs() if run.kept) == given[:3]
