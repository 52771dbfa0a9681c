import re

import pytest
from playwright.sync_api import expect

from engine import Rules, play


@pytest.mark.slow
def test_a_replay_steps_plays_and_reveals(visit):
    game = play(Rules.preset("20xx"), 1, 4, record=True)
    war = next(event.turn for event in game.events if event.kind == "big_war")
    user = visit(f"replay?variant=2&game=4&turn={war}", phone=True)
    winner = ("Black", "Red")[game.winner - 1]
    expect(user.answer).to_contain_text(f"{winner} wins after {game.turns} turns")
    user.shows("stakes 2 cards face down")
    user.page.get_by_text("Reveal face-down cards").click()
    expect(user.page.locator(".wl-back")).to_have_count(0)
    user.press("Next")
    user.shows(f"Turn {war + 1}")
    expect(user.page).to_have_url(re.compile(f"turn={war + 1}"))
    user.press("Play", user.main)
    user.shows(f"Turn {war + 3}")
    user.press("Pause")
    expect(user.main.get_by_role("button", name="Play")).to_be_visible()
    assert user.fits_its_width()


@pytest.mark.slow
def test_a_report_has_the_notes_that_were_typed_just_before_the_tap(visit):
    user = visit("report?v1=classic&games=100")
    expect(user.main.get_by_role("button", name="Parquet")).to_be_visible()
    user.page.get_by_label("Your notes").fill("Typed just now.")
    assert b'"notes": "Typed just now."' in user.download("JSON")


@pytest.mark.slow
def test_the_html_report_draws_its_charts_offline(browser, warlab, tmp_path):
    warlab(
        "report", "classic?name=<script>alert(1)</script>", "mad", "--games", 200, "--out", "r.html"
    )
    page, events = browser.new_context(offline=True).new_page(), []
    for kind in ("request", "pageerror", "dialog"):
        page.on(kind, lambda event: events.append(event))
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(10)
    expect(page.locator(".subtitle")).to_contain_text("<script>alert(1)</script>")
    assert len(events) == 1  # the file itself
    page.context.close()
