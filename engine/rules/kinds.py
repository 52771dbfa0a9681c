"""The kinds of value that a setting can have: how each is read, written and put into words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, TypeVar, cast

from engine.errors import InputError
from engine.reading.cards import COMMA, CardReader, plain, rank_of, suit_of
from engine.reading.spelling import QUOTES, fold, items, nearest, one_line, spellings, unquoted
from engine.words import count, quoted, series

Key = TypeVar("Key", str, int)
Value = TypeVar("Value")

YES = {"true", "yes", "y", "on", "1"}
NO = {"false", "no", "n", "off", "0"}
VERSUS = re.compile(r"\s(v|vs|versus|and)\.?\s", re.IGNORECASE)
NOTHING = {"off", "none", "never", "no"}
WHOLE_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,30}|[0-9]{1,3}(?:[, _][0-9]{3}){1,9}))(?:\.0{1,2})?")


@dataclass(frozen=True)
class Number:
    least: int
    most: int
    zero: str = ""  # what 0 means, where it switches the rule off

    def read(self, raw: object) -> int:
        number = 0 if self.least == 0 and fold(raw) in NOTHING else whole_number(raw)
        if number is None or not self.least <= number <= self.most:
            raise InputError(f"must be {self.describe()}, not {quoted(raw)}.")
        return number

    def write(self, value: int) -> str:
        return str(value)

    def say(self, value: int) -> str:
        return self.zero if self.zero and not value else f"{value:,}"

    def describe(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"


def whole_number(raw: object) -> int | None:
    if isinstance(raw, Real) and not isinstance(raw, bool):
        is_whole = abs(cast(float, raw)) < 2**53 and float(raw).is_integer()
        return int(float(raw)) if is_whole else None
    match = WHOLE_NUMBER.fullmatch(unquoted(raw).replace("−", "-"))
    return int(re.sub("[, _]", "", match[1])) if match else None


@dataclass(frozen=True)
class Switch:
    def read(self, raw: object) -> bool:
        if fold(raw) not in YES | NO or unquoted(raw).startswith(("-", ".")):
            raise InputError(f"must be {self.describe()}, not {quoted(raw)}.")
        return fold(raw) in YES

    def write(self, value: bool) -> str:
        return "true" if value else "false"

    def say(self, value: bool) -> str:
        return "on" if value else "off"

    def describe(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]  # each value, and what a page calls it
    other_names: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def spellings(self) -> dict[str, str]:
        by_label = {label: value for value, label in self.labels.items()}
        return spellings(self.labels, by_label | dict(self.other_names))

    def read(self, raw: object) -> str:
        # Folding drops signs and points, which would make a rank of "-2" or "1.0".
        number = whole_number(raw)
        name = fold(raw) if number is None else str(number)
        if name in self.spellings:
            return self.spellings[name]
        guess = nearest(raw, self.spellings) if number is None else None
        hint = f" Did you mean {guess}?" if guess else ""
        raise InputError(f"must be {self.describe()}, not {quoted(raw)}.{hint}")

    def write(self, value: str) -> str:
        return value

    def say(self, value: str) -> str:
        return self.labels[value]

    def describe(self) -> str:
        return series(self.labels, "or")


class Card(Choice):
    """One rank, written in any way that a hand could have it."""

    def read(self, raw: object) -> str:
        if fold(raw) not in self.spellings and whole_number(raw) is None:
            with suppress(InputError):  # for the error that lists the ranks
                cards = CardReader(of_ranks=True).read(plain(str(raw)))
                raw = cards[0] if len(cards) == 1 else raw
        return super().read(raw)


@dataclass(frozen=True)
class Name:
    longest: int = 20
    is_listed: bool = True  # between commas

    def read(self, raw: object) -> str:
        name = one_line(raw)
        if len(name) > self.longest or (self.is_listed and re.search("[,;]", name)):
            raise InputError(f"must be {self.describe()}, not {quoted(raw)}.")
        return name

    def write(self, value: str) -> str:
        """In quotes, if its own first sign would be taken for the list's."""
        return f"'{value}'" if value.startswith((*QUOTES, "[")) else value

    def say(self, value: str) -> str:
        return value or "no name"

    def describe(self) -> str:
        comma = ", without a comma" if self.is_listed else ""
        return f"a name of up to {self.longest} letters{comma}"


def unwrapped(text: str, opening: str = QUOTES, closing: str = QUOTES) -> str:
    """Without one pair of those signs round it. Any others are part of a name."""
    text = text.strip()
    return text[1:-1] if text[1:] and text[0] in opening and text[-1] in closing else text


def entries_of(raw: object) -> list[object] | None:
    """Of a list, as against text."""
    return list(raw) if isinstance(raw, Iterable) and not isinstance(raw, str | Mapping) else None


