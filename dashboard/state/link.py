"""A bench as a link's query: `v1=classic&v2=20xx&v2.jokers=4&v2.name=Ours`."""

import re
from collections.abc import Mapping
from typing import Any

from dashboard.state.bench import SLOTS, Bench, Draft
from engine import InputError, Rules, RulesError
from engine.reading.spelling import fold
from engine.rules.presets import base_of, named_game
from engine.rules.settings import SETTINGS
from engine.rules.variant import changes_from_preset, clean_name
from engine.words import quoted

VARIANT_KEY = re.compile(rf"\s*v([1-{len(SLOTS)}])(?:\.(.+))?", re.IGNORECASE)


def write_bench(bench: Bench) -> dict[str, str]:
    link = {}
    for slot, draft in bench.drafts.items():
        link[f"v{slot}"] = draft.base
        for key, value in changes_from_preset(draft.base, dict(draft.rules)).items():
            link[f"v{slot}.{key}"] = SETTINGS[key].write(value)
        if draft.given_name:
            link[f"v{slot}.name"] = draft.given_name
    return link


def dropped(key: str, value: str, reason: object) -> str:
    return f"The link's {quoted(f'{key}={value}')} was dropped. {reason}"


def read_bench(link: Mapping[str, str]) -> tuple[Bench, list[str]]:
    """And a warning for everything about a variant that had to be dropped."""
    typed: dict[int, dict[str, str]] = {}
    for key, value in link.items():
        if match := VARIANT_KEY.fullmatch(key):
            typed.setdefault(int(match[1]), {})[match[2] or "base"] = value
    warnings: list[str] = []
    drafts = {slot: read_draft(slot, typed[slot], warnings) for slot in sorted(typed)}
    return Bench(drafts) if drafts else Bench.of_presets(), warnings


def read_draft(slot: int, typed: dict[str, str], warnings: list[str]) -> Draft:
    base, name, game = "classic", "", None
    settings: dict[str, Any] = {}
    for key, value in typed.items():
        try:
            if fold(key) == "base":
                base, game = base_of(value), named_game(value)
            elif fold(key) == "name":
                name = clean_name(value)
            else:
                settings = SETTINGS.read(settings | {key: value})
        except InputError as error:
            where = f"v{slot}" if key == "base" else f"v{slot}.{key}"
            warnings.append(dropped(where, value, getattr(error, "problem", error)))
    if game:
        settings, name = SETTINGS.overlay_typed(game.settings, settings), name or game.name
    return Draft(slot, base, playable(slot, base, settings, warnings), name)


def playable(slot: int, base: str, settings: dict[str, Any], warnings: list[str]) -> Rules:
    """Drops settings that conflict, one at a time."""
    while True:
        try:
            return Rules.preset(base, **settings)
        except RulesError as error:
            key = next(key for key in (*error.settings, *settings) if key in settings)
            value = SETTINGS[key].write(settings.pop(key))
            warnings.append(dropped(f"v{slot}.{key}", value, error.problem))
