"""Locks, and other lists of settings that may name a country. They outlast a change of variant."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace

from dashboard.state.session import session
from engine import InputError
from engine.reading.spelling import fold, items
from engine.rules.countries import COUNTRY
from engine.rules.new_countries import NEW_COUNTRIES
from engine.rules.parameters import Parameter


def usable(locks: Iterable[str], look_up: Callable[[str], object]) -> list[str]:
    """Those that `look_up` doesn't refuse. The others may be for another variant's countries."""
    found = []
    for lock in locks:
        with suppress(InputError):
            look_up(lock)
            found.append(lock)
    return found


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
        key = (
            replace(parameter, part=new).key
            if (parameter := parameter_of(key))
            else COUNTRY.write(new)
        )
        return [entry, key + colon + amount] if is_needed else [key + colon + amount]

    for param in [param for param in state.values if param.names_countries]:
        entries = (each for entry in items(param.write(param.value)) for each in renamed(entry))
        param.set(param.read(",".join(dict.fromkeys(entries))))
