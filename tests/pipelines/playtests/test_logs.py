"""Reading logs as people keep them."""

import datetime
import io

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from engine import InputError, Variant
from pipelines.features.playtests.files import chosen_sheet, sheets_in
from pipelines.features.playtests.log import MOST_GAMES, read_log
from pipelines.features.playtests.questions import AmbiguityError

CLASSIC, MAD = Variant.preset("classic"), Variant.preset("mad")


def read(text, variant=CLASSIC, **answers):
    return read_log(text, variant, answers)


def seconds(text, **answers):
    log = read(text, **answers)
    assert log.flaws == []
    return [game.seconds for game in log.games]


@pytest.mark.parametrize(
    "typed",
    [
        *("12:30", "0:12:30", "00:12:30.0", "12:30 min", "12.5", "12,5", "12½ min", "12,5 Minuten"),
        *("12 min 30", "12m30s", "12 minutes and 30 seconds", "12'30\"", "750 s", "~12.5 mins"),
        *("12:30:00", "１２．５", "1.25e+01"),
    ],
)
def test_a_time_is_read_however_it_is_written(typed):
    assert seconds(f"Time\tWinner\n{typed}\tAnn") == seconds(f"{typed}\n{typed}")[:1] == [750]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Time\n1h05\n1:05:00\n12:30", [3900, 3900, 750]),
        ("Time\n0:12:00\n0:25:00\n1:05:00", [720, 1500, 3900]),
        ("Time\n12:30\n25:30:00", [750, 1530]),
        ("Time\n1:05:00\n1:12:00\n0:48:00", [3900, 4320, 2880]),
        ("Time\n12:30:00\n3:20:00\n0:50:00", [750, 200, 50]),
        ("Time (mm:ss)\n1:05:00\n0:12:00", [3900, 720]),
        ("Time\n105:30\n12:30", [6330, 750]),
        ('duration_ms,winner\n720000,Ann\n"1,260,000",Bo', [720, 1260]),
        ("Duration\n720000 ms\n9 min", [720, 540]),
        ("Date,Time,Mins\n3/10/2026,19:50,12\n3/11/2026,20:10,21", [720, 1260]),
        ("Time,How long did it take?\n19:50,12:30", [750]),
        ("20, 15", [1200, 900]),
        ("20,15,12", [1200, 900, 720]),
        ("Duration (h:mm)\n0:12\n1:05", [720, 3900]),
        ("Time (s)\n750\n1.234\n75.125\n1.234,5", [750, 1234, 75.125, 1234.5]),
        ("Minutes\n1.250\n1,250", [75, 75]),
        ("Min,Sec\n12,30\n8,5", [750, 485]),
        ("Start;End\n19:30;19:42\n23:55;0:10\n12:50 pm;1:05 pm", [720, 900, 900]),
        ("12:30, 8:15, 9 min", [750, 495, 540]),
    ],
)
def test_the_column_says_what_its_times_mean(text, expected):
    assert seconds(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "time,winner,turns\n12:30,Ann,204\n8:15,Bo,",
        "Game times, March\nKept by Dad, mostly\n\nMinutes;Won by;Turns\n12,5;Ann;204\n\n8,25;Bo;-",
        "sep=;\n#;Date;Winner;Length (turns);Duration\n1;3.4.26;Ann;204;12:30\n2;4.4.26;Bo;;8:15",
        'Time,Notes,Winner,No. of turns\n"12,5","Long, and\nloud",Ann,204.0\n8:15,"a quote,Bo,n/a',
        "\tDuration\tTime per turn\tWho won\tRounds\n\t12:30\t3\tAnn\t204\n\t\t\n\t8:15\t4\tBo",
        "Game,Time,Winner,Turns\n1,12.5, Ann ,204\n2,8:15,Bo,",
        "Time, Winner, Turns\n12,5, Ann, 204\n8:15,Bo",
        "| Time | Winner | Turns |\n| 12:30 | Ann | 204 |\n| 8:15 | Bo | |",
        "Time Winner Turns\n12 min 30 s Ann 204\n8:15 Bo",
    ],
)
def test_a_table_is_read_however_it_is_laid_out(text):
    log = read(text)
    games = [(game.seconds, game.winner, game.turns) for game in log.games]
    assert (games, log.flaws) == ([(750, "Ann", 204), (495, "Bo", None)], [])


