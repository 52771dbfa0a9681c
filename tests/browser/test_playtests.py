import pytest
from playwright.sync_api import expect

from dashboard.pages.playtests.entering import LABEL
from engine import Variant
from pipelines.features.playtests import findings
from pipelines.features.playtests.playtest import playtest
from pipelines.features.playtests.storage import keep_pace, saved_files, saved_logs
from tests.pipelines.test_playtest_logs import workbook

pytestmark = pytest.mark.slow

LOG = "Time, Winner, Turns\n18:30, <b>Ann, 204\n12 min, Bo, 131\nages, Bo\n31:05, Bo, 350"


@pytest.fixture(autouse=True)
def _nothing_is_left_for_other_tests(server):
    yield
    keep_pace(server.home, None)
    for path in saved_files(server.home):
        path.unlink()


def test_a_typed_log_sets_the_pace_and_outlasts_reload_and_back(visit):
    user, found = visit("playtests", touch=True), playtest(LOG, Variant.preset("classic"), {})
    user.shows("A sample log")
    user.type(LABEL, LOG)
    user.press("Check these games")
    expect(user.answer).to_have_text(findings.headline(found))
    user.shows("Row 4 is left out")
    assert user.row("<b>Ann wins") == ["33%", "50%"]
    user.draws("real-minutes", lambda traces: traces[1]["x"] == [12, 18.5, 31.08])
    assert user.fits_its_width()
    user.shows("Warlab now says, at 3.5 seconds a turn.")
    user.press("Use this pace everywhere")
    user.shows("This is the pace on every page.")
    user.reload()
    expect(user.field(LABEL)).to_have_value(LOG)
    user.go_to("House rules")
    pace = findings.pace_shown(found)
    user.shows(f"your pace of {pace:g} seconds a turn")
    later = visit("?v1=classic&games=100")
    later.open_measuring()
    later.select("Pace", "Our playtests")
    later.shows(f"your pace of {pace:g} seconds a turn")
    next_week = visit("tune?v1=classic")
    next_week.press("Use the pace of our playtests")
    next_week.shows(f"your pace of {pace:g} seconds a turn")
    user.reload()
    user.page.go_back()
    expect(user.field(LABEL)).to_have_value(LOG)


def test_new_visits_start_at_the_fitted_pace_until_that_is_stopped(visit):
    user = visit("playtests")
    pace = findings.pace_shown(playtest(LOG, Variant.preset("classic"), {}))
    user.enter(LABEL, LOG)
    user.press("Use this pace everywhere")
    user.shows("This is the pace on every page.")
    later = visit()
    later.shows(f"your pace of {pace:g} seconds a turn")
    later.open_measuring()
    later.select("Pace", "Casual")
    later.shows("a casual pace")
    later.reload()
    later.shows("a casual pace")
    user.press("Forget our pace")
    user.shows("New visits start at the casual pace again.")
    visit().shows("a casual pace")


def test_using_a_pace_saves_the_log_that_it_came_from_once(visit, server):
    user = visit("playtests")
    user.enter(LABEL, LOG)
    for _ in range(2):
        user.press("Use this pace everywhere")
        user.shows("The log is saved as “Our games”.")
        user.press("Undo")
    assert [log.text for log in saved_logs(server.home).values()] == [LOG]


def test_the_first_rows_follow_the_choice_of_column_and_unit(visit):
    user = visit("playtests", touch=True)
    user.enter(LABEL, "Minutes,Break\n12,300\n20,600")
    user.shows("Your 2 games")
    assert user.row("12, 300") == ["12 min"]
    user.select("Time column", "Break")
    user.select("Times are in", "Seconds")
    user.shows("10 min")
    assert user.row("12, 300") == ["5 min"]
    assert user.fits_its_width()


def test_the_card_that_house_rules_made_is_on_offer(visit):
    user = visit("tune?minutes=10")
    user.go_to("Playtests")
    user.enter(LABEL, "7 min\n9 min")
    user.shows("Your 2 games of Classic War")
    user.press("We played by that card")
    expect(user.answer).to_contain_text("Your 2 games of 10-minute War")


