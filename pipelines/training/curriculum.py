"""The rules that the expert practises under: M.A.D. Wars as written and long, varied widely."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine import Rules, RulesError
from engine.rules.choices import ASK_ORDER, PICKUP, STYLE
from engine.rules.countries import COUNTRY

LONGEST_GAME = 1_000  # turns; longer ones would crowd out the rest
MIRROR_MATCHES, LONG_GAMES, MIXED_POWERS = 0.1, 0.4, 0.1
SPARRING = 0.12  # against fixed styles, which reach positions that experts keep out of
DRILLS = 0.1
# How often each is seated. Kamikaze Wars are the hardest thing to judge.
COUNTRIES = dict.fromkeys(("none", *COUNTRY.labels), 1) | {"japan": 2}

# For each setting: how often it is changed, and to what.
Variations = Mapping[str, tuple[float, list[Any]]]
VARIATIONS: Variations = {
    "radiation": (0.35, ["launches", "launches", "off"]),
    "nuke_returns": (0.2, ["last"]),
    "pickup": (0.2, list(PICKUP.labels)),
    "war_down": (0.3, [0, 1, 1, 2, 2, 4, 5]),
    "nukes": (0.25, [0, 1, 2, 4, 4, 5, 6, 10]),
    "radiation_below": (0.1, [0, 1, 2, 4, 5]),
    "radiation_every": (0.15, [2, 2, 3, 5, 10]),
    "usa_every": (0.6, [3, 5, 8, 10, 15, 25, 30, 40, 50, 70, 100, 200]),
    "usa_wars": (0.2, [1, 2, 3, 4, 6]),
    "ask_order": (0.4, list(ASK_ORDER.labels)),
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
UP_TO_EIGHT = [1, 2, 3, 4, 5, 6, 8]
# More cards and nukes, less radiation, larger powers, and few other house rules.
LONG_VARIATIONS: Variations = {
    **{setting: (how_often / 3, values) for setting, (how_often, values) in VARIATIONS.items()},
    "decks": (1, [2, 2, 3, 3, 4]),
    "nukes": (1, [2, 3, 4, 5, 6, 7, 8]),
    "radiation": (0.45, ["launches"] * 8 + ["off"]),
    "radiation_below": (1, [1, 1, 2, 3]),
    "radiation_every": (1, [1, 1, 2, 2, 3, 4, 5, 10]),
    "war_down": (1, [1, 2, 3, 4, 5]),
    "ask_order": VARIATIONS["ask_order"],
    "usa_every": (0.9, [0, 0, 0, 0, 0, 0, 40, 60, 100, 200]),
    "usa_wars": (0.7, [*UP_TO_EIGHT, 10]),
    "ussr_negations": (1, UP_TO_EIGHT),
    "britain_strikes": (1, UP_TO_EIGHT),
    "japan_kamikazes": (1, UP_TO_EIGHT),
    "france_wilds": (1, UP_TO_EIGHT),
    "italy_below": (1, [0, 0, 1, 2]),
}

# The amounts that a country of a designer's own may have.
AMOUNTS = {
    **dict.fromkeys(("negations", "strikes", "kamikazes", "wilds"), (1, 1, 2, 3, 4, 6)),
    "nuke_every": (10, 20, 40, 60, 100, 200),
    "nuke_wars": (1, 2, 3, 4, 6, 8),
    "safe_level": (0, 1, 2),
}


def practice_rules(rng: Random) -> Rules:
    while True:
        try:
            settings = {"ask_order": "seat"} | practice_settings(rng)
            return Rules.preset("mad", give_up_after=LONGEST_GAME, **settings)
        except RulesError:  # too small a deck for the extra cards
            continue


def drill(rng: Random) -> dict[str, Any]:
    """Duels that it misjudges if they come up only by chance, often against the style to beat."""
    if rng.random() < 0.6:
        rival, own, frame = "hawk", {"kamikazes": rng.choice([3, 4, 5, 6, 6, 8])}, {}
    else:
        rival, own = "thrifty", {"nuke_wars": rng.choice([2, 3, 4])}
        own |= {power: rng.randint(0, 1) for power in ("strikes", "kamikazes")}
        frame = {"decks": rng.randint(2, 4), "nukes": rng.randint(4, 8), "radiation_below": 1}
    styles = rng.sample(["expert", rng.choice(["expert", rival])], 2)
    return frame | {"new_countries": {"own": own}, "countries": ["own"] * 2, "styles": styles}


def practice_settings(rng: Random) -> dict[str, Any]:
    if rng.random() < DRILLS:
        return drill(rng)
    is_long = rng.random() < LONG_GAMES
    players = rng.choices([2, 3, 4], [12, 3, 2] if is_long else [14, 2, 1])[0]
    return practice_table(rng, players, most_extra_nukes=4 if is_long else 2) | {
        setting: rng.choice(values)
        for setting, (how_often, values) in (LONG_VARIATIONS if is_long else VARIATIONS).items()
        if rng.random() < how_often
    }


def practice_table(rng: Random, players: int, most_extra_nukes: int) -> dict[str, Any]:
    countries = rng.choices(list(COUNTRIES), list(COUNTRIES.values()), k=players)
    mixed = {}
    for seat in range(players):
        if rng.random() < MIXED_POWERS:
            countries[seat] = f"mixed {seat + 1}"
            powers = rng.sample(list(AMOUNTS), rng.randint(2, 3))
            mixed[countries[seat]] = {power: rng.choice(AMOUNTS[power]) for power in powers}
    if rng.random() < MIRROR_MATCHES:
        countries = countries[:1] * players
    named = sorted(set(countries) - {"none"})
    return {
        "players": players,
        "new_countries": mixed,
        "countries": countries,
        "styles": practice_styles(rng, players),
        "extra_cards": {each: rng.randint(0, 20) for each in named if rng.random() < 0.2},
        "extra_nukes": {
            each: rng.randint(1, most_extra_nukes) for each in named if rng.random() < 0.15
        },
    }


def practice_styles(rng: Random, players: int) -> list[str]:
    if rng.random() >= SPARRING:
        return ["expert"] * players
    styles = ["expert", *rng.choices(list(STYLE.labels), k=players - 1)]
    return rng.sample(styles, players)
