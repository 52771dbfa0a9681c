"""Reading a log that is notes and not a table."""

import pytest

from pipelines.features.playtests.charts import first_rows
from pipelines.features.playtests.questions import AmbiguityError
from tests.pipelines.playtests.test_logs import games_in, read, seconds


@pytest.mark.parametrize(
    "text",
    [
        "Mia won 18 min / Leo won in 65 minutes / Mia won, 22½ min",
        "Mia 18 min / Leo 1 hr 5 / Mia 22 and a half min",
        "Mia 18 min / Leo 1h05 / Mia 22m30",
        "Mia: 18 min / Leo: 65 min / Mia: 22:30",
        "Nov 14 18 min Mia / Leo won 65 / Mia won 22.5",
        "1. 18 min Mia / 2. an hour and 5 min Leo / 3. ~22.5 min Mia",
        "Game 1: 18 min, Mia won / Game 2: 65 min, Leo won / Game 3: 22:30, won by Mia",
        "Sat - 18 min - Mia / Sat - 65 min - Leo / Sun - 22,5 min - Mia",
        "Mia, 18 min / Leo 65 min / Mia, 22.5",
        "4:10-4:28 Mia / 11:30am to 12:35pm Leo / at 5:15, 22 min 30 Mia",
        "Game times / 14 Nov 18 mins Mia finally won / 3/12 Leo beat Mia 65m / 22:30 Mia",
    ],
)
def test_notes_are_read_as_a_person_would_read_them(text):
    assert games_in(text) == ([(18, "Mia"), (65, "Leo"), (22.5, "Mia")], [])


def test_a_number_in_a_heading_among_notes_is_no_game():
    text = "Week 3 / Mia won 18 min / Leo 9 min / Week 4 / Mia 7 min / Leo 12 / Leo won 5 min"
    assert games_in(text) == (
        [(18, "Mia"), (9, "Leo"), (7, "Mia"), (12, "Leo"), (5, "Leo")],
        [1, 4],
    )


def test_a_header_keeps_its_say_over_cells_that_read_like_notes():
    assert seconds("Seconds,Notes\n450,Mia won\n300,Leo won") == [450, 300]


def test_a_note_is_shown_as_it_was_read():
    log = read("Mon about half an hour Leo won, 204 turns\nTues 9 min")
    assert [(game.seconds, game.turns) for game in log.games] == [(1800, 204), (540, None)]
    shown = [(written.text, taken.text, taken.detail) for written, taken in first_rows(log).rows]
    assert shown == [
        ("Mon about half an hour Leo won, 204 turns", "30 min", "winner: Leo, 204 turns"),
        ("Tues 9 min", "9 min", ""),
    ]


@pytest.mark.parametrize(
    "doubtful",
    [
        *("10-15 min", "two hours 5 min", "1 1/2 hours", "1,200 s", "9 min or 12 min", "ages"),
        *("17 min and 30 min", "17 min 30 min", "30 s 5 min", "2 games, 18 min", "18 min each"),
        *("2 x 18 min", "18 min x2", "in under 10 min", "after more than 20 min", "30 min+"),
        *("in at most 20 min", "up to 20 min", "within 20 min", "<20 min", "> 20 min", "≥20 min"),
        *("20 min or more", "20 min at most", "max 20 min", "longer than 20 min", "<= 20 min"),
        *("under 200 turns, 20 min", "150-200 turns, 20 min"),
    ],
)
def test_a_note_whose_time_is_in_doubt_is_named(doubtful):
    text = f"Mia won 18 min / Leo won {doubtful} / Mia won 9 min"
    assert games_in(text) == ([(18, "Mia"), (9, "Mia")], [2])


@pytest.mark.parametrize("note", ["Leo won -> 20 min", "Leo => 20 min"])
def test_what_only_looks_like_a_bound_leaves_the_time_clear(note):
    games, flawed = games_in(f"Mia won 18 min / {note} / Mia won 9 min")
    assert (games, flawed) == ([(18, "Mia"), (20, "Leo"), (9, "Mia")], [])


