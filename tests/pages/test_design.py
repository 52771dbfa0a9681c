"""The way from what is uneven to new rules, and out again."""

import json
import re
import shutil
import time
from functools import cache
from pathlib import Path

import pytest

from dashboard import balancing
from dashboard.pages.compare import before_and_after
from engine import Variant
from engine.rules.countries import COUNTRY
from pipelines.features.patch.result import find_patch
from pipelines.store import saved

RAIDERS = "v1=mad&v1.styles=raider&pairing_games=200&games=200"
LOCKS = "lock=usa,ussr,britain,france,japan,italy,extra_nukes"
PATCH = f"balance?{RAIDERS}&view=patch&{LOCKS}"
WHAT_IF = "view=what_if&what_if=extra_cards.germany:24"
EDITION = "design?v1=20xx&minutes=8..12&tables=2&keep=small_wars&quick=1&games=200"
CANADA = "v1=mad&v1.new_countries=Canada.wilds:2&v1.styles=raider"
ACTIONS = {"Open in Compare", "Save", "Rule sheet", "Rules file"}


@cache
def quick_patch(variant, locks, seed):
    return find_patch(variant, locks, seed, games=500)


@pytest.fixture
def patched(visit, monkeypatch):
    """A designer who has found a patch. The search is made once for all the tests."""
    monkeypatch.setattr(balancing, "find_patch", quick_patch)
    user = visit(PATCH)
    user.press("Find a patch")
    return user


@pytest.fixture
def stored_design(home):
    """Of `EDITION`, as the first release with editions wrote it."""
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "first-design", home)


def test_the_first_step_says_what_is_uneven_and_why(visit):
    user = visit(f"balance?{RAIDERS}")
    assert "USA is strongest" in user.answer
    assert len(user.traces("the-ranking")[0]["y"]) == 7
    user.choose("Why")
    assert "Radiation costs it" in user.text
    user.select("At a table of", "3")
    assert "where 33% is even" in user.answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("view", "says"), [("sure", "Everyone plays as Hawk"), ("tips", "Losing a war")]
)
def test_a_link_opens_its_view(visit, view, says):
    assert says in visit(f"balance?{RAIDERS}&view={view}").text


def test_each_step_opens_where_it_was_left(visit):
    user = visit(f"balance?{RAIDERS}&view=why")
    user.choose("Get new rules")
    assert user.options("How to get new rules") == ["A patch", "A new edition", "By hand"]
    assert "Find a patch" in user.labels()
    user.choose("By hand")
    user.choose("See what is uneven")
    assert user.link["view"] == "why"
    user.choose("Get new rules")
    assert user.link["view"] == "what_if"


def test_an_edition_is_for_the_table_that_was_chosen_unless_others_are(visit):
    user = visit("design?v1=classic&v1.players=3&quick=1")
    assert user.control("For tables of").value == [3]
    user.select("For tables of", "2")
    assert user.link["tables"] == "2,3"


def test_rules_without_countries_go_straight_to_editions(visit):
    user = visit("balance?v1=classic&tables=2&pairing_games=200&view=why")
    assert user.answer.startswith("As it stands, Classic War meets")
    assert "Find editions" in user.labels()
    user.press("Use M.A.D. Wars")
    assert "strongest" in user.answer


def test_a_change_by_hand_is_shown_before_and_after(visit):
    user = visit(f"balance?{RAIDERS}&view=what_if")
    user.enter("Germany: extra cards", 24)
    before, after = (float(share.rstrip("%")) for share in user.row("Germany"))
    assert after > before + 10
    assert set(user.labels()) >= ACTIONS
    assert visit(user.address).row("Germany") == user.row("Germany")
    assert Variant.from_bytes(user.download("Rules file")).rules.extra_cards["germany"] == 24


@pytest.fixture
def few_pairing_games(monkeypatch):
    monkeypatch.setattr(before_and_after, "GAMES_A_PAIRING", 200)


