"""Every chart leaves as PNG, SVG and CSV."""

import csv
import io
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

NAME = "=1+1 <b>Ours</b> 🃏"


def downloaded(user, menu, kind):
    user.hit(menu.get_by_label("Download this chart"))
    with user.page.expect_download() as pending:
        user.press(kind, menu)
    assert pending.value.suggested_filename.endswith(f".{kind.lower()}")
    return pending.value.path().read_bytes()


def words_of(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def test_a_chart_leaves_with_its_title_its_legend_and_how_it_was_made(visit):
    link = f"?v1=classic&v1.jokers=2&v1.name={NAME.replace('+', '%2B')}&v2=20xx&games=300&seed=4"
    user = visit(f"{link}&show=comebacks", touch=True)
    menu, made = (
        user.page.locator(".wl-save").first,
        "300 games of each, seed 4. Rules:",
    )
    assert downloaded(user, menu, "PNG").startswith(b"\x89PNG")
    words = words_of(downloaded(user, menu, "SVG"))
    assert all(each in words for each in ("How far behind winners fall", NAME, "War 20XX", made))
    rows = rows_of(downloaded(user, menu, "CSV"))
    assert (rows[0]["Series"], rows[0]["Chart"]) == (f"'{NAME}", "How far behind winners fall")
    assert f"{made} {NAME} is Classic War, with Jokers: 2." in rows[0]["How it was made"]
    drawn = [y for trace in user.traces("main-chart") for y in trace["y"]]
    assert [float(row["Share of games (1 is 100%)"]) for row in rows] == drawn


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "?games=300",
        "balance?pairing_games=200&view=what_if&what_if=extra_cards.germany:14",
        "sweep?across=jokers&down=none&cell_games=100",
        "sweep?view=deal",
        "tactics?matchup_games=200",
        "replay",
        "table",
        "playtests",
    ],
)
def test_each_chart_of_a_page_has_its_downloads(visit, path):
    user = visit(path)
    charts = user.page.get_by_test_id("stBidiComponentRegular")
    charts.first.wait_for()
    expect(user.page.locator(".wl-save")).to_have_count(charts.count())
    for menu in user.page.locator(".wl-save").all():
        first = rows_of(downloaded(user, menu, "CSV"))[0]
        words = words_of(downloaded(user, menu, "SVG"))
        assert first["Chart"] in words
        assert first["How it was made"][:40] in words
