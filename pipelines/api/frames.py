"""Estimates as Polars tables. A figure is a row, so that a new measure moves no column."""

import math
from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from pipelines.analysis.intervals import Estimate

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
