import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.state.link import read_variant_set, write_variant_set
from dashboard.state.variant_set import FullError, VariantSet
from engine import InputError, Rules, Variant
from pipelines.store import saved
from tests.engine.strategies import any_rules, examples
from tests.engine.test_input import any_text

variants = st.builds(
    Variant, st.text(max_size=12), st.sampled_from(["classic", "20xx", "mad"]), any_rules
)


@examples(40)
@given(st.lists(variants, min_size=1, max_size=3))
def test_a_link_restores_every_variant(added):
    variant_set = VariantSet()
    for variant in added:
        variant_set.add(variant)
    restored, warnings = read_variant_set(write_variant_set(variant_set))
    assert (restored.variants(), warnings) == (variant_set.variants(), [])


def test_a_link_is_read_as_people_type_and_says_what_it_dropped():
    link = {
        "V2": "War 20XX",
        "v2.War Down": "1",
        "v2.jokers": "3",
        "v2.lowest": "11",
        "v2.jokrs": "2",
    }
    variant_set, warnings = read_variant_set(link)
    assert variant_set.drafts[2].rules == Rules.preset("20xx", war_down=1)
    assert [warning.split("“")[1].split("”")[0] for warning in warnings] == [
        *("v2.lowest=11", "v2.jokrs=2", "v2.jokers=3")
    ]


@examples(150)
@given(st.dictionaries(any_text.map("v1.{}".format) | st.just("v1"), any_text, max_size=4))
def test_any_link_opens(link):
    assert read_variant_set(link)[0].variants()


def test_an_impossible_setting_keeps_the_last_rules_that_worked():
    draft = VariantSet.of_presets().drafts[2]
    draft.change(players=3)
    assert (draft.rules, draft.values["players"]) == (Rules.preset("20xx"), 3)
    draft.change(**draft.problem.remedy)
    assert (draft.rules.players, draft.problem) == (3, None)


def test_a_variant_keeps_its_slot_and_six_is_the_most():
    variant_set = VariantSet.of_presets()
    variant_set.remove(2)
    assert [variant_set.duplicate(3) for _ in range(4)] == [2, 4, 5, 6]
    assert len({variant.name for variant in variant_set.variants().values()}) == 6
    with pytest.raises(InputError, match="6 variants"):
        variant_set.duplicate(1)


def test_saving_never_overwrites_other_rules(home):
    for jokers in (0, 2, 2):
        saved.save(home, Variant("../Ours", "classic", Rules(jokers=jokers)))
    found = {each.name: each.rules.jokers for each in saved.every_version(home)}
    assert found == {"../Ours": 2, "../Ours@1": 0, "../Ours@2": 2}


def test_a_name_that_is_sent_to_compare_is_shown_there_and_replaces_no_other():
    variant_set = VariantSet.of_presets()
    assert variant_set.include(Variant("Ours", "classic", Rules())) == 1
    assert variant_set.include(Variant("Theirs", "classic", Rules())) == 4
    assert [variant_set.include(Variant(name, "classic", Rules())) for name in ("Theirs", "")] == [
        4,
        1,
    ]
    assert [variant_set.variants()[slot].name for slot in (1, 4)] == ["Ours", "Theirs"]


def test_the_variant_set_has_a_named_game_only_under_its_name():
    variant_set = VariantSet.of_presets()
    variant_set.include(ours := Variant("Ours", "classic", Rules()))
    assert variant_set.has(ours)
    assert variant_set.has(Variant.preset("classic"))
    assert not variant_set.has(Variant("Theirs", "classic", Rules()))
    assert not variant_set.has(Variant("Ours", "classic", Rules(jokers=1)))


def test_a_saved_file_that_was_cut_short_is_named_and_not_opened(home):
    saved.save(home, Variant.preset("mad", nukes=5))
    (path,) = saved.saved_files(home)
    _, *lines = path.read_text().splitlines(keepends=True)  # as the first release wrote it
    for kept in (1, 3, 20):
        path.write_text("".join(lines[:kept]))
        assert saved.saved(home) == {}
        assert "cut short" in str(saved.saved_files(home)[path])


def test_players_who_leave_the_table_come_back_as_they_were():
    draft = VariantSet.of_presets().drafts[1]
    draft.change(players=4, names="Ann,Bo,Cy,Di", head_start=[0, 0, 0, 6])
    draft.change(pickup=["low_first", "low_first", "random", "high_first"])
    seated = draft.rules
    draft.change(players=3)
    draft.change(players=2)
    assert draft.rules == Rules(names="Ann,Bo", pickup="low_first")
    draft.change(players=4)
    assert draft.rules == seated


def test_a_link_may_name_a_game_that_people_play():
    variant_set, warnings = read_variant_set({"v1": "Război", "v2": "pyanitsa", "v2.war_down": "0"})
    assert not warnings
    assert variant_set.variants()[1] == Variant.preset("razboi")
    assert variant_set.variants()[2] == Variant.preset("pyanitsa", war_down=0)


def test_a_table_that_could_not_shrink_forgets_nothing_and_brings_nothing_old_back():
    draft = VariantSet.of_presets().drafts[1]
    draft.change(players=4, deal="by_suit", names="Ann,Bo,Cy,Di")
    draft.change(players=3)
    draft.revert()
    draft.change(names="Ann,Bo,Cy,Ed", deal="shuffled")
    draft.change(players=5)
    assert draft.rules.names == ("Ann", "Bo", "Cy", "Ed", "")


def test_steps_of_one_control_are_undone_together():
    draft = VariantSet.of_presets().drafts[1]
    for change in ({"jokers": 2}, {"jokers": 4}, {"war_down": 1}, {"jokers": 6}, {"jokers": 4}):
        draft.change(**change)
    seen = []
    while draft.past:
        draft.undo()
        seen.append((draft.values["jokers"], draft.values["war_down"]))
    assert seen == [(6, 1), (4, 1), (4, 3), (0, 3)]


def test_undo_takes_back_only_a_move_that_cannot_be_played_and_keeps_the_name():
    variant_set = VariantSet.of_presets()
    draft = variant_set.drafts[2]
    draft.change(jokers=4)
    draft.rename("Ours")
    draft.change(players=3)
    assert draft.problem
    variant_set.last_moved().undo()
    assert (draft.problem, draft.values["players"], draft.rules.jokers) == (None, 2, 4)
    variant_set.last_moved().undo()
    assert (draft.rules, draft.given_name) == (Rules.preset("20xx"), "Ours")
    assert variant_set.last_moved() is None


def test_a_variant_is_not_offered_the_place_of_its_own_original():
    variant_set = VariantSet.of_presets()
    for _ in range(3):
        variant_set.duplicate(1)
    with pytest.raises(FullError) as refusal:
        variant_set.duplicate(2)
    assert list(refusal.value.others) == [1, 3, 4, 5, 6]
