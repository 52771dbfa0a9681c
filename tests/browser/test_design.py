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
def test_a_country_built_on_the_page_is_ranked(visit):
    user = visit("?v1=mad&v1.styles=raider&games=200")
    user.open_question("What can each country do?")
    user.type("A new country's name", "Canada")
    user.press("Add this country")
    user.hit(user.card(1).get_by_role("button", name="Free strikes"))
    user.shows("Canada may launch once without spending a nuke.")
    user.go_to("Balance")
    expect(user.page.get_by_role("rowheader", name="Canada").first).to_be_visible()


@pytest.mark.slow
def test_unequal_seats_are_mended_by_asking_round_the_table(visit):
    user = visit("?v1=mad&v1.players=3&v1.styles=hawk&v1.ask_order=seat&games=2000")
    user.shows("That comes of who is asked first")
    user.press("Ask round the table")
    expect(user.main).not_to_contain_text("favours Player 3")
    assert "v1.ask_order" not in user.page.url


@pytest.mark.slow
def test_someone_who_closed_the_tab_finds_their_design_again(visit):
    user = visit("design?v1=classic&minutes=4..6&tables=2&quick=1")
    user.press("Find editions")
    user.shows("To make it again")
    later = visit("design?v1=20xx&tables=2", touch=True)
    expect(later.page.get_by_role("button", name="Go back to it")).to_be_in_viewport()
    later.press("Go back to it")
    later.shows("--minutes 4..6")