@dataclass(frozen=True)
class CardList:
    card: Choice
    repeats: bool = False  # so it lists cards, which keep any suit, and not ranks

    def read(self, raw: object) -> tuple[str, ...]:
        entries = entries_of(raw)
        typed = [raw] if entries is None else [whole_number(each) or each for each in entries]
        text = ", ".join(map(str, typed))
        read = [] if fold(text) in NOTHING else self.entries_in(plain(text))
        return tuple(sorted(read if self.repeats else set(read), key=self.place_of))

    def entries_in(self, text: str) -> list[str]:
        cards = CardReader(of_ranks=not self.repeats, with_suits=self.repeats).read(text)
        return [self.card.read(rank_of(card)) + suit_of(card) for card in cards]

    def place_of(self, entry: str) -> tuple[list[int], str]:
        return [list(self.card.labels).index(rank_of(card)) for card in entry.split(">")], entry

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def say(self, value: tuple[str, ...]) -> str:
        if self.repeats:  # a bare “3” would read as how many
            copies = Counter(self.card.say(rank_of(card)) for card in value).items()
            return ", ".join(count(n, card, in_words=True) for card, n in copies) or "none"
        said = (" beats ".join(map(self.card.say, entry.split(">"))) for entry in value)
        return ", ".join(said) or "none"

    def describe(self) -> str:
        return "a list of cards, such as " + ("A,7,7" if self.repeats else "7,JK")


@dataclass(frozen=True)
class Upsets(CardList):
    """Each is `low>high`."""

    def entries_in(self, text: str) -> list[str]:
        """Spaces part them too, where there are no commas."""
        upsets = []
        for part in COMMA.split(text):
            phrase = re.sub(r"(?i) ?> ?| beats? ", ">", " ".join(part.strip("() ").split()))
            upsets += [phrase] if phrase.count(">") == 1 else phrase.split()
        if odd := [upset for upset in upsets if upset.count(">") != 1]:
            raise InputError(f"must be {self.describe()}, not {quoted(odd[0])}.")
        return [">".join(map(self.card.read, each.split(">"))) for each in dict.fromkeys(upsets)]

    def describe(self) -> str:
        return "a list such as 2>A,3>K, for a 2 that beats an ace"


@dataclass(frozen=True)
class PerSeat:
    each: Choice | Number | Name
    default: Any
    noun: str  # as in "Player 2's country"
    plural: str = ""
    one_for_all: bool = False  # whether one entry alone is everyone's

    def for_table(self, value: Any, players: int) -> Any:
        """When the number of players changes."""
        return (*value, *[self.default] * players)[:players]

    def settled(self, value: Any, players: int) -> Any:
        """In the one form that rules hold it in."""
        return value * players if self.one_for_all and len(value) == 1 else value

    def by_seat(self, value: Any, players: int) -> tuple[Any, ...]:
        return tuple(value)

    def read(self, raw: object) -> Any:
        entries = entries_of(raw)
        return tuple(map(self.each.read, self.split(str(raw)) if entries is None else entries))

    def split(self, text: str) -> list[str]:
        """Spaces separate entries too, unless they are part of a name of several words."""
        if isinstance(self.each, Name):
            return [unwrapped(name) for name in re.split("[,;]", unwrapped(text, "[", "]"))]
        if isinstance(self.each, Number):
            return items(re.sub(r"\s+", ",", text))
        known, text = self.each.spellings, VERSUS.sub(", ", text)
        by_space = text.split()
        if fold(text) not in known and by_space and all(fold(word) in known for word in by_space):
            return by_space
        return items(text)

    def write(self, value: Any) -> str:
        return ",".join(map(self.each.write, value))

    def say(self, value: Any) -> str:
        return ", ".join(self.each.say(entry) for entry in value)

    def describe(self) -> str:
        return f"for each seat: {self.each.describe()}"


@dataclass(frozen=True)
class OneOrPerSeat(PerSeat):
    """One value alone is everyone's if `one_for_all`, and else the first seat's.

    Rules hold a single value wherever one will do.
    """

    def for_table(self, value: Any, players: int) -> Any:
        if not isinstance(value, tuple):
            return value
        return self.settled(super().for_table(value, players), players)

    def settled(self, value: Any, players: int) -> Any:
        is_single = isinstance(value, tuple) and value == self.by_seat(value[0], players)
        return value[0] if is_single else value

    def by_seat(self, value: Any, players: int) -> tuple[Any, ...]:
        if isinstance(value, tuple):
            return value
        return (value, *[value if self.one_for_all else self.default] * (players - 1))

    def read(self, raw: object) -> Any:
        entries = super().read(raw) or (self.each.read(raw),)
        return entries[0] if len(entries) == 1 else entries

    def write(self, value: Any) -> str:
        return super().write(value) if isinstance(value, tuple) else str(value)

    def say(self, value: Any) -> str:
        return super().say(value if isinstance(value, tuple) else (value,))

    def describe(self) -> str:
        return f"{self.each.describe()}; or one for each seat"


class FrozenMap(Mapping[Key, Value]):
    """In the order of its keys. Unlike a dict it can't change, so rules can be hashed."""

    def __init__(self, entries: Mapping[Key, Value] | None = None) -> None:
        self._entries: dict[Key, Value] = dict(sorted((entries or {}).items()))

    def __getitem__(self, key: Key) -> Value:
        return self._entries[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(tuple(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


class FrozenCounts(FrozenMap[str, int]):
    """A number for each country."""