def test_a_log_needs_no_header():
    assert seconds("12,5\n8,25") == [750, 495]
    assert [game.winner for game in read("12:30 Ann\n8 min Bo").games] == ["Ann", "Bo"]


def games_in(text):
    log = read(text.replace(" / ", "\n"))
    return [(game.seconds / 60, game.winner) for game in log.games], [f.row for f in log.flaws]


def test_two_times_in_a_cell_are_not_added_up():
    log = read("Time,Winner\n1 hour and 5 min,Mia\n17 min and 30 min,Leo")
    assert [game.seconds for game in log.games] == [3900]
    assert "isn't one game's time" in str(*log.flaws)


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("form", ["{}", "{}, Mia", "{} Mia"])
def test_a_time_in_words_is_not_taken_for_the_header(form, place):
    times, expected = ["22 min", "41 minutes", "12:30", "18 min"], [1320, 2460, 750, 1080]
    times.insert(place, "about half an hour")
    expected.insert(place, 1800)
    assert seconds("\n".join(map(form.format, times))) == expected


@pytest.mark.parametrize("remark", ["two hours", "long", "Leo won", "no time", "over an hour"])
@pytest.mark.parametrize("form", ["{}", "{}, Mia", "{} Mia"])
def test_a_remark_among_games_is_named_and_costs_no_other_game(form, remark):
    log = read("\n".join(map(form.format, ["22 min", remark, "41 min", "12:30", "18 min"])))
    assert [game.seconds for game in log.games] == [1320, 2460, 750, 1080]
    assert [flaw.row for flaw in log.flaws] == [2]


def test_a_first_game_without_a_time_is_no_header():
    assert games_in("gave up, Mia / 22 min, Leo / 9 min, Mia") == ([(22, "Leo"), (9, "Mia")], [1])
    log = read("too long to count, Mia\n22 min, Leo\n9 min, Mia")
    assert "It takes “too long to count, Mia” for a title." in log.readings


def test_characters_that_do_not_show_are_no_part_of_a_cell():
    assert games_in("12:30\0, Bo / 8:15\u200b, M\0ia") == ([(12.5, "Bo"), (8.25, "Mia")], [])
    assert seconds("12:30\u200b, 8:15\0") == [750, 495]


def test_what_is_taken_for_the_header_is_quoted():
    assert "It takes “no time” for the header." in read("no time\n22 min\n9 min").readings
    (flaw,) = read("22 min,Mia\nTime,Winner\n9 min,Leo\n8 min,Mia").flaws
    assert str(flaw) == "Row 1 is left out: It is above the header, “Time, Winner”."


@pytest.mark.parametrize("between", [", ", "\n"])
def test_a_time_that_may_be_in_hours_is_left_out_unless_the_others_are_written_alike(between):
    log = read(between.join(["20 min", "1:05", "30 min"]))
    assert [game.seconds for game in log.games] == [1200, 1800]
    assert str(*log.flaws).startswith("Row 2 is left out: “1:05” may be hours and minutes")
    assert str(*log.flaws).endswith("Write 1h05 or 1m05.")
    assert seconds("20 min\n1h05\n0h45") == [1200, 3900, 2700]
    assert seconds("20:00\n1:05\n30:00") == [1200, 65, 1800]


@pytest.mark.parametrize(
    "text",
    [
        "Time,Winner,Notes / 18m,Mia,stopped for tea / 50m,,gave up / 9m,Leo,nearly gave up",
        "Time;Winner;Notes / 18 min;Mia / 50 min;;did not finish - bell went / 9 min;Leo",
        "Time;Winner;Notes / 18 min;Mia / 50 min;;stopped at bedtime / 9 min;Leo",
        "Time;Winner;Finished? / 18 min;Mia;yes / 50 min;Leo;No / 9 min;Leo;",
        "Our games / Mia 18 min / Mia 50 min not finished / Leo 9 min",
        "Our games / Mia 18 min / Thurs gave up after 50 min / Leo 9 min",
    ],
)
def test_a_game_given_up_is_left_out_wherever_its_row_says_so(text):
    assert games_in(text) == ([(18, "Mia"), (9, "Leo")], [3])