@pytest.mark.usefixtures("few_pairing_games")
def test_compare_leads_with_before_and_after_and_how_even_the_countries_are(visit):
    user = visit(f"balance?{RAIDERS}&v2=20xx&v3=classic&v3.name=Ours&{WHAT_IF}")
    shares = [[float(each[:-1]) for each in user.row(c)] for c in COUNTRY.labels.values()]
    before, after = (f"{min(each)}–{max(each)}%" for each in zip(*shares, strict=True))
    user.press("Open in Compare")
    assert "The change shows at this table: Germany v " in user.notices
    for _ in ("as it opens", "from its link"):
        pair = re.fullmatch(r"Against (.*)before\), (.*)after\) .*", user.answer)
        assert pair[1] == pair[2]
        assert f"took {before} of the wins before. They now take {after}." in user.text
        assert [trace["name"] for trace in user.traces("before-and-after")] == ["Before", "After"]
        assert len(user.row("Typical game")) == 2
        user.reload()
    user.press("Compare all 5")
    assert len(user.row("Typical game")) == 5
    assert (user.link["v3.name"], "Over all lineups" in user.text) == ("Ours", False)


@pytest.mark.usefixtures("few_pairing_games")
def test_the_visitors_own_table_is_kept_if_the_change_shows_there(visit):
    user = visit(f"balance?{RAIDERS}&v1.countries=japan,germany&v2=20xx&{WHAT_IF}")
    user.press("Open in Compare")
    assert (user.link["v3.countries"], user.link["after"]) == ("japan,germany", "3")
    user.open_card(2)
    assert len(user.row("Typical game")) == 3


@pytest.mark.usefixtures("stored_design")
def test_an_edition_is_compared_with_the_rules_that_it_came_from(visit):
    user = visit(f"{EDITION}&v2=classic")
    user.press("Open in Compare")
    assert (user.link["v3.name"].startswith("War 20XX ("), user.link["after"]) == (True, "3")
    assert len(user.row("Typical game")) == 2
    assert "Over all lineups" not in user.text


@pytest.mark.slow
def test_a_patch_keeps_its_locks_and_can_be_shortened(patched):
    assert "The target wasn't reached" in patched.answer
    assert re.search(r"(\w+) is furthest from even, .* Lift the locks on \1, or ", patched.text)
    changes = Variant.from_bytes(patched.download("Rules file")).changes()
    assert changes.keys() == {"styles", "extra_cards"}
    patched.select("Length of the patch", "0 changes")
    patched.reload()
    assert patched.answer.startswith("With 0 changes, the countries fall short")
    assert not set(patched.labels()) & ACTIONS


@pytest.mark.slow
def test_a_patch_is_saved_printed_and_reported(patched, home):
    rules = Variant.from_bytes(patched.download("Rules file")).rules
    patched.press("Save")
    assert [each.rules for each in saved.saved(home).values()] == [rules]
    patched.open_panel("Rule sheet")
    assert "## What changed since M.A.D. Wars" in patched.download("Markdown").decode()
    patched.go_to("report")
    patched.reload()
    reported = json.loads(patched.download("JSON"))["variants"][0]["patch"]
    assert reported["rules"] == rules.model_dump(mode="json")
    assert "Patch notes" in patched.download("Web page").decode()


@pytest.mark.usefixtures("stored_design")
def test_an_edition_says_what_each_change_did(visit):
    user = visit(EDITION)
    user.open_panel("What each change did")
    assert user.traces("what-each-change-did")


@pytest.mark.slow
def test_a_patch_says_what_each_change_did(patched):
    patched.open_panel("What each change did")
    assert "Countries' spread: " in patched.text


def test_a_patch_and_an_edition_share_their_locks(visit):
    user = visit(f"design?{RAIDERS}&tables=2&quick=1&lock=japan&keep=decks")
    user.choose("A patch")
    assert (user.link["lock"], "keep" in user.link) == ("japan,decks", False)
    user.select("What must stay", "Germany: everything")
    assert set(user.chosen("What must stay")) == {
        "Germany: everything",
        "Japan: everything",
        "Decks",
    }


