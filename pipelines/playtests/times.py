"""How long a game took, as people write it: `12:30`, `0:12:30`, `12,5`, `12 min 30`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engine import InputError
from engine.words import quoted

UNITS = {"minutes": 60, "seconds": 1, "hours": 3600, "days": 86_400}
UNIT_WORDS = {
    "hours": "hours hour hrs hr hh h",
    "minutes": "minutes minuten minutos minute mins min mn mm m",
    "seconds": "seconds sekunden second secs sec sek ss s",
}
UNIT_OF = {word: unit for unit, words in UNIT_WORDS.items() for word in words.split()}
A_ROW_EACH = "Give each game a row of its own."
SHORTEST, LONGEST = 1, 12 * 3600  # seconds
TOO_MANY_HOURS = 5  # for 5:30:00 to be anything but a spreadsheet's idea of 5:30

NUMBER = r"(?:\d{1,3}[ ,.]\d{3}[.,]\d+|\d \d{3}|\d{1,9}(?:[.,]\d+)?|[.,]\d+)"
UNIT = rf"(?:{'|'.join(UNIT_OF)})(?![a-z])\.?"
HOURS = rf"(?:{UNIT_WORDS['hours'].replace(' ', '|')})"
PART = re.compile(rf"({NUMBER}) ?({UNIT})?")
SPOKEN = re.compile(rf"(?:{NUMBER} ?{UNIT}(?: and | ?)){{1,3}}(?:\d\d?)?")
CLOCK = re.compile(rf"(\d{{1,3}}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?({UNIT})?")
SCIENTIFIC = re.compile(r"\d([.,]\d+)?e[-+]?\d\d?")
ROUGHLY = re.compile(r"^(~|≈|about|approx\.?|ca?\.) ?")
SIGNS = {"½": ".5", "''": "s"} | dict.fromkeys("'’′", "m") | dict.fromkeys('"”″', "s")
IN_WORDS = {
    r"\b(?:three|3) quarters of an hour": "45 min",
    r"\b(?:a )?quarter of an hour": "15 min",
    r"\bhalf an hour": "30 min",
    r"\b(?:an|one) hour": "1 hour",
    rf"(?<=\d)( ?{UNIT})? and a half": r".5\1",
    r"(?<=\d)-?ish\b": "",
}
TIME_OF_DAY = re.compile(
    r"(?:.* |.*\dT)??(\d\d?)[:.]([0-5]\d)(?::([0-5]\d))? ?(?:([ap])\.?m\.?)?", re.IGNORECASE
)


def in_figures(text: str) -> str:
    for words, figures in IN_WORDS.items():
        text = re.sub(words, figures, text, flags=re.IGNORECASE)
    return text


def tidy(typed: str) -> str:
    text = in_figures(" ".join(typed.casefold().split()).lstrip("'"))
    for sign, plain in SIGNS.items():
        text = text.replace(sign, plain)
    text = ROUGHLY.sub("", unicodedata.normalize("NFKC", text)).replace(" .5", ".5")
    return f"{float(text.replace(',', '.')):f}" if SCIENTIFIC.fullmatch(text) else text


def is_number(typed: str) -> bool:
    return bool(re.fullmatch(NUMBER, tidy(typed)))


def is_plainly_a_time(typed: str) -> bool:
    return bool(CLOCK.fullmatch(tidy(typed)) or SPOKEN.fullmatch(tidy(typed)))


def may_be_a_time(typed: str) -> bool:
    return is_number(typed) or is_plainly_a_time(typed)


def unit_in(words: Sequence[str]) -> str:
    """Of a heading. That of a clock is its first part's, and `h:mm:ss` needs none."""
    named = [unit for unit in UNIT_WORDS if unit in map(UNIT_OF.get, words)]
    return named[0] if 0 < len(named) < len(UNIT_WORDS) else ""


def seconds_in(number: str, unit: str) -> float:
    """No game takes 1.234 seconds or 1,234 minutes, so the unit says what the mark is."""
    if unit == "seconds" and re.fullmatch(r"[1-9][.,]\d{3}", number):
        return float(re.sub("[.,]", "", number))
    ungrouped = re.sub(r" |[.,](?=.*[.,])", "", number)
    return float(ungrouped.replace(",", ".")) * UNITS[unit]


