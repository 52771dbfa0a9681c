import io

import openpyxl
from pypdf import PdfReader

from pipelines.features.report.pdf import write_pdf
from pipelines.render.document import Chapter, Report, Text


def test_a_workbook_names_its_baseline_and_its_sheets_whole(warlab, tmp_path):
    rules = ["classic?lowest=9&name=A name that is too long for a sheet", "mad?styles=raider"]
    warlab("report", *rules, "--games", 40, "--baseline", 2, "--out", "r.xlsx")
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert book.sheetnames == [
        *("Report", "Side by side", "How long games last", "Chance that it is over in time"),
        *("Fun", "The shape of a game", "How often wars come"),
        *("How far behind winners fall", "Lead changes", "How long chains get", "Combos"),
        *("Combos 2", "The ranking", "Matchups", "Countries"),
    ]
    header = next(book["Side by side"].values)
    assert f"Difference from the baseline, {header[-3]}" in header
    assert next(book["The shape of a game"].values)[-2:] == ("Middle half from", "Middle half to")
    assert {row[0] for row in book["The ranking"].values} == {"Series", "Win rate"}
    words = [line for (line,) in book["Report"].values]
    assert "Combos of A name that is too long for a sheet: see the sheet “Combos”." in words


def test_a_long_argument_breaks_only_between_its_settings():
    argument = '"mad?' + "&".join(f"setting_{n}=germany,japan" for n in range(12)) + '"'
    command = Text(f"warlab report {argument} --games 5", "code")
    (page,) = PdfReader(io.BytesIO(write_pdf(Report("", "", [Chapter("", [command])], {})))).pages
    first, *broken, last = (line.strip() for line in page.extract_text().strip().splitlines()[:-1])
    assert (first, last) == ("warlab report", "--games 5")
    assert "".join(broken).replace(" ", "") == argument
    assert {line[0] for line in broken[1:]} == {"&"}
