"""`sweep`."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl

from engine import InputError, Rules
from engine.reading.spelling import fold
from engine.words import quoted
from pipelines.features.arguments import Changes, RulesLike, pace_from, variant_of, warn_of_idle
from pipelines.features.result import MEASURED, Result, drawn, frame
from pipelines.features.sweep.findings import (
    estimate_in,
    impossible_cells,
    sweep_chart,
    sweep_headline,
    sweep_table,
)
from pipelines.features.sweep.sweep import GAMES_A_CELL, Sweep, Varied, play_sweep
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, listed
from pipelines.render.progress_bars import Progress, running
from pipelines.stats.measures import (
    COMPARED,
    EXPERTS_EDGE,
    MEASURES,
    SPELLINGS,
    Measure,
    measure_named,
)
from pipelines.store.store import Store

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

log = logging.getLogger("warlab")

USUAL_COLUMNS = ("typical_minutes", "long_minutes", "comebacks", "wars")

Vary = Mapping[str, Iterable[object]] | Iterable[tuple[str, Iterable[object]]]


@dataclass(frozen=True, repr=False, eq=False)
class SweepResult(Result):
    """A grid of settings, measured.

    `table` has a column for each varied setting, and a row for each cell and `measure`. A cell that
    can't be played has nulls, and its `problem`.
    """

    grid: Sweep
    leading: Measure
    colour: int = 0

    def figure(self, title: str | None = None) -> "Figure":
        """The leading measure's chart, or another's: by its key, such as "wars", or its title."""
        if title is not None and fold(title) in SPELLINGS:
            return drawn(sweep_chart(self.grid, measure_named(title)))
        return super().figure(None if title == self.leading.key else title)

    def answer(self) -> list[str]:
        return [sweep_headline(self.grid, self.leading)]

    def chart(self) -> Chart:
        return sweep_chart(self.grid, self.leading, self.colour)

    def cells(self) -> list[Block]:
        others = [MEASURES[key] for key in USUAL_COLUMNS if key != self.leading.key]
        return [
            *listed("× can't be played", impossible_cells(self.grid)),
            sweep_table(self.grid, [self.leading, *others]),
        ]

    def details(self) -> list[Block]:
        return [self.chart(), *self.cells()]

    def data(self) -> list[dict[str, Any]]:
        return self.grid.data()

    def _measures(self) -> list[Measure]:
        played = [cell.run for cell in self.grid.cells if cell.run]
        others = [each for each in MEASURES.values() if any(map(each.matters, played))]
        return [self.leading, *(each for each in others if each.key != self.leading.key)]

    def _table(self) -> pl.DataFrame:
        varied = self.grid.varied
        shown = [dict(zip(each.values, column_of(each), strict=True)) for each in varied]
        kinds = {each.key: type(column_of(each)[0]) for each in varied}
        rows = (
            [
                *(column[value] for column, value in zip(shown, cell.values, strict=True)),
                *(measure.key, estimate_in(cell, measure)),
                *((cell.run.run, None) if cell.run else (None, cell.problem)),
            ]
            for measure in self._measures()
            for cell in self.grid.cells
        )
        return frame({**kinds, **MEASURED, "run": str, "problem": str}, rows)

    def _charts(self) -> Iterator[Chart]:
        return (sweep_chart(self.grid, measure) for measure in self._measures())


def column_of(varied: Varied) -> list[object]:
    """Numbers and switches stay what they are. All else is text, as it would be typed."""
    values = varied.sizes or varied.values
    is_plain = all(isinstance(value, int) for value in values)
    return list(values if is_plain else map(varied.write, values))


def sweep(
    rules: RulesLike,
    vary: Vary,
    *,
    measure: str = "typical_minutes",
    settings: Changes | None = None,
    games: int = GAMES_A_CELL,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    progress: Progress = True,
) -> SweepResult:
    """Varies one or two settings, and measures every combination.

    >>> found = sweep("classic", {"deck": [20, 36, 52], "jokers": range(0, 5, 2)})
    >>> found.figure("comebacks")

    Args:
        rules: A preset or a named game, a rules file, `Rules` or a `Variant`.
        vary: The values of each setting, or of "deck": its number of cards, jokers aside. They are
            a list, a range, or text such as "0..8:2".
        measure: The one to lead with. The table has them all, and "experts_edge" if it leads.
        games: For each cell.

    The other arguments are as in `compare`.
    """
    variant, leading = warn_of_idle(variant_of(rules, settings)), measure_named(measure, COMPARED)
    played = (variant, read_vary(vary, variant.rules), Store(), games, seed, pace_from(pace, think))
    with running("Playing every cell", progress, workers):
        grid = play_sweep(*played, leading is EXPERTS_EDGE, kept=True)
    for warning in grid.warnings():
        log.warning("%s", warning)
    return SweepResult(grid, leading)


def read_vary(vary: Vary, rules: Rules) -> list[Varied]:
    try:
        pairs = [
            (key, given) for key, given in (vary.items() if isinstance(vary, Mapping) else vary)
        ]
    except (TypeError, ValueError):
        raise InputError(
            f'vary must be a dict such as {{"jokers": [0, 2]}}, not {quoted(vary)}.'
        ) from None
    return [Varied.named(str(key), given, rules) for key, given in pairs]
