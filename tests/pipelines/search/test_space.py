"""What a search may vary."""

import pytest

from engine import Rules, Variant
from engine.rules.parameters import Parameter, parameters
from engine.rules.ranges import RANGES, Range
from pipelines.features.sweep.influence import usual_values
from pipelines.search.loadouts import Loadouts
from pipelines.search.space import (
    burdens,
    locked_by,
    patch_notes,
    patch_parameters,
    table_parameters,
)

MAD = Variant.preset("mad")


@pytest.mark.parametrize("parameter", parameters(MAD.rules), ids=lambda each: each.key)
def test_every_value_in_a_range_is_one_that_can_be_set(parameter):
    declared = parameter.range
    for value in (*declared.values, *declared.fine, *declared.coarse):
        assert parameter.read(value) == value


def test_one_range_is_enough_for_a_sweep_and_an_edition(monkeypatch):
    limit = Parameter("turn_limit")
    assert limit not in table_parameters(Rules())
    monkeypatch.setitem(RANGES, "turn_limit", Range((0, 30, 60)))
    assert limit in table_parameters(Rules())
    assert usual_values(limit, Rules()) == [0, 30, 60]


def test_an_edition_changes_nukes_only_where_there_are_some():
    assert Parameter("nukes") in set(table_parameters(MAD.rules)) - {*table_parameters(Rules())}
    assert Parameter("lowest") in set(table_parameters(Rules())) - {*table_parameters(MAD.rules)}


def test_no_patch_can_remove_a_power():
    for own in Loadouts.of_each_country(MAD.rules, frozenset()):
        for parameter in own.parameters:
            if parameter.key == "italy_below":
                assert max(own.choices(parameter)) < MAD.rules.radiation_below
            elif parameter.value_in(MAD.rules):
                assert min(own.choices(parameter)) > 0


@pytest.mark.parametrize(
    "line",
    [
        "mad",
        "mad2",
        "mad?usa_every=200&extra_cards=germany:24,japan:9",
        "mad?new_countries=canada.nuke_every:10,peru.extra_cards:3",
    ],
)
def test_no_patch_asks_more_of_people_than_an_edition_may(line):
    for own in Loadouts.of_each_country(Variant.from_line(line).rules, frozenset()):
        as_written, *others = map(own.amounts, range(len(own.values)))
        assert {burden for each in others for burden in burdens(each)} <= set(burdens(as_written))
        assert any(not burdens(each) for each in others)


def test_a_lock_names_a_setting_or_a_country():
    locked = {
        parameter.key for parameter in locked_by(["U.S.A.", "extra cards.Germany"], MAD.rules)
    }
    assert locked == {
        "usa_every",
        "usa_wars",
        "extra_cards.usa",
        "extra_nukes.usa",
        "extra_cards.germany",
    }
    assert len(locked_by(["extra_nukes"], MAD.rules)) == 7


def test_a_patch_does_not_turn_on_an_optional_power():
    assert Parameter("usa_wars") not in patch_parameters(MAD.rules)
    assert Parameter("usa_wars") in patch_parameters(MAD.rules.change(usa_wars=3))


def test_a_long_count_or_a_heap_of_cards_is_a_burden():
    cards = Parameter("extra_cards", "usa")
    assert burdens({Parameter("usa_every"): 20, cards: 6}) == []
    assert burdens({Parameter("usa_every"): 30, cards: 8}) == [
        "needs counting to 30 turns",
        "leans on 8 extra cards",
    ]


def test_patch_notes_read_like_patch_notes():
    changes = ((Parameter("usa_every"), 50), (Parameter("extra_nukes", "japan"), 1))
    notes = ["USA: a nuke every 50 turns, was 20", "Japan: 1 extra nuke, was none"]
    assert patch_notes(MAD.rules, changes) == notes
