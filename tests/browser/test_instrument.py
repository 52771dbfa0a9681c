"""Compare's loop: move a control, and watch the chart."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import STILL

SMALL = "?v1=classic&v2=20xx&games=500"


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)])
def test_the_first_screen_has_the_answer_the_deck_and_a_chart(visit, size):
    user = visit("?games=500")
    user.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    chart = user.page.locator(".st-key-main-chart .js-plotly-plot")
    for part in (user.answer, user.page.locator(".stSlider"), chart):
        expect(part).to_be_in_viewport(ratio=1)
    assert user.fits_its_width()
    user.card(1).get_by_text("More rules").click()
    last = user.card(1).get_by_text("Are there nukes?")
    last.wait_for()
    user.page.wait_for_function(STILL)
    last.evaluate("question => question.scrollIntoView({ block: 'nearest' })")
    expect(last).to_be_in_viewport()
    expect(chart).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_the_keyboard_alone_reaches_other_decks_topics_variants_and_pages(visit):
    user = visit(SMALL)
    keys = user.page.keyboard

    def tab_to(target, key="Tab"):
        for _ in range(60):
            if target.evaluate("each => each == document.activeElement"):
                return
            keys.press(key)
        pytest.fail(f"{key} never reached {target}")

    tab_to(user.page.get_by_role("radio", name="Length"))
    keys.press("ArrowRight")
    keys.press("Space")
    user.shows("The shape of a game")
    tab_to(user.page.get_by_label("Download this chart").first)
    keys.press("Enter")
    tab_to(user.page.get_by_role("button", name="SVG"))
    with user.page.expect_download():
        keys.press("Enter")
    tab_to(user.page.get_by_role("slider"))
    for decks in (2, 3):
        keys.press("ArrowRight")
        user.shows(f"Shuffle {decks} decks together.")
    tab_to(user.page.get_by_role("radio", name="War 20XX"), "Shift+Tab")
    keys.press("Space")
    expect(user.card(2)).to_contain_text("54 cards")
    tab_to(user.page.get_by_role("button", name="Edit"))
    keys.press("Enter")
    expect(user.page.get_by_test_id("stPopoverBody").locator(":focus")).to_have_count(1)
    keys.press("Escape")
    expect(user.field("Name")).to_have_count(0)
    tab_to(user.page.get_by_role("button", name="Dig deeper"), "Shift+Tab")
    keys.press("Enter")
    expect(user.page.get_by_role("menuitem", name="Sweeps")).to_be_focused()
    keys.press("Enter")
    expect(user.page).to_have_url(re.compile(r"/sweep\?v1=classic&v1.decks=3"))


def test_each_row_of_lengths_has_its_name(visit):
    user = visit("?v1=20xx&v1.turn_limit=400&v2=20xx&v2.turn_limit=410&unit=turns")
    expect(user.page.locator(".st-key-main-chart .textpoint text")).to_have_count(2)
