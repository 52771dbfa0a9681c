"""Which column of a log holds the time, the winner and the rest. Where two might, it asks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from string import ascii_uppercase

from engine import InputError
from engine.reading.spelling import fold, items
from engine.rules.countries import COUNTRY
from engine.rules.kinds import VERSUS
from engine.rules.presets import SPELLINGS
from engine.words import quoted
from pipelines.features.playtests import times
from pipelines.features.playtests.grid import MOST_COLUMNS, Grid
from pipelines.features.playtests.headings import role_of, seat_in, words_of
from pipelines.features.playtests.questions import Ambiguity, AmbiguityError, Answers

ROLES = {
    "time": "each game's time",
    "winner": "the winner",
    "turns": "the number of turns",
    "countries": "the countries",
    "players": "who sat where",
    "variant": "the variant",
}
NO_COLUMN = "none"
BLANK = re.compile(r"[-–—?.]*|n/?a|none|null|nan|unknown", re.IGNORECASE)
YES = re.compile(r"1(\.0)?|y(es)?|t(rue)?|[x✓✔✅]|w(in|on|inner)?", re.IGNORECASE)
NO = re.compile(r"0(\.0)?|no?|f(alse)?|[✗✘❌]|l(oss|ost|ose|oser)?", re.IGNORECASE)
WON = re.compile(r"[ _]*\b(won|wins?|winner)\b[?!]*|_(won|win)$|!+$", re.IGNORECASE)
DATE = re.compile(r"\d+[-./]\d\d?[-./]\d+")
VERSION = re.compile(r"[vV]\d")
TIME_OF_DAY = "may be a time of day, and not how long a game took."
NO_GAMES = "The log has no games. It needs how long each took, such as 12:30 or 12 min."


@dataclass(frozen=True)
class Column:
    name: str  # its heading, or its letter if that wouldn't tell it from the others
    heading: str
    cells: Sequence[str]  # one for each row of the body
    places: tuple[int, ...]  # of the log's own columns that it is made of
    role: str = ""

    @property
    def unit(self) -> str:
        return times.unit_in(words_of(self.heading))

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def label(self) -> str:
        name = self.name if self.name == self.heading else f"Column {self.name}"
        return f"{name}, as in {quoted(self.filled[0])}" if self.filled else name

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        """Or its first cells are, since a tally under a few games may outnumber them."""
        passed = [bool(test(cell)) for cell in self.filled]
        return 2 * sum(passed) > len(passed) or 2 * sum(passed[:3]) > len(passed[:3])

    @property
    def is_of_flags(self) -> bool:
        return all(YES.fullmatch(cell) or NO.fullmatch(cell) for cell in self.filled)


def columns_of(grid: Grid) -> list[Column]:
    """The log's own, and those that several make together."""
    headings = grid.header.cells if grid.header else ()
    rows = [headings, *(row.cells for row in grid.body)]
    width = max((n + 1 for cells in rows for n, cell in enumerate(cells) if cell), default=0)
    if width > MOST_COLUMNS:
        raise InputError(f"The log has {width:,} columns, and the limit is {MOST_COLUMNS}.")
    own = []
    for place in range(width):
        heading = grid.header[place] if grid.header else ""
        cells = [known(row[place]) for row in grid.body]
        is_distinct = heading and list(map(fold, headings)).count(fold(heading)) == 1
        column = Column(heading if is_distinct else letter(place), heading, cells, (place,))
        own.append(replace(column, role=held_in(column)))
    made = [*time_in_parts(own), *of_all_seats(own), *winner_by_flags(own)]
    return [column for column in (*own, *made) if column.filled]


def known(cell: str) -> str:
    return "" if cell and BLANK.fullmatch(cell) else cell


