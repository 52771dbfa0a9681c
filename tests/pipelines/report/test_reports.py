import csv
import io
import json
import re
import shlex

import duckdb
import openpyxl
import polars as pl
import pytest
from markupsafe import escape
from polars.testing import assert_frame_equal
from pypdf import PdfReader

from engine import Rules, Variant
from engine.rules.settings import SETTINGS
from pipelines import simulate
from pipelines.features.report.contents import DOCUMENTS
from pipelines.features.report.rows import ROWS
from pipelines.stats.units import MINUTES, SHARE
from tests.pipelines.report.every_format import report_in_every_format

NAMES = ["=1+1", "<script>alert(1)</script>", "![](x) #emph[x] $a$", 'Zoë\'s "war" 🃏', "W" * 200]
QUICK = ["--games", 400]


def named(name, **settings):
    return Variant(name, "classic", Rules(lowest="9", **settings)).to_line()


def pdf_text(path):
    return "".join(page.extract_text() for page in PdfReader(path).pages)


def squeezed(text):
    return "".join(text.split())


def cells_of(path):
    return [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]


@pytest.mark.slow
def test_a_figure_has_one_value_everywhere(warlab, tmp_path):
    rules = ["classic", "20xx", "mad"]
    compared = warlab("compare", *rules, *QUICK, "--json").json
    balance = warlab("balance", "mad", *QUICK, "--json").json
    report_in_every_format(warlab, *rules, *QUICK)
    variants = json.loads((tmp_path / "r.json").read_bytes())["variants"]
    printed, page = pdf_text(tmp_path / "r.pdf"), (tmp_path / "r.html").read_text("utf-8")
    terminal = warlab("compare", *rules, *QUICK).out
    sheet = openpyxl.load_workbook(tmp_path / "r.xlsx")["Side by side"]
    header, typical, _, _, comebacks, *_ = sheet.values
    for run, reported in zip(compared, variants, strict=True):
        assert run.items() <= reported.items()
        assert typical[header.index(run["name"])] == pytest.approx(run["minutes"]["median"])
        assert comebacks[header.index(run["name"])] == pytest.approx(run["comeback_rate"])
        for figure in (MINUTES.say(run["minutes"]["median"]), SHARE.say(run["comeback_rate"])):
            assert all(figure in text for text in (printed, page, terminal))
    assert variants[2]["balance"] == balance
    assert SHARE.say(balance["win_rate"]["italy"]) in printed
    assert sheet["B5"].number_format == "0.00%"
    assert not [key for key in SETTINGS if "_" in key and key in printed]


@pytest.mark.slow
def test_names_stay_text_in_every_format(warlab, tmp_path):
    rules = [named(name, jokers=jokers) for jokers, name in enumerate(NAMES)]
    report_in_every_format(warlab, *rules, *QUICK)
    assert warlab("report", *rules, *QUICK, "--out", "r.csv").code == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    assert all(escape(name) in page for name in NAMES)
    assert "<script>alert" not in page
    printed = squeezed(pdf_text(tmp_path / "r.pdf"))
    assert all(squeezed(name.removesuffix("🃏")) in printed for name in NAMES)
    cells = cells_of(tmp_path / "r.xlsx")
    assert set(NAMES) <= {cell.value for cell in cells}
    assert not [cell for cell in cells if cell.data_type == "f"]
    assert [
        each["name"] for each in json.loads((tmp_path / "r.json").read_bytes())["variants"]
    ] == NAMES
    rows = csv.DictReader(io.StringIO((tmp_path / "r.csv").read_text("utf-8-sig")))
    assert {row["variant"] for row in rows} == {"'=1+1", *NAMES[1:]}


def test_the_command_in_a_report_makes_it_again(warlab, tmp_path):
    options = [
        "--seed",
        2**64 - 1,
        "--pace",
        5,
        "--baseline",
        2,
        "--threshold",
        25,
        "--unit",
        "turns",
    ]
    warlab(
        "report",
        named(NAMES[3]),
        "classic",
        *QUICK,
        *options,
        "--set",
        "war_down=1",
        *("--lock", "decks", "--title", NAMES[3], "--byline", "$HOME", "--notes", "One.\nTwo."),
        "--out",
        "first.json",
    )
    first = json.loads((tmp_path / "first.json").read_bytes())
    warlab(*shlex.split(first["method"]["command"])[1:])
    assert json.loads((tmp_path / "report.json").read_bytes()) == first


@pytest.mark.parametrize("extension", DOCUMENTS)
def test_games_that_never_end_can_be_reported(warlab, extension):
    rules = [
        "classic?give_up_after=1",
        "classic?pickup=seat_order&players=3&lowest=J",
        "mad?lowest=K",
    ]
    assert warlab("report", *rules, "--games", 3, "--out", f"r{extension}").code == 0


@pytest.mark.parametrize("extension", ROWS)
def test_rows_are_exported_whole_and_in_order(warlab, tmp_path, extension):
    warlab("simulate", "20xx", "--games", 900)
    warlab("report", "classic", "20xx", *QUICK, "--out", path := tmp_path / f"games{extension}")
    if extension == ".duckdb":
        with duckdb.connect(path) as db:
            rows = db.sql(
                "SELECT games.* FROM games JOIN runs USING (run) ORDER BY games.rowid"
            ).pl()
    else:
        rows = pl.read_parquet(path) if extension == ".parquet" else pl.read_csv(path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfvariant,run,") == (extension == ".csv")
    expected = pl.concat(simulate(Rules.preset(name), 400) for name in ("classic", "20xx"))
    assert_frame_equal(rows.drop("variant", "run"), expected, check_dtypes=False)


def test_a_failed_export_leaves_the_old_file(warlab, tmp_path, monkeypatch):
    def fail_part_way(runs, extension, path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pipelines.features.report.command.write_rows", fail_part_way)
    (folder := tmp_path / "out").mkdir()
    (folder / "games.csv").write_text("old")
    refusal = warlab("report", "classic", *QUICK, "--out", folder / "games.csv")
    assert re.search("Can't write .*No space left", refusal.err)
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_a_workbook_names_its_baseline_and_its_sheets_whole(warlab, tmp_path):
    rules = ["classic?lowest=9&name=A name that is too long for a sheet", "mad?styles=raider"]
    warlab("report", *rules, "--games", 40, "--baseline", 2, "--out", "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert book.sheetnames == [
        *("Report", "Problems", "Side by side"),
        *("How long games last", "Chance that it is over in time"),
        *("Fun", "The shape of a game", "How often wars come"),
        *("How far behind winners fall", "Lead changes", "How long chains get", "Combos"),
        *("Combos 2", "The ladder of players", "What each choice is worth"),
        *("The ranking", "Matchups", "Countries"),
        *("Powers and nukes", "What ends its games"),
        *("Changes", "What each change did", "What counts as a problem"),
    ]
    header = next(book["Side by side"].values)
    assert f"Difference from the baseline, {header[-3]}" in header
    assert next(book["The shape of a game"].values)[-2:] == ("Middle half from", "Middle half to")
    assert {row[0] for row in book["The ranking"].values} == {"Series", "Win rate"}
    words = [line for (line,) in book["Report"].values]
    assert "Combos of A name that is too long for a sheet: see the sheet “Combos”." in words
