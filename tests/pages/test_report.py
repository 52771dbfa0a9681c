import io
import json
import shlex

import polars as pl
import pytest
from pypdf import PdfReader

from dashboard.pages import report

LINK = "report?v1=classic&v1.lowest=9&v2=mad&v2.styles=hawk&games=200"


@pytest.mark.slow
def test_the_page_gives_the_report_that_its_command_makes(visit, warlab, tmp_path):
    user = visit(LINK)
    data = json.loads(user.download("JSON"))
    assert user.answer == data["headline"]
    assert data["problems"]
    assert all(each["evidence"] in user.text for each in data["problems"])
    assert data["variants"][1]["balance"]
    (shown,) = user.app.code
    assert warlab(*shlex.split(shown.value.replace(".pdf", ".json"))[1:]).code == 0
    assert json.loads((tmp_path / "report.json").read_bytes()) == data
    assert user.download("PDF").startswith(b"%PDF")


def test_the_authors_words_survive_a_reload_and_only_the_notes_stay_out_of_the_pack(visit):
    words = {"Title": "<b>Ours</b> & *co*", "Byline": "Zoë", "Your notes": "One.\nTwo."}
    user = visit("report?v1=classic&games=200")
    for label, typed in words.items():
        user.enter(label, typed)
    user.reload()
    data = json.loads(user.download("JSON"))
    assert [data[key] for key in ("title", "byline", "notes")] == [*words.values()]
    pages = PdfReader(io.BytesIO(user.download("Classic War"))).pages
    pack = "".join(page.extract_text() for page in pages)
    assert [typed in pack for typed in (words["Title"], "Zoë", "One.", "Two.")] == [1, 1, 0, 0]


def test_a_report_covers_the_variants_that_are_chosen(visit):
    user = visit("report?v1=classic&v2=classic&v2.head_start=20&v2.name=Unfair&baseline=2&games=99")
    assert "Unfair has" in user.answer
    user.select("The report covers", "Unfair")
    assert (user.link["variants"], user.link["v2.name"]) == ("1", "Unfair")
    user.reload()
    assert [run["name"] for run in json.loads(user.download("JSON"))["variants"]] == ["Classic War"]
    user.select("The report covers", "Classic War")
    assert "at least one" in user.notices
    assert user.link["variants"] == "1"
    user.select("The report covers", "Unfair")
    assert "variants" not in user.link


def test_a_page_is_published_with_the_authors_words_here_and_in_compare(visit):
    user = visit("report?v1=classic&v1.lowest=9&v1.name=Ours&title=Siege&games=99")
    user.open_panel("Publish Ours")
    assert b"<title>Siege</title>" in user.download("With its 1 change")
    user.go_to("")
    user.open_panel("Publish")
    assert b"<title>Siege</title>" in user.download("The game alone")


def test_a_remedy_opens_in_compare_beside_the_rules_that_it_mends(visit):
    user = visit("report?v1=classic&v1.head_start=20&games=300")
    assert "Head start: 20 → 0" in user.text
    user.press("Try it in Compare")
    assert (user.link["v1.head_start"], user.link["v2"]) == ("20", "classic")
    assert "v2.head_start" not in user.link
    assert user.row("Typical game")


def test_a_few_rows_are_downloaded_and_many_are_written_to_a_file(visit, home, monkeypatch):
    link = "report?v1=classic&v1.lowest=9&v2=classic&games=200"
    rows = pl.read_parquet(io.BytesIO(visit(link).download("Parquet")))
    assert rows["variant"].value_counts()["count"].to_list() == [200, 200]
    monkeypatch.setattr(report, "MOST_ROWS_DOWNLOADED", 399)
    user = visit(link)
    user.press("Parquet")
    (path,) = (each for each in home.iterdir() if each.suffix == ".parquet")
    assert f"Wrote {path}" in user.notices
    assert pl.read_parquet(path.read_bytes()).equals(rows)