def elapsed(start: str, end: str) -> str:
    """On a clock of twelve hours, so that neither midnight nor a missing "pm" matters."""
    if not ((began := TIME_OF_DAY.fullmatch(start)) and (ended := TIME_OF_DAY.fullmatch(end))):
        return f"{start} to {end}" if start or end else ""
    first, last = (3600 * int(t[1]) + 60 * int(t[2]) + int(t[3] or 0) for t in (began, ended))
    return "{} min {} s".format(*divmod((last - first) % (12 * 3600), 60))


def spoken_seconds(typed: str) -> float:
    """A last number without a unit has the next one down, as in `1h05`."""
    total, last = 0.0, "days"
    for number, word in PART.findall(tidy(typed)):
        unit = UNIT_OF[word.rstrip(".")] if word else "minutes" if last == "hours" else "seconds"
        if UNITS[unit] >= UNITS[last]:
            raise InputError(f"{quoted(typed)} is more than one time. {A_ROW_EACH}")
        total, last = total + seconds_in(number, unit), unit
    return total


@dataclass(frozen=True)
class TimeReader:
    """Reads the times of one column alike."""

    unit: str  # of a bare number, and of the 12 in 12:30; minutes if nobody has said
    is_padded: bool  # a spreadsheet has made 12:30:00 of every 12:30

    @classmethod
    def of(cls, cells: Sequence[str], unit: str) -> "TimeReader":
        clocks = [clock for cell in cells if (clock := CLOCK.fullmatch(tidy(cell)))]
        has_hours = 2 * sum(int(clock[1]) > 0 for clock in clocks) > len(clocks)
        is_padded = all(clock[3] == "00" for clock in clocks) and has_hours
        return cls(unit, is_padded)

    def seconds(self, typed: str) -> float:
        text = tidy(typed)
        if clock := CLOCK.fullmatch(text):
            seconds = self.clock_seconds(clock)
        elif SPOKEN.fullmatch(text):
            seconds = spoken_seconds(typed)
        elif is_number(text):
            seconds = seconds_in(text, self.unit or "minutes")
        else:
            problem = f"{quoted(typed)} isn't a time" if text else "It has no time"
            raise InputError(f"{problem}, such as 12:30 or 12 min.")
        if not SHORTEST <= seconds <= LONGEST:
            limits = f"{SHORTEST} second to {LONGEST // 3600} hours"
            raise InputError(f"{quoted(typed)} can't be a game's time, which is from {limits}.")
        return seconds

    def has_two_parts(self, clock: re.Match[str]) -> bool:
        is_padding = clock[3] == "00" and (self.is_padded or int(clock[1]) >= TOO_MANY_HOURS)
        return is_padding or not clock[3]

    def clock_seconds(self, clock: re.Match[str]) -> float:
        first, second, third, fraction, word = clock.groups("")
        count = 60 * int(first) + int(second)
        if self.has_two_parts(clock):
            step = 60 if UNIT_OF.get(word.rstrip("."), self.unit) == "hours" else 1
        else:
            count, step = 60 * count + int(third), 1
        return step * (count + float("0" + fraction.replace(",", ".")))

    def may_be_in_hours(self, typed: str) -> bool:
        """Like `1:05`, where nobody has said."""
        clock = CLOCK.fullmatch(tidy(typed))
        return bool(clock and not (self.unit or clock[3] or clock[5]) and int(clock[1]) < 2)

    def assumptions(self, cells: Sequence[str]) -> list[str]:
        """An example of each way of writing that took a choice to read."""
        said: dict[str, str] = {}
        for cell in cells:
            if is_number(cell):
                said.setdefault("number", f"{quoted(cell)} is read as {self.unit or 'minutes'}.")
            elif (clock := CLOCK.fullmatch(tidy(cell))) and self.has_two_parts(clock):
                parts = "hours and minutes" if self.unit == "hours" else "minutes and seconds"
                said.setdefault("clock", f"{quoted(cell)} is read as {parts}.")
        return list(said.values())

    def other_units(self, cells: Sequence[str]) -> list[str]:
        """Those that most of the column might be in, if minutes make no sense of it."""
        if self.unit:
            return []
        if 2 * sum(map(is_number, cells)) > len(cells):
            return ["seconds", "hours", "days"]
        under_a_minute = sum(bool(re.fullmatch(r"0?0:\d\d", tidy(cell))) for cell in cells)
        return ["hours"] if 2 * under_a_minute > len(cells) else []
