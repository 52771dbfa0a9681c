"""Each script and style that knows Streamlit's markup, on a real page."""

import pytest
from playwright.sync_api import expect

from dashboard.shell import ASSETS

SMALL = "?v1=classic&games=100"
# Strikes each of a sheet's selectors from a list once it has matched, if only for a moment.
WATCH = """css => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const selectors = rule => rule.selectorText ?? [...rule.cssRules].flatMap(selectors);
  window.unmatched = selectors(sheet)
    .flatMap(list => list.split(/, (?![^(]*\\))/))
    .map(each => each.replace(/::.*/, ""));
  const strike = () => (unmatched = unmatched.filter(each => !document.querySelector(each)));
  const changes = { subtree: true, attributes: true, childList: true };
  new MutationObserver(strike).observe(document, changes);
  return unmatched.length;
}"""


@pytest.mark.slow
def test_every_selector_of_the_overrides_matches_something(visit):
    user = visit("?v1=classic&v1.decks=4&v1.war_down=1&games=100&v2=classic", phone=True)
    assert user.page.evaluate(WATCH, (ASSETS / "streamlit.css").read_text("utf-8"))
    user.enter("Jokers", 99)
    user.enter("Jokers", 0)
    user.open_measuring()
    user.select("Games", "20,000,000")
    user.page.get_by_role("progressbar").wait_for()
    user.page.get_by_test_id("stStatusWidget").wait_for()
    user.press("Stop", user.main)
    user.settle()
    user.press("Add a rule")
    user.press("any card")
    user.page.get_by_role("button", name="7", exact=True).wait_for()
    user.page.keyboard.press("Escape")
    user.hit(user.page.locator("[class*=st-key-rule-tools-] .stCheckbox label"))
    user.press("Done")
    user.open_question("Which cards do we use?")
    for is_inert in (True, False):  # as after reconnecting
        user.page.locator(".stApp").evaluate("(app, is) => { app.inert = is }", is_inert)
    user.press("2♥")
    user.shows("That leaves 207 cards")
    user.open_question("Who is playing")
    user.choose("Chains")
    user.press("Edit")
    user.type("Name", "Ours")
    expect(user.page.get_by_text("Press Enter to apply")).to_be_visible()
    user.page.keyboard.press("Escape")
    user.go_to("Replay")
    user.page.locator(".st-key-course").wait_for()
    user.go_to("Data")
    user.choose("SQL")
    user.shows("typical_turns")
    assert user.page.evaluate("unmatched") == []


def test_page_js_keeps_one_entry_in_the_history_for_a_page(visit):
    user = visit(SMALL)
    first = user.page.evaluate("navigation.currentEntry.key")
    user.choose("Fun")
    expect(user.page).to_have_url(f"{user.home}?v1=classic&show=fun&games=100")
    user.go_to("Report")
    assert user.page.evaluate("navigation.entries().at(-2).key") == first


@pytest.mark.slow
def test_a_link_that_is_tidied_on_arrival_adds_no_entry_to_the_history(visit):
    user = visit("?games=100&v1=Classic")
    expect(user.page).to_have_url(f"{user.home}?v1=classic&games=100")
    addresses = user.page.evaluate("navigation.entries().map(entry => entry.url)")
    assert not any("v1=Classic" in address for address in addresses)


def test_typed_first_js_holds_a_press_until_the_text_is_in(visit):
    user = visit(SMALL)
    user.press("Edit")
    user.type("Name", "Typed")
    assert b"Typed" in user.download("Rules file")


