"""The three games that every variant starts from."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from engine.errors import InputError, RulesError
from engine.rules.choices import PRESET


def preset_key(typed: object) -> str:
    try:
        return PRESET.read(typed)
    except InputError as error:
        raise RulesError(f"The preset {error}", ["base"]) from None


def preset_settings(name: str, players: int | None = None) -> dict[str, Any]:
    """The settings in which a preset differs from the defaults."""
    key = preset_key(name)
    decks = {"decks": players - 1} if key == "mad" and players else {}
    return stored_settings(key) | decks


@cache
def stored_settings(key: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8"))
