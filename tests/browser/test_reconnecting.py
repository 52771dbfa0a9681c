"""What a visitor chose outlasts a restart and a reload."""

import re
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from dashboard.pages.playtests.entering import LABEL
from tests.browser.driver import HOLD_THE_PAGE_BACK, Visit, free_port, serving

pytestmark = pytest.mark.slow


def link(user):
    return dict(parse_qsl(urlsplit(user.page.url).query))


def has(user, **wanted):
    """Waits for the link to say so. `v1_jokers` is `v1.jokers`, and None is absent."""
    wanted = {re.sub(r"^(v\d)_", r"\1.", key): value for key, value in wanted.items()}
    for _ in range(300):
        if (found := {key: link(user).get(key) for key in wanted}) == wanted:
            break
        user.page.wait_for_timeout(100)
    assert found == wanted
    user.settle()


def test_an_open_tab_outlasts_a_restart(browser, tmp_path):
    port, tab = free_port(), browser.new_page(has_touch=True, is_mobile=True)

    def restart():
        running.close()
        tab.wait_for_selector("[data-test-connection-state=CONNECTED]", state="detached")
        running.enter_context(serving(tmp_path, port))
        tab.wait_for_selector("[data-test-connection-state=CONNECTED]")

    with tab, ExitStack() as running:
        url = running.enter_context(serving(tmp_path, port)).url
        user = Visit(tab, url, "?v1=20xx&v1.name=Ours&games=100", touch=True)
        user.enter("Jokers", 4)
        has(user, v1_jokers="4")

        tab.evaluate(HOLD_THE_PAGE_BACK)  # as a connection that is down unnoticed
        user.press("Undo")
        tab.evaluate("held.length = 0; letGo()")
        restart()
        expect(tab.locator(".stApp")).to_have_attribute("inert", "")  # the server is still loading
        user.settle()
        expect(warning := tab.get_by_text("The connection dropped")).to_be_visible()
        user.enter("Jokers", 6)
        has(user, v1_jokers="6", v1_name="Ours")
        expect(user.field("Jokers")).to_have_value("6")

        user.go_to("Report")
        has(user, v1_jokers="6", v1_name="Ours", games="100")

        restart()
        expect(warning).to_have_count(0)
        with tab.expect_download() as pending:
            user.press("JSON")
        assert b"Ours" in pending.value.path().read_bytes()

        user.go_to("Playtests")
        (log := tab.locator("textarea").first).fill("12:30\n8:15")
        restart()
        expect(log).to_be_focused()
        log.blur()
        has(user, log="12:30\n8:15")
        assert not user.faults()


def test_a_replays_address_keeps_up_with_play(visit):
    user = visit("replay?v1=classic", touch=True)
    entries = user.page.evaluate("history.length")
    user.press("Play", user.main)
    expect(user.page).to_have_url(re.compile("turn=[3-9]"), timeout=30_000)
    assert user.page.evaluate("history.length") == entries
    user.go_to("Combos")
    has(user, turn=None)


def test_text_that_was_still_being_typed_outlasts_a_reload(visit):
    user = visit("playtests", touch=True)
    user.type(LABEL, "12:30\n8:15")
    user.reload()
    expect(user.field(LABEL)).to_have_value("12:30\n8:15")
    user.press("Check these games")
    user.shows("Your 2 games")
