"""A designer's own countries: their setting, and the settings that mention one by name."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError
from engine.limits import MOST_NEW_COUNTRIES
from engine.reading.spelling import fold, items, spellings
from engine.rules.countries import (
    COUNTRY,
    COUNTRY_OR_NONE,
    NO_COUNTRY,
    country_name,
    refuse_too_many,
)
from engine.rules.effects import EFFECTS, Effect
from engine.rules.kinds import NOTHING, Choice, FrozenCounts, FrozenMap
from engine.rules.powers import FOR_ANY_COUNTRY, POWERS
from engine.words import quoted, series

NEW_COUNTRIES = "new_countries"
POWER = Choice({key: power.label for key, power in POWERS.items()})
# Each country's amount of each power. Among changes, None takes a country or a power away.
Bundles = Mapping[str, Any]


@dataclass(frozen=True)
class NewCountries:
    def read(self, raw: object) -> Bundles:
        bundles: Bundles = FrozenMap()
        for path, value in raw.items() if isinstance(raw, Mapping) else self.split(str(raw)):
            entry = self.read_one(str(path), value)
            (name,) = entry
            if spellings(bundles).get(fold(name), name) != name or not self.agree(bundles, entry):
                raise InputError(f"names {COUNTRY.say(name)} twice.")
            bundles = self.merged(bundles, entry)
            refuse_too_many(bundles)
        return bundles

    def agree(self, bundles: Bundles, entry: Bundles) -> bool:
        earlier = {name: bundles[name] for name in entry if name in bundles}
        return self.merged(earlier, entry) == self.merged(entry, earlier)

    def split(self, text: str) -> Iterator[tuple[str, object]]:
        for entry in items(text):
            path, colon, amount = entry.replace("=", ":").partition(":")
            yield path, amount if colon else {}

    def read_one(self, path: str, raw: object) -> Bundles:
        """A country and its powers, or `COUNTRY.POWER` and an amount."""
        if isinstance(raw, Mapping):
            name = free_name(path)
            return {name: FrozenMap(dict(read_power(name, *each) for each in raw.items()))}
        name, _, power = path.rpartition(".")
        if fold(raw) in NOTHING and fold(power) not in POWER.spellings:
            return {free_name(path): None}
        if not name:
            raise InputError(f"must be {self.describe()}, not {quoted(f'{path}:{raw}')}.")
        return self.read_one(name, {power: raw})

    def merged(self, bundles: Bundles, changes: Bundles) -> Bundles:
        refuse_too_many(bundles, "A setting ")
        found, names = dict(bundles), spellings(bundles)
        for typed, powers in changes.items():
            name = names.setdefault(fold(typed), typed)
            found[name] = (
                None if powers is None else FrozenMap({**(found.get(name) or {}), **powers})
            )
        return FrozenMap(found)

    def settled(self, bundles: Bundles) -> Bundles:
        """Without what a country hasn't. A safe level of 0 is a power."""
        return FrozenMap(
            {
                name: FrozenCounts(
                    {p: n for p, n in powers.items() if n or (p, n) == ("safe_level", 0)}
                )
                for name, powers in bundles.items()
                if powers is not None
            }
        )

    def difference(self, before: Bundles, after: Bundles) -> Bundles:
        changes: dict[str, Any] = dict.fromkeys(before.keys() - after.keys())
        for name, powers in after.items():
            if powers != before.get(name):
                had = before.get(name, {})
                gone = {power: lacking(power) for power in had.keys() - powers.keys()}
                changes[name] = FrozenMap(gone | dict(powers.items() - had.items()))
        return FrozenMap(changes)

    def write(self, value: Bundles) -> str:
        entries = []
        for country, powers in value.items():
            name = COUNTRY.write(country)
            amounts = [
                f"{name}.{p}:{'none' if n is None else n}" for p, n in (powers or {}).items()
            ]
            entries += amounts or [name + (":none" if powers is None else "")]
        return ",".join(entries)

    def say(self, value: Bundles) -> str:
        said = (f"{COUNTRY.say(name)} ({bundle_in_words(each)})" for name, each in value.items())
        return ", ".join(said) or "none"

    def describe(self) -> str:
        return f"up to {MOST_NEW_COUNTRIES} countries with their powers, such as canada.negations:1"


def lacking(power: str) -> int | None:
    """The amount that takes it away."""
    return None if power == "safe_level" else 0


def bundle_in_words(powers: Mapping[str, int | None] | None) -> str:
    if powers is None:
        return "left out"
    said = (
        f"no {POWER.say(key).lower()}" if n is None or n == lacking(key) else POWERS[key].amount(n)
        for key, n in powers.items()
    )
    return series(said) or "no power"


def free_name(typed: object) -> str:
    name = country_name(typed)
    if taken := COUNTRY_OR_NONE.spellings.get(fold(name)):
        raise InputError(
            f"can't have {quoted(name)}: that name is taken, by {COUNTRY_OR_NONE.say(taken)}."
        )
    return name


def read_power(country: str, typed: object, amount: object) -> tuple[str, int | None]:
    subject = "a power, which"
    try:
        power = POWER.read(typed)
        subject = f"{power}, which"
        return power, lacking(power) if fold(amount) in NOTHING else POWERS[power].amounts.read(
            amount
        )
    except InputError as error:
        raise InputError(f"gives {COUNTRY.say(country)} {subject} {error}") from None


def renamed(values: Mapping[str, Any], rename: Callable[[str], str]) -> dict[str, Any]:
    """Some settings, with each country under its new name. NO_COUNTRY takes one out."""
    found = dict(values)
    if "countries" in found:
        found["countries"] = tuple(map(rename, found["countries"]))
    for key in found.keys() & {NEW_COUNTRIES, *FOR_ANY_COUNTRY}:
        entries = {rename(country): each for country, each in found[key].items()}
        entries.pop(NO_COUNTRY, None)
        found[key] = type(found[key])(entries)
    if EFFECTS in found:
        found[EFFECTS] = tuple(with_owner_renamed(effect, rename) for effect in found[EFFECTS])
    return found


def with_owner_renamed(effect: Effect, rename: Callable[[str], str]) -> Effect:
    """The effect of a country that is taken out is switched off, so that it isn't lost."""
    if not isinstance(effect.only, str) or (name := rename(effect.only)) == effect.only:
        return effect
    return effect.change(enabled=False) if name == NO_COUNTRY else effect.change(only=name)


def respelled(values: Mapping[str, Any], *others: Mapping[str, Any]) -> dict[str, Any]:
    """With each new country as it is spelled where it is last defined: here, or in the others."""
    names = [name for each in (values, *others) for name in each.get(NEW_COUNTRIES, ())]
    if not names:
        return dict(values)
    known, found = COUNTRY_OR_NONE.with_new(names).spellings, dict(values)

    def apart(entry: str) -> list[str]:
        """Typed with spaces between them, several were taken for one name."""
        is_several = fold(entry) not in known and all(fold(w) in known for w in entry.split())
        return entry.split() if is_several else [entry]

    if "countries" in found:
        found["countries"] = [name for entry in found["countries"] for name in apart(entry)]
    return renamed(found, lambda name: known.get(fold(name), name))
