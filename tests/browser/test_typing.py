"""An action acts on what the visitor sees, typed and not yet entered included."""

import re

import pytest
from playwright.sync_api import expect

from engine import Variant
from pipelines.store.store import Store

pytestmark = pytest.mark.parametrize(
    "touch", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["touch", "mouse"]
)
NAME = "Its name (naming a run keeps it)"


@pytest.mark.slow
def test_a_typed_name_and_query_are_the_ones_used(visit, server, touch):
    store = Store(server.home)
    run = store.run(Variant.preset("classic", lowest="J"), 50, seed=300 + touch)
    user = visit(f"data?v1=20xx&games=100&run={run.id}", touch=touch)
    user.type(NAME, "First")
    user.press("Keep")
    user.shows("First")
    user.type(NAME, second := f"Second {run.seed}")  # a kept run's name would be numbered
    user.press("Open in Compare")
    expect(user.card(2)).to_contain_text(second)
    user.shows(f"every variant now has 50 games from seed {run.seed}. They had 100 games")
    user.press("Edit", user.card(2))
    user.type("Name", "Third")
    assert Variant.from_bytes(user.download("Rules file")).name == "Third"
    user.press("Save")
    user.shows("Saved as “Third")
    assert [each.variant.name for each in store.runs() if each.id == run.id] == [second]
    user.go_to("Data")
    user.choose("SQL")
    user.shows("typical_turns")
    user.type("Query", "SELECT 42 AS answer")
    assert user.download("Download CSV").decode("utf-8-sig").split() == ["answer", "42"]
    user.type("Query", "SELECT 43 AS kept")
    user.choose("Columns")
    user.shows("The games view")
    expect(user.page).to_have_url(re.compile(re.escape("43+AS+kept")))


@pytest.mark.slow
def test_typed_hands_and_chains_are_the_ones_watched(visit, touch):
    user = visit("table?v1=20xx&known=cards&games=500", touch=touch)
    user.type("A line for each player, top card first", "Ann: A A A K K\nBo: 4 5")
    user.press("Watch it played")
    user.shows("Your deal")
    user.shows("Ann, 5 cards. A A A K K")
    user.page.go_back()
    user.shows("With just these 7 cards, Ann wins")
    user.type("A line for each player, top card first", "A Quen\n4 5")
    user.press("Watch it played")
    expect(user.page.get_by_role("alert")).to_be_in_viewport()
    user.go_to("Combos")
    user.type("The chain to hunt", "Small War > War > Small x2")
    user.press("Watch one")
    expect(user.page.locator(".st-key-pair-turn")).to_contain_text(
        "Small War › Big War › Double Small War"
    )


@pytest.mark.slow
def test_a_country_is_added_after_an_error(visit, touch):
    user = visit("?v1=mad&games=50", touch=touch)
    user.open_question("What can each country do?")
    for added in ("Canada", "Canada,Peru"):
        user.type("A new country's name", "Japan")
        user.press("Add this country")
        user.page.locator(".wl-error").wait_for()
        user.settle()
        user.type("A new country's name", added.split(",")[-1])
        user.press("Add this country")
        user.page.wait_for_url(re.compile(f"new_countries={added.replace(',', '%2C')}&"))
        user.settle()
