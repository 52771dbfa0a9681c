"""A log's table, or its notes, as a record for each game: its cells, by what they hold."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from engine import InputError
from engine.words import quoted, series
from pipelines.features.playtests import screening
from pipelines.features.playtests.columns import (
    NO_GAMES,
    TIME_OF_DAY,
    YES,
    Column,
    chosen_columns,
    columns_of,
    entries,
)
from pipelines.features.playtests.grid import Grid, Row, grids_of
from pipelines.features.playtests.headings import words_of
from pipelines.features.playtests.notes import Note, names_in
from pipelines.features.playtests.questions import Ambiguity, AmbiguityError, Answers
from pipelines.features.playtests.times import may_be_times_of_day, unit_in

FOR_ALL_NOTES = ("count", "skip")
REWORD = "write it as “12 min, Ann won”"


@dataclass(frozen=True)
class Record:
    row: Row
    cells: Mapping[str, str]  # by role
    problem: str = ""  # why it is no game
    remark: str = ""  # on one that counts all the same

    def __getitem__(self, role: str) -> str:
        return self.cells.get(role, "")


@dataclass(frozen=True)
class Records:
    records: Sequence[Record]
    unit: str  # that the heading of the times gives
    readings: Sequence[str]
    columns: Mapping[str, Column] = field(default_factory=dict)  # by role


def grid_of(text: str, seated: Sequence[str], seats: int) -> Grid:
    """Without a header, lines are notes if all can be read so, or if they make no table."""
    grid, *tables = grids_of(text)
    if grid.separator:
        return grid
    body = list(dropwhile(lambda row: not re.search(r"\d|an hour|gave up", row.text), grid.body))
    notes = [Note.of(row.text) for row in body if re.search(r"\d", row.text)]
    names = names_in(notes, seated, seats)
    if tables and not all(note.time and note.winner(names) is not None for note in notes):
        return tables[0]
    return replace(grid, above=[*grid.above, *grid.body[: len(grid.body) - len(body)]], body=body)


def records_of(text: str, answers: Answers, seated: Sequence[str], seats: int) -> Records:
    grid = grid_of(text, seated, seats)
    found = of_a_table(grid, answers) if grid.separator else of_notes(grid, answers, seated, seats)
    problem = f"It is above the header, {quoted(grid.header.text)}." if grid.header else ""
    above = [Record(row, {}, problem) for row in grid.above if row.has_figures]
    titles = series(quoted(row.text) for row in grid.above if not row.has_figures)
    readings = [*found.readings, *([f"It takes {titles} for a title."] if titles else [])]
    return replace(found, records=[*above, *found.records], readings=readings)


def of_a_table(grid: Grid, answers: Answers) -> Records:
    columns = columns_of(grid)
    chosen = chosen_columns(columns, answers)
    problems = screening.of_a_table(grid, columns, chosen)
    read = {column.role: column for column in columns if column.role == "game"} | chosen
    records = [
        Record(row, {role: column.cells[n] for role, column in read.items()}, problems[n])
        for n, row in enumerate(grid.body)
    ]
    winners, said = chosen.get("winner"), []
    has_flags = bool(winners and winners.is_of_flags and set(winners.filled) != {"1"})
    if is_by_player(games := rows_by_game(records)):
        records = [merged(rows) for rows in games]
        said = ["It has a row for each player, and takes them in that order for the seats."]
    elif has_flags:
        said = [f"{quoted(chosen.pop('winner').name)} says yes or no, and not who won."]
        records = [replace(each, cells={**each.cells, "winner": ""}) for each in records]
    return Records(records, chosen["time"].unit, [*columns_read(columns, chosen), *said], chosen)


def columns_read(columns: Sequence[Column], chosen: Mapping[str, Column]) -> list[str]:
    marks = [column for column in columns if column.role in screening.MARKS]
    named = [column for column in columns if column.heading] or columns
    used = {place for column in (*chosen.values(), *marks) for place in column.places}
    unused = series((quoted(c.name) for c in named if used.isdisjoint(c.places)), "or")
    sources = series(f"the {role} from {quoted(column.name)}" for role, column in chosen.items())
    return [f"It takes {sources}." + (f" It doesn't use {unused}." if unused else "")]


def rows_by_game(records: Sequence[Record]) -> list[list[Record]]:
    games: list[list[Record]] = []
    for record in records:
        if games and is_of_the_same_game(record, games[-1]):
            games[-1].append(record)
        else:
            games.append([record])
    return games


def is_of_the_same_game(record: Record, rows: Sequence[Record]) -> bool:
    """It names one more player, or the same game, and gives no other time."""
    player = record["players"] if len(entries(record["players"])) == 1 else ""
    if player and not player.isdigit() and any(player == row["players"] for row in rows):
        return False
    is_alike = record["game"] in ("", rows[0]["game"])
    times = {row["time"] for row in (*rows, record)} - {""}
    is_named = record["game"] or (player and not player.isdigit())
    return bool(is_named) and is_alike and len(times) < 2 and len(rows) < 8


def is_by_player(games: Sequence[Sequence[Record]]) -> bool:
    timed = [rows for rows in games if any(row["time"] and not row.problem for row in rows)]
    return 2 * sum(len(rows) > 1 for rows in timed) > len(timed)


def merged(rows: Sequence[Record]) -> Record:
    cells = {role: value for row in reversed(rows) for role, value in row.cells.items() if value}
    if not rows[0]["players"].isdigit():
        for role in ("players", "countries"):
            cells[role] = ", ".join(dict.fromkeys(row[role] for row in rows if row[role]))
    flagged = [row["players"] for row in rows if YES.fullmatch(row["winner"])]
    if flagged or len({row["winner"] for row in rows} - {""}) > 1 or cells.get("winner") == "0":
        cells["winner"] = flagged[0] if len(flagged) == 1 else ""
    return Record(rows[0].row, cells, next((row.problem for row in rows if row.problem), ""))


def of_notes(grid: Grid, answers: Answers, seated: Sequence[str], seats: int) -> Records:
    if not (notes := [Note.of(row.text) for row in grid.body]):
        raise InputError(NO_GAMES)
    names = names_in(notes, seated, seats)
    lines = zip(grid.body, notes, strict=True)
    records = [of_a_note(row, note, names) for row, note in lines if not note.is_a_heading]
    skipped = no_games([each.row for each in records if each.remark], answers.get("notes", ""))
    for place, record in enumerate(records):
        if record.row.number in skipped:
            records[place] = replace(
                record, problem=f"You said that {quoted(record.row.text)} is no game."
            )
    heading = grid.header.text if grid.header else ""
    unit, times = unit_in(words_of(heading)), [each["time"] for each in records if not each.problem]
    if not (unit or answers.get("time")) and may_be_times_of_day(times):
        doubt = f"{quoted(times[0])} {TIME_OF_DAY} Are these the games' lengths?"
        raise AmbiguityError(Ambiguity("time", doubt, {"A": "Yes, they are lengths"}))
    said = [f"It takes {quoted(heading)} for the header."] if heading else []
    return Records(records, unit, said)


def of_a_note(row: Row, note: Note, names: set[str]) -> Record:
    """One with words left over is asked about if it looks like a game, and else left out."""
    winner = note.winner(names)
    cells = {"time": note.time, "winner": winner or note.likely_winner, "turns": note.turns}
    if (problem := screening.of_a_note(row.text, note)) or winner is not None:
        return Record(row, cells, problem)
    taken = f"won by {cells['winner']}" if cells["winner"] else "without a winner"
    unclear = f"{quoted(row.text)} counts as {note.time}, {taken}."
    if note.has_units or re.search(r"\b(won|wins|beat)\b", note.words.lower()):
        return Record(row, cells, remark=unclear)
    return Record(row, cells, f"{quoted(row.text)} may not be a game. If it is, {REWORD}.")


def no_games(unclear: Sequence[Row], answer: str) -> set[int]:
    """A page's answer knows each note by a hash of its text, and so never covers a new one."""
    if answer in FOR_ALL_NOTES:
        return {row.number for row in unclear if answer == "skip"}
    said = {word[1:]: word[0] for word in answer.split()}
    if rows := [row for row in unclear if key_of(row) not in said]:
        raise AmbiguityError(notes_question(rows, answer))
    return {row.number for row in unclear if said[key_of(row)] == "n"}


def key_of(note: Row) -> str:
    return f"{zlib.crc32(note.text.encode()):x}"


def notes_question(rows: Sequence[Row], so_far: str) -> Ambiguity:
    def answering(word: str, about: Sequence[Row]) -> str:
        return " ".join([*so_far.split(), *(word + key_of(row) for row in about)])

    options = {answering("y", rows[:1]): "Yes, count it", answering("n", rows[:1]): "No"}
    hint = f"Not every word is understood. You can also {REWORD}, or use a table with columns."
    if rows[1:]:
        options[answering("y", rows)] = "Count them all"
        hint += f" The same goes for {series(quoted(row.text) for row in rows[1:6])}"
        hint += f", and {len(rows) - 6} more." if rows[6:] else "."
    text = f"Is {quoted(rows[0].text)} one whole game?"
    return Ambiguity("notes", text, options, hint, FOR_ALL_NOTES)
