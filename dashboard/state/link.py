"""Variants as a link's query: `v1=classic&v2=20xx&v2.jokers=4&v2.name=Ours`."""

import re
from collections.abc import Mapping
from typing import Any

from dashboard.state.variant_set import SLOTS, Draft, VariantSet
from engine import InputError, Rules, RulesError
from engine.reading.cards import rank_of
from engine.reading.rules_file import RulesFile
from engine.reading.spelling import fold
from engine.rules.conflicts import faults
from engine.rules.effects import EFFECTS, Effects, in_force
from engine.rules.presets import base_of, named_game
from engine.rules.set_ups import WITH_PLAYERS, SetUps, is_of_a_set_up, read_set_ups, values_in
from engine.rules.settings import SETTINGS, Settings
from engine.rules.variant import clean_name
from engine.words import quoted

VARIANT_KEY = re.compile(rf"\s*v([1-{len(SLOTS)}])(?:\.(.+))?", re.IGNORECASE)


def write_variant_set(variant_set: VariantSet) -> dict[str, str]:
    link = {}
    for slot, draft in variant_set.drafts.items():
        link[f"v{slot}"] = draft.base
        for key, value in draft.with_players.in_short(draft.base, dict(draft.rules)).items():
            link[f"v{slot}.{key}"] = value
        if draft.given_name:
            link[f"v{slot}.name"] = draft.given_name
        missing = set(map(rank_of, draft.rules.missing))
        if tapped := [f"{rank}-{n}" for rank, n in draft.tapped if rank in missing]:
            link[f"v{slot}.tapped"] = ",".join(tapped)
    return link


def read_tapped(typed: str) -> list[tuple[str, int]]:
    cards = [re.fullmatch(r"(\w{1,2})-([0-9]{1,2})", card) for card in typed.split(",")]
    if not all(cards):
        raise InputError("It must say which copy of each missing card is out, as in 7-3,A-1.")
    return [(card[1], int(card[2])) for card in cards if card]


def dropped(key: str, value: str, reason: object) -> str:
    return f"The link's {quoted(f'{key}={value}')} was dropped. {reason}"


def read_variant_set(link: Mapping[str, str]) -> tuple[VariantSet, list[str]]:
    """And a warning for everything about a variant that had to be dropped."""
    typed: dict[int, dict[str, str]] = {}
    for key, value in link.items():
        if match := VARIANT_KEY.fullmatch(key):
            typed.setdefault(int(match[1]), {})[match[2] or "base"] = value
    warnings: list[str] = []
    drafts = {slot: read_draft(slot, typed[slot], warnings) for slot in sorted(typed)}
    return VariantSet(drafts) if drafts else VariantSet.of_presets(), warnings


def read_draft(slot: int, typed: dict[str, str], warnings: list[str]) -> Draft:
    base, name, game = "classic", "", None
    settings: dict[str, Any] = {}
    of_set_ups: dict[str, str] = {}
    tapped: list[tuple[str, int]] = []
    for key, value in typed.items():
        try:
            if fold(key) == "base":
                base, game = base_of(value), named_game(value)
            elif fold(key) == "name":
                name = clean_name(value)
            elif fold(key) == "tapped":
                tapped = read_tapped(value)
            elif fold(key) == EFFECTS:
                settings = SETTINGS.read(settings | {key: readable_effects(value, warnings)})
            elif is_of_a_set_up(key):
                read_set_ups(of_set_ups | {key: value})
                of_set_ups[key] = value
            else:
                settings = SETTINGS.read(settings | {key: value})
        except InputError as error:
            where = f"v{slot}" if key == "base" else f"v{slot}.{key}"
            warnings.append(dropped(where, value, getattr(error, "problem", error)))
    if game:
        settings, name = SETTINGS.overlay_typed(game.settings, settings), name or game.name
        of_set_ups = game.set_ups | of_set_ups
    rules, set_ups = playable(slot, base, of_set_ups | settings, warnings)
    return Draft(slot, base, rules, name, set_ups, tapped=tapped)


def readable_effects(typed: str, warnings: list[str]) -> object:
    """One bad rule doesn't cost the others."""
    kind, effects = Effects(), []
    if not isinstance(tables := kind.parsed(typed), list):
        return tables
    for number, table in enumerate(tables, start=1):
        try:
            effects.append(kind.read_one(number, table))
        except RulesError as error:
            warnings.append(f"One of the link's rules was dropped. {error.problem}")
    return effects


def switch_off_a_rule(base: str, settings: dict[str, Any]) -> bool:
    """The first that the other settings can't play, if there is one."""
    rest = Settings.model_construct(**values_in(RulesFile(base, "", settings), {})[0])
    effects = list(settings.get(EFFECTS, ()))
    for number, effect in in_force(tuple(effects)).items():
        if any(faults(rest, effect)):
            effects[number - 1] = effect.change(enabled=False)
            settings[EFFECTS] = tuple(effects)
            return True
    return False


def playable(
    slot: int, base: str, settings: dict[str, Any], warnings: list[str]
) -> tuple[Rules, SetUps]:
    """Drops settings that conflict, one at a time."""
    while True:
        try:
            values, set_ups = values_in(RulesFile(base, "", settings), {})
            return Rules(**values), set_ups
        except RulesError as error:
            if error.settings[:1] == (EFFECTS,) and switch_off_a_rule(base, settings):
                warnings.append(f"One of the link's rules was switched off. {error.problem}")
                continue
            here = f"{WITH_PLAYERS}.{settings.get('players', 2)}"
            suspects = (path for key in error.settings for path in (f"{here}.{key}", key))
            key = next(key for key in (*suspects, *settings) if key in settings)
            value = settings.pop(key)
            value = value if is_of_a_set_up(key) else SETTINGS[key].write(value)
            warnings.append(dropped(f"v{slot}.{key}", value, error.problem))
