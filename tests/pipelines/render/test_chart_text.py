"""Users' text stays text in Matplotlib, Plotly and Typst."""

import io
import json
from urllib.parse import quote
from xml.etree import ElementTree

import matplotlib
import pytest
from pypdf import PdfReader

from engine import Rules, Variant
from engine.rules.countries import COUNTRY
from pipelines import balance, compare, sweep
from pipelines.render.charts import paper, screen
from pipelines.render.charts.standalone import plotly_figure
from pipelines.render.comparison import war_rates
from pipelines.render.document import Document, Pair
from pipelines.render.pdf import write_pdf
from tests.pipelines.render.hostile_charts import NAMES, charts_naming

TAGGED = "<i>x</i>"


def words_on_paper(chart):
    drawn = ElementTree.fromstring(paper.svg(chart))
    return [each.text for each in drawn.iter("{http://www.w3.org/2000/svg}text")]


def pdf_text(data):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


@pytest.mark.parametrize("name", NAMES)
def test_paper_has_a_name_as_it_was_typed(name):
    for kind, chart in charts_naming(name).items():
        if kind != "categories":  # only sweeps have them, and those are never typeset
            assert name in words_on_paper(chart), kind


def test_a_users_own_matplotlib_style_is_neither_used_nor_changed():
    with matplotlib.rc_context({"text.usetex": True}):
        assert NAMES[0] in words_on_paper(charts_naming(NAMES[0])["ranking"])
        assert matplotlib.rcParams["text.usetex"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [NAMES[0], "Ours 日本 \uffff", "Ours" + "W" * 296])
def test_any_name_can_be_typeset_in_any_chart(name):
    charts = list(charts_naming(name).values())[3:]
    printed = pdf_text(write_pdf(Document("", "", [Pair(charts)])))
    assert printed.count(name[:4]) >= 3 * len(charts)  # in its title, its caption and its plot


def test_no_tag_reaches_plotly():
    for kind, chart in charts_naming(TAGGED).items():
        for figure in (screen.figure(chart), plotly_figure(chart, made=TAGGED).to_dict()):
            sent = json.dumps(figure, default=str)
            assert "<i>" not in sent, kind
            assert "&lt;i&gt;x&lt;/i&gt;" in sent, kind


@pytest.mark.slow
def test_no_name_of_a_variant_a_player_or_a_country_reaches_plotly_from_a_result():
    rules = Rules.preset("mad", names=[TAGGED, "Bo"], new_countries={TAGGED: {"strikes": 1}})
    ours, quick = Variant(TAGGED, "mad", rules.change(styles="hawk")), {"games": 20}
    seats = {"countries.1": [TAGGED, "usa"]}
    results = [
        compare(ours, "classic", **quick),
        balance(ours, **quick),
        sweep(ours, seats, **quick),
        sweep(ours, seats | {f"extra_cards.{COUNTRY.write(TAGGED)}": [0, 2]}, **quick),
    ]
    for result in results:
        sent = json.dumps([each.to_dict() for each in result.figures.values()], default=str)
        assert "<i>" not in sent
        assert "&lt;i&gt;" in sent


@pytest.mark.slow
def test_a_country_with_dollars_in_its_name_is_in_the_pdfs(warlab, tmp_path):
    line = f"mad?styles=hawk&new_countries={quote(NAMES[0])}.strikes:2&name={quote(NAMES[1])}"
    for command in (
        ["report", line],
        ["rules", line, "--since", "mad?styles=hawk", "--players", 2],
    ):
        assert warlab(*command, "--games", 100, "--out", "out.pdf").code == 0
        printed = pdf_text((tmp_path / "out.pdf").read_bytes())
        assert NAMES[0] in printed
        assert NAMES[1] in printed


def test_how_often_wars_come_names_its_rows():
    found = compare({"Ours": "classic", "Theirs": "20xx"}, games=50)
    chart = war_rates(found.comparison, "minutes")
    rates = found.table.filter(measure="wars_a_minute")["value"]
    assert {"Ours", "Theirs", *(f"{rate:.2f}" for rate in rates)} <= set(words_on_paper(chart))
    assert screen.figure(chart)["layout"]["yaxis"]["ticktext"] == ["Ours", "Theirs"]
