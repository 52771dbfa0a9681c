"""A log's rows as games. Every row that isn't one is named, with the reason."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import median

from engine import InputError, Variant
from engine.reading.spelling import fold
from engine.reading.text_files import LARGEST_FILE
from engine.words import quoted, series
from pipelines.playtests.columns import ROLES, Column, chosen_columns, columns_of
from pipelines.playtests.grid import Grid, LogRow, grid_of, refuse_if_empty
from pipelines.playtests.jottings import Jotting
from pipelines.playtests.played import PlayedRules
from pipelines.playtests.questions import Ambiguity, AmbiguityError, Answers
from pipelines.playtests.times import A_ROW_EACH, UNIT, UNIT_OF, UNITS, TimeReader, tidy

MOST_GAMES = 2000
ANSWER_KEYS = (*ROLES, "unit", "names")
BLANK = re.compile(r"[-–—?.]*|n/?a|none|null|nan|unknown", re.IGNORECASE)
SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|summe|average|avg|mean|median)\b", re.IGNORECASE)
GIVEN_UP = re.compile(
    r"(?<!nearly )(?<!almost )\b(gave up|given up|abandoned|unfinished|dnf"
    r"|(not|never|didn['’]?t) finish(ed)?)\b",
    re.IGNORECASE,
)
STOPPED = re.compile(r"\b(stopped|quit|endless|out of time)\b", re.IGNORECASE)  # perhaps for tea
SEVERAL = re.compile(
    rf"\b(\d+|two|three|four|five|both) games\b|\d ?{UNIT} each\b"
    r"|\b[2-9] ?[x×] ?\d|(?<![a-z])[x×] ?[2-9]\b",
    re.IGNORECASE,
)
FAR_QUICKER = 5  # times
FINISHED, NO = {"finished", "finished?", "completed", "completed?"}, {"no", "n", "false"}
TURNS = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,7})(?:[.,]0+)?(?: ?turns?)?")


@dataclass(frozen=True)
class LoggedGame:
    row: int
    variant: Variant  # with the row's countries and players
    seconds: float
    turns: int | None = None
    winner: str = ""  # as it was written
    players: tuple[str, ...] = ()  # by seat, if the row names them


@dataclass(frozen=True, order=True)
class Flaw:
    row: int
    problem: str
    is_left_out: bool = True

    def __str__(self) -> str:
        return f"Row {self.row}{' is left out' * self.is_left_out}: {self.problem}"


@dataclass
class Log:
    games: list[LoggedGame] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)  # how it was understood
    other_units: Sequence[str] = ()  # that its times might be in


def read_log(text: str, variant: Variant, answers: Answers, others: Sequence[Variant] = ()) -> Log:
    """A row is of `variant`, unless it names a preset, a named game or one of the `others`."""
    refuse_if_long(text)
    refuse_if_empty(grid := grid_of(text))
    columns = columns_of(grid)
    chosen = chosen_columns(columns, answers)
    cells = {role: column.cells for role, column in chosen.items()}
    rows = [{role: known(cells[role][n]) for role in cells} for n in range(len(grid.body))]
    times = [row["time"] for row in rows if row["time"]]
    clock = TimeReader.of(times, unit_from(answers) or chosen["time"].unit)
    played = PlayedRules.of(variant, others, rows)
    log = Log(other_units=clock.other_units(times))
    log.flaws = above_the_header(grid)
    for row, of_row in zip(grid.body, rows, strict=True):
        try:
            refuse_if_no_game(row, grid, chosen["time"], of_row)
            log.games.append(game_in(row.number, of_row, clock, played, log.flaws))
        except InputError as error:
            log.flaws.append(Flaw(row.number, getattr(error, "problem", str(error))))
    by_number = {row.number: of for row, of in zip(grid.body, rows, strict=True)}
    log.flaws += idle_countries(log, by_number)
    set_aside_possible_hours(log, by_number, clock)
    set_aside_a_total(log)
    refuse_odd_counts(log)
    log.flaws += missed_winners(grid, log)
    layout = note_readings(grid, log) if grid.is_jotted else column_readings(columns, chosen)
    log.readings = [*layout, *title_readings(grid), *clock.assumptions(times)]
    log.readings += played.assumptions(rows)
    return log


def refuse_if_long(text: str) -> None:
    if len(text) > LARGEST_FILE:
        raise InputError(f"The log is over the limit of {LARGEST_FILE:,} characters.")


def known(cell: str) -> str:
    return "" if BLANK.fullmatch(cell) else cell


def unit_from(answers: Answers) -> str:
    typed = answers.get("unit", "")
    if typed and UNIT_OF.get(fold(typed), fold(typed)) not in UNITS:
        raise AmbiguityError(unit_question(f"{quoted(typed)} isn't a unit.", list(UNITS)))
    return UNIT_OF.get(fold(typed), fold(typed))


def unit_question(reason: str, units: Sequence[str]) -> Ambiguity:
    options = {unit: unit.capitalize() for unit in ("minutes", *units)}
    return Ambiguity("unit", f"{reason} What are the times in?", options)


def above_the_header(grid: Grid) -> list[Flaw]:
    header = quoted(grid.header.text) if grid.header else ""
    timed = (row for row in grid.above if row.has_a_time)
    return [Flaw(row.number, f"It is above the header, {header}.") for row in timed]


def title_readings(grid: Grid) -> list[str]:
    titles = [quoted(row.text) for row in grid.above if not row.has_a_time]
    said = [f"It takes {series(titles)} for a title."] * bool(titles)
    if grid.header and grid.header.width == 1:  # a wider one is quoted with its columns
        said.append(f"It takes {quoted(grid.header.text)} for the header.")
    return said


def column_readings(columns: Sequence[Column], chosen: Mapping[str, Column]) -> list[str]:
    used = {place for column in chosen.values() for place in column.places}
    unused = [quoted(column.name) for column in columns if used.isdisjoint(column.places)]
    sources = series(f"the {role} from {quoted(column.name)}" for role, column in chosen.items())
    said = [f"Of the columns, it takes {sources}."] * (len(columns) > 1)
    return said + [f"It doesn't use {series(unused, 'or')}."] * bool(unused)


def note_readings(grid: Grid, log: Log) -> list[str]:
    """Picking words out of a note is a guess, so each is shown."""
    said = ["It reads each line as a note, and takes only its time, winner and turns."]
    turns_of = {game.row: game.turns for game in log.games}
    for row in (row for row in grid.body if row.number in turns_of):
        (time, winner, _), turns = row.cells, turns_of[row.number]
        parts = [
            time,
            f"won by {winner}" if winner else "no winner",
            f"{turns} turns" * bool(turns),
        ]
        said.append(f"{quoted(row.text)}: {', '.join(filter(None, parts))}.")
    return said


def was_given_up(row: LogRow, header: LogRow | None, winner: str) -> bool:
    is_over = zip(header.cells if header else (), row.cells, strict=False)
    if any(fold(asked) in FINISHED and fold(cell) in NO for asked, cell in is_over):
        return True
    text = row.text.replace(",", "")
    return bool(GIVEN_UP.search(text) or STOPPED.match(text) or STOPPED.search(winner or text))


def refuse_if_no_game(row: LogRow, grid: Grid, time: Column, cells: Mapping[str, str]) -> None:
    if grid.header and row.text.casefold() == grid.header.text.casefold():
        raise InputError("It is the header again.")
    if SUMMARY.match(row.text):
        raise InputError(f"{quoted(row.text)} sums up other rows.")
    if was_given_up(row, grid.header, cells.get("winner", "")):
        raise InputError(
            "It wasn't played to the end. If only long games are given up, the pace that fits "
            "the times of the others is too quick."
        )
    if row.jotted and SEVERAL.search(row.text):
        raise InputError(f"{quoted(row.text)} is of several games. {A_ROW_EACH}")
    if row.jotted and not row.has_a_time:
        raise InputError(f"{quoted(row.text)} doesn't give one clear time, such as 12 min.")
    if not cells["time"]:
        raise InputError(f"{quoted(row.text)} has no time.")
    number = f"{row[time.places[0]]},{row[time.places[0] + 1]}"
    is_too_wide = len(row.cells) > grid.usual_width
    if grid.separator == "," and is_too_wide and re.fullmatch(r"\d+,\d+\D*", number):
        raise InputError(f"It has a cell too many. If {quoted(number)} is one time, use a point.")


def game_in(
    row: int, cells: Mapping[str, str], clock: TimeReader, played: PlayedRules, flaws: list[Flaw]
) -> LoggedGame:
    seconds, (variant, players) = clock.seconds(cells["time"]), played.in_row(cells)
    typed = cells.get("turns", "")
    found = TURNS.fullmatch(tidy(typed))
    turns = int(re.sub(r"\D", "", found[1])) if found else 0
    if typed and not turns:
        problem = f"{quoted(typed)} isn't a number of turns, so the game counts without one."
        flaws.append(Flaw(row, problem, is_left_out=False))
    return LoggedGame(row, variant, seconds, turns or None, cells.get("winner", ""), players)


def idle_countries(log: Log, cells: Mapping[int, Mapping[str, str]]) -> list[Flaw]:
    """Said once. It is the plainest sign that the wrong rules were chosen."""
    idle = (g for g in log.games if cells[g.row].get("countries") and not g.variant.rules.mad)
    return [
        Flaw(
            game.row,
            f"The log names countries, but {game.variant.name} has none. If these games had nukes, "
            "choose the rules that they were played by, or the pace will be wrong.",
            is_left_out=False,
        )
        for game in islice(idle, 1)
    ]


def missed_winners(grid: Grid, log: Log) -> list[Flaw]:
    """Notes whose words may say who won, as in `Mia lost`, where other notes have a winner."""
    if not (grid.is_jotted and any(game.winner for game in log.games)):
        return []
    without = {game.row for game in log.games if not game.winner}
    notes = (row for row in grid.body if row.number in without and Jotting.of(row.jotted).words)
    problem = "doesn't say plainly who won, so the game counts without a winner."
    return [Flaw(row.number, f"{quoted(row.text)} {problem}", is_left_out=False) for row in notes]


def set_aside_possible_hours(
    log: Log, cells: Mapping[int, Mapping[str, str]], clock: TimeReader
) -> None:
    """Among times like 12:30, 1:05 is a rout. Among those like 25 min, it may be an hour."""
    typed = {game: cells[game.row]["time"] for game in log.games}
    others = [game.seconds for game, time in typed.items() if ":" not in time]
    quick = median(others) / FAR_QUICKER if 2 * len(others) >= len(typed) > 0 else 0
    for game, time in typed.items():
        if game.seconds < quick and clock.may_be_in_hours(time):
            ways = f"Write {time.replace(':', 'h')} or {game.seconds:g} s."
            problem = f"{quoted(time)} may be hours and minutes, or minutes and seconds. {ways}"
            log.games.remove(game)
            log.flaws.append(Flaw(game.row, problem))


def set_aside_a_total(log: Log) -> None:
    """One without a label: the last time, if it is the sum of three or more and has no winner."""
    if len(log.games) > 3 and not (last := log.games[-1]).winner:
        total = sum(game.seconds for game in log.games[:-1])
        if math.isclose(last.seconds, total, rel_tol=0.001):
            log.flaws.append(Flaw(log.games.pop().row, "Its time is the total of the others."))


def refuse_odd_counts(log: Log) -> None:
    if len(log.games) > MOST_GAMES:
        raise InputError(f"The log has {len(log.games):,} games, and the limit is {MOST_GAMES:,}.")
    if not log.games and "seconds" in log.other_units:
        raise AmbiguityError(unit_question("No row makes sense in minutes.", log.other_units))
    if not log.games:
        raise InputError(" ".join(["No game in the log can be read.", *map(str, log.flaws[:3])]))
