"""Every chart can leave as a picture and as numbers."""

import csv
import io

import pytest

NAME = "=1+1 <b>Ours</b> 🃏"


def rows_of(user, key):
    numbers = user.fetch(user.chart(key)["downloads"]["numbers"])
    return list(csv.DictReader(io.StringIO(numbers.removeprefix("\ufeff"))))


def test_a_chart_leaves_with_its_title_its_series_and_how_it_was_made(visit):
    link = f"?v1=classic&v1.jokers=2&v1.name={NAME.replace('+', '%2B')}&v2=20xx&games=300&seed=4"
    user = visit(f"{link}&show=comebacks")
    rows = rows_of(user, "main-chart")
    assert (rows[0]["Series"], rows[0]["Chart"]) == (f"'{NAME}", "How far behind winners fall")
    made = f"300 games of each, seed 4. Rules: {NAME} is Classic War, with Jokers: 2."
    assert made in rows[0]["How it was made"]
    drawn = [y for trace in user.traces("main-chart") for y in trace["y"]]
    assert [float(row["Share of games (1 is 100%)"]) for row in rows] == drawn


@pytest.mark.parametrize(
    "path",
    [
        "?games=300",
        "balance?pairing_games=200&view=what_if&what_if=extra_cards.germany:14",
        "sweep?across=jokers&down=none&cell_games=100",
        "sweep?view=deal&games=2000",
        "tactics?matchup_games=200",
        "replay",
        "table?games=500",
        "playtests",
    ],
)
def test_each_chart_of_a_page_has_its_downloads(visit, path):
    user = visit(path)
    charts = user.nodes(["bidi_component"])
    assert charts
    for chart in charts:
        first = rows_of(user, chart.key)[0]
        layout = user.fetch(user.chart(chart.key)["downloads"]["picture"])["layout"]
        words = str([layout["title"], layout["annotations"]]).replace("<br>", " ")
        assert first["Chart"] in words
        assert first["How it was made"][:40] in words
