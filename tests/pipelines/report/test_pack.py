import csv
import io

import openpyxl
import pytest
from pypdf import PdfReader

from engine import Variant
from pipelines.features.playtests.files import chosen_sheet, sheets_in
from pipelines.features.playtests.playtest import playtest
from pipelines.features.report.pack import QUESTIONS, log_form

TABLES = ["classic", "classic?players=4", "mad?styles=hawk", "mad?styles=hawk&players=4"]


def filled_in(variant):
    """The form's own example, then a win for seat 2, a draw and a game that was given up."""
    example = {each.text: each.detail for each in log_form(variant).header}
    games = [
        {},
        {"Minutes": "7", "Winner": "Bo", "Notes": "Close, and fun"},
        {"Minutes": "9.5", "Winner": "draw"},
        {"Minutes": "40", "Winner": "", "Finished": "no"},
    ]
    return [list(example), *([*(example | game).values()] for game in games)]


def as_text(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def as_a_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([float(cell) if cell[:1].isdigit() else cell for cell in row])
    book.save(file)
    return chosen_sheet(sheets_in(io.BytesIO(file.getvalue())))


@pytest.mark.parametrize("line", TABLES)
def test_playtests_reads_the_log_form_without_a_question(line):
    variant = Variant.from_line(line)
    rows, players = filled_in(variant), variant.rules.players
    seated = ("usa", "ussr", "britain", "france") if variant.rules.mad else ("none",) * 4
    for text in (as_text(rows, ","), as_text(rows, "\t"), as_a_workbook(rows)):
        found = playtest(text, variant, {}, [], 1)
        assert found.question is None
        assert [game.seconds for game in found.log.games] == [720, 420, 570]
        assert {game.variant.rules.countries for game in found.log.games} == {seated[:players]}
        assert [side.wins for side in found.winners.sides] == [1, 1, *[0] * (players - 2), 1]
        assert [flaw.row for flaw in found.log.flaws] == [5]


def test_a_pack_has_this_games_questions_the_form_and_the_rule_sheet(warlab, tmp_path):
    asked = ("report", "classic?players=5", "--pack", "--games", 200, "--byline", "Ann Lee")
    assert warlab(*asked, "--out", "pack.pdf").code == 0
    pages = PdfReader(tmp_path / "pack.pdf").pages
    questions, form, rules = (" ".join(page.extract_text().split()) for page in pages)
    assert "Ann Lee" in questions
    assert [key for key, words in QUESTIONS.items() if words in questions] == ["watching"]
    assert all(each.text in form for each in log_form(Variant.preset("classic")).header)
    assert "Each turn" in rules
    assert "Use .pdf." in warlab(*asked, "--out", "pack.html").err
