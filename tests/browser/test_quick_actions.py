"""Actions that come faster than the page can answer, as on a poor connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import HOLD_THE_PAGE_BACK

pytestmark = pytest.mark.slow

CLASH = "?v1=classic&v1.war_cards=Q&games=100"


def held_up(user, *actions):
    """Makes them all before the server has heard of any."""
    user.settle()
    user.page.evaluate(HOLD_THE_PAGE_BACK)
    for done, action in enumerate(actions, 1):
        action()
        user.page.wait_for_function("done => held.length == done", arg=done)


def deliver_one(user):
    user.page.evaluate("held.shift()()")


def deliver_the_rest(user):
    user.page.evaluate("letGo()")


def mend_and_open_a_panel(user):
    user.open_question("What wins a turn?")
    user.open_question("How is a war fought?")
    user.select("Maths War", "Addition")
    user.shows("The results are for the last rules that worked.")
    panel = user.main.locator("summary").filter(has_text="Pace, minutes or turns")
    held_up(user, lambda: user.press("War cards: none"), panel.click)


def expect_it_mended(user):
    expect(user.field("Seconds to think")).to_be_visible()
    user.settle()
    expect(user.card(1).get_by_role("alert")).to_have_count(0)
    expect(user.card(1).get_by_role("button", pressed=True)).to_have_count(0)
    expect(user.page).to_have_url(f"{user.home}?v1=classic&v1.maths=sum&games=100")


def test_a_control_that_a_button_changed_is_not_changed_back_by_the_next_action(visit):
    mend_and_open_a_panel(user := visit(CLASH))
    deliver_one(user)
    expect(user.page).to_have_url(re.compile("maths=sum"))
    user.settle()
    deliver_the_rest(user)
    expect_it_mended(user)


def test_a_press_counts_though_the_next_action_arrives_with_it(visit):
    mend_and_open_a_panel(user := visit(CLASH))
    deliver_the_rest(user)
    expect_it_mended(user)


def test_a_change_that_crosses_with_the_pages_own_is_left_showing(visit):
    user = visit("?v1=classic&v1.jokers=2&games=100")
    user.press("Edit")
    (reset := user.page.get_by_role("button", name="Reset to")).wait_for()
    more = user.page.locator(".st-key-v1-jokers").get_by_label("Increment")
    held_up(user, reset.click, lambda: more.dispatch_event("click"))
    deliver_one(user)
    expect(user.field("Jokers")).to_have_value("0")
    expect(user.page).to_have_url(f"{user.home}?v1=classic&games=100")
    deliver_the_rest(user)
    expect(user.page).to_have_url(re.compile("jokers=3"))
    expect(user.field("Jokers")).to_have_value("3")
    user.shows("Classic War (55 cards)")


def test_a_double_click_in_a_menu_acts_once_and_can_be_undone(visit):
    user = visit("?v1=classic&v2=20xx&games=100")
    user.press("Edit")
    (remove := user.page.get_by_role("button", name="Remove")).wait_for()
    held_up(user, lambda: remove.dblclick(delay=60))
    assert user.page.evaluate("held.length") == 1
    deliver_the_rest(user)
    expect(user.page).not_to_have_url(re.compile("v1="))
    user.press("Undo")
    expect(user.page).to_have_url(re.compile("v1=classic&v2=20xx"))
