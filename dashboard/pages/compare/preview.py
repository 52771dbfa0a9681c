"""All on the first screen that a move changes, as it is sent to the browser."""

import json
from dataclasses import dataclass

from markupsafe import Markup

from dashboard.widgets.display import WIDGETS, across_variants
from engine.words import count
from pipelines.features.compare import verdict
from pipelines.render import markup
from pipelines.render.charts import screen
from pipelines.render.charts.comparison import charts_of
from pipelines.render.charts.data import how_made
from pipelines.render.charts.model import Chart, Heatmap, Lines
from pipelines.render.comparison import comparison_table
from pipelines.stats.comparison import Comparison

NO_MOVE_YET = "Move a control, and see here what that changes."


@dataclass(frozen=True)
class Preview:
    comparison: Comparison
    topic: str
    unit: str

    def chart(self) -> Chart:
        return charts_of(self.comparison, self.topic, self.unit)[0]()

    def made(self, chart: Chart) -> str:
        assert not isinstance(chart, Heatmap)
        runs = self.comparison.summaries
        games = (isinstance(chart, Lines) and chart.games) or runs[0].games
        pace = runs[0].pace if chart.x.unit.length == "minutes" else None
        played = count(games, "game") + (" of each" if len(runs) > 1 else "")
        return how_made(played, runs[0].seed, (run.variant for run in runs), pace)

    def answer(self) -> Markup:
        return part(
            "answer", WIDGETS.answer("Compare", verdict.headline(self.comparison, self.unit), ())
        )

    def last_move(self) -> Markup:
        said = verdict.last_move(self.comparison, self.unit, self.topic) or NO_MOVE_YET
        colours = [self.comparison.coloured[place][0] for place in self.comparison.before]
        return part("move", WIDGETS.last_move(said, colours))

    def figures(self) -> Markup:
        return part(
            "figures", across_variants(comparison_table(self.comparison, self.unit, self.topic))
        )

    def as_json(self) -> str:
        parts = [self.answer(), heading(chart := self.chart()), self.last_move(), self.figures()]
        return json.dumps({"html": "".join(parts), "figure": screen.as_json(screen.figure(chart))})


def heading(chart: Chart) -> Markup:
    return part("heading", markup.chart_heading(chart))


def part(name: str, content: Markup) -> Markup:
    """Named, so that `preview.js` can put another preview's in its place."""
    return Markup(WIDGETS.part(name, content))
