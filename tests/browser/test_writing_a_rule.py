"""Writing a rule by touch, on a phone."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_rule_is_written_under_the_pinned_chart(visit):
    user = visit("?v1=classic&games=300", touch=True)
    user.press("Add a rule")
    printed = user.page.locator(".wl-printed")
    expect(printed).to_be_in_viewport()
    user.press("any card")
    user.hit(user.page.get_by_role("button", name="7", exact=True))
    user.hit(user.page.get_by_text("How long games last").first)
    user.select("how many", "2 cards")
    expect(printed).to_contain_text("if your card is a 7, take 2 cards from your rival.")
    expect(user.page.locator(".st-key-main-chart")).to_be_in_viewport()
    assert user.fits_its_width()
    user.type("The rule's name", "Pickpocket")
    user.press("Duplicate this rule")
    user.settle()
    user.press("Remove this rule")
    user.shows("Rule 2 (“Pickpocket”) is removed.")
    user.reload()
    expect(user.card(1).get_by_role("button", name="Pickpocket")).to_have_count(1)
