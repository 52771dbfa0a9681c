"""Locks, and other lists of settings that may name a country. They outlast a change of variant."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from dashboard.state.params import LOCKS
from dashboard.state.session import session
from engine import InputError, Rules
from engine.reading.spelling import fold, items
from engine.rules.countries import COUNTRY
from engine.rules.new_countries import NEW_COUNTRIES
from engine.rules.parameters import Parameter
from pipelines.search.space import is_of_a_country


def locks_in_use(rules: Rules) -> list[str]:
    """The others may be for another variant's countries."""
    found = []
    for lock in items(LOCKS.value):
        with suppress(InputError):
            if not is_of_a_country(lock, rules) or rules.mad:
                found.append(lock)
    return found


def lock_label(lock: str) -> str:
    parameter = parameter_of(lock)
    return parameter.label if parameter else f"{COUNTRY.say(country_of(lock) or lock)}: everything"


def parameter_of(lock: str) -> Parameter | None:
    """None for a whole country."""
    try:
        return Parameter.named(lock)
    except InputError:
        return None


def country_of(lock: str) -> str:
    parameter = parameter_of(lock)
    with suppress(InputError):
        return parameter.country if parameter else COUNTRY.read(lock)
    return ""


def follow_a_renaming(before: Collection[str], after: Collection[str]) -> None:
    """Of one of a variant's own countries. Another variant may still need the old name's locks."""
    gone, come = set(before) - set(after), set(after) - set(before)
    if len(gone) != 1 or len(come) != 1:
        return
    state, old, new = session(), gone.pop(), come.pop()
    is_needed = any(
        old in draft.values[NEW_COUNTRIES] for draft in state.variant_set.drafts.values()
    )

    def renamed(entry: str) -> list[str]:
        key, colon, amount = entry.partition(":")
        if fold(country_of(key)) != fold(old):
            return [entry]
        parameter = parameter_of(key)
        key = replace(parameter, part=new).key if parameter else COUNTRY.write(new)
        return [entry, key + colon + amount] if is_needed else [key + colon + amount]

    for param in [param for param in state.values if param.names_countries]:
        entries = (each for entry in items(param.write(param.value)) for each in renamed(entry))
        param.set(param.read(",".join(dict.fromkeys(entries))))
