"""A game at the kitchen table, on a phone whose screen locks and whose connection drops."""

import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pipelines.features.playtests import storage
from tests.browser.driver import Visit, free_port, serving

pytestmark = pytest.mark.slow

RULES = "v1=classic&v1.wars_to_win=3&v1.turn_limit=100&v1.names=Mia,Dad"


def test_nothing_is_lost_and_a_game_is_logged_once(browser, tmp_path):
    port, tab = free_port(), browser.new_page(has_touch=True, is_mobile=True)
    card, now = tab.locator(".wl-scorecard"), time.time()
    timer, ticks = card.get_by_role("timer"), card.locator("data")

    def minutes_later(minutes):
        tab.clock.set_fixed_time(now + 60 * minutes)

    def press(*names):
        for name in names:
            user.press(name, card)

    def double_tap(name):
        button = card.get_by_role("button", name=name, exact=True)
        button.tap(trial=True)
        box = button.bounding_box()
        for _ in range(2):
            tab.touchscreen.tap(box["x"] + 20, box["y"] + 20)

    def rows():
        (log,) = storage.saved_logs(tmp_path).values()
        return [row.partition(",")[2] for row in log.text.splitlines()[1:]]

    with tab, ExitStack() as running:
        url = running.enter_context(serving(tmp_path, port)).url
        minutes_later(0)
        user = Visit(tab, url, f"card?{RULES}", touch=True)
        press("Turns", "Turns", "Dad", "Mia", "Dad", "Take a tick from Dad", "Turns", "Undo")
        minutes_later(3)
        press("Pause")
        minutes_later(10)
        user.reload()
        expect(ticks).to_have_text(["1", "1", "2"])
        expect(timer).to_have_text("3:00")
        assert user.fits_its_width()

        running.close()
        tab.wait_for_selector("[data-test-connection-state=CONNECTED]", state="detached")
        press("Resume", "Mia")
        minutes_later(12)
        double_tap("Log this game")
        double_tap("Mia")
        expect(card).to_contain_text("Kept on this device")
        minutes_later(13)
        running.enter_context(serving(tmp_path, port))
        expect(card).to_contain_text("Logged: Mia won in 5 min 0 s")
        assert rows() == ["5 min 0 s,Mia,2,3"]

        press("Undo")
        double_tap("Dad")
        expect(card).to_contain_text("Logged: Dad won")
        assert rows() == ["5 min 0 s,Dad,2,3"]
        press("Next game")
        expect(ticks).to_have_text(["0", "0", "0"])
        press("Undo", "See it in Playtests")
        user.shows("Your game of Classic War")

        user.go_to("Rule card")
        press("Next game", "Start")
        minutes_later(1000)
        press("Log this game")
        double_tap("Mia")
        expect(tab.locator(".wl-error")).to_contain_text("wasn't logged")
        expect(card.get_by_text("Who won?")).to_be_visible()
        assert not user.faults()
