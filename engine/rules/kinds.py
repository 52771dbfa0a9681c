"""The kinds of value that a setting can have: how each is read, written and put into words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, cast

from engine.errors import InputError
from engine.reading.spelling import fold, items, nearest, spellings, unquoted
from engine.words import quoted, series

YES = {"true", "yes", "y", "on", "1"}
NO = {"false", "no", "n", "off", "0"}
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
        return (
            int(float(raw))
            if -(2**53) < cast(float, raw) < 2**53 and float(raw).is_integer()
            else None
        )
    match = WHOLE_NUMBER.fullmatch(unquoted(raw))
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


@dataclass(frozen=True)
class PerSeat:
    each: Choice | Number
    default: Any
    noun: str  # as in "Player 2's country"
    plural: str = ""
    one_for_all: bool = False  # whether one entry alone is everyone's

    def for_table(self, value: tuple[Any, ...], players: int) -> tuple[Any, ...]:
        """When the number of players changes."""
        return (*value, *[self.default] * players)[:players]

    def read(self, raw: object) -> tuple[Any, ...]:
        listed = isinstance(raw, Iterable) and not isinstance(raw, str | Mapping)
        entries = raw if listed and isinstance(raw, Iterable) else self.split(str(raw))
        return tuple(self.each.read(entry) for entry in entries)

    def split(self, text: str) -> list[str]:
        """Spaces separate entries too, unless they are part of a name of several words."""
        if isinstance(self.each, Number):
            return items(re.sub(r"\s+", ",", text))
        known, text = self.each.spellings, re.sub(r"(?i)\s(v|vs|versus|and)\.?\s", ", ", text)
        by_space = text.split()
        if fold(text) not in known and by_space and all(fold(word) in known for word in by_space):
            return by_space
        return items(text)

    def write(self, value: tuple[Any, ...]) -> str:
        return ",".join(map(str, value))

    def say(self, value: tuple[Any, ...]) -> str:
        return ", ".join(self.each.say(entry) for entry in value)

    def describe(self) -> str:
        return f"for each seat: {self.each.describe()}"


class FrozenCounts(Mapping[str, int]):
    """A number for each country. Unlike a dict it can't change, so rules can be hashed."""

    def __init__(self, numbers: Mapping[str, int] | None = None) -> None:
        self._numbers = dict(sorted((numbers or {}).items()))

    def __getitem__(self, country: str) -> int:
        return self._numbers[country]

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __hash__(self) -> int:
        return hash(tuple(self._numbers.items()))

    def __repr__(self) -> str:
        return repr(self._numbers)


@dataclass(frozen=True)
class PerCountry:
    country: Choice
    each: Number
    own: Mapping[str, int]  # what a country has if the table doesn't say

    def read(self, raw: object) -> FrozenCounts:
        pairs = raw.items() if isinstance(raw, Mapping) else self.split(str(raw))
        numbers: dict[str, int] = {}
        for name, number in pairs:
            try:
                country = self.country.read(name)
            except InputError as error:
                raise InputError(f"names a country, which {error}") from None
            if country in numbers:
                raise InputError(f"names {self.country.say(country)} twice.")
            numbers[country] = self.each.read(number)
        return FrozenCounts(numbers)

    def split(self, text: str) -> list[tuple[Any, Any]]:
        pairs = [re.split("[=:]", entry, maxsplit=1) for entry in items(text)]
        if any(len(pair) != 2 for pair in pairs):
            example = f"{next(iter(self.own or self.country.labels))}:14"
            raise InputError(f"needs a country and a number, as in {example}, not {quoted(text)}.")
        return [(country, number) for country, number in pairs]

    def write(self, value: Mapping[str, int]) -> str:
        return ",".join(f"{country}:{number}" for country, number in value.items())

    def say(self, value: Mapping[str, int]) -> str:
        gains = [f"{self.country.say(country)} +{number}" for country, number in value.items()]
        return ", ".join(gains) or "none"

    def describe(self) -> str:
        return f"for each country: {self.each.describe()}"


Kind = Number | Switch | Choice | PerSeat | PerCountry
