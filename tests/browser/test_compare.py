"""What only a browser shows of Compare: its layout, its charts, its history and the keyboard."""

import re
from xml.etree import ElementTree

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import STILL, Visit
from tests.pages.test_keeping import SIX

SMALL = "?v1=classic&v2=20xx&games=500"
NAME = "=1+1 <b>Ours</b> 🃏"


@pytest.mark.slow
def test_back_returns_to_each_page_as_it_was_left(visit):
    user = visit("combos?v1=classic&v1.jokers=2&games=2000&threshold=30")
    user.enter("The chain to hunt", "BB")
    user.shows("Double Big War turns up")
    expect(user.page).to_have_url(re.compile("chain=BB"))
    combos = user.page.url
    user.press("Watch one")
    user.shows("Cards held")
    expect(user.page).to_have_url(re.compile(r"/replay\?v1=classic.*turn="))
    replay = user.page.url
    user.go_to("Compare")
    user.choose("Comebacks")
    user.shows("from 30% of an even share")
    expect(user.page).to_have_url(re.compile("=comebacks"))
    compare = user.page.url
    for step, url, words in (
        (-1, replay, "Cards held"),
        (-1, combos, "Double Big War turns up"),
        (2, compare, "from 30% of an even share"),
    ):
        user.page.evaluate("step => history.go(step)", step)
        user.shows(words)
        expect(user.page).to_have_url(url)


@pytest.mark.slow
def test_controls_that_load_late_keep_their_values(browser, server):
    """On a slow connection, the page may run again before a control's script has come."""
    tab, held = browser.new_page(), []
    tab.route(re.compile(r"/(Slider|NumberInput|Selectbox)\."), lambda route: held.append(route))
    user = Visit(tab, server.url, "?v1=20xx&pace=child&games=100")
    user.card(1).get_by_text("The rules in words").click()
    user.shows("Running short")
    user.open_measuring()
    user.choose("Turns")
    expect(tab).to_have_url(re.compile("unit=turns"))
    user.settle()
    assert len(held) >= 3
    tab.unroute_all(behavior="ignoreErrors")
    expect(user.card(1)).to_contain_text("54 cards")
    expect(user.card(1).get_by_label("Jokers").first).to_have_value("2")
    user.choose("Minutes")
    expect(tab).to_have_url(f"{server.url}?v1=20xx&games=100&pace=child")
    tab.close()


@pytest.mark.slow
def test_a_long_job_can_be_stopped_and_does_not_hold_up_others(visit):
    user, other = visit("?v1=classic&v1.decks=4&v1.war_down=1"), visit("?v1=classic")
    user.open_measuring()
    user.select("Games", "20,000,000")
    user.page.get_by_role("progressbar").wait_for()
    expect(user.page.locator("[data-stale=true]:has(.wl-answer)")).to_have_css("opacity", "0.35")
    expect(user.card(1).locator(".stElementContainer").first).to_have_attribute(
        "data-stale", "false"
    )
    other.card(1).get_by_role("slider").press("Home")
    expect(other.answer).to_contain_text("8 cards")
    user.press("Stop", user.main)
    expect(user.page.get_by_role("progressbar")).to_have_count(0)
    user.settle()
    expect(user.page).not_to_have_url(re.compile("games="))


@pytest.mark.slow
def test_a_click_on_the_length_chart_reaches_the_page(visit):
    user = visit("?v1=classic&v2=20xx&v2.lowest=9&games=2000")
    bars = [tuple(bar) for bar in user.traces("main-chart")[2]["customdata"]]
    user.click_point("main-chart", 0, bars.index((0, 20, 25)))
    expect(user.page.get_by_role("button", name="Replay a game of 20 to 25")).to_be_visible()


def test_the_server_listens_on_loopback_and_talks_to_nobody_else(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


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
    tab_to(user.page.get_by_role("link", name="Export"), "Shift+Tab")
    keys.press("Enter")
    expect(user.page).to_have_url(re.compile(r"/report\?v1=classic&v1.decks=3"))


def test_each_row_of_lengths_has_its_name(visit):
    user = visit("?v1=20xx&v1.turn_limit=400&v2=20xx&v2.turn_limit=410&unit=turns")
    expect(user.page.locator(".st-key-main-chart .textpoint text")).to_have_count(2)


@pytest.mark.slow
def test_six_variants_can_be_read_on_a_phone(visit):
    user = visit(f"?{SIX}", touch=True)
    user.open_panel("All the figures")
    is_cut = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1 "
    is_cut += "|| e.scrollHeight > e.clientHeight + 3).map(e => e.textContent)"
    for part in (".st-key-variants button *", ".wl-scroll:visible", "thead .wl-chip span:visible"):
        assert user.page.locator(part).count() >= 4
        assert user.page.locator(part).evaluate_all(is_cut) == []
    assert user.page.locator("#wl-figures thead .wl-chip:visible").count() == 6
    assert user.fits_its_width()


@pytest.mark.slow
def test_no_control_moves_under_a_finger_when_undo_comes(visit):
    user = visit(SMALL, touch=True)
    line = user.page.locator(".st-key-last-move")
    height = line.bounding_box()["height"]
    user.enter("Jokers", 2)
    expect(line).to_contain_text("Undo")
    assert line.bounding_box()["height"] == height


def test_a_chart_is_saved_with_its_title_its_legend_and_how_it_was_made(visit):
    user = visit(f"{SMALL}&v1.name={NAME.replace('+', '%2B')}&show=comebacks", touch=True)
    menu, files = user.page.locator(".wl-save").first, {}
    for kind in ("png", "svg", "csv"):
        user.hit(menu.get_by_label("Download this chart"))
        with user.page.expect_download() as pending:
            user.press(kind.upper(), menu)
        assert pending.value.suggested_filename.endswith(f".{kind}")
        files[kind] = pending.value.path().read_bytes()
    assert files["png"].startswith(b"\x89PNG")
    for words in (" ".join(ElementTree.fromstring(files["svg"]).itertext()), files["csv"].decode()):
        for each in ("How far behind winners fall", NAME, "War 20XX", "500 games of each, seed 1."):
            assert each in words


def test_the_theme_follows_the_browser(visit):
    page = visit(SMALL).page
    for scheme, paper in (("light", "rgb(251, 250, 247)"), ("dark", "rgb(20, 23, 28)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", paper)
        ink = page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).color")
        expect(page.locator(".xtick text").first).to_have_css("fill", ink)


@pytest.mark.slow
def test_a_theme_that_was_chosen_holds_on_every_page(browser, server):
    with browser.new_page() as tab:
        user = Visit(tab, server.url, SMALL)
        tab.get_by_test_id("stMainMenu").click()
        tab.get_by_role("menuitemradio", name="Dark").click()
        expect(tab.get_by_test_id("stApp")).to_have_css("background-color", "rgb(20, 23, 28)")
        tab.goto(f"{server.url}replay")
        user.wait_for_an_answer()
        expect(tab.get_by_test_id("stApp")).to_have_css("background-color", "rgb(20, 23, 28)")
