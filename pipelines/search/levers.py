"""The country settings that a patch may change, and how patch notes word them."""

from collections.abc import Iterable

from engine import InputError, Rules
from engine.choices import COUNTRY
from engine.dials import Dial, dials
from engine.rules import SETTINGS
from engine.settings import Group
from engine.spelling import fold
from engine.words import count, quoted

# None of these takes a country's power away.
STOPS = {
    "usa_every": (5, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 80),
    "ussr_negations": (1, 2, 3, 4, 6),
    "britain_strikes": (1, 2, 3, 4),
    "france_wilds": (1, 2, 3, 4, 5, 6, 7, 8),
    "japan_kamikazes": (1, 2, 3, 4),
    "extra_cards": (0, 1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24),
    "extra_nukes": (0, 1, 2),
}
NOUNS = {
    "ussr_negations": "negation",
    "britain_strikes": "free strike",
    "france_wilds": "wild card",
    "japan_kamikazes": "Kamikaze War",
    "extra_cards": "extra card",
    "extra_nukes": "extra nuke",
}


def levers(rules: Rules) -> list[Dial]:
    found = [dial for dial in dials(rules) if SETTINGS[dial.setting].group == Group.POWERS]
    return sorted(found, key=lambda dial: list(COUNTRY.labels).index(dial.country))


def stops(lever: Dial, rules: Rules) -> list[int]:
    """The values that it may take, its present one among them."""
    values = STOPS.get(lever.setting) or range(rules.radiation_below)
    is_only_power = lever.key == "extra_cards.germany"
    return sorted(
        {value for value in values if value or not is_only_power} | {lever.value_in(rules)}
    )


def locked_by(names: Iterable[str], rules: Rules) -> frozenset[Dial]:
    """A name is a setting, one country's entry in it, or a country for all of its settings."""
    locked: set[Dial] = set()
    for name in names:
        country = COUNTRY.spellings.get(fold(name))
        named = None if country else Dial.named(name)
        found = {
            lever
            for lever in levers(rules)
            if lever.country == country or named in (lever, Dial(lever.setting))
        }
        if not found:
            raise InputError(
                f"{quoted(name)} needs no lock: a patch changes only countries' powers."
            )
        locked |= found
    return frozenset(locked)


def patch_note(lever: Dial, now: int, was: int) -> str:
    if lever.setting == "usa_every":
        change = f"a nuke every {count(now, 'turn')}"
    elif lever.setting == "italy_below":
        change = f"radiation starts below {count(now, 'nuke')}"
    else:
        change = count(now, NOUNS[lever.setting])
    return f"{COUNTRY.say(lever.country)}: {change}, was {lever.say(was) if was else 'none'}"
