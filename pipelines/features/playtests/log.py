"""A log's rows as games. Every row that isn't one is named, with the reason."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine import InputError, Variant
from engine.reading.spelling import fold
from engine.rules.seats import seats
from engine.words import quoted
from pipelines.features.playtests.columns import DATE, ROLES, WON, Column, entries
from pipelines.features.playtests.played import PlayedRules
from pipelines.features.playtests.questions import Ambiguity, AmbiguityError, Answers, answer_to
from pipelines.features.playtests.records import Record, records_of
from pipelines.features.playtests.screening import as_a_tally
from pipelines.features.playtests.times import UNIT_OF, UNITS, TimeReader, may_be_a_time, tidy

MOST_GAMES = 2000
ANSWER_KEYS = (*ROLES, "unit", "names", "notes", "only")
TURNS = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,7})(?:[.,]0+)?(?: ?turns?| ?rounds)?")


@dataclass(frozen=True)
class LoggedGame:
    row: int
    variant: Variant  # with the row's countries and players
    seconds: float
    turns: int | None = None
    winner: str = ""  # as the log names them
    players: tuple[str, ...] = ()  # by seat, if the row names them


@dataclass(frozen=True, order=True)
class Flaw:
    row: int
    problem: str
    is_left_out: bool = True

    def __str__(self) -> str:
        return f"Row {self.row}{' is left out' if self.is_left_out else ''}: {self.problem}"


@dataclass
class Log:
    clock: TimeReader
    columns: Mapping[str, Column]  # by role; notes have none
    readings: Sequence[str]  # how it was understood
    rows: Mapping[int, str]  # as they were written
    games: list[LoggedGame] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)


def read_log(text: str, variant: Variant, answers: Answers, others: Sequence[Variant] = ()) -> Log:
    """A row is of `variant`, unless it names a preset, a named game or one of the `others`."""
    found = records_of(text, answers, *seated(variant, answers))
    records = list(screened(found.records))
    games = [record for record in records if not record.problem]
    if len(games) > MOST_GAMES:
        raise InputError(f"The log has {len(games):,} games, and the limit is {MOST_GAMES:,}.")
    clock = TimeReader.of([game["time"] for game in games], found.unit, unit_from(answers))
    played = PlayedRules.of(variant, others, [game["variant"] for game in games], answers)
    rows = {record.row.number: record.row.text for record in records}
    log = Log(clock, found.columns, [*found.readings, *played.readings], rows)
    for record in records:
        try:
            add_game(log, record, played)
        except InputError as error:
            log.flaws.append(Flaw(record.row.number, getattr(error, "problem", str(error))))
    note_idle_countries(log, games)
    if not log.games and "seconds" in clock.other_units:
        raise AmbiguityError(unit_question("No row makes sense in minutes.", clock.other_units))
    if not log.games:
        raise InputError(" ".join(["No game in the log can be read.", *map(str, log.flaws[:3])]))
    return log


def seated(variant: Variant, answers: Answers) -> tuple[list[str], int]:
    """The names that are known to be players', and the number of seats."""
    names = [seat.given_name for seat in seats(variant.rules)]
    return [*names, *entries(answers.get("names", ""))], variant.rules.players


def unit_from(answers: Answers) -> str:
    if not (typed := answers.get("unit", "")):
        return ""
    question = unit_question(f"{quoted(typed)} isn't a unit.", list(UNITS))
    return UNIT_OF.get(fold(typed)) or answer_to(question, answers)


def unit_question(reason: str, units: Sequence[str]) -> Ambiguity:
    options = {unit: unit.capitalize() for unit in ("minutes", *units)}
    return Ambiguity("unit", f"{reason} What unit are the times in?", options)


def screened(records: Sequence[Record]) -> Iterator[Record]:
    """Without a time there is no game. Nor is there in last rows that add up those above them."""
    timed = [record for record in records if may_be_a_time(record["time"]) and not record.problem]
    tally = {record.row.number for record in unlabelled_tally(timed)}
    for record in records:
        if record.row.number in tally:
            yield replace(record, problem=as_a_tally(record.row.text))
        elif not (record["time"] or record.problem):
            yield replace(record, problem=f"{quoted(record.row.text)} has no time.")
        else:
            yield record


def unlabelled_tally(timed: Sequence[Record]) -> Sequence[Record]:
    """Each player's wins, or the total or mean of three or more times. It has no date."""
    if timed and DATE.match(timed[-1].row.text):
        return ()
    for size in range(2, min(9, len(timed) - 1)):
        wins = Counter(record["winner"] for record in timed[:-size])
        tally = {r["winner"]: r["time"] for r in timed[-size:] if r["time"] != "0"}
        if tally == {name: str(won) for name, won in wins.items()} and "" not in tally:
            return timed[-size:]
    try:
        *others, last = (
            TimeReader("", False, True, ()).seconds(record["time"]) for record in timed
        )
    except ValueError:
        return ()
    if len(others) < 3 or timed[-1]["winner"] in {r["winner"] for r in timed[:-1]} - {""}:
        return ()
    is_the_mean = last % 60 and abs(last - sum(others) / len(others)) <= 3 and timed[0]["winner"]
    return timed[-1:] if is_the_mean or math.isclose(last, sum(others), rel_tol=0.001) else ()


def add_game(log: Log, record: Record, played: PlayedRules) -> None:
    if record.problem:
        raise InputError(record.problem)
    seconds, (variant, players) = log.clock.seconds(record["time"]), played.in_row(record.cells)
    row, typed = record.row.number, record["turns"]
    turns = int(re.sub(r"\D", "", found[1])) if (found := TURNS.fullmatch(tidy(typed))) else 0
    if typed and not turns:
        problem = f"{quoted(typed)} isn't a number of turns, so the game counts without one."
        log.flaws.append(Flaw(row, problem, is_left_out=False))
    if record.remark:
        log.flaws.append(Flaw(row, record.remark, is_left_out=False))
    winner = WON.sub("", record["winner"]) or record["winner"]
    log.games.append(LoggedGame(row, variant, seconds, turns or None, winner, players))


def note_idle_countries(log: Log, records: Sequence[Record]) -> None:
    """Once. It is the plainest sign that the wrong rules were chosen."""
    rows = {record.row.number for record in records if record["countries"]}
    if game := next((g for g in log.games if g.row in rows and not g.variant.rules.mad), None):
        problem = (
            f"The log names countries, but {game.variant.name} has none. If these games had nukes, "
            "choose the rules that they were played by, or the pace will be wrong."
        )
        log.flaws.append(Flaw(game.row, problem, is_left_out=False))
