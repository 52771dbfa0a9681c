"""Arguments that several functions take, and what they mean."""

import logging
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from engine import InputError, Rules, RulesError, Variant
from engine.reading.spelling import fold, items, nearest, spellings, unquoted
from engine.rules.choices import PRESET
from engine.rules.idle import idle_changes
from engine.rules.kinds import Choice, whole_number
from engine.rules.presets import NAMED_GAMES, SPELLINGS
from engine.rules.settings import SETTINGS
from engine.words import quoted, series
from pipelines.stats.comparison import LENGTH_UNITS
from pipelines.stats.pace import Pace, read_think
from pipelines.store import saved
from pipelines.store.store import Store

log = logging.getLogger("warlab")

RulesLike = str | PathLike[str] | Rules | Variant
Changes = Mapping[str, object]

GAMES = [*PRESET.labels, *NAMED_GAMES]


def variant_of(rules: RulesLike, settings: Changes | None = None) -> Variant:
    changes = checked_changes(settings)
    match rules:
        case str():
            return variant_named(rules, changes)
        case PathLike():
            return variant_in_file(rules, changes)
        case Rules():
            return changed(nearest_variant(rules), changes)
        case Variant():
            return changed(rules, changes)
    raise InputError(
        'That needs a preset such as "classic", a rules file, Rules or a Variant, '
        f"not {quoted(rules)}."
    )


def checked_changes(settings: Changes | None) -> dict[str, Any]:
    if not isinstance(settings, Mapping | None):
        raise InputError(
            f'settings must be a dict such as {{"jokers": 2}}, not {quoted(settings)}.'
        )
    return SETTINGS.read(settings or {})


def rules_in(rules: RulesLike) -> Rules:
    return rules if isinstance(rules, Rules) else variant_of(rules).rules


def variant_named(name: str, changes: Changes) -> Variant:
    if fold(name.partition("?")[0]) in SPELLINGS:
        return Variant.from_line(name, **changes)
    with suppress(OSError, RuntimeError):  # a variant's name may be no possible path
        if Path(name).expanduser().is_file():
            return variant_in_file(name, changes)
    if found := saved.find(home := Store().home, name):
        return changed(found, changes)
    if Path(name).suffix or "/" in name:
        return variant_in_file(name, changes)
    guess = nearest(name, spellings((each.name for each in saved.saved(home).values()), SPELLINGS))
    advice = f"Did you mean {guess}?" if guess else f"Choose {series(GAMES, 'or')}."
    raise InputError(f"{quoted(name)} is no preset, file or saved variant. {advice}")


def variant_in_file(path: str | PathLike[str], changes: Changes) -> Variant:
    try:
        return Variant.load(path, **changes)
    except RulesError as error:
        raise InputError(f"In {path}: {error}") from None


def nearest_variant(rules: Rules) -> Variant:
    """Of their own preset, or if they have none, of the one that they are most like."""
    bases = [rules.origin.base] if rules.origin.base else PRESET.labels
    variants = (Variant("", base, rules, rules.origin.set_ups) for base in bases)
    variant = min(variants, key=lambda each: len(each.changes()))
    known = (game.name for key, game in NAMED_GAMES.items() if Rules.preset(key) == rules)
    return variant.called(next(known, ""))


def changed(variant: Variant, changes: Changes) -> Variant:
    """It keeps a name that someone gave it, as a rules file does."""
    name = variant.name if variant.is_named else ""
    return variant.change(**changes).called(name) if changes else variant


def warn_of_idle(variant: Variant, *, every_country: bool = False) -> Variant:
    """With `every_country`, their powers count even though nobody is seated as them."""
    for warning in idle_changes(variant.rules, variant.changes(), every_country=every_country):
        log.warning("%s: %s", variant.name, warning)
    return variant


def pace_from(pace: str | float, think: str | float | None) -> Pace:
    return Pace.read(as_typed(pace)).thinking(
        None if think is None else read_think(as_typed(think))
    )


def unit_from(unit: str, argument: str = "unit") -> str:
    try:
        return Choice(LENGTH_UNITS).read(unit)
    except InputError as error:
        raise InputError(f"{argument} {error}") from None


def as_typed(value: object) -> str:
    """So that a number goes through the same reader, and the same checks, as a command's text."""
    return f"{value:.9f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def one_or_more(given: object) -> list[Any]:
    """Text is one thing and not its letters, and so are `Rules`."""
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Rules):
        return list(given)
    return [given]


def read_tables(typed: str) -> tuple[int, ...]:
    """`2,3,4` or `2..4`."""
    if span := re.fullmatch(r"([2-9])\s*(?:\.\.|-|–|to)\s*([2-9])", unquoted(typed)):
        first, last = sorted(map(int, span.groups()))
        return tuple(range(first, last + 1))
    sizes = [whole_number(each) for each in items(re.sub(r"\s+", ",", typed))]
    if not sizes or None in sizes:
        raise InputError(f"The players must be a list such as 2,3,4, not {quoted(typed)}.")
    return tuple(size for size in sizes if size is not None)
