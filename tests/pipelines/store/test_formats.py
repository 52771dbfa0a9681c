"""What a release stored must open in every later one. Never change these fixtures: add new ones."""

import shutil
from pathlib import Path

import pytest

from engine import RULES_VERSION, Rules, Variant
from pipelines import query, simulate
from pipelines.stats.measuring import summarise
from pipelines.store import saved
from pipelines.store.store import Store

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1"
TABLE = Variant(
    "Zoë's table",
    "mad",
    Rules(
        mad=True,
        players=3,
        decks=2,
        lowest="7",
        countries=("usa", "japan", "germany"),
        styles=("raider", "hawk", "dove"),
        extra_nukes={"japan": 1},
        ask_order="seat",
    ),
)


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(FIXTURE, home)


def test_a_format_1_rules_file_opens(home):
    assert list(saved.saved(home).values()) == [TABLE]


def test_head_starts_stay_numbers_beside_a_run_with_one_for_each_seat(home):
    Store(home).run(Variant.preset("classic", head_start=(2, 6)), 10)
    sql = "SELECT head_start + 1, head_start_by_seat FROM runs ORDER BY ALL"
    assert query(sql).rows() == [(1, "0,0"), (1, "0,0,0"), (3, "2,6")]


def test_a_format_1_run_learns_who_sat_out_when_it_is_next_asked_for(home):
    Store(home).run(TABLE, 100, seed=7)
    stored = query("SELECT sum(sat_out_3) FROM games WHERE nukes_3 IS NOT NULL").item()
    assert stored == simulate(TABLE.rules, 100, seed=7)["sat_out_3"].sum() > 0


def test_a_format_1_store_opens_whole(caplog):
    sql = """
        SELECT name, kept, seed, count(*), sum(turns), max(longest_chain), sum(nukes_3)
        FROM games JOIN runs USING (run) GROUP BY ALL ORDER BY name
    """
    assert repr(query(sql).rows()) == repr(
        [
            ("War 20XX", False, 1, 50, 9936, "SSSSSSS", None),
            ("Zoë's table", True, 7, 100, 1375, "KB", 268),
        ]
    )
    assert query("SELECT sum(times) FROM chains").item() == 2586
    assert not caplog.text


def test_a_format_1_run_is_summed_up_and_keeps_its_identity(store):
    (run,) = (each for each in store.runs() if each.kept)
    assert summarise(run, run.variant).turns.mean().value == 13.75
    is_same_engine = run.manifest.rules_version == RULES_VERSION
    assert (store.run(TABLE, 100, 7).id == run.id) == is_same_engine
