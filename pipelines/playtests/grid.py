"""A log's text as rows and cells: its separator, its header, and what is above that."""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

from engine import InputError
from pipelines.playtests.headings import role_of
from pipelines.playtests.jottings import Jotting, are_jottings, names_in
from pipelines.playtests.times import (
    HOURS,
    NUMBER,
    UNIT,
    in_figures,
    is_plainly_a_time,
    may_be_a_time,
)

SEPARATORS = "\t;,|"
SPACED = re.compile(
    rf"\d ?{HOURS} ?\d\d?(?![\w:]| {UNIT})"
    rf"|(?:(?:\d+:\d\d|{NUMBER}) ?{UNIT} ?)+(?:(?<! )\d\d?\b)?|\S+(?: \(.*?\))?",
    re.IGNORECASE,
)
LONGEST_NOTE = 300  # characters
JOTTED = ("Time", "Winner", "Turns")
CLOCK_AND_NUMBER = re.compile(r"[\d:]+:\d\d,\d")  # likelier than tenths of a second
BARE_COMMA, DECIMAL = re.compile(r",(?=\S)"), re.compile(r"(?<![\d:.,\"])\d+,\d{1,2}(?![\d:])")
MOST_COLUMNS = 100
MOST_OF_ONE_GAME = 4  # numbers in a row
INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class LogRow:
    number: int  # from 1, as an editor or a spreadsheet has it
    cells: Sequence[str]
    jotted: str = ""  # the note that they were picked out of

    def __getitem__(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def text(self) -> str:
        return self.jotted or ", ".join(filter(None, self.cells))

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    @cached_property
    def has_a_time(self) -> bool:
        return any(map(may_be_a_time, self.cells))

    @cached_property
    def roles(self) -> int:
        """How many of its cells are known headings."""
        return 0 if self.has_a_time else sum(bool(role_of(cell)) for cell in self.cells)


@dataclass(frozen=True)
class Grid:
    """Without its blank rows."""

    separator: str
    above: Sequence[LogRow]
    header: LogRow | None
    body: Sequence[LogRow]

    @property
    def headings(self) -> int:
        return self.header.roles if self.header else 0

    @property
    def is_jotted(self) -> bool:
        return any(row.jotted for row in self.body)

    @cached_property
    def usual_width(self) -> int:
        """In cells, empty ones included."""
        return len(self.header.cells) if self.header else mode(len(row.cells) for row in self.body)

    @cached_property
    def rows_split(self) -> int:
        """By its separator. None count unless most are, nor does a cut through one time."""
        split = sum(len(row.cells) > 1 and row.has_a_time for row in self.body)
        lines = (self.separator.join(row.cells) for row in self.body)
        whole = sum(may_be_a_time(line) and not CLOCK_AND_NUMBER.match(line) for line in lines)
        return split if 2 * whole <= len(self.body) <= 2 * split else 0

    @property
    def has_columns(self) -> bool:
        return bool(self.rows_split) or self.headings > 1


def grid_of(text: str) -> Grid:
    lines = (text := INVISIBLE.sub("", text)).splitlines()
    if times := line_of_times(text):
        return Grid("", [], None, [LogRow(n, [time]) for n, time in enumerate(times, start=1)])
    table = as_a_table(lines)
    is_parted = table.rows_split and table.separator not in ", "
    if is_parted or max(map(len, lines), default=0) > LONGEST_NOTE:
        return table
    notes = {number: Jotting.of(line) for number, line in enumerate(lines, start=1)}
    if is_headed(table, notes) or not are_jottings(notes.values()) or is_in_columns(table, notes):
        return table
    return as_notes(notes)


def as_a_table(lines: Sequence[str]) -> Grid:
    """By the separator that finds most headings, and then splits most rows."""
    used = [s for s in SEPARATORS if s == SEPARATORS[0] or any(s in line for line in lines)]
    grids = [divided(rows_of(lines, separator), separator) for separator in used]
    if not any(grid.has_columns for grid in grids):
        spaced = divided(rows_of(lines, " "), " ")
        grids += [spaced] * spaced.has_columns
    return max(grids, key=lambda grid: (grid.headings, grid.rows_split))


def is_headed(grid: Grid, notes: Mapping[int, Jotting]) -> bool:
    """`Leo won 10-15 min` has two words that could be headings, but it has a figure too."""
    if not grid.header or grid.headings < (1 if grid.separator == "," else 2):
        return False
    return not re.search(r"\d", notes[grid.header.number].time)


def is_in_columns(grid: Grid, notes: Mapping[int, Jotting]) -> bool:
    """Its times are under one another. Spaces make a table only if they part as many names."""
    rows = [row for row in grid.body if notes[row.number].time]
    places = [n for row in rows for n, cell in enumerate(row.cells) if is_plainly_a_time(cell)]
    if not places:
        return False
    place = mode(places)
    in_line = sum(may_be_a_time(row[place]) for row in rows)
    if grid.separator != " ":
        return in_line == len(rows) or (grid.usual_width > 2 and 2 * in_line > len(rows))
    is_bare = all([*r.cells[:place], *r.cells[place + 1 :]] == notes[r.number].words for r in rows)
    return in_line == len(rows) and is_bare and len({row.width for row in rows}) == 1


def as_notes(notes: Mapping[int, Jotting]) -> Grid:
    names = names_in(notes.values())
    rows = [LogRow(n, note.cells(names), note.line) for n, note in notes.items() if note.line]
    first = next(place for place, row in enumerate(rows) if row[0])
    return Grid("", rows[:first], LogRow(0, JOTTED), rows[first:])


def line_of_times(text: str) -> list[str]:
    """As in `12:30, 8:15`. A few bare numbers might be one game's time, turns and winner."""
    times = re.split(r"[;\t]|, |(?<=\d)[, ](?=\d+:)", text.strip())
    is_a_time = may_be_a_time if len(times) > MOST_OF_ONE_GAME else is_plainly_a_time
    # In a long list, one entry that isn't a time is a game to be named, as `gave up` is.
    others = sum(not is_a_time(each) for each in times)
    is_a_list = others <= (sum(map(is_plainly_a_time, times)) > MOST_OF_ONE_GAME)
    return times if "\n" not in text.strip() and is_a_list else []


def has_times(text: str) -> bool:
    grid = grid_of(text)
    is_timed = grid.header and any(role_of(cell) == "time" for cell in grid.header.cells)
    cells = (cell for row in grid.body for cell in row.cells)
    return any(map(may_be_a_time if is_timed else is_plainly_a_time, cells))


def rows_of(lines: Sequence[str], separator: str) -> list[LogRow]:
    if separator == " ":
        records = list(enumerate(map(SPACED.findall, map(in_figures, lines)), start=1))
    else:
        records = csv_records(with_decimals_whole(lines) if separator == "," else lines, separator)
    rows = [LogRow(number, [" ".join(cell.split()) for cell in cells]) for number, cells in records]
    return [row for row in rows if row.width]


def with_decimals_whole(lines: Sequence[str]) -> Sequence[str]:
    """Where every other comma has a space after it, that of `12,5` is a decimal one."""
    rest = DECIMAL.sub("", "\n".join(lines))
    if ", " not in rest or '"' in rest or BARE_COMMA.search(rest):
        return lines
    return [DECIMAL.sub(lambda number: number[0].replace(",", "."), line) for line in lines]


def csv_records(lines: Sequence[str], separator: str) -> list[tuple[int, list[str]]]:
    """Each with the line that it starts on. A quote that is never closed spoils only its own."""
    records, start = [], 0
    while start < len(lines):
        rest = (lines[number] + "\n" for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = lines[start].split(separator), 1
        records.append((start + 1, cells))
        start += taken
    return records


def divided(rows: Sequence[LogRow], separator: str) -> Grid:
    timed = [place for place, row in enumerate(rows) if row.has_a_time]
    if not timed:
        return Grid(separator, [], None, rows)
    place = header_place(rows, timed)
    if place is None:
        return Grid(separator, [], None, rows)
    return Grid(separator, rows[:place], rows[place], rows[place + 1 :])


def header_place(rows: Sequence[LogRow], timed: Sequence[int]) -> int | None:
    """The row with most known headings, or else a full row of words just above the first time."""
    # Below a game, one word that could be a heading is likelier a remark, as in `no time`.
    game = next((n for n in timed if is_plainly_a_time(rows[n][0])), len(rows))
    upper = [n for n in range(timed[len(timed) // 2]) if n < game or rows[n].roles > 1]
    best = max(upper, key=lambda n: (rows[n].roles, rows[n + 1].has_a_time), default=None)
    if best is not None and rows[best].roles and rows[best].width > 1:
        return best
    first = timed[0]
    is_full = first and rows[first - 1].width >= rows[first].width
    if is_full and rows[first].width > 1 and not is_like_a_game(rows[first - 1], rows[first:]):
        return first - 1
    is_alone = best is not None and rows[best].roles and rows[timed[-1]].width == 1
    return best if is_alone else None


def is_like_a_game(row: LogRow, below: Sequence[LogRow]) -> bool:
    """In `gave up, Mia`, Mia is no heading if she has won a game in that column."""
    games = (game for game in below if game.has_a_time)
    return any(cell and cell == game[n] for game in games for n, cell in enumerate(row.cells))


def refuse_if_empty(grid: Grid) -> None:
    if not any(row.has_a_time for row in grid.body):
        raise InputError(
            "The log has no games. It needs a row for each, with a time such as 12:30 or 12 min."
        )
