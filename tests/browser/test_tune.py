"""The House rules page, for a family with a game of its own and for a teacher."""

import re

import pytest
from playwright.sync_api import expect

from dashboard.widgets.controls import WORD_JOINER
from engine import Variant
from pipelines.store import saved

OURS = "v1=classic&v1.missing=K,K&v1.players=4&v1.names=Mia,*Leo*,Sam,Ada&v1.name=Our+War"


def starts_from(user):
    return user.page.get_by_role("combobox", name="Start from")


@pytest.mark.slow
def test_the_link_from_compare_brings_the_game_last_edited(visit):
    parent = visit(f"?{OURS}&v2=classic&v2.lowest=6&games=200", touch=True)
    parent.enter("Jokers", 1, parent.card(1))
    expect(parent.page).to_have_url(re.compile("v1.jokers=1"))
    parent.press("Rules for a time limit")
    expect(starts_from(parent)).to_have_value("Our War (yours)")
    expect(parent.page.locator(".wl-rule-card")).to_contain_text("For Mia, *Leo*, Sam and Ada")
    expect(parent.page).to_have_url(re.compile("players=4&base=v1"))
    parent.hit(starts_from(parent))
    expect(parent.page.get_by_role("option").first).to_have_text("Our War (yours)")


@pytest.mark.slow
def test_a_saved_game_can_be_started_from_and_outlasts_a_reload(visit, server):
    game = saved.save(server.home, Variant.from_line("classic?upsets=3>A&name=Gran's"))
    try:
        parent = visit("tune?minutes=2")
        parent.select("Start from", "Gran's (saved)")
        parent.shows("a 3 beats an ace")
    finally:
        saved.forget(saved.path_of(server.home, game.name))
    parent.reload()
    expect(starts_from(parent)).to_have_value("Gran's (yours)")


@pytest.mark.slow
def test_the_games_names_and_lost_cards_are_there_to_add_to(visit):
    parent = visit(f"tune?{OURS}&base=v1&players=4&minutes=3", touch=True)
    chance = parent.page.get_by_role("combobox", name="Mia should win")
    expect(chance).to_have_value("As often as anyone (even, 25%)")
    parent.hit(parent.page.get_by_text("Names, and the others' chances"))
    expect(parent.field("Names, in seat order")).to_have_value("Mia, *Leo*, Sam, Ada")
    expect(parent.main.get_by_text(re.compile(r"\*\W?Leo\*\W? should win"))).to_be_visible()
    parent.hit(parent.page.get_by_text("Your cards, and what may change"))
    expect(parent.field("Cards we have lost")).to_have_value("K, K")
    parent.enter("Cards we have lost", "K, K, A")
    parent.shows("Played without two kings and one ace, where your game was without two kings")
    parent.enter("Cards we have lost", "")
    parent.shows("Played with no cards missing")
    parent.reload()
    parent.shows("Played with no cards missing")


@pytest.mark.slow
def test_a_game_too_short_for_the_time_can_be_let_change(visit):
    parent = visit("tune?v1=classic&v1.won_cards=aside&base=v1&minutes=8")
    expect(parent.answer).to_contain_text("A typical game fills only")
    parent.shows("play several rounds")
    parent.press("Let our own rules change")
    expect(parent.page.locator(".wl-rule-card h2")).to_have_text("8-minute War")


@pytest.mark.slow
def test_a_teacher_is_told_of_decks_and_dealing_in_the_pages_own_words(visit):
    teacher = visit("tune?children=28&class_decks=6&maths=sum&minutes=5", touch=True)
    expect(teacher.answer).to_contain_text("2 tables of 4 and 4 tables of 5, with 6 decks")
    teacher.shows("dealing and packing away come on top of the 5 minutes")
    teacher.shows("Addition War for 4")
    teacher.select("Groups of", "2 children")
    teacher.shows("Find 14 decks, or make groups of 5")


@pytest.mark.slow
def test_the_choices_name_who_has_a_head_start_as_the_name_was_typed(visit):
    parent = visit("tune?minutes=10&pace=child&favour=60&names=*Mia*+:red[x],Dad")
    choices = parent.page.get_by_role("radiogroup", name="Your choices")
    expect(choices).to_contain_text("a head start for")
    assert "a head start for *Mia* :red[x]." in choices.inner_text().replace(WORD_JOINER, "")
    assert "Player 1" not in choices.inner_text()


@pytest.mark.slow
def test_the_last_two_names_may_have_an_and_between_them(visit):
    user = visit("tune?players=3")
    user.open_panel("Names, and the others' chances")
    user.enter("Names, in seat order", "Mia, Leo and Dad")
    user.shows("For Mia, Leo and Dad, seated in that order.")
