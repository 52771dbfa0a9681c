"""Saving over a variant, and its history."""

from dashboard.widgets.variant_menus import NOTE
from pipelines.store import saved
from tests.pipelines.store.test_saved import ours, versions


def two_versions(visit, home, card="v1=20xx"):
    for jokers in (1, 2):
        saved.save(home, ours(jokers))
    return visit(f"history?{card}&games=100")


def test_saving_over_a_variant_makes_a_version_with_its_note(visit, home):
    saved.save(home, ours(1))
    user = visit("?v1=classic&v1.jokers=2&v1.name=Ours&games=100")
    user.open_panel("Edit")
    user.enter(NOTE, "<b>Wilder</b>")
    user.press("Save")
    user.confirm("Save as version 2", "stays in History")
    assert "Open History" in user.labels()
    user.open_panel("Edit")
    assert user.control(NOTE).value == ""
    user.press("History")
    assert user.answer.startswith("Ours: v1 → v2. Typical game")
    assert "“<b>Wilder</b>” Jokers: 1 → 2" in user.text_in("version-2")
    user.select("Measure", "Comebacks")
    user.reload()
    assert "Comebacks: " in user.text_in("version-2")
    assert user.traces("over-the-versions")[0]["x"] == ["v1", "v2"]


def test_restoring_makes_a_new_version(visit, home):
    user = two_versions(visit, home)
    user.press("Restore", "version-1")
    assert versions(home) == [(1, ""), (2, ""), (1, "Restored version 1.")]
    assert "Restore" not in user.labels(within="version-1")


def with_a_card(visit, home, jokers):
    return two_versions(visit, home, f"v1=classic&v1.jokers={jokers}&v1.name=Ours")


def test_restoring_brings_the_card_along_and_is_undone_whole(visit, home):
    user = with_a_card(visit, home, 2)
    user.press("Restore", "version-1")
    assert (user.link["v1.name"], user.link["v1.jokers"]) == ("Ours", "1")
    user.press("Undo")
    assert (user.link["v1.jokers"], versions(home)) == ("2", [(1, ""), (2, "")])
    user.press("Restore", "version-1")
    saved.save(home, ours(3))
    user.press("Undo")
    assert "its versions were kept" in user.errors
    assert len(versions(home)) == 4


def test_a_card_keeps_unsaved_changes_and_a_version_beside_it_is_numbered(visit, home):
    user = with_a_card(visit, home, 4)
    user.press("Restore", "version-1")
    assert "“Ours” keeps its unsaved changes" in user.notices
    user.press("Open", "version-3")
    assert (user.link["v1.jokers"], user.link["v2.name"]) == ("4", "Ours@3")
    user.enter("Jokers", 3)
    user.open_panel("Edit")
    user.press("Save")
    user.confirm("Save as version 4", "differ from version 3")
    user.press("Open History")
    assert user.answer.startswith("Ours: v1 → v2 → v3 → v4.")
    assert user.link["v2.name"] == "Ours@4"
    saved.save(home, ours(1))
    user.go_to("")
    user.open_panel("Add a variant")
    user.press("Add", f"saved-{saved.path_of(home, 'Ours').name}")
    assert user.link["v3.name"] == "Ours@5"


def test_games_that_do_not_end_are_named(visit, home):
    saved.save(home, ours(1).change(give_up_after=100).called("Ours"))
    assert "of games were still going after 100 turns" in visit("history?games=100").text


def test_an_old_version_can_be_compared_and_worked_on(visit, home):
    user = two_versions(visit, home)
    user.press("Compare with v2")
    assert (user.link["v2.name"], user.link["v3.name"]) == ("Ours@1", "Ours@2")
    assert user.link["baseline"] == "2"
    user.go_to("history")
    user.press("Open", "version-1")
    user.enter("Jokers", 4)
    user.open_panel("Edit")
    user.press("Save")
    user.confirm("Save as version 3", "“Ours”")
    assert (user.link["v2.name"], versions(home)[-1]) == ("Ours", (4, ""))


def test_renaming_keeps_the_history_on_either_page(visit, home):
    user = two_versions(visit, home)
    user.press("Open", "version-2")
    user.go_to("history")
    user.enter("Name", "Theirs")
    assert (user.link["saved"], user.link["v2.name"]) == ("Theirs", "Theirs")
    user.go_to("")
    user.open_panel("Edit")
    user.enter("Name", "Mine")
    user.press("Save")
    user.confirm("Rename", "These rules are saved as “Theirs”")
    assert [each.name for each in saved.every_version(home)] == ["Mine", "Mine@1", "Mine@2"]


def test_forgetting_counts_the_versions_and_spares_one_saved_since(visit, home):
    user = two_versions(visit, home)
    user.press("Forget")
    saved.save(home, ours(3))
    user.confirm("Forget", "“Ours” and its 2 versions will be gone")
    assert "left alone" in user.errors
    user.press("Forget")
    user.confirm("Forget", "its 3 versions")
    assert user.answer.startswith("Save a variant")
    assert list((home / "rules").iterdir()) == []
