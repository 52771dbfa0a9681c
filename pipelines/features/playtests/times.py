"""How long a game took, as people write it: `12:30`, `12,5`, `1h05`, `7:50 pm to 8:02 pm`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from dateutil import parser
from pytimeparse.timeparse import timeparse

from engine import InputError
from engine.words import quoted

UNITS = {"minutes": 60, "seconds": 1, "milliseconds": 0.001, "hours": 3600, "days": 86_400}
UNIT_WORDS = {
    "hours": "hours hour hrs hr hh h",
    "minutes": "minutes minuten minutos minute mins min mn mm m",
    "seconds": "seconds sekunden second secs sec sek ss s",
    "milliseconds": "milliseconds millisecond millis msec ms",
}
UNIT_OF = {word: unit for unit, words in UNIT_WORDS.items() for word in words.split()}
SHORTEST, LONGEST = 1, 12 * 3600  # seconds
TOO_MANY_HOURS = 5  # for 5:30:00 to be anything but a spreadsheet's idea of 5:30
LONGEST_TIME = 100  # characters

UNIT = rf"(?:{'|'.join(UNIT_OF)})(?![^\W\d])\.?"
AMOUNT = re.compile(rf"(\d{{1,3}}(?:[ ,.]\d{{3}})*(?:[.,]\d+)?|\d*[.,]?\d+) ?({UNIT})?")
CLOCK = re.compile(rf"(\d{{1,3}}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?({UNIT})?")
O_CLOCK = r"\d\d?(?:[:.][0-5]\d){1,2}(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?"
SPAN = re.compile(rf"({O_CLOCK}) ?(?:-|–|to|till|until) ?({O_CLOCK})")
RANGE = re.compile(
    rf"\d ?(?:{UNIT})? ?(?:-|–|to) ?\d+ ?(?:{UNIT})?$|\d\+|[<>]|\b(under|over|than)\b"
)
IN_FIGURES = {
    r" ?½": ".5",
    r"\b(?:a )?quarter of an hour": "15 min",
    r"\bhalf an hour": "30 min",
    r"\ban hour": "1 hour",
    rf"(?<=\d)( ?{UNIT})? and a half": r".5\1",
    r"(?<=\d)(?:''|[\"”″])": "s",
    r"(?<=\d)['’′]": "m",
}


def in_figures(text: str) -> str:
    for words, figures in IN_FIGURES.items():
        text = re.sub(words, figures, text, flags=re.IGNORECASE)
    return unicodedata.normalize("NFKC", text)


@lru_cache(maxsize=10_000)
def tidy(typed: str) -> str:
    text = in_figures(typed[:LONGEST_TIME]).casefold()
    text = re.sub(r"^(['~≈]|about|approx\.?|ca?\.) ?", "", text)
    is_scientific = re.fullmatch(r"\d([.,]\d+)?e[-+]?\d\d?", text)
    return f"{float(text.replace(',', '.')):f}" if is_scientific else text


def is_number(typed: str) -> bool:
    return bool((amount := AMOUNT.fullmatch(tidy(typed))) and not amount[2])


@lru_cache(maxsize=10_000)
def stated_seconds(typed: str) -> float | None:
    """Of a time that says its own units. A last number without one has the next down."""
    if amount := AMOUNT.fullmatch(text := tidy(typed)):
        return seconds_in(amount[1], unit_of(amount[2])) if amount[2] else None
    if span := SPAN.fullmatch(text):
        return elapsed(span[1], span[2])
    text = re.sub(UNIT, lambda word: unit_of(word[0]), text.replace(" and ", " "))
    text = re.sub(r"(hours ?\d\d?)$", r"\1m", re.sub(r"(minutes ?\d\d?)$", r"\1s", text))
    return None if ":" in text else timeparse(re.sub(r"(?<=\d),(?=\d)", ".", text))


def is_plainly_a_time(typed: str) -> bool:
    return bool(CLOCK.fullmatch(tidy(typed))) or stated_seconds(typed) is not None


def may_be_a_time(typed: str) -> bool:
    return bool(typed) and (is_number(typed) or is_plainly_a_time(typed))


def is_range(typed: str) -> bool:
    return bool(RANGE.search(tidy(typed))) and not may_be_a_time(typed)


def why_no_time(typed: str) -> str:
    what = "is a range, and not" if is_range(typed) else "isn't"
    return f"{quoted(typed)} {what} one game's time, such as 12:30 or 12 min."


def has_a_clock(typed: str) -> bool:
    return bool(re.search(rf"(?<![\d.])(?:{O_CLOCK})(?![\d.])", tidy(typed)))


def unit_of(word: str) -> str:
    return UNIT_OF[word.rstrip(".")]


def unit_in(words: Iterable[str]) -> str:
    """Of a heading. That of a clock is its first part's, and `h:mm:ss` needs none."""
    named = sorted({UNIT_OF[word] for word in words if word in UNIT_OF}, key=UNITS.__getitem__)
    return named[-1] if 0 < len(named) < 3 else ""


