"""Hands and cards, as they are typed on My table and House rules."""

import pytest
from playwright.sync_api import expect

HANDS = "A line for each player, top card first"

pytestmark = pytest.mark.slow


def test_labels_choose_seats_and_a_doubt_is_a_question(visit):
    user = visit("table?v1=20xx&known=cards&piles=JK+4+5%0AK+8", touch=True)
    user.enter(HANDS, "Red: Q 3 9 9 2\nBlack: A 10 7 K")
    expect(user.answer).to_contain_text("Black wins after 12 more turns")
    user.enter(HANDS, "Red: Q 3 9 9 2\nAnn: A 10 7 K")
    user.shows("Is “Ann” in Black's seat?")
    user.press("Yes, seat them so")
    expect(user.answer).to_contain_text("Ann wins after 12 more turns")
    user.enter("Ann's won pile, top card first", "none")
    expect(user.answer).to_contain_text("With just these 11 cards")
    user.enter("Ann's won pile, top card first", "Red: 4")
    user.shows("A won pile is labelled for another seat")


def test_counts_give_odds_until_their_order_is_vouched_for(visit):
    user = visit("table?v1=20xx&known=cards")
    user.enter(HANDS, "3 aces, 2 kings, two 4's\nace, 2 queens, 3 fives")
    user.shows("say nothing of order, so every hand and pile is shuffled")
    expect(user.answer).to_contain_text("Expect about")
    user.hit(user.main.get_by_text("They are in this exact order"))
    expect(user.answer).to_contain_text("more turns")
    user.page.wait_for_url(lambda url: "in_order" in url)
    user.reload()
    user.press("Watch it played")
    user.shows("Replay · Your deal")
    expect(user.answer).to_contain_text("In the order typed, ")


def test_house_rules_loses_no_name_and_reads_a_lost_card_in_words(visit):
    user = visit("tune?minutes=3")
    user.open_panel("Names, and the others' chances")
    user.enter("Names, in seat order", "Mia, Jack, Dad")
    user.shows("There are now 3 players")
    user.select("Players", "2")
    user.shows("2 are playing, so these rules leave out Dad.")
    user.open_panel("Your cards, and what may change")
    user.enter("Cards we have lost", "ace of spades and a 7")
    expect(user.field("Cards we have lost")).to_have_value("7, A")
