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


@pytest.mark.slow
def test_unequal_seats_are_mended_by_asking_round_the_table(visit):
    user = visit("?v1=mad&v1.players=3&v1.styles=hawk&v1.ask_order=seat&games=2000")
    user.shows("That comes of who is asked first")
    user.press("Ask round the table")
    expect(user.main).not_to_contain_text("favours Player 3")
    assert "v1.ask_order" not in user.page.url