def seconds_in(number: str, unit: str) -> float:
    """No game takes 1.234 seconds or 1,234 minutes, so the unit says what the mark is."""
    grouped = {"seconds": r"[1-9][.,]\d{3}", "milliseconds": r"\d{1,3}([.,]\d{3})+"}
    marks = "[ .,]" if re.fullmatch(grouped.get(unit, ""), number) else r" |[.,](?=.*[.,])"
    return float(re.sub(marks, "", number).replace(",", ".")) * UNITS[unit]


def elapsed(start: str, end: str) -> float | None:
    """Within one date the clock has twelve hours, so midnight and a missing "pm" don't matter."""
    if not (has_a_clock(start) and has_a_clock(end)):
        return None
    start, end = (re.sub(r"(?<![\d.])(\d\d?)\.(\d\d)(?![\d.])", r"\1:\2", t) for t in (start, end))
    for day_first in (False, True):
        try:
            began = parser.parse(start, dayfirst=day_first, ignoretz=True)
            day = datetime(began.year, began.month, began.day)
            ended = parser.parse(end, dayfirst=day_first, ignoretz=True, default=day)
        except (ValueError, OverflowError):
            return None
        seconds = (ended - began).total_seconds()
        seconds %= LONGEST if ended.date() == began.date() else float("inf")
        if seconds < TOO_MANY_HOURS * 3600:
            return seconds
    return None


def may_be_times_of_day(cells: Sequence[str], is_suspect: bool = False) -> bool:
    """They fit a clock's face, and rise, or are too alike for War, or are suspect anyway."""
    faces = [re.fullmatch(r"(0?[1-9]|1\d|2[0-3])[:.]([0-5]\d)(:00)?", cell) for cell in cells]
    minutes = [60 * int(face[1]) + int(face[2]) for face in faces if face]
    if not minutes or len(minutes) < len(cells):
        return False
    is_orderly = minutes == sorted(minutes) or max(minutes) < 1.5 * min(minutes)
    return is_suspect or (len(minutes) > 3 and is_orderly)


@dataclass(frozen=True)
class TimeReader:
    """Reads the times of one column alike."""

    unit: str  # of a bare number, and of the 12 in 12:30; minutes if nobody has said
    is_padded: bool  # a spreadsheet has made 12:30:00 of every 12:30
    has_clocks: bool  # mostly
    other_units: Sequence[str]  # that the column might be in, if its pace makes no sense

    @classmethod
    def of(cls, cells: Sequence[str], headed: str, answered: str) -> "TimeReader":
        clocks = [clock for cell in cells if (clock := CLOCK.fullmatch(tidy(cell)))]
        may_be_padded = bool(clocks) and all(clock[3] == "00" for clock in clocks)
        # Unasked, a spreadsheet pads only what is past 24:00.
        is_padded = answered == "minutes" or any(TOO_MANY_HOURS <= int(c[1]) < 24 for c in clocks)
        has_clocks = 2 * len(clocks) > len(cells)
        is_open = not (answered or headed)
        if is_open and 2 * sum(map(is_number, cells)) > len(cells):
            others = list(UNITS)[1:]
        elif is_open and 2 * sum(int(c[1]) == 0 and not c[3] for c in clocks) > len(cells):
            others = ["hours"]
        else:
            others = ["hours"] if may_be_padded and not (answered or is_padded) else []
        return cls(answered or headed, may_be_padded and is_padded, has_clocks, others)

    def seconds(self, typed: str) -> float:
        seconds: float | None
        if clock := CLOCK.fullmatch(tidy(typed)):
            seconds = self.clock_seconds(clock)
        elif is_number(typed):
            seconds = seconds_in(tidy(typed), self.unit or "minutes")
        else:
            seconds = stated_seconds(typed)
        if seconds is None:
            raise InputError(why_no_time(typed))
        if not SHORTEST <= seconds <= LONGEST:
            limits = f"{SHORTEST} second to {LONGEST // 3600} hours"
            raise InputError(f"{quoted(typed)} can't be a game's time, which is from {limits}.")
        return seconds

    def clock_seconds(self, clock: re.Match[str]) -> float:
        first, second, third, fraction, word = clock.groups("")
        if third == "00" and (self.is_padded or int(first) >= TOO_MANY_HOURS):
            third = ""
        if int(first) < 2 and not (third or word or self.unit or self.has_clocks):
            raise InputError(
                f"{quoted(clock[0])} may be hours and minutes, or minutes and seconds. Write "
                f"{first}h{second} or {first}m{second}."
            )
        count = 60 * int(first) + int(second)
        count = 60 * count + int(third) if third else count
        in_hours = not third and (unit_of(word) if word else self.unit) == "hours"
        return (count + float("0" + fraction.replace(",", "."))) * (60 if in_hours else 1)
