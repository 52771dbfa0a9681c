"""What Plotly really draws of users' text: on a page, under the pointer, and in a download."""

import json

import pytest
from plotly.offline import get_plotlyjs

from engine import Rules
from pipelines.features.replay.charts import held_figure
from pipelines.features.replay.replay import Replay
from pipelines.render.charts import screen
from pipelines.render.charts.standalone import plotly_figure
from tests.pipelines.render.hostile_charts import NAMES, charts_naming

DRAW = """async ({ data, layout }) => {
    const place = document.body.appendChild(document.createElement("div"));
    await Plotly.newPlot(place, data, { ...layout, width: 900 });
    const words = (within) => [...place.querySelectorAll(`${within} text`)].map(t => t.textContent);
    const found = { drawn: words(""), hovered: [] };
    for (const curveNumber of data.keys()) {
        if (data[curveNumber].hoverinfo == "skip" || !data[curveNumber].x.length) continue;
        Plotly.Fx.hover(place, [{ curveNumber, pointNumber: 0 }]);
        await new Promise(done => setTimeout(done, 60));
        found.hovered.push(...words(".hoverlayer"));
    }
    Plotly.purge(place);
    place.remove();
    return found;
}"""


@pytest.fixture(scope="module")
def draw(browser):
    page = browser.new_page()
    page.add_script_tag(content=get_plotlyjs())
    yield lambda figure: page.evaluate(DRAW, json.loads(figure))
    page.close()


def has(name, words):
    return any(name in each for each in words)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_as_it_was_typed(draw, name):
    for kind, chart in charts_naming(name).items():
        shown = draw(screen.as_json(screen.figure(chart)))
        assert has(name, shown["drawn"]), kind
        assert has(name, shown["hovered"]) or kind == "ridges", kind  # whose bars name nobody
        downloaded = draw(plotly_figure(chart, made=name).to_json())["drawn"]
        assert sum(name in each for each in downloaded) >= 4, kind  # title, caption, plot and note


@pytest.mark.slow
def test_a_replay_names_a_player_in_full_under_the_pointer(draw):
    name = "<b>Zoë & Co</b> $5"
    figure = held_figure(Replay.of(Rules(names=[name, "Bo"])), 0)
    assert has(name, draw(screen.as_json(figure))["hovered"])
