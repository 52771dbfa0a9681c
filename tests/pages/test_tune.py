"""The House rules page, for a family with a game of its own and for a teacher."""

import io
import re

import pytest
from pypdf import PdfReader

from engine import Variant
from pipelines import compare
from pipelines.store import saved
from tests.pages.driver import plain

OURS = "v1=classic&v1.missing=K,K&v1.players=4&v1.names=Mia,*Leo*,Sam,Ada&v1.name=Our+War"
# Rules that leave little to search, for tests of what the page does with any answer.
FIXED = "v1.lowest=6&v1.won_cards=aside&v1.war_down=1"
NARROW = f"{FIXED}&base=v1&simple=yes&minutes=1"
INTERVAL = re.compile(r"\d–\d|interval")


def card(user):
    return user.texts("wl-rule-card")[0]


def printed(user, button):
    return [page.extract_text() for page in PdfReader(io.BytesIO(user.download(button))).pages]


@pytest.mark.slow
def test_the_link_from_compare_brings_the_game_last_edited(visit):
    parent = visit(f"?{OURS}&{FIXED}&v2=classic&v2.lowest=6&games=200")
    parent.enter("Jokers", 1, parent.open_card(1))
    parent.press("Rules for a time limit")
    assert parent.chosen("Start from") == parent.options("Start from")[0] == "Our War (yours)"
    assert "For Mia, *Leo*, Sam and Ada" in card(parent)
    assert (parent.link["players"], parent.link["base"]) == ("4", "v1")


def test_a_saved_game_can_be_started_from_and_outlasts_a_reload(visit, home):
    grans = "classic?upsets=3>A&lowest=3&war_down=1&won_cards=aside&name=Gran's"
    saved.save(home, game := Variant.from_line(grans))
    parent = visit(f"tune?v1=classic&{NARROW}")
    parent.select("Start from", "Gran's (saved)")
    assert "a 3 beats an ace" in card(parent)
    saved.forget(saved.path_of(home, game.name))
    parent.reload()
    assert parent.chosen("Start from") == "Gran's (yours)"


@pytest.mark.slow
def test_the_games_names_and_lost_cards_are_there_to_add_to(visit):
    parent = visit(f"tune?{OURS}&players=4&{NARROW}")
    assert parent.chosen("Mia should win") == "As often as anyone (even, 25%)"
    assert parent.control("Names, in seat order").value == "Mia, *Leo*, Sam, Ada"
    assert "*Leo* should win" in parent.labels()
    assert parent.control("Cards we have lost").value == "K, K"
    parent.enter("Cards we have lost", "two kings and the ace of spades")
    assert parent.control("Cards we have lost").value == "K, K, AS"
    assert "two kings and one ace of spades, where your game was without two kings" in parent.text
    parent.enter("Cards we have lost", "")
    assert "Played with no cards missing" in parent.text
    parent.reload()
    assert "Played with no cards missing" in parent.text


def test_no_name_is_lost_and_the_last_two_may_have_an_and_between_them(visit):
    parent = visit(f"tune?v1=classic&{NARROW}")
    parent.enter("Names, in seat order", "Mia, Jack and Dad")
    assert "There are now 3 players" in parent.notices
    assert "For Mia, Jack and Dad, seated in that order." in card(parent)
    parent.select("Players", "2")
    assert "2 are playing, so these rules leave out Dad." in parent.notices


@pytest.mark.slow
def test_a_game_too_short_for_the_time_can_be_let_change(visit):
    parent = visit("tune?v1=classic&v1.won_cards=aside&base=v1&minutes=6")
    assert parent.answer.startswith("A typical game fills only")
    assert "play several rounds" in parent.notices
    parent.press("Let our own rules change")
    assert card(parent).startswith("6-minute War")


@pytest.mark.slow
def test_the_chosen_option_is_the_one_shown_printed_and_saved(visit):
    parent = visit("tune?minutes=3&pace=child&favour=60&names=*Mia*+:red[x],Dad")
    captions = list(map(plain, parent.control("Your choices").proto.captions))
    assert all("a head start for *Mia* :red[x]." in each for each in captions)
    title = parent.options("Your choices")[1]
    parent.select("Your choices", title)
    name = f"3-minute War ({title.lower()})"
    assert captions[1].startswith(parent.answer.partition(" 9 games")[0])
    assert card(parent).startswith(name)
    assert not INTERVAL.search(card(parent))
    assert printed(parent, "Rule card (PDF)")[0].startswith(name)
    assert Variant.from_bytes(parent.download("Rules file")).name == name


@pytest.mark.slow
def test_a_teacher_is_told_of_decks_and_dealing_without_intervals(visit):
    teacher = visit("tune?children=28&class_decks=6&maths=sum&minutes=5")
    assert "2 tables of 4 and 4 tables of 5, with 6 decks" in teacher.answer
    assert "dealing and packing away come on top of the 5 minutes" in teacher.text
    assert card(teacher).startswith("Addition War for 4")
    teacher.select("Show the card for", "Tables of 5")
    assert card(teacher).startswith("Addition War for 5")
    first, *stations = printed(teacher, "Teacher's page and station cards (PDF)")
    assert (first.startswith("For the teacher"), len(stations)) == (True, 6)
    assert len(teacher.row("Typical game")) == 2
    assert not INTERVAL.search(" ".join([teacher.text, *stations]))
    teacher.select("Groups of", "2 children")
    assert "Find 14 decks, or make groups of 5" in teacher.errors


@pytest.mark.slow
def test_an_own_pace_works_for_rules_that_need_another_deal(visit):
    answer = visit("tune?base=20xx&players=3&pace=6&minutes=2").answer
    assert "no jokers" in answer.lower()
    assert "a shuffled deal" in answer


def test_a_parent_times_their_usual_game_and_is_told_of_bad_input(visit):
    parent = visit(f"tune?v1=classic&{NARROW}&players=9")
    assert "“players=9” was dropped" in parent.notices
    parent.select("Who is playing", "Our own pace")
    parent.choose("The game we usually play")
    parent.enter("Or the minutes that a whole game took", 2)
    usual = compare("classic?" + FIXED.replace("v1.", "")).table.filter(measure="typical_minutes")
    pace = parent.control("Seconds a turn").value
    assert pace == pytest.approx(3.5 * 2 / usual["value"].item(), abs=0.1)
    assert f"makes your pace {pace:g} seconds a turn. The game timed was Classic" in parent.notices
    parent.enter("Minutes you have", 0)
    assert "from half a minute" in parent.errors


def test_a_timed_game_is_the_one_on_the_card(visit):
    parent = visit(f"tune?v1=classic&{NARROW}")
    before = card(parent)
    typical = parent.session.results["card"].run.minutes.quantile(0.5).value
    parent.select("Who is playing", "Our own pace")
    assert (parent.control("Seconds a turn").value, card(parent)) == (3.5, before)
    assert "That was 10 turns" in parent.chart("scorecard")["html"]
    parent.trigger("scorecard", "timed", 0.5)
    assert "real play takes 1 to 30" in parent.errors
    parent.enter("Or the minutes that a whole game took", 2)
    assert "The game timed was the card's" in parent.notices
    assert parent.control("Seconds a turn").value == pytest.approx(3.5 * 2 / typical, abs=0.15)
    parent.trigger("scorecard", "timed", 60)
    assert "10 turns in 60 seconds makes your pace" in parent.notices
    parent.enter("Seconds a turn", 3.5)
    assert "a casual pace" in parent.text
    assert "Seconds a turn" in parent.labels()
