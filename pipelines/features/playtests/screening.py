"""Why a row of a log isn't one game that was played to its end."""

import re
from collections.abc import Mapping, Sequence

from engine.words import quoted
from pipelines.features.playtests.columns import NO, YES, Column
from pipelines.features.playtests.grid import Grid, Row
from pipelines.features.playtests.notes import Note
from pipelines.features.playtests.times import why_no_time

MARKS = ("finished", "abandoned", "quantity")  # the roles of the columns that are read here
SUMMARY = re.compile(
    r"(\w+ )?((sub)?totals?|sum(me|mary)?|averages?|avg|mean|median|longest|shortest|fastest|"
    r"slowest|quickest|m(ax|in)imum|count|tally|games|wins|draws|victories)\b( \S+){0,3}\W*",
    re.IGNORECASE,
)
GIVEN_UP = re.compile(
    r"(?<!nearly )(?<!almost )\b(gave up|given up|abandoned|aborted|unfinished|incomplete|dnf"
    r"|(not|never|didn['’]?t) finish(ed)?)\b",
    re.IGNORECASE,
)
STOPPED = re.compile(r"\b(stopped|quit|endless|out of time)\b", re.IGNORECASE)  # perhaps for tea
DONE = re.compile(r"finished|completed?|done|ok|played|ended|lost|loss|draw", re.IGNORECASE)
NOT_ENDED = (
    "It wasn't played to the end. If only long games are given up, the pace that fits the times "
    "of the others is too quick."
)


def as_a_tally(text: str) -> str:
    return f"{quoted(text)} sums up other rows."


def of_a_note(text: str, note: Note) -> str:
    if GIVEN_UP.search(text) or STOPPED.search(text):
        return NOT_ENDED
    if note.time and SUMMARY.fullmatch(note.words) and not note.said_to_win:
        return as_a_tally(text)
    return "" if note.time else why_no_time(text)


def of_a_table(grid: Grid, columns: Sequence[Column], chosen: Mapping[str, Column]) -> list[str]:
    """For each row of its body: the reason, if there is one."""
    marked = [marks_in(column) for column in columns if column.role in MARKS]
    winners = chosen["winner"].cells if "winner" in chosen else [""] * len(grid.body)
    return [
        misshapen(row, grid, chosen["time"])
        or (as_a_tally(row.text) if is_a_tally else "")
        or (NOT_ENDED if GIVEN_UP.search(row.text) or STOPPED.search(winner or row.text) else "")
        or next(filter(None, marks), "")
        for row, is_a_tally, winner, *marks in zip(
            grid.body, tallies(grid.body, columns, winners), winners, *marked, strict=True
        )
    ]


def misshapen(row: Row, grid: Grid, time: Column) -> str:
    if grid.header and row.text.casefold() == grid.header.text.casefold():
        return "It is the header again."
    number = f"{row[time.places[0]]},{row[time.places[0] + 1]}"
    is_too_wide = len(row.cells) > len((grid.header or grid.body[0]).cells)
    if grid.separator == "," and is_too_wide and re.fullmatch(r"\d+,\d+\D*", number):
        return f"It has a cell too many. If {quoted(number)} is one time, use a point."
    return ""


def marks_in(column: Column) -> list[str]:
    if column.role == "quantity":
        several = "It is of {} games. Give each game a row of its own."
        return ["" if YES.fullmatch(n or "1") else several.format(quoted(n)) for n in column.cells]
    if column.role == "abandoned":
        return [NOT_ENDED if cell and not NO.fullmatch(cell) else "" for cell in column.cells]
    done = {cell for cell in column.filled if YES.fullmatch(cell) or DONE.fullmatch(cell)}
    if not done and not column.is_of_flags:  # it says how they ended, and not whether
        return [""] * len(column.cells)
    # A blank is a box that wasn't ticked, unless other cells say so in words.
    done |= set() if done.issuperset(column.filled) else {""}
    return ["" if cell in done else NOT_ENDED for cell in column.cells]


def tallies(rows: Sequence[Row], columns: Sequence[Column], winners: Sequence[str]) -> list[bool]:
    """A row with a tally's label, and the last rows if a gap sets them off and they are unlike."""
    found = [False] * len(rows)
    for column in columns:
        has_figures = column.is_mostly(lambda cell: cell[0].isdigit())
        # "Ann wins" is a game if that is how the column's first games are written.
        is_usual = all(map(SUMMARY.fullmatch, column.filled[:2]))
        for n, (row, cell) in enumerate(zip(rows, column.cells, strict=True)):
            leads = cell == next(filter(None, row.cells)) and row.has_figures
            if leads and has_figures and cell[0].isalpha() and not winners[n]:
                found[n] |= column.role not in ("time", "clock")
            if (leads or cell == winners[n]) and not is_usual:
                found[n] |= bool(SUMMARY.fullmatch(cell)) and not cell[0].isdigit()
    for n in range(1, len(rows)):  # a tally goes on until a gap, or until someone wins again
        if found[n - 1] and not rows[n].follows_a_gap:
            found[n] |= not winners[n] or winners[n] not in winners[:n]
    last = max((n for n, row in enumerate(rows) if row.follows_a_gap), default=0)
    if last and is_unlike(last, columns):
        found[last:] = [True] * len(rows[last:])
    return found


def is_unlike(start: int, columns: Sequence[Column]) -> bool:
    """No row from `start` on has a column that each of three or more games above it has."""
    return start > 2 and any(all(c.cells[:start]) and not any(c.cells[start:]) for c in columns)
