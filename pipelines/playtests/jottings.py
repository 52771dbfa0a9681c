"""A log that is notes and not a table: `Sat after lunch, 25 mins - Leo won (200 turns)`."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from engine.reading.spelling import fold
from engine.rules.countries import COUNTRY
from engine.rules.presets import SPELLINGS
from pipelines.playtests.times import HOURS, UNIT, elapsed, in_figures


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


FIGURE = r"\d{1,4}(?:[.,]\d{1,2}|½)?"
O_CLOCK = r"\d\d?[:.][0-5]\d(?: ?[ap]m)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?|\w*ber)"
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = rf"{DAY} {MONTH}|{MONTH} {DAY}(?=,? \d)|\d+[-./]\d\d?[-./]\d+|\d\d?/\d\d?"
WEEKDAY = r"(?:mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(?:day)?"
OPENING = pattern(rf"^(?:\W*(?:{WEEKDAY}|{DATE}|(?:game |#)\d+|\d+(?=[.)] ))\b)+")
FROM_AND_TO = pattern(rf"\b({O_CLOCK}) ?(?:-|–|to|till|until) ?({O_CLOCK})\b")
TIME_OF_DAY = pattern(rf"\b(?:at {O_CLOCK}|\d\d?(?:[:.]\d\d)? ?[ap]m)\b")
TURNS = pattern(r"\b(\d{1,3},\d{3}|\d{1,7}(?:[-–]\d{1,7})?\+?) ?(?:turns|rounds)\b")
TIME = pattern(
    rf"(?<![\d:/])(?<!\d[.,])(?:{FIGURE} ?{HOURS} ?\d\d?(?![\d:]| ?{UNIT})"
    rf"|\d{{1,3}}(?::\d\d){{1,2}}(?: ?{UNIT})?"
    rf"|{FIGURE} ?{UNIT}(?:(?: and | ?){FIGURE} ?{UNIT}){{0,2}}(?: ?[0-5]\d(?![\d:]))?)"
)
BARE_NUMBER = pattern(rf"(?<!player )(?<![\w:]){FIGURE}(?![\w:])")
PART_OF_A_TIME = pattern(r"\b(?:hours?|hrs?|minutes?|mins?|half|quarter)\b")
# Round the bar that stands for a figure, these make it one end of a range.
BELOW_OR_ABOVE = (
    r"(?<!game )(?<!all )over|under|below|above|within|up to|at (?:least|most)|max\.?"
    r"|(?:more|less|fewer|longer|shorter) than"
)
BOUND = pattern(
    rf"(?:\b(?:{BELOW_OR_ABOVE})|(?<![-=])[<>]=?|[≤≥]) ?\||\d(?:-|–| to | or )\|"
    r"|\|(?:\+| (?:or (?:more|less|fewer|longer)|at (?:least|most)|tops)\b)"
)
BREAK = pattern(r"\(.*?\)|[|,;:.!?~=>→–—]|(?<!\w)-|-(?!\w)")
FILLER = pattern(r"\b(?:about|approx|roughly|in|took|game|again)\b")
THE_WRITER = {"i", "me", "myself"}
VERB = pattern("won|wins|beats?")
WON = pattern(rf"(?:won by|winner) (.+)|(.+?) (?:{VERB.pattern})\b.*")


@dataclass(frozen=True)
class Jotting:
    line: str
    time: str  # the whole line, if it has several or only a part of one can be read
    turns: str
    rest: str  # with a bar where its time stood
    is_plain: bool = False  # its time is more than a bare number

    @classmethod
    def of(cls, line: str) -> "Jotting":
        line = " ".join(line.split())
        text = FROM_AND_TO.sub(lambda span: elapsed(*span.groups()), in_figures(line))
        turns, text = turns_in(TIME_OF_DAY.sub(";", OPENING.sub("", text)))
        kind = TIME if TIME.search(text) else BARE_NUMBER
        times, rest = kind.findall(text), kind.sub("|", text)
        if times[1:] or PART_OF_A_TIME.search(rest) or BOUND.search(rest):
            return cls(line, line, turns, rest)
        return cls(line, "".join(times), turns, rest, is_plain=kind is TIME)

    @property
    def is_understood(self) -> bool:
        """Other numbers, countries and variants are likelier to be the columns of a table."""
        words = list(map(fold, self.words))
        has_rules = SPELLINGS.keys() & words or len(COUNTRY.spellings.keys() & words) > 1
        has_more = has_rules or BARE_NUMBER.search(self.rest)
        return bool(self.is_plain or self.said_to_win) and not has_more

    @property
    def phrases(self) -> list[str]:
        parts = BREAK.split(FILLER.sub("", self.rest))
        return [" ".join(part.split()) for part in parts if part.strip()]

    @property
    def words(self) -> list[str]:
        return [word for each in self.phrases for word in each.split() if not VERB.fullmatch(word)]

    @property
    def said_to_win(self) -> str:
        won = [found[1] or found[2] for each in self.phrases if (found := WON.fullmatch(each))]
        return name_ending(won[0]) if len(won) == 1 else ""

    @property
    def lone_name(self) -> str:
        text = " | ".join(self.phrases)
        return text if name_ending(text) == text and "|" not in text else ""

    def winner(self, names: set[str]) -> str:
        """Unless it says who won, the one name in it, if nothing is said after that."""
        if fold(self.lone_name) in THE_WRITER:
            return self.lone_name
        words, names = set(map(fold, self.words)), names - THE_WRITER  # as in `too long for me`
        last = [name for name in map(name_ending, self.phrases) if fold(name) in names]
        is_the_one = len(last) == 1 and not words & names - set(map(fold, last[0].split()))
        return self.said_to_win or (last[0] if is_the_one else "")

    def cells(self, names: set[str]) -> list[str]:
        """A bare number is a time only by itself or beside a winner, and not in `Week 3`."""
        winner = self.winner(names)
        return [self.time * bool(self.is_plain or winner or not self.words), winner, self.turns]


def turns_in(text: str) -> tuple[str, str]:
    """And the rest of it. A bound is kept with them, so that they aren't taken for a count."""
    turns, rest = " and ".join(TURNS.findall(text)), TURNS.sub("|", text)
    if bound := BOUND.search(rest):
        turns = bound[0].replace("|", turns)
    return turns, BOUND.sub("|", rest).replace("|", ";")


def name_ending(phrase: str) -> str:
    """`Mary Ann` and `player 2` are one name, and of `after lunch Leo` it is the last word."""
    words = phrase.split()
    is_one = len(words) == 2 and (phrase.istitle() or words[1].isdecimal())
    return phrase if is_one else "".join(words[-1:])


def are_jottings(notes: Collection[Jotting]) -> bool:
    """A bare number or a doubtful time counts only half against it, since people jot those too."""
    timed = [note for note in notes if note.time]
    against = sum(1 if note.is_plain else 0.5 for note in timed if not note.is_understood)
    return sum(note.is_understood for note in timed) > against


def names_in(notes: Collection[Jotting]) -> set[str]:
    """Folded. A word that stands alone is one if it has a capital, or stands so more than once."""
    alone = Counter(note.lone_name for note in notes if note.is_plain)
    likely = [word for word, lines in alone.items() if lines > 1 or word[:1] != word[:1].lower()]
    return set(map(fold, [*likely, *(note.said_to_win for note in notes), "draw", "tie"])) - {""}
