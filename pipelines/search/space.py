"""The country settings that a patch may change, and how patch notes word them."""

import math
from collections.abc import Iterable, Mapping

from engine import InputError, Rules
from engine.reading.spelling import fold
from engine.rules.countries import COUNTRY
from engine.rules.parameters import Parameter, parameters
from engine.rules.powers import FOR_ANY_COUNTRY, POWERS
from engine.rules.seats import countries_of, own_powers
from engine.words import quoted


def powers_and_extras(rules: Rules) -> list[Parameter]:
    """Each country's own powers, and its extra cards and nukes."""
    found = [
        parameter
        for parameter in parameters(rules)
        if parameter.country
        and parameter.power in (*own_powers(rules, parameter.country), *FOR_ANY_COUNTRY)
    ]
    return sorted(found, key=lambda parameter: countries_of(rules).index(parameter.country))


def levers(rules: Rules) -> list[Parameter]:
    return [parameter for parameter in powers_and_extras(rules) if is_in_play(parameter, rules)]


def is_in_play(parameter: Parameter, rules: Rules) -> bool:
    return bool(parameter.value_in(rules)) or not POWERS[parameter.power].is_optional


def stops(lever: Parameter, rules: Rules) -> list[int]:
    """The values that it may take, its present one among them. None takes a power away."""
    values = POWERS[lever.power].stops
    if lever.power == "safe_level":
        values = values[: rules.radiation_below]
    elif lever.power in own_powers(rules, lever.country):
        values = tuple(filter(None, values))
    return sorted({*values, lever.value_in(rules)})


def locked_by(names: Iterable[str], rules: Rules) -> frozenset[Parameter]:
    """A name is a setting, one country's entry in it, or a country for all of its settings."""
    locked: set[Parameter] = set()
    for name in names:
        country = COUNTRY.with_new(rules.new_countries).spellings.get(fold(name))
        named = None if country else lever_named(name, rules)
        found = {
            lever
            for lever in parameters(rules)
            if lever.country
            and (lever.country == country or named in (lever, Parameter(lever.setting)))
        }
        if not found:
            raise InputError(
                f"{quoted(name)} needs no lock: a patch changes only countries' powers."
            )
        locked |= found
    return frozenset(locked).intersection(levers(rules))


def lever_named(name: str, rules: Rules) -> Parameter:
    """Or a whole setting. A new country's extras are moved in their tables."""
    parameter = Parameter.named(name)
    parameter = parameter.within(rules) if parameter.part else parameter
    return (
        Parameter(parameter.power, parameter.part)
        if parameter.new_power in FOR_ANY_COUNTRY
        else parameter
    )


def patch_note(lever: Parameter, now: int, was: int) -> str:
    change = POWERS[lever.power].amount(now)
    return f"{COUNTRY.say(lever.country)}: {change}, was {lever.say(was) if was else 'none'}"


LONGEST_COUNT = 20  # turns
A_FEW_CARDS, A_HEAP = 6, 16  # beside another power, and as a country's whole power
BURDENS = {"nuke_every": "needs counting to {} turns", "extra_cards": "leans on {} extra cards"}
LIMITS = (
    f"no counting past {LONGEST_COUNT} turns, and at most {A_FEW_CARDS} extra cards beside "
    f"another power, or {A_HEAP} alone"
)


def has_a_power_of_its_own(levers: Iterable[Parameter]) -> bool:
    return any(POWERS[lever.power].uses for lever in levers)


def most_playable(lever: Parameter, levers: Iterable[Parameter]) -> float:
    """`levers` are all of its country's."""
    cards = A_FEW_CARDS if has_a_power_of_its_own(levers) else A_HEAP
    return {"nuke_every": LONGEST_COUNT, "extra_cards": cards}.get(lever.power, math.inf)


def burdens(amounts: Mapping[Parameter, int]) -> list[str]:
    """Of one country's levers, each to follow its name."""
    return [
        BURDENS[lever.power].format(amount)
        for lever, amount in amounts.items()
        if amount > most_playable(lever, amounts)
    ]
