"""The countries, read from `countries.toml`, and the kinds of setting that name them."""

import re
import string
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any
from urllib.parse import quote, unquote

from engine.errors import InputError
from engine.reading.spelling import QUOTES, fold, items, spellings
from engine.rules.kinds import VERSUS, Choice, FrozenCounts, Number
from engine.words import quoted

NO_COUNTRY = "none"
LONGEST_COUNTRY_NAME = 40
MOST_NAMED = 20  # countries in a table: more than any rules have, and each is checked against all
# What would be taken for part of a typed list, and so is written as in a URL.
LIST_SIGNS = re.compile(rf"[,;:=+/()\[\]{{}}{QUOTES}]|{VERSUS.pattern}", re.IGNORECASE)


@dataclass(frozen=True)
class Country:
    name: str
    powers: Mapping[str, int | str]  # an amount, or the setting that holds it
    other_names: Sequence[str] = ()
    side: str = ""


def country_name(typed: object) -> str:
    """Of a new one. It is users' text: whatever shows it must escape it."""
    text = unicodedata.normalize("NFKC", unquote(str(typed)))
    name = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not fold(name) or len(name) > LONGEST_COUNTRY_NAME or unquote(name) != name:
        raise InputError(
            f"needs a name of 1 to {LONGEST_COUNTRY_NAME} letters, not {quoted(typed)}."
        )
    return name


class Countries(Choice):
    """Any other name is taken for a new country's. Whether there is one is for `Rules` to say."""

    def read(self, raw: object) -> str:
        try:
            return self.spellings.get(fold(raw)) or country_name(raw)
        except InputError:
            return super().read(raw)

    def write(self, value: str) -> str:
        return LIST_SIGNS.sub(lambda sign: quote(sign[0], safe=""), value)

    def say(self, value: str) -> str:
        """A name that was typed like a key gets its capitals: `new_zealand`."""
        is_a_key = value.islower() and re.sub("[_ ]", "", value).isalpha()
        return self.labels.get(value) or (
            string.capwords(value.replace("_", " ")) if is_a_key else value
        )

    def with_new(self, names: Iterable[str]) -> Choice:
        """These and no others."""
        return Choice({**self.labels, **{name: self.say(name) for name in names}}, self.other_names)


TABLE = tomllib.loads(files(__package__).joinpath("countries.toml").read_text("utf-8"))
COUNTRIES = {key: Country(**about) for key, about in TABLE.items()}
COUNTRY = Countries(
    {key: country.name for key, country in COUNTRIES.items()},
    {name: key for key, country in COUNTRIES.items() for name in country.other_names},
)
COUNTRY_OR_NONE = Countries({NO_COUNTRY: "No country", **COUNTRY.labels}, COUNTRY.other_names)
# Each setting that holds one country's power: whose, and which.
POWER_SETTINGS = {
    amount: (key, power)
    for key, country in COUNTRIES.items()
    for power, amount in country.powers.items()
    if isinstance(amount, str)
}


def holders(power: str) -> list[str]:
    return [key for key, country in COUNTRIES.items() if power in country.powers]


def own_amounts(power: str) -> dict[str, int]:
    """Of the countries that have it as a number."""
    amounts = {key: COUNTRIES[key].powers[power] for key in holders(power)}
    return {key: amount for key, amount in amounts.items() if isinstance(amount, int)}


def refuse_too_many(countries: Mapping[str, object], subject: str = "") -> None:
    if len(countries) > MOST_NAMED:
        raise InputError(f"{subject}names more than {MOST_NAMED} countries.")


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
            if fold(country) in spellings(numbers):
                raise InputError(f"names {self.country.say(country)} twice.")
            numbers[country] = self.each.read(number)
            refuse_too_many(numbers)
        return FrozenCounts(numbers)

    def split(self, text: str) -> list[tuple[Any, Any]]:
        pairs = [re.split("[=:]", entry, maxsplit=1) for entry in items(text)]
        if any(len(pair) != 2 for pair in pairs):
            example = f"{next(iter(self.own or self.country.labels))}:14"
            raise InputError(f"needs a country and a number, as in {example}, not {quoted(text)}.")
        return [(country, number) for country, number in pairs]

    def merged(self, table: Mapping[str, int], changes: Mapping[str, int]) -> FrozenCounts:
        refuse_too_many(table, "A setting ")
        return FrozenCounts({**table, **changes})

    def settled(self, table: Mapping[str, int]) -> FrozenCounts:
        """A zero is worth keeping only where it may override a country's own."""
        plain = self.country.labels.keys() - self.own.keys()
        return FrozenCounts({c: n for c, n in table.items() if n or c not in plain})

    def difference(self, before: Mapping[str, int], after: Mapping[str, int]) -> FrozenCounts:
        gone = dict.fromkeys(before.keys() - after.keys(), 0)
        return FrozenCounts(gone | dict(after.items() - before.items()))

    def write(self, value: Mapping[str, int]) -> str:
        return ",".join(
            f"{self.country.write(country)}:{number}" for country, number in value.items()
        )

    def say(self, value: Mapping[str, int]) -> str:
        gains = [f"{self.country.say(country)} +{number}" for country, number in value.items()]
        return ", ".join(gains) or "none"

    def describe(self) -> str:
        return f"for each country: {self.each.describe()}"
