"""All on the first screen that a move changes, as it is sent to the browser."""

from dataclasses import dataclass

from markupsafe import Markup

from dashboard.widgets.display import WIDGETS
from pipelines.analysis import verdict
from pipelines.analysis.comparison import Comparison
from pipelines.charts.comparison import charts_of
from pipelines.charts.model import Chart
from pipelines.reports import markup
from pipelines.tables.comparison import comparison_table

NO_MOVE_YET = "Move a control, and see here what that changes."


@dataclass(frozen=True)
class Screenful:
    comparison: Comparison
    topic: str
    unit: str

    def chart(self) -> Chart:
        return charts_of(self.comparison, self.topic, self.unit)[0]()

    def answer(self) -> Markup:
        return part(
            "answer", WIDGETS.answer("Compare", verdict.headline(self.comparison, self.unit), ())
        )

    def last_move(self) -> Markup:
        said = verdict.last_move(self.comparison, self.unit) or NO_MOVE_YET
        colours = [self.comparison.coloured[place][0] for place in self.comparison.before]
        return part("move", WIDGETS.last_move(said, colours))

    def figures(self) -> Markup:
        return part(
            "figures", markup.table(comparison_table(self.comparison, self.unit, self.topic))
        )


def heading(chart: Chart) -> Markup:
    return part("heading", markup.chart_heading(chart))


def part(name: str, content: Markup) -> Markup:
    """Named, so that `preview.js` can put another screenful's in its place."""
    return Markup(WIDGETS.part(name, content))
