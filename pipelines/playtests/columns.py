"""Which column of a log holds the time, the winner and the rest. Where two might, it asks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from engine import InputError
from engine.limits import MOST_SEATS
from engine.reading.spelling import fold, items
from engine.rules.countries import COUNTRY
from engine.rules.kinds import VERSUS
from engine.rules.presets import SPELLINGS
from engine.words import quoted
from pipelines.playtests.grid import MOST_COLUMNS, Grid, grid_of
from pipelines.playtests.headings import role_of, seat_in, words_of
from pipelines.playtests.questions import Ambiguity, AmbiguityError, Answers
from pipelines.playtests.times import elapsed, is_number, is_plainly_a_time, may_be_a_time, unit_in

ROLES = {
    "time": "each game's time",
    "winner": "the winner",
    "turns": "the number of turns",
    "countries": "the countries",
    "players": "who sat where",
    "variant": "the variant",
}
NO_COLUMN = "none"


@dataclass(frozen=True)
class Column:
    name: str  # its heading, or its letter if that wouldn't tell it from the others
    heading: str
    role: str
    cells: Sequence[str]  # one for each row of the body
    places: tuple[int, ...]  # of the log's own columns that it is made of

    @property
    def unit(self) -> str:
        return unit_in(words_of(self.heading))

    @property
    def label(self) -> str:
        example = quoted(next(filter(None, self.cells), ""))
        is_lettered = self.name != self.heading
        return f"{'Column ' * is_lettered}{self.name}, as in {example}"

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        filled = list(filter(None, self.cells))
        return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)

    @property
    def is_filled(self) -> bool:
        return 2 * sum(map(bool, self.cells)) > len(self.cells)

    @property
    def numbers_the_rows(self) -> bool:
        numbers = [cell.rstrip(".") for cell in self.cells if cell.rstrip(".").isdecimal()]
        return len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]


def columns_of(grid: Grid) -> list[Column]:
    """Those with anything in them, and those that several make together."""
    width = max((n + 1 for row in grid.body for n, cell in enumerate(row.cells) if cell), default=0)
    if width > MOST_COLUMNS:
        raise InputError(f"The log has {width:,} columns, and the limit is {MOST_COLUMNS}.")
    headings = [grid.header[place] if grid.header else "" for place in range(width)]
    own = []
    for place, heading in enumerate(headings):
        is_distinct = heading and list(map(fold, headings)).count(fold(heading)) == 1
        if any(cells := [row[place] for row in grid.body]):
            name = heading if is_distinct else letter(place)
            own.append(Column(name, heading, role_of(heading), cells, (place,)))
    return [*own, *time_between(own), *minutes_and_seconds(own), *of_all_seats(own)]


def layout_of(text: str) -> list[tuple[str, bool]]:
    """While this stays the same, so does the meaning of an answer about its columns."""
    return [(each.name, each.is_mostly(may_be_a_time)) for each in columns_of(grid_of(text))]


def letter(place: int) -> str:
    return (letter(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


def joined(parts: Sequence[Column], role: str, cell: Callable[..., str]) -> Column:
    name, places = " + ".join(part.name for part in parts), [part.places[0] for part in parts]
    return Column(name, name, role, list(map(cell, *(part.cells for part in parts))), (*places,))


def time_between(columns: Sequence[Column]) -> Iterator[Column]:
    """A start and an end serve if no column has the time itself."""
    by_role = {column.role: column for column in columns}
    if "time" not in by_role and {"start", "end"} <= by_role.keys():
        yield joined([by_role["start"], by_role["end"]], "time", elapsed)


def minutes_and_seconds(columns: Sequence[Column]) -> Iterator[Column]:
    by_unit = {column.unit: column for column in columns if column.role == "time"}
    if {"minutes", "seconds"} <= by_unit.keys():
        parts = [by_unit["minutes"], by_unit["seconds"]]
        if parts[1].is_mostly(lambda cell: re.fullmatch(r"[0-5]?\d", cell)):
            yield joined(parts, "time", lambda m, s: f"{m or 0} min {s or 0} s" * bool(m or s))


def of_all_seats(columns: Sequence[Column]) -> Iterator[Column]:
    """Of "Player 1", "Player 2" and so on, or of "Country" as often as there are seats."""
    for role in ("players", "countries"):
        of_role = [column for column in columns if column.role == role]
        is_repeated = len({fold(column.heading) for column in of_role}) == 1
        parts = [column for column in of_role if is_repeated or seat_in(column.heading)]
        if len(parts) > 1:
            parts.sort(key=lambda column: seat_in(column.heading))
            yield joined(parts, role, lambda *cells: ", ".join(filter(None, cells)))


def entries(cell: str) -> list[str]:
    """Of `Ann v Bo`, `Ann/Bo` or `Ann & Bo`. A hyphen parts countries, but not names."""
    if all(fold(word) in COUNTRY.spellings for word in re.split("[- ]", cell)):
        return re.split("[- ]", cell)
    return items(re.sub(r"[/&+|–]| - ", ",", VERSUS.sub(",", cell)))


def names_countries(cell: str) -> bool:
    return len(names := entries(cell)) > 1 and all(fold(n) in COUNTRY.spellings for n in names)


def held_in(column: Column) -> str:
    """Its heading's role, unless its cells plainly have another."""
    if column.role in ("", "players") and column.is_mostly(names_countries):
        return "countries"
    if not column.role and column.is_mostly(lambda cell: fold(cell) in SPELLINGS):
        return "variant"
    is_a_date = not column.unit and not any(map(may_be_a_time, column.cells))
    return "" if column.role == "time" and is_a_date else column.role


