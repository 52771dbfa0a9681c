"""The pages on a phone's screen, and under a finger."""

import io
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from engine import Variant
from tests.pipelines.test_names import ODD_NAMES

CROWD = urlencode({"v1": "classic", "v1.players": 8, "v1.names": ",".join(ODD_NAMES), "games": 200})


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
def test_missing_cards_are_tapped_out_and_back(visit):
    user = visit("?v1=classic&games=200", touch=True)
    user.open_question("Which cards do we use?")
    for card, left in (("A♥", 51), ("7♣", 50), ("7♦", 49), ("7♣", 50)):
        user.press(card)
        user.shows(f"That leaves {left} cards")
    taken_out = user.card(1).get_by_role("button", pressed=True)
    expect(taken_out).to_have_text([re.compile("7♦"), re.compile("A♥")])
    assert user.fits_its_width()


@pytest.mark.slow
def test_a_click_on_a_sweeps_cell_chooses_it(visit):
    user = visit("sweep?v1=classic&across_values=8,12&down_values=0,2&cell_games=50", phone=True)
    user.click_point("detail", 0, 3)
    expect(user.field("Pick one here, or on the chart")).to_have_value("12 cards and 2 jokers")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["", "replay", "table", "report", "combos", "sweep", "balance"])
def test_eight_odd_names_stay_text_on_a_phone(visit, page):
    sweep = "&across=rescue&down=wars_to_win&cell_games=50" if page == "sweep" else ""
    user = visit(f"{page}?{CROWD}{sweep}", touch=True)
    for name in ODD_NAMES if page in ("", "replay", "table") else ():
        expect(user.main.get_by_text(name).first).to_be_attached()
    expect(user.main.locator(".wl-error, .katex, em, label a, label strong")).to_have_count(0)
    assert user.fits_its_width()


def test_a_replays_table_is_on_a_phones_first_screen(visit):
    user = visit("replay?turn=5", touch=True)
    felt = user.page.locator(".wl-felt").bounding_box()
    assert felt["y"] + felt["height"] <= user.page.viewport_size["height"]
