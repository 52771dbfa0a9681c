import io
import json
import shlex

import polars as pl

from dashboard.pages import report

LINK = "report?v1=classic&v1.lowest=9&v2=mad&v2.styles=hawk&games=200"


def test_the_page_gives_the_report_that_its_command_makes(visit, warlab, tmp_path):
    user = visit(LINK)
    data = json.loads(user.download("JSON"))
    headline, *conclusions = data["verdict"]
    assert user.answer == headline
    assert all(each in user.text for each in conclusions)
    assert data["variants"][1]["balance"]
    (shown,) = user.app.code
    assert warlab(*shlex.split(shown.value.replace(".pdf", ".json"))[1:]).code == 0
    assert json.loads((tmp_path / "report.json").read_bytes()) == data
    assert user.download("PDF").startswith(b"%PDF")


def test_a_few_rows_are_downloaded_and_many_are_written_to_a_file(visit, home, monkeypatch):
    link = "report?v1=classic&v1.lowest=9&v2=20xx&games=200"
    rows = pl.read_parquet(io.BytesIO(visit(link).download("Parquet")))
    assert rows["variant"].value_counts()["count"].to_list() == [200, 200]
    monkeypatch.setattr(report, "MOST_ROWS_DOWNLOADED", 399)
    user = visit(link)
    user.press("Parquet")
    (path,) = (each for each in home.iterdir() if each.suffix == ".parquet")
    assert f"Wrote {path}" in user.notices
    assert pl.read_parquet(path.read_bytes()).equals(rows)
