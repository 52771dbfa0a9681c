import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_cards_rule_sheet_lists_changes_since_the_chosen_version(visit):
    user = visit("?v1=20xx&v1.war_down=1&v2=classic&v2.name=*Ours*&games=1000")
    user.press("Rule sheet", user.card(1))
    expect(user.page.get_by_role("button", name="Markdown")).to_be_visible()
    sheet = user.download("Markdown").decode()
    assert "## What changed since War 20XX\n\n- Cards staked in a war: 2 → 1\n" in sheet
    user.select("List changes since", "*Ours*")
    expect(user.page.get_by_text("what changed since *Ours*")).to_be_visible()
    assert r"since \*Ours\*" in user.download("Markdown").decode()
    assert user.download("PDF").startswith(b"%PDF")


@pytest.mark.slow
def test_a_cards_rules_explain_the_powers_of_countries_without_a_seat(visit):
    user = visit("?v1=mad&v1.usa_every=35&games=200")
    user.hit(user.card(1).get_by_text("The rules in words"))
    user.shows("USA gains a nuke after every 35th turn.")
