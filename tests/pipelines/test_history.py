"""`history` has Compare's figures, Explain's parts, and the games logged under each version."""

import shutil

import pytest

from engine import InputError, Variant
from pipelines import compare, explain, history
from pipelines.features.playtests.storage import SavedLog, save
from pipelines.store import saved
from tests.pipelines.store.test_saved import FIXTURES

SECOND = Variant.from_line("classic?lowest=6&jokers=2&war_down=1&name=Ours")


@pytest.fixture(autouse=True)
def three_versions(home):
    """The first, and its log, are as an earlier release saved them."""
    shutil.copytree(FIXTURES / "unversioned", home)
    saved.save(home, SECOND, "Wars were too big")
    saved.save(home, SECOND.change(players=3).called("Ours"))


def test_its_figures_are_those_of_compare_and_explain():
    found = history("ours", games=300, seed=4, measure="comebacks")
    assert found.headline.startswith("Ours: v1 → v2 → v3. Comebacks: ")
    compared = compare("Ours@1", "Ours@2", "Ours", games=300, seed=4)
    for key in ("typical_minutes", "comebacks"):
        ours, theirs = (each.table.filter(measure=key)["low"] for each in (found, compared))
        assert ours.to_list() == pytest.approx(theirs.to_list())
    assert found.steps[2].table.equals(explain("Ours@1", "Ours@2", games=300, seed=4).table)
    assert list(found.figures) == ["Over the versions", "What each change did in v2"]
    assert list(found.figure().data[-1].x) == ["v1", "v2", "v3"]


def test_the_command_lists_changes_notes_and_playtests(warlab, home):
    named = SECOND.change(names=["Ann", "Bo"])
    save(home, SavedLog("Mixed", named, {}, "Time,Rules\n5 min,Ours@1\n7 min,\n9 min,\n4 min,mad"))
    save(home, SavedLog("Unclear", SECOND, {}, "nothing yet"))
    first, second, third = warlab("history", "Ours", "--games", 50, "--json").json["versions"]
    assert second["changes"] == ["Jokers: 0 → 2", "Cards staked in a war: 3 → 1"]
    assert (first["step"], third["changes"]) == (None, ["Players: 2 → 3"])
    assert [[tuple(log.values()) for log in each["playtests"]] for each in (first, second)] == [
        [("Mixed", 1, 5), ("Sunday", 3, pytest.approx(9 + 1 / 6))],
        [("Mixed", 2, 8), ("Unclear", 0, None)],
    ]
    assert third["playtests"] == []
    said = " ".join(warlab("history", "Ours", "--games", 50).out.split())
    assert "“Wars were too big”" in said
    assert "1 game in “Mixed”, of 5.0 min; 3 games in “Sunday”, typically 9.2 min." in said


def test_an_unknown_name_is_told_those_that_there_are():
    with pytest.raises(InputError, match="Choose “Ours”"):
        history("Theirs")