def chosen_columns(columns: Sequence[Column], answers: Answers) -> dict[str, Column]:
    """By role."""
    given = {role: named(columns, role, answers[role]) for role in ROLES if answers.get(role)}
    chosen = {role: column for role, column in given.items() if column}
    for role in (role for role in ROLES if role not in given):
        taken = {place for column in chosen.values() for place in column.places}
        free = [column for column in columns if taken.isdisjoint(column.places)]
        if column := headed(free, role) or unheaded(free, role):
            chosen[role] = column
    return chosen


def named(columns: Sequence[Column], role: str, answer: str) -> Column | None:
    if fold(answer) == NO_COLUMN and role != "time":
        return None
    by_letter = {fold(letter(c.places[0])): c for c in columns if len(c.places) == 1}
    if found := (by_letter | {fold(c.name): c for c in columns}).get(fold(answer)):
        return found
    raise AmbiguityError(question(role, columns, f"There is no column {quoted(answer)}. "))


def headed(columns: Sequence[Column], role: str) -> Column | None:
    found = [column for column in columns if held_in(column) == role]
    parts = {place for column in found if len(column.places) > 1 for place in column.places}
    found = [column for column in found if len(column.places) > 1 or column.places[0] not in parts]
    if len(found) > 1:
        raise AmbiguityError(question(role, found))
    return found[0] if found else None


def unheaded(columns: Sequence[Column], role: str) -> Column | None:
    """By what its cells look like. Only what can be nothing else is taken without asking."""
    if role == "time":
        return unheaded_time(columns)
    bare = [column for column in unknown(columns) if not column.heading and column.is_filled]
    if role == "winner":
        found = list(filter(looks_like_winners, bare))
        if len(found) == 1 and not found[0].is_mostly(is_number):
            return found[0]
    else:
        found = [column for column in bare if role == "turns" and column.is_mostly(is_number)]
    if found:
        raise AmbiguityError(question(role, found))
    return None


def unknown(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if not held_in(column) and not column.numbers_the_rows]


def unheaded_time(columns: Sequence[Column]) -> Column:
    found = [column for column in unknown(columns) if column.is_mostly(is_plainly_a_time)]
    found = found or [column for column in unknown(columns) if column.is_mostly(may_be_a_time)]
    if len(columns) == 1 or (len(found) == 1 and not found[0].heading):
        return (found or columns)[0]
    raise AmbiguityError(question("time", found or columns))


def looks_like_winners(column: Column) -> bool:
    """A few names or seats, and neither dates nor remarks."""
    is_short = column.is_mostly(lambda cell: re.fullmatch(r"\D{1,20}|\D{0,7}[1-8]", cell))
    return is_short and len(set(map(fold, column.cells))) <= MOST_SEATS


def column_options(role: str, columns: Sequence[Column]) -> dict[str, str]:
    options = {column.name: column.label for column in columns}
    return options if role == "time" else options | {NO_COLUMN: "None of them"}


def question(role: str, columns: Sequence[Column], lead: str = "") -> Ambiguity:
    return Ambiguity(role, f"{lead}Which column has {ROLES[role]}?", column_options(role, columns))
