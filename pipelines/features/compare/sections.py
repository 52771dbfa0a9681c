"""A comparison's charts, in sections."""

from collections.abc import Iterator

from pipelines.features.compare import verdict
from pipelines.render.charts.comparison import charts_of
from pipelines.render.charts.model import Chart
from pipelines.render.comparison import combo_table, comparison_table
from pipelines.render.document import Block, Chapter, Pair, Text
from pipelines.stats.comparison import Comparison


def chart_sections(comparison: Comparison, unit: str) -> Iterator[Chapter]:
    def drawn(topic: str) -> list[Chart]:
        return [chart() for chart in charts_of(comparison, topic, unit)]

    yield Chapter("Length", [Pair(drawn("length"))])
    fun: list[Block] = [comparison_table(comparison, unit, "fun"), Pair(drawn("fun"))]
    yield Chapter("Is it fun?", [Text(verdict.on_the_course(comparison), "note"), *fun])
    threshold = Text(verdict.on_threshold(comparison), "note")
    yield Chapter("Comebacks", [threshold, Pair(drawn("comebacks"))])
    combos = [combo_table(run, colour) for colour, run in comparison.coloured]
    meaning = Text("A chain, or combo, is all the wars of one turn.", "note")
    yield Chapter("Chains", [meaning, Pair([*drawn("chains"), *combos])])