def test_a_decimal_comma_among_commas_is_read_or_named():
    spaced = read("14:20, Mia\n12,5, Mia\n9 min, Leo")
    assert [(g.seconds, g.winner) for g in spaced.games] == [
        (860, "Mia"),
        (750, "Mia"),
        (540, "Leo"),
    ]
    tight = read("Time,Winner\n14:20,Mia\n12,5,Mia\n9 min,Leo\n8:00,Leo")
    assert [game.seconds for game in tight.games] == [860, 540, 480]
    assert "If “12,5” is one time" in str(tight.flaws[0])


@pytest.mark.parametrize("between", [", ", "\n"])
def test_a_game_given_up_is_known_without_a_time(between):
    log = read(between.join(["14:20", "9 min", "31:05", "12,5", "gave up", "22:40", "7:15"]))
    assert [game.seconds for game in log.games] == [860, 540, 1865, 750, 1360, 435]
    assert "It wasn't played to the end." in str(*log.flaws)


def test_each_seats_country_may_have_the_same_heading():
    text = "Time,Player 1,Country,Player 2,Country\n12:30,Ann,USA,Bo,Japan"
    (game,) = read_log(text, Variant.preset("mad"), {}).games
    assert (game.variant.rules.countries, game.players) == (("usa", "japan"), ("Ann", "Bo"))
    (flaw,) = read_log(text, Variant.preset("classic"), {}).flaws
    assert "names countries, but Classic War has none" in str(flaw)


def test_every_row_is_a_game_or_is_named():
    rows = ["Time,Winner,Turns", "12:30,Ann,lots", "ages,Bo,9", ",Bo,200", "", "0,Ann,1"]
    rows += ["50:00,gave up,", "12,5,Ann,200", "Time,Winner,Turns", "9:10,Bo,150", "Total,21:40,"]
    log = read("\n".join(rows))
    assert [game.row for game in log.games] == [2, 10]
    assert [flaw.row for flaw in log.flaws if flaw.is_left_out] == [3, 4, 6, 7, 8, 9, 11]
    assert "Row 2: “lots” isn't a number of turns" in str(log.flaws[0])
    assert "Row 3 is left out: “ages” isn't one game's time" in str(log.flaws[1])


def test_a_total_without_a_label_is_no_game():
    log = read("12:30\n8:15\n9:10\n29:55")
    assert (len(log.games), [flaw.row for flaw in log.flaws]) == (3, [4])


@pytest.mark.parametrize(
    ("text", "key", "options"),
    [
        ("Length,Duration\n19:30,12:30", "time", ["Length", "Duration"]),
        ("Time,Spieldauer\n19:50,12 min", "time", ["Time", "Spieldauer"]),
        ("Version,Minutes\nv1,12\nv2,21", "only", ["v1", "v2", "all"]),
        ("Minutes,House rules\n12,\n21,short deck", "only", ["blank", "short deck", "all"]),
        ("Time,Time\n19:30,12:30", "time", ["A", "B"]),
        ("Tid,Vinnare\n12:30,Ann", "time", ["Tid"]),
        ("12:30,204\n8:15,133", "turns", ["B", "none"]),
        ("Time,Winner,Result\n12:30,Ann,Close", "winner", ["Winner", "Result", "none"]),
        ("Time\n1500\n2100", "unit", ["minutes", "seconds", "milliseconds", "hours", "days"]),
    ],
)
def test_what_is_ambiguous_is_asked_and_can_be_answered(text, key, options):
    with pytest.raises(AmbiguityError, match=f"--{key} ") as asked:
        read(text)
    assert list(asked.value.question.options) == options
    assert read(text, **{key: options[:2][-1]}).games


