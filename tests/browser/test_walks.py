"""Three people's whole jobs, from the first page on."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from engine import Variant
from pipelines import query


@pytest.mark.slow
def test_a_parent_leaves_with_a_rule_card(visit):
    parent = visit(phone=True)
    assert parent.fits_its_width()
    parent.press("Rules for a time limit")
    parent.select("Who is playing", "A young child")
    parent.shows("a child's pace of 6")
    expect(parent.page.get_by_role("button", name="Rule card (PDF)")).to_be_in_viewport(ratio=1)
    expect(parent.page.locator(".wl-rule-card h2")).to_be_in_viewport(ratio=1)
    parent.select("Player 1, the child, should win", "60% of games")
    card = parent.page.locator(".wl-rule-card")
    expect(card).to_contain_text(re.compile(r"a child's pace.*Wins: Player 1 (5[789]|6[0-3])"))
    expect(card).to_contain_text(re.compile(r"9 games in 10 finish within ([5-9]|10) minutes"))
    assert parent.fits_its_width()
    assert card.bounding_box()["height"] <= parent.page.viewport_size["height"]
    back = parent.page.locator(".wl-card-back")
    expect(back).to_contain_text("A turn")
    assert back.bounding_box()["height"] <= parent.page.viewport_size["height"]
    (page,) = PdfReader(io.BytesIO(parent.download("Rule card (PDF)"))).pages
    assert "10-minute War" in page.extract_text()
    assert Variant.from_bytes(parent.download("Rules file")).name == "10-minute War"
    parent.press("Open in Compare")
    expect(parent.card(4)).to_contain_text("10-minute War")


@pytest.mark.slow
def test_a_hobbyist_checks_a_mean_sweeps_hunts_and_queries(visit, server, monkeypatch):
    hobbyist = visit("?v1=classic&v2=20xx")
    hobbyist.open_question("How is a war fought?")
    hobbyist.enter("Cards staked in a war", 1)
    hobbyist.shows("Classic War (house rules)")
    hobbyist.open_panel("All the figures")
    hobbyist.open_measuring()
    hobbyist.choose("Turns")
    hobbyist.shows(" turns")
    # github.com/tgvoskuilen/War-Simulator reports a mean of 440 to 445 turns.
    assert float(hobbyist.row("Average game")[0].split()[0]) == pytest.approx(442.5, abs=10)
    hobbyist.go_to("Sweeps")
    expect(hobbyist.answer).to_contain_text("8 cards and 0 jokers")
    hobbyist.click_point("sweep", 0, 17)
    expect(hobbyist.page).to_have_url(re.compile("cell=26"))
    hobbyist.press("Open in Compare")
    expect(hobbyist.card(3)).to_contain_text("30 cards")
    hobbyist.go_to("Combos")
    expect(hobbyist.answer).to_contain_text("Quad Big War turns up once in")
    hobbyist.shows("is the grail")
    hobbyist.press("Watch one")
    expect(hobbyist.main).to_contain_text(re.compile(r"Turn \d+: .*(Quad|Quintuple) Big War"))
    monkeypatch.setenv("WARLAB_HOME", str(server.home))
    sql = (
        "SELECT avg(turns) FROM games JOIN runs USING (run) WHERE war_down = 1 AND base = 'classic'"
    )
    assert query(
        f"{sql} AND lowest = '2' AND decks = 1 AND jokers = 0 AND wars_to_win = 0"
    ).item() == pytest.approx(442.5, abs=10)
