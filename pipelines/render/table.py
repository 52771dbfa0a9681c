"""A table as people read it, for any medium to lay out: terminal, page, PDF or workbook."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pipelines.stats.intervals import Estimate
from pipelines.stats.units import Rounding, Unit

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Entry:
    text: str
    detail: str = ""  # smaller, beside or under the text
    change: str = ""  # against a baseline
    strong: bool = False  # worth the reader's eye
    colour: int | None = None  # a variant's
    hint: str = ""
    figure: tuple[Estimate, Unit] | None = None  # what the text was rounded from
    gap: float | None = None  # and what `change` was

    @classmethod
    def of(cls, estimate: Estimate, unit: Unit, strong: bool = False) -> "Entry":
        return replace(cls.rounded(estimate, unit.fit(estimate)), strong=strong)

    @classmethod
    def rounded(cls, estimate: Estimate, rounding: Rounding) -> "Entry":
        """For a figure that shares its decimals with others."""
        figure = (estimate, rounding.unit) if not math.isnan(estimate.value) else None
        return cls(rounding.say(estimate.value), rounding.interval(estimate), figure=figure)


@dataclass(frozen=True)
class Table:
    """The first entry of each row is its label. A row of one entry heads those below it."""

    title: str
    caption: str
    header: Sequence[Entry]
    rows: Sequence[Sequence[Entry]]
    prose: bool = False  # its columns hold words, not figures
    short_title: str = ""  # for where the title might not fit
    band: str = "95%"  # what its figures' intervals hold
    stands_in: bool = False  # for a chart, and is shown only where none can be drawn
    folded: bool = False  # a page shows it only when asked
    is_form: bool = False  # on paper, its empty cells have room to write in


def labels(*texts: str) -> list[Entry]:
    return [Entry(text) for text in texts]


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(map(as_text, row) for row in (header, *rows))
    return file.getvalue().encode("utf-8-sig")


def as_text(value: object) -> object:
    """A spreadsheet would run text that looks like a formula."""
    is_risky = isinstance(value, str) and value.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{value}" if is_risky else value