def test_locks_wait_for_their_variant(visit):
    user = visit(f"design?{CANADA}&v2=20xx&tables=2&keep=Canada")
    user.select("What must stay", "Germany: everything")
    assert user.link["lock"] == "germany,Canada"
    user.select("Variant", "War 20XX")
    assert "Not in use: Germany: everything" in user.chosen("What must stay")
    user.select("What must stay", "Small Wars")
    assert user.link["lock"] == "small_wars,germany,Canada"
    user.select("Variant", "M.A.D. Wars")
    assert "Not in use" not in str(user.chosen("What must stay"))


def test_a_renamed_country_keeps_its_locks(visit):
    user = visit(f"?{CANADA}&games=50&lock=new_countries.Canada.wilds,extra_cards.japan")
    user.open_question("What can each country do?")
    user.enter("Country", "St. Lucia")
    assert user.link["lock"] == "new_countries.St. Lucia.wilds,extra_cards.japan"
    user.press("Undo")
    assert user.link["lock"] == "new_countries.Canada.wilds,extra_cards.japan"


def test_a_renamed_countrys_locks_stay_too_if_another_variant_has_it(visit):
    twin = "v2=mad&v2.new_countries=Canada.wilds:2"
    user = visit(f"balance?{CANADA}&{twin}&view=patch&pairing_games=50&lock=Canada")
    user.open_panel("Change its rules")
    user.open_question("What can each country do?")
    user.enter("Country", "Korea, South")
    assert user.link["lock"] == "Canada,Korea%2C South"
    labels = ["Not in use: Canada: everything", "Korea, South: everything"]
    assert user.chosen("What must stay") == labels


def test_a_country_built_on_the_page_is_ranked(visit):
    user = visit("?v1=mad&v1.styles=raider&games=200")
    user.open_question("What can each country do?")
    user.enter("A new country's name", "Canada")
    user.press("Add this country")
    user.choose("Free strikes")
    assert "Canada may launch once without spending a nuke." in user.text
    user.open_panel("The rules in words")
    assert "“At any time” is three moments" in user.text
    user.go_to("balance?pairing_games=100")
    assert user.row("Canada")


@pytest.mark.slow
def test_editions_are_sought_in_the_background(visit):
    user = visit("design?v1=20xx&tables=2&minutes=6..25&quick=1")
    user.enter("To, in minutes", 9)
    user.press("Find editions")
    while "Stop" in user.labels():
        time.sleep(0.2)
        user.run()
    assert "meets every goal for 2 players" in user.answer
    assert "--minutes 6..9" in user.text
    assert set(user.labels()) >= ACTIONS


@pytest.mark.usefixtures("stored_design")
def test_a_stored_design_opens_from_its_link_with_each_edition(visit):
    user = visit(f"{EDITION}&edition=2")
    assert f"“{user.chosen('The editions')}” meets" in user.answer
    assert user.chosen("The editions") == user.options("The editions")[1]
    assert "--lock small_wars" in user.text
    user.open_panel("Rule sheet")
    assert "## What changed since War 20XX" in user.download("Markdown").decode()


@pytest.mark.usefixtures("stored_design")
def test_someone_who_closed_the_tab_finds_their_design_again_and_may_delete_it(visit, home):
    user = visit("design?v1=classic&tables=2&lock=decks")
    user.press("Go back to it")
    assert "--minutes 8..12" in user.text
    assert "the locks are now that design's" in user.notices
    user.press("Delete")
    user.confirm("Delete", "Editions that you saved will stay.")
    assert not list((home / "designs").glob("*.json"))


@pytest.mark.slow
def test_unequal_seats_are_mended_by_asking_round_the_table(visit):
    user = visit("?v1=mad&v1.players=3&v1.styles=hawk&v1.ask_order=seat&games=2000")
    assert "That comes of who is asked first" in user.text
    user.press("Ask round the table")
    assert "favours Player 3" not in user.text
    assert "v1.ask_order" not in user.link
