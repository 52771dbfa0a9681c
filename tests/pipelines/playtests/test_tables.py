"""Tables in which a row is not simply a game with its length."""

import pytest

from pipelines.features.playtests.questions import AmbiguityError
from tests.pipelines.playtests.test_logs import games_in, read

GAMES = [(12, "Ann"), (21, "Bo"), (8, "Bo")]


@pytest.mark.parametrize(
    "text",
    [
        "Minutes,Winner / 12,Ann / 21,Bo / 8,Bo / , / 13.7,Average / 21,Longest",
        "Minutes,Winner / 12,Ann / 21,Bo / 8,Bo / 1,Ann / 2,Bo",
        "Minutes,Winner / 12,Ann / 21,Bo / 8,Bo / 13.7,",
        "Minutes,Winner / 12,Ann / 21,Bo / 8,Bo /  / 21, / 8,",
        "Winner,Minutes / Ann,12 / Bo,21 / Bo,8 /  / Player,Wins / Ann,1 / Bo,2",
        "Winner,Minutes / Ann,12 / Bo,21 / Bo,8 / Ann wins,1 / Games played,3 / Best,8",
        "Game,Minutes,Winner / 1,12,Ann / 2,21,Bo / 3,8,Bo / ,, / Ann,1, / Bo,2, / Total,41,",
        "Date,Minutes,Winner / 3.1.26,12,Ann / 3.1.26,21,Bo / 4.1.26,8,Bo / Schnitt,14,",
        "Minutes,Winner,,Player,Wins / 12,Ann,,Ann,1 / 21,Bo,,Bo,2 / 8,Bo,,Average,13.7",
        "Minutes,Winner / 12,Ann / 21,Bo / 33,Subtotal / 8,Bo",
        "Start,End,Winner / 6:05,6:17,Ann / 6:20,6:41,Bo / 7:00,7:08,Bo / Tally / Ann 1 / Bo 2",
        "Minutes,Winner / 12,Ann wins / 21,Bo wins /  / 8,Bo wins",
    ],
)
def test_a_tally_is_no_game(text):
    assert games_in(text)[0] == GAMES


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("7:50 PM", "8:02 PM"),
        ("11:55 PM", "12:07 AM"),
        ("7:50pm", "8:02"),
        ("7 PM", "7:12 PM"),
        ("19.50", "20.02"),
        ("3/10/2026 7:50:00 PM", "3/10/2026 8:02:00 PM"),
        ("3/10/2026 23:55", "3/11/2026 0:07"),
        ("10/03/2026 23:55", "11/03/2026 00:07"),
        ("10.03.2026 19:50", "20:02"),
        ("2026-03-10T23:55:00Z", "2026-03-11T00:07:00Z"),
        ("March 10, 2026 7:50 PM", "March 10, 2026 8:02 PM"),
    ],
)
@pytest.mark.parametrize("header", ["Start;End", "Time started;Time finished", "From;To"])
def test_a_game_lasts_from_its_start_to_its_end(header, start, end):
    assert games_in(f"{header} / {start};{end}") == ([(12, "")], [])


@pytest.mark.parametrize("row", ["20:02;19:50", "3/10/2026 19:50;3/11/2026 8:00", "19:50;"])
def test_an_end_that_is_not_soon_after_its_start_is_named(row):
    assert games_in(f"Start;End / 19:00;19:12 / {row}") == ([(12, "")], [3])


@pytest.mark.parametrize(
    "text",
    [
        "Date,Time,Winner\n3/10/2026,19:50,Ann\n3/11/2026,20:10,Bo",
        "Time,Winner\n19:50,Ann\n20:10,Bo\n19:35,Bo\n20:40,Ann",
        "9:10\n11:30\n14:05\n19:50",
    ],
)
def test_what_may_be_times_of_day_is_asked_about(text):
    with pytest.raises(AmbiguityError, match="may be a time of day") as asked:
        read(text)
    (answer,) = asked.value.question.options
    assert 1190 in [game.seconds for game in read(text, time=answer).games]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Player,Result,Minutes / 1,Ann,Win,12 / 1,Bo,Loss,12 / 2,Ann,Loss,21 / 2,Bo,Win,21"
        " / 3,Ann,Loss,8 / 3,Bo,Win,8",
        "Name,Won?,Length / Ann,TRUE,12 / Bo,FALSE, / Ann,FALSE,21 / Bo,TRUE, / Ann,,8 / Bo,TRUE,",
        "Who,Mins,Winner / Ann,12,Ann / Bo,12,Ann / Ann,21,Bo / Bo,21,Bo / Ann,8,Bo / Bo,8,Bo",
        "Minutes,Ann won,Bo won / 12,1,0 / 21,0,1 / 8,0,1",
        "Minutes,Ann,Bo / 12,W,L / 21,L,W / 8,L,W",
        "Minutes,P1,P2,P1 win,P2 win / 12,Ann,Bo,x, / 21,Bo,Ann,x, / 8,Ann,Bo,,x",
    ],
)
def test_a_row_for_each_player_and_a_flag_for_each_winner_make_the_same_games(text):
    assert games_in(text) == (GAMES, [])


def test_a_lone_flag_names_no_seat():
    log = read("Minutes,Won\n12,1\n21,0")
    assert [game.winner for game in log.games] == ["", ""]
    assert "“Won” says yes or no, and not who won." in log.readings


@pytest.mark.parametrize(
    ("heading", "usual", "odd"),
    [
        ("incomplete", "0", "1"),
        ("Abandoned?", "", "x"),
        ("Stopped early", "no", "yes"),
        ("Did not finish", "FALSE", "TRUE"),
        ("Completed", "TRUE", "FALSE"),
        ("Finished", "✓", ""),
        ("Played to the end?", "Yes", "No"),
        ("Status", "Finished", "Called off"),
        ("quantity", "1", "4"),
        ("Games played", "1", "3"),
    ],
)
def test_a_column_can_mark_a_row_as_not_one_whole_game(heading, usual, odd):
    text = f"Minutes,{heading} / 12,{usual} / 50,{odd} / 21,{usual}"
    assert games_in(text) == ([(12, ""), (21, "")], [3])


def test_only_the_version_that_was_played_by_the_rules_counts():
    text = "Version,Minutes\nv1,12\nv1,21\nV2,8"
    log = read(text, only="v2")
    assert ([game.row for game in log.games], [flaw.row for flaw in log.flaws]) == ([4], [2, 3])
    assert len(read(text, only="all").games) == 3


@pytest.mark.parametrize("text", ["Ending / 12,nuke / 21,war", "Status / 12,Won / 21,Lost"])
def test_how_a_game_ended_is_no_reason_to_leave_it_out(text):
    assert games_in(f"Minutes,{text}") == ([(12, ""), (21, "")], [])


def test_a_game_column_may_name_the_rules():
    log = read("Game,Minutes\nWar 20XX,12\nWar,21\nGo Fish,8")
    assert [game.variant.name for game in log.games] == ["War 20XX", "Classic War"]
