import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_designer_goes_from_goals_to_a_rule_sheet_by_touch(visit):
    user = visit("design?v1=20xx&tables=2&minutes=6..25&quick=1", touch=True)
    user.shows("As it stands, War 20XX")
    user.type("To, in minutes", 9)
    user.press("Find editions")
    user.shows("The editions")
    expect(user.page.get_by_role("button", name="Stop")).to_have_count(0)
    user.reload()
    user.shows("meets every goal for 2 players")
    user.shows("6 to 9 minutes")
    assert user.fits_its_width()
    user.press("Rule sheet")
    expect(user.page.get_by_role("button", name="Markdown")).to_be_visible()
    assert "## What changed since War 20XX" in user.download("Markdown").decode()