def swipe(user, x, y, across, down):
    touch = user.page.context.new_cdp_session(user.page)
    for step in range(11):
        at = {"x": x + across * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.slow
def test_gestures_js_moves_a_slider_for_a_tap_or_a_drag_but_not_for_a_scroll(visit):
    user = visit(SMALL, touch=True)
    slider = user.page.get_by_role("slider")
    track = slider.locator("../../..").bounding_box()
    x, y, stop = track["x"], track["y"] + track["height"] / 2, track["width"] / 14
    user.page.touchscreen.tap(x + 2 * stop, y)
    user.shows("Deck 52 → 16 cards")
    swipe(user, x + 5 * stop, y, 3 * stop, 0)
    user.shows("Deck 52 → 40 cards")
    swipe(user, x + 4 * stop, y, 0, -150)
    user.page.wait_for_function("main => main.scrollTop > 50", arg=user.main.element_handle())
    expect(slider).to_have_attribute("aria-valuetext", "40 cards")


def test_gestures_js_lets_the_down_arrow_go_down_the_variants(visit):
    user = visit(f"{SMALL}&v2=20xx")
    user.page.get_by_role("radio", name="Classic War").press("ArrowDown")
    expect(user.page.get_by_role("radio", name="War 20XX")).to_be_focused()


@pytest.mark.slow
def test_focus_js_hands_over_to_a_control_that_is_drawn_anew(visit):
    user = visit("replay?v1=classic&v1.lowest=6")
    user.select("Variant", "Classic War (plain)")
    user.page.wait_for_url(lambda url: "variant=2" in url)
    user.settle()
    expect(user.field("Variant")).to_be_focused()
    expect(user.field("Variant")).to_have_value("Classic War")
    expect(user.page.get_by_role("listbox")).to_have_count(0)
    user.type("Seed", "many")
    user.field("Seed").press("Enter")
    user.shows("The seed must")
    expect(user.field("Seed")).to_have_value("1")
    expect(user.field("Seed")).to_be_focused()


SCROLL_WHILE_OPENING = """panel => new Promise(done => {
    let furthest = 0;
    (function scroll() {
        panel.scrollTop = 50;
        furthest = Math.max(furthest, panel.scrollTop);
        const isOver = panel.textContent.includes("How does it end?") && !panel.style.overflow;
        isOver ? done(furthest) : requestAnimationFrame(scroll);
    })();
    panel.querySelector("summary").click();
})"""


@pytest.mark.slow
def test_the_rows_of_a_panel_stay_put_while_it_opens(visit):
    panel = visit(SMALL).page.locator("details").filter(has_text="More rules")
    assert panel.evaluate(SCROLL_WHILE_OPENING) == 0


def test_a_refused_number_shows_its_limits(visit):
    user = visit(SMALL, touch=True)
    user.enter("Jokers", 99)
    alert = user.page.get_by_role("alert").filter(has_text="between 0 and 8")
    assert alert.bounding_box()["width"] > 100
    expect(alert).to_be_in_viewport(ratio=1)


def test_gestures_js_closes_the_drawer_on_the_page_that_was_chosen(visit):
    user = visit(SMALL, touch=True)
    user.go_to("Report")
    expect(user.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("menu", "last"), [("Add a variant", "Or load a rules file"), ("Edit", "Remove")]
)
def test_a_menu_shows_whole_on_a_phone(visit, menu, last):
    user = visit(SMALL, touch=True)
    user.press(menu)
    body = user.page.get_by_test_id("stPopoverBody")
    body.get_by_text(last).wait_for()
    user.settle()
    expect(body).to_be_in_viewport(ratio=1)
    assert body.evaluate("menu => menu.scrollHeight <= menu.clientHeight")


def test_on_a_phone_a_replays_cards_come_before_the_games_controls(visit):
    user = visit(f"replay{SMALL}", phone=True)
    cards, control = user.page.locator(".wl-felt"), user.field("Game number")
    assert cards.bounding_box()["y"] < control.bounding_box()["y"]


@pytest.mark.slow
def test_a_notice_covers_no_option_of_an_open_list(visit):
    user = visit(f"{SMALL}&v1.jokers=99", phone=True)
    user.shows("was dropped")
    user.page.get_by_role("combobox", name="Players").press("ArrowDown")
    layer = "each => { while (getComputedStyle(each).zIndex == 'auto') each = each.parentElement;"
    layer += " return +getComputedStyle(each).zIndex }"
    option, notice = user.page.get_by_role("option").first, user.page.locator(".st-key-notices")
    assert option.evaluate(layer) > notice.evaluate(layer)
