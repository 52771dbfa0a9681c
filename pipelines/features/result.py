"""What every answer offers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import polars as pl

from engine import InputError
from engine.reading.spelling import fold
from engine.words import quoted, series
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, flattened, lead
from pipelines.stats.intervals import Estimate

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Kinds = Mapping[str, type | pl.DataType]

ESTIMATE = {"value": float, "low": float, "high": float}
MEASURED = {"measure": str, **ESTIMATE}


def frame(columns: Kinds, rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    """An `Estimate` in a row fills three columns."""
    flat = [[cell for entry in row for cell in cells_of(entry)] for row in rows]
    return pl.DataFrame(flat, dict(columns), orient="row")


def cells_of(entry: object) -> list[object]:
    """What isn't known is null. A length that never comes stays infinite."""
    if not isinstance(entry, Estimate):
        return [entry]
    return [None if math.isnan(n) else float(n) for n in (entry.value, entry.low, entry.high)]


class Answer(ABC):
    """What a question found, as the page, the command and the report all show it."""

    @abstractmethod
    def answer(self) -> list[str]:
        """Internal: the headline, and the sentences that follow it."""

    def details(self) -> Iterable[Block]:
        """Internal: the charts, tables and notes under the answer."""
        return ()

    def data(self) -> Any:
        """Internal: what `--json` prints, if there is a command."""
        raise NotImplementedError

    def blocks(self) -> list[Block]:
        return [*lead(*self.answer()), *self.details()]


class Result(Answer):
    """An answer. As a cell's last line, it shows itself in words and tables.

    `headline` is its first sentence, `table` its figures in Polars, and `figure()` a Plotly chart.
    """

    def _charts(self) -> Iterable[Chart]:
        return (block for block in flattened(self.details()) if isinstance(block, Chart))

    @abstractmethod
    def _table(self) -> pl.DataFrame: ...

    @property
    def headline(self) -> str:
        """The answer, in a sentence or two."""
        return self.answer()[0]

    @property
    def table(self) -> pl.DataFrame:
        """A row for each figure: its `measure`, its `value`, and the `low` and `high` of its 95%
        interval. Shares run from 0 to 1."""
        return self._table()

    @property
    def figures(self) -> dict[str, "Figure"]:
        """Every chart as a Plotly figure, by its title."""
        return {title: drawn(chart) for title, chart in self._by_title.items()}

    def figure(self, title: str | None = None) -> "Figure":
        """The main chart as a Plotly figure, or the one with these words in its title."""
        if not (charts := self._by_title):
            raise InputError(f"There is nothing to draw. {self.headline}")
        return drawn(charts[next(iter(charts)) if title is None else title_like(title, [*charts])])

    @cached_property
    def _by_title(self) -> dict[str, Chart]:
        return {chart.title: chart for chart in self._charts()}

    def __repr__(self) -> str:
        with pl.Config(tbl_width_chars=160, tbl_rows=60):
            return f"{self.headline}\n{self.table}"

    def _repr_html_(self) -> str:
        # Imported here and in `drawn`, so that the commands don't wait for Jinja2 or Plotly.
        from pipelines.render.web import result_html

        return result_html(self.blocks(), [*self._by_title])


def drawn(chart: Chart) -> "Figure":
    from pipelines.render.charts.standalone import plotly_figure

    return plotly_figure(chart)


def title_like(words: str, titles: list[str]) -> str:
    exact = [title for title in titles if fold(title) == fold(words)]
    found = exact or [title for title in titles if fold(words) in fold(title)]
    if len(found) != 1:
        problem = "Several charts have" if found else "No chart has"
        choices = series((f"“{title}”" for title in found or titles), "or")
        raise InputError(f"{problem} {quoted(words)} in the title. Choose {choices}.")
    return found[0]
