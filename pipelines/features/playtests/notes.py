"""A log that is notes and not a table: `Sat 25 mins, Leo won`. Every word must be accounted for."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.reading.spelling import fold
from pipelines.features.playtests.times import (
    O_CLOCK,
    SPAN,
    UNIT,
    in_figures,
    may_be_a_time,
    stated_seconds,
)

LONGEST_NOTE = 300  # characters
THE_WRITER = {"i", "me", "myself"}
DRAWS = {"draw", "drawn", "tie", "tied", "nobody", "noone", "both"}

SEAT = re.compile(r"\b(?i:player ?|seat ?|p)\d\b")
TALLIED = r"\d+ (?:wars?|cards?|aces?|jokers?|players)\b"  # a figure that is no time
FIGURE = r"\d{1,7}(?:[.,]\d\d?(?![\d:]))?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?|\w*ber)"
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = rf"{DAY} {MONTH}\b|{MONTH} {DAY}\b(?!:\d| ?{UNIT})|\d+[-./]\d\d?[-./]\d+|\d\d?/\d\d?\b"
WEEKDAY = r"(?:mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?"
FILLER = (
    "about|approx|roughly|around|after|in|on|and|it|the|took|game|again|finally|easily|today|"
    "yesterday|tonight|morning|afternoon|evening"
)
# What a note is made of. The first kind that fits is taken.
KINDS = {
    "span": SPAN.pattern,
    "silent": rf"(?:^(?:{WEEKDAY}\W+)?(?:{DATE})|^\d+[.)] |\d+(?:st|nd|rd|th) game\b"
    rf"|(?:game |#)\d+\b(?!:\d| ?{UNIT})"
    rf"|at (?:{O_CLOCK})|[\d:.]+ ?[ap]m\b|(?:{WEEKDAY}|{FILLER})\b|[-=]>|[-–—,.;:!()|~*•→\s])",
    "turns": r"\d[\d,]* ?(?:turns|rounds)\b",
    "tallied": TALLIED,
    "time": rf"(?:{FIGURE} ?{UNIT}(?: and | )?)+(?:[0-5]?\d\b(?![.,:]\d| ?turns| ?rounds))?"
    rf"|\d\d?(?::\d\d){{1,2}}(?:\.\d+)?(?: ?{UNIT})?|{FIGURE}\b",
    "word": rf"{SEAT.pattern}|\w[\w'’]*(?:-\w+)*|\S",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{text})" for kind, text in KINDS.items()), re.IGNORECASE)
NAME = rf"[A-Z]\w* [A-Z]\w*|{SEAT.pattern}|[^\W\d]\S*"
WON = re.compile(
    rf"(?i:won by|winner) ({NAME})|({NAME}) (?:(?i:won|wins)|beats? \S+(?: [A-Z]\w*)*)"
)
# Beside a figure, these make it something other than one game's time.
DOUBT = re.compile(
    r"[\d<>≤≥+]|\b(?:over|under|than|least|most|more|less|max|up|within|each|games|x|half|hours?"
    r"|minutes?|mins?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Note:
    time: str  # empty unless it has exactly one
    turns: str
    words: str  # all the rest
    is_a_heading: bool = False  # it has only a date, say

    @classmethod
    def of(cls, line: str) -> "Note":
        if len(line) > LONGEST_NOTE:
            return cls("", "", line)
        if may_be_a_time(line) and not re.search(r":\d\d,", line):  # `12:30,204` has turns
            return cls(line, "", "")
        found: dict[str | None, list[str]] = {kind: [] for kind in KINDS}
        for token in TOKEN.finditer(in_figures(line)):
            found[token.lastgroup].append(token[0].strip())
        times, words = found["span"] + found["time"], " ".join(found["word"])
        if not (times or words or found["turns"] or found["tallied"]):
            return cls("", "", "", is_a_heading=True)
        is_clear = len(times) == 1 and not DOUBT.search(SEAT.sub("", words))
        words = " ".join([*found["word"], *found["tallied"]])
        return cls(times[0] if is_clear else "", " and ".join(found["turns"]), words)

    @property
    def said_to_win(self) -> str:
        return (won[1] or won[2]) if (won := WON.fullmatch(self.words)) else ""

    @property
    def likely_winner(self) -> str:
        """Where other words follow, as in `Leo won, great game`."""
        won = re.match(rf"(?:{WON.pattern})(?= )", self.words)
        return (won[1] or won[2]) if won else ""

    @property
    def has_units(self) -> bool:
        """Unlike `8:30` or `3`, which may be a bedtime or a week."""
        return stated_seconds(self.time) is not None

    def winner(self, names: Collection[str]) -> str | None:
        """None if any word is left over."""
        is_a_name = not self.words or fold(self.words) in names
        return self.words if is_a_name else self.said_to_win or None


def names_in(notes: Sequence[Note], seated: Sequence[str], seats: int) -> set[str]:
    """Folded. A word that stands alone is a name only if the table has a seat left for it."""
    won = [note.said_to_win for note in notes if note.said_to_win]
    numbered = [f"{word}{n + 1}" for word in ("player", "seat", "p") for n in range(seats)]
    anyone = {*THE_WRITER, *DRAWS, *numbered}
    known = set(map(fold, [*won, *seated])) - anyone - {""}
    alone = [note for note in notes if note.time and re.fullmatch(r"[^\W\d]\S*", note.words)]
    written = [*won, *(note.words for note in alone)]
    has_capitals = len(written) < 2 or any(name[0].isupper() for name in written)
    is_the_habit = not won and 2 * len(alone) > sum(bool(note.time) for note in notes)
    likely = Counter(
        fold(note.words)
        for note in alone
        if (note.has_units or is_the_habit) and (note.words[0].isupper() or not has_capitals)
    )
    for least in (1, 2):
        names = known | {name for name, times in likely.items() if times >= least} - anyone
        if len(names) <= seats:
            return names | anyone
    return known | anyone