def letter(place: int) -> str:
    return (letter(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


def held_in(column: Column) -> str:
    """Its heading's role, unless its cells plainly have another."""
    role, first = role_of(column.heading), next(iter(column.filled), "")
    if role in ("start", "end", "finished", "abandoned") and column.is_mostly(times.has_a_clock):
        return "start" if role == "start" else "end"
    if column.is_mostly(DATE.match) or role == "start":
        return "date"
    if role in ("", "players") and column.is_mostly(names_countries):
        return "countries"
    is_of_rules = column.is_mostly(lambda cell: fold(cell) in SPELLINGS or VERSION.match(cell))
    if (role in ("", "game") and is_of_rules) or (role == "game" and not re.search(r"\d", first)):
        return "variant"
    numbers_the_rows = [cell.rstrip(".") for cell in column.cells[:3]] == ["1", "2", "3"]
    if role in ("", "quantity") and (column.heading == "#" or numbers_the_rows):
        return "game"
    return "finished" if role == "end" else role


def entries(cell: str) -> list[str]:
    """Of `Ann v Bo`, `Ann/Bo` or `Ann & Bo`. A hyphen parts countries, but not names."""
    if all(fold(word) in COUNTRY.spellings for word in re.split("[- ]", cell)):
        return re.split("[- ]", cell)
    return items(re.sub(r"[/&+|–]| - ", ",", VERSUS.sub(",", cell)))


def names_countries(cell: str) -> bool:
    return len(names := entries(cell)) > 1 and all(fold(n) in COUNTRY.spellings for n in names)


def joined(parts: Sequence[Column], role: str, cells: Iterator[str]) -> Column:
    name = " + ".join(part.name for part in parts)
    return Column(name, name, list(cells), tuple(part.places[0] for part in parts), role)


def time_in_parts(columns: Sequence[Column]) -> Iterator[Column]:
    """Minutes beside seconds, or else a start and an end if no column has the time itself."""
    by_role = {column.role: column for column in columns if column.filled}
    by_unit = {column.unit: column for column in columns if column.role == "time"}
    if {"minutes", "seconds"} <= by_unit.keys():
        minutes, seconds = parts = by_unit["minutes"], by_unit["seconds"]
        if seconds.is_mostly(lambda cell: re.fullmatch(r"[0-5]?\d", cell)):
            pairs = zip(minutes.cells, seconds.cells, strict=True)
            yield joined(parts, "time", ((m or s) and f"{m or 0}m {s or 0}s" for m, s in pairs))
    if "time" not in by_role and {"start", "end"} <= by_role.keys():
        start, end = parts = by_role["start"], by_role["end"]
        yield joined(parts, "time", map(between, start.cells, end.cells))


def between(start: str, end: str) -> str:
    if (seconds := times.elapsed(start, end)) is None:
        return f"{start} to {end}" if times.has_a_clock(start) and times.has_a_clock(end) else ""
    return "{:g} min {:g} s".format(*divmod(seconds, 60))


def of_all_seats(columns: Sequence[Column]) -> Iterator[Column]:
    """Of "Player 1", "Player 2" and so on, or of "Country" as often as there are seats."""
    for role in ("players", "countries"):
        of_role = [column for column in columns if column.role == role and column.filled]
        is_repeated = len({fold(column.heading) for column in of_role}) == 1
        parts = [column for column in of_role if is_repeated or seat_in(column.heading)]
        if len(parts) > 1:
            parts.sort(key=lambda column: seat_in(column.heading))
            rows = zip(*(part.cells for part in parts), strict=True)
            yield joined(parts, role, (", ".join(filter(None, cells)) for cells in rows))


def winner_by_flags(columns: Sequence[Column]) -> Iterator[Column]:
    """Of "Player 1 win" and "Player 2 win", or of "Ann" and "Bo" if nothing else says who won."""
    flags = [column for column in columns if column.heading and column.is_of_flags]
    parts = [column for column in flags if column.role == "winner" or WON.search(column.heading)]
    if not any(column.role == "winner" for column in columns):
        parts = parts or [column for column in flags if not column.role and column.filled]
    if len(parts) < 2:
        return
    seats = {seat_in(column.heading): column for column in columns if column.role == "players"}

    def winner_in(row: int) -> str:
        won = list(compress(parts, (YES.fullmatch(part.cells[row]) for part in parts)))
        if len(won) != 1:
            return "Draw" if len(won) == len(parts) else ""
        seat = seat_in(won[0].heading)
        return seats[seat].cells[row] if seat and seat in seats else WON.sub("", won[0].heading)

    yield joined(parts, "winner", map(winner_in, range(len(parts[0].cells))))


def chosen_columns(columns: Sequence[Column], answers: Answers) -> dict[str, Column]:
    """By role."""
    given = {role: named(columns, role, answers[role]) for role in ROLES if answers.get(role)}
    chosen = {role: column for role, column in given.items() if column}
    for role in (role for role in ROLES if role not in given):
        taken = {place for column in chosen.values() for place in column.places}
        free = [column for column in columns if taken.isdisjoint(column.places)]
        if column := time_column(free) if role == "time" else one_for(free, role):
            chosen[role] = column
    return chosen


def named(columns: Sequence[Column], role: str, answer: str) -> Column | None:
    if fold(answer) == NO_COLUMN and role != "time":
        return None
    by_letter = {fold(letter(c.places[0])): c for c in columns if len(c.places) == 1}
    if found := (by_letter | {fold(c.name): c for c in columns}).get(fold(answer)):
        return found
    raise AmbiguityError(question(role, columns, f"There is no column {quoted(answer)}. "))


def holding(columns: Sequence[Column], role: str) -> list[Column]:
    """Without those that are only a part of another."""
    found = [column for column in columns if column.role == role]
    parts = {place for column in found if len(column.places) > 1 for place in column.places}
    return [column for column in found if len(column.places) > 1 or column.places[0] not in parts]


def one_for(columns: Sequence[Column], role: str) -> Column | None:
    """Without a heading, only short words are taken unasked, and those for the winner."""
    found, is_sure = holding(columns, role), True
    if not found and role in ("winner", "turns"):
        form = r"\D{1,20}|\D{0,7}[1-8]" if role == "winner" else r"\d+"
        bare = [
            c for c in columns if not (c.role or c.heading) and 2 * len(c.filled) > len(c.cells)
        ]
        found = [column for column in bare if column.is_mostly(re.compile(form).fullmatch)]
        is_sure = not any(column.is_mostly(times.is_number) for column in found)
    if len(found) > 1 or not is_sure:
        raise AmbiguityError(question(role, found))
    return found[0] if found else None


def time_column(columns: Sequence[Column]) -> Column:
    """By its heading, or else by its units, or else the only one that could be."""
    headed = holding(columns, "time") + holding(columns, "clock")
    if ranges := next((column for column in headed if column.is_mostly(times.is_range)), None):
        raise InputError(
            f"The answers under {quoted(ranges.name)} are ranges, such as "
            f"{quoted(ranges.filled[0])}. A pace needs each game's own time."
        )
    headed = [column for column in headed if any(map(times.may_be_a_time, column.cells))]
    others = [column for column in holding(columns, "") if column.is_mostly(times.may_be_a_time)]
    has_rivals = any(column.is_mostly(times.stated_seconds) for column in others)
    is_suspect = has_rivals or any(column.role == "date" for column in columns)
    found = holding(headed, "time") or headed
    found = found or [c for c in others if c.is_mostly(times.is_plainly_a_time)] or others
    if not found:
        raise InputError(f"{NO_GAMES} Times of day, such as 7:50 PM, need a Start and an End.")
    first, lead = found[0], ""
    if first.role != "time" and times.may_be_times_of_day(first.filled, is_suspect):
        found, lead = headed + others, f"{quoted(first.filled[0])} {TIME_OF_DAY} "
    is_sure = first.role or not first.heading or first.is_mostly(times.stated_seconds)
    if len(found) > 1 or lead or not is_sure:
        raise AmbiguityError(question("time", found, lead))
    return first


def column_options(role: str, columns: Sequence[Column]) -> dict[str, str]:
    options = {column.name: column.label for column in columns}
    return options if role == "time" else options | {NO_COLUMN: "None of them"}


def question(role: str, columns: Sequence[Column], lead: str = "") -> Ambiguity:
    return Ambiguity(role, f"{lead}Which column has {ROLES[role]}?", column_options(role, columns))
