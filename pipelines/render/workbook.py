"""A document as a workbook: its words on one sheet, and a sheet of real numbers for each table."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import xlsxwriter

from pipelines.render.charts.model import Heatmap, Lines, Ranking, Ridges
from pipelines.render.comparison import BASELINE
from pipelines.render.document import Block, Document, Text, as_lines, flattened, with_charts
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.intervals import exact
from pipelines.stats.units import SHARE, Unit

SHEET_NAME = re.compile(r"[\w .,()-]{1,31}", re.ASCII)
WIDEST = 48  # characters
LOOKS = {
    "title": {"bold": True, "font_size": 16},
    "section": {"bold": True, "font_size": 13},
    "heading": {"bold": True},
    "header": {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"},
}


class SheetValue(NamedTuple):
    value: str | float | None
    number_format: str = ""


def write_xlsx(document: Document) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        look = cache(lambda name: book.add_format(LOOKS.get(name) or {"text_wrap": True}))
        numbers = cache(lambda pattern: book.add_format({"num_format": pattern}))
        words = book.add_worksheet("Report")
        words.set_column(0, 0, 120)
        words.write_string(0, 0, document.title, look("title"))
        lines = [Text(document.subtitle)]
        for block in with_charts(flattened(document.blocks)):
            if isinstance(block, Text) and block.style == "section":
                lines.append(Text(""))
            lines += as_lines(block)
            if table := table_of(block):
                name = sheet_name(table, book.sheetnames)
                fill(book.add_worksheet(name), table, look("header"), numbers)
                lines.append(Text(pointer_to(name, table)))
        for row, line in enumerate(lines, start=1):
            words.write_string(row, 0, str(line).lstrip(), look(line.style))
    return file.getvalue()


def pointer_to(sheet: str, table: Table) -> str:
    """A sheet has no room for a long title or a caption, nor for whose countries it ranks."""
    title = f"{table.title}: see" if table.title != sheet else "See"
    return f"{title} the sheet “{sheet}”. {table.caption}".strip()


def table_of(block: Block) -> Table | None:
    """A chart's sheet holds what it plots."""
    if isinstance(block, Lines | Ridges | Ranking):
        across, up = (None, block.x) if isinstance(block, Ranking) else (block.x, block.y)
        rows = [
            [Entry(series.name), place(x, across.unit if across else up.unit), Entry.of(y, up.unit)]
            for series in block.series
            for x, y in zip(series.x, series.y, strict=True)
        ]
        header = labels("Series", across.title if across else "Name", up.title)
        table = Table(block.title, block.caption, header, rows, short_title=block.x.title)
        return replace(table, band=block.band) if isinstance(block, Lines) else table
    if isinstance(block, Heatmap):
        rows = [
            [Entry(name), *(Entry("") if t.value is None else place(t.value, SHARE) for t in tiles)]
            for name, tiles in zip(block.rows, block.tiles, strict=True)
        ]
        return Table(block.title, "", labels(block.down, *block.columns), rows)
    return block if isinstance(block, Table) else None


def place(x: float | str, unit: Unit) -> Entry:
    return Entry(x) if isinstance(x, str) else Entry.of(exact(x), unit)


def sheet_name(table: Table, taken: Sequence[str]) -> str:
    """The first title that Excel takes whole, numbered if need be. It takes no account of case."""
    stem = next(filter(SHEET_NAME.fullmatch, (table.title, table.short_title, "Table")))
    name, number = stem, 1
    while name.lower() in map(str.lower, taken):
        number += 1
        longer = f"{stem} {number}"
        name = (
            longer if SHEET_NAME.fullmatch(longer) else f"{table.short_title or 'Table'} {number}"
        )
    return name


def fill(sheet: Any, table: Table, header_look: Any, numbers: Any) -> None:
    """`write_string` keeps a name such as =1+1 from becoming a formula."""
    rows = [[*row, *labels(*[""] * (len(table.header) - len(row)))] for row in table.rows]
    baseline = next((head.text for head in table.header if head.detail == BASELINE), "")
    heads = enumerate(table.header)
    wide = [spread(head, [row[i] for row in rows], baseline, table.band) for i, head in heads]
    for x, (title, cells) in enumerate(column for columns in wide for column in columns):
        sheet.write_string(0, x, title, header_look)
        texts = [title, *(cell.value for cell in cells if isinstance(cell.value, str))]
        sheet.set_column(x, x, min(WIDEST, max(11, *map(len, texts)) + 2))
        for y, (value, pattern) in enumerate(cells, start=1):
            if pattern and value is not None and math.isfinite(float(value)):
                sheet.write_number(y, x, value, numbers(pattern))
            elif isinstance(value, str) and value:
                sheet.write_string(y, x, value)
    sheet.freeze_panes(1, 1)


def spread(
    head: Entry, entries: list[Entry], baseline: str, band: str
) -> Iterator[tuple[str, list[SheetValue]]]:
    """One column for a reader is several for a spreadsheet: value, interval and difference."""
    yield head.text, [figure_cell(entry, "value") or SheetValue(entry.text) for entry in entries]
    if any(entry.figure and entry.figure[0].low < entry.figure[0].high for entry in entries):
        yield f"{band} from", [figure_cell(entry, "low") or SheetValue(None) for entry in entries]
        yield f"{band} to", [figure_cell(entry, "high") or SheetValue(None) for entry in entries]
    if any(entry.change for entry in entries):
        gaps = [SheetValue(e.gap, gap_pattern(e)) for e in entries]
        yield "Difference" + (f" from the baseline, {baseline}" if baseline else ""), gaps
        yield (
            "Beyond noise",
            [SheetValue(e.change and ("yes" if e.strong else "no")) for e in entries],
        )


def figure_cell(entry: Entry, part: str) -> SheetValue | None:
    if entry.figure is None or not math.isfinite(value := getattr(entry.figure[0], part)):
        return None
    estimate, unit = entry.figure
    # As in print, a figure shares its decimals with its interval, and something isn't nothing.
    decimals = max(unit.fit(estimate).decimals, unit.decimals_of(estimate.high))
    return SheetValue(value, pattern_of(unit, decimals))


def gap_pattern(entry: Entry) -> str:
    if entry.figure is None or entry.gap is None:
        return ""
    unit = entry.figure[1]
    return pattern_of(unit, unit.decimals_of(entry.gap) if entry.strong else 0)


def pattern_of(unit: Unit, decimals: int) -> str:
    if unit.scale == 100:
        return f"0.{'0' * max(2, decimals)}%"
    places = "0" * max(unit.decimals, decimals)
    return f"#,##0.{places}".rstrip(".") + (f'"{unit.suffix}"' if unit.suffix else "")
