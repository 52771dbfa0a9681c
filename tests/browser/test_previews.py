"""A move is shown before the page has run, and as the page will then show it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import HOLD_THE_PAGE_BACK

SMALL = "?v1=classic&v2=20xx&games=500"
SCENE = """() => [
    ...[...document.querySelectorAll('.wl-part')].map(part => part.innerText),
    document.querySelector('.st-key-main-chart .js-plotly-plot').data.map(trace => trace.y).join(),
]"""
IS_READY = """([name, reading]) => Object.entries(window.previewing?.previews ?? {})
    .some(([key, previews]) => key.includes(name) && previews.get(reading))"""
NOTE_EACH_FRAME = """scene => {
    window.scenes = new Set();
    (function note() { scenes.add(eval(scene)().join()); requestAnimationFrame(note) })();
}"""


def wait_for_the_preview(user, control, reading):
    user.page.wait_for_function(IS_READY, arg=[control, reading])


@pytest.mark.slow
def test_a_drag_shows_what_the_page_will_show_once_it_is_let_go(visit):
    user = visit(SMALL)
    user.traces("main-chart")
    wait_for_the_preview(user, "deck", "44 cards")
    was, track = user.page.evaluate(SCENE), user.page.locator(".stSlider").bounding_box()
    thumb = user.page.get_by_role("slider").locator("../..").bounding_box()
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    for stops in (2, 0, 2):
        user.page.mouse.move(x - stops * track["width"] / 14.5, y, steps=2)
        expect(user.answer).to_contain_text("(44 cards)" if stops else "Classic War,")
        assert (user.page.evaluate(SCENE) == was) == (not stops)
    previewed = user.page.evaluate(SCENE)
    assert "lowest" not in user.page.url
    user.page.mouse.up()
    user.shows("Take out the 2s and 3s.")
    assert user.page.evaluate(SCENE) == previewed


def a_number(user):
    return user.page.locator("[class*=st-key-v1-jokers]").get_by_label("Increment")


def an_option(user):
    user.page.get_by_role("combobox", name="Players").click()
    return user.page.get_by_role("option", name="6")


def a_switch(user):
    user.open_question("What wins a turn?")
    return user.card(1).get_by_text("Underdog", exact=True)


def a_card(user):
    user.open_question("Which cards do we use?")
    return user.page.locator("[class*=-missing-] button").nth(50)


def a_topic(user):
    return user.page.get_by_role("radio", name="Chains")


@pytest.mark.slow
def test_each_kind_of_control_shows_its_move_without_the_page(visit):
    user = visit(SMALL)
    for reach_for, control, reading in (
        (a_card, "missing", "50"),
        (a_number, "jokers", "1"),
        (an_option, "players", "6"),
        (a_switch, "underdog", "true"),
        (a_topic, "show", "Chains"),
    ):
        (target := reach_for(user)).hover()
        wait_for_the_preview(user, control, reading)
        was = user.page.locator("#wl-figures").inner_text()
        user.page.evaluate(HOLD_THE_PAGE_BACK)
        target.click()
        expect(user.page.locator("#wl-figures")).not_to_have_text(was, use_inner_text=True)
        previewed = user.page.evaluate(SCENE)
        assert control not in user.page.url
        user.page.evaluate("letGo()")
        user.page.wait_for_url(re.compile(control))
        user.settle()
        assert user.page.evaluate(SCENE) == previewed


@pytest.mark.slow
def test_a_number_is_shown_as_it_is_typed_unless_it_would_be_refused(visit):
    user = visit(SMALL, touch=True)
    user.traces("main-chart")
    was, field = user.page.evaluate(SCENE), user.field("Jokers")
    field.fill("7")
    user.shows("Last move · Jokers 0 → 7")
    user.page.evaluate(NOTE_EACH_FRAME, SCENE)
    field.fill("5")
    user.shows("Last move · Jokers 0 → 5")
    assert all("Last move" in scene for scene in user.page.evaluate("[...scenes]"))
    previewed = user.page.evaluate(SCENE)
    field.fill("5000")
    expect(user.main).not_to_contain_text("Last move")
    assert user.page.evaluate(SCENE) == was
    field.fill("5")
    assert "jokers" not in user.page.url
    field.press("Enter")
    user.page.wait_for_url(re.compile("jokers=5"))
    user.settle()
    assert user.page.evaluate(SCENE) == previewed


@pytest.mark.slow
def test_no_late_run_paints_over_a_preview(visit):
    user = visit(SMALL)
    wait_for_the_preview(user, "deck", "40 cards")
    user.page.evaluate(HOLD_THE_PAGE_BACK)
    (slider := user.page.get_by_role("slider")).press("ArrowLeft")
    user.page.wait_for_function("held.length")
    for _ in range(2):
        slider.press("ArrowLeft")
    expect(user.answer).to_contain_text("(40 cards)")
    user.page.evaluate(NOTE_EACH_FRAME, SCENE)
    user.page.evaluate("held.shift()()")
    user.shows("Take out the 2s.")
    user.page.evaluate("letGo()")
    user.shows("Take out the 2s, 3s and 4s.")
    user.shows("Last move · Deck 52 → 40 cards")
    assert user.page.evaluate("scenes.size") == 1


@pytest.mark.slow
def test_a_second_control_waits_for_the_page_since_its_previews_lack_the_first_move(visit):
    user = visit(SMALL)
    wait_for_the_preview(user, "jokers", "1")
    wait_for_the_preview(user, "deck", "48 cards")
    user.page.evaluate(HOLD_THE_PAGE_BACK)
    a_number(user).click()
    expect(user.main).to_contain_text("Last move")
    after_the_first = user.page.evaluate(SCENE)
    user.page.get_by_role("slider").press("ArrowLeft")
    assert user.page.evaluate(SCENE) == after_the_first
    user.page.evaluate("letGo()")
    user.shows("Take out the 2s")
    expect(user.answer).to_contain_text("49 cards")


@pytest.mark.slow
def test_names_in_a_controls_options_stay_text(visit):
    user = visit("?v1=classic&v1.names=</script><b>,Bo&games=500")
    user.open_question("What happens to won cards?")
    user.page.locator("[class*=st-key-v1-pickup] input").focus()
    wait_for_the_preview(user, "pickup", "</script><b>'s cards first")