def test_a_log_is_checked_against_the_plain_game_in_one_press(visit):
    user = visit("playtests?v1=classic&v1.lowest=6")
    user.enter(LABEL, LOG)
    user.shows("The pace is right only if you played Classic War (36 cards).")
    user.press("We played plain Classic War")
    plain = playtest(LOG, Variant.preset("classic"), {})
    expect(user.answer).to_have_text(findings.headline(plain))


@pytest.mark.parametrize("answer", ["The earlier rules", "The rules as they are now"])
def test_games_are_not_fitted_to_rules_that_changed_after_they_were_played(visit, answer):
    user, ours = visit("playtests?v1=classic&v1.name=Ours"), Variant.preset("classic")
    user.enter(LABEL, LOG)
    user.shows("Your 3 games")
    user.go_to("Compare")
    user.enter("Jokers", 4)
    user.shows("Jokers 0 → 4")
    user.go_to("Playtests")
    user.shows("Now: Classic War, with Jokers: 4.")
    user.page.wait_for_url(lambda url: "log_rules" in url)
    user.reload()
    user.shows("Earlier: Classic War as it is written.")
    expect(user.page.get_by_role("button", name="Use this pace")).to_have_count(0)
    user.press(answer)
    played = ours if "earlier" in answer else ours.change(jokers=4)
    expect(user.answer).to_contain_text(findings.fitted(playtest(LOG, played, {})))


def test_a_saved_log_still_knows_its_rules_after_a_reload(visit):
    user = visit("playtests?v1=classic&log_name=Sunday")
    user.enter(LABEL, LOG)
    user.press("Save")
    user.shows("Saved as “Sunday”")
    later = visit(user.page.url + "&v1.jokers=4")
    later.shows("Earlier: Classic War as it is written.")
    later.press("Forget", later.page.locator("[class*=st-key-forget-sunday]"))
    later.confirm("Forget", "will be gone for good")


def test_undo_gives_later_visits_the_earlier_pace_again(visit):
    user, ours = visit("playtests"), playtest(LOG, Variant.preset("classic"), {})
    user.enter(LABEL, LOG)
    user.press("Use this pace everywhere")
    user.enter(LABEL, "Time, Turns\n30 min, 204\n20 min, 131\n50 min, 350")
    user.press("Use this pace everywhere")
    user.shows(f"in place of {findings.pace_shown(ours):g}")
    user.press("Undo")
    visit("tune").shows(f"your pace of {findings.pace_shown(ours):g} seconds a turn")


def test_an_answer_lasts_as_long_as_the_columns_that_it_was_about(visit):
    user = visit("playtests")
    user.enter(LABEL, "19:30, 12:30\n20:00, 8:15")
    user.press("Column B")
    user.shows("Your 2 games")
    user.enter(LABEL, "19:30, 12:30\n20:00, 8:15\n20:30, 9:00")
    user.shows("Your 3 games")
    user.enter(LABEL, "12:30, Ann\n8:15, Bo\n9:00, Bo\n14:00, Ann")
    user.shows("Your 4 games")


def test_a_long_workbook_is_asked_about_saved_and_opened_again(visit):
    rows = [
        ["Length", "Duration", "Notes"],
        *(["19:30", f"{5 + n % 20}:15", "ü" * 9] for n in range(200)),
    ]
    data = workbook(May=rows, June=rows[:3]).getvalue()
    user = visit("playtests")
    user.page.get_by_text("Or load a CSV or xlsx file").click()
    file = {"name": "Club.xlsx", "mimeType": "application/zip", "buffer": data}
    user.page.locator("input[type=file]").set_input_files(file)
    user.confirm("Load May", "has times on several")
    expect(user.answer).to_have_text("Which column has each game's time?")
    user.press("Duration")
    user.shows("Your 200 games")
    user.reload()
    user.shows("Your 200 games")
    user.press("Save")
    user.shows("Saved as “Club”")
    other = visit("playtests")
    other.press("Open", other.page.locator("[class*=st-key-take-club]"))
    other.shows("Your 200 games")
    other.press("Forget")
    other.confirm("Forget", "It has 201 lines, of Classic War.")
    other.shows("Forgot “Club”")