def test_rows_have_their_own_variants_countries_and_players():
    ours = MAD.change(nukes=5).called("Ours")
    text = """Time;Rules;Country 1;Country 2;Country 3;Players
        2:00;;U.S.;Japan;;Ann & Bo
        2:10;ours;UK;Italy;France;
        9:00;Classic;;;;3
        2:20;Theirs;;;;
        2:30;mad;USA;Narnia;;"""
    log = read_log(text, MAD, {}, [ours])
    first, second, third = (game.variant.rules for game in log.games)
    assert (first.countries, log.games[0].players) == (("usa", "japan"), ("Ann", "Bo"))
    assert (second.countries, second.nukes) == (("britain", "italy", "france"), 5)
    assert third == Variant.preset("classic", players=3).rules
    assert [("Theirs" in f.problem, "Narnia" in f.problem) for f in log.flaws] == [(1, 0), (0, 1)]


def workbook(epoch=WINDOWS_EPOCH, **sheets):
    """A cell is a value, or a value and its style."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.epoch = epoch
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, start=1):
            for place, cell in enumerate(row, start=1):
                value, style = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(number, place, value).number_format = style
    book.save(file)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_a_workbook_gives_what_was_typed_into_it(epoch):
    times = [
        (datetime.time(12, 30), "h:mm"),
        (datetime.timedelta(hours=25, minutes=30), "[h]:mm:ss"),
        (datetime.time(0, 12, 30), "mm:ss"),
        (datetime.time(1, 5), "h:mm:ss"),
        (25.5 / 24, "h:mm"),
        12.5,
        "soon",
    ]
    day = (datetime.datetime(2026, 3, 4), "yyyy-mm-dd")
    rows = [["Club night"], [], ["Date", "Time", "Notes"], *([day, t, "a\nb"] for t in times)]
    log = read(chosen_sheet(sheets_in(workbook(epoch, About=[["By Dad", 2026]], Games=rows))))
    assert [game.seconds for game in log.games] == [750, 1530, 750, 3900, 1530, 750]
    assert [flaw.row for flaw in log.flaws] == [10]


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_a_workbook_gives_the_time_between_its_dates_and_never_a_time_of_day(epoch):
    start, style = datetime.datetime(2026, 3, 10, 23, 50), "m/d/yyyy h:mm"
    rows = [["Start", "End"], [(start, style), (start + datetime.timedelta(minutes=12), style)]]
    assert seconds(chosen_sheet(sheets_in(workbook(epoch, Log=rows)))) == [720]
    rows = [["Time", "Winner"], [(datetime.time(7, 50), "h:mm AM/PM"), "Ann"]]
    with pytest.raises(InputError, match="Times of day"):
        read(*(text for text in sheets_in(workbook(epoch, Log=rows)).values() if text))


def test_of_two_sheets_with_times_it_asks_which():
    sheets = sheets_in(workbook(May=[["Time"], ["12:30"]], June=[["Time"], ["8:15"]]))
    with pytest.raises(AmbiguityError, match="--sheet May or --sheet June"):
        chosen_sheet(sheets)
    assert seconds(chosen_sheet(sheets, "june")) == [495]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "log.csv", "no games"),
        (b"Time,Winner\n", "log.csv", "no games"),
        (b"PK\x03\x04 cut short", "log.xlsx", "can't be opened"),
        (b"\xd0\xcf", "log.xls", "doesn't read .xls files"),
        (b'<?xml version="1.0"?>\n<plays><play length="12"/></plays>', "log.txt", "read XML"),
        (b'[{"minutes": 12}]', "log.txt", "read JSON"),
        (b"How long?,Who won?\nUnder 10 minutes,Ann\n10-20 minutes,Bo", "log.csv", "are ranges"),
        (b"10-20 min\n20-30 min", "log.txt", "is a range"),
        (b"Date,Time\n3/10/2026,7:50 PM", "log.csv", "Times of day"),
        (b"9:10\n" * 30_000, "log.csv", "over the limit"),
        (b"9 min\n" * (MOST_GAMES + 1), "log.csv", "the limit is 2,000"),
    ],
    ids=range(11),
)
def test_what_is_no_log_is_refused_with_the_cause(data, name, cause):
    with pytest.raises(InputError, match=cause):
        read(chosen_sheet(sheets_in(io.BytesIO(data), name)))
