"""Hands and cards, as they are typed on My table and House rules."""

import pytest
from playwright.sync_api import expect

HANDS = "A line for each player, top card first"

pytestmark = pytest.mark.slow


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
