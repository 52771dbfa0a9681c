"""The country settings that a patch may change, and how patch notes word them."""

from collections.abc import Iterable

from engine import InputError, Rules
from engine.reading.spelling import fold
from engine.rules.countries import COUNTRIES, COUNTRY
from engine.rules.dials import Dial, dials
from engine.rules.powers import POWERS
from engine.words import quoted


def levers(rules: Rules) -> list[Dial]:
    found = [dial for dial in dials(rules) if dial.country and is_in_play(dial, rules)]
    return sorted(found, key=lambda dial: list(COUNTRIES).index(dial.country))


def is_in_play(dial: Dial, rules: Rules) -> bool:
    return bool(dial.value_in(rules)) or not POWERS[dial.power].is_optional


def stops(lever: Dial, rules: Rules) -> list[int]:
    """The values that it may take, its present one among them. None takes a power away."""
    values = POWERS[lever.power].stops
    if lever.power == "safe_level":
        values = values[: rules.radiation_below]
    elif lever.power in COUNTRIES[lever.country].powers:
        values = tuple(filter(None, values))
    return sorted({*values, lever.value_in(rules)})


def locked_by(names: Iterable[str], rules: Rules) -> frozenset[Dial]:
    """A name is a setting, one country's entry in it, or a country for all of its settings."""
    locked: set[Dial] = set()
    for name in names:
        country = COUNTRY.spellings.get(fold(name))
        named = None if country else Dial.named(name)
        found = {
            lever
            for lever in dials(rules)
            if lever.country and (lever.country == country or named in (lever, Dial(lever.setting)))
        }
        if not found:
            raise InputError(
                f"{quoted(name)} needs no lock: a patch changes only countries' powers."
            )
        locked |= found
    return frozenset(locked).intersection(levers(rules))


def patch_note(lever: Dial, now: int, was: int) -> str:
    change = POWERS[lever.power].amount(now)
    return f"{COUNTRY.say(lever.country)}: {change}, was {lever.say(was) if was else 'none'}"
