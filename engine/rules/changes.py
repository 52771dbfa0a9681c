"""A value for every setting, playable or not, and how it differs from its preset's."""

from engine.rules.catalogue import Values
from engine.rules.presets import preset_settings
from engine.rules.settings import SETTINGS


def preset_values(base: str, changes: Values) -> Values:
    """Every setting of a preset with clean `changes`, whether or not they can be played."""
    given = preset_settings(base, changes.get("players")) | changes
    return SETTINGS.overlay(SETTINGS.defaults, given)


def values_after(base: str, values: Values, changes: Values) -> Values:
    """Where the preset's decks follow its players they go on doing so, until they are set."""
    if "players" in changes and "decks" not in changes_from_preset(base, values):
        changes = {"decks": preset_values(base, {"players": changes["players"]})["decks"]} | changes
    return SETTINGS.overlay(values, changes)


def changes_from_preset(base: str, values: Values) -> Values:
    # The preset's other values follow these two, so they are settled first.
    leading = {k: values[k] for k in ("players", "ace") if values[k] != SETTINGS.defaults[k]}
    unchanged = preset_values(base, leading)
    return {
        key: value for key, value in values.items() if key in leading or value != unchanged[key]
    }