def test_notes_stay_notes_though_many_times_are_in_doubt():
    text = (
        "1. 35 min Sam / 2. 28 mins - Jo / 3. 1h10 Sam / 4. about 45 Sam / 5. 30-35 min Jo"
        " / 6. twenty five minutes, Jo / 7. 52 min Sam (10 min snack break) / 8. 19 Jo"
    )
    games = [(35, "Sam"), (28, "Jo"), (70, "Sam"), (45, "Sam"), (19, "Jo")]
    assert games_in(text) == (games, [5, 6, 7])


@pytest.mark.parametrize(
    "note", ["Mia lost", "Mia v Leo", "Leo cried", "long one", "fun", "too long for me"]
)
def test_a_game_with_words_left_over_is_asked_about(note):
    text = f"Mia won 18 min\nLeo won 9 min\n7 min {note}\n5 min me\n6 min"
    with pytest.raises(
        AmbiguityError, match=f"Is “7 min {note}” one whole.*--notes count or --notes skip"
    ):
        read(text)
    counted, skipped = read(text, notes="count"), read(text, notes="skip")
    assert [(g.seconds, g.winner) for g in counted.games[2:]] == [(420, ""), (300, "me"), (360, "")]
    assert [game.row for game in skipped.games] == [1, 2, 4, 5]
    assert [(f.row, f.is_left_out) for f in counted.flaws + skipped.flaws] == [(3, 0), (3, 1)]


@pytest.mark.parametrize("remark", ["bedtime 8:30", "Bedtime 8:30", "bedtime, 8:30", "8:30 bed"])
@pytest.mark.parametrize("game", ["Sat {} mins, Ann won", "{} min", "{}"])
def test_a_time_of_day_among_notes_is_no_game(game, remark):
    games, flawed = games_in(" / ".join([game.format(25), remark, game.format(12), remark]))
    assert ([minutes for minutes, _ in games], flawed) == ([25, 12], [2, 4])


def test_a_word_is_a_name_only_if_a_seat_is_left_for_it():
    assert games_in("Sat 25 mins, Leo won / 4:10-4:28 Mia") == ([(25, "Leo"), (18, "Mia")], [])
    with pytest.raises(AmbiguityError, match="Is “Dinner 30 min” one whole game"):
        read("25 mins, Leo won\n18 min, Mia won\nDinner 30 min")


def test_an_answer_is_about_one_note_and_covers_no_other():
    def asked(text, answer=""):
        with pytest.raises(AmbiguityError) as error:
            read(text, notes=answer)
        return error.value.question

    text = "Mia won 14 min\nLeo thrashed us 13 min\nsnack and loo 5 min"
    yes, _, count_all = asked(text).options
    second = asked(text, yes)
    assert second.text == "Is “snack and loo 5 min” one whole game?"
    _, no = second.options
    assert [game.row for game in read(text, notes=no).games] == [1, 2]
    assert len(read(text, notes=count_all).games) == 3
    assert "tea break" in asked(f"{text}\ntea break 9 min", count_all).text


def test_a_game_may_be_numbered_and_have_several_losers():
    text = "3rd game Dad won in 15 and a half min / Mia beat Leo and Dad, 16 min"
    assert games_in(text) == ([(15.5, "Dad"), (16, "Mia")], [])


def test_a_note_that_is_said_to_count_keeps_its_winner_and_a_date_alone_is_no_row():
    text = "Tues 3 Nov\nLeo won, 11 mins, great game\nSam won 12 min - 3 wars in a row!"
    log = read(text, notes="count")
    assert [(game.seconds, game.winner) for game in log.games] == [(660, "Leo"), (720, "Sam")]
    assert [flaw.row for flaw in log.flaws] == [2, 3]
    assert log.flaws[1].problem.endswith("counts as 12 min, won by Sam.")
