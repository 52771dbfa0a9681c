"""The rules that families add, set as a parent would on a phone."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from engine import Rules, Variant
from tests.browser.driver import STILL
from tests.pipelines.test_names import ODD_NAMES

SMALL = "?v1=classic&games=200"
CROWD = urlencode({"v1": "classic", "v1.players": 8, "v1.names": ",".join(ODD_NAMES), "games": 200})


def rules_on_the_card(user):
    user.press("Edit")
    return Variant.from_bytes(user.download("Rules file")).rules


@pytest.mark.slow
def test_missing_cards_are_tapped_out_and_back_and_outlast_a_reload(visit):
    user = visit(SMALL, touch=True)
    user.open_question("Which cards do we use?")
    for card, left in (("A♥", 51), ("7♣", 50), ("7♦", 49), ("7♣", 50)):
        user.press(card)
        user.shows(f"That leaves {left} cards")
    taken_out = user.card(1).get_by_role("button", pressed=True)
    expect(taken_out).to_have_text([re.compile("7♦"), re.compile("A♥")])
    assert user.fits_its_width()
    user.reload()
    user.shows("Missing cards: one 7, one Ace")
    user.open_question("Which cards do we use?")
    expect(taken_out).to_have_text([re.compile("7♦"), re.compile("A♥")])


@pytest.mark.slow
def test_cards_staked_arent_asked_for_when_the_tied_card_decides(visit):
    user = visit(SMALL)
    user.open_question("How is a war fought?")
    expect(user.field("Cards staked in a war")).to_have_count(1)
    user.select("Length of a war", "The tied card's worth, then one more")
    expect(user.field("Cards staked in a war")).to_have_count(0)


@pytest.mark.slow
def test_each_seat_has_its_name_head_start_and_pick_up_order(visit):
    user = visit(SMALL)
    user.open_question("Who is playing")
    user.enter("Player 2's name", "Bo")
    user.enter("Bo's head start", 20)
    user.shows("favours Bo")
    user.open_question("What happens to won cards?")
    user.select("Pick-up order", "Each player has their own")
    user.select("Bo's pick-up order", "Highest first")
    expect(user.page).to_have_url(re.compile("high_first"))
    wanted = Rules(names=",Bo", head_start=[0, 20], pickup=["random", "high_first"])
    assert rules_on_the_card(user) == wanted


@pytest.mark.slow
def test_upsets_and_war_cards_are_picked_and_a_clash_is_mended(visit):
    user = visit(SMALL)
    user.open_question("What wins a turn?")
    user.select("This card", "3")
    user.press("Add this upset")
    user.shows("3 beats Ace")
    user.open_question("How is a war fought?")
    user.press("Queen")
    expect(user.page).to_have_url(re.compile("upsets=3%3EA.*war_cards=Q"))
    user.select("Maths War", "Addition")
    expect(user.card(1).get_by_role("alert")).to_contain_text("“Upsets” or “War cards”")
    user.press("Upsets: none; War cards: none")
    user.open_measuring()
    expect(user.field("Seconds to think")).to_have_value("4")
    assert rules_on_the_card(user) == Rules(maths="sum")


@pytest.mark.slow
def test_a_named_game_is_added_and_its_thinking_time_is_set(visit):
    user = visit(SMALL)
    user.open_measuring()
    expect(user.field("Seconds to think")).to_have_count(0)
    user.press("Add a variant")
    user.page.get_by_text("Games that people play").click()
    expect(user.page.get_by_text("Source: gamerules.com")).to_be_visible()
    user.settle()
    user.page.wait_for_function(STILL)
    user.press("Addition War")
    user.enter("Seconds to think", 30)
    expect(user.page).to_have_url(re.compile("think=30"))
    user.reload()
    assert float(user.row("Typical game")[1].split()[0]) > 13 * 30 / 60 / 2


@pytest.mark.slow
@pytest.mark.parametrize("page", ["", "replay", "table", "report", "combos", "sweep", "balance"])
def test_eight_odd_names_stay_text_on_a_phone(visit, page):
    sweep = "&across=rescue&down=wars_to_win&cell_games=50" * (page == "sweep")
    user = visit(f"{page}?{CROWD}{sweep}", touch=True)
    for name in ODD_NAMES if page in ("", "replay", "table") else ():
        expect(user.main.get_by_text(name).first).to_be_attached()
    expect(user.main.locator(".wl-error, .katex, em, label a, label strong")).to_have_count(0)
    assert user.fits_its_width()


def test_the_felt_shows_each_answer(visit):
    user = visit("replay?v1=multiplication&deal=7 3%0A5 4&turn=1")
    expect(user.page.locator(".wl-sum")).to_have_text(["7 × 3 = 21", "5 × 4 = 20"])


def test_a_replays_table_is_on_a_phones_first_screen(visit):
    user = visit("replay?turn=5", touch=True)
    felt = user.page.locator(".wl-felt").bounding_box()
    assert felt["y"] + felt["height"] <= user.page.viewport_size["height"]
