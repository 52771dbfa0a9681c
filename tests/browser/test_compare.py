import re

import psutil
import pytest
from playwright.sync_api import expect

from engine import Variant
from pipelines.stats.units import MINUTES, SHARE
from tests.browser.driver import Visit

HOSTILE = "<img src=x onerror=alert(1)> ![](x) **=1+1** :red[é] 🃏"


def test_three_games_stand_side_by_side_with_the_commands_figures(visit, warlab):
    user = visit()
    runs = warlab("compare", "classic", "20xx", "mad", "--json").json
    assert user.row("Typical game") == [MINUTES.say(run["minutes"]["median"]) for run in runs]
    names = [run["name"] for run in runs]
    for topic, title, row, key in (
        ("Fun", "The shape of a game", "Settled after", "settled"),
        ("Comebacks", "How far behind winners fall", "Comebacks", "comebacks"),
    ):
        user.choose(topic)
        user.shows(title)
        assert user.row(row) == [SHARE.say(run["measures"][key]["value"]) for run in runs]
        user.draws("main-chart", lambda traces: [each["name"] for each in traces] == names)
    user.choose("Chains")
    user.shows("Double Small War")
    user.open_panel("All the figures")
    assert user.row("Player 1 wins")[0] == SHARE.say(runs[0]["win_rate"][0])


@pytest.mark.slow
def test_controls_redraw_the_charts_and_the_link_restores_them(visit):
    user = visit()
    before = user.traces("second-chart")[0]["y"]
    user.card(1).get_by_role("slider").press("ArrowLeft")
    user.shows("Take out the 2s.")
    user.select("Player 1's country", "Germany", user.open_card(3))
    user.shows("M.A.D. Wars (Germany)")
    user.open_measuring()
    user.select("Baseline", "War 20XX")
    user.select("Pace", "Child")
    user.choose("Turns")
    user.shows(" turns")
    user.draws("second-chart", lambda traces: traces[0]["y"] != before)
    friend = visit(user.page.url, dark=True)
    expect(friend.card(3)).to_be_visible()
    assert (
        friend.page.locator(".wl-table").first.inner_text()
        == user.page.locator(".wl-table").first.inner_text()
    )


@pytest.mark.slow
def test_back_returns_to_each_page_as_it_was_left(visit):
    user = visit("?v1=classic&v1.jokers=2&games=2000&threshold=30&show=comebacks")
    compare = user.page.url
    user.go_to("Combos")
    user.enter("The chain to hunt", "BB")
    user.shows("Double Big War turns up")
    combos = user.page.url
    user.press("Watch one")
    user.shows("Cards held")
    expect(user.page).to_have_url(re.compile(r"/replay\?v1=classic.*turn="))
    for url, words in ((combos, "Double Big War turns up"), (compare, "from 30% of an even share")):
        user.page.go_back()
        user.shows(words)
        assert user.page.url == url
    assert "chain=BB" in combos


@pytest.mark.slow
def test_an_impossible_setting_is_explained_by_its_control_and_can_be_mended(visit):
    user = visit()
    typical = user.row("Typical game")
    user.select("Players", "3", user.open_card(2))
    expect(user.card(2).get_by_role("alert")).to_contain_text("can't be shared equally")
    assert user.row("Typical game") == typical
    user.press("Shuffle and deal", user.card(2))
    user.open_panel("All the figures")
    user.shows("Player 3 wins")


@pytest.mark.slow
def test_a_variant_is_edited_renamed_saved_downloaded_and_loaded(visit):
    user = visit("?v1=classic&games=2000")
    user.open_question("What happens to won cards?")
    user.select("Pick-up order", "Player 1's cards first")
    user.shows("of games never end")
    user.press("Edit")
    user.enter("Name", HOSTILE)
    expect(user.answer).to_contain_text(HOSTILE)
    file = user.download("Rules file")
    assert Variant.from_bytes(file) == Variant(
        HOSTILE, "classic", Variant.preset("classic", pickup="seat_order").rules
    )
    user.press("Save")
    user.shows("Saved as “")
    later = visit("?v1=20xx&games=2000")
    later.press("Add a variant")
    shelved = later.page.locator(".wl-saved").filter(has_text=HOSTILE)
    shelved.locator("xpath=following::button[1]").click()
    expect(later.card(2)).to_contain_text(HOSTILE)
    later.settle()
    later.press("Add a variant")
    upload = {
        "name": "ours.toml",
        "mimeType": "text/plain",
        "buffer": "Jokers = “4”".encode("utf-16"),
    }
    later.page.locator("input[type=file]").set_input_files(upload)
    expect(later.card(3).get_by_label("Jokers").first).to_have_value("4")
    assert later.main.locator("img").count() == 0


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


def test_a_link_says_what_it_dropped(visit):
    user = visit("?v1=classic&v1.jokers=99&v1.lowest=Queen&games=lots")
    user.shows("“v1.jokers=99” was dropped")
    user.shows("“games=lots” was dropped")
    expect(user.answer).to_contain_text("Classic War (12 cards)")


@pytest.mark.slow
def test_a_long_job_can_be_stopped_and_does_not_hold_up_others(visit):
    user, other = visit("?v1=classic&v1.decks=4&v1.war_down=1"), visit("?v1=classic")
    user.open_measuring()
    user.select("Games", "20,000,000")
    user.page.get_by_role("progressbar").wait_for()
    expect(user.page.locator("[data-stale=true]:has(.wl-answer)")).to_have_css("opacity", "0.35")
    other.card(1).get_by_role("slider").press("Home")
    expect(other.answer).to_contain_text("8 cards")
    user.press("Stop", user.main)
    expect(user.page.get_by_role("progressbar")).to_have_count(0)
    user.settle()
    assert "games=" not in user.page.url


@pytest.mark.slow
def test_a_click_on_the_length_chart_leads_to_such_a_game(visit):
    user = visit("?v1=classic&v2=20xx&v2.lowest=9")
    bars = [tuple(bar) for bar in user.traces("main-chart")[2]["customdata"]]
    user.click_point("main-chart", 0, bars.index((0, 20, 25)))
    user.press("Replay a game of 20 to 25 minutes")
    expect(user.main).to_contain_text(re.compile("About 2[23] minutes of play"))


def test_the_server_listens_on_loopback_and_talks_to_nobody_else(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("dark", "paper"), [(False, "rgb(251, 250, 247)"), (True, "rgb(20, 23, 28)")]
)
def test_the_theme_follows_the_browser(visit, dark, paper):
    page = visit("?v1=classic&games=100", dark=dark).page
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", paper)
    ink = page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).color")
    expect(page.locator(".xtick text").first).to_have_css("fill", ink)
