"""Settings that have no effect, given the others."""

from typing import Any

from engine.rules.catalogue import Group
from engine.rules.countries import COUNTRY, POWER_SETTINGS
from engine.rules.kinds import FrozenMap
from engine.rules.rules import Rules
from engine.rules.seats import seats
from engine.rules.settings import SETTINGS


def has_chance(rules: Rules) -> bool:
    """Whether anything is shuffled after the deal, and played again."""
    shuffles = rules.won_cards == "reshuffle" or any(s.pickup == "random" for s in seats(rules))
    return shuffles and rules.won_cards != "aside"


def why_idle(rules: Rules, key: str, country: str = "") -> str:
    """Why no value of this setting, or of a country's entry in it, would change any game."""
    setting, (holder, power) = SETTINGS[key], POWER_SETTINGS.get(key, ("", ""))
    if setting.group in (Group.NUKES, Group.POWERS) and key != "mad" and not rules.mad:
        return "these rules have no nukes or countries"
    if (owner := country or holder) and owner not in rules.countries:
        return f"nobody plays {COUNTRY.say(owner)}"
    if (key.startswith("radiation_") or power == "safe_level") and rules.radiation == "off":
        return "radiation is off"
    if key == "courts" and (rules.war_size, rules.maths) == ("fixed", "off"):
        return "no rule asks what a card is worth"
    if key == "war_joins" and rules.players == 2:
        return "there are only two players"
    return ""


def is_moot(rules: Rules, key: str) -> bool:
    """Whether a table that plays these rules has no need to be asked about it."""
    if key in ("pickup", "war_down"):
        return bool(why_outlasted(rules, key))
    is_by_rank = key in ("small_wars", "underdog", "upsets", "war_cards", "war_size")
    return bool(why_idle(rules, key)) or (is_by_rank and rules.maths != "off")


def effective_settings(rules: Rules) -> dict[str, Any]:
    """What decides the games: every setting that isn't idle, and tables cut to those who play."""
    settings = {key: value for key, value in rules if key != "names" and not why_idle(rules, key)}
    for key, value in settings.items():
        if isinstance(value, FrozenMap):
            settings[key] = type(value)({c: n for c, n in value.items() if c in rules.countries})
    return settings


def departures(rules: Rules) -> dict[str, Any]:
    """The effective settings that aren't at their defaults."""
    settings = effective_settings(rules).items()
    return {key: value for key, value in settings if not SETTINGS.is_default(key, value)}


def idle_changes(
    rules: Rules, changes: dict[str, Any], *, every_country: bool = False
) -> list[str]:
    """A warning for each of the changed settings that has no effect.

    `every_country` is for when each will be seated in turn, as the balance lab does.
    """
    warnings = []
    for key, value in changes.items():
        if every_country and rules.mad and SETTINGS[key].group == Group.POWERS:
            continue
        if (
            reason := why_idle(rules, key)
            or why_outlasted(rules, key)
            or why_unused(rules, key, value)
        ):
            warnings.append(f"“{SETTINGS[key].label}” has no effect, because {reason}.")
    return warnings


def why_outlasted(rules: Rules, key: str) -> str:
    if key in ("turn_limit", "wars_to_win") and getattr(rules, key) > rules.give_up_after:
        return f"games are given up after {rules.give_up_after:,} turns"
    if key == "pickup" and rules.won_cards == "aside":
        return "won cards are never played again"
    if key == "war_down" and rules.war_size != "fixed" and not (rules.war_cards or rules.mad):
        return "every war's length comes from the tied card"
    return ""


def why_unused(rules: Rules, key: str, value: object) -> str:
    if not isinstance(value, FrozenMap):
        return ""
    changed = [c for c, n in value.items() if n != SETTINGS.defaults[key].get(c, 0)]
    absent = [COUNTRY.say(country) for country in changed if country not in rules.countries]
    return f"nobody plays {' or '.join(absent)}" if changed and len(absent) == len(changed) else ""
