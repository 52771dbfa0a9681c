from dataclasses import replace

import pytest

from dashboard.pages.playtests.entering import LABEL
from engine import Variant
from pipelines.features.playtests import findings
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.storage import saved_logs
from pipelines.stats.pace import CASUAL
from tests.pipelines.playtests.test_choices import HOLDING, fitted, log_at
from tests.pipelines.playtests.test_logs import workbook

LOG = "Time, Winner, Turns\n18:30, <b>Ann, 204\n12 min, Bo, 131\nages, Bo\n31:05, Bo, 350"


def test_new_visits_start_at_the_fitted_pace_until_that_is_stopped(visit):
    user = visit("playtests")
    pace = findings.pace_shown(playtest(LOG, Variant.preset("classic"), {}))
    user.enter(LABEL, LOG)
    user.press("Use this pace everywhere")
    assert "This is the pace on every page." in user.text
    later = visit()
    assert f"your pace of {pace:g} seconds a turn" in later.text
    later.open_measuring()
    later.select("Pace", "Casual")
    assert "a casual pace" in later.text
    later.reload()
    assert "a casual pace" in later.text
    user.press("Forget our pace")
    assert "New visits start at the casual pace again." in user.text
    assert "a casual pace" in visit().text


def test_using_a_pace_saves_the_log_that_it_came_from_once(visit, home):
    user = visit("playtests")
    user.enter(LABEL, LOG)
    for _ in range(2):
        user.press("Use this pace everywhere")
        assert "The log is saved as “Our games”." in user.text
        user.press("Undo")
    assert [log.text for log in saved_logs(home).values()] == [LOG]


def test_the_first_rows_follow_the_choice_of_column_and_unit(visit):
    user = visit("playtests")
    user.enter(LABEL, "Minutes,Break\n12,300\n20,600")
    assert "Your 2 games" in user.text
    assert user.row("12, 300") == ["12 min"]
    user.select("Time column", "Break")
    user.select("Times are in", "Seconds")
    assert "10 min" in user.text
    assert user.row("12, 300") == ["5 min"]


def test_the_card_that_house_rules_made_is_on_offer(visit):
    user = visit("tune?minutes=10")
    user.go_to("playtests")
    user.enter(LABEL, "7 min\n9 min")
    assert "Your 2 games of Classic War" in user.text
    user.press("We play by that card")
    assert "Your 2 games of 10-minute War" in user.answer


def test_a_log_is_checked_against_the_plain_game_in_one_press(visit):
    user = visit("playtests?v1=classic&v1.lowest=6")
    user.enter(LABEL, LOG)
    assert "The pace is right only if you played Classic War (36 cards)." in user.text
    user.press("We played plain Classic War")
    plain = playtest(LOG, Variant.preset("classic"), {})
    assert user.answer == findings.headline(plain)


@pytest.mark.parametrize("answer", ["The earlier rules", "The rules as they are now"])
def test_games_are_not_fitted_to_rules_that_changed_after_they_were_played(visit, answer):
    user, ours = visit("playtests?v1=classic&v1.name=Ours"), Variant.preset("classic")
    user.enter(LABEL, LOG)
    assert "Your 3 games" in user.text
    user.go_to("")
    user.enter("Jokers", 4)
    assert "Jokers 0 → 4" in user.text
    user.go_to("playtests")
    assert "Now: Classic War, with Jokers: 4." in user.text
    user.reload()
    assert "Earlier: Classic War as it is written." in user.text
    assert "Use this pace everywhere" not in user.labels()
    user.press(answer)
    played = ours if "earlier" in answer else ours.change(jokers=4)
    assert findings.fitted(playtest(LOG, played, {})) in user.answer


def test_a_saved_log_still_knows_its_rules_after_a_reload(visit):
    user = visit("playtests?v1=classic&log_name=Sunday")
    user.enter(LABEL, LOG)
    user.press("Save")
    assert "Saved as “Sunday”" in user.text
    later = visit(user.address + "&v1.jokers=4")
    assert "Earlier: Classic War as it is written." in later.text
    later.press("Forget")
    later.confirm("Forget", "will be gone for good")


def test_undo_gives_later_visits_the_earlier_pace_again(visit):
    user, ours = visit("playtests"), playtest(LOG, Variant.preset("classic"), {})
    user.enter(LABEL, LOG)
    user.press("Use this pace everywhere")
    user.enter(LABEL, "Time, Turns\n30 min, 204\n20 min, 131\n50 min, 350")
    user.press("Use this pace everywhere")
    assert f"in place of {findings.pace_shown(ours):g}" in user.text
    user.press("Undo")
    assert f"your pace of {findings.pace_shown(ours):g} seconds a turn" in visit("tune").text


def test_an_answer_lasts_as_long_as_the_columns_that_it_was_about(visit):
    user = visit("playtests")
    user.enter(LABEL, "19:30, 12:30\n20:00, 8:15")
    user.press("Column B")
    assert "Your 2 games" in user.text
    user.enter(LABEL, "19:30, 12:30\n20:00, 8:15\n20:30, 9:00")
    assert "Your 3 games" in user.text
    user.enter(LABEL, "12:30, Ann\n8:15, Bo\n9:00, Bo\n14:00, Ann")
    assert "Your 4 games" in user.text


def test_a_long_workbook_is_asked_about_saved_and_opened_again(visit):
    rows = [
        ["Length", "Duration", "Notes"],
        *(["19:30", f"{5 + n % 20}:15", "ü" * 9] for n in range(200)),
    ]
    data = workbook(May=rows, June=rows[:3]).getvalue()
    user = visit("playtests")
    user.upload("Log file", "Club.xlsx", data)
    user.confirm("Load May", "has times on several")
    assert user.answer == "Which column has each game's time?"
    user.press("Duration")
    assert "Your 200 games" in user.text
    user.reload()
    assert "Your 200 games" in user.text
    user.press("Save")
    assert "Saved as “Club”" in user.text
    other = visit("playtests")
    other.press("Open")
    assert "Your 200 games" in other.text
    other.press("Forget")
    other.confirm("Forget", "It has 201 lines, of Classic War.")
    assert "Forgot “Club”" in other.text


def test_the_fitted_pace_is_on_offer_to_visits_that_have_another(visit):
    user = visit("playtests")
    user.enter(LABEL, LOG)
    user.press("Use this pace everywhere")
    pace = findings.pace_shown(playtest(LOG, Variant.preset("classic"), {}))
    later = visit("?v1=classic&games=100")
    later.open_measuring()
    later.select("Pace", "Our playtests")
    assert f"your pace of {pace:g} seconds a turn" in later.text
    next_week = visit("tune?v1=classic")
    next_week.press("Use the pace of our playtests")
    assert f"your pace of {pace:g} seconds a turn" in next_week.text


def test_the_time_of_a_choice_is_fitted_and_leaves_other_games_as_they_were(visit):
    log = log_at(replace(CASUAL, choose=8), HOLDING)
    user = visit("playtests?v1=classic&v1.choose_from=3&v1.choosing=random&v1.lowest=9")
    user.enter(LABEL, log)
    seconds = fitted(log).choices.pace.choice
    assert f"a choice takes {seconds:.1f} seconds" in user.text
    user.press(f"Allow {seconds:g} s for each choice")
    assert "This is the pace on every page." in user.text
    assert user.link["pace"] == f"2,1,1.5,12,-,{seconds:g}"
