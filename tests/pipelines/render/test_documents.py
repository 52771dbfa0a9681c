"""Every medium takes every block."""

import io
from typing import get_args

import openpyxl
import pytest
from markupsafe import Markup
from pypdf import PdfReader

from pipelines.render import web
from pipelines.render.charts.model import Chart
from pipelines.render.document import (
    Bar,
    Block,
    Bullets,
    Card,
    CutOut,
    Deck,
    Document,
    Finding,
    PageBreak,
    Pair,
    Scene,
    Stack,
    Steps,
    Style,
    Terms,
    Text,
    Ticks,
)
from pipelines.render.markdown import write_markdown
from pipelines.render.pdf import write_pdf
from pipelines.render.table import Table, labels
from pipelines.render.terminal import print_blocks
from pipelines.render.workbook import write_xlsx

ODD = "<b>#x*"
BAR = Bar("Before", 0.7, f"figure{ODD}", is_good=False)
BLOCKS = [
    *(Text(f"{style}{ODD}", style) for style in get_args(Style)),
    Bullets([f"item{ODD}", Text(f"some{ODD}", only="3 players")]),
    Terms([(f"term{ODD}", f"meaning{ODD}")]),
    Steps([(f"step{ODD}", [Text(f"first{ODD}", only="4 players"), Text(f"then{ODD}")])], True),
    Ticks(f"race{ODD}", [f"runner{ODD}"], 3),
    Table("Shown", f"caption{ODD}", labels(f"head{ODD}", ""), [labels(f"row{ODD}", "1")]),
    Finding(f"fault{ODD}", f"whose{ODD}", [Text(f"why{ODD}")], f"measure{ODD}", [BAR], 0.5),
    PageBreak(),
    Pair([cut_out := CutOut(f"country{ODD}", f"player{ODD}", [Ticks("", [f"use{ODD}"], 2)])]),
    cut_out,
    Deck([Card("A"), Card("JK", "out")], f"deck{ODD}"),
    Scene(f"scene{ODD}", [Stack(f"seat{ODD}", [Card("", "down")], f"remark{ODD}")]),
]
WORDS = [*get_args(Style), "item", "some", "term", "meaning", "step", "first", "then", "race"]
WORDS += ["runner", "caption", "head", "row", "country", "player", "use"]
WORDS += ["fault", "whose", "why", "measure", "figure"]
IN_PICTURES = ["deck", "scene", "seat", "remark"]


def pages(*documents):
    return [page.extract_text() for page in PdfReader(io.BytesIO(write_pdf(*documents))).pages]


def in_a_workbook(document):
    book = openpyxl.load_workbook(io.BytesIO(write_xlsx(document)))
    return " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)


@pytest.fixture
def read(capsys):
    """What a reader sees in each medium."""
    return {
        "pdf": lambda document: " ".join(pages(document)),
        "html": lambda document: Markup().join(map(web.block, document.blocks)).striptags(),
        "markdown": lambda document: write_markdown(document).decode().replace("\\", ""),
        "terminal": lambda document: print_blocks(document.blocks) or capsys.readouterr().out,
        "workbook": in_a_workbook,
    }


def test_the_sample_has_every_kind_of_block():
    assert set(map(type, BLOCKS)) == set(get_args(Block)) - set(get_args(Chart))


@pytest.mark.parametrize("medium", ["pdf", "html", "markdown", "terminal", "workbook"])
def test_every_word_is_there_as_it_was_typed(read, medium):
    text = read[medium](Document("", "", BLOCKS))
    wanted = WORDS + (IN_PICTURES if medium in ("pdf", "html") else [])
    assert [word for word in wanted if word + ODD not in text] == []
    assert "3 players" in text
    assert "4 players" in text


@pytest.mark.parametrize("medium", ["pdf", "markdown", "terminal", "workbook"])
def test_a_table_stands_in_only_where_there_are_no_charts(read, medium):
    table = Table("Odds", "", labels("Stand-in", ""), [], stands_in=True)
    is_shown = "Stand-in" in read[medium](Document("", "", [table]))
    assert is_shown == (medium in ("markdown", "terminal"))


def test_documents_of_any_layouts_make_one_pdf():
    long = [Text(f"Line {n}.") for n in range(45)]
    printed = pages(
        Document("A sheet", "", [*long, PageBreak(), Text("Overleaf")], "sheet"),
        Document("A card", "", long, "card"),
        Document("A report", "", long + long[:10]),
    )
    firsts = [page.splitlines()[0].strip() for page in printed]
    assert (firsts[:4], len(firsts)) == (["A sheet", "Overleaf", "A card", "A report"], 5)


def test_a_sheet_too_long_for_any_type_flows_on():
    printed = pages(Document("", "", [Text(f"Line {n}.") for n in range(100)], "sheet"))
    assert "Line 99." in printed[1]


def test_a_table_taller_than_a_page_goes_on_under_its_header():
    table = Table("", "", labels("Measure", ""), [labels(f"Row {n}", "1") for n in range(70)])
    _, overleaf = pages(Document("", "", [table]))
    assert overleaf.startswith("Measure")
    assert "Row 69" in overleaf


def test_a_long_argument_breaks_only_between_its_settings():
    argument = '"mad?' + "&".join(f"setting_{n}=germany,japan" for n in range(12)) + '"'
    command = Text(f"warlab report {argument} --games 5", "code")
    (page,) = pages(Document("", "", [command]))
    first, *broken, last = (line.strip() for line in page.strip().splitlines()[:-1])
    assert (first, last) == ("warlab report", "--games 5")
    assert "".join(broken).replace(" ", "") == argument
    assert {line[0] for line in broken[1:]} == {"&"}
