"""A log's text as a table: its separator, its header and its rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine import InputError
from engine.reading.text_files import LARGEST_FILE
from pipelines.features.playtests.headings import role_of
from pipelines.features.playtests.times import UNIT, is_number, is_plainly_a_time, may_be_a_time

MOST_ROWS, MOST_COLUMNS = 10_000, 100
LONGEST_CELL = 300  # characters; no time or name is longer, and patterns slow down on more
LINES_IN_A_CELL = 20  # at most, so that a quote that is never closed spoils only its own row
SPACED = re.compile(
    rf"(?:\d[\d.,:]{{0,12}} ?{UNIT} ?)+(?:(?<! )\d\d?\b)?|\S+(?: \([^()]*\))?", re.IGNORECASE
)
FIGURES = re.compile(rf"^\W?\d[\d.,/e+-]*$|\d:\d\d|[\d½] ?{UNIT}|an hour", re.IGNORECASE)
INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u2060\ufeff]")
OTHER_FORMATS = {
    "HTML": r"<(!doctype html|html|table)\b",
    "XML": r"<[?\w][^>\n]*>\s*<",
    "JSON": r"[\[{]\s*[\[{\"]",
    "RTF": r"\{\\rtf",
}


@dataclass(frozen=True)
class Row:
    number: int  # from 1, as an editor or a spreadsheet has it
    cells: Sequence[str]
    text: str
    follows_a_gap: bool = False

    def __getitem__(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    @cached_property
    def has_figures(self) -> bool:
        return any(map(FIGURES.search, self.cells))

    @cached_property
    def roles(self) -> int:
        """How many kinds of known heading it has."""
        return len(set(map(role_of, self.cells[:MOST_COLUMNS])) - {"", "game"})


@dataclass(frozen=True)
class Grid:
    """Without its blank rows."""

    separator: str  # none if the rows are notes, each of one cell
    above: Sequence[Row]
    header: Row | None
    body: Sequence[Row]

    @property
    def headings(self) -> int:
        return self.header.roles if self.header else 0

    @property
    def is_headed(self) -> bool:
        if not self.header or self.header.width < 2:
            return False
        if self.separator == " ":
            return self.headings > max(1, self.header.width / 2)
        return self.headings > 1 or any(row.cells[1:] and row.has_figures for row in self.body)

    @property
    def is_regular(self) -> bool:
        """Every row with a number in it is cut, and most have a time in the same place."""
        rows = [row for row in self.body if re.search(r"\d", row.text)]
        if any(len(row.cells) < 2 for row in rows):
            return False
        columns = zip(*(row.cells[:MOST_COLUMNS] for row in rows), strict=False)
        timed = sum(2 * sum(map(may_be_a_time, cells)) > len(rows) for cells in columns)
        return timed > (self.separator == " ")  # as any note has spaces


def refuse_if_long(text: str) -> None:
    if len(text) > LARGEST_FILE:
        raise InputError(f"The log is over the limit of {LARGEST_FILE:,} characters.")
    if len(text.splitlines()) > MOST_ROWS:
        raise InputError(f"The log is over the limit of {MOST_ROWS:,} rows.")


def other_format(name: str) -> InputError:
    return InputError(
        f"Warlab doesn't read {name}. Save the log as CSV or xlsx, with a row for each game."
    )


@lru_cache(maxsize=4)
def grids_of(text: str) -> tuple[Grid, ...]:
    """The table that its header shows. Without one: its lines, then any table that they make."""
    refuse_if_long(text)
    text = INVISIBLE.sub("", text)
    for name, opening in OTHER_FORMATS.items():
        if re.match(opening, text.lstrip(), re.IGNORECASE):
            raise other_format(name)
    lines = listed(text) or text.splitlines()
    comma = ", " if 2 * text.count(", ") > text.count(",") and '"' not in text else ","
    used = (each for each in ("\t", ";", comma, "|", " ") if each in "".join(lines))
    tables = [divided(lines, separator) for separator in used]
    if headed := [grid for grid in tables if grid.is_headed]:
        return (max(headed, key=lambda grid: (grid.separator != " ", grid.headings)),)
    return (divided(lines, ""), *(grid for grid in tables if grid.is_regular))[:2]


def listed(text: str) -> list[str]:
    """The times of one line such as `20, 15`. But `12:30, 204` may be a time and its turns."""
    if "\n" in (line := text.strip().rstrip(",;")) or may_be_a_time(line):
        return []
    times = re.split(r"; ?|\t|, ", line)
    times = times if len(times) > 1 else SPACED.findall(line.replace(",", " "))
    refuse_if_long("\n".join(times))
    test = may_be_a_time if len(times) > 4 or all(map(is_number, times)) else is_plainly_a_time
    return times if 2 * sum(map(test, times)) > len(times) > 1 else []


def divided(lines: Sequence[str], separator: str) -> Grid:
    rows = list(rows_of(lines, separator))
    if (place := header_place(rows)) is None:
        return Grid(separator, [], None, rows)
    return Grid(separator, rows[:place], rows[place], rows[place + 1 :])


def rows_of(lines: Sequence[str], separator: str) -> Iterator[Row]:
    start, follows_a_gap = 0, False
    while start < len(lines):
        cut, taken = cells_in(lines[start : start + LINES_IN_A_CELL], separator)
        cells = [" ".join(cell.split()) for cell in cut]
        text = (" " if separator == " " else ", ").join(filter(None, cells))
        if is_filled := bool(re.search(r"\w", text)):  # and not a ruled line
            yield Row(start + 1, [cell[:LONGEST_CELL] for cell in cells], text, follows_a_gap)
        start, follows_a_gap = start + taken, not is_filled


def cells_in(lines: Sequence[str], separator: str) -> tuple[list[str], int]:
    """Of the first row, and the number of lines that it takes."""
    if separator in ("", " "):
        return SPACED.findall(lines[0]) if separator else [lines[0]], 1
    if separator == ", ":
        return re.split(r"(?<!\d),|,(?!\d\d?(?![\d:]))", lines[0]), 1  # and not that of 12,5
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[0].split(separator), 1


def header_place(rows: Sequence[Row]) -> int | None:
    """The row of words with most known headings, or else the one above the first figures."""
    first = next((place for place, row in enumerate(rows) if row.has_figures), 0)
    # A few figures may stand above it, as in `Players: 2`, but below more it is a tally's.
    wordy = [
        n for n, row in enumerate(rows[: min(first + 3, len(rows) - 1)]) if not row.has_figures
    ]
    best = max(wordy, key=lambda n: (rows[n].roles, n < first, n), default=0)
    if wordy and rows[best].roles > 1:
        return best
    if not first:
        return None
    last, *below = rows[first - 1 :]
    # In `gave up, Mia`, Mia is no heading if she has won a game in that column.
    is_a_game = any(cell and cell == row[n] for row in below for n, cell in enumerate(last.cells))
    is_full = last.width >= below[0].width > 1
    return first - 1 if (last.roles or is_full) and not is_a_game else None
