"""The rules that the expert practises under: mostly M.A.D. Wars as written, varied widely."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine import Rules, RulesError
from engine.rules.choices import PICKUP
from engine.rules.countries import COUNTRY

LONGEST_GAME = 1_000  # turns; longer ones would crowd out the rest
MIRROR_MATCHES = 0.1
# How often each is seated. Kamikaze Wars are the hardest thing to judge.
COUNTRIES = dict.fromkeys(("none", *COUNTRY.labels), 1) | {"japan": 2}

# For each setting: how often it is changed, and to what.
VARIATIONS: Mapping[str, tuple[float, list[Any]]] = {
    "radiation": (0.35, ["launches", "launches", "off"]),
    "nuke_returns": (0.2, ["last"]),
    "pickup": (0.2, list(PICKUP.labels)),
    "war_down": (0.3, [0, 1, 1, 2, 2, 4, 5]),
    "nukes": (0.25, [0, 1, 2, 4, 4, 5, 6, 10]),
    "radiation_below": (0.1, [0, 1, 2, 4, 5]),
    "radiation_every": (0.15, [2, 2, 3, 5, 10]),
    "usa_every": (0.6, [3, 5, 8, 10, 15, 25, 30, 40, 50, 70, 100, 200]),
    "ussr_negations": (0.5, [1, 2, 2, 3, 4, 6]),
    "britain_strikes": (0.5, [1, 2, 2, 3, 4, 6]),
    "japan_kamikazes": (0.5, [1, 1, 2, 3, 4, 6]),
    "france_wilds": (0.5, [1, 2, 3, 4, 5, 6, 8]),
    "italy_below": (0.4, [0, 1, 2]),
    "decks": (0.1, [1, 2, 3, 4]),
    "lowest": (0.08, ["5", "7", "9", "J"]),
    "suits": (0.04, [2, 3]),
    "jokers": (0.05, [2, 4]),
    "head_start": (0.1, [4, 10, 20]),
    "small_wars": (0.08, [True]),
    "underdog": (0.04, [True]),
    "war_joins": (0.1, ["everyone"]),
    "short_war": (0.12, ["last_card", "fewer", "draw"]),
    "won_cards": (0.1, ["reserve", "reshuffle", "aside"]),
    "turn_limit": (0.06, [10, 20, 40, 60, 100]),
    "wars_to_win": (0.06, [1, 2, 3, 5, 8]),
}


def practice_rules(chance: Random) -> Rules:
    while True:
        try:
            return Rules.preset("mad", give_up_after=LONGEST_GAME, **practice_settings(chance))
        except RulesError:  # too small a deck for the extra cards
            continue


def practice_settings(chance: Random) -> dict[str, Any]:
    players = chance.choices([2, 3, 4], [14, 2, 1])[0]
    countries = chance.choices(list(COUNTRIES), list(COUNTRIES.values()), k=players)
    if chance.random() < MIRROR_MATCHES:
        countries = countries[:1] * players
    named = sorted(set(countries) - {"none"})
    return {
        "players": players,
        "countries": countries,
        "styles": ["expert"] * players,
        "extra_cards": {each: chance.randint(0, 20) for each in named if chance.random() < 0.2},
        "extra_nukes": {each: chance.randint(1, 2) for each in named if chance.random() < 0.15},
    } | {
        setting: chance.choice(values)
        for setting, (how_often, values) in VARIATIONS.items()
        if chance.random() < how_often
    }
